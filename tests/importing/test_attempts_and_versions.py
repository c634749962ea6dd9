# Tables read best with one row or case on a line.
# ruff: noqa: E501
# fmt: off
import pytest

from ogive.errors import InputError
from ogive.importing.reader import read_bytes
from ogive.schemas.reading import Reading
from tests.importing.helpers import asked, names, read_text, said, scores

MOODLE = """
    Last name,First name,Email address,State,Started on,Grade/3.00,Q. 1 /1.00,Q. 2 /1.00,Q. 3 /1.00
    Lee,Ann,ann@example.org,Finished,9 March 2026 9:00 AM,1.00,0.00,0.00,1.00
    Ng,Bo,bo@example.org,Finished,2 March 2026 9:00 AM,2.00,1.00,-,1.00
    Lee,Ann,ann@example.org,Finished,2 March 2026 9:00 AM,1.00,1.00,0.00,0.00
    Lee,Ann,ann@example.org,Finished,5 March 2026 9:00 AM,2.00,1.00,1.00,0.00
    Wu,Cy,cy@example.org,Finished,2 March 2026 9:05 AM,1.00,0.00,1.00,0.00
    Ng,Bo,bo@example.org,In progress,9 March 2026 9:00 AM,-,-,-,-
"""
WAVES = "id,item,resp,wave // 1,a,1,2 // 1,b,1,2 // 1,a,0,1 // 1,b,1,1 // 2,a,1,1 // 2,b,0,1 // 2,a,0,2 // 2,b,0,2"
REPEATS = "id,item,resp // 1,a,0 // 1,b,1 // 2,a,1 // 2,b,0 // 1,a,1 // 1,b,1 // 2,a,0 // 2,b,0"


@pytest.mark.parametrize(("text", "first", "last", "best", "every"), [
    (MOODLE, "100 101 010", "001 101 010", "110 101 010", "001 101 100 110 010 ..."),
    (WAVES, "01 10", "11 00", "11 10", "11 01 10 00"),
    (REPEATS, "01 10", "11 00", "11 10", "01 10 11 00"),
])
def test_repeated_attempts_are_asked_about(text, first, last, best, every):
    assert asked(read_text(text)) == ["attempts"]
    with pytest.raises(InputError, match="Which one counts"):
        read_text(text).require_matrix()
    for attempts, expected in {"first": first, "last": last, "best": best, "all": every}.items():
        assert scores(read_text(text, attempts=attempts)) == expected


def test_an_empty_second_attempt_needs_no_question():
    assert scores(read_text("id,Q1,Q2 // a1,1,0 // a2,, // a2,1,1 // a3,0,1")) == "10 11 01"


@pytest.mark.parametrize("text", [
    "id,Name,Q1,Q2 // 0,,1,0 // 0,,1,1 // 17,Cy,0,1",
    "No.,Name,Q1,Q2 // 1,Ann,1,0 // 2,Bo,1,1 // 1,Cy,0,1",
])
def test_students_who_only_seem_to_repeat(text):
    assert scores(read_text(text)) == "10 11 01"


ZIPGRADE = """
    StudentID,Key Version,Stu1,PriKey1,Points1,Mark1,Stu2,PriKey2,Points2,Mark2
    101,A,A,A,1,C,B,C,0,X
    102,B,D,D,1,C,B,B,1,C
    103,A,B,A,0,X,C,C,1,C
    104,B,A,D,0,X,,B,0,X
"""
TWO_KEYS = "Name,Form,Q1,Q2 // KEY,A,A,C // KEY,B,D,B // Ann,A,A,B // Bo,B,D,B // Cy,A,B,C // Di,B,A,"
LABELLED_KEYS = "Name,Version,Q1,Q2 // Key A,,A,C // Key B,,D,B // Ann,A,A,B // Bo,B,D,B // Cy,A,B,C // Di,B,A,"


@pytest.mark.parametrize("text", [ZIPGRADE, TWO_KEYS, LABELLED_KEYS])
def test_key_versions_are_asked_about(text):
    assert asked(read_text(text)) == ["versions"]
    assert scores(read_text(text, versions="same")) == "10 11 01 00"
    separate = read_text(text, versions="separate")
    assert names(separate) == ["Q1 (A)", "Q2 (A)", "Q1 (B)", "Q2 (B)"]
    assert scores(separate) == "10.. ..11 01.. ..00"
    assert [item.key for item in separate.matrix.items] == [["A"], ["C"], ["D"], ["B"]]


VERSIONED = "Name,Version,Q1,Q2,Q3 // Ann,A,A,B,C // Bo,B,D,B,A // Cy,A,B,C,C // Di,B,A,,A"


