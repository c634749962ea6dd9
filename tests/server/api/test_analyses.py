import io
import json

import numpy as np
import pandas as pd
import pytest

from tests.support.stack import simulate_exam_csv


def read_table(response):
    assert response.status_code == 200, response.text
    file = io.BytesIO(response.content)
    return (
        pd.read_csv(file)
        if "csv" in response.headers["content-type"]
        else pd.read_excel(file, engine="calamine")
    )


def test_result_and_subresources_agree(owner, assert_problem):
    analysis, path = owner.analysis, owner.path
    result = analysis["result"]
    assert [job["name"] for job in analysis["jobs"]] == ["rasch", "2pl-logit", "conclusion"]
    assert [fit["model"] for fit in result["fits"]] == analysis["models"]
    assert (result["persons"], result["items"], analysis["progress"]) == (60, 8, 1)
    assert analysis["recommended"] == result["recommended"] in analysis["models"]
    assert owner.request_json("GET", f"{path}/fits/rasch")["items"] == result["fits"][0]["items"]
    assert len(owner.request_json("GET", f"{path}/fits/rasch/curves")["items"]) == 8
    assert owner.request_json("GET", f"{path}/downloads/result") == result
    for part in ("distributions", "report", "fits/rasch/check", "fits/rasch/traces?item=7"):
        assert owner.request_json("GET", f"{path}/{part}")
    assert "8 items" in assert_problem(owner.get(f"{path}/fits/rasch/traces?item=8"), 404)
    assert "does not include" in assert_problem(owner.get(f"{path}/fits/3pl-logit/curves"), 404)


def test_seeded_result_equals_python_api(owner, tmp_path):
    import ogive

    (file := tmp_path / "exam.csv").write_bytes(simulate_exam_csv())
    library_result = ogive.analyze(file, models=owner.analysis["models"]).model_dump(mode="json")
    for served, fit in zip(owner.analysis["result"]["fits"], library_result["fits"], strict=True):
        assert (served["items"], served["criteria"]) == (fit["items"], fit["criteria"])


@pytest.mark.parametrize(
    ("options", "expected_text"),
    [
        ({"models": ["4pl"]}, "models"),
        ({"models": []}, "models"),
        ({"seed": -1}, "seed"),
        ({"prior": "paper"}, "prior"),
        ({"group": "gender"}, "gender"),
    ],
)
def test_invalid_options_are_rejected_on_submission(owner, assert_problem, options, expected_text):
    assert expected_text in assert_problem(
        owner.post("/analyses", json={"dataset_id": owner.dataset["id"], **options}), 422
    )


def test_long_poll_returns_on_each_revision_with_finished_fits(user):
    state = user.start(user.upload(simulate_exam_csv()), models=["rasch", "2pl-logit"])
    states = [state]
    while state["status"] in ("queued", "running"):
        states.append(state := user.get_analysis(state, wait=200, seen=state["revision"]))
    assert len({state["revision"] for state in states}) == len(states)
    assert [state["progress"] for state in states] == sorted(state["progress"] for state in states)
    for state in states[:-1]:
        done = [job["name"] for job in state["jobs"] if job["status"] == "done"]
        assert [fit["model"] for fit in state["fits"]] == done
    assert any(state["fits"] for state in states)


def test_students_are_paged_searched_and_sorted(owner):
    def get_page(**query):
        return owner.request_json("GET", f"{owner.path}/students", params=query)

    raw_scores = pd.read_csv(io.BytesIO(simulate_exam_csv())).iloc[:, 2:].sum(axis=1)
    assert [student["raw_score"] for student in get_page(limit=60)["items"]] == raw_scores.tolist()
    assert [student["id"] for student in get_page(offset=58)["items"]] == ["zq58", "zq59"]
    assert get_page(search="SIMULATED zq5")["total"] == 11
    assert get_page(search="%")["total"] == 0
    assert get_page(order="ability", descending=True)["items"][0]["raw_score"] == raw_scores.max()
    assert get_page(model="2pl-logit") == owner.request_json("GET", f"{owner.path}/fits/2pl-logit/students")


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_table_downloads(owner, format):
    def download_table(name):
        return read_table(owner.get(f"{owner.path}/downloads/{name}", params={"format": format}))

    students = owner.request_json("GET", f"{owner.path}/students?limit=60")["items"]
    assert download_table("students")["ability"].tolist() == [student["ability"] for student in students]
    assert len(download_table("items")) == 8
    assert sorted(download_table("comparison")["model"]) == ["2pl-logit", "rasch"]


