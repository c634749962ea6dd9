"""Starts, rescores, reads and deletes analyses."""

from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field
from sqlalchemy.orm import Session

from ogive.data.groups import assign_groups
from ogive.data.matrix import ResponseMatrix
from ogive.data.validation import require_analysable
from ogive.errors import InputError
from ogive.schemas.base import Document
from ogive.schemas.fit import Fit
from ogive.schemas.models import ModelName
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.reading import Reading
from ogive.schemas.result import Result
from ogive.server.jobs.analysis import build_analysis_jobs
from ogive.server.services.fields import Id
from ogive.server.services.item_documents import defer_fit_items, defer_items, dump_with_items
from ogive.server.services.link_jobs import plan_carried_link, refresh_names
from ogive.server.services.outputs import open_fit, open_result
from ogive.server.services.paging import Page, Paging
from ogive.server.services.readings import reparse_dataset
from ogive.server.services.service import Service
from ogive.server.services.states import DatasetWork, JobState, WorkReader, WorkRecord, build_job_states
from ogive.server.services.submission import Submission
from ogive.server.store.analyses import RESULT_JOB, AnalysisRow
from ogive.server.store.base import generate_id
from ogive.server.store.blobs import add_with_blobs, read_blob, read_small_blobs
from ogive.server.store.database import AdvisoryLock
from ogive.server.store.datasets import (
    DatasetRow,
    ReadingRow,
    find_reading,
    keep_analysed_reading,
    order_withdrawn_last,
    require_current_reading,
)
from ogive.server.store.jobs import Job
from ogive.server.store.linkings import LinkingRow, cancel_dependent_link_jobs
from ogive.server.store.resources import get_owned_resource, select_owned_resources


class AnalysisRequest(AnalysisOptions):
    dataset_id: Id
    reading_id: Id | None = None
    """Null: the dataset's current reading."""
    source_id: Id | None = Field(None, exclude_if=lambda value: value is None)
    """The dataset's analysis whose link is carried over, if it has one. Null: the latest analysis of the
    same reading, or else of the dataset."""


class Correction(Document):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    key: dict[str, Annotated[list[str], Field(min_length=1)] | str] = {}
    """The accepted answer or answers by question, as in a finding's `suggested_key`."""
    dropped: list[str] = []
    """Questions to leave out."""
    version_keys: dict[str, dict[str, Annotated[list[str], Field(min_length=1)]]] = Field(
        {}, exclude_if=lambda value: not value
    )
    """Accepted answers by version or class, then by question, where these have keys of their own."""
    base_reading_id: Id | None = Field(None, exclude_if=lambda value: value is None)
    """Send the analysis's `reading_id` to get a 409 if the dataset has been corrected since."""


class AnalysisSummary(DatasetWork):
    options: AnalysisOptions
    models: list[ModelName]
    recommended: ModelName | None


class Analysis(AnalysisSummary):
    jobs: list[JobState]
    """One for each model, then the `conclusion` that compares them."""
    fits: list[Fit]
    """The fits so far, not yet compared. Empty once there is a `result`, which holds them all."""
    result: Result | None


def start_analysis(
    service: Service, owner_id: str, request: AnalysisRequest, idempotency_key: str | None
) -> bytes:
    submission = Submission(service, owner_id, idempotency_key, request)
    if existing_id := submission.find_existing_id():
        return read_analysis(service, owner_id, existing_id)
    options = AnalysisOptions.model_validate(request.model_dump(include=set(AnalysisOptions.model_fields)))
    with service.database.read() as session:
        dataset = get_owned_resource(session, DatasetRow, request.dataset_id, owner_id)
        reading = find_reading(session, dataset, request.reading_id)
        source_id = _find_source_id(session, reading, request.source_id)
        blob_names = ["reading", "matrix"] if options.group else ["reading"]
        blobs = {
            name: read_blob(session, reading.id, name) for name in blob_names if not reading.validation_error
        }
    plan = _plan_analysis(service, dataset, reading, blobs, options, source_id)
    return read_analysis(service, owner_id, submission.start_jobs(plan.row, plan.jobs, plan.add_link))


def rescore_analysis(
    service: Service, analysis: AnalysisRow, correction: Correction, idempotency_key: str | None
) -> bytes:
    """Apply `correction` in a provisional reading, and analyse that with the options of `analysis`."""
    owner_id = analysis.owner_id
    submission = Submission(service, owner_id, idempotency_key, analysis.id, correction)
    if existing_id := submission.find_existing_id():
        return read_analysis(service, owner_id, existing_id)
    dataset = service.require_owned_resource(DatasetRow, analysis.dataset_id, owner_id)
    reading = service.load_document(Reading, str(analysis.parent_id), "reading")
    key = {
        item: [answers] if isinstance(answers, str) else answers for item, answers in correction.key.items()
    }
    version_keys = reading.version_keys | {
        version: reading.version_keys.get(version, {}) | entries
        for version, entries in correction.version_keys.items()
    }
    corrected = reading.replace_fields(
        key=reading.key | key, version_keys=version_keys, dropped=[*reading.dropped, *correction.dropped]
    )
    reading_row, blobs = reparse_dataset(service, dataset, corrected)
    reading_row.provisional = True
    options = AnalysisOptions.model_validate(analysis.options)
    plan = _plan_analysis(service, dataset, reading_row, blobs, options, analysis.id)

    def add_reading_and_link(session: Session) -> None:
        require_current_reading(session, dataset, correction.base_reading_id)
        add_with_blobs(session, reading_row, blobs)
        plan.add_link(session)

    return read_analysis(service, owner_id, submission.start_jobs(plan.row, plan.jobs, add_reading_and_link))


