"""Scheduling order and job state transitions, on both databases."""

from collections import Counter
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from ogive.server.jobs import leases
from ogive.server.jobs.dispatch import assign_jobs
from ogive.server.jobs.queue import add_jobs
from ogive.server.store.accounts import User
from ogive.server.store.base import DatabaseClock, get_utc_now
from ogive.server.store.blobs import read_blobs
from ogive.server.store.jobs import Job, WorkerRow
from ogive.server.store.migrate import migrate
from ogive.server.store.resources import Resource


class DispatchHarness:
    """Drives the dispatcher directly. Jobs are named after their owner and numbered: ann0, ann1, …"""

    def __init__(self, session):
        self.session, self.job_counts = session, Counter()
        session.add_all(User(id=name) for name in ("ann", "bob", "eve"))

    def add_worker(self, name="w", slots=2, cores=None, warm=True):
        identity = {"id": name, "broker": "b", "host": "h", "pid": 1, "warm": warm}
        self.session.add(WorkerRow(**identity, slots=slots, cores=cores or slots, heartbeat=DatabaseClock()))
        self.session.flush()

    def submit_jobs(self, owner, *phases, **fields):
        names = [f"{owner}{self.job_counts[owner] + index}" for index in range(len(phases))]
        self.job_counts[owner] += len(names)
        jobs = [
            Job(id=name, name=name, kind="fit", phase=phase, **fields)
            for name, phase in zip(names, phases, strict=True)
        ]
        add_jobs(self.session, subject := Resource(owner_id=owner), jobs)
        return subject.id

    def start_jobs(self):
        """Assign ready jobs, claim them, and return them by ID."""
        self.session.expunge_all()
        return {
            job_id: leases.claim_job(self.session, job_id, worker_id)
            for job_id, worker_id in assign_jobs(self.session, "b").items()
        }

    def finish_job(self, job, **outputs):
        return leases.finish_job(self.session, leases.Lease(job.id, job.attempt), job, outputs)

    def update_running_jobs(self, **values):
        self.session.connection().execute(update(Job).where(Job.status == "running").values(values))


@pytest.fixture
def harness(empty_database):
    migrate(empty_database)
    with empty_database.write() as session:
        yield DispatchHarness(session)


def test_users_alternate_regardless_of_queue_length(harness):
    harness.add_worker(slots=1)
    for _ in range(20):
        harness.submit_jobs("ann", 0)
    harness.submit_jobs("bob", 0, 0)
    order = []
    for _ in range(6):
        [job] = harness.start_jobs().values()
        order.append(job.id)
        harness.finish_job(job)
    assert order == ["ann0", "bob0", "ann1", "bob1", "ann2", "ann3"]


def test_long_jobs_block_neither_other_users_nor_next_analysis(harness):
    harness.add_worker(slots=1)
    harness.submit_jobs("ann", 0, 0, 0)
    assert list(harness.start_jobs()) == ["ann0"]
    harness.submit_jobs("ann", 0, 0)
    assert not harness.start_jobs()

    started_ids = []
    for user in ("bob", "eve", "eve"):
        harness.update_running_jobs(started_at=get_utc_now() - timedelta(minutes=1))
        started_ids.append(list(harness.start_jobs()))
        harness.submit_jobs(user, 0)
    assert started_ids == [["ann3"], ["bob0"], []]
    harness.submit_jobs("eve", 0, urgent=True)
    assert list(harness.start_jobs()) == ["eve2"]


def test_fits_are_balanced_across_workers_and_single_job_gets_all_idle_cores(harness):
    harness.add_worker("one", slots=2, cores=4)
    harness.add_worker("two", slots=2, cores=4)
    analysis = harness.submit_jobs("ann", 0, 0, 0, 0, 1)
    harness.submit_jobs("bob", 0, waits_for=analysis)
    fits = harness.start_jobs().values()
    assert sorted((job.worker_id, job.threads) for job in fits) == [("one", 2)] * 2 + [("two", 2)] * 2
    for job in fits:
        assert not harness.start_jobs()
        harness.finish_job(job)
    [last] = harness.start_jobs().values()
    assert (last.id, last.threads) == ("ann4", 4)
    harness.finish_job(last)
    assert list(harness.start_jobs()) == ["bob0"]


def test_cold_worker_gets_jobs_only_when_warm_workers_are_blocked(harness):
    harness.add_worker("warm", slots=1)
    harness.add_worker("cold", slots=1, warm=False)
    harness.submit_jobs("ann", 0, 0)
    assert [job.worker_id for job in harness.start_jobs().values()] == ["warm"]
    harness.update_running_jobs(started_at=get_utc_now() - timedelta(minutes=1))
    assert [job.worker_id for job in harness.start_jobs().values()] == ["cold"]


def test_only_latest_attempt_stores_result(harness):
    harness.add_worker()
    subject = harness.submit_jobs("ann", 0)
    first = harness.start_jobs()["ann0"]
    harness.session.expunge_all()
    assert leases.claim_job(harness.session, "ann0", "w") is None
    harness.update_running_jobs(heartbeat=0)
    leases.sweep_expired(harness.session, 15, [], take_over=True)
    second = harness.start_jobs()["ann0"]
    assert not harness.finish_job(first, out=b"first")
    assert harness.finish_job(second, out=b"second")
    assert read_blobs(harness.session, subject, "ann0/out") == {"ann0/out": b"second"}


def test_job_that_kills_its_worker_fails_after_three_attempts(harness):
    harness.add_worker()
    harness.submit_jobs("ann", 0)
    while harness.start_jobs():
        harness.update_running_jobs(heartbeat=0)
        leases.sweep_expired(harness.session, 15, [], take_over=True)
    assert harness.session.execute(select(Job.status, Job.attempt)).one() == ("failed", 3)
