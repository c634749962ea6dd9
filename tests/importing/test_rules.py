"""Later files and JSON records, scored by a class's rules."""

import numpy as np
import pandas as pd
import pytest

from ogive.errors import InputError
from ogive.importing.reader import read, read_bytes
from ogive.importing.rules.records import read_records
from ogive.schemas.reading import Reading
from tests.importing.helpers import asked, read_text, said, scores
from tests.importing.sittings import as_xlsx

KEYED = "id,Q1,Q2,Q3 // KEY,A,B,C // s1,A,B,C // s2,B,D, // s3,A,D,A // s4,C,B,C"
BINARY = "id,Q1,Q2,Q3 // s1,1,0,1 // s2,0,,1 // s3,1,1,0"
ESSAYS = "id,Q1,Q2 /10,Q3 // s1,0,0,2 // s2,1,3,4 // s3,1,10,0 // s4,0,3,1 // s5,1,0,3"
VERSIONS = (
    "id,Version,Q1,Q2,Q3 // KEY,A,A,B,C // KEY,B,B,C,C // "
    "s1,A,A,B,C // s2,B,A,C,D // s3,A,B,C,C // s4,B,B,B,C"
)


def get_rules(text, **options):
    return read_text(text, **options).require_matrix().scoring_rules


def get_total_points(matrix):
    totals = sum(matrix.extra_points.values(), np.zeros(len(matrix.ids)))
    for item, column in zip(matrix.items, matrix.scores.T, strict=True):
        totals += np.array([*(item.marks or range(item.categories)), 0])[column]
    return totals.tolist()


@pytest.mark.parametrize(("blanks", "expected"), [("wrong", "100"), ("missing", "1..")])
def test_blanks_follow_the_class_rule_unless_overridden(blanks, expected):
    assert scores(read_text("id,Q1,Q2,Q3 // x,A,,", rules=get_rules(KEYED, blanks=blanks))) == expected
    assert scores(read_text("id,Q1,Q2,Q3 // x,1,,", rules=get_rules(BINARY, blanks=blanks))) == expected
    assert scores(read_text("id,Q1,Q2,Q3 // x,A,,", rules=get_rules(KEYED), blanks=blanks)) == expected


@pytest.mark.parametrize(
    "late",
    [
        "id,Q1,Q2,Q3 // KEY,A,B,C // x,A,D,C",
        "id,Stu1,Key1,Stu2,Key2,Stu3,Key3 // x,A,A,D,B,C,C // y,A,A,D,B,C,C",
        as_xlsx(Answers=[["id", "Q1", "Q2", "Q3"], ["x", *"ADC"]], Key=[["Q1", "Q2", "Q3"], [*"ABC"]]),
    ],
    ids=["key row", "key columns", "key sheet"],
)
def test_an_old_key_in_the_file_does_not_undo_a_correction(late):
    class_file = (
        late.replace("y,A,A,D,B,C,C", "y,B,A,B,B,A,C // z,A,A,A,B,C,C") if "Stu" in str(late) else KEYED
    )
    outcome = read_text(late, rules=get_rules(class_file, key={"Q2": ["D"]}))
    assert set(scores(outcome).split()) == {"111"}
    assert "“Q2”" in said(outcome)["key_differs"].message
    assert "key_differs" not in said(read_text(late, rules=get_rules(class_file)))


def test_an_explicit_key_applies_and_is_reported_where_it_differs():
    rules = get_rules(KEYED, key={"Q2": ["D"]})
    outcome = read_text("id,Q1,Q2,Q3 // x,A,B,C", key="A,B,C", rules=rules)
    assert (scores(outcome), "for “Q2”." in said(outcome)["key_given"].message) == ("111", True)
    assert "key_given" not in said(read_text("id,Q1,Q2,Q3 // x,A,B,C", key="A,D,C", rules=rules))
    assert scores(read_text("id,Q1,Q2,Q3 // x,A,B,D", key="A,B,C", rules=get_rules(BINARY))) == "110"


