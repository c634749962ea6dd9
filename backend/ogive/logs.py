"""Structured logging: one JSON object per line on standard error, without content from users' files."""

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import PurePath

_logger = logging.getLogger("ogive")

MAX_TRACE_FRAMES = 12


def log(event: str, level: int = logging.INFO, error: BaseException | None = None, **fields: object) -> None:
    _logger.log(level, event, exc_info=error, extra={"fields": fields})


def get_error_code(error: BaseException) -> str | None:
    """Return the SQLSTATE or SQLite result code of a database error, or None for other errors."""
    driver_error = getattr(error, "orig", error)
    return getattr(driver_error, "sqlstate", None) or getattr(driver_error, "sqlite_errorname", None)


def describe_error(error: BaseException) -> dict[str, object]:
    """Return an exception's type, database error code and stack. Omit its message, which can quote a cell."""
    # SQLAlchemy's frames would displace the frame that ran the statement.
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if "sqlalchemy" not in PurePath(frame.filename).parts
    ]
    code = get_error_code(error)
    return {
        "error": f"{type(error).__module__}.{type(error).__qualname__}",
        **({"code": code} if code else {}),
        "trace": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames[-MAX_TRACE_FRAMES:]],
    }


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage().strip(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            entry |= describe_error(record.exc_info[1])
        return json.dumps(entry, default=str)


def configure_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    _logger.setLevel(level.upper())
    # Its warnings quote bytes of the upload; the request's log entry already records the rejection.
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
