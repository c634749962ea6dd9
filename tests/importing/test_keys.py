# Tables read best with one row or case on a line.
# ruff: noqa: E501
# fmt: off
import pytest

from ogive.errors import InputError
from tests.importing.helpers import asked, read_text, said, scores
from tests.importing.sittings import as_csv, as_xlsx, as_zip, random_exam

ANSWERS = "id,Q1,Q2,Q3,Q4 // s1,A,B,D,C // s2,a,C,D, // s3,B,B,A,C"
SCORES = "1111 1010 0101"


def test_letters_without_a_key_are_asked_about():
    outcome = read_text(ANSWERS)
    assert asked(outcome) == ["key"]
    assert [item.needs_key for item in outcome.preview.item_details] == [True] * 4
    with pytest.raises(InputError, match="Which answers are right"):
        outcome.require_matrix()


@pytest.mark.parametrize("key", [
    "A,B,D,C", "a;b;d;c", "A\tB\tD\tC", "ABDC", "A B D C", "A, B, D, C", "A // B // D // C", "KEY,A,B,D,C", "Key: ABDC", "A,B,D,C,,",
    "key // A // B // D // C", '"x" // "A" // "B" // "D" // "C"',
    "Q1,Q2,Q3,Q4 // A,B,D,C", "id,Q1,Q2,Q3,Q4 // KEY,A,B,D,C", ",Q1,Q2,Q3,Q4 // 1,A,B,D,C", "Q4,Q3,Q2,Q1 // C,D,B,A", "1,2,3,4 // A,B,D,C",
    "item,key // Q1,A // Q2,B // Q3,D // Q4,C", "Q1,A // Q2,B // Q3,D // Q4,C", "item,key // q 4,C // q 2,B // q 3,D // q 1,A",
    "key,item // A,Q1 // B,Q2 // D,Q3 // C,Q4", "Frage;Lösung // 1;A // 2;B // 3;D // 4;C", "Tehtävä;Oikea // Q1;A // Q2;B // Q3;D // Q4;C",
    ",item,key // 1,Q1,A // 2,Q2,B // 3,Q3,D // 4,Q4,C", "item,topic,key // Q1,sums,A // Q2,sums,B // Q3,area,D // Q4,area,C",
    "Unit 4 key //  // item,key // Q1,A // Q2,B // Q3,D // Q4,C", "1. A // 2. B // 3. D // 4. C", "1) A 2) B 3) D 4) C", "1A 2B 3D 4C", "Q1 A // Q2 B // Q3 D // Q4 C",
    "item key // Q1 A // Q2 B // Q3 D // Q4 C", "1,2,4,3",
    as_xlsx([["Question", "Answer"], [1, "A"], [2, "B"], [3, "D"], [4, "C"]]), "item,key\nQ1,A\nQ2,B\nQ3,D\nQ4,C".encode("utf-16"),
])
def test_the_forms_of_a_key(key):
    assert scores(read_text(ANSWERS, key=key)) == SCORES


def test_the_reading_keeps_the_key():
    reading = read_text(ANSWERS, key="ABDC").reading
    assert scores(read_text(ANSWERS, **reading.model_dump())) == SCORES
    assert scores(read_text(ANSWERS, **reading.replace_item_key("Q1", ["B"]).drop_item("Q2").model_dump())) == "011 010 101"


@pytest.mark.parametrize("key", ["ABD", "A,B,D,C,A", "A // B // D"])
def test_a_key_of_the_wrong_length_is_refused(key):
    with pytest.raises(InputError, match=r"key has [35] answers, but the file has 4 questions"):
        read_text(ANSWERS, key=key)


def test_names_that_differ_are_refused_with_both_lists():
    with pytest.raises(InputError, match=r"key has “Item3”; the file has “Q3”"):
        read_text(ANSWERS, key="item,key // Q1,A // Q2,B // Item3,D // Q4,C")
    with pytest.raises(InputError, match=r"key has “Q9”"):
        read_text(ANSWERS, key="Q9,Q2 // A,B")


def test_a_key_that_leaves_questions_out_is_asked_about():
    (question,) = read_text(ANSWERS, key="item,key // Q1,A // Q2,B // Q4,C").preview.questions
    assert "no key for “Q3”" in question.message
    digits = "id,Q1,Q2,Q3 // s1,1,2,4 // s2,3,2,1 // s3,1,1,4"
    assert asked(read_text(digits, key="item,key // Q1,1 // Q2,2")) == ["key"]


def test_a_key_for_a_file_of_marks_is_not_applied_blindly():
    assert asked(read_text("Q1,Q2,Q3 // 1,0,1 // 0,1,1 // 1,1,0", key="A,B,C")) == ["key"]
    assert asked(read_text("Q1,Q2,Q3 // 1,0,1 // 0,1,1 // 1,1,0", key="2,1,4")) == ["key"]


def one_question(answers, key):
    rows = [["id", "Q1", "Q2"], ["KEY", key, "A"], *([f"s{n}", answer, "AB"[n % 2]] for n, answer in enumerate(answers.split("~")))]
    return read_text(as_csv(rows)).require_matrix()


