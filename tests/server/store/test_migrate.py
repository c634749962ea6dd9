import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from ogive.errors import InputError
from ogive.server.store.accounts import FIRST_USER_ID
from ogive.server.store.blobs import add_with_blobs, read_blobs
from ogive.server.store.migrate import build_alembic_config, migrate
from ogive.server.store.resources import Resource
from ogive.server.store.tables import load_table_metadata


def test_concurrent_migrations_produce_declared_schema(empty_database):
    with ThreadPoolExecutor(3) as executor:
        list(executor.map(migrate, [empty_database] * 3))
    with empty_database.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), load_table_metadata()) == []


def test_database_of_later_release_is_rejected(empty_database):
    migrate(empty_database)
    with empty_database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer Ogive"):
        migrate(empty_database)


def test_blobs_of_first_revision_are_readable_after_upgrade(empty_database):
    blobs = {"repetitive": bytes(3 << 20), "random": random.Random(0).randbytes(1 << 19), "empty": b""}
    with empty_database.write() as session:
        command.upgrade(build_alembic_config(session.connection()), "0001")
        add_with_blobs(session, Resource(id="kept", owner_id=FIRST_USER_ID), blobs)
    migrate(empty_database)
    with empty_database.read() as session:
        assert read_blobs(session, "kept", *blobs) == blobs