def list_analyses(
    service: Service, owner_id: str, paging: Paging, dataset_id: str | None, withdrawn_last: bool
) -> Page[AnalysisSummary]:
    return _READER.list_summaries(service, owner_id, paging, dataset_id, withdrawn_last)


def read_analysis(service: Service, owner_id: str, analysis_id: str, item_estimates: bool = True) -> bytes:
    """Return the JSON of an `Analysis`. Without `item_estimates`, every fit's `items` are empty."""
    summary, jobs = _READER.read_summary_and_jobs(service, owner_id, analysis_id)
    jobs_by_name = {job.name: job for job in jobs}
    job_states = build_job_states([jobs_by_name[name] for name in (*summary.models, RESULT_JOB)])
    if jobs_by_name[RESULT_JOB].status == "done":
        document = open_result(service, summary.id)
        analysis = Analysis(
            **dict(summary), jobs=job_states, fits=[], result=defer_fit_items(document.outline)
        )
        lists = list(document.iterate_lists())
    else:
        fitted_models = (model for model in summary.models if jobs_by_name[model].status == "done")
        documents = [open_fit(service, summary.id, model) for model in fitted_models]
        fits = [defer_items(fit.outline) for fit in documents]
        analysis = Analysis(**dict(summary), jobs=job_states, fits=fits, result=None)
        lists = [fit.iterate_blocks() for fit in documents]
    return dump_with_items(analysis, lists if item_estimates else [[] for _ in lists])


def delete_analysis(service: Service, analysis: AnalysisRow) -> None:
    with service.database.write(AdvisoryLock.DISPATCH) as session:
        keep_analysed_reading(session, analysis.id, str(analysis.parent_id))
        cancel_dependent_link_jobs(session, analysis.id)
    service.delete_resource(analysis.id)


def _find_source_id(session: Session, reading: ReadingRow, requested_id: str | None) -> str | None:
    """Return the ID of the analysis whose link a new analysis of `reading` inherits."""
    dataset_id = str(reading.parent_id)
    if requested_id:
        if get_owned_resource(session, AnalysisRow, requested_id, reading.owner_id).dataset_id != dataset_id:
            raise InputError("source_id: It must be an analysis of the dataset `dataset_id`.")
        return requested_id
    query = select_owned_resources(AnalysisRow, reading.owner_id).filter_by(dataset_id=dataset_id)
    source = session.scalar(query.filter_by(parent_id=reading.id).limit(1)) or session.scalar(
        order_withdrawn_last(query, AnalysisRow, dataset_id).limit(1)
    )
    return source.id if source else None


class _AnalysisPlan(NamedTuple):
    row: AnalysisRow
    jobs: list[Job]
    link: LinkingRow | None

    def add_link(self, session: Session) -> None:
        if self.link:
            refresh_names(session, self.link)
            session.add(self.link)


def _plan_analysis(
    service: Service,
    dataset: DatasetRow,
    reading: ReadingRow,
    blobs: dict[str, bytes],
    options: AnalysisOptions,
    source_id: str | None,
) -> _AnalysisPlan:
    """Build the rows of a new analysis. Of the reading's `blobs`, `matrix` is needed only with a group."""
    if reading.validation_error:
        raise InputError(reading.validation_error)
    has_partial_credit = reading.partial_credit
    if options.group:
        grouped_matrix = ResponseMatrix.from_bytes(blobs["matrix"]).with_covariate(options.group)
        require_analysable(grouped_matrix)
        assign_groups(grouped_matrix, options)
        has_partial_credit = grouped_matrix.has_partial_credit
    row = AnalysisRow(
        id=generate_id(),
        owner_id=dataset.owner_id,
        parent_id=reading.id,
        dataset_id=dataset.id,
        options=options.model_dump(mode="json"),
    )
    models = options.resolve_models(has_partial_credit)
    if source_id is None:
        return _AnalysisPlan(row, build_analysis_jobs(models), None)
    document = Reading.model_validate_json(blobs["reading"])
    link, link_jobs = plan_carried_link(
        service, source_id, row, dataset.name, document, list(models), has_partial_credit
    )
    return _AnalysisPlan(row, [*build_analysis_jobs(models), *link_jobs], link)


def _build_summaries(session: Session, records: list[WorkRecord[AnalysisRow]]) -> list[AnalysisSummary]:
    recommended = read_small_blobs(
        session, [record.row.id for record in records], f"{RESULT_JOB}/recommended"
    )
    return [
        AnalysisSummary(
            **fields,
            options=row.options,
            models=next(job for job in jobs if job.name == RESULT_JOB).parameters["models"],
            recommended=recommended.get(row.id, b"").decode() or None,
        )
        for row, jobs, fields in records
    ]


_READER = WorkReader(AnalysisRow, _build_summaries)
