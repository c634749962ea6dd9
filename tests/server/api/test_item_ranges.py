"""Documents that are served in parts equal the whole ones."""

from io import BytesIO

import pandas as pd
import pytest

from tests.support.stack import simulate_exam_csv


@pytest.mark.parametrize("part", ["", "/curves", "/check"])
def test_range_of_items_is_a_slice_of_the_whole_document(owner, part):
    path = f"{owner.path}/fits/2pl-logit{part}"
    whole = owner.request_json("GET", path)
    assert len(whole["items"]) == 8
    for offset, limit in ((0, 0), (2, 3), (6, 50), (8, 1)):
        expected = whole | {"items": whole["items"][offset : offset + limit]}
        assert owner.request_json("GET", path, params={"offset": offset, "limit": limit}) == expected


def test_analysis_without_item_estimates_lacks_nothing_else(owner):
    result = owner.analysis["result"]
    expected = owner.analysis | {"result": result | {"fits": [fit | {"items": []} for fit in result["fits"]]}}
    assert owner.get_analysis(owner.analysis, item_estimates=False) == expected


def test_shared_fit_suppresses_what_the_shared_result_does(api):
    table = pd.read_csv(BytesIO(simulate_exam_csv(40, 8))).astype(str)
    table.loc[6:, "Q3"] = "NA"
    analysis = api.analyse(api.upload(table.to_csv(index=False)), models=["rasch"])
    path = api.request_json("PUT", f"/analyses/{analysis['id']}/share")["path"]
    [fit] = api.request_json("GET", path)["result"]["fits"]
    assert [item["name"] for item in fit["items"] if not item["intercept"]] == ["Q3"]
    assert api.request_json("GET", f"{path}/fits/rasch?offset=2") == fit | {"items": fit["items"][2:]}
    # The sums over all items would reveal Q3 by subtraction, also in a range without it.
    curves = api.request_json("GET", f"{path}/fits/rasch/curves?limit=2")
    assert (len(curves["items"]), curves["information"], curves["expected_score"]) == (2, [], [])
    assert api.get(f"{path}/preliminary").status_code == 404
