"""Storage exceptions, and the classification of database errors."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc
from sqlalchemy.orm.exc import ObjectDeletedError, StaleDataError

from ogive.logs import get_error_code

DISK_FULL_MESSAGE = "The server's disk is full, so nothing was stored. Free some space and try again."

_TRANSIENT_SQLITE_CODES = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL")
_TRANSIENT_SQLSTATES = (
    "080",  # connection exceptions, except 08P01 (protocol_violation)
    "25006",  # read_only_sql_transaction, as during a failover
    "25P03",  # idle_in_transaction_session_timeout
    "40001",  # serialization_failure
    "40P01",  # deadlock_detected
    "53300",  # too_many_connections
    "55P03",  # lock_not_available
    "57P0",  # shutdown, crash and start-up of the server
)
_DISK_FULL_SQLSTATE = "53100"
_FOREIGN_KEY_CODES = ("SQLITE_CONSTRAINT_FOREIGNKEY", "23503")
_UNIQUE_CODES = ("SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY", "23505")


class NotFound(LookupError):
    """The resource does not exist or belongs to another user. Callers cannot distinguish the two."""


class Conflict(Exception):
    """The request conflicts with the current state. The message gives the reason."""


def is_transient_error(error: BaseException) -> bool:
    """Return True if the database is unreachable, locked or restarting, so that a retry can succeed.

    The exception's class cannot tell: both drivers raise `OperationalError` for permanent errors too.
    """
    if not isinstance(error, exc.DBAPIError):
        return isinstance(error, exc.TimeoutError)  # The connection pool is exhausted.
    if error.connection_invalidated:
        return True
    if code := get_error_code(error):
        return code.startswith(_TRANSIENT_SQLITE_CODES + _TRANSIENT_SQLSTATES)
    # libpq reports a failed connection attempt without a SQLSTATE.
    return isinstance(error, exc.OperationalError) and error.statement is None


@contextmanager
def suppress_transient_errors() -> Iterator[None]:
    try:
        yield
    except exc.SQLAlchemyError as error:
        if not is_transient_error(error):
            raise


def is_concurrent_delete(error: BaseException) -> bool:
    """Return True if a write failed because a row that it updates or references was deleted."""
    return (
        isinstance(error, (StaleDataError, ObjectDeletedError)) or get_error_code(error) in _FOREIGN_KEY_CODES
    )


def is_unique_violation(error: BaseException) -> bool:
    return get_error_code(error) in _UNIQUE_CODES


def is_disk_full(error: BaseException | None) -> bool:
    """Return True if `error` or one of its causes reports a full disk or an exceeded quota."""
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        or getattr(error, "sqlite_errorcode", None)
        in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
        or getattr(error, "sqlstate", None) == _DISK_FULL_SQLSTATE
        or is_disk_full(error.__cause__)
    )
