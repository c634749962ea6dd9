"""The API's interface to the job queue: adding, dispatching and cancelling jobs."""

import logging
from collections.abc import Iterable

from kombu import Queue as BrokerQueue
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from ogive.logs import log
from ogive.server.jobs import leases
from ogive.server.jobs.broker import RUN_JOB_TASK, create_celery_app, get_queue_name
from ogive.server.jobs.dispatch import assign_jobs
from ogive.server.store.base import generate_id
from ogive.server.store.database import AdvisoryLock, Database
from ogive.server.store.errors import is_transient_error
from ogive.server.store.jobs import Job, WorkerRow, list_live_workers
from ogive.server.store.neural import list_orphaned_estimator_ids
from ogive.server.store.resources import Resource, delete_resource
from ogive.settings import Settings


def add_jobs(session: Session, subject: Resource, jobs: Iterable[Job]) -> None:
    """Insert `subject` with its `jobs`, which run in this order. Call `dispatch` after the commit."""
    session.add(subject)
    session.flush()
    for position, job in enumerate(jobs):
        job.subject_id, job.owner_id = subject.id, subject.owner_id
        job.created_at, job.position = subject.created_at, position
        session.add(job)
    session.flush()


class JobQueue:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.celery = create_celery_app(settings)
        self.broker_id = "redis" if self.settings.broker_url else f"memory-{generate_id()}"

    def dispatch(self) -> None:
        """Assign ready jobs to workers and publish them. Errors are only logged: the next sweep retries."""
        try:
            with self.database.write(AdvisoryLock.DISPATCH, durable=False) as session:
                assignments = assign_jobs(session, self.broker_id)
            for job_id, worker_id in assignments.items():
                self.publish_job(job_id, worker_id)
        except Exception as error:
            if isinstance(error, SQLAlchemyError) and not is_transient_error(error):
                log("dispatch failed", logging.ERROR, error)
            else:
                log("dispatch postponed", logging.WARNING, cause=type(error).__name__)

    def publish_job(self, job_id: str, worker_id: str) -> None:
        destination = BrokerQueue(get_queue_name(worker_id), no_declare=True)
        self.celery.send_task(RUN_JOB_TASK, [job_id], queue=destination, ignore_result=True)

    def cancel(self, resource_id: str) -> None:
        with self.database.write(AdvisoryLock.DISPATCH) as session:
            leases.cancel_jobs(session, resource_id)
            for estimator_id in list_orphaned_estimator_ids(session, resource_id):
                leases.cancel_jobs(session, estimator_id)
        self.dispatch()

    def delete(self, resource_id: str) -> None:
        """Delete a resource and its descendants. Cancel their jobs first, because deletion can be slow."""
        self.cancel(resource_id)
        with self.database.write() as session:
            delete_resource(session, resource_id)

    def list_workers(self, session: Session) -> list[WorkerRow]:
        return list_live_workers(session, self.settings.lease_seconds)

    def is_broker_reachable(self) -> bool:
        try:
            with self.celery.connection_for_write() as connection:
                connection.default_channel.queue_declare(get_queue_name("probe"))
        except Exception as error:
            # The message names the cause, such as an untrusted certificate. The probe carries no user data.
            log("broker unreachable", logging.WARNING, cause=str(error))
            return False
        return True