def test_a_key_row_applies_where_the_class_had_only_marks():
    assert scores(read_text("id,Q1,Q2,Q3 // KEY,A,B,C // x,A,B,D", rules=get_rules(BINARY))) == "110"


@pytest.mark.parametrize("late", ["id,Q1,Q2,Q3 // x,A,B,D", "id,Q3,Q1 // x,D,A"])
def test_a_dropped_item_may_be_in_the_file_or_not(late):
    outcome = read_text(late, rules=get_rules(KEYED, dropped=["Q2"]))
    assert (scores(outcome), "unmatched" in said(outcome)) == ("10", False)


def test_unmatched_items_are_named_and_renamed_ones_refused():
    rules = get_rules(KEYED)
    lacking, extra = (
        read_text(text, rules=rules) for text in ("id,Q1,Q2 // x,A,", "id,Q1,Q2,Q3,Q4 // x,A,,C,D")
    )
    assert (scores(lacking), "“Q3”" in said(lacking)["unmatched"].message) == ("10", True)
    assert (scores(extra), "“Q4”" in said(extra)["unmatched"].message) == ("101", True)
    with pytest.raises(InputError, match=r"fit has “Q1”, “Q2” and “Q3”; the file has “Z1” and “Z2”"):
        read_text("id,Z1,Z2 // s1,A,B // s2,B,B", rules=rules)


@pytest.mark.parametrize(
    ("row", "expected_scores", "expected_points"),
    [("1,7,2.5", "112", 10.5), ("1,10,5", "124", 16), ("0,12,0", "020", 12), ("1,99,-9", "1..", 1)],
)
def test_a_mark_that_nobody_in_the_class_earned_counts_in_full(row, expected_scores, expected_points):
    outcome = read_text(f"id,Q1,Q2 /10,Q3 // x,{row}", rules=get_rules(ESSAYS))
    assert (scores(outcome), get_total_points(outcome.matrix)) == (expected_scores, [expected_points])


def test_zero_and_blank_earn_nothing_where_the_class_had_neither():
    rules = get_rules("id,Q1 /1,Q2 /10 // s1,0,8 // s2,1,9 // s3,1,10", absent="wrong")
    late = read_text("id,Q1 /1,Q2 /10 // x,1,0 // y,1, // z,,", rules=rules).require_matrix()
    assert get_total_points(late) == [1, 1, 0]


def test_marks_out_of_another_maximum_are_rescaled():
    assert get_total_points(
        read_text("id,Q1 /2,Q2 /20,Q3 // x,2,6,1", rules=get_rules(ESSAYS)).require_matrix()
    ) == [5]


@pytest.mark.parametrize(
    ("class_rows", "reading", "late_row", "expected"),
    [
        ("1,2,2 // s2,2,1,1 // s3,2,2,1", {"codes": "wrong-right"}, "1,1,1", "000"),
        ("Y,N,N // s2,N,Y,Y // s3,Y,Y,N", {}, "Y,Y,Y", "111"),
        ("+,-,- // s2,-,+,+ // s3,+,+,-", {}, "-,-,-", "000"),
        ("1,0,9 // s2,0,1,1 // s3,1,1,0", {}, "9,9,1", "..1"),
        ("1,0,late // s2,0,1,1 // s3,1,1,0", {"meanings": {"late": "wrong"}}, "late,1,1", "011"),
        ("1,1/2,0 // s2,0,1,1 // s3,1,0,0", {}, "1,1/2,1", "111"),
        ("980,0,711 // s2,0,655,802 // s3,533,901,620", {}, "777,0,999", "101"),
        ("1,3,2 // s2,3,1,1 // s3,2,2,3", {"codes": "ratings"}, "3,3,3", "222"),
        (
            "never,often,always // s2,often,always,never // s3,always,never,often // "
            "s4,never,often,often // s5,often,never,always",
            {},
            "Always,rarely,often",
            "201",
        ),
        ("1,,0 // s2,0,,1 // s3,1,,1", {"blanks": "wrong"}, ",,1", "0.1"),
    ],
)
def test_codes_mean_what_they_meant_for_the_class(class_rows, reading, late_row, expected):
    rules = get_rules(f"id,Q1,Q2,Q3 // s1,{class_rows}", **reading)
    assert scores(read_text(f"id,Q1,Q2,Q3 // x,{late_row}", rules=rules)) == expected


