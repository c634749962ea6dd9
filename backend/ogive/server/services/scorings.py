"""Scores new students against a stored fit."""

import json
from datetime import datetime
from functools import partial
from typing import Annotated, Any

from anyio import to_thread
from pydantic import Field

from ogive.data.arrays import Abilities, StudentScores
from ogive.data.limits import check_byte_count
from ogive.errors import InputError
from ogive.importing.joining.sources import Source, separate_keys
from ogive.reports.students import build_student_page
from ogive.schemas.base import Document
from ogive.schemas.models import ModelName
from ogive.schemas.reading import Assumption, Reading
from ogive.schemas.students import StudentPage
from ogive.server.services.outputs import Outputs
from ogive.server.services.paging import Page, Paging, read_page
from ogive.server.services.parse_slots import run_in_parse_slot
from ogive.server.services.service import Service
from ogive.server.services.students import StudentQuery, export_student_table, query_students
from ogive.server.services.uploads import Upload
from ogive.server.services.waiting import JobWaiter
from ogive.server.store.analyses import RESULT_JOB, AnalysisRow, ScoringRow
from ogive.server.store.blobs import add_with_blobs
from ogive.server.store.jobs import Job
from ogive.server.store.resources import select_owned_resources
from ogive.tasks.spreadsheets import TableFormat


class StudentAnswers(Document):
    id: Annotated[str, Field(coerce_numbers_to_str=True)] | None = None
    answers: dict[str, str | float | None]
    """By item name, what the analysed file would hold: the option chosen if it has a key, else the mark.
    An item that is absent or null was not shown. An empty text is a blank, and counts as the class's did."""
    points: dict[str, Annotated[float, Field(ge=0, le=1e6)] | None] = {}
    """By item name, the marks earned on items that are not in `answers`, whatever the analysed file held."""
    version: Annotated[str, Field(coerce_numbers_to_str=True, max_length=200)] | None = None
    """The version that the student sat, where the exam has a key or items for each version."""


class ScoreRequest(Document):
    model: ModelName | None = None
    """Null: the result's `scoring_model`."""
    students: Annotated[list[StudentAnswers], Field(min_length=1, max_length=10_000)]


class Scoring(Document):
    id: str
    analysis_id: str
    created_at: datetime
    model: ModelName
    file_name: str
    persons: int
    assumptions: list[Assumption]


async def score_answers(waiter: JobWaiter, outputs: Outputs, request: ScoreRequest) -> StudentPage:
    """Score the students of `request` in a fit process, and store nothing."""
    model = await to_thread.run_sync(outputs.resolve_scoring_model, request.model)
    students = [student.model_dump(exclude_none=True) for student in request.students]
    job = await to_thread.run_sync(
        _build_scoring_job, outputs, "score-answers", model, {"students": students}
    )
    scores_blob, abilities_blob = await waiter.run_urgent_job(outputs.analysis, job, "students", "abilities")
    scores, abilities = StudentScores.from_bytes(scores_blob), Abilities.from_bytes(abilities_blob)
    return await to_thread.run_sync(lambda: build_student_page(scores, model, abilities, limit=len(students)))


async def score_file(
    waiter: JobWaiter,
    outputs: Outputs,
    uploads: list[Upload],
    key: Upload | None,
    reading: Reading,
    model: ModelName | None,
    ignore_key_file: bool,
) -> Scoring:
    """Score the responses among `uploads` in a fit process, and store that as a child of the analysis."""
    service, analysis = outputs.service, outputs.analysis
    file, found_key = await to_thread.run_sync(_select_response_file, uploads, reading)
    model = await to_thread.run_sync(outputs.resolve_scoring_model, model)
    job = await to_thread.run_sync(_build_scoring_job, outputs, "score-file", model, {"file_name": file.name})
    inputs = {
        "file": file.data,
        "reading": reading.model_dump_json().encode(),
    }
    if key:
        inputs["key"] = await to_thread.run_sync(key.stream.read)
    elif found_key and not ignore_key_file:
        inputs["key"] = found_key
    scores_blob, abilities_blob, summary = await waiter.run_urgent_job(
        analysis, job, "students", "abilities", "summary", **inputs
    )

    def store_scoring() -> Scoring:
        row = ScoringRow(owner_id=analysis.owner_id, parent_id=analysis.id, summary=json.loads(summary))
        with service.database.write() as session:
            add_with_blobs(session, row, {"students": scores_blob, "abilities": abilities_blob})
        return build_scoring(row)

    return await to_thread.run_sync(store_scoring)


def _select_response_file(uploads: list[Upload], reading: Reading) -> tuple[Source, bytes | None]:
    """Return the one response file among `uploads`, and the content of its key file or None."""
    byte_count = sum(upload.byte_count for upload in uploads)
    check_byte_count(byte_count)
    sources = [Source(upload.file_name, upload.read_content()) for upload in uploads]
    if len(sources) == 1:
        return sources[0], None
    sources, keys = run_in_parse_slot(byte_count, partial(separate_keys, sources, reading, None))
    if len(sources) > 1:
        raise InputError(f"{len(sources)} of these files hold students’ answers. Score one at a time.")
    return sources[0], keys[0] and keys[0].data


def list_scorings(service: Service, analysis: AnalysisRow, paging: Paging) -> Page[Scoring]:
    query = select_owned_resources(ScoringRow, analysis.owner_id).where(ScoringRow.parent_id == analysis.id)
    return read_page(service.database, query, paging, lambda _, rows: [build_scoring(row) for row in rows])


def build_scoring(row: ScoringRow) -> Scoring:
    return Scoring(id=row.id, analysis_id=row.parent_id, created_at=row.created_at, **row.summary)


def list_scored_students(service: Service, scoring: ScoringRow, query: StudentQuery) -> StudentPage:
    scores = service.load_arrays(StudentScores, scoring.id, "students")
    abilities = service.load_arrays(Abilities, scoring.id, "abilities")
    return query_students(scores, scoring.summary["model"], abilities, query)


async def export_scored_students(waiter: JobWaiter, scoring: ScoringRow, format: TableFormat) -> bytes:
    blobs = {name: (scoring.id, name) for name in ("students", "abilities")}
    return await export_student_table(waiter, scoring, scoring.summary["persons"], blobs, format)


def _build_scoring_job(outputs: Outputs, job_kind: str, model: ModelName, parameters: dict[str, Any]) -> Job:
    blobs = {
        "result": outputs.get_address(RESULT_JOB, "result"),
        "draws": outputs.get_address(model, "draws"),
    }
    if outputs.load_outline().scoring_rules is None:
        blobs["class_file"] = (outputs.analysis.dataset_id, "file")
        blobs["class_reading"] = (str(outputs.analysis.parent_id), "reading")
    return Job(kind=job_kind, parameters={"model": model, **parameters}, blobs=blobs)
