"""The status and progress of the resources that have jobs: analyses, estimators, estimates and studies."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from ogive.schemas.base import Document
from ogive.server.services.paging import Page, Paging, read_page
from ogive.server.services.service import Service
from ogive.server.store.datasets import DatasetRow, order_withdrawn_last
from ogive.server.store.errors import NotFound
from ogive.server.store.jobs import (
    UNFINISHED_STATUSES,
    Job,
    JobStatus,
    compute_overall_status,
    list_jobs_by_subject,
)
from ogive.server.store.linkings import LINK_JOB
from ogive.server.store.resources import Resource, get_owned_resource, select_owned_resources

NO_WORKER_MESSAGE = "No worker is running. The work starts by itself once one is."
QUEUED_MESSAGE = "Waiting for a free core. Users take turns."


class JobState(Document):
    name: str
    """In an analysis, a model's name or `conclusion`."""
    status: JobStatus
    stage: str | None
    """What a running job is doing, in plain words."""
    progress: float
    reason: str | None
    """Why it failed, or why it is being tried again."""
    attempts: int
    detail: dict[str, Any] | None


class Work(Document):
    id: str
    created_at: datetime
    status: JobStatus
    progress: float
    """From 0 to 1."""
    finished_at: datetime | None
    message: str | None
    """Why it is waiting, or why it failed."""
    revision: str
    """Changes whenever the jobs do. Pass it as `seen` to wait for the next change."""


class DatasetWork(Work):
    dataset_id: str
    dataset_name: str
    reading_id: str


class WorkRecord[R: Resource](NamedTuple):
    row: R
    jobs: list[Job]
    fields: dict[str, Any]
    """The fields of `Work`, or of `DatasetWork` if `row` has a dataset."""


@dataclass(frozen=True)
class WorkReader[R: Resource, S: Work]:
    """Reads a user's resources in `table` with their jobs, and converts them with `build_summaries`."""

    table: type[R]
    build_summaries: Callable[[Session, list[WorkRecord[R]]], list[S]]

    def list_summaries(
        self,
        service: Service,
        owner_id: str,
        paging: Paging,
        dataset_id: str | None = None,
        withdrawn_last: bool = False,
    ) -> Page[S]:
        query = select_owned_resources(self.table, owner_id)
        if dataset_id:
            query = query.filter_by(dataset_id=dataset_id)
            if withdrawn_last:
                query = order_withdrawn_last(query, self.table, dataset_id)

        def build_items(session: Session, rows: list[R]) -> list[S]:
            return self.build_summaries(session, _read_work_records(service, session, rows))

        return read_page(service.database, query, paging, build_items)

    def read_summary_and_jobs(self, service: Service, owner_id: str, resource_id: str) -> tuple[S, list[Job]]:
        with service.database.read() as session:
            records = _read_work_records(
                service, session, [get_owned_resource(session, self.table, resource_id, owner_id)]
            )
            if not records:
                raise NotFound("It was deleted meanwhile.")
            return self.build_summaries(session, records)[0], records[0].jobs


def build_job_states(jobs: Sequence[Job]) -> list[JobState]:
    return [
        JobState(
            name=job.name,
            status=job.status,
            stage=job.stage,
            progress=job.progress,
            reason=job.error,
            attempts=job.attempt,
            detail=job.detail,
        )
        for job in jobs
    ]


def compute_revision(jobs: Sequence[Job]) -> str:
    """Return a hash that changes with any job's status, stage, progress or attempt."""
    state = [(job.status, job.stage, job.progress, job.attempt) for job in jobs]
    return hashlib.blake2b(repr(state).encode(), digest_size=8).hexdigest()


def _read_work_records[R: Resource](service: Service, session: Session, rows: list[R]) -> list[WorkRecord[R]]:
    """Omit any row that is deleted concurrently: the jobs are read last, and are deleted with their row."""
    dataset_ids = {row.id: row.dataset_id for row in rows if hasattr(row, "dataset_id")}
    query = select(DatasetRow.id, DatasetRow.name).where(DatasetRow.id.in_(dataset_ids.values()))
    dataset_names = dict(session.execute(query).all()) if dataset_ids else {}
    jobs = list_jobs_by_subject(session, [row.id for row in rows])

    def build_fields(row: R) -> dict[str, Any]:
        fields = {"id": row.id, "created_at": row.created_at} | _build_status_fields(
            service, session, jobs[row.id]
        )
        if dataset_id := dataset_ids.get(row.id):
            fields |= {
                "dataset_id": dataset_id,
                "dataset_name": dataset_names[dataset_id],
                "reading_id": row.parent_id,
            }
        return fields

    return [WorkRecord(row, jobs[row.id], build_fields(row)) for row in rows if jobs[row.id]]


def _build_status_fields(service: Service, session: Session, all_jobs: Sequence[Job]) -> dict[str, Any]:
    # An analysis waits for the job that carries its link over, but does not fail with it.
    jobs = [job for job in all_jobs if job.name != LINK_JOB or job.status in (*UNFINISHED_STATUSES, "done")]
    status = compute_overall_status(jobs)
    message = None
    if status == "failed":
        message = next(job.error for job in jobs if job.status == "failed")
    elif status in UNFINISHED_STATUSES and not any(
        job.worker_id and job.status in UNFINISHED_STATUSES for job in jobs
    ):
        if "workers" not in session.info:
            session.info["workers"] = service.queue.list_workers(session)
        message = QUEUED_MESSAGE if session.info["workers"] else NO_WORKER_MESSAGE
    finish_times = [job.finished_at for job in jobs if job.finished_at]
    return {
        "status": status,
        "progress": sum(1 if job.status == "failed" else job.progress for job in jobs) / len(jobs),
        "finished_at": None if status in UNFINISHED_STATUSES else max(finish_times, default=None),
        "message": message,
        "revision": compute_revision(all_jobs),
    }