def test_spellings_are_merged_as_for_the_class():
    rules = get_rules(
        'id,Q1,Q2,Q3 // KEY,BD,B,BCA // s1,BD,B,BCA // s2,"A,C",A,ABC // s3,B,C,CAB // s4,DB,B,BCA'
    )
    assert scores(read_text('id,Q1,Q2,Q3 // x,"d, b",B. Oslo,ABC', rules=rules)) == "110"


def test_a_row_of_marks_is_scored_beside_a_row_of_answers():
    assert scores(read_text("id,Q1,Q2,Q3 // x,1,0,1 // y,A,1,D", rules=get_rules(KEYED))) == "101 100"


@pytest.mark.parametrize("answer", ["zz", 7, "KEY", "Average", "2026-03-02", "a@example.org"])
def test_an_answer_that_nobody_chose_is_wrong(answer):
    outcome = read(
        pd.DataFrame([{"id": "S0"} | dict.fromkeys(["Q1", "Q2", "Q3"], answer)]), rules=get_rules(KEYED)
    )
    assert scores(outcome) == "000"
    assert not any(assumption.warning for assumption in outcome.preview.assumptions)


def test_a_file_that_is_coded_another_way_opens_a_prompt():
    digits = "id,Q1,Q2,Q3 // " + " // ".join(f"s{n},{2 + n % 3},{2 + n % 2},4" for n in range(12))
    assert asked(read_text(digits, rules=get_rules(KEYED))) == ["key"]
    from_one = "id,Q1,Q2,Q3 // s1,1,2,2 // s2,2,2,1 // s3,2,1,1"
    assert asked(read_text(from_one, rules=get_rules(BINARY))) == ["codes"]
    assert scores(read_text(from_one, rules=get_rules(BINARY), codes="wrong-right")) == "011 110 100"
    assert asked(read_text(BINARY, rules=get_rules(from_one, codes="wrong-right"))) == ["codes"]
    assert asked(read_text("id,Q1,Q2,Q3 // x,1,oops,0", rules=get_rules(BINARY))) == ["meaning"]


@pytest.mark.parametrize(
    "late",
    [
        "Question,Larry // Q1,A // Q2,D // Q3,C",
        "id,item,answer // x,Q1,A // x,Q2,D // x,Q3,C",
        "Make-up exam // Name,Q3,Q2,Q1 // Max Key,C,D,A",
        as_xlsx(Notes=[["Room", "Seat"], [1, 0], [0, 1]], Late=[["id", "Q1", "Q2", "Q3"], ["x", *"ADC"]]),
    ],
    ids=["transposed", "long", "title", "second sheet"],
)
def test_one_student_is_read_in_another_layout_than_the_class(late):
    assert scores(read_text(late, rules=get_rules(KEYED))) == "101"


def test_a_short_file_is_decoded_like_the_class_file():
    class_file = "id,Año,Niño\ns1,1,0\ns2,0,1\n".encode("mac-roman")
    rules = read_bytes(class_file, reading=Reading(encoding="mac-roman")).require_matrix().scoring_rules
    for encoding in ("mac-roman", "utf-8", "utf-16"):
        assert scores(read_bytes("id,Año,Niño\nx,1,1\n".encode(encoding), rules=rules)) == "11"


def test_an_answer_beside_an_empty_key_cell_stays_missing():
    text = "id,Stu1,Key1,Stu2,Key2 // s1,A,A,B,B // s2,B,,B,B // s3,A,A,C,B // s4,C,A,B,B"
    assert scores(read_text(text, rules=get_rules(text))) == scores(read_text(text)) == "11 .1 10 01"


