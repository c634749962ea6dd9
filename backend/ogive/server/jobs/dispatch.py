"""Fair scheduling: selects the next jobs and their workers from the job table, round-robin by user."""

import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import Executable, bindparam, exists, func, select, update
from sqlalchemy.orm import Session, aliased

from ogive.server.store.accounts import User
from ogive.server.store.base import DatabaseClock, get_utc_now
from ogive.server.store.jobs import UNFINISHED_STATUSES, Job, WorkerRow

RESPONSE_TIMEOUT_SECONDS = 3
"""A worker without a heartbeat for this long gets no jobs, and an unclaimed message counts as lost."""
LONG_JOB_DURATION = timedelta(seconds=10)
MAX_EXTRA_SLOTS = 3
"""Jobs that a worker may run beyond its slots: one urgent job, and two that bypass long jobs."""


class CandidateJob(NamedTuple):
    id: str
    owner_id: str
    subject_id: str
    urgent: bool
    served_at: float


@dataclass
class WorkerCapacity:
    """A worker's remaining capacity during one dispatch."""

    id: str
    free_slots: int
    idle_cores: int
    warm: bool
    has_urgent_job: bool = False
    has_short_job: bool = False
    assigned_jobs: list[CandidateJob] = field(default_factory=list)

    def reserve_slot(self, is_urgent: bool, is_short: bool) -> None:
        self.free_slots -= 1
        self.has_urgent_job |= is_urgent
        self.has_short_job |= is_short

    def can_accept(self, is_urgent: bool, extra_slots: int) -> bool:
        """Return True if the worker can accept a job.

        If only long jobs are running, a non-urgent job may exceed the slots by `extra_slots`.
        """
        if self.free_slots > 0:
            return True
        if is_urgent:
            return not self.has_urgent_job
        return not self.has_short_job and self.free_slots + extra_slots > 0


def _select_ready_jobs(*partition_columns: Any) -> Executable:
    """Build a query for the first `limit` ready jobs in each partition by `partition_columns`."""
    earlier = aliased(Job)
    unfinished = exists().where(earlier.status.in_(UNFINISHED_STATUSES))
    rank = func.row_number().over(partition_by=partition_columns, order_by=(Job.created_at, Job.position))
    ready = (
        select(Job.id, Job.owner_id, Job.subject_id, Job.urgent, Job.created_at, rank.label("rank"))
        .where(
            Job.status == "queued",
            Job.worker_id.is_(None),
            ~unfinished.where(earlier.subject_id == Job.subject_id, earlier.phase < Job.phase),
            ~unfinished.where(earlier.subject_id == Job.waits_for),
        )
        .subquery()
    )
    return (
        select(ready.c.id, ready.c.owner_id, ready.c.subject_id, ready.c.urgent, User.served_at)
        .join(User, User.id == ready.c.owner_id)
        .where(ready.c.rank <= bindparam("limit"))
        .order_by(ready.c.created_at, ready.c.rank)
    )


_READY_JOBS_BY_OWNER = _select_ready_jobs(Job.owner_id, Job.urgent)
_READY_JOBS_BY_SUBJECT = _select_ready_jobs(Job.subject_id)
_IN_FLIGHT_JOBS = select(
    Job.worker_id, Job.owner_id, Job.subject_id, Job.urgent, Job.threads, Job.started_at
).where(Job.status.in_(UNFINISHED_STATUSES), Job.worker_id.is_not(None))
_LIVE_WORKERS = select(WorkerRow.id, WorkerRow.slots, WorkerRow.cores, WorkerRow.warm).where(
    WorkerRow.heartbeat > DatabaseClock() - RESPONSE_TIMEOUT_SECONDS, WorkerRow.broker == bindparam("broker")
)
_ASSIGN_JOB = (
    update(Job)
    .where(Job.id == bindparam("job"), Job.status == "queued")
    .values(worker_id=bindparam("worker"), threads=bindparam("cores"), heartbeat=DatabaseClock())
)
_MARK_USER_SERVED = update(User).where(User.id == bindparam("user")).values(served_at=DatabaseClock())


def assign_jobs(session: Session, broker_id: str) -> dict[str, str]:
    """Assign ready jobs to workers with capacity, and return worker IDs by job ID. Hold `Lock.DISPATCH`."""
    execute = session.connection().execute
    workers = {row.id: WorkerCapacity(*row) for row in execute(_LIVE_WORKERS, {"broker": broker_id})}
    if not workers:
        return {}
    job_counts: Counter[str] = Counter()
    active_subject_ids, long_job_cutoff = set(), get_utc_now() - LONG_JOB_DURATION
    for active_job in execute(_IN_FLIGHT_JOBS):
        job_counts[active_job.owner_id] += 1
        active_subject_ids.add(active_job.subject_id)
        if worker := workers.get(active_job.worker_id):
            worker.reserve_slot(
                active_job.urgent,
                is_short=active_job.started_at is None or active_job.started_at > long_job_cutoff,
            )
            worker.idle_cores -= active_job.threads

    # A warm worker finishes many short jobs before one that is still compiling finishes its first.
    if any(worker.warm and (worker.free_slots > 0 or worker.has_short_job) for worker in workers.values()):
        workers = {worker.id: worker for worker in workers.values() if worker.warm}
    is_blocked = any(worker.free_slots <= 0 and not worker.has_short_job for worker in workers.values())
    limit = sum(max(worker.free_slots, 0) + 1 for worker in workers.values())
    query = _READY_JOBS_BY_SUBJECT if is_blocked else _READY_JOBS_BY_OWNER
    candidates = [CandidateJob(*row) for row in execute(query, {"limit": limit})]
    while candidates:
        job = min(candidates, key=lambda job: (not job.urgent, job_counts[job.owner_id], job.served_at))
        candidates.remove(job)
        # One extra slot if the subject has no job in flight, and one if the owner has none.
        extra_slots = (job.subject_id not in active_subject_ids) + (not job_counts[job.owner_id])
        if available := [worker for worker in workers.values() if worker.can_accept(job.urgent, extra_slots)]:
            worker = max(
                available,
                key=lambda worker: (worker.free_slots > 0, worker.warm, worker.free_slots, random.random()),
            )
            worker.reserve_slot(job.urgent, is_short=True)
            worker.assigned_jobs.append(job)
            job_counts[job.owner_id] += 1
            active_subject_ids.add(job.subject_id)
        elif not (job.urgent or is_blocked):
            break

    assignments = [(job, worker) for worker in workers.values() for job in worker.assigned_jobs]
    for job, worker in assignments:
        thread_count = max(worker.idle_cores // len(worker.assigned_jobs), 1)
        execute(_ASSIGN_JOB, {"job": job.id, "worker": worker.id, "cores": thread_count})
    for owner_id in {job.owner_id for job, _ in assignments}:
        execute(_MARK_USER_SERVED, {"user": owner_id})
    return {job.id: worker.id for job, worker in assignments}
