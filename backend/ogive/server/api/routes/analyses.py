"""Starting, rescoring, polling, cancelling and deleting analyses."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from ogive.server.api.dependencies import (
    IdempotencyKey,
    ItemEstimatesFlag,
    PagingDep,
    ServiceDep,
    build_ownership_dependency,
    wait_for_work,
)
from ogive.server.api.file_responses import build_json_response
from ogive.server.api.identity import CurrentUser
from ogive.server.services import analyses
from ogive.server.services.analyses import Analysis, AnalysisRequest, AnalysisSummary, Correction
from ogive.server.services.fields import Id
from ogive.server.services.paging import Page
from ogive.server.store.analyses import AnalysisRow

router = APIRouter(prefix="/analyses", tags=["Analyses"])
OwnedAnalysis = Annotated[AnalysisRow, build_ownership_dependency(AnalysisRow, "analysis_id")]


@router.post("", name="start_analysis", status_code=202, response_model=Analysis)
def start_analysis(
    service: ServiceDep, user: CurrentUser, body: AnalysisRequest, idempotency_key: IdempotencyKey = None
) -> Response:
    """Fits and compares the models. It answers at once; `GET /analyses/{id}?wait=60` waits for the result."""
    return build_json_response(analyses.start_analysis(service, user.id, body, idempotency_key), 202)


@router.post("/{analysis_id}/rescore", name="rescore_analysis", status_code=202, response_model=Analysis)
def rescore_analysis(
    service: ServiceDep,
    analysis: OwnedAnalysis,
    correction: Correction,
    idempotency_key: IdempotencyKey = None,
) -> Response:
    """Corrects the key or drops questions, in a new reading, and analyses that with the same options.

    A link is carried over. Cancelling the new analysis, or deleting it unfinished, withdraws the reading.
    """
    return build_json_response(analyses.rescore_analysis(service, analysis, correction, idempotency_key), 202)


@router.get("", name="list_analyses")
def list_analyses(
    service: ServiceDep,
    user: CurrentUser,
    paging: PagingDep,
    dataset_id: Id | None = None,
    withdrawn_last: Annotated[
        bool, Query(description="With `dataset_id`: cancelled rescores go last.")
    ] = False,
) -> Page[AnalysisSummary]:
    """Your analyses, newest first."""
    return analyses.list_analyses(service, user.id, paging, dataset_id, withdrawn_last)


@router.get(
    "/{analysis_id}", name="get_analysis", dependencies=[Depends(wait_for_work)], response_model=Analysis
)
def get_analysis(
    service: ServiceDep, user: CurrentUser, analysis_id: Id, item_estimates: ItemEstimatesFlag = True
) -> Response:
    """Its progress, the fits so far, and at the end the result."""
    return build_json_response(analyses.read_analysis(service, user.id, analysis_id, item_estimates))


@router.post("/{analysis_id}/cancel", name="cancel_analysis", response_model=Analysis)
def cancel_analysis(
    service: ServiceDep, user: CurrentUser, analysis: OwnedAnalysis, item_estimates: ItemEstimatesFlag = True
) -> Response:
    """Stops what is unfinished and keeps the fits that are done. A rescore's correction is withdrawn."""
    service.queue.cancel(analysis.id)
    return build_json_response(analyses.read_analysis(service, user.id, analysis.id, item_estimates))


@router.delete("/{analysis_id}", name="delete_analysis", status_code=204)
def delete_analysis(service: ServiceDep, analysis: OwnedAnalysis) -> None:
    """Stops it, and deletes it with its scorings and links."""
    analyses.delete_analysis(service, analysis)
