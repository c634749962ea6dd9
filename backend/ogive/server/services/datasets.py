"""Creates, reads, renames and deletes datasets."""

import re
from datetime import datetime
from typing import Literal

from sqlalchemy import exists, select

from ogive.importing.examples import EXAMPLES
from ogive.importing.joining.classes import prefix_errors
from ogive.importing.joining.sources import Source, build_title, separate_keys
from ogive.importing.reader import ImportResult, read_bytes
from ogive.importing.row_search import fold_for_search
from ogive.schemas.base import Document
from ogive.schemas.reading import OpenQuestion, Preview, Reading
from ogive.server.services.fields import Name
from ogive.server.services.paging import Page, Paging
from ogive.server.services.parse_slots import run_in_parse_slot
from ogive.server.services.service import Service
from ogive.server.services.uploads import Upload, read_upload
from ogive.server.store.analyses import AnalysisRow
from ogive.server.store.base import generate_id
from ogive.server.store.blobs import add_with_blobs
from ogive.server.store.database import AdvisoryLock
from ogive.server.store.datasets import (
    DatasetRow,
    ReadingRow,
    build_file_blobs,
    find_reading,
    get_current_readings,
    prepare_reading,
    read_source,
    read_sources,
)
from ogive.server.store.errors import Conflict, NotFound
from ogive.server.store.linkings import cancel_dependent_link_jobs, rename_linked_dataset
from ogive.server.store.resources import Resource, fetch_page, get_owned_resource, select_owned_resources

DatasetOrder = Literal["newest", "oldest", "name"]
type _Entry = tuple[str | None, list[Source], ImportResult]
"""A new dataset's name, or None to derive it from its files; the files; and their import."""


class DatasetSummary(Document):
    """The counts and questions are those of the current reading, which is the latest."""

    id: str
    name: str
    file_name: str
    """Several names are separated by commas."""
    file_bytes: int
    created_at: datetime
    reading_id: str
    persons: int
    items: int
    questions: list[OpenQuestion]
    """What the file does not settle. With none open, the dataset can be analysed at once."""
    covariates: list[str]
    partial_credit: bool


class Dataset(DatasetSummary):
    reading: Reading
    preview: Preview


class DatasetChange(Document):
    name: Name


class Example(Document):
    name: str
    title: str
    description: str
    group: str | None
    """A column worth comparing groups by."""


def create_dataset(
    service: Service,
    owner_id: str,
    files: list[Upload],
    key: Upload | None,
    reading: Reading,
    name: str | None,
) -> Dataset:
    """Parse and store `files`. Without `key`, any key files among them are recognised by their content."""

    def parse() -> Dataset:
        sources = [Source(file.file_name, file.read_content()) for file in files]
        sources, keys = separate_keys(sources, reading, key.read_content() if key else None)
        import_result = read_upload(sources, keys, reading)
        return _store_datasets(service, owner_id, [(name, sources, import_result)])[0]

    return run_in_parse_slot(sum(file.byte_count for file in files), parse)


def split_dataset(service: Service, dataset: DatasetRow) -> list[Dataset]:
    """Replace a dataset of several files with one dataset for each, which keeps that file's reading."""

    def parse() -> list[Dataset]:
        with service.database.read() as session:
            if session.scalar(select(exists().where(AnalysisRow.dataset_id == dataset.id))):
                raise Conflict("This exam has analyses. Upload its files one at a time instead.")
            sources, reading_id = read_sources(session, dataset), find_reading(session, dataset).id
        if not (readings := service.load_document(Reading, reading_id, "reading").files):
            raise Conflict("This exam has only one file.")
        entries: list[_Entry] = []
        for source, reading in zip(sources, readings, strict=True):
            with prefix_errors(source):
                import_result = read_upload([source], [None], reading.replace_fields(label=None))
            entries.append((None, [source], import_result))
        datasets = _store_datasets(service, dataset.owner_id, entries)
        delete_dataset(service, dataset)
        return datasets

    return run_in_parse_slot(dataset.file_bytes, parse)


def list_examples() -> list[Example]:
    return [
        Example(name=name, title=example.title, description=example.description, group=example.group)
        for name, example in EXAMPLES.items()
    ]


