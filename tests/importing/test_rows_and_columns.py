"""Which rows are students and which columns are questions."""

# Tables read best with one row or case on a line.
# ruff: noqa: E501
# fmt: off
import pytest

from ogive.errors import InputError
from tests.importing.helpers import asked, names, read_text, said, scores

CLASS = ["1,1,0", "0,1,0", "1,0,1", "1,1,1", "0,0,0", "0,1,1"]
SCORES = "110 010 101 111 000 011"


def table(header, pattern, *after):
    """In `pattern`, {n} is the student's number, {m} their marks and {t} their total."""
    people = ["Ann Lee", "Bo Ng", "Cy Wu", "Di Ford", "Ed Katz", "Flo Ito"]
    rows = [pattern.format(n=n, m=m, t=m.count("1"), p=people[n - 1], g=n % 2, h=1 + n % 2) for n, m in enumerate(CLASS, 1)]
    return "\n".join([*filter(None, [header]), *rows, *after])


@pytest.mark.parametrize("text", [
    table("a,b,c", "{m}"),
    table("A,B,C", "{m}"),
    table("1,2,3", "{m}"),
    table("", "{m}"),
    table("", "{n},{m}"),
    table("", "10{n},{m}"),
    table("", "S{n},{m}"),
    table("", "{p},{m},{t}"),
    table("Q1,Q2,Q3", "{n},{m}"),
    table(",Q1,Q2,Q3", "{n},{m}"),
    table("Q1,Q2,Q3,", "{m},"),
    table("id,Q1,Q2,Q3", "{n},{m},,"),
    table("Q1,Q2,Q3,student", "{m},{p}"),
    table("Q1,Q2,Q3,id", "{m},{n}"),
    table("Schueler,Q1,Q2,Q3,Zusammen", "{p},{m},{t}"),
    table("x,y,z,all", "{m},{t}"),
    table("Q1,Q2,Q3,ELL", "{m},{g}"),
    table("ELL,Q1,Q2,Q3", "{g},{m}"),
    table("sex,Q1,Q2,Q3", "{h},{m}"),
    table("Name,Q1,Q2,Q3,Bonus,Total", "{p},{m},{g},{t}"),
    table("Name,Q1,Q2,Q3,Q4,Total", "{p},{m},{g},{t}"),
    table("Name,Q1,Q2,Q3,Remarks", "{p},{m},well done {n}"),
    table("Name,Total,Q1,Q2,Q3", "{p},{t}/3,{m}"),
    table("Name,Q1,Q1,Q1", "{p},{m}"),
    table("Quiz 3, period 2\n\nName,Q1,Q2,Q3", "{p},{m}"),
    table("Quiz 3,,,\nDate:,2026-03-02,,\n,,,\nName,Q1,Q2,Q3", "{p},{m}"),
    table("sep=,\nName,Q1,Q2,Q3", "{p},{m}"),
    table("# simulated\n# seed 3\nQ1,Q2,Q3", "{m}"),
    table("Unit test", "{m}"),
    table("```csv\nName,Q1,Q2,Q3", "{p},{m}", "```"),
    table("Name,Q1,Q2,Q3\nMax,1,1,1", "{p},{m}"),
    table("Name,Q1,Q2,Q3\nOut of,1,1,1", "{p},{m}"),
    table("Name,Q1,Q2,Q3", "{p},{m}", "Points possible,1,1,1"),
    table("Name,Q1,Q2,Q3", "{p},{m}", "Total,3,4,3"),
    table("Name,Q1,Q2,Q3", "{p},{m}", "% correct,50%,67%,50%"),
    table("Name,Q1,Q2,Q3", "{p},{m}", "Mean,0.5,0.67,0.5", "SD,0.55,0.52,0.55", "Min,0,0,0", "Max,1,1,1"),
    table("Name,Q1,Q2,Q3", "{p},{m}", ",0.5,0.67,0.5"),
    table("Name,Q1,Q2,Q3", "{p},{m}", "Ortalama,0.50,0.67,0.50"),
    table("Name,Q1,Q2,Q3", "{p},{m}", "", "Printed on 2 March 2026 by the school office"),
    table("id,Q1,Q2,Q3", "{n},{m}", "End of report"),
    table("Name,Q1,Q2,Q3,Total", "{p},{m},{t}", ",,,,0", ",,,,0"),
    table("Name,Q1,Q2,Q3", "{p},{m}\n,,,"),
    table("Q1,Q2,Q3", "{m}\n"),
    table("Name,Q1,Q2,Q3", "{p},{m}").replace("Di", "Average,0.67,0.67,0.33\nName,Q1,Q2,Q3\nDi"),
    table("| Name | Q1 | Q2 | Q3 |\n|---|---|---|---|", "| {p} | {m} |").replace(",", " | "),
    table("Name Q1 Q2 Q3", "{p}   {m}").replace(",", "  "),
    table("id, Q1, Q2, Q3", "{n}, {m} "),
    table("Name,Q1,Q2,Q3", '"{p}, Jr.",{m}'),
    table("Name;Q1;Q2;Q3", "{p}# Jr.;{m}").replace(",", ";").replace("#", ","),
])
def test_the_same_class_in_many_guises(text):
    assert scores(read_text(text)) == SCORES


