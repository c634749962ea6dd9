"""The state of an analysis's link, and of the earlier analysis since the link was made."""

from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from ogive.data.item_matching import has_same_items
from ogive.schemas.base import Document
from ogive.schemas.reading import Reading
from ogive.server.services.link_jobs import EARLIER_DELETED_MESSAGE
from ogive.server.services.outputs import Outputs
from ogive.server.store.analyses import RESULT_JOB, AnalysisRow
from ogive.server.store.blobs import read_blob
from ogive.server.store.datasets import get_current_readings
from ogive.server.store.jobs import UNFINISHED_STATUSES, Job
from ogive.server.store.linkings import LINK_JOB, LinkingRow, list_linkings
from ogive.server.store.resources import select_owned_resources

EarlierChange = Literal["corrected", "relinked", "deleted"]


class LinkStatus(Document):
    status: Literal["unlinked", "pending", "linked", "failed"]
    """`pending` and `failed` concern a link that is carried over from another analysis."""
    reason: str | None = None
    """Why it failed."""
    earlier_name: str | None = None
    earlier_change: EarlierChange | None = None
    """What happened to the earlier analysis after the link was made. The link keeps its numbers."""
    replacement_id: str | None = None
    """The finished analysis to link to instead, with the same pairing, if the earlier one changed."""
    shared: dict[str, str] = {}
    """The link's pairing, as `PUT` takes it."""


def read_link_status(outputs: Outputs) -> LinkStatus:
    with outputs.service.database.read() as session:
        row = next(iter(list_linkings(session, outputs.analysis.id)), None)
        if row is None:
            return LinkStatus(status="unlinked")
        change, replacement_id = _find_earlier_change(session, row)
        job = session.scalar(select(Job).filter_by(subject_id=row.parent_id, name=LINK_JOB))
    fields = {
        "earlier_name": row.earlier_name,
        "earlier_change": change,
        "replacement_id": replacement_id,
        "shared": row.pairing["shared"],
    }
    if not row.carried or (job and job.status == "done"):
        return LinkStatus(status="linked", **fields)
    failed_fit = job and _find_failed_fit(outputs, job)
    if job and job.status in UNFINISHED_STATUSES and not failed_fit:
        return LinkStatus(status="pending", **fields)
    cause = row.carry_error or (
        EARLIER_DELETED_MESSAGE if change == "deleted" else failed_fit or (job and job.error)
    )
    reason = f"The link to “{row.earlier_name}” was not carried over. {cause or 'It was cancelled.'}"
    return LinkStatus(status="failed", reason=reason, **fields)


def _find_failed_fit(outputs: Outputs, job: Job) -> str | None:
    """Return a sentence naming the failed fit whose draws `job` needs, or None."""
    model = job.blobs["draws"][1].partition("/")[0] if "draws" in job.blobs else ""
    return f"It needs the {model} fit, which failed." if outputs.job_statuses.get(model) == "failed" else None


def _find_earlier_change(session: Session, row: LinkingRow) -> tuple[EarlierChange | None, str | None]:
    """Return what happened to the earlier analysis, and the ID of the analysis that supersedes it."""
    dataset_id = row.earlier_dataset_id or ""
    reading = get_current_readings(session, [dataset_id]).get(dataset_id)
    earlier = session.get(AnalysisRow, row.earlier_id)
    if reading is None or earlier is None:
        return "deleted", None
    if earlier.parent_id == reading.id:
        links = list_linkings(session, earlier.id)
        is_relinked = links[0].created_at > row.created_at if links else row.scale_name is not None
        return ("relinked", earlier.id) if is_relinked else (None, None)
    blobs = (read_blob(session, str(reading_id), "reading") for reading_id in (earlier.parent_id, reading.id))
    if not has_same_items(*map(Reading.model_validate_json, blobs)):
        return "corrected", None
    replacement = session.scalar(
        select_owned_resources(AnalysisRow, row.owner_id)
        .join(Job, Job.subject_id == AnalysisRow.id)
        .where(AnalysisRow.parent_id == reading.id, AnalysisRow.id != row.parent_id)
        .where(Job.name == RESULT_JOB, Job.status == "done")
        .limit(1)
    )
    return "corrected", replacement.id if replacement else None