def test_a_row_without_a_version_is_marked_by_its_own_key_cells():
    header = "id,Version,Stu1,Key1,Stu2,Key2"
    rules = get_rules(
        f"{header} // s1,A,A,A,B,B // s2,B,B,C,D,D // s3,A,B,A,C,B // s4,B,C,C,B,D", versions="same"
    )
    assert scores(read_text(f"{header} // x,,C,C,B,D // y,A,A,A,B,B", rules=rules)) == "10 11"


def test_versions_use_their_stored_keys():
    rules = get_rules(VERSIONS, versions="same")
    assert scores(read_text("id,Version,Q1,Q2,Q3 // x,b,B,C,C // y,A,B,C,C", rules=rules)) == "111 001"
    with pytest.raises(InputError, match="no version is given"):
        read_text("id,Q1,Q2,Q3 // x,B,C,C", rules=rules)
    with pytest.raises(InputError, match="version “C”"):
        read_text("id,Version,Q1,Q2,Q3 // x,C,B,C,C", rules=rules)


def test_the_rules_do_not_identify_a_student_whose_row_was_ignored():
    rules = get_rules(f"{BINARY} // s4,0,0,1", rows={5: "ignored"})
    assert rules.layout.row_roles_by_digest == {}
    assert scores(read_text("id,Q1,Q2,Q3 // s4,0,0,1", rules=rules)) == "001"


@pytest.mark.parametrize(
    ("class_file", "reading", "student", "expected"),
    [
        (KEYED, {}, {"answers": {"Q1": "a", "Q2": "", "Q3": None}}, [1, 0, -1]),
        (KEYED, {"blanks": "missing"}, {"answers": {"Q1": "a", "Q2": ""}}, [1, -1, -1]),
        (KEYED, {"not_presented": "wrong"}, {"answers": {"Q1": "A"}}, [1, -1, -1]),
        (KEYED, {"dropped": ["Q2"]}, {"answers": {"Q1": "A", "Q2": "B", "Q3": "A"}}, [1, 0]),
        (KEYED, {}, {"answers": {"Q1": "A"}, "points": {"Q2": 1, "Q3": 0}}, [1, 1, 0]),
        (VERSIONS, {"versions": "same"}, {"version": "B", "answers": {"Q1": "B", "Q2": "B"}}, [1, 0, -1]),
        (VERSIONS, {"versions": "same"}, {"answers": {"Q1": 1, "Q2": 0, "Q3": "C"}}, [1, 0, 1]),
        (
            VERSIONS,
            {"versions": "separate"},
            {"version": "B", "answers": {"Q1": "B"}},
            [-1, -1, -1, 1, -1, -1],
        ),
        (VERSIONS, {"versions": "separate"}, {"answers": {"Q1 (B)": "B"}}, [-1, -1, -1, 1, -1, -1]),
        (
            "id,a,b // s1,1,2 // s2,2,1",
            {"codes": "wrong-right"},
            {"answers": {"a": 1}, "points": {"b": 1}},
            [0, 1],
        ),
    ],
)
def test_records_are_scored_by_the_class_rules(class_file, reading, student, expected):
    rules = get_rules(class_file, **reading)
    names = [name for name, item in rules.items.items() if not item.is_excluded]

    def get_rows(students):
        matrix = read_records(students, rules)
        rows = [
            dict(zip((item.name for item in matrix.items), row, strict=True))
            for row in matrix.scores.tolist()
        ]
        return [[row.get(name, -1) for name in names] for row in rows]

    assert get_rows([student]) == [expected]
    other = {"answers": {}, "version": student.get("version")}
    assert get_rows([other, student]) == [[-1] * len(expected), expected]


@pytest.mark.parametrize(
    ("students", "message"),
    [
        ([{"answers": {"Q9": "A"}}], "“Q9”"),
        ([{"answers": {"Q1": None, "Q2": ""}}], "nothing to score"),
        ([{"answers": {"Q1": "A"}}], "no version is given"),
        ([{"answers": {"Q1": "A"}, "points": {"Q1": 1}}], "both have “Q1”"),
        ([{"answers": {"Q1": "A"}, "version": "A"}, {"answers": {"Q1": "A"}}], "some students only"),
    ],
)
def test_invalid_records_are_refused(students, message):
    with pytest.raises(InputError, match=message):
        read_records(students, get_rules(VERSIONS, versions="same"))