def test_ids_keep_leading_zeros_and_names_and_groups_come_along():
    matrix = read_text(table("Student ID,Name,Class,Q1,Q2,Q3", "00{n},{p},9{g},{m}")).require_matrix()
    assert matrix.ids.tolist() == ["001", "002", "003", "004", "005", "006"]
    assert matrix.names[1] == "Bo Ng"
    assert matrix.covariates["Class"].tolist() == ["91", "90"] * 3


@pytest.mark.parametrize("name", ["Max", "Min", "Mark", "Li Min", "Max Marks", "Sum Wong"])
@pytest.mark.parametrize("place", [0, 2, 4])
def test_students_whose_names_look_like_labels(name, place):
    people = [f"{given} Lee" if " " in name else given for given in ("Ann", "Bo", "Cy", "Di")]
    people.insert(place, name)
    rows = [f"{person},{marks}" for person, marks in zip(people, ["1,0,1", "0,1,1", "1,1,1", "1,0,0", "0,0,1"], strict=True)]
    assert scores(read_text("\n".join(["Name,Q1,Q2,Q3", *rows]))) == "101 011 111 100 001"


def test_a_last_student_whose_address_holds_a_label():
    assert scores(read_text("Email,Q1,Q2 // a.lee@example.org,1,0 // b.ng@example.org,1,1 // li.min@example.org,0,1")) == "10 11 01"


def test_without_ids_an_empty_row_between_students_is_a_student():
    assert scores(read_text("a,b,c // ,, // 1,0,1 // ,, // 0,1,1 // ,,")) == "101 ... 011"


def test_a_named_student_without_answers_keeps_their_row():
    outcome = read_text("Name,Q1,Q2,Q3 // Ann Lee,1,0,1 // Bo Ng,,, // Cy Wu,0,1,1 // Di Ford,,,")
    assert scores(outcome) == "101 ... 011 ..."
    assert "Bo Ng" in said(outcome)["absent"].message


def test_questions_without_information_stay():
    assert scores(read_text("id,Q1,Q2,Q3,Q4 // a1,1,0,,1 // a2,1,0,,0 // a3,1,0,,1")) == "10.1 10.0 10.1"


@pytest.mark.parametrize(("text", "expected"), [
    ("Q1,Q2 // 1,0 // 0,1", "10 01"),
    ("1,0 // 0,1 // 1,1", "10 01 11"),
    ("id,Q1,Q2,Q3 // 7,1,0,1", "101"),
    ("id,Q1 // a1,1 // a2,0 // a3,1", "1 0 1"),
    ("1,1,1 // 1,1,1", "111 111"),
    ("a,b,c // 0,0,0 // 0,0,0", "000 000"),
])
def test_tiny_exams(text, expected):
    assert scores(read_text(text)) == expected


def test_a_column_of_marks_that_is_left_out_is_pointed_out_and_can_be_put_back():
    text = table("Q1,Q2,Q3,Graph", "{m},{g}")
    (choice,) = said(read_text(text))["doubtful_columns"].choices
    assert names(read_text(text, **choice.change)) == ["Q1", "Q2", "Q3", "Graph"]


def test_an_unnumbered_column_that_counts_in_the_total_is_a_question():
    rows = [f"{m},{n % 2},{m.count('1') + n % 2}" for n, m in enumerate(CLASS)]
    assert names(read_text("\n".join(["Q1,Q2,Q3,Graph,Total", *rows]))) == ["Q1", "Q2", "Q3", "Graph"]


def test_a_question_worth_as_much_as_all_others_is_no_total():
    text = "Name,Essay /3,Q1 /1,Q2 /1,Q3 /1 // Ann,3,1,0,0 // Bo,0,1,1,0 // Cy,1,1,1,1"
    assert names(read_text(text)) == ["Essay", "Q1", "Q2", "Q3"]
    assert names(read_text(text.replace("Essay", "Βαθμός").replace("n,3", "n,1").replace("o,0", "o,2").replace("y,1", "y,3"))) == ["Q1", "Q2", "Q3"]


def test_the_group_column_is_never_a_question():
    outcome = read_text(table("a,b,c,d", "{m},{g}"), group="d")
    assert (scores(outcome), outcome.matrix.covariates["d"].tolist()) == (SCORES, ["1", "0"] * 3)
    assert "doubtful_columns" not in said(outcome)
    with pytest.raises(InputError, match="no column “e”"):
        read_text(table("a,b,c", "{m}"), group="e")


def test_a_changed_role_outranks_the_proposal():
    text = table("Name,Q1,Q2,Q3", "{p},{m}")
    columns = [{"role": role} for role in ("id", "response", "covariate", "response")]
    outcome = read_text(text, columns=columns, rows={3: "ignored"}, dropped=["Q1"])
    assert (scores(outcome), outcome.matrix.ids[0], outcome.preview.covariates) == ("0 1 1 0 1", "Ann Lee", ["Q2"])


