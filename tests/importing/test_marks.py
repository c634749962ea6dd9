"""Codes, empty cells, points and partial credit."""

# Tables read best with one row or case on a line.
# ruff: noqa: E501
# fmt: off
import pytest

from ogive.errors import InputError
from ogive.importing.reader import read_bytes
from ogive.importing.values import split_header
from ogive.statistics.classical.totals import compute_totals
from ogive.statistics.scores import count_score_proportions
from tests.importing.helpers import asked, names, read_text, said, scores


@pytest.mark.parametrize("code", ["", "NA", ".", "n/a", "-", "NaN", "#N/A", "8", "9", "99", "999", "-9", "-99", "9.0"])
@pytest.mark.parametrize("header", ["", "a,b,c // ", "Q1,Q2,Q3 // "])
def test_codes_for_missing_among_zeros_and_ones(code, header):
    outcome = read_text(header + "1,?,0 // 0,1,? // 1,0,1 // ?,1,1 // 1,1,0".replace("?", code))
    assert scores(outcome) == "1.0 01. 101 .11 110"
    assert said(outcome).keys() & {"blanks", "missing", "missing_codes"}


def test_a_row_of_codes_is_a_student_without_a_score():
    assert scores(read_text("9,9,9 // 0,1,0 // 1,0,1 // 0,1,1 // 1,1,0 // 1,1,1 // 9,9,9")) == "... 010 101 011 110 111 ..."


def test_a_nine_can_be_a_mark():
    text = "Q1,Q2,Q3,Q4 // 1,0,9,7 // 0,1,0,9 // 1,1,9,10 // 0,0,9,8"
    assert [item.marks[-1:] for item in read_text(text).require_matrix().items] == [[], [], [9], [10]]
    assert scores(read_text("a,b // 1,9 // 0,1 // 1,0", meanings={"9": "value"})) == "12 01 10"


SMALL_NUMBERS = "id,a,b,c // s1,1,2,2 // s2,2,2,1 // s3,2,1,9 // s4,1,,2"


def test_whole_numbers_without_a_zero_are_always_asked_about():
    outcome = read_text(SMALL_NUMBERS)
    assert (asked(outcome), outcome.matrix) == (["codes"], None)
    with pytest.raises(InputError, match="What do they stand for"):
        outcome.require_matrix()
    assert asked(read_text("1,2,2 // 2,2,1 // 2,1,1")) == ["codes"]
    assert asked(read_text("1,2,3,4 // 2,4,1,3 // 4,1,1,2 // 3,3,2,4")) == ["codes"]


def test_each_answer_to_what_the_numbers_are():
    assert scores(read_text(SMALL_NUMBERS, codes="wrong-right")) == "011 110 10. 0.1"
    assert asked(read_text(SMALL_NUMBERS, codes="options")) == ["key"]
    assert scores(read_text(SMALL_NUMBERS, key="1,2,2")) == "111 010 000 101"
    with pytest.raises(InputError, match="cannot hold 3"):
        read_text("a,b // 1,2 // 3,1 // 2,2", codes="wrong-right")


def test_ratings_start_at_zero_and_keep_their_labels():
    outcome = read_text("a,b,c // 1,2,4 // 2,3,4 // 4,4,1 // 3,,2 // 1,2,1", codes="ratings")
    assert scores(outcome) == "013 123 330 2.1 010"
    assert [item.marks for item in outcome.matrix.items] == [[1, 2, 3, 4]] * 3
    assert "b: 1" in said(outcome)["unreached"].message


def test_ratings_named_for_their_topic():
    assert names(read_text("Comfort,Teacher,Time,Benefit // 1,2,4,3 // 2,3,4,4 // 4,4,1,2 // 3,1,2,1", codes="ratings")) == ["Comfort", "Teacher", "Time", "Benefit"]


def test_ratings_in_words():
    text = "id,I like maths,Maths is useful,I revise // 1,Agree,Strongly agree,Disagree // 2,neutral,Agree,Strongly disagree // 3,Strongly agree,Disagree,Agree // 4,Disagree,Neutral,"
    assert scores(read_text(text)) == "341 230 413 12."


