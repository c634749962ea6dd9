"""A database of an earlier release gives the API responses recorded under that release."""

import gzip
import io
import json

import pandas as pd
import pytest
import xarray as xr

from tests.release.comparison import list_differences
from tests.support.stack import Installation


@pytest.fixture(scope="module")
def expected_responses(release_directory):
    return json.loads(gzip.decompress((release_directory / "api-responses.json.gz").read_bytes()))


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def client(request, release_directory, tmp_path_factory):
    """Yield a client of a server on the backup, opened as a SQLite file or restored into PostgreSQL."""
    backup = gzip.decompress((release_directory / "ogive.backup.gz").read_bytes())
    settings = {"concurrency": 1}
    if request.param == "postgres":
        settings["database_url"] = request.getfixturevalue("postgres").create_database()
    with Installation(tmp_path_factory.mktemp("release"), **settings) as server:
        if request.param == "postgres":
            restored = server.run("restore", "-", input=backup)
            assert restored.returncode == 0, restored.stderr
        else:
            server.settings["data_dir"].mkdir()
            (server.settings["data_dir"] / "ogive.sqlite").write_bytes(backup)
        with server.ensure_running().create_client() as client:
            yield client


def select_responses(responses, resource):
    selected = [body for path, body in responses.items() if path == f"/{resource}/{body.get('id')}"]
    assert selected
    return selected


def test_get_responses_keep_their_values(client, expected_responses):
    differences = []
    for path, expected in expected_responses.items():
        response = client.get(path, params={"item": 0} if path.endswith("/traces") else None)
        assert response.status_code == 200, f"{path}: {response.text}"
        differences += list_differences(expected, response.json(), path)
    assert differences == []


def test_downloads_match_stored_results(client, expected_responses):
    for analysis in select_responses(expected_responses, "analyses"):
        path, fit = f"/analyses/{analysis['id']}", analysis["result"]["fits"][-1]
        students = pd.read_csv(io.BytesIO(client.get(f"{path}/downloads/students").content))
        expected = pd.DataFrame(expected_responses[f"{path}/students"]["items"])
        for column in ("raw_score", "percentile", "ability"):
            assert list(students[column][: len(expected)]) == pytest.approx(list(expected[column]), abs=1e-3)
        draws = xr.open_datatree(io.BytesIO(client.get(f"{path}/fits/{fit['model']}/draws").content))
        slopes = [item["slope"]["mean"] for item in fit["items"]]
        assert draws.posterior.slope.mean(("chain", "draw")).values == pytest.approx(slopes, rel=1e-4)
        for suffix in ("downloads/report", "downloads/items", f"fits/{fit['model']}/plausible-values"):
            assert client.get(f"{path}/{suffix}").status_code == 200


def test_stored_readings_give_the_same_preview(client, expected_responses):
    for dataset in select_responses(expected_responses, "datasets"):
        content = client.get(f"/datasets/{dataset['id']}/file").content
        copy = client.upload(content, reading=json.dumps(dataset["reading"]))
        assert list_differences(dataset["preview"]["items"], copy["preview"]["items"]) == []
        assert (copy["persons"], copy["items"]) == (dataset["persons"], dataset["items"])


def test_stored_analyses_reproduce_scores_of_their_dataset(client, expected_responses):
    for analysis in select_responses(expected_responses, "analyses"):
        content = client.get(f"/datasets/{analysis['dataset_id']}/file").content
        path = f"/analyses/{analysis['id']}"
        scoring = client.request_json("POST", f"{path}/scorings", files={"file": ("late.csv", content)})
        actual = pd.DataFrame(client.request_json("GET", f"/scorings/{scoring['id']}/students")["items"])
        expected = pd.DataFrame(expected_responses[f"{path}/students"]["items"])
        assert list(actual.raw_score) == list(expected.raw_score)
        assert list(actual.ability) == pytest.approx(list(expected.ability), abs=0.02)


def test_stored_analysis_can_be_linked_to(client, expected_responses):
    [stored] = [body for path, body in expected_responses.items() if path.endswith("/linking")]
    earlier = expected_responses[f"/analyses/{stored['earlier_id']}"]
    content = client.get(f"/datasets/{earlier['dataset_id']}/file").content
    copy = client.analyse(client.upload(content), models=["rasch"])
    request = {"earlier_id": earlier["id"], "model": "rasch", "same_numbers": True}
    linking = client.request_json("PUT", f"/analyses/{copy['id']}/linking", json=request)
    assert linking["shift"]["mean"] == pytest.approx(0, abs=0.05)
