"""Connections and transactions, on SQLite or PostgreSQL."""

import errno
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from enum import IntEnum
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, create_engine, event, func, make_url, select
from sqlalchemy.orm import Session

from ogive.errors import InputError
from ogive.settings import Settings

CHANGES_CHANNEL = "ogive_changes"
_RESERVE_KEY = "reserve_bytes"
_BINARY_FORMAT = 1  # libpq's format code; importing psycopg for it would slow every start on SQLite

POOL_SIZE = 8
POOL_TIMEOUT_SECONDS = 10
_SQLITE_CONNECT_ARGUMENTS = {"timeout": 60, "isolation_level": None}
_POSTGRESQL_CONNECT_ARGUMENTS = {"connect_timeout": 3, "tcp_user_timeout": 15_000, "keepalives_idle": 10}


class AdvisoryLock(IntEnum):
    """Keys of PostgreSQL advisory locks. SQLite serialises all writers anyway."""

    MIGRATION = 0x4F67_0001
    DISPATCH = 0x4F67_0002
    ACCOUNTS = 0x4F67_0003


class Database:
    def __init__(self, url: URL, idle_timeout_seconds: float = 60, reserve_bytes: int = 0) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.listeners: list[Callable[[str], None]] = []
        """Callbacks that receive the ID of each resource changed by this process, after the commit."""
        self._reserve_bytes = reserve_bytes
        self._idle_timeout_ms = int(idle_timeout_seconds * 1000)
        # SQLite's busy handler sleeps with backoff, whereas a thread lock is handed over immediately.
        self._write_lock = threading.Lock() if self.is_sqlite else nullcontext()
        self.engine = create_engine(
            url,
            hide_parameters=True,
            pool_size=POOL_SIZE,
            max_overflow=-1 if self.is_sqlite else POOL_SIZE,
            pool_timeout=POOL_TIMEOUT_SECONDS,
            pool_use_lifo=True,
            pool_pre_ping=not self.is_sqlite,
            connect_args=_SQLITE_CONNECT_ARGUMENTS if self.is_sqlite else _POSTGRESQL_CONNECT_ARGUMENTS,
        )
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "reset", _roll_back_sqlite)
        else:
            event.listen(self.engine, "before_cursor_execute", _set_result_format, named=True)

    @classmethod
    def open(cls, settings: Settings) -> Self:
        if settings.database_url is None:
            return cls.open_sqlite(settings.database_file, restrict_directory=True)
        url = make_url(settings.database_url)
        if url.get_backend_name() == "sqlite":
            return cls.open_sqlite(Path(url.database or ""))
        return cls(
            url.set(drivername="postgresql+psycopg"), settings.lease_seconds, settings.reserve_mb << 20
        )

    @classmethod
    def open_sqlite(cls, path: Path, restrict_directory: bool = False) -> Self:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Leave the mode of a directory that has unrelated files, such as /tmp, unchanged.
            if restrict_directory and all(
                entry.name.startswith(path.stem) for entry in path.parent.iterdir()
            ):
                path.parent.chmod(0o700)
            # Closing a file releases this process's POSIX locks on it, so do not open an existing one.
            if not path.is_file():
                path.touch(mode=0o600)
            path.chmod(0o600)
        except OSError as error:
            raise InputError(f"Cannot keep data in {path}: {error.strerror}.") from error
        return cls(URL.create("sqlite", database=str(path)))

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self.engine, expire_on_commit=False) as session:
            if self.is_sqlite:
                session.connection().exec_driver_sql("BEGIN")
            yield session

    @contextmanager
    def write(
        self, lock: AdvisoryLock | None = None, durable: bool = True, allow_idle: bool = False
    ) -> Iterator[Session]:
        """Yield a session in a write transaction, and commit it at the end of the block.

        Transactions with the same `lock` are serialised across processes. `durable=False` skips the disk
        sync, for state that the sweeper rebuilds after a power failure. Unless `allow_idle` is set,
        PostgreSQL aborts a transaction that stays idle, so keep slow work outside the block.
        """
        with self._write_lock, Session(self.engine, expire_on_commit=False) as session:
            session.info[_RESERVE_KEY] = self._reserve_bytes
            execute = session.connection().exec_driver_sql
            if self.is_sqlite:
                execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                execute("BEGIN IMMEDIATE")
            else:
                idle_timeout_ms = 0 if allow_idle else self._idle_timeout_ms
                # The timeout releases the locks of a process that hangs in the middle of a transaction.
                execute(
                    f"SELECT set_config('idle_in_transaction_session_timeout', '{idle_timeout_ms}', true)"
                    + ("" if durable else ", set_config('synchronous_commit', 'off', true)")
                    + (f", pg_advisory_xact_lock({lock.value})" if lock else "")
                )
            yield session
            changed_ids = session.info.get(CHANGES_CHANNEL, ())
            if not self.is_sqlite:
                for resource_id in changed_ids:
                    session.execute(select(func.pg_notify(CHANGES_CHANNEL, resource_id)))
            session.commit()
        for resource_id in changed_ids:
            for listener in self.listeners:
                listener(resource_id)

    def truncate_write_ahead_log(self) -> None:
        """Truncate SQLite's write-ahead log, which would otherwise retain copies of deleted rows."""
        if self.is_sqlite:
            with self._write_lock, self.engine.connect() as connection:
                # Wait only briefly for a long reader, such as a backup, because the wait blocks all writers.
                connection.detach()
                connection.exec_driver_sql("PRAGMA busy_timeout = 1000")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


def notify_change(session: Session, *resource_ids: str) -> None:
    """Notify the requests that wait on `resource_ids`, once this transaction has committed."""
    session.info.setdefault(CHANGES_CHANNEL, set()).update(resource_ids)


def require_disk_space(session: Session, byte_count: int) -> None:
    """Raise ENOSPC if writing `byte_count` bytes would use the reserved disk space.

    PostgreSQL shuts down when its write-ahead log cannot grow, so on a shared disk Ogive must fail first.
    """
    # The data is written twice: to the write-ahead log and to the table.
    reserve_bytes = session.info.get(_RESERVE_KEY)
    if reserve_bytes and shutil.disk_usage(tempfile.gettempdir()).free - 2 * byte_count < reserve_bytes:
        raise OSError(errno.ENOSPC, "The remaining disk space is reserved for the database")


def _set_result_format(cursor: Any, context: Any, **_: Any) -> None:
    """Fetch results in binary format if the query has the option `binary`. The default is hexadecimal."""
    if context.execution_options.get("binary"):
        cursor.format = _BINARY_FORMAT


def _roll_back_sqlite(connection: sqlite3.Connection, *_: object) -> None:
    """Roll back a connection that returns to the pool.

    SQLite keeps the transaction and its write lock after a failed COMMIT, but SQLAlchemy assumes it ended.
    """
    connection.rollback()


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    if connection.execute("PRAGMA page_count").fetchone() == (0,):
        connection.executescript("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL;")
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 33554432;"
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
    )
