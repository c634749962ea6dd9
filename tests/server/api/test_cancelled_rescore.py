"""Cancelling a rescore restores the dataset's earlier reading."""

import pytest

from tests.support.stack import simulate_exam_csv, wait_until

LONG_SAMPLING = {"min_ess": 20_000, "max_draws": 50_000}


@pytest.fixture
def original(user):
    return user.analyse(user.upload(simulate_exam_csv()), models=["rasch"])


@pytest.fixture
def blocking_dataset_path(user):
    """A long analysis of another dataset. The user's later jobs queue behind it until it is deleted."""
    dataset = user.upload(simulate_exam_csv(2000, 40))
    user.start(dataset, sampling=LONG_SAMPLING)
    path = f"/datasets/{dataset['id']}"
    yield path
    user.delete(path)


def start_rescore(user, analysis, dropped_item):
    return user.request_json("POST", f"/analyses/{analysis['id']}/rescore", json={"dropped": [dropped_item]})


def cancel_analysis(user, analysis):
    assert user.request_json("POST", f"/analyses/{analysis['id']}/cancel")["status"] == "cancelled"


def get_current_reading_id(user, analysis):
    """Return the current reading's ID, after checking that all routes agree on it."""
    path = f"/datasets/{analysis['dataset_id']}"
    dataset = user.request_json("GET", path)
    listed = {
        summary["id"]: summary["reading_id"] for summary in user.request_json("GET", "/datasets")["items"]
    }
    assert (
        user.request_json("GET", f"{path}/readings")["items"][0]["id"]
        == listed[dataset["id"]]
        == dataset["reading_id"]
    )
    return dataset["reading_id"]


def test_cancel_while_queued(user, original, blocking_dataset_path):
    dataset_path = f"/datasets/{original['dataset_id']}"
    dataset = user.request_json("GET", dataset_path)
    rescored = start_rescore(user, original, "Q1")
    assert rescored["status"] == "queued"
    assert get_current_reading_id(user, original) == rescored["reading_id"]
    cancel_analysis(user, rescored)
    assert user.request_json("GET", dataset_path) == dataset
    query = {"dataset_id": dataset["id"], "withdrawn_last": True}
    listed = user.request_json("GET", "/analyses", params=query)["items"]
    assert [summary["id"] for summary in listed] == [original["id"], rescored["id"]]

    restarted = user.start(dataset, reading_id=rescored["reading_id"], models=["rasch"])
    assert get_current_reading_id(user, original) == rescored["reading_id"]
    cancel_analysis(user, restarted)
    for analysis in (rescored, restarted):
        user.request_json("DELETE", f"/analyses/{analysis['id']}")
        assert get_current_reading_id(user, original) == original["reading_id"]


def test_cancel_while_running(user):
    cancelled = user.start(user.upload(simulate_exam_csv(2000, 40)), sampling=LONG_SAMPLING)
    cancel_analysis(user, cancelled)
    rescored = start_rescore(user, cancelled, "Q1")
    wait_until(lambda: user.get_analysis(rescored)["status"] == "running")
    cancel_analysis(user, rescored)
    assert get_current_reading_id(user, rescored) == cancelled["reading_id"]


def test_deleting_a_rescore_withdraws_it_only_if_unfinished(user, original, blocking_dataset_path):
    user.request_json("DELETE", f"/analyses/{start_rescore(user, original, 'Q1')['id']}")
    assert get_current_reading_id(user, original) == original["reading_id"]

    user.request_json("DELETE", blocking_dataset_path)
    finished = user.wait_for_analysis(start_rescore(user, original, "Q2"))
    assert user.request_json("POST", f"/analyses/{finished['id']}/cancel")["status"] == "done"
    user.request_json("DELETE", f"/analyses/{finished['id']}")
    assert get_current_reading_id(user, original) == finished["reading_id"]


@pytest.mark.parametrize("first_cancelled", [0, 1])
def test_two_rescores_in_a_row(user, original, blocking_dataset_path, first_cancelled):
    rescores = [start_rescore(user, original, "Q1")]
    rescores.append(start_rescore(user, rescores[0], "Q2"))
    cancel_analysis(user, rescores.pop(first_cancelled))
    assert get_current_reading_id(user, original) == rescores[0]["reading_id"]
    cancel_analysis(user, rescores[0])
    assert get_current_reading_id(user, original) == original["reading_id"]


def test_a_reading_added_meanwhile_stays_current(user, original, blocking_dataset_path):
    rescored = start_rescore(user, original, "Q1")
    added = user.request_json(
        "POST", f"/datasets/{original['dataset_id']}/readings", json={"dropped": ["Q2"]}
    )
    cancel_analysis(user, rescored)
    assert get_current_reading_id(user, original) == added["id"]
