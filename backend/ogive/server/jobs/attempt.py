"""One attempt at a job, from its claim to its stored result."""

import logging
import threading
from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from ogive.errors import InputError
from ogive.logs import describe_error, get_error_code, log
from ogive.server.jobs import leases
from ogive.server.jobs.kind import StreamedBlobs
from ogive.server.jobs.kinds import JOB_KINDS
from ogive.server.jobs.memory import MemoryBudget
from ogive.server.jobs.process import ArgumentUpdate, FitProcess, JobFailed
from ogive.server.jobs.queue import JobQueue
from ogive.server.store.blobs import read_blobs
from ogive.server.store.errors import (
    DISK_FULL_MESSAGE,
    NotFound,
    is_concurrent_delete,
    is_disk_full,
    is_transient_error,
    suppress_transient_errors,
)
from ogive.server.store.jobs import Job
from ogive.system_limits import get_memory_limit

MEGABYTE = 1 << 20
RETRY_INTERVAL_SECONDS = 0.5
DEFAULT_MEMORY_PROPORTION = 0.8
MEMORY_WAIT_STAGE = "Waiting for memory: this exam is so large that its fits take turns"
DATABASE_ERROR_MESSAGE = "It stopped on a database error. The server's log has the details."


class JobAbandoned(Exception):
    """The job was cancelled, deleted or taken over, or this worker is stopping."""


