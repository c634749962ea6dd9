"""What teachers and their tools put around the marks, and cells that only look like marks."""

# Tables read best with one row or case on a line.
# ruff: noqa: E501
# fmt: off
import numpy as np
import pytest

from ogive.importing.reader import read_bytes
from tests.importing.helpers import after_choosing, asked, read_text, said, scores
from tests.importing.sittings import as_csv, as_xlsx, random_exam, side_by_side

EXAM = random_exam(1, 10, 8)
RIGHT, QUESTIONS = EXAM.right, EXAM.named("Q{}")
HEAD = ["Name", *QUESTIONS]
MARKS = [[s.name, *s.right] for s in EXAM.students]
POINTS = [[s.name, *EXAM.points(s)] for s in EXAM.students]
LETTERS = [[s.name, *s.answers] for s in EXAM.students]
SHARES = RIGHT.mean(axis=0)


def beside(headings, cells):
    return [["Name", *headings], *([s.name, *cells(s)] for s in EXAM.students)]


SHEETS = {
    "levels above": [HEAD, ["DOK", *(2 + n % 2 for n in range(8))], *MARKS],
    "objectives below the maxima": [HEAD, ["Marks", *EXAM.worth], ["AO", *(f"AO{n % 3}" for n in range(8))], *POINTS],
    "maxima beside the names' heading": [["Question", *EXAM.numbers], ["Name", *EXAM.worth], *POINTS],
    "the names' heading lower down": [["Question", *EXAM.numbers], ["Answer", *EXAM.key], ["Name"], *LETTERS],
    "classes in blocks": [HEAD, ["Class 9A"], *MARKS[:5], [], ["Girls"], *MARKS[5:]],
    "headings again for each class": [["9A", *EXAM.numbers], *MARKS[:5], [], ["9B", *EXAM.numbers], *MARKS[5:]],
    "numbers that start again": [["Name", 1, 2, 1, 2, 1, 2, 1, 2], *MARKS],
    "counts of options": [HEAD, ["KEY", *EXAM.key], *LETTERS, [], *([o, *(sum(row[n] == o for row in LETTERS) for n in EXAM.numbers)] for o in "ABCD")],
    "counts of right and wrong": [HEAD, *MARKS, ["# right", *RIGHT.sum(axis=0)], ["# wrong", *(1 - RIGHT).sum(axis=0)]],
    "sums and shares": [HEAD, *MARKS, ["Σ", *RIGHT.sum(axis=0)], ["p", *SHARES], ["q", *(1 - SHARES).round(1)], ["KR-20", 0.71]],
    "grade boundaries": [HEAD, *MARKS, [], ["Grade", "From", "Count"], ["A", 7, 2], ["B", 5, 4], ["C", 3, 4]],
    "a scanner's key": [["999999", *EXAM.key], *([s.id, *s.answers] for s in EXAM.students)],
    "totals by topic": beside([*EXAM.numbers, "AO1", "AO2"], lambda s: [*s.right, sum(s.right[::2]), sum(s.right[1::2])]),
    "confidence": beside(side_by_side(QUESTIONS, EXAM.named("C{}")), lambda s: side_by_side(s.right, 1 + s.number % 5)),
    "comments, some unused": beside(side_by_side(QUESTIONS, EXAM.named("Q{} comment")), lambda s: side_by_side(s.right, ["see me"] + [""] * 7)),
    "estimates": beside([*EXAM.named("Item_{}"), "F1"], lambda s: [*s.right, f"{s.total / 3 + s.number / 997:.4f}"]),
    "each question's total": beside(EXAM.named("Q{} total"), EXAM.points),
    "a question about a sum": beside(["1. Angle sum", *EXAM.named("{}. Area")[1:]], EXAM.points),
    "questions about time": beside([*EXAM.named("Time {}")[:3], *EXAM.named("Money {}")[3:]], lambda s: s.right),
    "points twice": beside([*EXAM.named("answer.{}"), *EXAM.named("check.{}"), *EXAM.named("points.{}")], lambda s: s.answers + s.right * 2),
    "points for speed": beside(QUESTIONS, lambda s: [right * (500 + 37 * s.number + n) for n, right in enumerate(s.right)]),
    "points in words": beside(QUESTIONS, lambda s: [("0 points", "1 point")[right] for right in s.right]),
    "whole lines in one cell": [[",".join(map(str, row))] for row in [HEAD, *MARKS]],
}


@pytest.mark.parametrize("name", SHEETS)
def test_only_the_students_and_the_questions_are_read(name):
    width = max(map(len, SHEETS[name]))
    content = as_csv([row + [""] * (width - len(row)) for row in SHEETS[name]])
    np.testing.assert_array_equal(read_bytes(content).require_matrix().scores, RIGHT)


@pytest.mark.parametrize("sheets", [
    {"Marks": SHEETS["whole lines in one cell"]},
    {"Responses": [HEAD, *LETTERS], "Answers": [["Question", "Answer"], *zip(EXAM.numbers, EXAM.key, strict=True)]},
])
def test_workbooks(sheets):
    np.testing.assert_array_equal(read_bytes(as_xlsx(**sheets)).require_matrix().scores, RIGHT)


@pytest.mark.parametrize(("last", "expected"), [
    ([["Al Roe", *"✓✗" * 4]], "10101010"),
    ([["Jo Boy", *[""] * 8]], "........"),
    ([[], ["Al Roe", *[1] * 8], ["Average", *SHARES]], "11111111"),
    ([[], ["Al Roe", *[""] * 8], ["Average", *SHARES]], "........"),
])
def test_an_unusual_last_student_is_still_a_student(last, expected):
    assert scores(read_bytes(as_csv([HEAD, *MARKS, *last]))).split()[10:] == [expected]


