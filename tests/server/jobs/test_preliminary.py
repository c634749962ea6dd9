"""The preliminary result is there whatever the jobs do, and agrees with the final one."""

from io import BytesIO

import pandas as pd
import pytest

from tests.support.stack import simulate_exam_csv


def assert_contained(preliminary, final, path="result"):
    """Assert that each number in `preliminary` is the one in `final`."""
    if isinstance(preliminary, dict):
        for key, value in preliminary.items():
            assert_contained(value, final[key], f"{path}.{key}")
    elif isinstance(preliminary, list):
        for index, value in enumerate(preliminary):
            assert_contained(value, final[index], f"{path}[{index}]")
    elif isinstance(preliminary, int | float):
        assert preliminary == final, path


def test_preliminary_result_needs_no_job_and_survives_cancel(ogive):
    running = [ogive.start_blocked_analysis("rasch", "2pl-logit"), ogive.start_analysis("rasch")]
    queued = ogive.start_analysis("rasch")
    path = f"/analyses/{queued['id']}/preliminary"
    document = ogive.api.request_json("GET", path)
    students = ogive.api.request_json("GET", f"{path}/students", params={"limit": 60})["items"]
    scores = pd.read_csv(BytesIO(simulate_exam_csv())).filter(like="Q")
    assert [student["raw_score"] for student in students] == scores.sum(axis=1).tolist()
    assert document["result"]["exam"]["mean_score"] == pytest.approx(scores.sum(axis=1).mean())
    assert "unchecked" not in [finding["code"] for finding in document["result"]["findings"]]

    unfinished = ogive.api.get_analysis(queued)
    assert (unfinished["result"], [job["name"] for job in unfinished["jobs"]]) == (
        None,
        ["rasch", "conclusion"],
    )
    assert ogive.api.get(f"/analyses/{queued['id']}/students").status_code == 409
    assert ogive.api.get(f"{path}/students", params={"model": "rasch"}).status_code == 409

    for analysis in (queued, *running):
        ogive.api.request_json("POST", f"/analyses/{analysis['id']}/cancel")
    assert ogive.api.request_json("GET", path) == document
    ogive.api.request_json("DELETE", f"/analyses/{queued['id']}")
    assert ogive.api.get(path).status_code == 404


@pytest.mark.parametrize("has_booklets", [False, True])
def test_no_preliminary_number_changes_in_the_final_result(api, has_booklets):
    table = pd.read_csv(BytesIO(simulate_exam_csv(80, 12))).astype(str)
    table.insert(2, "school", ["North", "South"] * 40)
    if has_booklets:
        table.iloc[:40, 3:7] = table.iloc[40:, -4:] = "NA"
    analysis = api.analyse(api.upload(table.to_csv(index=False)), models=["rasch"], group="school")
    path = f"/analyses/{analysis['id']}"
    [form] = analysis["result"]["exam"]["forms"]
    assert form["ranked_by"] == ("ability" if has_booklets else "total")

    document = api.request_json("GET", f"{path}/preliminary")
    assert_contained(document["result"] | {"findings": []}, analysis["result"])
    assert document["distributions"] == api.request_json("GET", f"{path}/distributions")
    students, final_students = (
        api.request_json("GET", f"{prefix}/students", params={"model": "rasch"})["items"]
        for prefix in (f"{path}/preliminary", path)
    )
    assert_contained(students, final_students, "students")
    assert (students[0]["percentile"] is None, students[0]["group"]) == (has_booklets, "North")
    assert students[0]["ability"] is not None
