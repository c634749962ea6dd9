"""Scoring of new persons against a stored fit."""

import numpy as np

from ogive.data.arrays import Abilities, StudentScores
from ogive.data.draws import Draws
from ogive.data.fits import get_fit
from ogive.data.groups import NOT_GIVEN
from ogive.data.matrix import TEXT, ResponseMatrix
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.quadrature.abilities import estimate_abilities
from ogive.pipeline.percentiles import look_up_percentiles
from ogive.pipeline.posterior import average_draws, compute_ability_keys, get_modelled_scores
from ogive.pipeline.scoring_rules import align_responses
from ogive.pipeline.students import build_student_scores, compute_form_keys, is_ranked_by_ability
from ogive.schemas.models import ModelName
from ogive.schemas.result import Result
from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS, limit_draw_count
from ogive.statistics.classical.totals import ScoreSums, find_offered_items, sum_scores
from ogive.statistics.fit.long_person_fit import align_draws, compute_long_person_fit
from ogive.statistics.fit.person_fit import UNUSUAL_LZ_STAR, PersonFit
from ogive.statistics.fit.residuals import FINE_GRID
from ogive.statistics.scores import interpolate_percentiles

_PERSON_FIT_DRAW_COUNT = 32  # on a long exam


def score_new_persons(
    matrix: ResponseMatrix, result: Result, model: ModelName, draws: Draws
) -> tuple[StudentScores, Abilities]:
    """Score the persons in `matrix` under the fit of `model`.

    Abilities are on the fit's scale and include its uncertainty. Percentiles are within the fitted class.
    """
    fit, aligned = get_fit(result, model), align_responses(matrix, result)
    scores = get_modelled_scores(aligned, fit)
    parameters = ModelParameters.from_draws(
        model, draws, limit_draw_count(draws.diverging.size, len(fit.items))
    )
    abilities = estimate_abilities(parameters, scores)
    person_fit = _compute_person_fit(
        parameters, average_draws(model, draws), scores, np.nan_to_num(abilities.mean)
    )
    answered = aligned.scores >= 0
    form_items = _build_form_item_masks(result)
    form_numbers = _match_forms(answered, form_items)
    offered = answered.copy()
    not_shown = np.zeros_like(answered) if aligned.not_shown is None else aligned.not_shown
    for form, item_mask in zip(result.exam.forms, form_items, strict=True):
        if form.ranked_by == "total":
            is_on_form = form_numbers == form.number
            offered[is_on_form] = find_offered_items(answered[is_on_form], item_mask, form.allows_exemptions)
    offered &= ~not_shown
    sums = sum_scores(aligned, offered)
    if result.exam.forms:
        percentile = _rank_within_forms(aligned, result, sums, form_numbers, form_items, not_shown)
    else:
        percentile = _rank_by_share_counts(result, sums)
    person_scores = build_student_scores(
        aligned,
        result,
        sums,
        percentile=percentile,
        form_numbers=form_numbers,
        groups=_get_group_names(matrix, result),
        person_fit=person_fit,
        unusual=person_fit < UNUSUAL_LZ_STAR,
    )
    return person_scores, abilities


def _compute_person_fit(
    parameters: ModelParameters, posterior_mean: ModelParameters, scores: np.ndarray, abilities: np.ndarray
) -> np.ndarray:
    if scores.shape[1] > MAX_SHORT_EXAM_ITEMS:
        draws = align_draws(parameters.thin(_PERSON_FIT_DRAW_COUNT), posterior_mean)
        return compute_long_person_fit(draws, scores.T, abilities, were_fitted=False).lz_star
    tables = PersonFit.from_probabilities(posterior_mean.compute_probabilities(FINE_GRID)[0])
    return tables.compute_lz_star(scores, abilities)


def _build_form_item_masks(result: Result) -> np.ndarray:
    """Return [form, item]: whether the item belongs to the form."""
    indices_by_name = {item.name: index for index, item in enumerate(result.item_statistics)}
    masks = np.zeros((len(result.exam.forms), len(indices_by_name)), bool)
    for mask, form in zip(masks, result.exam.forms, strict=True):
        mask[[indices_by_name[name] for name in form.items]] = True
    return masks


def _match_forms(answered: np.ndarray, form_items: np.ndarray) -> np.ndarray:
    """Return the number of the form that each person answered, or 0 if there are several or none."""
    has_response = answered @ form_items.T  # [person, form]
    return np.where(has_response.sum(axis=1) == 1, has_response @ np.arange(1, len(form_items) + 1), 0)


def _rank_within_forms(
    matrix: ResponseMatrix,
    result: Result,
    sums: ScoreSums,
    form_numbers: np.ndarray,
    form_items: np.ndarray,
    not_shown: np.ndarray,
) -> np.ndarray:
    percentile = np.full(len(form_numbers), np.nan)
    ability_keys = None
    if result.scoring_model and is_ranked_by_ability(result.exam):
        ability_keys = compute_ability_keys(matrix, get_fit(result, result.scoring_model))
    for form, item_mask in zip(result.exam.forms, form_items, strict=True):
        is_ranked = form_numbers == form.number
        if form.ranked_by == "total":  # A total on some items cannot be ranked among totals on them all.
            is_ranked &= ~not_shown[:, item_mask].any(axis=1)
        if form.percentile_table:
            person_indices = np.flatnonzero(is_ranked)
            keys = compute_form_keys(sums, person_indices, form, ability_keys)
            percentile[person_indices] = look_up_percentiles(form.percentile_table, keys)
    return percentile


def _rank_by_share_counts(result: Result, sums: ScoreSums) -> np.ndarray:
    """Rank as a result of release 0.1.0 ranked its class: by the raw score over the answered items."""
    percentile = interpolate_percentiles(
        np.array(result.exam.share_counts), sums.raw_score, sums.max_raw_score
    )
    if result.exam.complete:
        percentile[sums.max_raw_score < result.exam.max_score - 1e-3] = np.nan
    return percentile


def _get_group_names(matrix: ResponseMatrix, result: Result) -> np.ndarray | None:
    """Return each person's group, spelt as in the analysis, if the file has the analysis's group column."""
    column = result.options.group
    if not column or column not in {*matrix.covariates, *(item.name for item in matrix.items)}:
        return None
    canonical_names = (
        {group.name.casefold(): group.name for group in result.groups.groups} if result.groups else {}
    )
    values, indices = np.unique(matrix.with_covariate(column).covariates[column], return_inverse=True)
    labels = [" ".join(value.split()) or NOT_GIVEN for value in values]
    return np.array([canonical_names.get(label.casefold(), label) for label in labels], TEXT)[indices]