@pytest.mark.parametrize(("answers", "key", "expected"), [
    ("BD~DB~b,d~B D~B;D~B~D~BCD", "BD", "11111000"),
    ("BD~DB~B~D~AC", "B,D", "11000"),
    ("B~D~A~C~BD", "B|D", "11000"),
    ("B~D~A~C", "B/D", "1100"),
    ("B~D~A~C", "B or D", "1100"),
    ("B~D~A~C", "B,D", "1100"),
    ("B~D~A~C~B~B~D~A", "BD", "11001110"),
    ("BD~AC~A", "BD|AC", "110"),
    ("2~4~1~3", "2|4", "1100"),
    ("2~4~1~3", "2/4", "1100"),
    ("1,3~3,1~1~2,3", "1,3", "1100"),
    ("2.0~2~3~1", "2", "1100"),
    ("0.5~0,50~.5~5", "0.5", "1110"),
    ("1/2~1~2~1/4", "1/2", "1000"),
    ("BCAD~ABCD~BCAD~DCBA~BACD", "BCAD", "10100"),
    ("B. Oslo~A. Lima~C. Bern~B. Oslo", "B", "1001"),
    ("NA~Na~K~Fe", "NA", "1100"),
    ("None~All~Some~None", "None", "1001"),
    ("absent~here~away~absent", "absent", "1001"),
    ("<p>Oslo</p>~ oslo~Lima~Bern", "Oslo", "1100"),
    ("Oslo;Lima~Lima;Oslo~Lima~Bern", "Oslo;Lima", "1100"),
    ("TRUE~false~True~FALSE", "FALSE", "0101"),
    ("TRUE~false~True~FALSE", "F", "0101"),
    ("Ｂ~b.~(B)~C", "B", "1110"),
    ("B~*~A~?", "B", "1000"),
])
def test_what_a_key_accepts(answers, key, expected):
    assert "".join(map(str, one_question(answers, key).scores[:, 0])) == expected


def test_two_key_rows_accept_either_answer():
    assert scores(read_text("id,Q1,Q2,Q3 // KEY,A,B,C // KEY,,D, // s1,A,D,C // s2,B,B,A // s3,A,A,C")) == "111 010 101"
    assert scores(read_text(ANSWERS, key="item,key // Q1,A // Q2,B // Q2,C // Q3,D // Q4,C")) == "1111 1110 0101"
    assert scores(read_text(ANSWERS, key="item,key,also // Q1,A, // Q2,B,C // Q3,D, // Q4,C,")) == "1111 1110 0101"
    assert scores(read_text(ANSWERS, key="A B|C D C")) == "1111 1110 0101"


def test_an_option_nobody_chose_keeps_its_label():
    matrix = read_text("id,Q1,Q2,Q3 // KEY,A,D,C // s1,A,D,D // s2,D,B,C // s3,C,,A").require_matrix()
    assert [(item.options, item.choices) for item in matrix.items] == [([*"ABCD"], 4)] * 3
    assert matrix.answers.tolist() == [[0, 3, 3], [3, 1, 2], [2, -1, 0]]


def test_a_new_key_outranks_the_points_of_the_export():
    text = "name,id,11: Why?,2.0,12: How?,2.0 // Ann,1,A,2,C,0 // Bo,2,B,0,D,2 // Cy,3,B,0,D,2"
    outcome = read_text(text)
    assert [item.key for item in outcome.require_matrix().items] == [["A"], ["D"]]
    assert scores(read_text(text, **outcome.reading.replace_item_key("11: Why?", ["B"]).model_dump())) == "00 11 11"


def test_true_and_false_beside_letters_are_answers_and_need_a_key():
    text = "id,Q1,Q2,Q3 // s1,A,TRUE,C // s2,B,FALSE,C // s3,A,FALSE,D"
    assert asked(read_text(text, key="item,key // Q1,A // Q3,C")) == ["key"]
    assert scores(read_text(text, key="A,FALSE,C")) == "101 011 110"


def test_a_keyed_exam_with_a_marked_essay():
    text = "id,Q1,Q2,Q3,Essay // s1,A,B,C,2 // s2,B,B,C,0 // s3,A,D,A,1"
    assert scores(read_text(text, key="ABC")) == scores(read_text(text, key="A,B,C,")) == "1112 0110 1001"


def test_a_shifted_key_is_reported():
    exam = random_exam(1, 60, 20)
    text = as_csv([exam.named("Q{}"), *(student.answers for student in exam.students)])
    assert "chance_scores" not in said(read_text(text, key="".join(exam.key)))
    warning = said(read_text(text, key="".join(exam.key[1:] + exam.key[:1])))["chance_scores"]
    assert warning.warning
    assert "1 place later" in warning.message


def test_a_key_on_a_sheet_of_its_own():
    answers = [line.split(",") for line in ANSWERS.split(" // ")]
    content = as_xlsx(**{"Answer key": [["Q1", "Q2", "Q3", "Q4"], [*"ABDC"]], "9B": answers})
    assert scores(read_text(content)) == SCORES
    assert scores(read_text(as_zip({"answers.csv": as_csv(answers), "key.csv": "A,B,D,C"}))) == SCORES
    too_short = read_text(as_xlsx(Answers=answers, Key=[[*"ABD"]]))
    assert (asked(too_short), "has 3 answers" in said(too_short)["key_sheet"].message) == (["key"], True)


def test_an_unlabelled_first_row_can_be_named_the_key():
    text = "Q1,Q2,Q3,Q4 // A,B,D,C // A,B,D,C // a,C,D, // B,B,A,C"
    (choice,) = read_text(text).preview.questions[0].choices
    assert scores(read_text(text, **choice.change)) == SCORES


def test_a_student_with_full_marks_can_supply_the_key():
    text = """
        Timestamp,Score,Your name,Capital of Peru?,Capital of Norway?,Capital of Ghana?
        3/2/2026 9:00:10,1 / 3,Ann Lee,Lima,Bern,Lagos
        3/2/2026 9:01:10,3 / 3,Bo Ng,Lima,Oslo,Accra
        3/2/2026 9:02:10,2 / 3,Cy Wu,Quito,Oslo,Accra
    """
    assert scores(read_text(text, **read_text(text).preview.questions[0].choices[0].change)) == "100 111 011"