@pytest.mark.parametrize(
    ("content", "reading"),
    [
        ("id,Q1,Q2 // s1,T,F // s2,F,T", {}),
        ("id,Q1,Q2 // s1,1,3 // s2,2,1", {"codes": "wrong-right"}),
        ("a,b // 1,late // 0,1 // 1,0", {}),
        (b"id,Q1\n\xff\xfe,1\n", {"encoding": "utf-8"}),
    ],
)
def test_the_importer_names_no_command_line_flag(content, reading):
    with pytest.raises(InputError) as raised:
        read_text(content, **reading).require_matrix()
    assert "--" not in str(raised.value)
    assert raised.value.fields


def test_row_without_version_uses_its_own_key_cells_in_class_and_late():
    header = "id,Version,Stu1,Key1,Stu2,Key2,Stu3,Key3"
    rows = ["s1,A,A,A,B,B,C,C", "s2,B,A,B,C,C,D,C", "s3,A,B,A,C,B,C,C", "s4,B,B,B,B,C,C,C", "s5,,A,A,D,B,C,C"]
    keys = {"A": "ABC", "B": "BCC"}
    text = " // ".join([header, *rows])
    names = [item.name for item in read_text(text, versions="same").require_matrix().items]
    version_keys = {
        version: {name: [answer] for name, answer in zip(names, key, strict=True)}
        for version, key in keys.items()
    }
    outcome = read_text(text, versions="same", version_keys=version_keys)
    assert scores(outcome) == "111 010 001 101 101"
    assert scores(read_text(f"{header} // {rows[-1]}", rules=outcome.require_matrix().scoring_rules)) == "101"


@pytest.mark.parametrize(("row", "expected"), [("s5,,A,A,D,B,C,C", "101"), ("s5,A,A,,B,B,C,C", "111")])
def test_key_rows_with_key_columns_give_the_class_score_late(row, expected):
    header = "id,Version,Stu1,Key1,Stu2,Key2,Stu3,Key3"
    key_rows = "KEY,A,A,A,B,B,C,C // KEY,B,B,B,C,C,C,C"
    rows = "s1,A,A,A,B,B,C,C // s2,B,A,B,C,C,D,C // s3,A,B,A,C,B,C,C // s4,B,B,B,B,C,C,C"
    outcome = read_text(f"{header} // {key_rows} // {rows} // {row}", versions="same")
    assert scores(outcome) == f"111 010 001 101 {expected}"
    for late in (f"{header} // {row}", f"{header} // {key_rows} // {row}"):
        assert scores(read_text(late, rules=outcome.require_matrix().scoring_rules)) == expected


def test_late_item_names_match_despite_spelling():
    rules = read_text("id,Q1 /2,Q2 /2 // s1,2,0 // s2,0,2 // s3,2,2").require_matrix().scoring_rules
    assert scores(read_text("id,q 02 /4,Q1 // x,4,0 // y,2,2", rules=rules)) == "01 10"


def test_late_key_row_selects_closest_version():
    header = "Q1,Q2,Q3,Q4,Q5,Q6"
    keys = "KEY,A,A,B,C,D,A,B // KEY,B,B,C,D,A,B,C // s1,A,A,B,C,D,A,A // s2,B,B,C,A,A,B,C"
    rules = read_text(f"id,Version,{header} // {keys}", versions="same").require_matrix().scoring_rules
    assert scores(read_text(f"id,{header} // KEY,B,C,D,A,B,D // x,B,C,D,A,B,D", rules=rules)) == "111110"
    with pytest.raises(InputError, match="column “Version”"):
        read_text(f"id,{header} // KEY,B,C,D,D,A,D // x,B,C,D,A,B,D", rules=rules)
