"""Simulation studies of the neural estimators, distributed over the workers."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from ogive.reports.study import StudyTable
from ogive.schemas.study import StudyOptions
from ogive.server.api.dependencies import (
    IdempotencyKey,
    PagingDep,
    ServiceDep,
    build_ownership_dependency,
    wait_for_work,
)
from ogive.server.api.file_responses import build_file_response, describe_file_response
from ogive.server.api.identity import CurrentUser
from ogive.server.services import studies
from ogive.server.services.fields import Id
from ogive.server.services.paging import Page
from ogive.server.services.studies import Study, StudySummary
from ogive.server.store.neural import StudyRow

router = APIRouter(prefix="/studies", tags=["Neural estimators"])
OwnedStudy = Annotated[StudyRow, build_ownership_dependency(StudyRow, "study_id")]


@router.post("", name="start_study", status_code=202)
def start_study(
    service: ServiceDep, user: CurrentUser, options: StudyOptions, idempotency_key: IdempotencyKey = None
) -> Study:
    """`{}` runs the paper's design, and `{"preset": "quick"}` a short one."""
    return studies.start_study(service, user.id, options, idempotency_key)


@router.get("", name="list_studies")
def list_studies(service: ServiceDep, user: CurrentUser, paging: PagingDep) -> Page[StudySummary]:
    """Your studies, newest first."""
    return studies.list_studies(service, user.id, paging)


@router.get("/{study_id}", name="get_study", dependencies=[Depends(wait_for_work)])
def get_study(service: ServiceDep, user: CurrentUser, study_id: Id) -> Study:
    return studies.read_study(service, user.id, study_id)


@router.get("/{study_id}/download", name="download_study", **describe_file_response("csv"))
def download_study(
    service: ServiceDep, user: CurrentUser, study_id: Id, table: StudyTable = "conditions"
) -> Response:
    content = studies.export_study_table(service, user.id, study_id, table)
    return build_file_response(content, f"study-{table}.csv")


@router.post("/{study_id}/cancel", name="cancel_study")
def cancel_study(service: ServiceDep, user: CurrentUser, study: OwnedStudy) -> Study:
    service.queue.cancel(study.id)
    return studies.read_study(service, user.id, study.id)


@router.delete("/{study_id}", name="delete_study", status_code=204)
def delete_study(service: ServiceDep, study: OwnedStudy) -> None:
    service.delete_resource(study.id)
