"""Run by `ogive.server.store.migrate`, and by the `alembic` command when a migration is written."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import Connection, TypeDecorator

from ogive.server.store.database import Database
from ogive.server.store.tables import load_table_metadata
from ogive.settings import load_settings


def render_item(kind: str, item: Any, _: object) -> str | Literal[False]:
    """Render a `TypeDecorator` as its plain type, so that migrations do not depend on application types."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


def run_migrations(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=load_table_metadata(), render_item=render_item)
    context.run_migrations()


if connection := context.config.attributes.get("connection"):
    run_migrations(connection)
else:
    with Database.open(load_settings()).write() as session:
        run_migrations(session.connection())
