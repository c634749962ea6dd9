"""Starts and reads neural estimates of datasets, optionally compared with the Bayesian fit."""

from typing import Any, Self

from pydantic import model_validator
from sqlalchemy import select
from sqlalchemy.orm import Session

from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError
from ogive.schemas.base import Document
from ogive.schemas.neural import Design, Recipe
from ogive.schemas.neural_estimate import NeuralComparison, NeuralItems
from ogive.server.jobs.neural import build_estimate_jobs, build_training_job
from ogive.server.jobs.queue import add_jobs
from ogive.server.services.fields import Id
from ogive.server.services.paging import Page, Paging
from ogive.server.services.service import Service
from ogive.server.services.states import DatasetWork, JobState, WorkReader, WorkRecord, build_job_states
from ogive.server.services.submission import Submission
from ogive.server.store.base import generate_id
from ogive.server.store.blobs import read_blob
from ogive.server.store.datasets import DatasetRow, find_reading
from ogive.server.store.errors import Conflict
from ogive.server.store.jobs import Job, compute_overall_status, list_jobs
from ogive.server.store.neural import (
    BAYESIAN_JOB,
    NEURAL_JOB,
    EstimateRow,
    EstimatorRow,
    find_reusable_estimator,
)
from ogive.server.store.resources import get_owned_resource

AWAITING_TRAINING_MESSAGE = "Waiting for the estimator's training."


class EstimateRequest(Document):
    dataset_id: Id
    reading_id: Id | None = None
    """Null: the dataset's current reading."""
    estimator_id: Id | None = None
    """Null: one of yours that suits the dataset and the recipe, or else a newly trained one."""
    recipe: Recipe = Recipe()
    compare: bool = True
    """Also fit the Bayesian model, and compare the two."""

    @model_validator(mode="after")
    def _check_choice(self) -> Self:
        if self.estimator_id and self.recipe != Recipe():
            raise ValueError("Give either an estimator or a recipe for one, not both.")
        return self


class DatasetEstimateSummary(DatasetWork):
    estimator_id: str | None
    """Null once the estimator is deleted."""
    design: Design
    """The estimator's."""
    reused: bool
    """False where the estimator was trained for this estimate."""


class DatasetEstimate(DatasetEstimateSummary):
    jobs: list[JobState]
    """`neural`, then `bayesian` if the two are compared."""
    neural: NeuralItems | None
    comparison: NeuralComparison | None


def start_estimate(
    service: Service, owner_id: str, request: EstimateRequest, idempotency_key: str | None
) -> DatasetEstimate:
    submission = Submission(service, owner_id, idempotency_key, "estimate", request)
    if existing_id := submission.find_existing_id():
        return read_estimate(service, owner_id, existing_id)
    with service.database.read() as session:
        dataset = get_owned_resource(session, DatasetRow, request.dataset_id, owner_id)
        reading = find_reading(session, dataset, request.reading_id)
        if reading.validation_error:
            raise InputError(reading.validation_error)
        estimator, is_reused = _choose_estimator(session, owner_id, request, reading.id)
    row = EstimateRow(
        id=generate_id(),
        parent_id=reading.id,
        dataset_id=dataset.id,
        estimator_id=estimator.id,
        design=estimator.design,
        reused=is_reused,
    )

    def add_training_job(session: Session) -> None:
        if not is_reused:
            add_jobs(session, estimator, [build_training_job(Design.model_validate(estimator.design))])

    estimate_id = submission.start_jobs(row, build_estimate_jobs(row, request.compare), add_training_job)
    return read_estimate(service, owner_id, estimate_id)


def list_estimates(
    service: Service, owner_id: str, paging: Paging, dataset_id: str | None
) -> Page[DatasetEstimateSummary]:
    return _READER.list_summaries(service, owner_id, paging, dataset_id)


def read_estimate(service: Service, owner_id: str, estimate_id: str) -> DatasetEstimate:
    summary, jobs = _READER.read_summary_and_jobs(service, owner_id, estimate_id)
    done_job_names = {job.name for job in jobs if job.status == "done"}

    def load_job_result[D: Document](document_type: type[D], job_name: str) -> D | None:
        if job_name not in done_job_names:
            return None
        return service.load_document(document_type, summary.id, f"{job_name}/result")

    return DatasetEstimate(
        **dict(summary),
        jobs=build_job_states(jobs),
        neural=load_job_result(NeuralItems, NEURAL_JOB),
        comparison=load_job_result(NeuralComparison, BAYESIAN_JOB),
    )


def read_neural_output(service: Service, estimate: EstimateRow, output_name: str) -> bytes:
    """Return an output of the neural job, or raise `Conflict` if that job is not done."""
    with service.database.read() as session:
        if any(job.name == NEURAL_JOB and job.status != "done" for job in list_jobs(session, estimate.id)):
            raise Conflict("The neural estimate has not finished.")
        return read_blob(session, estimate.id, f"{NEURAL_JOB}/{output_name}")


def _choose_estimator(
    session: Session, owner_id: str, request: EstimateRequest, reading_id: str
) -> tuple[EstimatorRow, bool]:
    """Return the requested, a reusable or a new estimator, and whether it is already stored."""
    if request.estimator_id:
        requested = get_owned_resource(session, EstimatorRow, request.estimator_id, owner_id)
        if compute_overall_status(list_jobs(session, requested.id)) in ("failed", "cancelled"):
            raise Conflict("This estimator's training did not finish. Train another.")
        return requested, True
    scores = ResponseMatrix.from_bytes(read_blob(session, reading_id, "matrix")).scores
    design = Design.from_scores(request.recipe, scores)
    if reusable := find_reusable_estimator(session, owner_id, design):
        return reusable, True
    return EstimatorRow(id=generate_id(), owner_id=owner_id, design=design.model_dump()), False


def _build_summaries(
    session: Session, records: list[WorkRecord[EstimateRow]]
) -> list[DatasetEstimateSummary]:
    estimator_ids = {record.row.estimator_id for record in records}
    query = select(Job.subject_id).where(Job.subject_id.in_(estimator_ids), Job.status == "running")
    training_estimator_ids = set(session.scalars(query))

    def build_summary(row: EstimateRow, fields: dict[str, Any]) -> DatasetEstimateSummary:
        if fields["status"] == "queued" and row.estimator_id in training_estimator_ids:
            fields["message"] = AWAITING_TRAINING_MESSAGE
        return DatasetEstimateSummary(
            **fields, estimator_id=row.estimator_id, design=row.design, reused=row.reused
        )

    return [build_summary(record.row, record.fields) for record in records]


_READER = WorkReader(EstimateRow, _build_summaries)
