"""Backup and restore. A backup is one SQLite file, and restores into either SQLite or PostgreSQL."""

import shutil
import tempfile
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import Connection, delete, exc, exists, insert, inspect, select

from ogive.errors import InputError
from ogive.server.store.accounts import User, has_accounts
from ogive.server.store.blobs import CHUNKS_PER_BATCH
from ogive.server.store.database import AdvisoryLock, Database
from ogive.server.store.migrate import migrate
from ogive.server.store.resources import Resource
from ogive.server.store.tables import load_table_metadata

EXCLUDED_TABLES = ("workers", "sign_in_attempts")
ROWS_PER_BATCH = 1000
_DECLARED_SIZE_QUERY = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"


def back_up(database: Database, path: Path) -> None:
    """Copy a consistent snapshot of `database`, which may be in use, to a new file at `path`."""
    backup = Database.open_sqlite(path)
    try:
        migrate(backup)
        snapshot_engine = (
            database.engine
            if database.is_sqlite
            else database.engine.execution_options(isolation_level="REPEATABLE READ")
        )
        with snapshot_engine.connect() as source, backup.write() as target:
            if database.is_sqlite:
                source.exec_driver_sql("BEGIN")
            _copy_tables(source, target.connection())
    finally:
        backup.close()


def restore(database: Database, file: BinaryIO) -> None:
    """Fill an empty `database` atomically from a backup of this release or an earlier one."""
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "backup.sqlite")
        with path.open("wb") as output:
            shutil.copyfileobj(file, output)
        file_size, backup = path.stat().st_size, Database.open_sqlite(path)
        try:
            _require_intact_backup(backup, file_size)
            migrate(backup)
            with backup.read() as source, database.write(AdvisoryLock.ACCOUNTS, allow_idle=True) as target:
                if has_accounts(target) or target.scalar(select(exists(Resource))):
                    raise InputError("This database already holds data. Restore into an empty one.")
                _copy_tables(source.connection(), target.connection())
        finally:
            backup.close()


def _require_intact_backup(backup: Database, file_size: int) -> None:
    try:
        with backup.read() as session:
            connection = session.connection()
            check_result = connection.exec_driver_sql("PRAGMA quick_check").scalar()
            # SQLite pads a truncated last page with zeros, and quick_check does not inspect blob contents.
            is_complete = connection.exec_driver_sql(_DECLARED_SIZE_QUERY).scalar() == file_size
            if check_result == "ok" and is_complete and inspect(connection).has_table("chunks"):
                return
    except exc.DatabaseError:
        pass
    raise InputError("This is not a backup made by Ogive, or it is damaged or cut off.")


def _copy_tables(source: Connection, target: Connection) -> None:
    target.execute(delete(User))
    for table in load_table_metadata().sorted_tables:
        if table.name not in EXCLUDED_TABLES:
            batch_size = CHUNKS_PER_BATCH if table.name == "chunks" else ROWS_PER_BATCH
            rows = source.execute(select(table).execution_options(yield_per=batch_size))
            for batch in rows.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in batch])