@pytest.mark.parametrize(("heading", "marks", "expected", "steps"), [
    ("Q2", "0 5 5 0", "0110", [0, 5]),
    ("Q2", "0 2 1 2", "0212", []),
    ("Q2", "0 0.5 1 1", "0122", [0, 0.5, 1]),
    ("Q2", "0 1 3 3", "0133", []),
    ("Q2", "0 5 10 5", "0121", [0, 5, 10]),
    ("Q2", "0 3 10 10", "0122", [0, 3, 10]),
    ("Q2 (3 pts)", "0 1 2 2", "0122", [0, 1, 2, 3]),
    ("Q2 (4 pts)", "0 0 0 0", "0000", [0, 4]),
    ("Q2 (4 pts)", "4 4 4 4", "1111", [0, 4]),
    ("Q2 /1.00", "0.33 0.67 1.00 0.00", "1230", [0, 0.3333, 0.6667, 1]),
    ("Q2 /1.67", "1.66 1.67 0.00 0.00", "1100", [0, 1.67]),
    ("Q2 /1.00", "-0.33 1.00 0.00 -1", "0100", []),
    ("Q2 [2]", "2 0 1 1", "2011", []),
    ("Q2", "1/2 2/2 0/2 1/2", "1201", []),
    ("Q2", "100% 0% 50% 100%", "2012", [0, 50, 100]),
])
def test_marks_become_ordered_categories(heading, marks, expected, steps):
    rows = [f"s{n},{n % 2},{mark},{n // 2}" for n, mark in enumerate(marks.split())]
    matrix = read_text("\n".join([f"id,Q1,{heading},Q3", *rows])).require_matrix()
    assert "".join(map(str, matrix.scores[:, 1])) == expected
    assert (matrix.items[1].marks or list(range(matrix.items[1].categories))) == (steps or list(range(max(map(int, expected)) + 1)))


def test_binary_models_count_only_the_declared_maximum():
    outcome = read_text("id,Q1 (3 pts),Q2 (2 pts) // a1,2,2 // a2,1,1 // a3,0,2")
    assert outcome.require_matrix().dichotomize_scores().tolist() == [[0, 1], [0, 0], [0, 1]]
    assert "only full marks" in said(outcome)["partial_credit"].message


def test_decimal_commas():
    assert scores(read_text("id;Q1;Q2 // a1;0,5;1,0 // a2;1,0;0,0 // a3;0,0;1,0")) == "11 20 01"
    assert scores(read_text("0,5;1,0 // 1,0;0,0 // 0,0;1,0")) == "11 20 01"


def test_a_mark_out_of_a_hundred_is_banded():
    outcome = read_text("\n".join(["id,Q1,Essay /100", *(f"s{n},{n % 2},{30 + n}" for n in range(71))]))
    assert outcome.require_matrix().items[1].marks == [30, 40, 50, 60, 70, 80, 90, 100]
    assert said(outcome)["banded"].warning


@pytest.mark.parametrize("maximum", [1, 21])
def test_extra_credit_counts_in_total_for_class_and_late_students(maximum):
    text = f"id,Q1 /{maximum},Q2 /{maximum} // a1,{maximum + 1},0 // a2,{maximum},{maximum} // a3,0,{maximum}"
    matrix = read_text(text).require_matrix()
    for each in (matrix, read_text(text, rules=matrix.scoring_rules).require_matrix()):
        assert each.scores.tolist() == [[1, 0], [1, 1], [0, 1]]
        assert compute_totals(each).sums.total.tolist() == [maximum + 1, 2 * maximum, maximum]
    sums = compute_totals(matrix).sums
    assert len(count_score_proportions(sums.total + 1, sums.max_total, True)) == 2 * maximum + 1
    assert not read_bytes(text.replace(" // ", "\n").encode(), is_stored_reading=True).matrix.extra_points


def test_a_mark_above_the_maximum_is_full_marks():
    outcome = read_text("id,Q1 (2 pts),Q2 (2 pts) // a1,3,2 // a2,2,0 // a3,0,2")
    assert (scores(outcome), said(outcome)["above_maximum"].warning) == ("11 10 01", True)


