"""The job table, which is the source of truth for all background work, and the worker table."""

import socket
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Literal, cast

from sqlalchemy import Index, Text, UniqueConstraint, bindparam, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from ogive.server.store.base import Base, CreationTime, DatabaseClock, PrimaryId, create_cascading_key
from ogive.server.store.database import Database
from ogive.server.store.errors import suppress_transient_errors

JobStatus = Literal["queued", "running", "done", "failed", "cancelled"]
UNFINISHED_STATUSES = ("queued", "running")


class Job(Base):
    __tablename__ = "jobs"
    __table_args__ = (UniqueConstraint("subject_id", "name"), Index(None, "status", "owner_id"))

    id: Mapped[PrimaryId] = mapped_column("id")
    owner_id: Mapped[str] = mapped_column("owner_id", create_cascading_key("users.id"))
    subject_id: Mapped[str] = mapped_column("subject_id", create_cascading_key("resources.id"))
    name: Mapped[str] = mapped_column("name")
    """Unique within the subject. The job's outputs become the subject's blobs `<name>/<output>`."""
    kind: Mapped[str] = mapped_column("kind")
    parameters: Mapped[dict[str, Any]] = mapped_column("parameters", default=dict)
    blobs: Mapped[dict[str, Any]] = mapped_column("blobs", default=dict)
    """The resource ID and blob name of each input, by stored argument name; see `JobKind`."""
    phase: Mapped[int] = mapped_column("phase", default=0)
    """A job waits until its subject's jobs of lower phases have ended, with any status."""
    waits_for: Mapped[str | None] = mapped_column("waits_for")
    """The ID of another resource, whose jobs must all end before this one starts."""
    position: Mapped[int] = mapped_column("position", default=0)
    urgent: Mapped[bool] = mapped_column("urgent", default=False)
    """True for a short job that a request is blocked on. It is never queued behind a fit."""

    status: Mapped[JobStatus] = mapped_column("status", Text, default="queued")
    stage: Mapped[str | None] = mapped_column("stage")
    progress: Mapped[float] = mapped_column("progress", default=0)
    detail: Mapped[dict[str, Any] | None] = mapped_column("detail")
    error: Mapped[str | None] = mapped_column("error")
    refused: Mapped[bool] = mapped_column("refused", default=False)
    """True if `error` is caused by the user's input."""

    worker_id: Mapped[str | None] = mapped_column("worker_id")
    threads: Mapped[int] = mapped_column("threads", default=1)
    attempt: Mapped[int] = mapped_column("attempt", default=0)
    """Incremented by every claim. A fencing token: a write for an earlier attempt has no effect."""
    failures: Mapped[int] = mapped_column("failures", default=0)
    heartbeat: Mapped[float | None] = mapped_column("heartbeat")
    """When its message was sent or its lease last renewed, by `DatabaseClock`."""

    created_at: Mapped[CreationTime] = mapped_column("created_at")
    started_at: Mapped[datetime | None] = mapped_column("started_at")
    finished_at: Mapped[datetime | None] = mapped_column("finished_at")


class WorkerRow(Base):
    __tablename__ = "workers"

    id: Mapped[PrimaryId] = mapped_column("id")
    broker: Mapped[str] = mapped_column("broker")
    """The broker's identifier. Only processes on the same broker can send messages to this worker."""
    host: Mapped[str] = mapped_column("host")
    pid: Mapped[int] = mapped_column("pid")
    slots: Mapped[int] = mapped_column("slots")
    """The number of jobs that the worker runs concurrently."""
    cores: Mapped[int] = mapped_column("cores")
    warm: Mapped[bool] = mapped_column("warm")
    heartbeat: Mapped[float] = mapped_column("heartbeat")


def list_live_workers(session: Session, lease_seconds: float) -> list[WorkerRow]:
    return list(
        session.scalars(select(WorkerRow).where(WorkerRow.heartbeat > DatabaseClock() - lease_seconds))
    )


def has_live_local_worker(database: Database, lease_seconds: float) -> bool:
    """Return True if a worker on this host has a current heartbeat."""
    with suppress_transient_errors(), database.read() as session:
        return any(
            worker.host == socket.gethostname() for worker in list_live_workers(session, lease_seconds)
        )
    return False


def list_jobs_by_subject(session: Session, subject_ids: Iterable[str]) -> dict[str, list[Job]]:
    grouped_jobs: dict[str, list[Job]] = {subject_id: [] for subject_id in subject_ids}
    for job in session.scalars(select(Job).where(Job.subject_id.in_(grouped_jobs)).order_by(Job.position)):
        grouped_jobs[job.subject_id].append(job)
    return grouped_jobs


def list_jobs(session: Session, subject_id: str) -> list[Job]:
    return list_jobs_by_subject(session, [subject_id])[subject_id]


_JOB_STATES_QUERY = (
    select(Job.owner_id, Job.phase, Job.status, Job.stage, Job.progress, Job.attempt)
    .where(Job.subject_id == bindparam("subject"))
    .order_by(Job.position)
)


def list_job_states(session: Session, subject_id: str) -> list[Job]:
    """Return only the state columns of the subject's jobs, as plain rows: waiting requests poll this."""
    return cast(list[Job], session.connection().execute(_JOB_STATES_QUERY, {"subject": subject_id}).all())


def compute_overall_status(jobs: Sequence[Job]) -> JobStatus:
    """Derive a subject's status from its jobs. It is `failed` if all the jobs of some phase failed."""
    statuses = {job.status for job in jobs}
    if statuses == {"queued"}:
        return "queued"
    if not statuses.isdisjoint(UNFINISHED_STATUSES):
        return "running"
    if "cancelled" in statuses:
        return "cancelled"
    succeeded_phases = {job.phase for job in jobs if job.status == "done"}
    return "done" if all(job.phase in succeeded_phases for job in jobs) else "failed"
