"""Links an analysis to the ability scale of an earlier one, and reads the link."""

from datetime import datetime

from anyio import to_thread

from ogive.data.arrays import Abilities
from ogive.data.item_matching import has_same_items, match_names
from ogive.errors import InputError
from ogive.reports.linking import SCORING_NOTE, build_score_table
from ogive.schemas.linking import Linking, LinkOptions, NameMatch
from ogive.schemas.students import StudentPage
from ogive.server.services.fields import Id
from ogive.server.services.link_jobs import plan_link, refresh_names
from ogive.server.services.link_status import read_link_status
from ogive.server.services.outputs import Outputs, open_outputs
from ogive.server.services.students import StudentQuery, export_student_table, query_students
from ogive.server.services.waiting import JobWaiter
from ogive.server.store.analyses import RESULT_JOB
from ogive.server.store.blobs import add_with_blobs
from ogive.server.store.errors import Conflict, NotFound
from ogive.server.store.jobs import Job
from ogive.server.store.linkings import LINK_OUTPUTS, LinkingRow, list_linkings
from ogive.server.store.resources import delete_resource
from ogive.tasks.spreadsheets import TableFormat, encode_table

_NOT_LINKED_MESSAGE = "This analysis is not linked to an earlier one."


class LinkRequest(LinkOptions):
    earlier_id: Id
    """A finished analysis. If it is itself linked, its scale is handed on."""


class StoredLinking(Linking):
    earlier_id: str
    """The earlier analysis, which may since have been deleted."""
    created_at: datetime


def require_linking_row(outputs: Outputs) -> LinkingRow:
    """Return the row of the finished link. Raise `Conflict` while it is pending, and otherwise `NotFound`."""
    if row := outputs.find_linking_row():
        return row
    link = read_link_status(outputs)
    if link.status in ("pending", "linked"):  # `linked` if its job finished after `outputs` was read
        raise Conflict("The link is still being carried over.")
    raise NotFound(link.reason or _NOT_LINKED_MESSAGE)


async def link_analysis(waiter: JobWaiter, outputs: Outputs, request: LinkRequest) -> StoredLinking:
    """Compute the link in a fit process, and store it in place of any existing one."""
    service, analysis = outputs.service, outputs.analysis
    row, job = await to_thread.run_sync(_plan_requested_link, outputs, request)
    blobs = dict(zip(LINK_OUTPUTS, await waiter.run_urgent_job(analysis, job, *LINK_OUTPUTS), strict=True))

    def store_linking() -> StoredLinking:
        linking = Linking.model_validate_json(blobs["linking"])
        row.pairing = {
            "reading_id": analysis.parent_id,
            "model": linking.earlier.model,
            "shared": {item.name: item.earlier_name for item in linking.shared},
        }
        with service.database.write() as session:
            for replaced_row in list_linkings(session, analysis.id):
                delete_resource(session, replaced_row.id)
            refresh_names(session, row)
            add_with_blobs(session, row, blobs)
        return load_stored_linking(outputs, row)

    return await to_thread.run_sync(store_linking)


def load_stored_linking(outputs: Outputs, row: LinkingRow) -> StoredLinking:
    return StoredLinking(
        **dict(outputs.load_linking(row)), earlier_id=row.earlier_id, created_at=row.created_at
    )


def list_name_matches(outputs: Outputs, earlier_id: str) -> list[NameMatch]:
    earlier = open_outputs(outputs.service, earlier_id, outputs.analysis.owner_id)
    matches = match_names(_list_item_names(outputs), _list_item_names(earlier))
    if _is_same_exam(outputs, earlier):
        return [match.model_copy(update={"numbered": False}) for match in matches]
    return matches


def delete_linking(outputs: Outputs) -> None:
    with outputs.service.database.read() as session:
        rows = list_linkings(session, outputs.analysis.id)
    if not rows:
        raise NotFound(_NOT_LINKED_MESSAGE)
    for row in rows:
        outputs.service.delete_resource(row.id)


def list_linked_students(outputs: Outputs, row: LinkingRow, query: StudentQuery) -> StudentPage:
    abilities = outputs.service.load_arrays(Abilities, *row.get_address("abilities"))
    page = query_students(outputs.load_student_scores(), None, abilities, query)
    return page.model_copy(
        update={"model": outputs.load_linking(row).new.model, "scoring_note": SCORING_NOTE}
    )


async def export_linked_students(
    waiter: JobWaiter, outputs: Outputs, row: LinkingRow, format: TableFormat
) -> bytes:
    result = await to_thread.run_sync(outputs.load_outline)
    blobs = {
        "students": outputs.get_address(RESULT_JOB, "students"),
        "abilities": row.get_address("abilities"),
    }
    return await export_student_table(waiter, outputs.analysis, result.persons, blobs, format)


def export_score_table(outputs: Outputs, row: LinkingRow, format: TableFormat) -> bytes:
    return encode_table(build_score_table(outputs.load_linking(row)), "Scores", format)


def _plan_requested_link(new: Outputs, request: LinkRequest) -> tuple[LinkingRow, Job]:
    if request.earlier_id == new.analysis.id:
        raise InputError("An analysis cannot be linked to itself. Choose an earlier exam.")
    earlier = open_outputs(new.service, request.earlier_id, new.analysis.owner_id)
    if _is_same_exam(new, earlier):
        request = request.model_copy(update={"same_numbers": True})
    has_partial_credit = any(item.max_score > 1 for item in new.load_outline().item_statistics)
    fitted_models = [name for name, status in new.job_statuses.items() if status == "done"]
    return plan_link(new.analysis, new.title, fitted_models, has_partial_credit, earlier, request)


def _list_item_names(outputs: Outputs) -> list[str]:
    return [item.name for item in outputs.load_outline().item_statistics]


def _is_same_exam(new: Outputs, earlier: Outputs) -> bool:
    """Return True if both analyses read the same columns of one file, so equal numbers are equal items."""
    is_same_dataset = new.analysis.dataset_id == earlier.analysis.dataset_id
    return is_same_dataset and has_same_items(new.load_reading(), earlier.load_reading())
