"""The exam as a whole: its totals, their reliability, and the ranking within each form."""

import numpy as np

from ogive.data.arrays import Abilities
from ogive.findings.summary import (
    describe_disconnected_forms,
    describe_reliability,
    describe_targeting,
)
from ogive.schemas.quality import ExamForm, ExamSummary, RankingBasis
from ogive.statistics.classical.item_analysis import ClassicalAnalysis
from ogive.statistics.classical.reliability import MIN_PERSONS
from ogive.statistics.classical.totals import prorate_totals
from ogive.statistics.numerics import divide_or_nan, round_or_none
from ogive.statistics.scores import count_score_proportions

# An exam is adaptive if the abilities' reliability exceeds alpha by this much.
_ADAPTIVE_GAP, _MIN_ADAPTIVE_PERSONS = 0.1, 200
# Below this reliability the exam measures nobody well.
_MIN_TARGETING_RELIABILITY = 0.3


def summarise_exam(classical: ClassicalAnalysis, abilities: Abilities | None) -> ExamSummary:
    """Summarise the totals. `abilities` are those of the scoring model, if any model was fitted."""
    totals = classical.totals
    is_scored = totals.sums.max_total > 0
    total, max_total = totals.sums.total[is_scored], totals.sums.max_total[is_scored]
    is_complete = totals.is_common and bool(np.ptp(max_total) == 0)
    forms = [_summarise_form(classical, index, abilities) for index in range(len(totals.forms))]
    reliability = _average_over_forms(forms, [form.reliability for form in forms])
    alphas = [estimate.alpha if estimate else classical.alpha for estimate in totals.reliabilities]

    ability_reliability, targeting_text = np.nan, None
    if len(forms) > 1:
        reliability_text = describe_disconnected_forms(forms)
    else:
        reliability_text = describe_reliability(
            forms[0], totals.reliabilities[0], total, in_points=totals.sums.in_points
        )
        if abilities:
            ability, variance = abilities.mean[is_scored], abilities.sd[is_scored] ** 2
            ability_reliability = ability.var() / (ability.var() + variance.mean())
            if reliability >= _MIN_TARGETING_RELIABILITY:
                targeting_text = describe_targeting(ability, variance)
    # Matching items to persons equalises their scores, so only a model measures how much they differ.
    is_adaptive = any(
        form.ranked_by == "ability"
        and form.persons >= _MIN_ADAPTIVE_PERSONS
        and (form.reliability or 0) - np.fmax(classical.alpha, 0) > _ADAPTIVE_GAP
        for form in forms
    )
    return ExamSummary(
        scored=len(total),
        complete=is_complete,
        in_points=totals.sums.in_points,
        max_score=round(max_total.max(), 4),
        mean_score=round(total.mean(), 6),
        sd_score=round_or_none(_compute_sample_sd(total)) or 0,
        mean_share=round(total.sum() / max_total.sum(), 6),
        share_counts=count_score_proportions(np.maximum(total, 0), max_total, is_complete).tolist(),
        alpha=round_or_none(_average_over_forms(forms, alphas)),
        ability_reliability=round_or_none(ability_reliability),
        adaptive=is_adaptive,
        reliability=round_or_none(reliability),
        score_error=forms[0].score_error if len(forms) == 1 else None,
        reliability_text=reliability_text,
        targeting_text=targeting_text,
        forms=forms,
    )


def _summarise_form(classical: ClassicalAnalysis, form_index: int, abilities: Abilities | None) -> ExamForm:
    sums, form = classical.totals.sums, classical.totals.forms[form_index]
    total, max_total = sums.total[form.person_indices], sums.max_total[form.person_indices]
    ranked_by: RankingBasis
    score_error = np.nan
    if estimate := classical.totals.reliabilities[form_index]:
        ranked_by, reliability = "total", estimate.congeneric
        total_sd = _compute_sample_sd(prorate_totals(total, max_total, max_total.max()))
        score_error = total_sd * np.sqrt(1 - reliability)
    elif abilities:
        ranked_by = "ability"
        reliability = _estimate_ability_reliability(
            abilities.mean[form.person_indices], abilities.sd[form.person_indices] ** 2
        )
    else:
        ranked_by, reliability = "proportion", classical.alpha
    if len(total) < MIN_PERSONS:
        reliability = score_error = np.nan
    return ExamForm(
        number=form_index + 1,
        persons=len(total),
        items=[classical.items[index].name for index in form.item_indices],
        ranked_by=ranked_by,
        allows_exemptions=classical.totals.allows_exemptions[form_index],
        max_score=max_total.max(),
        mean_share=round(total.sum() / max_total.sum(), 6),
        reliability=round_or_none(np.clip(reliability, 0, 1)),
        score_error=round_or_none(score_error),
    )


def _estimate_ability_reliability(mean: np.ndarray, variance: np.ndarray) -> float:
    """Return 1 − error variance / observed variance of the posterior means.

    Under the N(0, 1) prior, a posterior variance v implies an error variance of v (1 − v). Unlike the
    marginal reliability, the result is about 0 for noise even if the model fixes the slopes.
    """
    return float(1 - divide_or_nan(np.mean(variance * np.maximum(1 - variance, 0)), mean.var(), 1e-9))


def _compute_sample_sd(values: np.ndarray) -> float:
    return float(np.sqrt(divide_or_nan(np.var(values) * len(values), len(values) - 1)))


def _average_over_forms(forms: list[ExamForm], values: list[float] | list[float | None]) -> float:
    """Return the mean of the defined `values`, weighted by each form's persons; NaN if there is none."""
    numbers = np.array(values, float)
    weights = np.isfinite(numbers) * [form.persons for form in forms]
    return float(divide_or_nan(weights @ np.nan_to_num(numbers), weights.sum()))
