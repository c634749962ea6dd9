from io import BytesIO

import pandas as pd
import pytest

import ogive
from ogive.neural.estimator import TrainedEstimator
from tests.support.stack import DEFAULT_TIMEOUT_SECONDS, simulate_exam_csv, wait_until

QUICK_RECIPE = {"exams": 100}


@pytest.fixture(params=["sqlite_server", "postgres_server"])
def user(request):
    return request.getfixturevalue(request.param).create_user()


def wait_for_resource(client, collection, resource):
    return client.request_json(
        "GET", f"/{collection}/{resource['id']}", params={"wait": DEFAULT_TIMEOUT_SECONDS}
    )


def start_estimate(client, dataset, **fields):
    return client.request_json(
        "POST", "/estimates", json={"dataset_id": dataset["id"], "compare": False, **fields}
    )


def test_estimator_is_reused_and_estimate_survives_its_deletion(user):
    dataset = user.upload(simulate_exam_csv(60, 8))
    first = start_estimate(user, dataset, recipe=QUICK_RECIPE)
    second = start_estimate(user, user.upload(simulate_exam_csv(66, 8)), recipe=QUICK_RECIPE)
    assert (first["reused"], second["reused"], second["estimator_id"]) == (False, True, first["estimator_id"])
    assert [wait_for_resource(user, "estimates", estimate)["status"] for estimate in (first, second)] == [
        "done",
        "done",
    ]

    (estimator,) = user.request_json("GET", "/estimators")["items"]
    assert estimator["summary"]["trained_on"] == {"exams": 100, "persons": 60, "items": 8, "missing": 0}
    downloaded = TrainedEstimator.from_bytes(user.get(f"/estimators/{estimator['id']}/file").content)
    library_estimate = ogive.neural_estimate(pd.read_csv(BytesIO(simulate_exam_csv(60, 8))), downloaded)

    user.request_json("DELETE", f"/estimators/{estimator['id']}")
    assert wait_for_resource(user, "estimates", first)["estimator_id"] is None
    assert user.request_json("GET", f"/estimates/{first['id']}/values") == library_estimate.model_dump()
    students = user.get(f"/estimates/{first['id']}/download", params={"table": "students"}).content
    assert pd.read_csv(BytesIO(students)).theta.tolist() == pytest.approx(library_estimate.theta)

    user.request_json("DELETE", f"/datasets/{dataset['id']}")
    assert [estimate["id"] for estimate in user.request_json("GET", "/estimates")["items"]] == [second["id"]]


def test_uploaded_estimator_is_applied_and_compared(api):
    content = ogive.train_estimator(500, 8, method="transformed", exams=20).to_bytes()
    response = api.post("/estimators/files", files={"file": ("cut.json", content[:-9])})
    assert response.status_code == 422
    assert response.json()["detail"].startswith("cut.json is damaged")

    estimator = api.request_json("POST", "/estimators/files", files={"file": ("whole.json", content)})
    started = start_estimate(
        api, api.upload(simulate_exam_csv(200, 8)), estimator_id=estimator["id"], compare=True
    )
    estimate = wait_for_resource(api, "estimates", started)
    assert "trained for 500 and 8" in estimate["neural"]["warnings"][0]
    assert estimate["comparison"]["agreement"]["theta"]["correlation"] > 0.95


def test_training_reports_loss_and_can_be_cancelled(sqlite_server):
    user, other = sqlite_server.create_user(), sqlite_server.create_user()
    started = user.request_json("POST", "/estimators", json={"persons": 100, "items": 20})
    path = f"/estimators/{started['id']}"
    waiting = start_estimate(user, user.upload(simulate_exam_csv()), estimator_id=started["id"])
    wait_until(lambda: user.request_json("GET", path)["loss_curves"])
    assert user.get(f"{path}/file").status_code == 409
    assert user.request_json("POST", f"{path}/cancel")["status"] == "cancelled"
    assert "training did not finish" in wait_for_resource(user, "estimates", waiting)["message"]

    foreign_request = {"dataset_id": other.upload(simulate_exam_csv())["id"], "estimator_id": started["id"]}
    assert other.post("/estimates", json=foreign_request).status_code == 404


def test_cancelling_estimate_stops_training_unless_another_depends_on_it(sqlite_server):
    user = sqlite_server.create_user()
    dataset = user.upload(simulate_exam_csv(100, 20))
    sole_estimate = start_estimate(user, dataset)
    user.request_json("POST", f"/estimates/{sole_estimate['id']}/cancel")
    assert user.request_json("GET", f"/estimators/{sole_estimate['estimator_id']}")["status"] == "cancelled"

    deleted_dataset = user.upload(simulate_exam_csv(100, 20))
    orphan = start_estimate(user, deleted_dataset)
    user.request_json("DELETE", f"/datasets/{deleted_dataset['id']}")
    assert user.request_json("GET", f"/estimators/{orphan['estimator_id']}")["status"] == "cancelled"

    first, _ = start_estimate(user, dataset), start_estimate(user, dataset)
    user.request_json("DELETE", f"/estimates/{first['id']}")
    assert user.request_json("GET", f"/estimators/{first['estimator_id']}")["status"] in ("queued", "running")
    user.request_json("DELETE", f"/estimators/{first['estimator_id']}")


def test_study_result_equals_python_api(user):
    options = {"training_items": [10, 20], "repetitions": 2, "references": False}
    study = wait_for_resource(user, "studies", user.request_json("POST", "/studies", json=options))
    assert [job["name"] for job in study["jobs"]] == ["10-items", "20-items", "tables"]
    assert study["result"] == ogive.neural_study(**options).model_dump()
    table = user.get(f"/studies/{study['id']}/download", params={"table": "rmse"}).content
    means = [row["mean"] for row in study["result"]["rmse"]]
    assert pd.read_csv(BytesIO(table))["mean"].tolist() == pytest.approx(means, rel=1e-5)


def test_cancelled_study_has_no_tables(api):
    path = f"/studies/{api.request_json('POST', '/studies', json={})['id']}"
    study = api.request_json("POST", f"{path}/cancel")
    assert (study["status"], study["result"], len(study["jobs"])) == ("cancelled", None, 62)
    assert api.get(f"{path}/download").status_code == 409


def test_out_of_range_sizes_are_rejected_on_submission(api):
    for path, body, message in (
        ("/estimators", {"persons": 5, "items": 20}, "persons"),
        ("/studies", {"repetitions": 1000}, "repetitions"),
        ("/estimates", {"dataset_id": api.upload(simulate_exam_csv(6, 8))["id"]}, "this exam has 6 and 8"),
    ):
        response = api.post(path, json=body)
        assert response.status_code == 422
        assert message in response.json()["detail"]
