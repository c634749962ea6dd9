"""An analysis on the ability scale of an earlier one."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from ogive.schemas.linking import NameMatch
from ogive.schemas.students import StudentPage
from ogive.server.api.dependencies import JobWaiterDep, OwnedOutputs, StudentQueryDep
from ogive.server.api.file_responses import build_file_response, describe_file_response
from ogive.server.services import linkings
from ogive.server.services.fields import Id
from ogive.server.services.link_status import LinkStatus, read_link_status
from ogive.server.services.linkings import LinkRequest, StoredLinking
from ogive.server.store.linkings import LinkingRow
from ogive.tasks.spreadsheets import TableFormat

router = APIRouter(prefix="/analyses/{analysis_id}/linking", tags=["One scale"])


def _require_linking_row(outputs: OwnedOutputs) -> LinkingRow:
    return linkings.require_linking_row(outputs)


FinishedLinking = Annotated[LinkingRow, Depends(_require_linking_row)]


@router.put("", name="link_analysis")
async def link_analysis(waiter: JobWaiterDep, outputs: OwnedOutputs, body: LinkRequest) -> StoredLinking:
    """Links through the shared questions, in place of any link before. The result stays as it is."""
    return await linkings.link_analysis(waiter, outputs, body)


@router.get("", name="get_linking")
def get_linking(outputs: OwnedOutputs, row: FinishedLinking) -> StoredLinking:
    return linkings.load_stored_linking(outputs, row)


@router.get("/status", name="get_link_status")
def get_link_status(outputs: OwnedOutputs) -> LinkStatus:
    """Whether there is a link, why one was not carried over, and whether the earlier exam has changed."""
    return read_link_status(outputs)


@router.get("/matches/{earlier_id}", name="list_name_matches")
def list_name_matches(outputs: OwnedOutputs, earlier_id: Id) -> list[NameMatch]:
    """The questions that have the same name in an earlier analysis, and which of them need confirming."""
    return linkings.list_name_matches(outputs, earlier_id)


@router.delete("", name="delete_linking", status_code=204)
def delete_linking(outputs: OwnedOutputs) -> None:
    linkings.delete_linking(outputs)


@router.get("/students", name="list_linked_students")
def list_linked_students(outputs: OwnedOutputs, row: FinishedLinking, query: StudentQueryDep) -> StudentPage:
    """The students, with abilities on the common scale."""
    return linkings.list_linked_students(outputs, row, query)


@router.get("/downloads/students", name="download_linked_students", **describe_file_response("csv", "xlsx"))
async def download_linked_students(
    waiter: JobWaiterDep, outputs: OwnedOutputs, row: FinishedLinking, format: TableFormat = "csv"
) -> Response:
    content = await linkings.export_linked_students(waiter, outputs, row, format)
    return build_file_response(content, f"{outputs.title} linked students.{format}")


@router.get("/downloads/scores", name="download_score_table", **describe_file_response("csv", "xlsx"))
def download_score_table(
    outputs: OwnedOutputs, row: FinishedLinking, format: TableFormat = "csv"
) -> Response:
    """From raw score to ability, for both forms."""
    content = linkings.export_score_table(outputs, row, format)
    return build_file_response(content, f"{outputs.title} linked scores.{format}")
