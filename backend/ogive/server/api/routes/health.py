"""Liveness and readiness probes."""

from fastapi import APIRouter

from ogive.server.api.dependencies import ServiceDep
from ogive.server.services import health
from ogive.server.services.health import Health, Readiness

router = APIRouter(tags=["Health"])


@router.get("/health", name="get_health")
async def get_health() -> Health:
    """Answers while the process lives."""
    return Health()


@router.get("/ready", name="get_readiness")
def get_readiness(service: ServiceDep) -> Readiness:
    """503 unless the database and the broker answer. Without a worker, analyses are accepted and wait."""
    return health.check_readiness(service)
