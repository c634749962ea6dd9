"""A link when either exam is corrected, renamed or deleted."""

import json
from io import BytesIO

import pandas as pd
import pytest

from tests.server.api.test_groups_and_linkings import simulate_form

PAIRS = {f"N{item}": f"Q{item}" for item in range(5, 11)}


def analyse_exam(user, frame, name, **fields):
    dataset = user.upload(frame.to_csv(index=False).encode(), f"{name}.csv", **fields)
    return user.analyse(dataset, models=["rasch"])


def put_link(user, analysis, earlier, **options):
    return user.request_json(
        "PUT", f"/analyses/{analysis['id']}/linking", json={"earlier_id": earlier["id"], **options}
    )


def get_link(user, analysis, suffix=""):
    return user.request_json("GET", f"/analyses/{analysis['id']}/linking{suffix}")


def get_pairs(link):
    return {item["name"]: item["earlier_name"] for item in link["shared"]}


def start_rescore(user, analysis, **correction):
    return user.request_json("POST", f"/analyses/{analysis['id']}/rescore", json=correction)


def rescore(user, analysis, **correction):
    rescored = user.wait_for_analysis(start_rescore(user, analysis, **correction))
    assert rescored["status"] == "done"
    return rescored


def rename_exam(user, analysis, name):
    user.request_json("PATCH", f"/datasets/{analysis['dataset_id']}", json={"name": name})


@pytest.fixture
def earlier(user):
    return analyse_exam(user, simulate_form(0, 0), "Autumn")


@pytest.fixture
def linked(user, earlier):
    """An analysis whose anchor N5 has the wrong key, linked to `earlier` through `PAIRS`."""
    frame = (
        simulate_form(5, 0.5).rename(columns=lambda name: name.replace("Q", "N")).replace({1: "A", 0: "B"})
    )
    key = {name: ["B" if name == "N5" else "A"] for name in frame}
    analysis = analyse_exam(user, frame, "Spring", reading=json.dumps({"key": key}))
    put_link(user, analysis, earlier, shared=PAIRS)
    return analysis


def test_rescore_carries_the_link_over(user, earlier, linked, assert_problem):
    original = get_link(user, linked)
    rekeyed = rescore(user, linked, key={"N5": "A"})
    carried = get_link(user, rekeyed)
    assert (carried["earlier_id"], get_pairs(carried)) == (earlier["id"], PAIRS)
    assert carried["shared"][0]["drift"] != original["shared"][0]["drift"]
    assert get_link(user, linked) == original
    assert (
        user.request_json("GET", f"/analyses/{rekeyed['id']}/report")["linking"]["summary"]
        == carried["summary"]
    )
    students = get_link(user, rekeyed, "/students")
    download = user.get(f"/analyses/{rekeyed['id']}/linking/downloads/students").content
    assert pd.read_csv(BytesIO(download)).ability[0] == students["items"][0]["ability"]
    assert put_link(user, rekeyed, earlier, shared=PAIRS)["new"] == carried["new"]
    assert get_link(user, rekeyed, "/students") == students

    without_anchor = rescore(user, rekeyed, dropped=["N6"])
    assert get_pairs(get_link(user, without_anchor)).keys() == PAIRS.keys() - {"N6"}

    too_few = rescore(user, without_anchor, dropped=["N7", "N8"])
    reason = assert_problem(user.get(f"/analyses/{too_few['id']}/linking"), 404)
    assert reason.startswith("The link to “Autumn” was not carried over. Too few shared questions")
    assert get_link(user, too_few, "/status")["reason"] == reason
    assert user.request_json("GET", f"/analyses/{too_few['id']}/report")["linking"] is None

    dataset_path = f"/datasets/{linked['dataset_id']}"
    user.request_json(
        "POST",
        f"{dataset_path}/readings",
        json=user.request_json("GET", dataset_path)["reading"] | {"dropped": []},
    )
    restored = user.analyse({"id": linked["dataset_id"]}, models=["rasch"])
    assert get_link(user, restored)["new"] == carried["new"]


