from io import BytesIO

import numpy as np
import pandas as pd
import pytest

import ogive as library
from tests.support.group_exams import ItemBank

BANK = ItemBank.sample_items(22, np.random.default_rng(0))


def simulate_form(first_item, ability_mean, shifts=0):
    rng = np.random.default_rng(first_item)
    scores = BANK.simulate_scores(rng.normal(ability_mean, 1, 400), rng, shifts)
    return pd.DataFrame(scores).add_prefix("Q").iloc[:, first_item : first_item + 12]


def analyse_frame(user, frame, name, **options):
    analysis = user.analyse(user.upload(frame.to_csv(index=False).encode(), f"{name}.csv"), **options)
    return analysis, f"/analyses/{analysis['id']}"


def download_table(user, path):
    return pd.read_csv(BytesIO(user.get(path).raise_for_status().content))


def test_group_comparison_equals_python_api(api, assert_problem):
    biased = simulate_form(0, -0.5, -1.5 * (np.arange(22) == 3))
    frame = pd.concat([simulate_form(0, 0).assign(language="Czech"), biased.assign(language="Dutch")])
    analysis, path = analyse_frame(api, frame, "Languages", group="language", models=["2pl-logit"])
    library_result = library.analyze(frame, group="language", models="2pl-logit")
    assert analysis["result"]["groups"] == library_result.groups.model_dump()
    assert api.request_json("GET", f"{path}/groups/curves") == library_result.group_curves().model_dump()
    assert (
        api.request_json("GET", f"{path}/report")["group_curves"]
        == library_result.group_curves().model_dump()
    )
    assert download_table(api, f"{path}/downloads/dif").query("ets_class == 'C'").item.tolist() == ["Q3"]
    assert download_table(api, f"{path}/downloads/groups").group.tolist() == ["Czech", "Dutch"]

    dataset = api.upload(frame.assign(language="Czech").to_csv(index=False).encode())
    response = api.post("/analyses", json={"dataset_id": dataset["id"], "group": "language"})
    assert "1 different value" in assert_problem(response, 422)


def test_chained_links_share_first_scale(user, assert_problem):
    first, first_path = analyse_frame(user, simulate_form(0, 0), "First", models=["rasch"])
    second, second_path = analyse_frame(user, simulate_form(5, 0.5), "Second", models=["rasch"])
    _, third_path = analyse_frame(user, simulate_form(10, 1), "Third", models=["1pl-logit"])
    assert "not linked" in assert_problem(user.get(f"{second_path}/linking"), 404)
    assert "no groups" in assert_problem(user.get(f"{second_path}/groups/curves"), 404)
    for path, body, expected_message in (
        (first_path, {}, "to itself"),
        (second_path, {}, "confirm that with `same_numbers`"),
        (third_path, {}, "Too few shared questions: the exams share 2"),
        (second_path, {"shared": {"Q5": "Q21"}}, "no question “Q21”"),
    ):
        assert expected_message in assert_problem(
            user.put(f"{path}/linking", json={"earlier_id": first["id"], **body}), 422
        )

    partial_pairing = {f"Q{item}": f"Q{item}" for item in range(5, 10)}
    request = {"earlier_id": first["id"], "shared": partial_pairing}
    assert len(user.request_json("PUT", f"{second_path}/linking", json=request)["shared"]) == 5
    linking = user.request_json(
        "PUT", f"{second_path}/linking", json={"earlier_id": first["id"], "same_numbers": True}
    )
    library_result = library.link(
        simulate_form(5, 0.5),
        library.analyze(simulate_form(0, 0), models="rasch"),
        same_numbers=True,
        models="rasch",
    )
    assert linking["new"]["scores"] == library_result.new.model_dump()["scores"]
    students = user.request_json("GET", f"{second_path}/linking/students", params={"limit": 400})["items"]
    assert [student["ability"] for student in students] == library_result.student_table().ability.tolist()
    assert (
        download_table(user, f"{second_path}/linking/downloads/students").ability[0] == students[0]["ability"]
    )
    assert len(download_table(user, f"{second_path}/linking/downloads/scores")) == 26
    assert user.request_json("GET", f"{second_path}/report")["linking"]["summary"] == linking["summary"]

    user.request_json("DELETE", first_path)
    assert user.request_json("GET", f"{second_path}/linking") == linking
    third = user.request_json(
        "PUT", f"{third_path}/linking", json={"earlier_id": second["id"], "same_numbers": True}
    )
    assert (third["scale"], third["new"]["mean"]["mean"]) == ("First", pytest.approx(1, abs=0.3))
    user.request_json("DELETE", f"{second_path}/linking")
    assert user.request_json("GET", f"{second_path}/report")["linking"] is None
