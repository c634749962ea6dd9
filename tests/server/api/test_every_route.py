"""Tests that take their routes from the OpenAPI document, so that new routes are covered automatically."""

import ast
import inspect
import os
import re
from contextlib import closing

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from ogive.server.api.routes import PRIVATE_ROUTERS, PUBLIC_ROUTERS
from tests.support.stack import simulate_exam_csv

MAX_EXAMPLES = int(os.environ.get("OGIVE_TEST_EXAMPLES", "5"))
PUBLIC_PATH = re.compile(r"/(health|ready|models|priors|session|welcome(/check)?|shared/.*)")


def iter_operations(client):
    document = client.get(client.base_url.join("/api/openapi.json")).json()
    for path, by_method in document["paths"].items():
        for method, operation in by_method.items():
            yield method.upper(), path.removeprefix("/api/v1"), operation


def create_resources(user):
    """Create one resource of every type, and return their IDs by parameter name."""
    content = simulate_exam_csv()
    dataset = user.upload(content, "Zq exam.csv")
    earlier, analysis = (user.analyse(dataset, models=["rasch"], seed=seed) for seed in (1, 2))
    path = f"/analyses/{analysis['id']}"
    user.request_json("PUT", f"{path}/linking", json={"earlier_id": earlier["id"]})
    scoring = user.request_json("POST", f"{path}/scorings", files={"file": ("Zq new.csv", content)})
    estimate = user.request_json(
        "POST",
        "/estimates",
        json={"dataset_id": dataset["id"], "recipe": {"method": "classical", "exams": 1}, "compare": False},
    )
    assert user.request_json("GET", f"/estimates/{estimate['id']}?wait=200")["status"] == "done"
    study = user.request_json(
        "POST", "/studies", json={"training_items": [5], "repetitions": 2, "references": False}
    )
    assert user.request_json("GET", f"/studies/{study['id']}?wait=200")["status"] == "done"
    return {
        "dataset_id": dataset["id"],
        "reading_id": dataset["reading_id"],
        "analysis_id": analysis["id"],
        "earlier_id": earlier["id"],
        "scoring_id": scoring["id"],
        "estimator_id": estimate["estimator_id"],
        "estimate_id": estimate["id"],
        "study_id": study["id"],
        "token_id": user.request_json("POST", "/tokens", json={"name": "Zq"})["id"],
        "user_id": user.user["id"],
    }


@pytest.fixture(scope="module")
def resource_owner(ogive):
    with closing(ogive.create_user()) as client:
        client.resource_ids = create_resources(client)
        yield client


def build_valid_bodies(resource_ids):
    file = {"files": {"file": ("exam.csv", simulate_exam_csv())}}
    return {
        "rename_dataset": {"json": {"name": "Mine now"}},
        "add_reading": {"json": {}},
        "add_key_file": {"files": {"key": ("key.csv", b"Q1\n1\n")}},
        "start_analysis": {"json": {"dataset_id": resource_ids["dataset_id"]}},
        "rescore_analysis": {"json": {"dropped": ["Q1"]}},
        "score_answers": {"json": {"students": [{"answers": {"Q1": 1}}]}},
        "score_file": file,
        "link_analysis": {"json": {"earlier_id": resource_ids["earlier_id"]}},
        "start_estimate": {"json": {"dataset_id": resource_ids["dataset_id"]}},
        "invite_user": {"json": {"username": "friend"}},
        "change_user": {"json": {"disabled": True}},
    }


def test_every_route_declares_its_operation_id():
    """Without `name`, renaming the function would change the published operation ID."""
    for router in PRIVATE_ROUTERS + PUBLIC_ROUTERS:
        for route in router.routes:
            [decorator] = ast.parse(inspect.getsource(route.endpoint)).body[0].decorator_list
            assert "name" in [keyword.arg for keyword in decorator.keywords], route.path


def test_models_are_public(sqlite_server):
    with sqlite_server.create_client() as anonymous_client:
        assert anonymous_client.get("/datasets").status_code == 401
        assert "rasch" in anonymous_client.request_json("GET", "/models")["default"]