def test_refit_inherits_the_link_of_its_source(user, earlier, linked, assert_problem):
    dataset = {"id": linked["dataset_id"]}
    refit = user.analyse(dataset, models=["1pl-logit"])
    assert get_link(user, refit)["new"] == get_link(user, linked)["new"]
    user.request_json("DELETE", f"/analyses/{refit['id']}/linking")
    assert get_link(user, user.analyse(dataset, models=["rasch"]), "/status")["status"] == "unlinked"
    from_source = user.analyse(dataset, models=["rasch"], source_id=linked["id"])
    assert get_pairs(get_link(user, from_source)) == PAIRS
    request = {"dataset_id": dataset["id"], "source_id": earlier["id"]}
    assert "source_id" in assert_problem(user.post("/analyses", json=request), 422)


def test_another_sheet_does_not_inherit_the_pairing(user, earlier):
    workbook = BytesIO()
    with pd.ExcelWriter(workbook) as writer:
        for sheet in ("First", "Second"):
            simulate_form(5, 0.5).to_excel(writer, sheet_name=sheet, index=False)
    dataset = user.upload(workbook.getvalue(), "Book.xlsx", reading=json.dumps({"sheet": "First"}))
    put_link(user, user.analyse(dataset, models=["rasch"]), earlier, same_numbers=True)
    user.request_json("POST", f"/datasets/{dataset['id']}/readings", json={"sheet": "Second"})
    for _ in range(2):
        assert "another sheet" in get_link(user, user.analyse(dataset, models=["rasch"]), "/status")["reason"]


def test_status_follows_the_earlier_exam(user, earlier, linked):
    def get_change():
        status = get_link(user, linked, "/status")
        return status["status"], status["earlier_change"], status["replacement_id"]

    assert get_change() == ("linked", None, None)
    corrected = rescore(user, earlier, dropped=["Q0"])
    assert get_change() == ("linked", "corrected", corrected["id"])
    put_link(user, linked, corrected, shared=PAIRS)
    assert get_change() == ("linked", None, None)
    put_link(user, corrected, earlier)
    assert get_change() == ("linked", "relinked", corrected["id"])

    link, running = get_link(user, linked), start_rescore(user, linked, dropped=["N16"])
    user.request_json("DELETE", f"/datasets/{earlier['dataset_id']}")
    assert get_change() == ("linked", "deleted", None)
    assert get_link(user, linked) == link
    for analysis in (user.wait_for_analysis(running), rescore(user, linked, dropped=["N15"])):
        assert analysis["status"] == "done"
        assert get_link(user, analysis, "/status")["reason"].endswith("The earlier analysis was deleted.")


def test_renamed_exams_show_their_new_names(user, earlier):
    second = analyse_exam(user, simulate_form(5, 0.5), "Spring")
    put_link(user, second, earlier, same_numbers=True)
    second = rescore(user, second, dropped=["Q5"])
    third = analyse_exam(user, simulate_form(10, 1), "Summer")
    original = put_link(user, third, second, same_numbers=True)
    new_names = {"Autumn": "Year 1", "Spring": "Year 2", "Summer": "Year 3"}
    expected = json.dumps(original)
    for analysis in (earlier, second, third):
        rename_exam(user, analysis, new_names[analysis["dataset_name"]])
        expected = expected.replace(analysis["dataset_name"], new_names[analysis["dataset_name"]])
    assert get_link(user, third) == json.loads(expected)
    assert "Autumn" not in user.get(f"/analyses/{third['id']}/downloads/report").raise_for_status().text

    user.request_json("DELETE", f"/datasets/{earlier['dataset_id']}")
    assert get_link(user, third) == json.loads(expected)
    rename_exam(user, second, "Year 1")
    assert get_link(user, second)["summary"][0].startswith("“Year 1 (new)” is on the scale of “Year 1”")
