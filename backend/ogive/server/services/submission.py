"""Idempotent creation of a resource and its jobs."""

import hashlib
import json
from collections.abc import Callable

from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from ogive.errors import InputError
from ogive.server.jobs.queue import add_jobs
from ogive.server.services.service import Service
from ogive.server.store.jobs import Job
from ogive.server.store.resources import Resource


class Submission:
    """Starts a resource's jobs at most once for each `Idempotency-Key` of a user.

    `request_parts` identify the request. Their digest is stored, to detect a key reused for another request.
    """

    def __init__(
        self, service: Service, owner_id: str, idempotency_key: str | None, *request_parts: BaseModel | str
    ) -> None:
        self._service, self._owner_id, self._idempotency_key = service, owner_id, idempotency_key
        parts = [part if isinstance(part, str) else part.model_dump(mode="json") for part in request_parts]
        self._request_digest = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()

    def find_existing_id(self) -> str | None:
        """Return the ID of the resource that an earlier request with this key created, or None."""
        if self._idempotency_key is None:
            return None
        query = select(Resource).filter_by(owner_id=self._owner_id, idempotency_key=self._idempotency_key)
        with self._service.database.read() as session:
            existing = session.scalar(query)
        if existing and existing.request_digest != self._request_digest:
            raise InputError("This Idempotency-Key was already used for a different request.")
        return existing.id if existing else None

    def start_jobs(
        self,
        resource: Resource,
        jobs: list[Job],
        add_related_rows: Callable[[Session], None] = lambda session: None,
    ) -> str:
        """Store `resource` and `jobs`, after calling `add_related_rows` in the same transaction.

        Return the ID of `resource`, or of the one that a concurrent request with the same key created.
        """
        resource.owner_id, resource.idempotency_key = self._owner_id, self._idempotency_key
        resource.request_digest = self._request_digest
        try:
            with self._service.database.write() as session:
                add_related_rows(session)
                add_jobs(session, resource, jobs)
        except IntegrityError:
            if existing_id := self.find_existing_id():
                return existing_id
            raise
        self._service.queue.dispatch()
        return resource.id
