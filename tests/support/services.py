"""Fixtures for the tests that need PostgreSQL, Redis or a running Ogive."""

import shutil
import subprocess
from contextlib import closing

import pytest

from ogive.server.store.database import Database
from ogive.settings import Settings
from tests.support.stack import Installation, Postgres, Redis, find_postgres_bin_directory


@pytest.fixture(scope="session")
def postgres(skip_or_fail_test):
    if find_postgres_bin_directory() is None:
        skip_or_fail_test("PostgreSQL's server is not installed.")
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def redis(skip_or_fail_test):
    if shutil.which("redis-server") is None:
        skip_or_fail_test("No redis-server on PATH.")
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def certificates(tmp_path_factory, skip_or_fail_test):
    """A directory with `ca.pem`, `other-ca.pem`, and `server.pem` and `server.key` for the name localhost."""
    if shutil.which("openssl") is None:
        skip_or_fail_test("No openssl on PATH.")
    directory = tmp_path_factory.mktemp("certificates")
    authority = "-addext keyUsage=critical,keyCertSign"
    server = "-CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE"
    for name, options in (("ca", authority), ("other-ca", authority), ("server", server)):
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
            f"-subj /CN={name} -keyout {name}.key -out {name}.pem {options}"
        )
        subprocess.run(command.split(), cwd=directory, check=True, capture_output=True)
    return directory


@pytest.fixture(scope="session")
def temporary_database_url(postgres):
    return postgres.create_database()


@pytest.fixture(params=["sqlite", "postgres"])
def empty_database(request, tmp_path):
    url = request.getfixturevalue("temporary_database_url") if request.param == "postgres" else None
    with closing(Database.open(Settings(data_dir=tmp_path / "data", database_url=url))) as database:
        if url:
            with database.write() as session:
                session.connection().exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        yield database


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    """A server with accounts, shared by all tests. Each test creates its own user for isolation."""
    with Installation(tmp_path_factory.mktemp("sqlite"), accounts=1, concurrency=1) as ogive:
        yield ogive.ensure_running()


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory, postgres, redis):
    settings = {"database_url": postgres.create_database(), "broker_url": redis.url}
    with Installation(tmp_path_factory.mktemp("postgres"), accounts=1, concurrency=1, **settings) as ogive:
        yield ogive.ensure_running()


@pytest.fixture(scope="session")
def api(sqlite_server):
    """A client that is signed in to `sqlite_server`."""
    with closing(sqlite_server.create_user()) as client:
        yield client
