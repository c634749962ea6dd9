"""The part of a result that needs no fit. This module imports neither the engine nor numba."""

from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from ogive.data.groups import assign_groups
from ogive.data.matrix import TEXT, ResponseMatrix
from ogive.data.records import AnalysisRecord
from ogive.data.validation import require_analysable
from ogive.findings.collection import collect_findings
from ogive.findings.design import find_disconnected_design
from ogive.findings.summary import PENDING_COMPARISON, PENDING_RELIABILITY
from ogive.pipeline.distributions import build_distributions
from ogive.pipeline.exam_summary import summarise_exam
from ogive.pipeline.item_statistics import build_item_statistics
from ogive.pipeline.students import build_student_scores, rank_class
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.quality import ExamSummary
from ogive.schemas.result import Comparison, Result
from ogive.statistics.classical.item_analysis import compute_classical_analysis


def build_preliminary_record(matrix: ResponseMatrix, options: AnalysisOptions) -> AnalysisRecord:
    """Return the summary, findings, item statistics and totals while the models are still being fitted.

    Each number is that of the final result, or null. The findings may still change.
    """
    require_analysable(matrix)
    with threadpool_limits(1):
        classical = compute_classical_analysis(matrix)
        findings = collect_findings(classical, is_preliminary=True)
    exam, percentile, form_numbers = rank_class(classical.totals, summarise_exam(classical, None))
    for form, connected_form in zip(exam.forms, classical.totals.forms, strict=True):
        if form.ranked_by != "total":
            percentile[connected_form.person_indices] = np.nan
    result = Result(
        persons=len(matrix.ids),
        items=len(matrix.items),
        options=options,
        recommended=None,
        scoring_model=None,
        checked_model=None,
        comparison=Comparison(recommendation=PENDING_COMPARISON, best=None, too_close=[], notes=[]),
        exam=_withhold_ability_figures(exam),
        findings=find_disconnected_design(exam.forms) + findings,
        item_statistics=build_item_statistics(classical, matrix.scoring_rules),
        fits=[],
    )
    group_names, groups = assign_groups(matrix, options) if options.group else ([], None)
    students = build_student_scores(
        matrix,
        result,
        classical.totals.sums,
        percentile=percentile,
        form_numbers=form_numbers,
        groups=None if groups is None else np.array(group_names, TEXT)[groups],
        person_fit=np.full(len(matrix.ids), np.nan),
        unusual=np.zeros(len(matrix.ids), bool),
    )
    students = replace(students, scoring_notes=np.array([("", "")]))
    return AnalysisRecord(result, build_distributions(classical), {}, students)


def _withhold_ability_figures(exam: ExamSummary) -> ExamSummary:
    """Remove the reliabilities and percentile tables that the final result takes from the abilities."""
    if all(form.ranked_by == "total" for form in exam.forms):
        return exam
    pending = {"ranked_by": "ability", "reliability": None, "percentile_table": None}
    forms = [form if form.ranked_by == "total" else form.model_copy(update=pending) for form in exam.forms]
    return exam.model_copy(
        update={"forms": forms, "reliability": None, "reliability_text": PENDING_RELIABILITY}
    )
