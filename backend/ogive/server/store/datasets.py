"""Uploaded files and their readings."""

import json
from typing import Any

from sqlalchemy import BigInteger, Select, exists, false, func, select, update
from sqlalchemy.orm import Mapped, Session, aliased, mapped_column

from ogive.data.validation import require_analysable
from ogive.errors import InputError
from ogive.importing.joining.sources import Source
from ogive.importing.reader import ImportResult
from ogive.server.store.analyses import RESULT_JOB
from ogive.server.store.base import generate_id
from ogive.server.store.blobs import read_blob, read_blobs
from ogive.server.store.errors import Conflict, NotFound
from ogive.server.store.jobs import Job
from ogive.server.store.resources import Resource, ResourceId


class DatasetRow(Resource):
    """An uploaded file, or the files of several classes. A key file's content is stored in the reading.

    Blobs: `file`, the uploaded bytes; with several files also `file/1` and so on, and `file_names`.
    """

    __tablename__ = "datasets"
    display_name = "dataset"

    id: Mapped[ResourceId] = mapped_column("id")
    name: Mapped[str] = mapped_column("name")
    file_name: Mapped[str] = mapped_column("file_name")
    file_bytes: Mapped[int] = mapped_column("file_bytes", BigInteger)


class ReadingRow(Resource):
    """An immutable child of its dataset.

    Blobs: `reading`, `preview`, and `matrix` unless the importer has unanswered prompts.
    """

    __tablename__ = "readings"
    display_name = "reading"

    id: Mapped[ResourceId] = mapped_column("id")
    summary: Mapped[dict[str, Any]] = mapped_column("summary")
    """The fields of the preview that lists show."""
    partial_credit: Mapped[bool] = mapped_column("partial_credit")
    validation_error: Mapped[str | None] = mapped_column("obstacle")
    """The reason why the reading cannot be analysed, or None."""
    provisional: Mapped[bool] = mapped_column("provisional", default=False, server_default=false())
    """True if a rescore created it. It is then withdrawn while all its analyses are cancelled."""


def build_file_blobs(sources: list[Source]) -> dict[str, bytes]:
    blobs = {_get_file_blob_name(index): source.data for index, source in enumerate(sources)}
    names = json.dumps([source.name for source in sources]).encode()
    return blobs | {"file_names": names} if len(sources) > 1 else blobs


def list_file_names(session: Session, dataset: DatasetRow) -> list[str]:
    names = read_blobs(session, dataset.id, "file_names").get("file_names")
    return json.loads(names) if names else [dataset.file_name]


def read_source(session: Session, dataset: DatasetRow, file_index: int) -> Source:
    """Return one of the dataset's files. Raise `NotFound` if `file_index` is out of range."""
    if file_index >= len(names := list_file_names(session, dataset)):
        raise NotFound(f"file_index is {file_index}, but the dataset's last file is {len(names) - 1}.")
    return Source(names[file_index], read_blob(session, dataset.id, _get_file_blob_name(file_index)))


def read_sources(session: Session, dataset: DatasetRow) -> list[Source]:
    return [read_source(session, dataset, index) for index in range(len(list_file_names(session, dataset)))]


def _get_file_blob_name(file_index: int) -> str:
    return f"file/{file_index}" if file_index else "file"


def prepare_reading(dataset: DatasetRow, import_result: ImportResult) -> tuple[ReadingRow, dict[str, bytes]]:
    """Return the row and blobs of a new reading. This is slow, so call it outside the transaction."""
    blobs = {
        "reading": import_result.reading.model_dump_json().encode(),
        "preview": import_result.preview.model_dump_json().encode(),
    }
    if import_result.matrix is not None:
        blobs["matrix"] = import_result.matrix.to_bytes()
    row = ReadingRow(
        id=generate_id(),
        owner_id=dataset.owner_id,
        parent_id=dataset.id,
        summary=import_result.preview.model_dump(
            mode="json", include={"persons", "items", "questions", "covariates"}
        ),
        partial_credit=import_result.matrix is not None and import_result.matrix.has_partial_credit,
    )
    try:
        require_analysable(import_result.require_matrix())
    except InputError as error:
        row.validation_error = str(error)
    else:
        row.validation_error = None
    return row, blobs


def select_withdrawn_readings(dataset_ids: list[str]) -> Select[str]:
    """Build a query for the IDs of these datasets' readings whose rescore was cancelled.

    This is derived from the jobs, so it changes in the transaction that cancels or restarts them.
    """
    reading, analysis = aliased(ReadingRow, flat=True), aliased(Resource)
    has_analysis = exists().where(
        analysis.parent_id == reading.id,
        Job.subject_id == analysis.id,
        Job.name == RESULT_JOB,
        Job.status != "cancelled",
    )
    return select(reading.id).where(reading.parent_id.in_(dataset_ids), reading.provisional, ~has_analysis)


def order_withdrawn_last[R: Resource](query: Select[R], table: type[R], dataset_id: str) -> Select[R]:
    """Order a query for children of a dataset's readings: newest first, but those of withdrawn ones last."""
    is_withdrawn = table.parent_id.in_(select_withdrawn_readings([dataset_id]))
    return query.order_by(None).order_by(is_withdrawn, table.created_at.desc(), table.id)


def keep_analysed_reading(session: Session, analysis_id: str, reading_id: str) -> None:
    """Make the reading permanent if this analysis of it ran to its end. Call before deleting the analysis."""
    has_ended = exists().where(
        Job.subject_id == analysis_id, Job.name == RESULT_JOB, Job.status.in_(("done", "failed"))
    )
    statement = update(ReadingRow).where(ReadingRow.id == reading_id, has_ended).values(provisional=False)
    session.connection().execute(statement)


def get_current_readings(session: Session, dataset_ids: list[str]) -> dict[str, ReadingRow]:
    """Return each dataset's current reading: the latest that is not withdrawn."""
    recency_rank = func.row_number().over(
        partition_by=Resource.parent_id, order_by=Resource.created_at.desc()
    )
    ranked = (
        select(Resource.id, recency_rank.label("recency_rank"))
        .where(Resource.parent_id.in_(dataset_ids), Resource.type == ReadingRow.__tablename__)
        .where(Resource.id.not_in(select_withdrawn_readings(dataset_ids)))
        .subquery()
    )
    rows = session.scalars(
        select(ReadingRow).join(ranked, ranked.c.id == ReadingRow.id).where(ranked.c.recency_rank == 1)
    )
    return {str(row.parent_id): row for row in rows}


def require_current_reading(session: Session, dataset: DatasetRow, reading_id: str | None) -> None:
    """Raise `Conflict` unless `reading_id` is None or current. Call it before adding a reading.

    The dataset stays locked until the transaction ends, so one of two concurrent corrections fails.
    """
    session.execute(select(Resource.id).where(Resource.id == dataset.id).with_for_update(key_share=True))
    if reading_id is not None and find_reading(session, dataset).id != reading_id:
        raise Conflict(
            "This exam has been corrected since, perhaps in another tab. "
            "Check its current state, then make your change again."
        )


def find_reading(session: Session, dataset: DatasetRow, reading_id: str | None = None) -> ReadingRow:
    """Return the dataset's reading `reading_id`, or its current reading. Raise `NotFound` if absent."""
    if reading_id is None:
        reading = get_current_readings(session, [dataset.id]).get(dataset.id)
    else:
        reading = session.scalar(select(ReadingRow).filter_by(id=reading_id, parent_id=dataset.id))
    if reading is None:
        raise NotFound("This dataset has no such reading.")
    return reading