class JobAttempt:
    def __init__(self, queue: JobQueue, job: Job, stopping: threading.Event) -> None:
        self.job = job
        self.lease = leases.Lease(job.id, job.attempt)
        self.progress_report: dict[str, Any] = {}
        """The latest stage, progress and detail, which the worker's heartbeat stores."""
        self._database, self._settings, self._stopping = queue.database, queue.settings, stopping
        self._start_time = monotonic()
        self._memory_limit_mb = self._settings.job_memory_mb or int(
            DEFAULT_MEMORY_PROPORTION * get_memory_limit() / MEGABYTE
        )
        self._renewal_error: SQLAlchemyError | None = None

    def run(self, process: FitProcess, memory_budget: MemoryBudget) -> None:
        """Run the job in `process`, and store its outputs or its failure."""
        try:
            try:
                with memory_budget.reserve(self._estimate_memory(), self._report_waiting):
                    self._start_time, self.progress_report = monotonic(), {"stage": None}
                    outputs = self._run_task(process)
                is_stored = self._retry_transient_errors(lambda: self._store_outputs(outputs))
            except JobFailed as failure:
                self._record_failure(failure)
            except JobAbandoned:
                raise
            except Exception as error:
                if isinstance(error, NotFound) or is_concurrent_delete(error):
                    raise JobAbandoned from None
                reason = (
                    DATABASE_ERROR_MESSAGE
                    if isinstance(error, SQLAlchemyError)
                    else "It stopped on an error in Ogive."
                )
                if is_disk_full(error):
                    reason = DISK_FULL_MESSAGE
                    self._log_event("disk full", logging.ERROR)
                self._record_failure(JobFailed(reason, trace=describe_error(error)))
            else:
                self._log_event(
                    "job done" if is_stored else "job abandoned", memory_mb=process.memory_bytes // MEGABYTE
                )
        except JobAbandoned:
            self._log_event("job abandoned")

    def renew_lease(self) -> None:
        """Renew the lease and store `progress_report`. A permanent database error fails this job only."""
        try:
            with self._database.write(durable=False) as session:
                leases.renew_lease(session, self.lease, self.progress_report)
        except SQLAlchemyError as error:
            if is_transient_error(error) or is_disk_full(error):
                raise
            self._renewal_error = error

    def _estimate_memory(self) -> int:
        def read_estimate() -> int:
            with self._database.read() as session:
                return JOB_KINDS[self.job.kind].estimate_memory(session, self.job)

        return self._retry_transient_errors(read_estimate)

    def _report_waiting(self) -> None:
        self._update_progress({"stage": MEMORY_WAIT_STAGE})
        self._check_lease()

    def _run_task(self, process: FitProcess) -> dict[str, bytes]:
        kind = JOB_KINDS[self.job.kind]

        def load_arguments() -> dict[str, Any]:
            with self._database.read() as session:
                return kind.load_arguments(session, self.job)

        try:
            arguments = self._retry_transient_errors(load_arguments)
        except InputError as error:
            raise JobFailed(str(error), is_input_error=True) from error
        streams = {keyword: value for keyword, value in arguments.items() if isinstance(value, StreamedBlobs)}
        arguments |= {keyword: {} for keyword in streams}
        return process.run_task(
            kind.function,
            arguments,
            self._iterate_streamed_blobs(streams),
            self.job.threads,
            self._update_progress,
            lambda: self._check_job(process),
        )

    def _iterate_streamed_blobs(self, streams: dict[str, StreamedBlobs]) -> Iterator[ArgumentUpdate]:
        def read_existing_blob(resource_id: str, name: str) -> dict[str, bytes]:
            with self._database.read() as session:
                return read_blobs(session, resource_id, name)

        for keyword, stream in streams.items():
            for name in stream.names:
                yield (
                    keyword,
                    self._retry_transient_errors(partial(read_existing_blob, stream.resource_id, name)),
                )

    def _update_progress(self, update: dict[str, Any]) -> None:
        self.progress_report = self.progress_report | update

    def _check_job(self, process: FitProcess) -> None:
        """Raise if the job exceeded its time or memory limit, or lost its lease."""
        seconds = self._settings.job_seconds
        if monotonic() - self._start_time > seconds:
            raise JobFailed(f"It ran out of time: this server's limit is {seconds:g} seconds.")
        megabytes = self._memory_limit_mb
        if process.memory_bytes > megabytes * MEGABYTE:
            process.kill()
            raise JobFailed(f"It ran out of memory: this server's limit is {megabytes:,} MB.")
        self._check_lease()

    def _check_lease(self) -> None:
        if self._renewal_error:
            raise self._renewal_error
        # The job continues during a database outage.
        with suppress_transient_errors(), self._database.read() as session:
            if not leases.is_held(session, self.lease):
                raise JobAbandoned

    def _store_outputs(self, outputs: dict[str, bytes]) -> bool:
        with self._database.write() as session:
            return leases.finish_job(session, self.lease, self.job, outputs)

    def _record_failure(self, failure: JobFailed) -> None:
        def write_failure() -> None:
            with self._database.write() as session:
                if failure.is_retryable:
                    leases.retry_jobs(session, self.lease.held, failure.reason)
                else:
                    leases.fail_job(session, self.lease, failure.reason, failure.is_input_error)

        try:
            self._retry_transient_errors(write_failure, retry_disk_full=True)
        except SQLAlchemyError as error:
            # The lease expires, which the sweeper counts as a failed attempt.
            self._log_event("job failure not recorded", logging.ERROR, **describe_error(error))
        # The message of an input error may quote the user's file.
        reason = "input refused" if failure.is_input_error else failure.reason
        self._log_event("job failed", logging.WARNING, reason=reason, **failure.trace)

    def _retry_transient_errors[T](self, action: Callable[[], T], retry_disk_full: bool = False) -> T:
        """Call `action`, retrying on transient database errors. Raise `JobAbandoned` if the worker stops."""
        is_logged = False
        while not self._stopping.is_set():
            try:
                return action()
            except SQLAlchemyError as error:
                if not (retry_disk_full if is_disk_full(error) else is_transient_error(error)):
                    raise
                if not is_logged:
                    self._log_event("job waits for database", logging.WARNING, code=get_error_code(error))
                    is_logged = True
            self._stopping.wait(RETRY_INTERVAL_SECONDS)
        raise JobAbandoned

    def _log_event(self, event: str, level: int = logging.INFO, **fields: Any) -> None:
        job, seconds = self.job, round(monotonic() - self._start_time, 3)
        job_fields = {"job": job.id, "kind": job.kind, "subject": job.subject_id, "attempt": job.attempt}
        log(event, level, **job_fields, seconds=seconds, **fields)  # type: ignore[arg-type]
