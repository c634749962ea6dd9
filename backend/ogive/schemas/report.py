"""The data of the HTML report."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from ogive.schemas.base import Document
from ogive.schemas.fit import Curves
from ogive.schemas.groups import GroupCurves
from ogive.schemas.linking import Linking
from ogive.schemas.models import MODELS, ModelSpec
from ogive.schemas.quality import Distributions, FitCheck
from ogive.schemas.result import Result
from ogive.schemas.students import Student

type ReportPart = Literal["questions", "students", "charts", "precision", "models", "glossary"]


class Report(Document):
    """The data inside the HTML report."""

    title: str
    created: datetime
    result: Result
    """Above 200 items, every list by item in the report holds only the same 100 notable ones."""
    distributions: Distributions
    curves: list[Curves]
    """Of the scoring model first, then of the recommended and the checked one where they differ."""
    checks: list[FitCheck]
    """Of the same models."""
    scoring_note: str
    students: list[Student]
    """Empty where there are too many to print, and where they were left out."""
    group_curves: GroupCurves | None = None
    linking: Linking | None = None
    outdated: bool = False
    """Whether the key or the reading of the file was changed after the analysis."""
    models: tuple[ModelSpec, ...] = Field(default_factory=lambda: tuple(MODELS.values()))
    """The model registry, as in `GET /models`, so that the file needs no server."""
