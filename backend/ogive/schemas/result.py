"""The result of an analysis: the same document from the command line, Python and the REST API."""

from typing import Literal

from ogive.schemas.base import Document
from ogive.schemas.fit import Fit
from ogive.schemas.groups import GroupComparison
from ogive.schemas.models import ModelName
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.quality import ExamSummary, Finding, ItemStatistics
from ogive.schemas.scoring_rules import ScoringRules


class Comparison(Document):
    recommendation: str
    """The recommendation in one plain sentence."""
    best: ModelName | None
    """The trusted fit with the highest LPML."""
    too_close: list[ModelName]
    """The trusted fits that the data cannot tell from the best."""
    notes: list[str]


class FailedFit(Document):
    model: ModelName
    reason: str


class Result(Document):
    format: Literal[1] = 1
    """The version of this document."""
    persons: int
    items: int
    options: AnalysisOptions
    recommended: ModelName | None
    """Null when no fit can be trusted."""
    scoring_model: ModelName | None
    """The fit that students' abilities come from unless another is asked for."""
    checked_model: ModelName | None
    """The fit behind the findings on misfit and dependence, and the notes on unusual patterns."""
    comparison: Comparison
    exam: ExamSummary
    findings: list[Finding]
    """Worst first."""
    item_statistics: list[ItemStatistics]
    fits: list[Fit]
    failed: list[FailedFit] = []
    groups: GroupComparison | None = None
    """Null unless `options.group` names a column."""
    scoring_rules: ScoringRules | None = None
    """Null in results of release 0.1.0."""
