from contextlib import closing

import pytest

from tests.support.stack import simulate_exam_csv

MODELS = ["rasch", "2pl-logit"]


@pytest.fixture(scope="session", params=["sqlite_server", "postgres_server"])
def ogive(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def user(ogive):
    with closing(ogive.create_user()) as client:
        yield client


@pytest.fixture(scope="session")
def owner(ogive):
    """A user with a finished `analysis` at `path`. Tests must not modify it."""
    with closing(ogive.create_user()) as client:
        client.dataset = client.upload(simulate_exam_csv(), "Zq exam.csv")
        client.analysis = client.analyse(client.dataset, models=MODELS)
        client.path = f"/analyses/{client.analysis['id']}"
        yield client


@pytest.fixture
def assert_problem():
    """A function that asserts that `response` is problem details with `status`, and returns its `detail`."""

    def assert_status_and_get_detail(response, status):
        assert response.status_code == status, response.text
        assert response.headers["content-type"] == "application/problem+json"
        assert response.json()["status"] == status
        return response.json()["detail"]

    return assert_status_and_get_detail
