"""Each rule that detects values, versions and attempts gives evidence on a file of its own."""

import numpy as np
import pandas as pd
import pytest

from ogive.errors import InputError
from ogive.importing.evidence import RuleSet
from ogive.importing.reader import read, read_bytes
from ogive.importing.rules import attempts, blanks, missing_codes, value_checks, values, versions
from ogive.schemas.reading import Reading
from tests.importing.helpers import asked, read_text, scores
from tests.importing.sittings import as_csv, random_exam
from tests.importing.test_keys import ANSWERS
from tests.importing.test_marks import booklets
from tests.importing.test_version_keys import KEYS, build_versioned_file
from tests.importing.test_weights import ESSAY


def build_table(levels, edits=(), header="Q{}", person_count=24):
    """Return four items that cycle through `levels`, with `edits` as (person, item, text)."""
    rows = [
        [levels[(person // (1 + item % 2) + item) % len(levels)] for item in range(4)]
        for person in range(person_count)
    ]
    for person, item, text in edits:
        rows[person][item] = text
    return as_csv(
        [["id", *map(header.format, range(1, 5))], *([f"s{n}", *row] for n, row in enumerate(rows))]
    )


EXAM = random_exam(5, 60, 20)
OPTION_NUMBERS = as_csv([[" ABCD".index(answer or " ") for answer in s.answers] for s in EXAM.students])
UNRELATED_TOTAL = as_csv(
    [
        [*EXAM.named("Q{}"), "Score"],
        *([*(r == n % 2 for n, r in enumerate(s.right)), s.total] for s in EXAM.students),
    ]
)
TWO_CLASSES = "id,Class,Q1,Q2 // " + " // ".join(
    f"{n % 5 + 1},9{'AB'[n // 5]},{n % 2},{n // 3 % 2}" for n in range(10)
)
FIVE_IDS = "Student ID,Name,Q1,Q2 // a1,Ann,1,0 // a2,Bo,0,1 // a3,Cy,1,1 // a4,Di,0,0 // a1,Ed Fox,1,1"
# By rule: the file, its options, and the prompts that stay open.
CASES = {
    "has_unknown_texts": (ANSWERS, {}, ["key"]),
    "shares_sign_with_numbers": (build_table("1xx"), {}, ["meaning"]),
    "has_verdicts_as_choices": ("id,Q1,Q2 // s1,A,TRUE // s2,B,FALSE", {"key": {"Q1": ["A"]}}, ["key"]),
    "has_many_high_scores": ("id,Q1,Q2 // s1,980,0 // s2,0,655 // s3,533,901 // s4,712,0", {}, []),
    "has_only_zeros_and_ones": (build_table("01", header="Q{} /5"), {}, []),
    "lacks_zeros": (build_table("123"), {}, ["codes"]),
    "has_partial_credit": (ESSAY, {"maxima": {"Q1": 2}}, ["maximum"]),
    "is_just_above_scores": (ESSAY, {"maxima": {"Q1": 5}}, []),
    "is_far_from_scores": (build_table("012", [(0, 0, -89), (1, 1, 99)]), {}, []),
    "is_code_in_other_items": ("a,b,c // 1,9,0 // 0,9,1 // 1,9,1", {}, []),
    "follows_binary_scores": (build_table("01", [(0, 0, 6), (1, 1, 9)]), {}, []),
    "follows_ratings": (build_table("12345", [(0, 0, 9)]), {"codes": "ratings"}, []),
    "recurs_after_gap": (build_table("01234", [(0, 0, 9), (1, 1, 9), (2, 2, 9)]), {}, []),
    "has_letter_beyond_options": (build_table("abcde", [(0, 0, "M")]), {"key": "a,b,c,d"}, []),
    "is_negative_code": (build_table("12345", [(0, 0, -1)]), {"codes": "ratings"}, ["meaning"]),
    "is_full_credit_or_code": (build_table("01", [(0, 0, 6), (1, 0, 6), (1, 1, 6)]), {}, ["meaning"]),
    "is_far_above_other_scores": (build_table("012345", [(3, 2, 15)]), {}, ["meaning"]),
    "is_alone_among_binary_scores": (build_table("01", [(3, 2, 2)]), {}, ["meaning"]),
    "is_far_above_maximum": (build_table("012345", [(3, 2, 15)], "Q{} /5"), {}, ["meaning"]),
    "is_unrelated_to_total": (UNRELATED_TOTAL, {}, ["codes"]),
    "has_rare_zeros": (OPTION_NUMBERS, {}, ["codes"]),
    "has_only_right_answers": (build_table(["1", "1", ""]), {}, []),
    "is_plain_table": (build_table("01", [(0, 0, "")]), {}, []),
    "has_booklet_design": (booklets(0.2), {"key": "B" * 20}, []),
    "has_many_empty_cells": (booklets(0.5), {"key": "B" * 20}, ["blanks"]),
    "has_form_header": (
        "Name,Form,Q1,Q2 // Ann,A,A,B // Bo,B,D,B // Cy,A,B,C // Di,B,A,B",
        {"key": "A,B"},
        ["versions"],
    ),
    "has_different_usual_answers": (build_versioned_file("Class"), {"key": KEYS["A"]}, ["versions"]),
    "has_similar_names": (FIVE_IDS.replace("Ed Fox", "Ann Lee"), {}, ["attempts"]),
    "has_student_id_header": (FIVE_IDS, {}, ["attempts"]),
    "is_unique_within_groups": (TWO_CLASSES, {}, []),
}


@pytest.mark.parametrize("rule", CASES)
def test_rule_gives_evidence(rule):
    content, options, expected_prompts = CASES[rule]
    result = read_text(content, **options)
    assert rule in {each.rule for each in result.evidence}
    assert asked(result) == expected_prompts


def test_every_rule_has_a_case():
    modules = (attempts, blanks, missing_codes, value_checks, values, versions)
    rule_sets = [each for module in modules for each in vars(module).values() if isinstance(each, RuleSet)]
    assert {rule.name for each in rule_sets for rule in each.rules} == {*CASES}


def test_repeated_names_stay_separate_in_stored_reading():
    content = b"Name,Q1,Q2\nLi Wei,1,0\nLi Wei,1,1\nBo Ng,0,1\n"
    assert asked(read_bytes(content)) == ["attempts"]
    assert scores(read_bytes(content, is_stored_reading=True)) == "10 11 01"


def test_omit_letter_is_blank_for_class_and_late_students():
    result = read_text(build_table("abcde", [(0, 0, "M")]), key="a,b,c,d", blanks="missing")
    assert (scores(result)[:4], result.matrix.items[0].options) == (".111", [*"ABCDE"])
    assert scores(read_text("id,Q1,Q2,Q3,Q4 // x,a,M,c,a", rules=result.matrix.scoring_rules)) == "1.10"


@pytest.mark.parametrize(
    ("first", "second", "fields", "expected"),
    [
        ("17/03/2026 09:00", "02/04/2026 08:00", {}, "11"),
        ("3/17/2026 9:00", "4/2/2026 8:00", {}, "11"),
        ("05.03.2026 09:00", "02.04.2026 08:00", {}, "11"),
        ("05/03/26 09:00", "05/03/26 1:00 PM", {}, "11"),
        ("05/03/2026 09:00", "02/04/2026 08:00", {}, None),
        ("05/03/2026 09:00", "02/04/2026 08:00", {"date_order": "day-first"}, "11"),
        ("05/03/2026 09:00", "02/04/2026 08:00", {"date_order": "month-first"}, "00"),
    ],
)
def test_date_order_is_asked_only_where_it_matters(first, second, fields, expected):
    text = f"Timestamp,Name,Q1,Q2 // {second},Ann Lee,1,1 // {first},Ann Lee,0,0 // {first},Bo Ng,0,1"
    result = read_text(text, attempts="last", **fields)
    assert asked(result) == ["date_order"] * (expected is None)
    assert expected is None or scores(result) == f"{expected} 01"


def test_items_with_same_texts_share_stored_rules():
    cells = np.random.default_rng(0).integers(2, size=(30, 2000))
    matrix = read_bytes(as_csv([[f"Q{n}" for n in range(2000)], *cells.tolist()])).require_matrix()
    np.testing.assert_array_equal(matrix.scores, cells)
    assert len(matrix.scoring_rules.model_dump_json()) < 20 * 2000


def test_discarded_attempt_adds_no_category_to_its_item():
    text = "id,Q1 /10,Q2 /10 // s1,3,0 // s1,10,3 // s2,0,10 // s3,10,0"
    assert [item.marks for item in read_text(text, attempts="last").require_matrix().items] == [
        [0, 10],
        [0, 3, 10],
    ]


def read_case(shared, name, **fields):
    key = next((shared / "cases/import").glob(f"{name}.key.*"), None)
    return read(shared / f"cases/import/{name}.csv", key=key, reading=Reading(**fields))


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("codes_6_and_9", {}),
        ("codes_negative", {"codes": "ratings"}),
        ("key_heading_void", {"dropped": ["第4題"]}),
    ],
)
def test_shared_case_gives_expected_cells(shared, name, fields):
    expected = pd.read_csv(shared / f"cases/import/{name}.expected.csv").iloc[:, 1:].fillna(-1)
    np.testing.assert_array_equal(read_case(shared, name, **fields).require_matrix().scores, expected)


def test_shared_attempts(shared):
    expected = scores(read_case(shared, "attempts_iso", attempts="last"))
    for name in ("attempts_day_first", "attempts_month_first"):
        assert scores(read_case(shared, name, attempts="last")) == expected
    assert read_case(shared, "attempts_same_id", attempts="last").preview.persons == 30


def test_shared_fractional_scores_are_banded_into_tenths(shared):
    points = pd.read_csv(shared / "cases/import/fractional_scores.csv", index_col=0).to_numpy()
    matrix = read_case(shared, "fractional_scores").require_matrix()
    bands = [np.array(item.marks)[column] for item, column in zip(matrix.items, matrix.scores.T, strict=True)]
    np.testing.assert_allclose(np.transpose(bands), np.floor(points * 10) / 10)


def test_shared_prompts_and_refusal(shared):
    assert asked(read_case(shared, "typo15")) == ["meaning"]
    assert read_case(shared, "versions_headed_form").preview.versions == ["A", "B"]
    with pytest.raises(InputError, match="key has “z”; the file has “c”"):
        read_case(shared, "letter_headings")


@pytest.mark.parametrize(
    ("cell", "expected"), [("-1", ["key"]), ("0", ["key"]), ("void", ["key"]), ("2", [])]
)
def test_void_cell_in_key_row_leaves_item_without_key(cell, expected):
    rows = [[f"s{n}", *((n // (1 + item % 3) + item) % 4 + 1 for item in range(6))] for n in range(24)]
    content = as_csv([["id", *(f"Q{n}" for n in range(1, 7))], ["KEY", 1, 2, cell, 4, 3, 1], *rows])
    assert asked(result := read_bytes(content)) == expected
    assert [item.name for item in result.preview.item_details if item.needs_key] == ["Q3"] * len(expected)
