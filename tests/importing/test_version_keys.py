"""Each version has its own key, which is shown, pasted and corrected separately."""

import numpy as np
import pytest

from ogive.errors import InputError
from ogive.importing.reader import read_bytes
from tests.importing.helpers import asked, read_text, scores
from tests.importing.sittings import as_csv, as_xlsx, random_exam
from tests.importing.test_attempts_and_versions import POINTS_ONLY, TWO_KEYS, ZIPGRADE

EXAM = random_exam(2, 60, 12)
ROTATION = str.maketrans("ABCD", "BCDA")
KEYS = {"A": "".join(EXAM.key), "B": "".join(EXAM.key).translate(ROTATION)}


def build_versioned_file(header, rotation=ROTATION):
    rows = [
        [
            s.name,
            "AB"[s.number % 2],
            *(each.translate(rotation if s.number % 2 else {}) for each in s.answers),
        ]
        for s in EXAM.students
    ]
    return as_csv([["Name", header, *EXAM.named("Q{}")], *rows])


def apply_change(content, result, **change):
    return read_bytes(content, reading=result.reading.replace_fields(**change))


@pytest.mark.parametrize("header", ["Version", "Form", "Class"])
def test_keys_are_pasted_one_version_at_a_time(header):
    content = build_versioned_file(header)
    result = read_text(content)
    assert (asked(result), result.preview.versions) == (["key"], ["A", "B"])
    assert result.preview.item_details[0].version_keys == {"A": [], "B": []}
    result = apply_change(content, result, pasted_keys={"A": KEYS["A"]})
    assert "in version “B”" in result.preview.questions[0].message
    assert all(item.needs_key for item in result.preview.item_details)
    result = apply_change(content, result, pasted_keys={"B": KEYS["B"]}, versions="same")
    np.testing.assert_array_equal(result.require_matrix().scores, EXAM.right)
    assert result.reading.pasted_keys == {}
    assert result.preview.item_details[0].version_keys == {label: [key[0]] for label, key in KEYS.items()}


@pytest.mark.parametrize("versions", [None, "same", "separate"])
@pytest.mark.parametrize("header", ["Version", "Form"])
def test_one_key_never_scores_both_versions_silently(header, versions):
    content = build_versioned_file(header)
    result = read_text(content, key=KEYS["A"], versions=versions)
    assert asked(result) == ["versions"]
    assert apply_change(content, result, **result.preview.questions[0].choices[-1].change).matrix
    result = apply_change(content, result, pasted_keys={"B": KEYS["B"]}, versions="same")
    np.testing.assert_array_equal(result.require_matrix().scores, EXAM.right)


def test_form_with_same_answers_is_a_class():
    result = read_text(build_versioned_file("Form", rotation={}), key=KEYS["A"])
    np.testing.assert_array_equal(result.require_matrix().scores, EXAM.right)


@pytest.mark.parametrize("text", [TWO_KEYS, ZIPGRADE, POINTS_ONLY], ids=["rows", "columns", "points"])
def test_correction_changes_one_version_for_class_and_late_students(text):
    assert read_text(text, versions="same").preview.item_details[0].version_keys == {"A": ["A"], "B": ["D"]}
    result = read_text(text, versions="same", version_keys={"A": {"Q1": ["B"]}})
    assert scores(result) == "00 11 11 00"
    assert result.preview.item_details[0].version_keys == {"A": ["B"], "B": ["D"]}
    assert scores(read_text(text, rules=result.matrix.scoring_rules)) == "00 11 11 00"
    separate = read_text(text, versions="separate", version_keys={"A": {"Q1": ["B"]}})
    assert scores(separate) == "00.. ..11 11.. ..00"
    assert scores(read_text(text, rules=separate.matrix.scoring_rules)) == scores(separate)


def test_late_file_without_version_column_is_matched_by_its_key_row():
    rules = read_text(TWO_KEYS, versions="same").require_matrix().scoring_rules
    assert scores(read_text("Name,Q1,Q2 // KEY,D,B // Ed,D,C", rules=rules)) == "10"
    with pytest.raises(InputError, match=r"version \(“A” and “B”.* column"):
        read_text("Name,Q1,Q2 // KEY,D,D // Ed,D,C", rules=rules)


EIGHT = "id,Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8 // s1,D,C,A,B,B,A,D,C // s2,A,C,A,D,B,B,C,C"
NUMBERED = [f"{number}. {answer}" for number, answer in enumerate("DCABBADC", 1)]


@pytest.mark.parametrize(
    "text",
    [
        ", ".join(NUMBERED),
        "; ".join(NUMBERED) + ";",
        ",\n".join(NUMBERED),
        ",".join(NUMBERED).replace(". ", ""),
        "\t".join(NUMBERED),
        ", ".join(NUMBERED[::-1]).replace(".", ")"),
        "DCAB BADC",
        "dcab badc\n",
        "DCAB\nBADC",
        "DCA BBA DC",
        "DC AB BA DC",
        "DCAB, BADC",
        "Answers: DCABB ADC",
        "1-4 DCAB 5-8 BADC",
        "D\nC\nA\nB\n\nB\nA\nD\nC",
    ],
)
def test_pasted_key_is_parsed(text):
    assert scores(read_text(EIGHT, pasted_keys={"": text})) == "11111111 01101001"


@pytest.mark.parametrize("void", [None, "void", "-"])
def test_key_column_with_header_and_voided_item(void):
    key = as_xlsx([["M5"], *([answer] for answer in ["D", "C", void, *"BBADC"])])
    result = read_text(EIGHT, key=key)
    (prompt,) = result.preview.questions
    assert "no key for “Q3”" in prompt.message
    assert scores(read_text(EIGHT, key=key, **prompt.choices[0].change)) == "1111111 0101001"


def test_key_header_does_not_hide_missing_answer():
    with pytest.raises(InputError, match="key has 7 answers"):
        read_text(EIGHT, key="M5 // D // C // A // B // B // A // D")
