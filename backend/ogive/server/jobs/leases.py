"""Job state transitions. Each is one conditional UPDATE, so the loser of a race changes nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, and_, case, delete, exists, select, update
from sqlalchemy.orm import Session

from ogive.server.jobs.dispatch import RESPONSE_TIMEOUT_SECONDS
from ogive.server.store.base import DatabaseClock, get_utc_now
from ogive.server.store.blobs import write_blobs
from ogive.server.store.database import notify_change
from ogive.server.store.jobs import UNFINISHED_STATUSES, Job, WorkerRow
from ogive.server.store.resources import Resource, select_subtree_ids

MAX_FAILURES = 3
WORKER_LOST_MESSAGE = "The worker stopped while it was working on this."
_REQUEUED_VALUES: dict[str, Any] = {
    "worker_id": None,
    "stage": None,
    "detail": None,
    "started_at": None,
    "progress": 0,
}


@dataclass(frozen=True)
class Lease:
    job_id: str
    attempt: int

    @property
    def held(self) -> ColumnElement[bool]:
        """The SQL condition that matches the job while this attempt holds it."""
        return and_(Job.id == self.job_id, Job.attempt == self.attempt, Job.status == "running")


def _update_jobs(session: Session, condition: ColumnElement[bool], **values: Any) -> bool:
    """Update the jobs that match `condition`, and notify their waiters. Return True if any matched."""
    statement = update(Job).where(condition).values(values).returning(Job.subject_id)
    subject_ids = session.connection().scalars(statement).all()
    notify_change(session, *subject_ids)
    return bool(subject_ids)


def claim_job(session: Session, job_id: str, worker_id: str) -> Job | None:
    """Start a new attempt of a job that is queued for `worker_id`. Return None if it is not."""
    job = session.scalar(
        update(Job)
        .where(Job.id == job_id, Job.status == "queued", Job.worker_id == worker_id)
        .values(
            status="running", attempt=Job.attempt + 1, heartbeat=DatabaseClock(), started_at=get_utc_now()
        )
        .returning(Job)
    )
    if job:
        notify_change(session, job.subject_id)
    return job


def is_held(session: Session, lease: Lease) -> bool:
    return bool(session.scalar(select(exists().where(lease.held))))


def renew_lease(session: Session, lease: Lease, progress_report: Mapping[str, Any]) -> None:
    """Extend the lease, and store the job's latest stage, progress and detail."""
    _update_jobs(session, lease.held, heartbeat=DatabaseClock(), **progress_report)


def finish_job(session: Session, lease: Lease, job: Job, outputs: Mapping[str, bytes]) -> bool:
    """Mark the job done and store `outputs`. Return False if it was cancelled or taken over."""
    was_held = _update_jobs(
        session, lease.held, status="done", stage=None, progress=1, error=None, finished_at=get_utc_now()
    )
    if was_held:
        write_blobs(session, job.subject_id, {f"{job.name}/{name}": data for name, data in outputs.items()})
    return was_held


def fail_job(session: Session, lease: Lease, reason: str, is_input_error: bool = False) -> bool:
    return _update_jobs(
        session,
        lease.held,
        status="failed",
        stage=None,
        error=reason,
        refused=is_input_error,
        finished_at=get_utc_now(),
    )


def fail_unclaimed_job(session: Session, job_id: str, reason: str) -> None:
    """Fail a queued job, which the sweeper would otherwise send again indefinitely."""
    queued = and_(Job.id == job_id, Job.status == "queued")
    _update_jobs(session, queued, status="failed", error=reason, finished_at=get_utc_now())


def retry_jobs(session: Session, condition: ColumnElement[bool], reason: str) -> bool:
    """Requeue the running jobs that match `condition`, or fail those that reached `MAX_FAILURES`."""
    is_last_attempt = Job.failures + 1 >= MAX_FAILURES
    return _update_jobs(
        session,
        and_(Job.status == "running", condition),
        status=case((is_last_attempt, "failed"), else_="queued"),
        error=case((is_last_attempt, f"{reason} It was tried {MAX_FAILURES} times."), else_=reason),
        finished_at=case((is_last_attempt, get_utc_now())),
        failures=Job.failures + 1,
        **_REQUEUED_VALUES,
    )


def release_worker_jobs(session: Session, worker_id: str) -> None:
    """Requeue a stopping worker's jobs without counting a failure, and delete its row."""
    is_assigned = and_(Job.worker_id == worker_id, Job.status.in_(UNFINISHED_STATUSES))
    _update_jobs(session, is_assigned, status="queued", **_REQUEUED_VALUES)
    session.execute(delete(WorkerRow).where(WorkerRow.id == worker_id))


def cancel_jobs(session: Session, resource_id: str) -> None:
    """Cancel the unfinished jobs of a resource and its descendants."""
    unfinished = and_(
        Job.subject_id.in_(select_subtree_ids(resource_id)), Job.status.in_(UNFINISHED_STATUSES)
    )
    _update_jobs(session, unfinished, status="cancelled", stage=None, finished_at=get_utc_now())


def sweep_expired(
    session: Session, lease_seconds: float, dead_worker_ids: list[str], take_over: bool
) -> None:
    """Recover from lost messages and dead workers, and delete expired resources.

    Jobs with an expired lease are requeued only if `take_over` is set.
    """
    execute = session.connection().execute
    orphaned = Job.worker_id.in_(dead_worker_ids)
    unclaimed = (Job.heartbeat < DatabaseClock() - RESPONSE_TIMEOUT_SECONDS) | orphaned
    execute(
        update(Job)
        .where(Job.status == "queued", Job.worker_id.is_not(None), unclaimed)
        .values(worker_id=None)
    )
    expiry_cutoff = DatabaseClock() - lease_seconds
    retry_jobs(
        session, orphaned | (Job.heartbeat < expiry_cutoff) if take_over else orphaned, WORKER_LOST_MESSAGE
    )
    execute(
        delete(WorkerRow).where(WorkerRow.id.in_(dead_worker_ids) | (WorkerRow.heartbeat < expiry_cutoff))
    )
    execute(delete(Resource).where(Resource.expires_at < get_utc_now()))
