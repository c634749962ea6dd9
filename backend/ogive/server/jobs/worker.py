"""A worker: a Celery thread pool whose threads each supervise a fit process, and a heartbeat thread."""

import logging
import os
import socket
import threading
from time import monotonic

import psutil
from sqlalchemy import select, update
from sqlalchemy.exc import SQLAlchemyError

from ogive.logs import get_error_code, log
from ogive.server.jobs import leases
from ogive.server.jobs.attempt import DATABASE_ERROR_MESSAGE, DEFAULT_MEMORY_PROPORTION, JobAttempt
from ogive.server.jobs.broker import RUN_JOB_TASK, get_queue_name
from ogive.server.jobs.dispatch import MAX_EXTRA_SLOTS
from ogive.server.jobs.memory import BYTES_PER_SLOT, MemoryBudget
from ogive.server.jobs.pool import FitProcessPool
from ogive.server.jobs.queue import JobQueue
from ogive.server.store.base import DatabaseClock, generate_id
from ogive.server.store.database import AdvisoryLock
from ogive.server.store.errors import is_disk_full, is_transient_error
from ogive.server.store.jobs import WorkerRow
from ogive.system_limits import get_cpu_limit, get_memory_limit

HEARTBEAT_INTERVAL_SECONDS = 0.25
SWEEP_INTERVAL_SECONDS = 1
MAX_DEFAULT_SLOTS = 8
"""Cores beyond the slots become the fits' threads."""
HEARTBEAT_JOIN_SECONDS = 2


class Worker:
    def __init__(self, queue: JobQueue) -> None:
        self.id = generate_id()
        self._queue, self._database, self._settings = queue, queue.database, queue.settings
        self._core_count = self._settings.concurrency or get_cpu_limit()
        slots_in_memory = get_memory_limit() // BYTES_PER_SLOT
        self._slot_count = self._settings.concurrency or max(
            min(self._core_count, slots_in_memory, MAX_DEFAULT_SLOTS), 1
        )
        self._pool = FitProcessPool(self._slot_count, self._settings.warm_up)
        self._memory_budget = MemoryBudget(int(DEFAULT_MEMORY_PROPORTION * get_memory_limit()))
        self._attempts: set[JobAttempt] = set()
        self._stopping = threading.Event()
        self._consumer_thread = threading.Thread(target=self._consume_messages, name="celery", daemon=True)
        self._heartbeat_thread = threading.Thread(target=self._run_heartbeat, name="heartbeat", daemon=True)

    def start(self) -> None:
        self._pool.maintain_processes()
        self._consumer_thread.start()
        self._heartbeat_thread.start()
        log("worker started", worker=self.id, slots=self._slot_count)

    @property
    def is_alive(self) -> bool:
        return self._consumer_thread.is_alive() and self._heartbeat_thread.is_alive()

    def stop(self) -> None:
        """Kill the fit processes and requeue their jobs."""
        self._stopping.set()
        self._pool.close()
        self._heartbeat_thread.join(HEARTBEAT_JOIN_SECONDS)
        try:
            with self._database.write(AdvisoryLock.DISPATCH) as session:
                leases.release_worker_jobs(session, self.id)
        except SQLAlchemyError as error:
            log("jobs not requeued", logging.WARNING, error, worker=self.id)  # Their leases expire.
        log("worker stopped", worker=self.id)

    def _consume_messages(self) -> None:
        def handle_message(job_id: str) -> None:
            try:
                self._run_job(job_id)
            except Exception as error:
                # Celery would log the exception's message, which can quote a row.
                log("job handler crashed", logging.ERROR, error, job=job_id)

        celery = self._queue.celery
        celery.set_default()  # The pool's threads look up tasks in the default application.
        celery.task(handle_message, name=RUN_JOB_TASK, shared=False)
        celery.WorkController(
            hostname=f"{self.id}@{socket.gethostname()}",
            queues=[get_queue_name(self.id)],
            pool_cls="threads",
            # More threads than processes, so the next job is claimed while a thread cleans up.
            concurrency=2 * (self._slot_count + MAX_EXTRA_SLOTS),
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()

    def _run_job(self, job_id: str) -> None:
        if self._stopping.is_set():
            return
        try:
            with self._database.write(durable=False) as session:
                job = leases.claim_job(session, job_id, self.id)
        except SQLAlchemyError as error:
            if is_transient_error(error) or is_disk_full(error):
                return  # The sweeper resends it.
            log("job claim failed", logging.ERROR, error, job=job_id)
            with self._database.write() as session:
                leases.fail_unclaimed_job(session, job_id, DATABASE_ERROR_MESSAGE)
            return
        if job is None:
            log("message ignored", job=job_id)
            return
        attempt = JobAttempt(self._queue, job, self._stopping)
        self._attempts.add(attempt)
        try:
            with self._pool.acquire_process() as process:
                attempt.run(process, self._memory_budget)
        finally:
            self._attempts.remove(attempt)
        if not self._stopping.is_set():
            self._queue.dispatch()

    def _run_heartbeat(self) -> None:
        connected_since, last_sweep_time = monotonic(), -float(SWEEP_INTERVAL_SECONDS)
        while not self._stopping.is_set():
            try:
                self._pool.maintain_processes()
                if monotonic() - last_sweep_time >= SWEEP_INTERVAL_SECONDS:
                    # After an outage, other workers get one lease duration to renew their leases.
                    if monotonic() - last_sweep_time > self._settings.lease_seconds:
                        connected_since = monotonic()
                    self._register_and_sweep(
                        take_over=monotonic() - connected_since > self._settings.lease_seconds
                    )
                    last_sweep_time = monotonic()
                    self._queue.dispatch()
                else:
                    self._renew_leases()
            except Exception as error:
                connected_since = monotonic()
                if is_transient_error(error):
                    log("heartbeat failed", logging.WARNING, worker=self.id, code=get_error_code(error))
                else:
                    log("heartbeat failed", logging.ERROR, error, worker=self.id)
                self._stopping.wait(SWEEP_INTERVAL_SECONDS)
            self._stopping.wait(HEARTBEAT_INTERVAL_SECONDS)

    def _renew_leases(self) -> None:
        for attempt in self._attempts.copy():
            attempt.renew_lease()

    def _register_and_sweep(self, take_over: bool) -> None:
        host = socket.gethostname()
        self._renew_leases()
        with self._database.write(durable=False) as session:
            state = {"warm": self._pool.warm, "heartbeat": DatabaseClock()}
            statement = update(WorkerRow).filter_by(id=self.id).values(state)
            if not session.connection().execute(statement).rowcount:
                identity = {"id": self.id, "broker": self._queue.broker_id, "host": host, "pid": os.getpid()}
                session.add(WorkerRow(**identity, slots=self._slot_count, cores=self._core_count, **state))
        with self._database.write(AdvisoryLock.DISPATCH, durable=False) as session:
            # A worker on this host with a stale heartbeat and no process is dead: do not await its leases.
            stale_workers = select(WorkerRow.id, WorkerRow.pid).where(
                WorkerRow.host == host,
                WorkerRow.id != self.id,
                WorkerRow.heartbeat < DatabaseClock() - 2 * SWEEP_INTERVAL_SECONDS,
            )
            dead_worker_ids = [
                worker_id
                for worker_id, pid in session.execute(stale_workers)
                if pid == os.getpid() or not psutil.pid_exists(pid)
            ]
            leases.sweep_expired(session, self._settings.lease_seconds, dead_worker_ids, take_over)
