"""Masks of the items and distractors that the classical statistics flag.

A flag needs both an effect beyond a practical threshold and significance against an ordinary item, with a
Bonferroni correction for the number of tests.
"""

import numpy as np
from scipy.special import bdtr, ndtri

from ogive.statistics.classical.item_analysis import ClassicalAnalysis
from ogive.statistics.numerics import divide_or_nan

_FAMILYWISE_ERROR_RATE = 0.05
# A loading of 0.25 is a logit slope of 0.45, and 0.15 is the customary minimum item-rest correlation.
_WEAK_LOADING, WEAK_CORRELATION = 0.25, 0.15
_WEAK_MARGIN = 1.28  # in standard errors: one-sided 90% confidence
_TYPICAL_LOADING_RANGE = (0.3, 0.45)
_POLYSERIAL_FACTOR = 1.1
_MIN_REST_RELIABILITY = 0.25
# The pass rate that flags an item, and that under the null hypothesis.
_EASY_PASS_RATE, _NULL_EASY_PASS_RATE = 0.95, 0.88
_HARD_PASS_RATE, _NULL_HARD_PASS_RATE = 0.15, 0.25
# A distractor's count over that of an even split of the wrong answers: to flag it, and under the null.
_MAX_UNUSED_RATIO, _NULL_UNUSED_RATIO = 0.2, 0.6
_MAX_UNUSED_PROPORTION = 0.02  # of all responses
_MIN_ATTRACTIVE_CORRELATION, _MIN_ATTRACTIVE_COUNT = 0.08, 5
_MAX_CHOICE_COUNT = 8


def _compute_bonferroni_level(is_tested: np.ndarray) -> float:
    return _FAMILYWISE_ERROR_RATE / max(int(is_tested.sum()), 1)


def flag_weak_items(classical: ClassicalAnalysis) -> np.ndarray:
    """Return the [item] mask of items with low discrimination.

    Correlations are low on any easy, hard or short exam, so items are compared by their loading.
    """
    correlation = classical.rest_correlation
    is_tested = np.isfinite(correlation) & (classical.response_counts > 3)
    if is_tested.sum() < 3:
        return np.zeros_like(is_tested)
    proportion = np.clip(classical.pass_rate, 1e-6, 1 - 1e-6)
    density = np.exp(-(ndtri(proportion) ** 2) / 2) / np.sqrt(2 * np.pi)
    biserial_factor = np.where(
        classical.max_scores == 1, np.sqrt(proportion * (1 - proportion)) / density, _POLYSERIAL_FACTOR
    )
    loading_factor = biserial_factor / np.sqrt(np.fmax(classical.alpha_without, _MIN_REST_RELIABILITY))
    loading = correlation * loading_factor
    typical_loading = np.clip(np.median(loading[is_tested]), *_TYPICAL_LOADING_RANGE)
    standard_error = loading_factor * np.sqrt(divide_or_nan(1, classical.response_counts - 1))
    is_below_typical = (
        loading - ndtri(_compute_bonferroni_level(is_tested)) * standard_error < typical_loading
    )
    is_weak = loading + _WEAK_MARGIN * standard_error < _WEAK_LOADING
    return is_tested & (correlation < WEAK_CORRELATION) & is_weak & is_below_typical


def flag_easy_items(classical: ClassicalAnalysis) -> np.ndarray:
    return _flag_rare_outcomes(
        classical, 1 - classical.pass_rate, 1 - _EASY_PASS_RATE, 1 - _NULL_EASY_PASS_RATE
    )


def flag_hard_items(classical: ClassicalAnalysis) -> np.ndarray:
    return _flag_rare_outcomes(classical, classical.pass_rate, _HARD_PASS_RATE, _NULL_HARD_PASS_RATE)


def _flag_rare_outcomes(
    classical: ClassicalAnalysis, proportion: np.ndarray, max_proportion: float, null_proportion: float
) -> np.ndarray:
    """Return the [item] mask: `proportion` ≤ `max_proportion`, and significantly below `null_proportion`."""
    response_counts = classical.response_counts.astype(int)
    p_values = bdtr(np.rint(np.nan_to_num(proportion) * response_counts), response_counts, null_proportion)
    return (
        classical.has_variance
        & (proportion <= max_proportion + 1e-9)
        & (p_values < _compute_bonferroni_level(classical.has_variance))
    )


def flag_attractive_distractors(classical: ClassicalAnalysis) -> np.ndarray:
    """Return the [item, slot] mask of distractors that correlate positively with the rest score."""
    is_tested = classical.select_slots("distractor") & (classical.slot_counts >= _MIN_ATTRACTIVE_COUNT)
    correlation = classical.slot_correlation
    z = correlation * np.sqrt(classical.response_counts)[:, None]
    return (
        is_tested
        & (correlation >= _MIN_ATTRACTIVE_CORRELATION)
        & (z > -ndtri(_compute_bonferroni_level(is_tested)))
    )


def flag_unused_distractors(classical: ClassicalAnalysis) -> np.ndarray:
    """Return the [item, slot] mask of distractors that almost nobody chose.

    Typed answers, combinations of options and stray values were not offered, so they are not tested.
    """
    counts, is_distractor = classical.slot_counts, classical.select_slots("distractor")
    choice_counts = np.array(
        [len(item.options) if item.choices is None else item.choices for item in classical.items]
    )
    distractor_counts = np.where(
        choice_counts <= _MAX_CHOICE_COUNT, choice_counts - classical.select_slots("key").sum(axis=1), 0
    )
    frequency_ranks = np.argsort(
        np.argsort(-np.where(is_distractor, counts, -1), axis=1, kind="stable"), axis=1
    )
    is_tested = (
        is_distractor & (frequency_ranks < distractor_counts[:, None]) & (distractor_counts > 1)[:, None]
    )
    wrong_counts = (counts * is_tested).sum(axis=1, keepdims=True)
    even_proportion = 1 / np.maximum(is_tested.sum(axis=1, keepdims=True), 1)
    is_rare = (counts <= _MAX_UNUSED_RATIO * even_proportion * wrong_counts) & (
        counts <= _MAX_UNUSED_PROPORTION * classical.response_counts[:, None]
    )
    p_values = bdtr(np.minimum(counts, wrong_counts), wrong_counts, even_proportion * _NULL_UNUSED_RATIO)
    return is_tested & is_rare & (p_values < _compute_bonferroni_level(is_tested))


def flag_distractors_above_key(classical: ClassicalAnalysis) -> np.ndarray:
    """Return the [item, slot] mask of distractors that were chosen more often than the key."""
    key_counts = (classical.slot_counts * classical.select_slots("key")).sum(axis=1, keepdims=True)
    return classical.select_slots("distractor") & (classical.slot_counts > key_counts)
