"""Trains, imports and reads neural estimators."""

from anyio import to_thread
from sqlalchemy.orm import Session

from ogive.schemas.neural import MAX_ESTIMATOR_FILE_BYTES, Design, EstimatorSummary, LossCurve
from ogive.server.jobs.neural import build_training_job
from ogive.server.jobs.queue import add_jobs
from ogive.server.services.paging import Page, Paging
from ogive.server.services.service import Service
from ogive.server.services.states import Work, WorkReader, WorkRecord
from ogive.server.services.submission import Submission
from ogive.server.services.uploads import Upload
from ogive.server.services.waiting import JobWaiter
from ogive.server.store.base import generate_id, get_utc_now
from ogive.server.store.blobs import read_blob, read_small_blobs, write_blobs
from ogive.server.store.errors import Conflict
from ogive.server.store.jobs import Job, list_jobs
from ogive.server.store.neural import TRAINING_JOB, EstimatorRow
from ogive.server.store.resources import Resource


class Estimator(Work):
    design: Design
    stage: str | None
    """What the training is doing, in plain words."""
    loss_curves: list[LossCurve]
    """One for each network, growing while it trains."""
    summary: EstimatorSummary | None
    """Once it is trained: what on, and its error on held-out simulations."""


def start_training(service: Service, owner_id: str, design: Design, idempotency_key: str | None) -> Estimator:
    submission = Submission(service, owner_id, idempotency_key, "estimator", design)
    row = EstimatorRow(design=design.model_dump())
    estimator_id = submission.find_existing_id() or submission.start_jobs(row, [build_training_job(design)])
    return read_estimator(service, owner_id, estimator_id)


async def import_estimator(waiter: JobWaiter, owner_id: str, file: Upload) -> Estimator:
    """Validate an estimator file in a fit process, and store it with a finished training job."""
    service = waiter.service
    validation_job = Job(kind="check-estimator", parameters={"name": file.file_name})
    uploaded_content = await to_thread.run_sync(file.stream.read, MAX_ESTIMATOR_FILE_BYTES)
    content, summary = await waiter.run_urgent_job(
        Resource(owner_id=owner_id), validation_job, "file", "summary", file=uploaded_content
    )

    def store_estimator() -> Estimator:
        design = EstimatorSummary.model_validate_json(summary).design
        row = EstimatorRow(id=generate_id(), owner_id=owner_id, design=design.model_dump())
        job = build_training_job(design)
        job.status, job.progress, job.finished_at = "done", 1, get_utc_now()
        with service.database.write() as session:
            add_jobs(session, row, [job])
            write_blobs(
                session, row.id, {f"{TRAINING_JOB}/file": content, f"{TRAINING_JOB}/summary": summary}
            )
        return read_estimator(service, owner_id, row.id)

    return await to_thread.run_sync(store_estimator)


def list_estimators(service: Service, owner_id: str, paging: Paging) -> Page[Estimator]:
    return _READER.list_summaries(service, owner_id, paging)


def read_estimator(service: Service, owner_id: str, estimator_id: str) -> Estimator:
    return _READER.read_summary_and_jobs(service, owner_id, estimator_id)[0]


def read_estimator_file(service: Service, estimator: EstimatorRow) -> bytes:
    with service.database.read() as session:
        if any(job.status != "done" for job in list_jobs(session, estimator.id)):
            raise Conflict("This estimator's training has not finished.")
        return read_blob(session, estimator.id, f"{TRAINING_JOB}/file")


def _build_estimators(session: Session, records: list[WorkRecord[EstimatorRow]]) -> list[Estimator]:
    blobs = read_small_blobs(session, [record.row.id for record in records], f"{TRAINING_JOB}/summary")
    summaries = {row_id: EstimatorSummary.model_validate_json(blob) for row_id, blob in blobs.items()}
    return [
        Estimator(
            **fields,
            design=row.design,
            stage=job.stage,
            loss_curves=dict(summaries.get(row.id) or job.detail or {}).get("loss_curves", []),
            summary=summaries.get(row.id),
        )
        for row, [job], fields in records
    ]


_READER = WorkReader(EstimatorRow, _build_estimators)
