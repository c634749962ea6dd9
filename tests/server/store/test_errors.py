"""Failed commits, and the classification of real errors of both databases."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing

import pytest
from sqlalchemy import exc, func, select, text

from ogive.server.store.accounts import FIRST_USER_ID
from ogive.server.store.database import Database
from ogive.server.store.errors import is_concurrent_delete, is_transient_error
from ogive.server.store.migrate import migrate
from ogive.server.store.resources import Resource
from ogive.settings import Settings
from tests.support.stack import find_free_port, simulate_exam_csv


def test_failed_commit_is_rolled_back_before_connection_reuse(empty_database):
    migrate(empty_database)
    with pytest.raises(exc.IntegrityError), empty_database.write() as session:
        session.add(Resource(owner_id=FIRST_USER_ID, parent_id="deleted"))
    with empty_database.write() as session:
        session.add(Resource(owner_id=FIRST_USER_ID))
    with empty_database.read() as session:
        assert session.scalar(select(func.count()).select_from(Resource)) == 1


@pytest.mark.parametrize("server", ["sqlite_server", "postgres_server"])
def test_deleting_dataset_during_reading_affects_no_other_request(request, server):
    # Readings of a file above 1 MB run one at a time, so the second starts when the first ends.
    content, statuses = simulate_exam_csv(40_000), set()
    with closing(request.getfixturevalue(server).create_user()) as user, ThreadPoolExecutor(2) as executor:
        for _ in range(10):
            path = f"/datasets/{user.upload(content)['id']}"
            readings = [executor.submit(user.post, f"{path}/readings", json={}) for _ in range(2)]
            next(as_completed(readings))
            user.request_json("DELETE", path)
            statuses |= {reading.result().status_code for reading in readings}
            assert user.request_json("GET", "/datasets")["total"] == 0
            if 409 in statuses:
                break
    assert {409} <= statuses <= {201, 404, 409}


def capture_error(database, statement):
    with pytest.raises(exc.SQLAlchemyError) as raised, database.write() as session:
        session.execute(text(statement))
    return raised.value


@pytest.mark.parametrize(
    "statement",
    [
        "SELECT * FROM missing",
        "SELECT missing FROM users",
        "SELECT abs(-9223372036854775807 - 1)",
        "UPDATE users SET is_admin = NULL",
    ],
)
def test_statement_error_is_permanent(empty_database, statement):
    migrate(empty_database)
    error = capture_error(empty_database, statement)
    assert not is_transient_error(error)
    assert not is_concurrent_delete(error)


def test_corrupt_sqlite_file_is_permanent(tmp_path):
    (tmp_path / "ogive.sqlite").write_bytes(b"not a database" * 100)
    with closing(Database.open(Settings(data_dir=tmp_path))) as database:
        assert not is_transient_error(capture_error(database, "SELECT 1"))


def test_locked_sqlite_file_is_transient(tmp_path):
    with closing(Database.open(Settings(data_dir=tmp_path))) as database:
        with database.read() as session:
            session.execute(text("PRAGMA busy_timeout = 0"))
        with closing(sqlite3.connect(tmp_path / "ogive.sqlite")) as other_connection:
            other_connection.execute("BEGIN EXCLUSIVE")
            assert is_transient_error(capture_error(database, "SELECT 1"))


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("SELECT pg_terminate_backend(pg_backend_pid())", True),
        ("DO $$ BEGIN RAISE deadlock_detected; END $$", True),
        ("DO $$ BEGIN RAISE too_many_connections; END $$", True),
        ("DO $$ BEGIN RAISE data_corrupted; END $$", False),
        ("SELECT repeat('ab', 1000000000)", False),  # program_limit_exceeded is an OperationalError.
    ],
)
def test_postgresql_error_is_classified_by_sqlstate(temporary_database_url, statement, expected):
    with closing(Database.open(Settings(database_url=temporary_database_url))) as database:
        assert is_transient_error(capture_error(database, statement)) is expected


def test_refused_connection_is_transient():
    url = f"postgresql://ogive@127.0.0.1:{find_free_port()}/ogive"
    with closing(Database.open(Settings(database_url=url))) as database:
        assert is_transient_error(capture_error(database, "SELECT 1"))
