"""Analyses, later scorings against them, and their share links."""

from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from ogive.server.store.base import create_cascading_key
from ogive.server.store.resources import Resource, ResourceId

RESULT_JOB = "conclusion"
"""The name of the job that builds the result from the fits. Each fit job is named after its model."""


class AnalysisRow(Resource):
    """A child of its reading. Its blobs are the outputs of its jobs; see `ogive.tasks.analysis`."""

    __tablename__ = "analyses"
    display_name = "analysis"

    id: Mapped[ResourceId] = mapped_column("id")
    dataset_id: Mapped[str] = mapped_column("dataset_id", create_cascading_key("datasets.id"), index=True)
    options: Mapped[dict[str, Any]] = mapped_column("options")


class ScoringRow(Resource):
    """New persons scored against a fit. A child of the analysis. Blobs: `students`, `abilities`."""

    __tablename__ = "scorings"
    display_name = "scoring"

    id: Mapped[ResourceId] = mapped_column("id")
    summary: Mapped[dict[str, Any]] = mapped_column("summary")


class ShareRow(Resource):
    """A read-only link, and a child of the analysis that it shows."""

    __tablename__ = "shares"
    display_name = "share"

    id: Mapped[ResourceId] = mapped_column("id")
    secret: Mapped[str] = mapped_column("secret", unique=True)
    """Not hashed, so the owner can copy the link again. It gives access only to data in this database."""
