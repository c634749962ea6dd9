import inspect
import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.stack import Installation, Postgres, Redis

pytest_plugins = ["tests.support.services"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

SERVICE_CLASSES = (Installation, Postgres, Redis)
SERVICE_FIXTURES = {
    "postgres",
    "redis",
    "sqlite_server",
    "postgres_server",
    "standalone",
    "with_workers",
    "compose",
    "run_nginx",
}
"""Fixtures that start other programs, or that tests select through a parameter, with `getfixturevalue`."""


@pytest.hookimpl(tryfirst=True)  # Before `-m` deselects tests.
def pytest_collection_modifyitems(items):
    """Add the `browser` and `services` markers according to what each test uses."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if uses_services(item):
            item.add_marker("services")


def uses_services(item):
    """Return True if the test uses one of `SERVICE_FIXTURES`, or it or a fixture names a service class."""
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    names = {*item.fixturenames, *(value for value in parameters if isinstance(value, str))}
    fixtures = [definitions[-1].func for definitions in item._fixtureinfo.name2fixturedefs.values()]
    return bool(names & SERVICE_FIXTURES) or any(map(references_service_class, [item.function, *fixtures]))


@cache
def references_service_class(function):
    function = inspect.unwrap(function)
    values = map(function.__globals__.get, function.__code__.co_names)
    return any(isinstance(value, type) and issubclass(value, SERVICE_CLASSES) for value in values)


@pytest.fixture(scope="session")
def skip_or_fail_test():
    """A function that skips a test for a missing external dependency. In CI it fails the test."""

    def skip_or_fail(reason):
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)

    return skip_or_fail


@pytest.fixture(scope="session")
def shared(skip_or_fail_test):
    """The directory of real data, reference values and exports, which the project may not redistribute."""
    directory = Path(os.environ.get("OGIVE_TEST_DATA", Path(__file__).parents[2] / "shared"))
    if not (directory / "data").is_dir():
        skip_or_fail_test(f"No test data in {directory}; set OGIVE_TEST_DATA.")
    return directory


def pytest_make_parametrize_id(val, argname):
    """Keep file contents out of test IDs: archives hold timestamps, and parallel workers need equal IDs."""
    return argname if isinstance(val, bytes) else None