@pytest.mark.parametrize(("right", "wrong", "label"), [
    ("B", "M", "“B” is right"),
    ("x", "", "“X” is right"),
    ("", "x", "an empty cell is right"),
    ("", "✗", "only mistakes"),
    ("", "0", "only mistakes"),
    ("1", "x", "Wrong"),
])
def test_a_teachers_own_signs_take_one_question(right, wrong, label):
    content = as_csv(beside(QUESTIONS, lambda s: [(wrong, right)[mark] for mark in s.right]))
    np.testing.assert_array_equal(after_choosing(content, label).require_matrix().scores, RIGHT)


def test_a_dot_for_each_right_answer():
    rows = beside(QUESTIONS, lambda s: ["." if mark else a for mark, a in zip(s.right, s.answers, strict=True)])
    outcome = after_choosing(as_csv(rows), "Yes", key=",".join(EXAM.key))
    np.testing.assert_array_equal(outcome.require_matrix().scores, RIGHT)
    assert "chance_scores" not in said(outcome)


def true_or_false(student):
    return [("FALSE", "TRUE")[right == n % 2] for n, right in enumerate(student.right)]


def years(student):
    return [1800 + 10 * n + (1 - right) * (1 + student.number % 3) for n, right in enumerate(student.right)]


@pytest.mark.parametrize(("rows", "key", "code"), [
    (beside(EXAM.texts, true_or_false), "FALSE,TRUE," * 4, "key"),
    (beside([*QUESTIONS, "Score"], lambda s: [*true_or_false(s), s.total]), "FALSE,TRUE," * 4, "codes"),
    (beside(EXAM.texts, years), ",".join(map(str, range(1800, 1880, 10))), "codes"),
])
def test_answers_that_look_like_marks_are_asked_about(rows, key, code):
    assert asked(read_bytes(as_csv(rows))) == [code]
    np.testing.assert_array_equal(read_text(as_csv(rows), key=key).require_matrix().scores, RIGHT)


@pytest.mark.parametrize("label", ["Total marks", "Max. Punktzahl", "Highest Possible Score", "Points per question", "Valor"])
def test_a_row_of_full_marks_under_other_labels(label):
    outcome = read_bytes(as_csv([HEAD, [label, *EXAM.worth], *POINTS]))
    np.testing.assert_array_equal(outcome.require_matrix().scores, RIGHT)
    assert outcome.reading.rows == {2: "maximum"}


def test_statistics_under_labels_of_several_words():
    points = RIGHT * EXAM.worth
    below = [["Class median", *np.sort(points, axis=0)[5]], ["Class max", *EXAM.worth], ["Total points", *points.sum(axis=0)]]
    outcome = read_bytes(as_csv([HEAD, *POINTS, *below]))
    np.testing.assert_array_equal(outcome.require_matrix().scores, RIGHT)
    assert set(outcome.reading.rows.values()) == {"ignored"}


@pytest.mark.parametrize("label", ["Teacher key", "Correct Ans.", "Answer Key (Form A)", "Key, Answer", "Respuestas correctas"])
def test_a_key_under_other_labels(label):
    np.testing.assert_array_equal(read_bytes(as_csv([HEAD, *LETTERS, [label, *EXAM.key]])).require_matrix().scores, RIGHT)


@pytest.mark.parametrize("first", ["S00", "Max Roe", "al@example.org"])
def test_a_first_student_with_full_marks_is_a_student(first):
    others = [[row[0] if " " in first else first.replace("al", "S00").replace("00", f"{n + 1:02}"), *row[1:]] for n, row in enumerate(POINTS)]
    assert scores(read_bytes(as_csv([HEAD, [first, *EXAM.worth], *others]))).split()[::10] == ["1" * 8, "".join(map(str, RIGHT[-1]))]


@pytest.mark.parametrize("marks", ["0,½,1", "0,1/2,1", "0/2,1/2,2/2", "Incorrect,Partially correct,Correct"])
def test_ways_to_write_half_marks(marks):
    none, half, full = marks.split(",")
    assert scores(read_text(f"id,Q1,Q2 // a1,{none},{half} // a2,{half},{full} // a3,{full},{none}")) == "01 12 20"


def test_section_titles_above_the_questions_names():
    text = "Name,Part A,,Part B,, // ,Q1,Subtotal,Q2,Q3,Subtotal // Ann,1,1,0,1,1 // Bo,0,0,1,1,2 // Cy,1,1,0,0,0"
    assert scores(read_text(text)) == "101 011 100"


def test_option_numbers_with_zero_for_no_answer_are_asked_about():
    exam = random_exam(5, 60, 20)
    content = as_csv([[" ABCD".index(answer or " ") for answer in s.answers] for s in exam.students])
    assert asked(read_bytes(content)) == ["codes"]
    key = ",".join(str(" ABCD".index(answer)) for answer in exam.key)
    np.testing.assert_array_equal(read_text(content, key=key).require_matrix().scores, exam.right)


def test_shuffled_questions_whose_text_stands_after_the_answer():
    text = "id,Score 1,Answer 1,Question 1,Score 2,Answer 2,Question 2 // a1,1,A,Why?,0,B,How? // a2,1,C,How?,0,D,Why?"
    assert scores(read_text(text)) == "10 01"
