"""The per-person results that all fits share: totals, percentiles and person fit."""

import numpy as np

from ogive.data.arrays import StudentScores
from ogive.data.identities import pack_identities
from ogive.data.matrix import ResponseMatrix
from ogive.findings.student_notes import describe_scoring
from ogive.pipeline.percentiles import build_percentile_table, look_up_percentiles
from ogive.schemas.quality import ExamForm, ExamSummary
from ogive.schemas.result import Result
from ogive.statistics.classical.totals import ScoreSums, Totals, prorate_totals


def rank_class(
    totals: Totals,
    exam: ExamSummary,
    abilities: np.ndarray | None = None,
    ability_keys: np.ndarray | None = None,
) -> tuple[ExamSummary, np.ndarray, np.ndarray]:
    """Return `exam` with each form's percentile table, and each person's percentile and form number.

    `abilities` and `ability_keys`, both [person], are needed if a form is ranked by ability.
    """
    person_count, forms = len(totals.sums.total), []
    percentile, form_numbers = np.full(person_count, np.nan), np.zeros(person_count, np.int32)
    for form, connected_form in zip(exam.forms, totals.forms, strict=True):
        person_indices = connected_form.person_indices
        keys = compute_form_keys(totals.sums, person_indices, form, ability_keys)
        order = abilities[person_indices] if abilities is not None and form.ranked_by == "ability" else None
        table = build_percentile_table(keys, order)
        percentile[person_indices] = look_up_percentiles(table, keys)
        form_numbers[person_indices] = form.number
        forms.append(form.model_copy(update={"percentile_table": table}))
    return exam.model_copy(update={"forms": forms}), percentile, form_numbers


def is_ranked_by_ability(exam: ExamSummary) -> bool:
    return any(form.ranked_by == "ability" for form in exam.forms)


def compute_form_keys(
    sums: ScoreSums, person_indices: np.ndarray, form: ExamForm, ability_keys: np.ndarray | None
) -> np.ndarray:
    """Return the keys of `person_indices` in the percentile table of `form`."""
    if form.ranked_by == "ability":
        assert ability_keys is not None
        return ability_keys[person_indices]
    scale = form.max_score if form.ranked_by == "total" else 100
    return prorate_totals(sums.total[person_indices], sums.max_total[person_indices], scale)


def build_student_scores(
    matrix: ResponseMatrix,
    result: Result,
    sums: ScoreSums,
    *,
    percentile: np.ndarray,
    form_numbers: np.ndarray,
    groups: np.ndarray | None,
    person_fit: np.ndarray,
    unusual: np.ndarray,
) -> StudentScores:
    """Return the stored arrays of per-person results.

    `form_numbers` [person] is 0 for a person on no form. `groups` [person] holds the groups' names.
    """
    has_response = matrix.scores.max(axis=1) >= 0
    return StudentScores(
        ids=pack_identities(matrix.ids, matrix.names, groups),
        raw_score=np.where(has_response, sums.raw_score, np.nan).astype(np.float32),
        max_score=sums.max_raw_score.astype(np.float32),
        points=np.where(has_response & sums.in_points, [sums.total, sums.max_total], np.nan),
        percentile=percentile.astype(np.float32),
        person_fit=person_fit.astype(np.float32),
        unusual=unusual,
        scoring_notes=np.array(
            [
                (model or "", describe_scoring(result, model))
                for model in [None, *(fit.model for fit in result.fits)]
            ]
        ),
        form_numbers=form_numbers if len(result.exam.forms) > 1 else np.zeros(0, np.int32),
        group_column=np.array(result.options.group or ""),
    )
