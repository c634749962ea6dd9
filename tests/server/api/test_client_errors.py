"""Status codes and messages for common client errors."""

import pytest

from tests.support.stack import simulate_exam_csv

FILE = {"file": ("exam.csv", simulate_exam_csv())}


def build_analysis_request(**options):
    return "POST", "/analyses", {"json": {"dataset_id": "any", **options}}


@pytest.mark.parametrize(
    ("request_arguments", "status", "expected_prefix"),
    [
        (
            build_analysis_request(model="rasch"),
            422,
            "model: There is no such field. Choose from models, priors, seed",
        ),
        (build_analysis_request(priors="flat"), 422, "priors: Input should be 'pooled' or 'paper'."),
        (
            build_analysis_request(priors={"intercept_sd": -1}),
            422,
            "priors.intercept_sd: Input should be greater",
        ),
        (
            build_analysis_request(priors={"sd": 1}),
            422,
            "priors.sd: There is no such field. Choose from intercept_mean",
        ),
        (build_analysis_request(reference_group="f"), 422, "A reference group needs a group column."),
        (("POST", "/analyses", {"data": {"dataset_id": "any"}}), 415, "Send a JSON body"),
        (
            ("POST", "/analyses", {"content": "{", "headers": {"Content-Type": "application/json"}}),
            400,
            "The body is not JSON.",
        ),
        (("POST", "/datasets", {"content": "a,b\n1,0"}), 415, "Send the file in a multipart form"),
        (("POST", "/datasets", {"files": {"file": (None, "exam.csv")}}), 422, "file: Send a file, not text."),
        (
            ("POST", "/datasets", {"files": FILE | {"keys": ("key.csv", b"1")}}),
            422,
            "keys: There is no such field. Choose from key, name",
        ),
        (
            ("GET", "/datasets?page=2", {}),
            422,
            "page: There is no such parameter. Choose from search, order, offset, limit.",
        ),
        (("GET", "/dataset", {}), 404, "There is no such route."),
        (("PUT", "/datasets", {}), 405, "This route has no such method."),
    ],
)
def test_client_error_has_specific_message(owner, assert_problem, request_arguments, status, expected_prefix):
    method, path, body = request_arguments
    assert assert_problem(owner.request(method, path, **body), status).startswith(expected_prefix)


def test_misspelt_query_parameter_is_rejected(owner, assert_problem):
    assert "format, model" in assert_problem(
        owner.get(f"{owner.path}/downloads/students?modle=2pl-logit"), 422
    )


def test_numeric_student_id_is_coerced_to_string(owner):
    scored = owner.request_json(
        "POST", f"{owner.path}/scores", json={"students": [{"id": 7, "answers": {"Q1": 1}}]}
    )
    assert scored["items"][0]["id"] == "7"