def create_example_dataset(service: Service, owner_id: str, example_name: str) -> Dataset:
    if (example := EXAMPLES.get(example_name)) is None:
        raise NotFound(f"There is no such example. There are: {', '.join(EXAMPLES)}.")
    content = example.content()
    entry = (example.title, [Source(example.filename, content)], read_bytes(content))
    return _store_datasets(service, owner_id, [entry])[0]


def list_datasets(
    service: Service, owner_id: str, paging: Paging, search: str, order: DatasetOrder
) -> Page[DatasetSummary]:
    # SQLite and PostgreSQL differ in case folding and collation, so names are compared here.
    query = select_owned_resources(DatasetRow, owner_id)
    with service.database.read() as session:
        if search or order != "newest":
            words = fold_for_search(search).split()
            rows = [
                row
                for row in session.scalars(query)
                if all(word in fold_for_search(f"{row.name} {row.file_name}") for word in words)
            ]
            rows = (
                sorted(rows, key=_get_name_sort_key)
                if order == "name"
                else rows[:: -1 if order == "oldest" else 1]
            )
            rows, total = rows[paging.offset : paging.offset + paging.limit], len(rows)
        else:
            rows, total = fetch_page(session, query, paging.offset, paging.limit)
        readings = get_current_readings(session, [row.id for row in rows])
    items = [_build_summary(row, readings[row.id]) for row in rows if row.id in readings]
    return Page(items=items, total=total, offset=paging.offset, limit=paging.limit)


def _get_name_sort_key(dataset: DatasetRow) -> list[str | int]:
    """Return a key that puts "Quiz 2" before "Quiz 10"."""
    parts = re.split(r"(\d+)", fold_for_search(dataset.name))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def read_dataset(service: Service, dataset: DatasetRow) -> Dataset:
    with service.database.read() as session:
        reading = find_reading(session, dataset)
    return Dataset(
        **dict(_build_summary(dataset, reading)),
        reading=service.load_document(Reading, reading.id, "reading"),
        preview=service.load_document(Preview, reading.id, "preview"),
    )


def rename_dataset(service: Service, owner_id: str, dataset_id: str, name: str) -> Dataset:
    with service.database.write() as session:
        dataset = get_owned_resource(session, DatasetRow, dataset_id, owner_id)
        dataset.name = name
        rename_linked_dataset(session, dataset.id, name)
    return read_dataset(service, dataset)


def delete_dataset(service: Service, dataset: DatasetRow) -> None:
    with service.database.write(AdvisoryLock.DISPATCH) as session:
        cancel_dependent_link_jobs(session, dataset.id)
    service.delete_resource(dataset.id)


def read_dataset_file(service: Service, dataset: DatasetRow, file_index: int) -> Source:
    with service.database.read() as session:
        return read_source(session, dataset, file_index)


def _store_datasets(service: Service, owner_id: str, entries: list[_Entry]) -> list[Dataset]:
    """Store all `entries` in one transaction."""
    resources: list[tuple[Resource, dict[str, bytes]]] = []
    datasets = []
    for name, sources, import_result in entries:
        file_names = [source.name for source in sources]
        dataset = DatasetRow(
            id=generate_id(),
            owner_id=owner_id,
            name=name or build_title(file_names),
            file_name=", ".join(file_names),
            file_bytes=sum(len(source.data) for source in sources),
        )
        reading, blobs = prepare_reading(dataset, import_result)
        resources += [(dataset, build_file_blobs(sources)), (reading, blobs)]
        datasets.append((dataset, reading, import_result))
    with service.database.write() as session:
        for resource, blobs in resources:
            add_with_blobs(session, resource, blobs)
    return [
        Dataset(**dict(_build_summary(dataset, reading)), reading=result.reading, preview=result.preview)
        for dataset, reading, result in datasets
    ]


def _build_summary(dataset: DatasetRow, reading: ReadingRow) -> DatasetSummary:
    return DatasetSummary(
        id=dataset.id,
        name=dataset.name,
        file_name=dataset.file_name,
        file_bytes=dataset.file_bytes,
        created_at=dataset.created_at,
        reading_id=reading.id,
        partial_credit=reading.partial_credit,
        **reading.summary,
    )
