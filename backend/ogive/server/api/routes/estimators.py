"""Neural estimators, which are trained or uploaded, and stored for reuse."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response, UploadFile

from ogive.schemas.neural import Design
from ogive.server.api.dependencies import (
    IdempotencyKey,
    JobWaiterDep,
    PagingDep,
    ServiceDep,
    build_ownership_dependency,
    wait_for_work,
)
from ogive.server.api.file_responses import build_file_response, describe_file_response
from ogive.server.api.identity import CurrentUser
from ogive.server.api.uploads import UPLOAD_ROUTE_OPTIONS, convert_upload
from ogive.server.services import estimators
from ogive.server.services.estimators import Estimator
from ogive.server.services.fields import Id
from ogive.server.services.paging import Page
from ogive.server.store.neural import EstimatorRow

router = APIRouter(prefix="/estimators", tags=["Neural estimators"])
OwnedEstimator = Annotated[EstimatorRow, build_ownership_dependency(EstimatorRow, "estimator_id")]


@router.post("", name="train_estimator", status_code=202)
def train_estimator(
    service: ServiceDep, user: CurrentUser, design: Design, idempotency_key: IdempotencyKey = None
) -> Estimator:
    """Trains an estimator on simulated exams of this size."""
    return estimators.start_training(service, user.id, design, idempotency_key)


@router.post("/files", name="upload_estimator", status_code=201, **UPLOAD_ROUTE_OPTIONS)
async def upload_estimator(waiter: JobWaiterDep, user: CurrentUser, file: UploadFile) -> Estimator:
    """Keeps an estimator that was downloaded, or trained with `ogive neural train`."""
    return await estimators.import_estimator(waiter, user.id, convert_upload(file))


@router.get("", name="list_estimators")
def list_estimators(service: ServiceDep, user: CurrentUser, paging: PagingDep) -> Page[Estimator]:
    """Your estimators, newest first."""
    return estimators.list_estimators(service, user.id, paging)


@router.get("/{estimator_id}", name="get_estimator", dependencies=[Depends(wait_for_work)])
def get_estimator(service: ServiceDep, user: CurrentUser, estimator_id: Id) -> Estimator:
    return estimators.read_estimator(service, user.id, estimator_id)


@router.get("/{estimator_id}/file", name="download_estimator", **describe_file_response("json"))
def download_estimator(service: ServiceDep, estimator: OwnedEstimator) -> Response:
    """Its weights as plain JSON, for `ogive neural estimate --using`."""
    file_name = "{method}-{model}-{persons}x{items}.json".format_map(estimator.design)
    return build_file_response(estimators.read_estimator_file(service, estimator), file_name)


@router.post("/{estimator_id}/cancel", name="cancel_training")
def cancel_training(service: ServiceDep, user: CurrentUser, estimator: OwnedEstimator) -> Estimator:
    service.queue.cancel(estimator.id)
    return estimators.read_estimator(service, user.id, estimator.id)


@router.delete("/{estimator_id}", name="delete_estimator", status_code=204)
def delete_estimator(service: ServiceDep, estimator: OwnedEstimator) -> None:
    """The estimates that it has made stay."""
    service.delete_resource(estimator.id)
