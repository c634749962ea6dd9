"""`/scorings` and `/scores` apply the rules of a corrected analysis."""

import pytest

from tests.importing.sittings import as_csv, random_exam

EXAM = random_exam(3, students=40)
ITEM_NAMES = EXAM.named("Q{}")
NEW_KEY = "ABCD"["ABCD".index(EXAM.key[1]) - 1]
PERFECT_ANSWERS = [EXAM.key[0], NEW_KEY, *EXAM.key[2:]]
HEADER_AND_KEY = [["id", *ITEM_NAMES], ["KEY", *EXAM.key]]


@pytest.fixture(scope="module")
def corrected_path(owner):
    dataset = owner.upload(
        as_csv([*HEADER_AND_KEY, *([student.id, *student.answers] for student in EXAM.students)])
    )
    earlier = owner.analyse(dataset, models=["rasch"])
    correction = {"key": {"Q2": NEW_KEY}, "dropped": ["Q8"]}
    later = owner.wait_for_analysis(
        owner.request_json("POST", f"/analyses/{earlier['id']}/rescore", json=correction)
    )
    yield f"/analyses/{later['id']}"
    owner.request_json("DELETE", f"/datasets/{dataset['id']}")


def get_totals(page):
    return [(student["raw_score"], student["max_score"]) for student in page["items"]]


def test_scored_file_uses_corrected_key_and_blank_rule(owner, corrected_path):
    late_csv = as_csv([*HEADER_AND_KEY, ["x1", *PERFECT_ANSWERS], ["x2", *PERFECT_ANSWERS[:2], *[""] * 6]])
    scoring = owner.request_json("POST", f"{corrected_path}/scorings", files={"file": ("late.csv", late_csv)})
    assert get_totals(owner.request_json("GET", f"/scorings/{scoring['id']}/students")) == [(7, 7), (2, 7)]
    assert [note["code"] for note in scoring["assumptions"] if note["warning"]] == ["key_differs"]


def test_json_scoring_distinguishes_blank_from_not_shown(owner, corrected_path):
    student = {"answers": {"Q1": PERFECT_ANSWERS[0], "Q2": "", "Q3": None, "Q8": "A"}, "points": {"Q4": 1}}
    assert get_totals(
        owner.request_json("POST", f"{corrected_path}/scores", json={"students": [student]})
    ) == [(2, 3)]


def test_scoring_error_names_no_command_line_flag(owner, assert_problem):
    response = owner.post(f"{owner.path}/scorings", files={"file": ("late.csv", "id,Q1,Q2\nx,1,oops\n")})
    detail = assert_problem(response, 422)
    assert "“oops”" in detail
    assert "--" not in detail
