"""Read-only links to an analysis: their management, and the documents that they show."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from ogive.schemas.fit import Curves, Fit
from ogive.schemas.models import ModelName
from ogive.server.api.dependencies import (
    ItemEstimatesFlag,
    ItemSelection,
    OwnedDataset,
    OwnedOutputs,
    PagingDep,
    ServiceDep,
)
from ogive.server.api.file_responses import build_json_response
from ogive.server.services import shares
from ogive.server.services.fields import Id
from ogive.server.services.outputs import Outputs
from ogive.server.services.paging import Page
from ogive.server.services.shares import DatasetShare, Share, SharedAnalysis

router = APIRouter(prefix="/analyses/{analysis_id}/share", tags=["Sharing"])
dataset_router = APIRouter(prefix="/datasets/{dataset_id}/shares", tags=["Sharing"])
public_router = APIRouter(prefix="/shared/{secret}", tags=["Sharing"])


def _open_shared_outputs(service: ServiceDep, secret: Id) -> Outputs:
    return shares.open_shared_outputs(service, secret)


SharedOutputs = Annotated[Outputs, Depends(_open_shared_outputs)]


@router.get("", name="get_share")
def get_share(outputs: OwnedOutputs) -> Share:
    return shares.read_share(outputs)


@router.put("", name="share_analysis")
def share_analysis(outputs: OwnedOutputs) -> Share:
    """Makes the link unless there is one. Whoever has it needs no account."""
    return shares.share_analysis(outputs)


@router.delete("", name="revoke_share", status_code=204)
def revoke_share(outputs: OwnedOutputs) -> None:
    """Ends the link for good. Sharing again makes a different one."""
    shares.revoke_share(outputs)


@dataset_router.get("", name="list_shares")
def list_shares(service: ServiceDep, dataset: OwnedDataset, paging: PagingDep) -> Page[DatasetShare]:
    """The dataset's analyses that have a link, newest first."""
    return shares.list_shares(service, dataset, paging)


@public_router.get("", name="get_shared_analysis", response_model=SharedAnalysis)
def get_shared_analysis(outputs: SharedOutputs, item_estimates: ItemEstimatesFlag = True) -> Response:
    """The public fields of the result, without the values that describe fewer than 10 students."""
    return build_json_response(shares.read_shared_analysis(outputs, item_estimates))


@public_router.get("/fits/{model}", name="get_shared_fit", response_model=Fit)
def get_shared_fit(outputs: SharedOutputs, model: ModelName, selection: ItemSelection) -> Response:
    """One fit of the shared result."""
    return build_json_response(shares.read_shared_fit(outputs, model, selection))


@public_router.get("/fits/{model}/curves", name="get_shared_curves", response_model=Curves)
def get_shared_curves(outputs: SharedOutputs, model: ModelName, selection: ItemSelection) -> Response:
    """An item's lists are empty where they would describe fewer than 10 students."""
    return build_json_response(shares.read_shared_curves(outputs, model, selection))