@pytest.mark.parametrize(("cell", "meaning", "expected"), [("late", "wrong", 0), ("l", "right", 1), ("11", "right", 1), ("2", "missing", -1), ("-1", "wrong", 0)])
def test_a_stray_cell_is_asked_about_by_row_and_column(cell, meaning, expected):
    text = "\n".join(["id,Q1,Q2,Q3,Q4", *(f"s{n},{n % 2},{cell if n == 7 else n // 2 % 2},{n // 4 % 2},1" for n in range(20))])
    (question,) = read_text(text).preview.questions
    assert f"Row 9, column “Q2” holds “{cell}”" in question.message
    assert read_text(text, meanings={cell: meaning}).require_matrix().scores[7, 1] == expected


MARKED = "Name,Q1 (1 pt),Q2 (1 pt),Q3 (1 pt) // Ann,1,,0 // Bo,,, // Cy,0,1,Requires grading // Di,-,1,1"


def test_the_three_kinds_of_empty_cell_and_their_switches():
    assert scores(read_text(MARKED)) == "100 ... 01. 011"
    assert scores(read_text(MARKED, blanks="missing")) == "1.0 ... 01. .11"
    assert scores(read_text(MARKED, absent="wrong")) == "100 000 01. 011"
    canvas = "name,id,11: Why?,1.0,12: How?,1.0,13: When?,1.0 // Ann,1,A,1,,,B,0 // Bo,2,,0,C,1,, // Cy,3,,0,,0,,0 // Di,4,B,0,C,1,A,1"
    assert scores(read_text(canvas)) == "1.0 01. ... 011"
    assert scores(read_text(canvas, blanks="missing")) == "1.0 .1. ... 011"
    assert scores(read_text(canvas, not_presented="wrong")) == "100 010 ... 011"


@pytest.mark.parametrize("row", ["absent,absent,absent,", "ABS,,,", "0,0,0,Absent", "缺考,-,-,缺考", "-,-,-,0"])
def test_an_absent_student_gets_no_score(row):
    assert scores(read_text(f"Name,Q1,Q2,Q3,Total // Ann,1,0,1,2 // Bo,{row} // Cy,0,0,0,0 // Di,1,1,1,3")) == "101 ... 000 111"


def test_where_only_right_answers_are_marked_the_rest_are_wrong():
    assert scores(read_text("Name,Q1,Q2,Q3 // Ann,1,,1 // Bo,,1, // Cy,1,1,1")) == "101 010 111"


def booklets(share):
    rows = [",".join("AB"[(n + item) % 3 > 0] if (item + n) % 20 < 20 * share else "" for item in range(20)) for n in range(30)]
    return "\n".join([",".join(f"Q{item}" for item in range(20)), *rows])


def test_a_keyed_bank_is_not_marked_wrong_for_what_was_never_shown():
    assert (read_text(booklets(0.2), key="B" * 20).require_matrix().scores < 0).mean() == 0.8
    assert asked(read_text(booklets(0.5), key="B" * 20)) == ["blanks"]
    assert read_text(booklets(0.9), key="B" * 20).require_matrix().scores.min() == 0


def test_a_question_still_to_be_graded_is_missing_and_an_ungraded_one_is_left_out():
    text = """
        Timestamp,Total score,Why?,Why? [Score],How?,How? [Score],Mood,Mood [Score]
        2026/03/02 9:00,1.00 / 2,x,1.00 / 1,long essay,-- / 1,good,-- / 0
        2026/03/02 9:01,1.00 / 2,y,0.00 / 1,short essay,1.00 / 1,bad,-- / 0
        2026/03/02 9:02,1.00 / 2,x,1.00 / 1,,-- / 1,good,-- / 0
    """
    assert (scores(read_text(text)), names(read_text(text))) == ("1. 01 10", ["Why?", "How?"])


def test_marks_that_are_still_to_be_given_are_not_wrong():
    text = "Name,Status,1: a (1.0 pts),2: b (1.0 pts),3: c (2.0 pts) // Ann,Graded,1.0,, // Bo,Ungraded,0.0,, // Cy,Graded,1.0,1.0,"
    assert scores(read_text(text)) == "10. 0.. 11."


