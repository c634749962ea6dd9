"""New students, scored against a stored fit."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from ogive.schemas.models import ModelName
from ogive.schemas.students import StudentPage
from ogive.server.api.dependencies import (
    JobWaiterDep,
    OwnedOutputs,
    PagingDep,
    ServiceDep,
    StudentQueryDep,
    build_ownership_dependency,
)
from ogive.server.api.file_responses import build_file_response, describe_file_response
from ogive.server.api.uploads import (
    UPLOAD_ROUTE_OPTIONS,
    KeyFile,
    RequestedReading,
    UploadedFiles,
    convert_optional_upload,
)
from ogive.server.services import scorings
from ogive.server.services.paging import Page
from ogive.server.services.scorings import ScoreRequest, Scoring
from ogive.server.store.analyses import ScoringRow
from ogive.tasks.spreadsheets import TableFormat

router = APIRouter(tags=["Scoring"])
OwnedScoring = Annotated[ScoringRow, build_ownership_dependency(ScoringRow, "scoring_id")]


@router.post("/analyses/{analysis_id}/scores", name="score_answers")
async def score_answers(waiter: JobWaiterDep, outputs: OwnedOutputs, body: ScoreRequest) -> StudentPage:
    """Scores answers given as JSON, and stores nothing."""
    return await scorings.score_answers(waiter, outputs, body)


@router.post("/analyses/{analysis_id}/scorings", name="score_file", status_code=201, **UPLOAD_ROUTE_OPTIONS)
async def score_file(
    waiter: JobWaiterDep,
    outputs: OwnedOutputs,
    uploads: UploadedFiles,
    reading: RequestedReading,
    key: KeyFile = None,
    model: Annotated[ModelName | None, Form()] = None,
    ignore_key_file: Annotated[bool, Form(description="Do not apply a key that is among `files`.")] = False,
) -> Scoring:
    """Scores a file of new students, matching items by name, and keeps their scores with the analysis.

    Each row is scored by the analysis's rules. `key` and `reading` override them; a key row does not.
    """
    return await scorings.score_file(
        waiter, outputs, uploads, convert_optional_upload(key), reading, model, ignore_key_file
    )


@router.get("/analyses/{analysis_id}/scorings", name="list_scorings")
def list_scorings(outputs: OwnedOutputs, paging: PagingDep) -> Page[Scoring]:
    return scorings.list_scorings(outputs.service, outputs.analysis, paging)


@router.get("/scorings/{scoring_id}", name="get_scoring")
def get_scoring(scoring: OwnedScoring) -> Scoring:
    return scorings.build_scoring(scoring)


@router.get("/scorings/{scoring_id}/students", name="list_scored_students")
def list_scored_students(service: ServiceDep, scoring: OwnedScoring, query: StudentQueryDep) -> StudentPage:
    return scorings.list_scored_students(service, scoring, query)


@router.get(
    "/scorings/{scoring_id}/download",
    name="download_scored_students",
    **describe_file_response("csv", "xlsx"),
)
async def download_scored_students(
    waiter: JobWaiterDep, scoring: OwnedScoring, format: TableFormat = "csv"
) -> Response:
    content = await scorings.export_scored_students(waiter, scoring, format)
    return build_file_response(content, f"scores.{format}")


@router.delete("/scorings/{scoring_id}", name="delete_scoring", status_code=204)
def delete_scoring(service: ServiceDep, scoring: OwnedScoring) -> None:
    service.delete_resource(scoring.id)
