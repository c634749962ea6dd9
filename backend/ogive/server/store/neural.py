"""Neural estimators, their estimates on datasets, and simulation studies."""

from typing import Any

from sqlalchemy import ForeignKey, exists, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from ogive.schemas.neural import Design
from ogive.server.store.base import create_cascading_key
from ogive.server.store.jobs import UNFINISHED_STATUSES, Job
from ogive.server.store.resources import Resource, ResourceId, select_owned_resources, select_subtree_ids

TRAINING_JOB, NEURAL_JOB, BAYESIAN_JOB, TABLES_JOB = "training", "neural", "bayesian", "tables"
"""Stored job names, which are also the prefixes of the jobs' blobs."""


class EstimatorRow(Resource):
    """Blobs: `training/file` and `training/summary`."""

    __tablename__ = "estimators"
    display_name = "estimator"

    id: Mapped[ResourceId] = mapped_column("id")
    design: Mapped[dict[str, Any]] = mapped_column("design")


class EstimateRow(Resource):
    """A child of its reading. It outlives its estimator. For its blobs see `ogive.tasks.neural`."""

    __tablename__ = "estimates"
    display_name = "estimate"

    id: Mapped[ResourceId] = mapped_column("id")
    dataset_id: Mapped[str] = mapped_column("dataset_id", create_cascading_key("datasets.id"), index=True)
    estimator_id: Mapped[str | None] = mapped_column(
        "estimator_id", ForeignKey("estimators.id", ondelete="SET NULL"), index=True
    )
    design: Mapped[dict[str, Any]] = mapped_column("design")
    """A copy of the estimator's design."""
    reused: Mapped[bool] = mapped_column("reused")
    """True if the estimator existed before this estimate was requested."""


class StudyRow(Resource):
    """Blobs: `<part>/rows` for each part, then `tables/result`."""

    __tablename__ = "studies"
    display_name = "study"

    id: Mapped[ResourceId] = mapped_column("id")
    options: Mapped[dict[str, Any]] = mapped_column("options")


def list_orphaned_estimator_ids(session: Session, resource_id: str) -> list[str]:
    """Return the IDs of estimators created for estimates in this subtree, on which no job waits."""
    has_waiting_job = exists().where(
        Job.waits_for == EstimateRow.estimator_id, Job.status.in_(UNFINISHED_STATUSES)
    )
    query = select(EstimateRow.estimator_id).where(
        EstimateRow.id.in_(select_subtree_ids(resource_id)), ~EstimateRow.reused, ~has_waiting_job
    )
    return [estimator_id for estimator_id in session.scalars(query) if estimator_id]


def find_reusable_estimator(session: Session, owner_id: str, requested: Design) -> EstimatorRow | None:
    """Return the compatible estimator, trained or in training, closest in size to `requested`."""
    usable_ids = select(Job.subject_id).where(
        Job.owner_id == owner_id, Job.name == TRAINING_JOB, Job.status.not_in(("failed", "cancelled"))
    )
    rows = session.scalars(
        select_owned_resources(EstimatorRow, owner_id).where(EstimatorRow.id.in_(usable_ids))
    )
    designs = {row: Design.model_validate(row.design) for row in rows}
    compatible = [row for row, design in designs.items() if design.is_reusable_for(requested)]
    return min(compatible, key=lambda row: designs[row].compute_size_ratio(requested), default=None)
