"""Lone surrogates and NUL, on every route that takes a body."""

import json
import re

import pytest

from tests.support.stack import simulate_exam_csv

parametrize_invalid_characters = pytest.mark.parametrize(
    "character", [chr(0xD800), chr(0xDFFF), "\0"], ids=["high", "low", "nul"]
)
FORM_HEADERS = {"Content-Type": "multipart/form-data; boundary=x"}
JSON_HEADERS = {"Content-Type": "application/json"}


def list_routes(owner, media_type):
    """Return the method, path and body fields of the operations that take `media_type`."""
    document = owner.get(owner.base_url.join("/api/openapi.json")).json()
    ids = {"dataset_id": owner.dataset["id"], "analysis_id": owner.analysis["id"]}
    routes = []
    for template, operations in document["paths"].items():
        path = re.sub(r"\{(\w+)\}", lambda name: ids.get(name[1], "any"), template.removeprefix("/api/v1"))
        for method, operation in operations.items():
            if body := operation.get("requestBody", {}).get("content", {}).get(media_type):
                schema_name = re.search(r'schemas/([^"]+)', json.dumps(body))[1]
                routes.append((method, path, document["components"]["schemas"][schema_name]["properties"]))
    assert len(routes) >= 3
    return routes


def assert_invalid_text_error(response, expected_field):
    assert response.status_code == 422, (response.request, response.text)
    assert [(error["field"], error["type"]) for error in response.json()["errors"]] == [
        (expected_field, "string_unicode")
    ]


@parametrize_invalid_characters
def test_json_value_or_key_is_refused(owner, character):
    text = f"a{character}"
    for method, path, fields in list_routes(owner, "application/json"):
        cases = [({text: 1}, ""), ({"a": [{"b": text}]}, "a.0.b"), ({"a": [{text: 1}]}, "a.0")]
        for body, field in cases + [({name: text}, name) for name in fields]:
            assert_invalid_text_error(
                owner.request(method, path, content=json.dumps(body), headers=JSON_HEADERS), field
            )


def test_nul_in_form_field_or_file_name_is_refused(owner):
    for method, path, fields in list_routes(owner, "multipart/form-data"):
        for name in fields:
            start = b'--x\r\nContent-Disposition: form-data; name="%s"' % name.encode()
            for rest in (b"\r\n\r\na\0", b'; filename="a\0"\r\n\r\n1'):
                content = start + rest + b"\r\n--x--\r\n"
                assert_invalid_text_error(
                    owner.request(method, path, content=content, headers=FORM_HEADERS), name
                )


@pytest.mark.parametrize(("charset", "text"), [("utf-8", b"a\xed\xa0\x80"), ("utf-7", b"a+2AA-")])
def test_form_cannot_carry_surrogate(user, charset, text):
    """The form parser ignores the declared charset, and decodes invalid UTF-8 as Latin-1."""
    start = b"--x\r\nContent-Disposition: form-data; name="
    content = b'%s"name"\r\n\r\n%s\r\n' % (start, text)
    content += b'%s"file"; filename="%s"\r\n\r\n%s\r\n--x--\r\n' % (start, text, simulate_exam_csv())
    headers = {"Content-Type": f"{FORM_HEADERS['Content-Type']}; charset={charset}"}
    assert user.request_json("POST", "/datasets", content=content, headers=headers)["name"] == text.decode(
        "latin-1"
    )


@parametrize_invalid_characters
def test_escape_in_reading_form_field_is_refused(owner, character):
    reading = json.dumps({"sheet": character})
    response = owner.post("/datasets", files={"file": simulate_exam_csv()}, data={"reading": reading})
    assert response.status_code == 422
    assert response.json()["errors"][0]["field"].startswith("reading")


def test_nul_in_url_is_refused(owner):
    assert_invalid_text_error(owner.get("/datasets/a%00"), "dataset_id")
    assert_invalid_text_error(owner.get("/analyses?dataset_id=a%00"), "dataset_id")


def test_deeply_nested_json_is_refused(owner):
    for depth in (500, 100_000):
        assert owner.post(
            "/analyses", content="[" * depth + "]" * depth, headers=JSON_HEADERS
        ).is_client_error


def test_surrogate_pair_is_accepted(user):
    token = user.request_json("POST", "/tokens", content=json.dumps({"name": "😀"}), headers=JSON_HEADERS)
    assert token["name"] == "😀"