@pytest.mark.parametrize("key", ["version,Q1,Q2,Q3 // A,A,C,C // B,D,B,A", "item,Key A,Key B // Q1,A,D // Q2,C,B // Q3,C,A"])
def test_a_key_file_with_versions(key):
    assert scores(read_text(VERSIONED, key=key, versions="same")) == "101 111 011 001"


POINTS_ONLY = "StudentID,Key Version,Stu1,Points1,Stu2,Points2 // 101,A,A,1,B,0 // 102,B,D,1,B,1 // 103,A,B,0,C,1 // 104,B,A,0,,0"
VERSION_KEYS = {"A": {"Q1": ["A"], "Q2": ["B"], "Q3": ["C"]}, "B": {"Q1": ["D"], "Q2": ["B"], "Q3": ["A"]}}


@pytest.mark.parametrize("versions", ["same", "separate"])
@pytest.mark.parametrize("text", [ZIPGRADE, TWO_KEYS, LABELLED_KEYS, POINTS_ONLY])
def test_one_corrected_key_for_differing_versions_is_rejected(text, versions):
    with pytest.raises(InputError, match=r"“Q1” differs between the versions \(“(Key )?A: A” and “(Key )?B: D”\).*“Q1 \(A\)”"):
        read_text(text, key={"Q1": ["B"]}, versions=versions)
    assert scores(read_text(text, key={"Q1 (A)": ["B"]}, versions="separate")) == "00.. ..11 11.. ..00"


def test_correction_is_accepted_only_where_given_version_keys_agree():
    reading = {"versions": "same", "version_keys": VERSION_KEYS}
    assert scores(read_text(VERSIONED, key={"Q2": ["C"]}, **reading)) == "101 101 011 001"
    assert scores(read_text(VERSIONED, key={"Q1": ["B"]}, dropped=["Q1"], **reading)) == "11 11 01 01"
    with pytest.raises(InputError, match="“Q3” differs between the versions"):
        read_text(VERSIONED, key={"Q3": ["B"]}, **reading)


def test_key_file_with_versions_corrects_one_version():
    assert scores(read_text(TWO_KEYS, key="version,Q1,Q2 // A,B,C // B,D,B", versions="same")) == "00 11 11 00"


def test_stored_reading_keeps_one_corrected_key_for_differing_versions():
    reading = Reading(versions="same", key={"Q1": ["B"]})
    assert scores(read_bytes(TWO_KEYS.replace(" // ", "\n").encode(), reading=reading, is_stored_reading=True)) == "00 01 11 00"


@pytest.mark.parametrize("versions", ["same", "separate"])
def test_one_key_for_a_later_file_requires_a_single_version(versions):
    rules = read_text(TWO_KEYS, versions=versions).require_matrix().scoring_rules
    one_version = "Name,Form,Q1,Q2 // Ed,A,B,C"
    assert scores(read_text(one_version, key={"Q1": ["B"]}, rules=rules)).rstrip(".") == "11"
    with pytest.raises(InputError, match="“Q1” differs between the versions"):
        read_text(one_version + " // Flo,B,D,B", key={"Q1": ["B"]}, rules=rules)


def test_one_key_for_several_versions_is_asked_about():
    assert asked(read_text(VERSIONED, key="ACC")) == ["versions"]
    assert scores(read_text(VERSIONED, key="ACC", versions="same")) == "101 000 011 100"


def test_version_without_key_opens_key_prompt():
    (prompt,) = read_text(TWO_KEYS + " // Ed,C,A,B").preview.questions
    assert (prompt.code, "in version “C”" in prompt.message) == ("key", True)


def test_questions_that_share_their_text_stay_apart():
    text = """
        Username,Question 1,Answer 1,Possible Points 1,Auto Score 1,Question 2,Answer 2,Possible Points 2,Auto Score 2,Question 3,Answer 3,Possible Points 3,Auto Score 3
        u1,Name the shape.,square,1,1,Name the shape.,circle,1,0,Add 2 and 3.,5,1,1
        u2,Add 2 and 3.,6,1,0,Name the shape.,square,1,1,Name the shape.,oval,1,1
    """
    outcome = read_text(text)
    assert (scores(outcome), said(outcome)["same_text"].warning) == ("101 110", True)


def test_versions_whose_keys_hardly_differ_are_not_alternatives():
    key = "version,Q1,Q2,Q3 // A,A,B,C // B,D,B,C"
    assert scores(read_text(VERSIONED, key=key, versions="same")) == "111 110 001 000"
