"""Adds and reads the readings of a dataset."""

from datetime import datetime

from ogive.errors import InputError
from ogive.importing.joining.classes import inherit_fields
from ogive.importing.joining.reader import read_files
from ogive.importing.row_search import search_rows
from ogive.schemas.base import Document
from ogive.schemas.reading import OpenQuestion, Preview, PreviewRow, Reading
from ogive.server.services.datasets import read_dataset_file
from ogive.server.services.paging import Page, Paging, read_page
from ogive.server.services.parse_slots import run_in_parse_slot
from ogive.server.services.service import Service
from ogive.server.store.blobs import add_with_blobs
from ogive.server.store.datasets import (
    DatasetRow,
    ReadingRow,
    find_reading,
    prepare_reading,
    read_sources,
    require_current_reading,
    select_withdrawn_readings,
)
from ogive.server.store.resources import select_owned_resources


class ReadingSummary(Document):
    id: str
    created_at: datetime
    persons: int
    items: int
    questions: list[OpenQuestion]
    covariates: list[str]
    partial_credit: bool


class StoredReading(ReadingSummary):
    reading: Reading
    preview: Preview


def add_reading(
    service: Service,
    dataset: DatasetRow,
    reading: Reading,
    base_reading_id: str | None,
    key: bytes | None = None,
    key_file_index: int | None = None,
) -> StoredReading:
    """Parse the dataset's files with `reading`, and store the result as the current reading.

    Raise `Conflict` if `base_reading_id` is given and is no longer the current reading.
    """
    row, blobs = reparse_dataset(service, dataset, reading, key, key_file_index)
    with service.database.write() as session:
        require_current_reading(session, dataset, base_reading_id)
        add_with_blobs(session, row, blobs)
    return _load_stored_reading(service, row)


def add_key_file(
    service: Service, dataset: DatasetRow, key: bytes, file_index: int | None, base_reading_id: str | None
) -> StoredReading:
    """Add a reading that combines the current one with the key file `key`, for one file or for all."""
    reading = _load_current_reading(service, dataset)
    return add_reading(service, dataset, reading, base_reading_id, key, file_index)


def list_rows(
    service: Service, dataset: DatasetRow, file_index: int, search: str, paging: Paging
) -> Page[PreviewRow]:
    reading = _load_current_reading(service, dataset)

    def parse() -> Page[PreviewRow]:
        content = read_dataset_file(service, dataset, file_index).data
        file_reading = inherit_fields(reading.files[file_index], reading) if reading.files else reading
        rows, total = search_rows(content, file_reading, search, paging.offset, paging.limit)
        return Page(items=rows, total=total, offset=paging.offset, limit=paging.limit)

    return run_in_parse_slot(dataset.file_bytes, parse)


def list_readings(service: Service, dataset: DatasetRow, paging: Paging) -> Page[ReadingSummary]:
    query = select_owned_resources(ReadingRow, dataset.owner_id).where(
        ReadingRow.parent_id == dataset.id, ReadingRow.id.not_in(select_withdrawn_readings([dataset.id]))
    )
    return read_page(service.database, query, paging, lambda _, rows: [_build_summary(row) for row in rows])


def read_stored_reading(service: Service, dataset: DatasetRow, reading_id: str) -> StoredReading:
    with service.database.read() as session:
        row = find_reading(session, dataset, reading_id)
    return _load_stored_reading(service, row)


def reparse_dataset(
    service: Service,
    dataset: DatasetRow,
    reading: Reading,
    key: bytes | None = None,
    key_file_index: int | None = None,
) -> tuple[ReadingRow, dict[str, bytes]]:
    """Parse the dataset's files with `reading`, and return the unsaved row and its blobs."""

    def parse() -> tuple[ReadingRow, dict[str, bytes]]:
        with service.database.read() as session:
            sources = read_sources(session, dataset)
        if (key_file_index or 0) >= len(sources):
            raise InputError(
                f"file_index is {key_file_index}, but the dataset's last file is {len(sources) - 1}."
            )
        keys = [key if key_file_index in (None, index) else None for index in range(len(sources))]
        return prepare_reading(dataset, read_files(sources, keys, reading))

    return run_in_parse_slot(dataset.file_bytes + len(key or b""), parse)


def _load_current_reading(service: Service, dataset: DatasetRow) -> Reading:
    with service.database.read() as session:
        row = find_reading(session, dataset)
    return service.load_document(Reading, row.id, "reading")


def _build_summary(row: ReadingRow) -> ReadingSummary:
    return ReadingSummary(
        id=row.id, created_at=row.created_at, partial_credit=row.partial_credit, **row.summary
    )


def _load_stored_reading(service: Service, row: ReadingRow) -> StoredReading:
    return StoredReading(
        **dict(_build_summary(row)),
        reading=service.load_document(Reading, row.id, "reading"),
        preview=service.load_document(Preview, row.id, "preview"),
    )