def test_students_in_columns_on_request():
    text = "Task,Ann,Bo,Cy,Di // add,1,0,1,1 // divide,0,0,1,1 // round,1,1,1,0"
    outcome = read_text(text, transposed=True)
    assert (scores(outcome), names(outcome)) == ("101 001 111 110", ["add", "divide", "round"])


def test_items_of_a_long_file_keep_their_order_and_gaps_are_not_presented():
    outcome = read_text("id,item,resp // 2,z,1 // 2,b,0 // 1,a,1 // 1,z,NA // 3,b,1 // 3,a,0 // 4,z,NA")
    assert (names(outcome), outcome.matrix.ids.tolist()) == (["z", "b", "a"], ["2", "1", "3", "4"])
    assert scores(outcome) == "10. ..1 .10 ..."


@pytest.mark.parametrize(("text", "expected"), [
    ("001 110.1 // 002 01..0 // 003 11101", "110.1 01..0 11101"),
    ("0011101 // 0020100 // 0031110 // 0040011 // 0051111 // 0060101", "1101 0100 1110 0011 1111 0101"),
    ("KEY ABCDA // 001 ABCDB // 002 A.CCA // 003 BB DA", "11110 1.101 01011"),
    ("KEY ABCDA // 00001 ABCDB // 00002 A CCA // 00003 BB DA // 00004 A  DA // 00005 ABCDA", "11110 10101 01011 10011 11111"),
    ("KEY1=ABCDA // s1 ABCDB // s2 ACCCA // s3 BBADA", "11110 10101 01011"),
    ("11011 Ann Lee // 01010 Bo // 11100 Cy Wu", "11011 01010 11100"),
    ("id answers // 17 11011 // 205 01010 // 3 11100", "11011 01010 11100"),
    ("id,responses // 17,11011 // 205,01010 // 3,11100", "11011 01010 11100"),
])
def test_strings_of_answers(text, expected):
    assert scores(read_text(text)) == expected


@pytest.mark.parametrize("last", ["004 1101", "004 1101011"])
def test_a_string_of_another_length_is_refused(last):
    with pytest.raises(InputError, match="where the others have 6"):
        read_text(f"001 110011 // 002 010100 // 003 111001 // 005 100001 // 006 100111 // 007 110111 // 008 000111 // {last}")


@pytest.mark.parametrize("text", [
    "Name,Total // Ann,7 // Bo,5 // Cy,9",
    "Name,Email // Ann,a@example.org // Bo,b@example.org",
    "Dear colleague, // here are the results, as promised. // The class did well, on the whole. // Yours, Ann",
    "just some words // and some more",
    "Q1,Q2,Q3",
])
def test_tables_without_answers_are_refused(text):
    with pytest.raises(InputError):
        read_text(text)


def test_letters_among_marks_are_asked_about():
    assert asked(read_text("id,Q1,Q2,Q3,Q4,Q5 // a1,1,0,B,1,1 // a2,0,0,C,1,0 // a3,1,1,B,0,0")) == ["key"]


def test_an_odd_row_among_students_is_no_header():
    assert asked(read_text("1,0,1 // 0,1,1 // x,x,x // 1,1,1 // 0,0,1")) == ["meaning"]
    rows = ["2,1,3,5,4", "3,3,1,2,2", "1,2,3,4,5", "5,4,4,1,1", "2,2,5,3,3"]
    assert read_text("\n".join(rows), codes="ratings").preview.persons == 5


def test_numbered_headings_are_not_maxima():
    text = "Name,1,2,Part A,3,4,Part B // Ann,1,0,1,1,1,2 // Bo,1,1,2,0,0,0 // Cy,0,0,0,1,0,1 // Di,1,1,2,1,0,1 // Ed,0,1,1,1,1,2"
    assert names(read_text(text)) == ["1", "2", "3", "4"]


def test_points_under_a_damaged_heading_still_count():
    text = "name,11: Why?,1.0,12: How?,1.0.1,13: When?,1.0 // Ann,A,1,C,0,B,0 // Bo,B,0,D,1,A,1"
    assert scores(read_text(text)) == "100 011"


def test_labels_may_stand_in_the_last_column():
    header = ",".join(f"Q{n}" for n in range(9))
    assert scores(read_text(f"{header},Name // {'A,' * 9}KEY // {'A,' * 8}B,Ann Lee // {'B,' * 8}A,Bo Ng")) == "111111110 000000001"


def test_only_what_describes_the_student_in_a_long_file_can_group_them():
    text = "id,item,resp_raw,resp,cov_sex,topic // 1,a,B,1,f,x // 1,b,C,0,f,y // 2,a,D,0,m,x // 2,b,A,1,m,y"
    outcome = read_text(text)
    assert (scores(outcome), outcome.preview.covariates, outcome.matrix.items[0].key) == ("10 01", ["cov_sex"], ["B"])


def test_patterns_with_their_frequencies():
    assert scores(read_text("i1,i2,i3,Freq // 0,0,1,2 // 1,0,1,0 // 1,1,1,3")) == "001 001 111 111 111"
