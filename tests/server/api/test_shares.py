"""Share links and saved reports, through the REST API."""

import json
import re
from contextlib import closing
from io import BytesIO

import pandas as pd
import pytest

from ogive.server.store.analyses import ShareRow
from ogive.server.store.database import Database
from ogive.server.store.tables import load_table_metadata
from ogive.settings import Settings
from tests.support.stack import simulate_exam_csv

REPORT_PARTS = ["charts", "glossary", "models", "precision", "questions", "students"]


def download_report_data(client, analysis, **query):
    response = client.get(f"/analyses/{analysis['id']}/downloads/report", params=query)
    assert response.status_code == 200, response.text
    return json.loads(re.search(r'<script id="report-data"[^>]*>(.*?)</script>', response.text)[1])


def collect_keys(value):
    """Return the keys, at any depth, that hold a value other than null or an empty list."""
    if isinstance(value, dict):
        keys = {key for key, child in value.items() if child not in (None, [])}
        return keys | collect_keys(list(value.values()))
    return set().union(*map(collect_keys, value)) if isinstance(value, list) else set()


@pytest.fixture(scope="module")
def grouped_analysis(api):
    """Has two large groups, a group of one, an answer that one person typed, and a wrong key."""
    table = pd.read_csv(BytesIO(simulate_exam_csv(60, 8))).replace({1: "A", 0: "B"})
    table.insert(2, "language", ["English"] * 35 + ["French"] * 24 + ["Zq-Somali"])
    table["Q8"] = ["Paris"] * 40 + ["Lyon"] * 19 + ["Ask Zq"]
    key = {f"Q{number}": ["A"] for number in range(1, 7)} | {"Q7": ["B"], "Q8": ["Paris"]}
    dataset = api.upload(table.to_csv(index=False), reading=json.dumps({"key": key}))
    return api.analyse(dataset, models=["rasch"], group="language")


@pytest.mark.parametrize("reference_group", [None, "Polish"])
def test_link_has_nothing_on_groups_of_one(shared, sqlite_server, api, reference_group):
    dataset = api.upload((shared / "cases/analysis/share_single.csv").read_bytes())
    analysis = api.analyse(dataset, models=["rasch"], group="language", reference_group=reference_group)
    assert len(analysis["result"]["fits"][0]["groups"]) == 3
    path = api.request_json("PUT", f"/analyses/{analysis['id']}/share")["path"]
    with sqlite_server.create_client() as visitor:
        document, curves = (
            visitor.request_json("GET", path),
            visitor.request_json("GET", f"{path}/fits/rasch/curves"),
        )
    # The 28 of "English" would give the other two by subtraction.
    assert not re.search("Polish|Somali|English|language", json.dumps([document, curves]))
    assert bool(curves["items"][0]["categories"]) == (reference_group is None)
    assert document["result"]["comparison"] == analysis["result"]["comparison"]


def test_class_under_ten_cannot_be_shared_and_its_existing_link_shows_nothing(
    sqlite_server, api, assert_problem
):
    too_small, large_enough = (
        api.analyse(api.upload(simulate_exam_csv(person_count)), models=["rasch"]) for person_count in (9, 10)
    )
    share_route = f"/analyses/{too_small['id']}/share"
    assert "at least 10 students" in assert_problem(api.put(share_route), 409)
    path = api.request_json("PUT", f"/analyses/{large_enough['id']}/share")["path"]
    assert api.request_json("GET", path)["result"]["persons"] == 10

    # The first release made links for classes of any size.
    load_table_metadata()
    database = Database.open(Settings(**sqlite_server.settings))
    with closing(database), database.write() as session:
        session.add(ShareRow(owner_id=api.user["id"], parent_id=too_small["id"], secret="released"))
    assert_problem(api.get("/shared/released"), 404)
    assert_problem(api.get("/shared/released/fits/rasch/curves"), 404)
    share = api.request_json("GET", share_route)
    assert share["path"] == "/shared/released"
    assert "at least 10 students" in share["obstacle"]


