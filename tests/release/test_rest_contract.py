import copy
import json

import pytest
from click.testing import CliRunner

from ogive.cli import main
from tests.release.openapi_compatibility import list_breaking_changes


@pytest.fixture(scope="module")
def current_openapi():
    return json.loads(CliRunner().invoke(main, ["openapi"], catch_exceptions=False).stdout)


def test_released_contract_holds(released_openapi, current_openapi):
    assert list_breaking_changes(released_openapi, current_openapi) == []


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        (("paths", "/api/v1/analyses"), {}),
        (("paths", "/api/v1/analyses", "post", "operationId"), "renamed"),
        (("paths", "/api/v1/analyses", "get", "parameters"), []),
        (("components", "schemas", "Estimate", "properties", "mean", "type"), "string"),
        (("components", "schemas", "Estimate", "required"), ["mean"]),
        (("components", "schemas", "Finding", "properties", "title"), {}),
        (("components", "schemas", "Finding", "properties", "severity", "enum"), ["note"]),
        (("components", "schemas", "AnalysisRequest", "required"), ["dataset_id", "seed"]),
        (("components", "schemas", "AnalysisRequest", "properties", "seed", "minimum"), 1),
    ],
)
def test_breaking_change_is_detected(released_openapi, keys, value):
    node = changed = copy.deepcopy(released_openapi)
    for key in keys[:-1]:
        node = node[key]
    assert keys[-1] in node
    node[keys[-1]] = value
    assert list_breaking_changes(released_openapi, changed)
