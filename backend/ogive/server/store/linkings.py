"""Links of analyses to the scale of an earlier analysis."""

from typing import Any

from sqlalchemy import false, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from ogive.server.store.base import get_utc_now
from ogive.server.store.database import notify_change
from ogive.server.store.jobs import UNFINISHED_STATUSES, Job
from ogive.server.store.resources import Resource, ResourceId, select_subtree_ids

LINK_JOB = "link"
"""The name of the last job of an analysis that carries a link over."""
LINK_OUTPUTS = ("linking", "draws", "abilities")


class LinkingRow(Resource):
    """A child of the new analysis. It outlives the earlier one, so its references are not foreign keys.

    Blobs: `LINK_OUTPUTS`, unless it is `carried`.
    """

    __tablename__ = "linkings"
    display_name = "linking"

    id: Mapped[ResourceId] = mapped_column("id")
    earlier_id: Mapped[str] = mapped_column("earlier_id")
    earlier_dataset_id: Mapped[str | None] = mapped_column("earlier_dataset_id")
    earlier_name: Mapped[str] = mapped_column("earlier_name", server_default="")
    """The dataset's current name, or its last one if it was deleted."""
    scale_dataset_id: Mapped[str | None] = mapped_column("scale_dataset_id")
    scale_name: Mapped[str | None] = mapped_column("scale_name")
    """The same for the first exam in a chain of links. None if the earlier exam defines the scale."""
    pairing: Mapped[dict[str, Any]] = mapped_column("pairing", server_default="{}")
    """`shared` and `model` as in `LinkOptions`, and the `reading_id` whose item names `shared` uses."""
    carried: Mapped[bool] = mapped_column("carried", default=False, server_default=false())
    """True if it was inherited from another analysis. Its outputs are then those of `LINK_JOB`."""
    carry_error: Mapped[str | None] = mapped_column("obstacle")
    """The reason why a carried link has no job, or None."""

    def get_address(self, output: str) -> tuple[str, str]:
        """Return the resource ID and blob name of one of `LINK_OUTPUTS`."""
        return (str(self.parent_id), f"{LINK_JOB}/{output}") if self.carried else (self.id, output)


def list_linkings(session: Session, analysis_id: str) -> list[LinkingRow]:
    """Return the analysis's links, newest first. There are several only while one replaces another."""
    query = select(LinkingRow).filter_by(parent_id=analysis_id)
    return list(session.scalars(query.order_by(LinkingRow.created_at.desc(), LinkingRow.id)))


def rename_linked_dataset(session: Session, dataset_id: str, name: str) -> None:
    """Update the dataset's name in all links that refer to it."""
    execute = session.connection().execute
    execute(update(LinkingRow).where(LinkingRow.earlier_dataset_id == dataset_id).values(earlier_name=name))
    execute(update(LinkingRow).where(LinkingRow.scale_dataset_id == dataset_id).values(scale_name=name))


def cancel_dependent_link_jobs(session: Session, resource_id: str) -> None:
    """Cancel unfinished jobs that carry over a link to an analysis in this resource's subtree."""
    dependents = select(LinkingRow.parent_id).where(
        LinkingRow.earlier_id.in_(select_subtree_ids(resource_id))
    )
    statement = (
        update(Job)
        .where(Job.name == LINK_JOB, Job.status.in_(UNFINISHED_STATUSES), Job.subject_id.in_(dependents))
        .values(status="cancelled", stage=None, finished_at=get_utc_now())
        .returning(Job.subject_id)
    )
    notify_change(session, *session.connection().scalars(statement))
