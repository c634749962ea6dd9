"""Suspends a request until jobs finish: long polling, and urgent jobs whose outputs are the response."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from time import monotonic

from anyio import CancelScope, to_thread
from sqlalchemy.orm import Session

from ogive.errors import InputError
from ogive.server.jobs.queue import add_jobs
from ogive.server.services.errors import JobFailed, Unavailable
from ogive.server.services.service import Service
from ogive.server.services.states import compute_revision
from ogive.server.store.base import generate_id, get_utc_now
from ogive.server.store.blobs import read_blob, write_blobs
from ogive.server.store.errors import NotFound
from ogive.server.store.jobs import UNFINISHED_STATUSES, Job, compute_overall_status, list_job_states
from ogive.server.store.resources import Resource, delete_resource

POLL_INTERVAL_SECONDS = 1
"""The maximum delay until a change is detected if its notification was missed."""
NO_WORKER_GRACE_SECONDS = 1
SCRATCH_LIFETIME = timedelta(hours=1)


@dataclass(frozen=True)
class JobWaiter:
    """Waits for jobs on behalf of one request, and stops waiting when its client disconnects."""

    service: Service
    is_disconnected: Callable[[], Awaitable[bool]]

    async def wait_for_resource(
        self, resource_id: str, owner_id: str, timeout_seconds: float, seen_revision: str | None
    ) -> None:
        """Wait until the resource's jobs finish or, if `seen_revision` is given, their revision differs.

        Return at once for another owner's resource, so that the delay does not reveal its existence.
        """

        def should_stop(session: Session, jobs: list[Job]) -> bool:
            return jobs[0].owner_id != owner_id or (
                seen_revision is not None and seen_revision != compute_revision(jobs)
            )

        await self._wait_until_finished(resource_id, timeout_seconds, should_stop)

    async def run_urgent_job(
        self, parent: Resource, job: Job, *output_names: str, **inputs: bytes
    ) -> list[bytes]:
        """Run `job` with the blobs `inputs`, and return the outputs `output_names`. Nothing stays stored."""
        service = self.service
        scratch = Resource(id=generate_id(), owner_id=parent.owner_id, parent_id=parent.id)
        scratch.expires_at = get_utc_now() + SCRATCH_LIFETIME
        job.name, job.urgent = "job", True
        job.blobs = (job.blobs or {}) | {name: [scratch.id, name] for name in inputs}

        def submit_job() -> None:
            with service.database.write(durable=False) as session:
                add_jobs(session, scratch, [job])
                write_blobs(session, scratch.id, inputs)
            service.queue.dispatch()

        def read_outputs() -> list[bytes]:
            with service.database.read() as session:
                stored_job = session.get(Job, job.id)
                if stored_job is None:
                    raise NotFound("It was deleted meanwhile.")
                if stored_job.status == "done":
                    return [read_blob(session, scratch.id, f"job/{name}") for name in output_names]
            if stored_job.refused:
                raise InputError(stored_job.error)
            if stored_job.status == "failed":
                raise JobFailed(stored_job.error)
            raise Unavailable(stored_job.error or "No worker was there to do this. Try again in a moment.")

        def delete_scratch() -> None:
            with service.database.write(durable=False) as session:
                delete_resource(session, scratch.id)

        worker_deadline = monotonic() + NO_WORKER_GRACE_SECONDS

        def has_no_worker(session: Session, jobs: list[Job]) -> bool:
            return monotonic() > worker_deadline and not service.queue.list_workers(session)

        await to_thread.run_sync(submit_job)
        try:
            await self._wait_until_finished(scratch.id, SCRATCH_LIFETIME.total_seconds(), has_no_worker)
            return await to_thread.run_sync(read_outputs)
        finally:
            with CancelScope(shield=True):
                await to_thread.run_sync(delete_scratch)

    async def _wait_until_finished(
        self, resource_id: str, timeout_seconds: float, should_stop: Callable[[Session, list[Job]], bool]
    ) -> None:
        def is_wait_over() -> bool:
            with self.service.database.read() as session:
                jobs = list_job_states(session, resource_id)
                return compute_overall_status(jobs) not in UNFINISHED_STATUSES or should_stop(session, jobs)

        notifier, deadline = self.service.notifier, monotonic() + timeout_seconds
        with notifier.watch_resource(resource_id) as changed:
            while not await to_thread.run_sync(is_wait_over):
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), min(deadline - monotonic(), POLL_INTERVAL_SECONDS))
                changed.clear()
                if monotonic() >= deadline or notifier.closed.is_set() or await self.is_disconnected():
                    return
