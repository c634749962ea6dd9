"""Liveness and readiness of the server."""

from typing import Literal

from ogive.schemas.base import Document
from ogive.server.services.errors import Unavailable
from ogive.server.services.service import Service


class Health(Document):
    status: Literal["ok"] = "ok"


class Readiness(Health):
    workers: int
    slots: int
    """How many fits can run at once."""
    warm: bool
    """False while some worker is still loading or compiling the models, or there is none."""


def check_readiness(service: Service) -> Readiness:
    """Count the live workers. Raise `Unavailable` if the broker is unreachable."""
    with service.database.read() as session:
        workers = service.queue.list_workers(session)
    if not service.queue.is_broker_reachable():
        raise Unavailable("The broker is not answering. Analyses are accepted, and start once it is back.")
    return Readiness(
        workers=len(workers),
        slots=sum(worker.slots for worker in workers),
        warm=bool(workers) and all(worker.warm for worker in workers),
    )
