"""Neural estimates of datasets, optionally compared with the Bayesian fit."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response

from ogive.schemas.neural_estimate import NeuralEstimate
from ogive.server.api.dependencies import (
    IdempotencyKey,
    PagingDep,
    ServiceDep,
    build_ownership_dependency,
    wait_for_work,
)
from ogive.server.api.file_responses import build_file_response, describe_file_response
from ogive.server.api.identity import CurrentUser
from ogive.server.services import estimates
from ogive.server.services.estimates import DatasetEstimate, DatasetEstimateSummary, EstimateRequest
from ogive.server.services.fields import Id
from ogive.server.services.paging import Page
from ogive.server.store.neural import EstimateRow

router = APIRouter(prefix="/estimates", tags=["Neural estimators"])
OwnedEstimate = Annotated[EstimateRow, build_ownership_dependency(EstimateRow, "estimate_id")]


@router.post("", name="start_estimate", status_code=202)
def start_estimate(
    service: ServiceDep, user: CurrentUser, body: EstimateRequest, idempotency_key: IdempotencyKey = None
) -> DatasetEstimate:
    """Estimates a dataset with a neural estimator, which is trained first if none suits it."""
    return estimates.start_estimate(service, user.id, body, idempotency_key)


@router.get("", name="list_estimates")
def list_estimates(
    service: ServiceDep, user: CurrentUser, paging: PagingDep, dataset_id: Id | None = None
) -> Page[DatasetEstimateSummary]:
    """Your neural estimates, newest first."""
    return estimates.list_estimates(service, user.id, paging, dataset_id)


@router.get("/{estimate_id}", name="get_estimate", dependencies=[Depends(wait_for_work)])
def get_estimate(service: ServiceDep, user: CurrentUser, estimate_id: Id) -> DatasetEstimate:
    return estimates.read_estimate(service, user.id, estimate_id)


@router.get("/{estimate_id}/values", name="get_estimated_values", response_model=NeuralEstimate)
def get_estimated_values(service: ServiceDep, estimate: OwnedEstimate) -> Response:
    """Every item and student, as `ogive neural estimate --json` gives them."""
    return Response(
        estimates.read_neural_output(service, estimate, "estimate"), media_type="application/json"
    )


@router.get("/{estimate_id}/download", name="download_estimate", **describe_file_response("csv"))
def download_estimate(
    service: ServiceDep, estimate: OwnedEstimate, table: Literal["items", "students"] = "items"
) -> Response:
    content = estimates.read_neural_output(service, estimate, f"{table}.csv")
    return build_file_response(content, f"neural-{table}.csv")


@router.post("/{estimate_id}/cancel", name="cancel_estimate")
def cancel_estimate(service: ServiceDep, user: CurrentUser, estimate: OwnedEstimate) -> DatasetEstimate:
    """Also stops the training that it started, unless another estimate is waiting for that."""
    service.queue.cancel(estimate.id)
    return estimates.read_estimate(service, user.id, estimate.id)


@router.delete("/{estimate_id}", name="delete_estimate", status_code=204)
def delete_estimate(service: ServiceDep, estimate: OwnedEstimate) -> None:
    service.delete_resource(estimate.id)