def test_correction_outdates_link_and_report_and_owner_lists_links(ogive, user):
    dataset = user.upload(simulate_exam_csv())
    list_route = f"/datasets/{dataset['id']}/shares"
    earlier = user.analyse(dataset, models=["rasch"])
    assert user.request_json("GET", list_route)["items"] == []
    path = user.request_json("PUT", f"/analyses/{earlier['id']}/share")["path"]
    with ogive.create_client() as visitor:
        before = visitor.request_json("GET", path)
        later = user.wait_for_analysis(
            user.request_json("POST", f"/analyses/{earlier['id']}/rescore", json={"dropped": ["Q1"]})
        )
        assert before["outdated"] is False
        assert visitor.request_json("GET", path) == before | {"outdated": True}
    reports = [
        user.request_json("GET", f"/analyses/{analysis['id']}/report") for analysis in (earlier, later)
    ]
    assert [report["outdated"] for report in reports] == [True, False]

    later_path = user.request_json("PUT", f"/analyses/{later['id']}/share")["path"]
    shares = user.request_json("GET", list_route)["items"]
    assert [(share["analysis_id"], share["path"], share["outdated"]) for share in shares] == [
        (later["id"], later_path, False),
        (earlier["id"], path, True),
    ]
    second_page = user.request_json("GET", list_route, params={"offset": 1, "limit": 1})
    assert (second_page["items"], second_page["total"]) == (shares[1:], 2)
    assert (
        user.request_json("GET", f"/datasets/{user.upload(simulate_exam_csv())['id']}/shares")["total"] == 0
    )
    user.request_json("DELETE", f"/analyses/{earlier['id']}/share")
    assert user.request_json("GET", list_route)["items"] == shares[:1]


def test_default_report_has_every_part(api, grouped_analysis):
    expected = api.request_json("GET", f"/analyses/{grouped_analysis['id']}/report")
    data = download_report_data(api, grouped_analysis)
    assert data == expected | {"created": data["created"], "omitted": []}
    assert (data["result"], len(data["students"])) == (grouped_analysis["result"], 60)
    assert {student["group"] for student in data["students"]} == {None}
    assert download_report_data(api, grouped_analysis, names=True)["students"][-1]["group"] == "Zq-Somali"


def test_report_without_students_names_nobody(api, grouped_analysis):
    complete = json.dumps(download_report_data(api, grouped_analysis, names=True))
    assert all(text in complete for text in ("Simulated Zq1", "Zq-Somali", "Ask Zq"))
    saved = download_report_data(api, grouped_analysis, names=True, omit="students")
    preview = api.request_json("GET", f"/analyses/{grouped_analysis['id']}/report?names=true&students=false")
    for data in (saved, preview):
        assert "zq" not in json.dumps(data).lower()
        assert data["students"] == []
        groups = data["result"]["groups"]["groups"]
        assert [(group["name"], group["mean_share"]) for group in groups] == [
            ("English", None),
            ("French", None),
        ]


@pytest.mark.parametrize(
    ("omitted", "absent_keys"),
    [
        (["students"], {"students", "percentile_table"}),
        (["questions"], {"key", "alpha_without", "reliability_without"}),
        (["charts"], {"categories", "band_abilities"}),
        (["precision"], {"expected_score"}),
        (["models"], {"criteria", "method", "comparison", "intercept", "infit", "q3"}),
        (REPORT_PARTS, {"students", "key", "categories", "expected_score", "criteria", "difficulty"}),
    ],
)
def test_omitted_part_is_absent_from_embedded_data(api, grouped_analysis, omitted, absent_keys):
    assert absent_keys <= collect_keys(download_report_data(api, grouped_analysis))
    data = download_report_data(api, grouped_analysis, omit=omitted)
    assert data["omitted"] == omitted
    assert absent_keys.isdisjoint(collect_keys(data))


def test_report_without_charts_has_options_of_flagged_items_only(api, grouped_analysis):
    data = download_report_data(api, grouped_analysis, omit="charts")
    findings, items = data["result"]["findings"], data["result"]["item_statistics"]
    flagged_names = {finding["item"] for finding in findings if finding["severity"] != "note"} - {None}
    assert 0 < len(flagged_names) < len(items)
    assert {item["name"] for item in items if item["options"]} == flagged_names
    assert {curves["name"] for curves in data["distributions"]["options"] if curves} == flagged_names


def test_unknown_report_part_is_refused(api, grouped_analysis, assert_problem):
    response = api.get(f"/analyses/{grouped_analysis['id']}/downloads/report?omit=student")
    assert "students" in assert_problem(response, 422)
