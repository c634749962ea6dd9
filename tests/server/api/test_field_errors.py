"""The `errors` list of a 422 response."""

import pytest

from tests.support.stack import simulate_exam_csv


def build_analysis_request(**options):
    return "POST", "/analyses", {"json": {"dataset_id": "any", **options}}


@pytest.mark.parametrize(
    ("request_arguments", "expected"),
    [
        (("GET", "/datasets?limit=987654", {}), [("limit", "less_than_equal", {"le": 1000})]),
        (
            build_analysis_request(priors={"intercept_sd": -987654}, dataset_id="987654" * 20),
            [
                ("priors.intercept_sd", "greater_than_equal", {"ge": 0.01}),
                ("dataset_id", "string_too_long", {"max_length": 64}),
            ],
        ),
        (build_analysis_request(reference_group="987654"), [("", "value_error", {})]),
        (
            (
                "POST",
                "/datasets",
                {"files": {"file": simulate_exam_csv()}, "data": {"reading": '{"x": 987654}'}},
            ),
            [("reading.x", "extra_forbidden", {})],
        ),
    ],
)
def test_errors_name_field_and_constraint_without_input(api, request_arguments, expected):
    method, path, body = request_arguments
    response = api.request(method, path, **body)
    errors = response.json()["errors"]
    assert response.status_code == 422
    assert [(error["field"], error["type"], error["limits"]) for error in errors] == expected
    assert all(error["message"] and error["field"] in response.json()["detail"] for error in errors)
    assert "987654" not in response.text


def test_other_problems_have_no_field_errors(api):
    assert api.get("/datasets/none").json()["errors"] == []
