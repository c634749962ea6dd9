import contextlib
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError
from ogive.importing.reader import read_bytes
from ogive.schemas.reading import ColumnRole, Reading
from tests.importing.exports import WRITERS, content
from tests.importing.sittings import as_csv, random_exam


@pytest.mark.slow
@pytest.mark.parametrize("layout", WRITERS)
@settings(max_examples=3)
@given(seed=st.integers(0, 10_000), students=st.integers(8, 50), items=st.integers(4, 14))
def test_a_random_exam_is_read_back_and_its_reading_gives_it_again(layout, seed, students, items):
    exam = random_exam(seed, students, items)
    written = content(layout, exam)
    outcome = read_bytes(written)
    np.testing.assert_array_equal(outcome.require_matrix().scores, exam.right)
    again = read_bytes(written, reading=Reading.model_validate_json(outcome.reading.model_dump_json()))
    np.testing.assert_array_equal(again.require_matrix().scores, exam.right)


TELLING = [
    "", "", "0", "0", "1", "1", "2", "9", "99", "-1", "0.5", "1e9", "1 / 2", "-- / 0", "2/0", "A", "b",
    "BD", "B|D", "|", "TRUE", "√", "NA", ".", "-", "absent", "KEY", "Key A", "Max", "Average", "id", "Name",
    "item", "resp", "Total", "Version", "attempt", "Q1", "Q2", "Q1 [Score]", "Q2 [Score]", "Q1 /0",
    "Question 1", "Question 2", "Answer 1", "Answer 2", "Points 1", "Points 2", "Key 1", "Key 2", "Agree",
    "2026-03-02 09:00", "a@b.c", "0110", "²", "\x00", '"',
]  # fmt: skip
CELLS = st.sampled_from(TELLING) | st.sampled_from(TELLING[:8]) | st.text(max_size=6)
TABLES = st.integers(1, 9).flatmap(
    lambda width: st.lists(st.lists(CELLS, min_size=max(width - 1, 1), max_size=width), max_size=14)
)
ROLES = get_args(ColumnRole)
READINGS = st.fixed_dictionaries(
    {},
    optional={
        "transposed": st.booleans(),
        "header_rows": st.lists(st.integers(1, 4), max_size=2),
        "rows": st.dictionaries(st.integers(1, 6), st.sampled_from(["student", "key", "maximum", "ignored"])),
        "codes": st.sampled_from(["ratings", "options", "wrong-right", "marks"]),
        "attempts": st.sampled_from(["first", "last", "best", "all"]),
        "versions": st.sampled_from(["same", "separate"]),
        "meanings": st.dictionaries(CELLS, st.sampled_from(["right", "wrong", "blank", "absent", "value"])),
    },
)


def read_soundly(written, **options):
    """Either a clear refusal, or an outcome that holds together."""
    with contextlib.suppress(InputError):
        outcome = read_bytes(written, **options)
        assert (outcome.matrix is None) == bool(outcome.preview.questions)
        Reading.model_validate_json(outcome.reading.model_dump_json())
        if outcome.matrix:
            matrix = ResponseMatrix.from_bytes(outcome.matrix.to_bytes())
            assert matrix.scores.shape == (outcome.preview.persons, outcome.preview.items)
            assert len({item.name for item in matrix.items}) == len(matrix.items)
            assert np.all((matrix.scores >= -1) & (matrix.scores < matrix.category_counts))
            assert matrix.category_counts.min() >= 2
        return outcome
    return None


def require_accepted_files(min_count):
    """Fail a property test unless at least `min_count` of its examples give a matrix.

    Without this, a reader that refused every file would pass. The test appends its outcomes to `outcomes`.
    """

    def decorate(property_test):
        def run_and_count():
            outcomes = []
            property_test(outcomes)
            accepted_count = sum(bool(outcome and outcome.matrix) for outcome in outcomes)
            assert accepted_count >= min_count, f"{accepted_count} of {len(outcomes)} files gave a matrix"

        return run_and_count

    return decorate


@pytest.mark.slow
@require_accepted_files(12)
@settings(max_examples=150)
@given(TABLES, st.sampled_from(",;\t "), READINGS, st.none() | TABLES)
def test_random_cells_never_crash_the_reader(outcomes, rows, separator, reading, key):
    key_file = as_csv(key) if key else None
    outcomes.append(read_soundly(as_csv(rows, separator), reading=Reading(**reading), key=key_file))


@pytest.mark.slow
@require_accepted_files(35)
@settings(max_examples=100)
@given(st.sampled_from(sorted(WRITERS)), st.data())
def test_random_roles_never_crash_the_reader(outcomes, layout, data):
    written = content(layout, random_exam(0, 8, 4))
    columns = read_bytes(written).reading.model_dump()["columns"]
    items = st.sampled_from(sorted({column["item"] or "Other" for column in columns})) | st.none()
    for place in data.draw(st.lists(st.integers(0, len(columns) - 1), max_size=4)):
        columns[place] = {"role": data.draw(st.sampled_from(ROLES)), "item": data.draw(items)}
    outcomes.append(read_soundly(written, reading=Reading(**data.draw(READINGS), columns=columns)))


@require_accepted_files(25)
@settings(max_examples=100)
@given(st.sampled_from(sorted(WRITERS)), st.floats(0, 1), st.integers(0, 30), st.binary(max_size=6))
def test_damaged_files_never_crash_the_reader(outcomes, layout, share, removed, inserted):
    written = content(layout, random_exam(0, 8, 4))
    place = int(share * len(written))
    outcomes.append(read_soundly(written[:place] + inserted + written[place + removed :]))


@pytest.mark.slow
@require_accepted_files(12)
@settings(max_examples=150)
@given(TABLES, READINGS, st.data())
def test_any_class_that_is_read_gets_its_own_scores_from_its_rules(outcomes, rows, reading, data):
    outcome = read_soundly(as_csv(rows), reading=Reading(**reading).replace_fields(attempts="all"))
    outcomes.append(outcome)
    if outcome and outcome.matrix:
        rules = outcome.matrix.scoring_rules
        layout = Reading(
            **outcome.reading.model_dump(include={"transposed", "header_rows", "rows", "columns"})
        )
        again = read_bytes(as_csv(rows), reading=layout, rules=rules).require_matrix()
        np.testing.assert_array_equal(again.scores, outcome.matrix.scores, f"{rows} {outcome.reading}")
        read_soundly(as_csv([*rows[:1], *data.draw(TABLES)]), rules=rules)
