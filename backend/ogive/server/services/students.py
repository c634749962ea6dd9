"""Pages and files of student scores, for analyses, links and scorings."""

from dataclasses import dataclass

from anyio import to_thread

from ogive.data.arrays import Abilities, StudentScores
from ogive.reports.students import build_student_page, build_student_table
from ogive.schemas.models import ModelName
from ogive.schemas.students import StudentOrder, StudentPage
from ogive.server.services.outputs import BlobAddress
from ogive.server.services.paging import Paging
from ogive.server.services.waiting import JobWaiter
from ogive.server.store.jobs import Job
from ogive.server.store.resources import Resource
from ogive.tasks.spreadsheets import TableFormat, encode_table

MAX_IN_PROCESS_ROW_COUNT = 5_000
"""Writing a longer table would slow every other request, so a fit process writes it."""


@dataclass(frozen=True)
class StudentQuery:
    paging: Paging
    search: str
    order: StudentOrder
    descending: bool
    unusual_only: bool


def query_students(
    scores: StudentScores, model: ModelName | None, abilities: Abilities | None, query: StudentQuery
) -> StudentPage:
    return build_student_page(
        scores,
        model,
        abilities,
        search=query.search,
        order=query.order,
        descending=query.descending,
        unusual_only=query.unusual_only,
        offset=query.paging.offset,
        limit=query.paging.limit,
        with_groups=True,
    )


async def export_student_table(
    waiter: JobWaiter, parent: Resource, person_count: int, blobs: dict[str, BlobAddress], format: TableFormat
) -> bytes:
    """Return the table of the blob `students`, and of `abilities` if `blobs` has it, as a file."""
    service = waiter.service

    def write_table() -> bytes:
        abilities = service.load_arrays(Abilities, *blobs["abilities"]) if "abilities" in blobs else None
        table = build_student_table(service.load_arrays(StudentScores, *blobs["students"]), abilities)
        return encode_table(table, "Students", format)

    if person_count <= MAX_IN_PROCESS_ROW_COUNT:
        return await to_thread.run_sync(write_table)
    job = Job(kind="students-file", parameters={"format": format}, blobs=blobs)
    return (await waiter.run_urgent_job(parent, job, "file"))[0]
