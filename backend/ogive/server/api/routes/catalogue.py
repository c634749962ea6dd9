"""The registered models and prior sets."""

from fastapi import APIRouter

from ogive.schemas.base import Document
from ogive.schemas.models import MODELS, ModelName, ModelSpec, list_default_models
from ogive.schemas.priors import PRIOR_SETS, Priors, PriorSet

router = APIRouter(tags=["Models"])


class ModelTable(Document):
    models: list[ModelSpec]
    default: list[ModelName]
    default_with_partial_credit: list[ModelName]


@router.get("/models", name="list_models")
async def list_models() -> ModelTable:
    return ModelTable(
        models=list(MODELS.values()),
        default=list_default_models(False),
        default_with_partial_credit=list_default_models(True),
    )


@router.get("/priors", name="list_priors")
async def list_priors() -> dict[PriorSet, Priors]:
    return PRIOR_SETS
