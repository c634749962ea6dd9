"""Who the students are: rows or columns, and in a long file, which column."""

# Tables read best with one row or case on a line.
# ruff: noqa: E501
# fmt: off
import pytest

from ogive.errors import InputError
from tests.importing.helpers import after_choosing, asked, read_text, scores

AS_IT_STANDS, TURNED = "1010 0011 1110", "101 001 111 010"


def table(headings, labels):
    rows = [f"{label},{','.join(marks)}" for label, marks in zip(labels.split(","), AS_IT_STANDS.split(), strict=True)]
    return "\n".join(filter(None, [headings, *rows]))


@pytest.mark.parametrize(("headings", "labels", "expected"), [
    ("id,add,divide,round,area", "Q01,Q02,Q03", AS_IT_STANDS),
    ("id,1,2,3,4", "Q1,Q2,Q3", AS_IT_STANDS),
    ("Student,V1,V2,V3,V4", "Q01,Q02,Q03", AS_IT_STANDS),
    (",item1,item2,item3,item4", "Q01,Q02,Q03", AS_IT_STANDS),
    ("", "Q40017,Q40251,Q40338", AS_IT_STANDS),
    (",add,divide,round,area", "1,2,3", AS_IT_STANDS),
    ("Question,1,2,3,4", "Anna,Ben,Zsófi", AS_IT_STANDS),
    ("Question,1a,1b,2a,2b", "Anna,Ben,Zsófi", AS_IT_STANDS),
    ("Name,Anna,Ben,Zsófi,Ilkka", "Q1,Q2,Q3", TURNED),
    ("Name,Oisín,Ngozi,Zsófi,Ilkka", "Question 1,Question 2,Question 3", TURNED),
    ("id,S01,S02,S03,S04", "Q1,Q2,Q3", TURNED),
    (",王明,李华,张伟,刘洋", "1a,1b,2a", TURNED),
    (",Anna,Ben,Zsófi,Ilkka", "Why?,How?,When?", TURNED),
    (",Student 1,Student 2,Student 3,Student 4", "1,2,3", TURNED),
    ("Question,Oisín,Ngozi,Zsófi,Ilkka", "add,divide,round", TURNED),
])
def test_the_labels_show_where_the_students_are(headings, labels, expected):
    assert scores(read_text(table(headings, labels))) == expected


@pytest.mark.parametrize(("headings", "labels"), [
    (",add,divide,round,area", "Q01,Q02,Q03"),
    ("Student,1,2,3,4", "Q01,Q02,Q03"),
    ("", "Q01,Q02,Q03"),
    ("Question,1,2,3,4", "1,2,3"),
    (",Anna,Ben,Zsófi,Ilkka", "1,2,3"),
    ("Topic,Anna,Ben,Zsófi,Ilkka", "add,divide,round"),
])
def test_labels_that_fit_both_ways_are_asked_about(headings, labels):
    text = table(headings, labels)
    outcome = read_text(text)
    assert asked(outcome) == asked(read_text(text, **outcome.reading.model_dump())) == ["orientation"]
    assert scores(after_choosing(text, "each row")) == AS_IT_STANDS
    assert scores(after_choosing(text, "each column")) == TURNED


def test_a_key_that_fits_only_the_other_way_round_says_so():
    with pytest.raises(InputError, match="Is each column a student"):
        read_text(",1,2,3 // Q1,A,B,A // Q2,C,C,D", key="A,C")


def long(headings, pattern, students=5):
    rows = [pattern.format(s=s, q=q, y=int(s > q), topic=topic) for s in range(1, students + 1) for q, topic in enumerate(("add", "divide", "round", "area"), 1)]
    return "\n".join(filter(None, [headings, *rows]))


@pytest.mark.parametrize(("headings", "pattern"), [
    ("id,name,value", "{s},{topic},{y}"),
    ("Name,Item,Grade", "P{s},{q},{y}"),
    ("user_id,problem_id,skill_name,correct,attempt_count", "{s},{q},{topic},{y},{q}"),
    ("subject,trial,stimulus,accuracy", "{s},{q},{topic},{y}"),
    ("", "{s},{q},{y}"),
])
def test_long_files_of_other_tools(headings, pattern):
    assert scores(read_text(long(headings, pattern))) == "0000 1000 1100 1110 1111"


@pytest.mark.parametrize("pattern", ["Q0{s},{topic},{y}", "{s},{q},{y}"])
def test_a_long_file_that_does_not_say_who_the_student_is(pattern):
    text = long("a,b,y", pattern, students=3)
    assert asked(read_text(text)) == ["roles"]
    assert scores(after_choosing(text, "Column 1")) == "0000 1000 1100"
    assert scores(after_choosing(text, "Column 2")) == "011 001 000 000"


def test_the_last_student_of_a_long_file_may_be_called_mark():
    text = long("Student,Question,Points", "<{s}>,{q},{y}", students=12)
    for number, name in enumerate(["Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Io", "Jo", "Kay", "Mark"], 1):
        text = text.replace(f"<{number}>", name)
    assert read_text(text).require_matrix().ids[-1] == "Mark"


@pytest.mark.parametrize(("heading", "cells"), [("Correct", "A,B,C"), ("Status", "Correct,Incorrect,Correct")])
def test_a_long_file_with_a_key_or_a_verdict_beside_the_answer(heading, cells):
    first = cells.split(",")
    second = first if heading == "Correct" else ["Incorrect", "Correct", "Correct"]
    rows = [f"{s},{q},{answers[q]},{beside[q]}" for s, answers, beside in ((1, "ADC", first), (2, "BBC", second)) for q in range(3)]
    assert scores(read_text("\n".join([f"id,Question,Answer,{heading}", *rows]))) == "101 011"