def test_private_routes_require_authentication(ogive, resource_owner):
    values = resource_owner.resource_ids | {
        "model": "rasch",
        "name": "lsat",
        "secret": resource_owner.resource_ids["analysis_id"],
    }
    forged = {"Authorization": "Bearer ogive_forged", "Cookie": "ogive_session=ogive_forged"}
    with ogive.create_client() as anonymous_client:
        for method, path, operation in iter_operations(anonymous_client):
            for headers in ({}, forged):
                body = build_valid_bodies(values).get(operation["operationId"], {})
                response = anonymous_client.request(method, path.format_map(values), headers=headers, **body)
                assert response.status_code == 401 or PUBLIC_PATH.fullmatch(path), (method, path)
                assert "Zq" not in response.text


@pytest.mark.parametrize("role", ["user", "administrator"])
def test_other_user_cannot_read_or_modify_resources(ogive, resource_owner, user, role):
    other_user = user if role == "user" else ogive.administrator
    values, bodies = (
        resource_owner.resource_ids | {"model": "rasch", "name": "none", "secret": "none"},
        build_valid_bodies(resource_owner.resource_ids),
    )
    routes = [
        route for route in iter_operations(other_user) if role == "user" or not route[1].startswith("/users")
    ]
    routes = [route for route in routes if not PUBLIC_PATH.fullmatch(route[1])]
    resources_query = f"SELECT * FROM resources WHERE owner_id = '{resource_owner.user['id']}' ORDER BY id"
    before = ogive.query_rows(resources_query)
    for method, path, operation in routes:
        body = bodies.get(operation["operationId"], {})
        query = [
            parameter["name"] for parameter in operation.get("parameters", []) if parameter["in"] == "query"
        ]
        params = {name: values[name] for name in query if name in resource_owner.resource_ids}
        response = other_user.request(method, path.format_map(values), params=params, **body)
        assert not any(secret in response.text for secret in ("Zq", *resource_owner.resource_ids.values())), (
            method,
            path,
        )
        if "_id}" in path or body:
            # A 422 would mean that the request never reached the ownership check.
            assert response.status_code == (403 if path.startswith("/users") else 404), (method, path)
        if method == "GET" and "_id}" in path and not re.search("groups|dif|downloads/report", path):
            assert resource_owner.get(path.format_map(values)).status_code == 200, path
    assert ogive.query_rows(resources_query) == before


def test_foreign_ids_are_rejected_alongside_owned_ids(resource_owner, owner):
    own_dataset = {"dataset_id": owner.dataset["id"]}
    for response in (
        owner.post("/analyses", json=own_dataset | {"reading_id": resource_owner.resource_ids["reading_id"]}),
        owner.get(
            f"/datasets/{own_dataset['dataset_id']}/readings/{resource_owner.resource_ids['reading_id']}"
        ),
        owner.post(
            "/estimates", json=own_dataset | {"estimator_id": resource_owner.resource_ids["estimator_id"]}
        ),
        owner.put(f"{owner.path}/linking", json={"earlier_id": resource_owner.resource_ids["earlier_id"]}),
    ):
        assert response.status_code == 404, response.request


def test_schemathesis_finds_no_server_error(postgres_server):
    """On PostgreSQL, which rejects more values than SQLite. Most cases use IDs that the user owns."""
    resource_owner = postgres_server.create_user()
    schema = schemathesis.openapi.from_url(f"{postgres_server.address}/api/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    checks = [schemathesis.checks.not_a_server_error, schemathesis.checks.response_schema_conformance]
    cookies, known_ids = dict(resource_owner.cookies), create_resources(resource_owner) | {"model": "rasch"}

    def get_sort_key(operation):
        return operation.method == "delete", "session" in operation.path, -len(operation.path)

    for operation in sorted(operations, key=get_sort_key):
        cases = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

        @settings(max_examples=MAX_EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(st.one_of(cases), st.booleans())
        def send_case(case, unknown_ids):
            for part in (case.path_parameters, case.body):
                if isinstance(part, dict) and not unknown_ids:
                    part.update({name: value for name, value in known_ids.items() if name in part})
            case.headers.pop("Authorization", None)
            case.cookies = cookies
            response = case.call_and_validate(checks=checks)
            if response.status_code == 202:
                resource_owner.request_json(
                    "POST", f"/{case.path.split('/')[3]}/{response.json()['id']}/cancel"
                )

        send_case()
