"""Describes how each analysed reading of a dataset differs from the one analysed before it."""

from collections.abc import Iterator

from sqlalchemy import exists, select
from sqlalchemy.orm import aliased

from ogive.importing.notes import format_count, format_list, truncate
from ogive.schemas.base import Document
from ogive.schemas.reading import Reading
from ogive.server.services.paging import Page, Paging
from ogive.server.services.service import Service
from ogive.server.store.datasets import DatasetRow, ReadingRow, select_withdrawn_readings
from ogive.server.store.resources import Resource

_MAX_LISTED_ITEMS = 3
_DESCRIBED_FIELDS = {"key", "version_keys", "maxima", "dropped", "rows", "files"}
_FIELD_LABELS = {
    "blanks": "rule for empty answers",
    "columns": "roles of columns",
    "header_rows": "headings",
    "label": "name of a class",
    "meanings": "meaning of cells",
}


class ReadingCorrection(Document):
    reading_id: str
    number: int
    """0 for the first reading that was analysed, then 1, 2 and so on."""
    changes: list[str]
    """What differs from the reading analysed before it, in words."""


def list_corrections(service: Service, dataset: DatasetRow, paging: Paging) -> Page[ReadingCorrection]:
    """Return the readings that have an analysis, newest first, without those of cancelled rescores."""
    child = aliased(Resource)
    query = select(ReadingRow.id).where(
        ReadingRow.parent_id == dataset.id,
        ReadingRow.id.not_in(select_withdrawn_readings([dataset.id])),
        exists().where(child.parent_id == ReadingRow.id, child.type == "analyses"),
    )
    with service.database.read() as session:
        ids = list(session.scalars(query.order_by(ReadingRow.created_at)))

    def build_correction(number: int) -> ReadingCorrection:
        pair = [
            service.load_document(Reading, ids[index], "reading") for index in (max(number - 1, 0), number)
        ]
        changes = [*dict.fromkeys(_describe_changes(*pair))]
        return ReadingCorrection(reading_id=ids[number], number=number, changes=changes)

    numbers = range(len(ids))[::-1][paging.offset : paging.offset + paging.limit]
    return Page(
        items=[*map(build_correction, numbers)], total=len(ids), offset=paging.offset, limit=paging.limit
    )


def _describe_changes(before: Reading, after: Reading) -> Iterator[str]:
    def list_changed[V](old: dict[str, V], new: dict[str, V]) -> list[str]:
        return [name for name in old | new if old.get(name) != new.get(name)]

    keys = [("", before.key, after.key)] + [
        (f" in “{version}”", before.version_keys.get(version, {}), after.version_keys.get(version, {}))
        for version in before.version_keys | after.version_keys
    ]
    for scope, old, new in keys:
        if len(names := list_changed(old, new)) > _MAX_LISTED_ITEMS:
            yield f"new key for {format_count(len(names), 'question')}{scope}"
            continue
        for name in names:
            accepted = truncate(" or ".join(new.get(name, []))) or "as in the file"
            yield f"key of {format_list([name])}{scope} is {accepted}"
    for names, effect in (
        (sorted({*after.dropped} - {*before.dropped}), "left out"),
        (sorted({*before.dropped} - {*after.dropped}), "brought back"),
        (list_changed(before.maxima, after.maxima), "given other full marks"),
    ):
        if names:
            yield f"{format_list(names, _MAX_LISTED_ITEMS)} {effect}"
    old_rows, new_rows = before.rows or {}, after.rows or {}
    if rows := [row for row in sorted(old_rows | new_rows) if old_rows.get(row) != new_rows.get(row)]:
        effect = "left out" if all(new_rows.get(row) == "ignored" for row in rows) else "given another role"
        yield f"row{'s' * (len(rows) > 1)} {format_list(rows, _MAX_LISTED_ITEMS)} {effect}"
    for name, value in after:
        if name not in _DESCRIBED_FIELDS and value != getattr(before, name):
            yield f"{_FIELD_LABELS.get(name, 'reading of the file')} changed"
    for number, pair in enumerate(zip(before.files or [], after.files or [], strict=False), 1):
        yield from (f"{change} (file {number})" for change in _describe_changes(*pair))
