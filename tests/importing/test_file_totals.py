"""The scored totals are checked against the file's own."""

import numpy as np
import pytest

from ogive.importing.reader import read_bytes
from ogive.schemas.reading import Reading
from tests.importing.helpers import asked, read_text
from tests.importing.sittings import as_csv, random_exam
from tests.importing.test_rules import get_total_points

EXAM = random_exam(3, 40, 12)
RIGHT, SUMS, KEY = EXAM.right, EXAM.right.sum(axis=1), "".join(EXAM.key)
ANSWERS = np.array([student.answers for student in EXAM.students])
BONUS = np.arange(40) % 7 * (np.arange(40) % 3 == 0)


def build_file(cells, totals, **other_columns):
    """Return the content, and a reading that fixes the roles, so that only the totals are in question."""
    header = ["Name", *EXAM.named("Q{}"), *other_columns, "Total"]
    rows = zip(
        (student.name for student in EXAM.students), *cells.T, *other_columns.values(), totals, strict=True
    )
    roles = ["name", *["response"] * 12, *["ignored"] * len(other_columns), "total"]
    return as_csv([header, *rows]), {"columns": [{"role": role} for role in roles]}


def replace_answer(key, index):
    return key[:index] + "BCDA"["ABCD".index(key[index])] + key[index + 1 :]


@pytest.mark.parametrize(
    "totals",
    [
        SUMS,
        (100 * SUMS / 12).round(1),
        [f"{total / 12:.0%}" for total in SUMS],
        [f"{total} / 12" for total in SUMS],
        (SUMS * 20 / 12).round(),
        np.floor(SUMS / 2.5),
        np.minimum(SUMS, 10),
        SUMS + 2,
        6 - 5 * SUMS // 12,
        [total if index % 5 else "" for index, total in enumerate(SUMS)],
    ],
    ids=["sum", "percent", "sign", "fraction", "scaled", "floor", "capped", "offset", "grade", "gaps"],
)
def test_equivalent_total_needs_no_prompt(totals):
    content, reading = build_file(RIGHT, totals)
    assert asked(read_text(content, **reading)) == []


@pytest.mark.parametrize("sign", [1, -1])
def test_adjustment_column_explains_total(sign):
    content, reading = build_file(RIGHT, SUMS + sign * BONUS, Adjustment=BONUS)
    assert asked(read_text(content, **reading)) == []
    content, reading = build_file(RIGHT, SUMS + sign * BONUS)
    assert asked(read_text(content, **reading)) == ["total"]


def test_rounded_total_of_half_points_needs_no_prompt():
    points = RIGHT * np.r_[1.5, [1] * 11]
    content, reading = build_file(points, np.round(points.sum(axis=1)).astype(int))
    assert asked(read_text(content, **reading)) == []


@pytest.mark.parametrize(
    "correction", [{"dropped": ["Q3"]}, {"maxima": {"Q3": 4}}, {"key": {"Q3": ["A", "B", "C"]}}]
)
@pytest.mark.parametrize("has_key_row", [False, True])
def test_correction_explains_total(correction, has_key_row):
    content, fields = build_file(ANSWERS, SUMS)
    content += as_csv([["KEY", *KEY, ""]]) * has_key_row
    reading = read_text(content, key=None if has_key_row else KEY, **fields).reading
    correction = correction | {"key": reading.key | correction.get("key", {})}
    assert asked(read_bytes(content, reading=reading.replace_fields(**correction))) == []


NINES = np.where(np.arange(480).reshape(40, 12) % 37 == 0, 9, RIGHT)
MISMATCHES = {
    "wrong key": (ANSWERS, SUMS, replace_answer(KEY, 4), f"“Q5: {KEY[4]}”"),
    "two wrong keys": (ANSWERS, SUMS, replace_answer(replace_answer(KEY, 4), 7), f"“Q8: {KEY[7]}”"),
    "voided item": (RIGHT, SUMS - RIGHT[:, 2], None, "“Q3: left out”"),
    "weights": (RIGHT, RIGHT @ EXAM.worth, None, "other full marks"),
    "codes": (NINES, NINES.sum(axis=1), None, "cells with “9”"),
}


@pytest.mark.parametrize("name", MISMATCHES)
def test_mismatch_names_cause_and_choice_settles_it(name):
    cells, totals, key, cause = MISMATCHES[name]
    content, fields = build_file(cells, totals)
    result = read_text(content, key=key, **fields)
    (prompt,) = result.preview.questions
    assert (prompt.code, cause in prompt.message) == ("total", True), prompt.message
    settled, ignored = (
        read_bytes(content, reading=result.reading.replace_fields(**c.change)) for c in prompt.choices
    )
    assert get_total_points(settled.require_matrix()) == totals.tolist()
    assert get_total_points(ignored.require_matrix()) != totals.tolist()


def test_wrong_key_is_found_from_percentages():
    content, fields = build_file(ANSWERS, (100 * SUMS / 12).round())
    (prompt,) = read_text(content, key=replace_answer(KEY, 4), **fields).preview.questions
    assert f"“Q5: {KEY[4]}”" in prompt.message


def test_percent_column_does_not_hide_mismatch():
    content, fields = build_file(ANSWERS, SUMS, Percent=(100 * SUMS / 12).round())
    assert asked(read_text(content, key=replace_answer(KEY, 4), **fields)) == ["total"]


@pytest.mark.parametrize(
    ("header", "totals", "expected"),
    [
        ("%", (100 * SUMS / 12).round(), ["total"]),
        ("Score", SUMS, ["total"]),
        ("Reading score", 90 + BONUS, []),
    ],
)
def test_detected_total_column_is_checked(header, totals, expected):
    rows = (
        [student.name, *student.answers, total] for student, total in zip(EXAM.students, totals, strict=True)
    )
    content = as_csv([["Name", *EXAM.named("Q{}"), header], *rows])
    assert asked(read_text(content, key=KEY)) == []
    assert asked(read_text(content, key=replace_answer(KEY, 4))) == expected


def test_single_wrong_total_is_located():
    content, fields = build_file(RIGHT, SUMS + (np.arange(40) == 6))
    (prompt,) = read_text(content, **fields).preview.questions
    assert "in row 8 was probably mistyped" in prompt.message
    assert read_bytes(content, reading=Reading(**fields), is_stored_reading=True).matrix


PENALIZED = np.where(np.arange(480).reshape(40, 12) % 97 == 0, -0.5, RIGHT)
EXTRA_CREDIT = np.where(np.arange(480).reshape(40, 12) % 97 == 0, 1.5, RIGHT)


@pytest.mark.parametrize("points", [PENALIZED, EXTRA_CREDIT], ids=["negative", "extra credit"])
def test_out_of_range_points_explain_only_their_own_mismatch(points):
    totals = points.sum(axis=1)
    fields = build_file(points, totals)[1] | {"marked_out_of": dict.fromkeys(EXAM.named("Q{}"), 1)}
    assert asked(read_text(build_file(points, totals)[0], **fields)) == []
    for person, error in ((totals.argmax(), -0.5), (totals.argmin(), 0.5), (0, 1)):
        content = build_file(points, totals + error * (np.arange(40) == person))[0]
        (prompt,) = read_text(content, **fields).preview.questions
        assert f"in row {person + 2} was probably mistyped" in prompt.message


def test_single_lowered_top_total_is_no_cap():
    points = np.vstack([np.ones(12, int), RIGHT[1:] * (np.arange(12) > 1)])
    content, fields = build_file(points, points.sum(axis=1) - (np.arange(40) == 0))
    assert asked(read_text(content, **fields)) == ["total"]