def test_latex_plausible_values_and_draws_downloads(owner, tmp_path):
    import xarray

    assert r"\begin{tabular}" in owner.get(f"{owner.path}/downloads/comparison?format=tex").text
    assert read_table(owner.get(f"{owner.path}/fits/rasch/plausible-values?count=3")).shape == (60, 4)
    for log_likelihood in (False, True):
        file = tmp_path / f"{log_likelihood}.nc"
        file.write_bytes(
            owner.get(f"{owner.path}/fits/2pl-logit/draws", params={"log_likelihood": log_likelihood}).content
        )
        with xarray.open_datatree(file) as tree:
            assert ("log_likelihood" in tree.children) == log_likelihood
            slopes = tree["posterior"]["slope"].mean(("chain", "draw"))
        reported = [item["slope"]["mean"] for item in owner.analysis["result"]["fits"][1]["items"]]
        np.testing.assert_allclose(slopes, reported, atol=0.01)


def test_report_omits_names_by_default(owner):
    assert "Simulated Zq" not in owner.get(f"{owner.path}/report").text
    assert "Simulated Zq59" in owner.get(f"{owner.path}/report?names=true").text


def test_large_student_table_is_written_by_worker_without_leftover_rows(ogive, user):
    analysis = user.analyse(user.upload(simulate_exam_csv(5001, 4)), models=["rasch"])
    assert read_table(user.get(f"/analyses/{analysis['id']}/downloads/students"))["id"].iloc[-1] == "zq5000"
    assert ogive.query_rows("SELECT id FROM resources WHERE type = 'scratch'") == []


def test_new_students_are_scored_by_item_name(owner, assert_problem):
    frame = pd.read_csv(io.BytesIO(simulate_exam_csv()))
    class_students = owner.request_json("GET", f"{owner.path}/students?limit=60")["items"]

    answers = json.loads(frame.iloc[3, 2:].to_json())
    page = owner.request_json(
        "POST", f"{owner.path}/scores", json={"students": [{"id": "new", "answers": answers}]}
    )
    assert page["items"][0]["ability"] == pytest.approx(class_students[3]["ability"], abs=0.02)
    assert "Q99" in assert_problem(
        owner.post(f"{owner.path}/scores", json={"students": [{"answers": {"Q99": 1}}]}), 422
    )

    shuffled = frame[["id", *frame.columns[:1:-1]]].to_csv(index=False)
    scoring = owner.request_json("POST", f"{owner.path}/scorings", files={"file": ("new.csv", shuffled)})
    path = f"/scorings/{scoring['id']}"
    assert scoring in owner.request_json("GET", f"{owner.path}/scorings")["items"]
    assert owner.request_json("GET", f"{path}/students?search=zq59")["total"] == 1
    scored = read_table(owner.get(f"{path}/download"))["ability"]
    np.testing.assert_allclose(scored, [student["ability"] for student in class_students], atol=0.02)
    partial_scoring = owner.request_json(
        "POST", f"{owner.path}/scorings", files={"file": ("new.csv", simulate_exam_csv(5, 7))}
    )
    assert "Q8" in partial_scoring["assumptions"][0]["message"]
    owner.request_json("DELETE", path)
    assert_problem(owner.get(path), 404)


def test_rescore_creates_new_analysis_and_preserves_original(user, assert_problem):
    letter_csv = pd.read_csv(io.BytesIO(simulate_exam_csv())).replace({1: "A", 0: "B"}).to_csv(index=False)
    key = {f"Q{number}": ["B" if number == 2 else "A"] for number in range(1, 9)}
    dataset = user.upload(letter_csv, reading=json.dumps({"key": key}))
    earlier = user.analyse(dataset, models=["rasch"], seed=5)
    path = f"/analyses/{earlier['id']}/rescore"

    later = user.wait_for_analysis(
        user.request_json("POST", path, json={"key": {"Q2": "A"}, "dropped": ["Q8"]})
    )
    before, after = (analysis["result"]["item_statistics"] for analysis in (earlier, later))
    assert [item["name"] for item in after] == [f"Q{number}" for number in range(1, 8)]
    assert (before[1]["key"], after[1]["key"]) == (["B"], ["A"])
    assert later["options"] == earlier["options"]
    assert user.get_analysis(earlier) == earlier

    assert "Q77" in assert_problem(user.post(path, json={"dropped": ["Q77"]}), 422)
    assert user.request_json("GET", f"/datasets/{dataset['id']}/readings")["total"] == 2


def test_dataset_deletion_cascades(ogive, user):
    content = simulate_exam_csv().replace(b"Zq", b"Vanishing")
    dataset = user.upload(content)
    path = f"/analyses/{user.analyse(dataset, models=['rasch'])['id']}"
    user.request_json("POST", f"{path}/scorings", files={"file": ("new.csv", content)})
    link = user.request_json("PUT", f"{path}/share")["path"]
    user.request_json("DELETE", f"/datasets/{dataset['id']}")

    assert user.get(path).status_code == user.get(link).status_code == 404
    for table_name in ("resources", "jobs"):
        assert ogive.query_rows(f"SELECT id FROM {table_name} WHERE owner_id = '{user.user['id']}'") == []
    assert (
        ogive.query_rows("SELECT name FROM chunks WHERE resource_id NOT IN (SELECT id FROM resources)") == []
    )
    assert not any(b"Vanishing" in file.read_bytes() for file in ogive.directory.rglob("*") if file.is_file())
