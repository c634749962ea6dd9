"""Column types and naming conventions that behave identically on SQLite and PostgreSQL.

Every table and column states its stored name, and constraint names derive from those, so classes and
attributes can be renamed without a migration.
"""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar

from sqlalchemy import JSON, DateTime, Dialect, Double, ForeignKey, MetaData, Text, TypeDecorator
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.orm import DeclarativeBase, mapped_column
from sqlalchemy.sql.functions import FunctionElement


def generate_id() -> str:
    return secrets.token_hex(10)


def get_utc_now() -> datetime:
    return datetime.now(UTC)


class StorableText(TypeDecorator[str]):
    """Text with NUL (rejected by PostgreSQL) and lone surrogates (rejected by both) replaced."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd").encode(errors="replace").decode()


class UtcTime(TypeDecorator[datetime]):
    """A timestamp that loads as UTC. SQLite drops the time zone, and PostgreSQL returns the session's."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class DatabaseClock(FunctionElement[float]):
    """Unix time by the database's clock. Leases use it, so workers' clocks need not be synchronised."""

    type = Double()
    inherit_cache = True


@compiles(DatabaseClock, "postgresql")
def _compile_postgresql_clock(*_: Any, **__: Any) -> str:
    return "date_part('epoch', clock_timestamp())"


@compiles(DatabaseClock, "sqlite")
def _compile_sqlite_clock(*_: Any, **__: Any) -> str:
    # 2440587.5 is the Julian day of the Unix epoch.
    return "((julianday('now') - 2440587.5) * 86400)"


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {
        str: StorableText,
        float: Double,
        datetime: UtcTime,
        dict[str, Any]: JSON,
    }


def create_cascading_key(column: str, **options: Any) -> ForeignKey:
    """Return a foreign key to `column` with ON DELETE CASCADE."""
    return ForeignKey(column, ondelete="CASCADE", **options)


PrimaryId = Annotated[str, mapped_column(primary_key=True, default=generate_id)]
CreationTime = Annotated[datetime, mapped_column(default=get_utc_now)]