def test_t_and_f_are_answers_unless_the_user_says_otherwise():
    text = "id,Q1,Q2 // s1,T,F // s2,t,T // s3,F,F"
    assert scores(read_text(text, key="T,F")) == "11 10 01"
    assert scores(read_text(text, **read_text(text).preview.questions[0].choices[0].change)) == "10 11 00"


@pytest.mark.parametrize(("heading", "maximum"), [
    ("Q. 1 /2.00", 2), ("Q1/5", 5), ("F 3 /1,50", 1.5), ("1a /3", 3), ("Essay (10 pts)", 10), ("Aufgabe 2 (4 Punkte)", 4),
    ("第1题（5分）", 5), ("Q2 [max 3]", 3), ("Q2 out of 4", 4), ("Calificación/10,00", 10),
    ("26(1)", None), ("Q1 (2a)", None), ("Distance (5 km)", None), ("Points - What is 1/2 + 1/4", None), ("Simplify 6/8", None), ("3/14", None),
])
def test_a_maximum_in_a_heading(heading, maximum):
    assert split_header(heading)[1] == maximum


def test_zeros_and_ones_under_weights_are_wrong_and_right():
    text = "Name,Q1,Q2,Q3 // Points,2,3,5 // Ann Lee,1,0,1 // Bo Ng,0,1,1 // Cy Wu,1,1,0 // Di Ford,0,0,0"
    assert read_text(text).require_matrix().dichotomize_scores().tolist() == [[1, 0, 1], [0, 1, 1], [1, 1, 0], [0, 0, 0]]


def test_a_key_row_above_points_changes_nothing():
    text = "姓名,考号,第1题,第2题,第3题 // 标准答案,,A,C,BD // 满分,,5,5,5 // 王明,01,5,0,5 // 李华,02,0,5,5 // 陈文,03,5,5,5 // 平均分,,3.33,3.33,5"
    assert scores(read_text(text)) == "101 011 111"


def test_a_column_that_says_only_one_unknown_thing_is_asked_about():
    text = "Nimi,K. 1 /1.00,K. 2 /1.00,K. 3 /2.00 // Ann,1.00,0.00,Vaatii arviointia // Bo,0.00,1.00,Vaatii arviointia // Cy,1.00,1.00,-"
    assert asked(read_text(text)) == ["meaning"]


@pytest.mark.parametrize(("low", "high", "expected"), [(1, 2, [0, 1, 2]), (4, 5, [0, 4, 5]), (0.5, 1, [0, 0.5, 1])])
def test_the_lower_of_two_marks_is_not_wrong_unless_it_is_zero(low, high, expected):
    matrix = read_text(f"id,Q1,Q2,Q3,Q4 // s1,2,{low},2,1 // s2,0,{high},0,2 // s3,1,{low},2,0").require_matrix()
    assert list(matrix.items[1].marks or range(matrix.items[1].categories)) == expected
    assert matrix.scores[:, 1].tolist() == [1, 2, 1]


def test_an_absent_student_who_is_scored_zero_does_not_get_the_lowest_mark_seen():
    matrix = read_text("id,Q1 /1,Q2 /10 // s1,0,8 // s2,1,9 // s3,1,10 // s4,,", absent="wrong").require_matrix()
    assert [matrix.items[1].marks[score] for score in matrix.scores[:, 1]] == [8, 9, 10, 0]


def test_eights_and_nines_without_a_one():
    assert scores(read_text("a,b,c // 1,9,0 // 0,9,1 // 1,9,1")) == "1.0 0.1 1.1"
    assert asked(read_text("a,b,c,d // 1,9,0,1 // 0,0,1,1 // 1,0,1,0")) == ["meaning"]


def test_possible_points_are_not_taken_for_earned_ones():
    parts = ["Vastaus", "Points to be had", "Points given"]
    header = ",".join(f"{part} {n}" for n in (1, 2) for part in parts)
    assert scores(read_text(f"id,{header} // a1,A,2,2,B,3,0 // a2,C,2,0,D,3,3")) == "10 01"
    assert scores(read_text("id,item,Points to be had,Points given // 1,a,2,2 // 1,b,3,0 // 2,a,2,0 // 2,b,3,3")) == "10 01"
