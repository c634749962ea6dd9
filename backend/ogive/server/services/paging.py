"""Offset pagination of query results."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Select
from sqlalchemy.orm import Session

from ogive.schemas.base import Document
from ogive.server.store.database import Database
from ogive.server.store.resources import fetch_page


@dataclass(frozen=True)
class Paging:
    offset: int
    limit: int


class Page[T](Document):
    items: list[T]
    total: int
    offset: int
    limit: int


def read_page[Row, Item](
    database: Database,
    query: Select[Row],
    paging: Paging,
    build_items: Callable[[Session, list[Row]], list[Item]],
) -> Page[Item]:
    """Return one page of `query`. `build_items` converts its rows, within the same transaction."""
    with database.read() as session:
        rows, total = fetch_page(session, query, paging.offset, paging.limit)
        return Page(items=build_items(session, rows), total=total, offset=paging.offset, limit=paging.limit)
