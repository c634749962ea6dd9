"""An item's maximum weights it in every layout, for the class and for late students."""

import pytest

from ogive.importing.reader import read_bytes
from ogive.importing.rules.records import read_records
from ogive.schemas.reading import Reading
from tests.importing.helpers import asked, read_text, said
from tests.importing.test_rules import get_total_points

# In each, the three persons earn 1, 0 and 1 of Q1's maximum, and 1, 1 and 0 points on Q2.
LAYOUTS = {
    "keyed": "id,Q1,Q2 // KEY,A,B // s1,A,B // s2,C,B // s3,A,D",
    "binary": "id,Q1,Q2 // s1,1,1 // s2,0,1 // s3,1,0",
    "words": "id,Q1,Q2 // s1,correct,correct // s2,incorrect,correct // s3,correct,incorrect",
    "undeclared points": "id,Q1,Q2 // s1,2,1 // s2,0,1 // s3,2,0",
    "declared points": "id,Q1 /10,Q2 /1 // s1,10,1 // s2,0,1 // s3,10,0",
    "fractions": "id,Q1,Q2 // s1,2 / 2,1 / 1 // s2,0 / 2,1 / 1 // s3,2 / 2,0 / 1",
    "answers and points": "id,Stu1,Points1,Stu2,Points2 // s1,A,2,B,1 // s2,C,0,B,1 // s3,A,2,D,0",
    "long": "id,item,resp // s1,Q1,1 // s1,Q2,1 // s2,Q1,0 // s2,Q2,1 // s3,Q1,1 // s3,Q2,0",
}
ESSAY = "id,Q1,Q2 // s1,4,1 // s2,1,1 // s3,0,0 // s4,2,0"


@pytest.mark.parametrize("max_points", [0.5, 3, 25])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_maximum_weights_item(layout, max_points):
    result = read_text(LAYOUTS[layout], maxima={"Q1": max_points})
    expected = [max_points + 1, 1, max_points]
    assert get_total_points(result.require_matrix()) == expected
    assert (result.matrix.items[0].categories, result.preview.item_details[0].maximum) == (2, max_points)
    late = read_text(LAYOUTS[layout], rules=result.matrix.scoring_rules)
    assert get_total_points(late.require_matrix()) == expected


def test_weight_rescales_rounded_partial_credit():
    matrix = read_text(
        "id,Q1 /1,Q2 /1 // s1,0.33,1 // s2,0.67,0 // s3,1,0", maxima={"Q1": 30}
    ).require_matrix()
    assert get_total_points(matrix) == pytest.approx([11, 20, 30])
    late = read_text("id,Q1 /2,Q2 /1 // x,1,1", rules=matrix.scoring_rules).require_matrix()
    assert get_total_points(late) == pytest.approx([16])


def test_record_points_are_already_weighted():
    rules = read_text(LAYOUTS["binary"], maxima={"Q1": 3}).require_matrix().scoring_rules
    students = [{"answers": {"Q1": 1, "Q2": 0}}, {"points": {"Q1": 3, "Q2": 1}}]
    assert get_total_points(read_records(students, rules)) == [3, 4]


def test_maximum_just_above_undeclared_scores_keeps_them():
    result = read_text(ESSAY, maxima={"Q1": 5})
    assert get_total_points(result.require_matrix()) == [5, 2, 0, 2]
    rescaled = read_text(ESSAY, maxima={"Q1": 5}, **said(result)["marked_out_of"].choices[0].change)
    assert get_total_points(rescaled.require_matrix()) == [6, 2.25, 0, 2.5]


def test_maximum_far_from_undeclared_scores_opens_prompt():
    result = read_text(ESSAY, maxima={"Q1": 8})
    assert asked(result) == ["maximum"]
    results = [
        read_text(ESSAY, maxima={"Q1": 8}, **each.change) for each in result.preview.questions[0].choices
    ]
    assert [get_total_points(each.require_matrix()) for each in results] == [[9, 3, 0, 4], [5, 2, 0, 2]]


def test_stored_maximum_does_not_rescale():
    content = LAYOUTS["binary"].replace(" // ", "\n").encode()
    fields = read_bytes(content).reading.model_dump(exclude={"detection_version", "marked_out_of"})
    result = read_bytes(content, reading=Reading.model_validate(fields | {"maxima": {"Q1": 3}}))
    assert get_total_points(result.require_matrix()) == [2, 1, 1]
    corrected = Reading.model_validate_json(result.reading.model_dump_json()).replace_fields(maxima={"Q1": 6})
    assert get_total_points(read_bytes(content, reading=corrected).require_matrix())[0] == 3


@pytest.mark.parametrize(("codes", "expected"), [("wrong-right", [1, 3, 4]), ("right-wrong", [3, 1, 0])])
def test_ones_and_twos_are_weighted_in_either_coding(codes, expected):
    text = "id,Q1,Q2 // s1,1,2 // s2,2,1 // s3,2,2"
    assert {"codes": codes} in [each.change for each in read_text(text).preview.questions[0].choices]
    matrix = read_text(text, codes=codes, maxima={"Q1": 3}).require_matrix()
    assert get_total_points(matrix) == expected
    assert get_total_points(read_text(text, rules=matrix.scoring_rules).require_matrix()) == expected
