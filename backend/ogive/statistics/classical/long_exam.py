"""Reversed items and redundant pairs on a long exam, without an [item, item] matrix.

A weighted sum of so many items measures ability well. An item's direction is the sign of its correlation
with that sum, and a pair is redundant if the items' residuals from their regressions on it correlate.
"""

from collections import defaultdict
from math import comb

import numpy as np
from scipy.special import gammaln, stdtr

from ogive.statistics.blocks import iterate_row_blocks
from ogive.statistics.classical import redundant_pairs
from ogive.statistics.classical.polarity import SEPARATE_SCALE_RATIO, Polarity, classify_directions
from ogive.statistics.classical.redundant_pairs import InterItemStatistics
from ogive.statistics.numerics import correlate_from_sums, divide_or_nan
from ogive.statistics.pairs import (
    MIN_PAIR_PERSONS,
    ItemPairs,
    compute_critical_z,
    compute_pair_moments,
    screen_pairs,
)

_SAMPLED_RESPONSES_PER_ITEM = 3_000
_POWER_ITERATIONS = 8
_NOISE_MARGIN = 1.3
_NEWTON_ITERATIONS, _RIDGE, _MAX_LOGIT = 5, 0.1, 30
# A screened pair is kept for the fits' Q3 if its z is this close to significance, or among the largest.
_KEPT_Z_MARGIN, _MIN_KEPT_PAIRS = 2, 100
_COPY_SIGNIFICANCE_LEVEL = 0.01
# So many copies of one item become the ability themselves, which then explains their agreement.
_DOMINANT_COPY_PROPORTION = 0.25


def compute_long_exam_statistics(scores: np.ndarray) -> InterItemStatistics:
    """Compute the statistics from `scores` [person, item]."""
    item_count = scores.shape[1]
    stride = max(np.count_nonzero(scores >= 0) // (_SAMPLED_RESPONSES_PER_ITEM * item_count), 1)
    scores = np.ascontiguousarray(scores[::stride].T)
    ability, polarity = _estimate_ability_and_polarity(scores)
    residuals = np.empty(scores.shape, np.float32)
    for block in iterate_row_blocks(*scores.shape):
        outcomes = scores[block] / np.maximum(scores[block].max(axis=1, keepdims=True), 1).astype(np.float32)
        residuals[block] = _compute_logistic_residuals(outcomes, ability)

    has_variance = scores.max(axis=1) > scores.view(np.uint8).min(axis=1)
    residuals[~has_variance] = 0
    critical_z = compute_critical_z(comb(int(has_variance.sum()), 2))
    # z is at most the root of the person count, so with fewer persons no pair can be significant.
    is_screened = np.count_nonzero(scores >= 0, axis=1).max() >= (critical_z - 1) ** 2
    screened = screen_pairs(residuals) if is_screened else ItemPairs.list_all(0)
    copies = _find_copies(scores, has_variance, ability)
    codes, copy_codes = (pairs.later * item_count + pairs.earlier for pairs in (screened, copies))
    codes = np.union1d(codes, copy_codes)
    pairs, is_copy = ItemPairs(*np.divmod(codes, item_count)), np.isin(codes, copy_codes)

    moments = compute_pair_moments(pairs, scores, residuals.__getitem__)
    z = np.nan_to_num(moments.correlation / np.sqrt(moments.variance)) * moments.is_testable
    is_kept = is_copy | (z > critical_z - _KEPT_Z_MARGIN)
    is_kept[np.argsort(-z)[:_MIN_KEPT_PAIRS]] = True
    pairs, is_copy, z = pairs.select(is_kept), is_copy[is_kept], z[is_kept]
    partial_correlation = moments.correlation[is_kept]
    correlation = compute_pair_moments(pairs, scores, scores.__getitem__).correlation
    is_redundant = is_copy | redundant_pairs.is_redundant(z > critical_z, correlation, partial_correlation)
    is_duplicate = is_redundant & (correlation >= redundant_pairs.MIN_DUPLICATE_CORRELATION)
    return InterItemStatistics(pairs, partial_correlation, is_redundant, is_duplicate, polarity)


def _estimate_ability_and_polarity(scores: np.ndarray) -> tuple[np.ndarray, Polarity]:
    """Return each person's standardised score on the leading component of `scores` [item, person]."""
    standardised = np.empty(scores.shape, np.float32)
    item_counts, person_counts = np.zeros(scores.shape[1]), np.empty(len(scores), np.float32)
    for block in iterate_row_blocks(*scores.shape):
        is_answered, values = scores[block] >= 0, np.maximum(scores[block], 0).astype(np.float32)
        item_counts += is_answered.sum(axis=0)
        counts = person_counts[block] = np.maximum(is_answered.sum(axis=1), 1)
        values -= is_answered * (values.sum(axis=1) / counts).astype(np.float32)[:, None]
        sd = np.sqrt(np.maximum(np.vecdot(values, values) / person_counts[block], 1e-12))
        standardised[block] = values / sd[:, None]
    person_weights = (1 / np.maximum(item_counts, 1)).astype(np.float32)

    # The iteration starts from the plain sum, so each form's direction starts as that of most of its items.
    loadings = np.ones(len(scores), np.float32)
    for _ in range(_POWER_ITERATIONS):
        ability = loadings @ standardised * person_weights
        ability /= max(np.sqrt(np.mean(ability**2)), 1e-12)
        loadings = standardised @ ability / person_counts
    loadings *= np.sign(np.sign(loadings).sum()) or 1

    def correlate_with_sum(weights: np.ndarray) -> np.ndarray:
        """Return each item's correlation with the weighted mean of the other items."""
        sums, correlation = weights @ standardised, np.empty(len(scores))
        for block in iterate_row_blocks(*scores.shape):
            values = standardised[block]
            rest = (sums - weights[block, None] * values) * person_weights * (scores[block] >= 0)
            totals = [person_counts[block], values.sum(axis=1), rest.sum(axis=1)]
            totals += [np.vecdot(values, values), np.vecdot(rest, rest), np.vecdot(values, rest)]
            correlation[block] = correlate_from_sums(*np.array(totals, float))
        return np.where(person_counts >= MIN_PAIR_PERSONS, correlation, np.nan)

    correlation = correlate_with_sum(np.maximum(loadings, 0))
    if not _exceeds_noise(correlation, person_counts, item_counts):
        return ability, Polarity.create_undetermined(len(scores))
    degrees = person_counts - 2.0
    t = correlation * np.sqrt(divide_or_nan(degrees, np.maximum(1 - correlation**2, 1e-9)).clip(0))
    is_separate = correlate_with_sum(np.maximum(-loadings, 0)) > SEPARATE_SCALE_RATIO * np.abs(correlation)
    is_separate &= loadings < 0
    is_multidimensional = 2 * is_separate.sum() > np.count_nonzero(loadings < 0)
    return ability, classify_directions(
        loadings, correlation, stdtr(degrees, t), is_separate, bool(is_multidimensional)
    )


def _exceeds_noise(correlation: np.ndarray, person_counts: np.ndarray, item_counts: np.ndarray) -> bool:
    """Return True if the items correlate more with their leading component than independent items would."""
    is_defined = np.isfinite(correlation)
    if not is_defined.any():
        return False
    # Under independence the leading eigenvalue is (1 + ratio)² (Marchenko-Pastur), which gives this mean z².
    ratio = np.sqrt(np.median(item_counts) / np.median(person_counts[is_defined]))
    mean_square = np.mean((correlation**2 * (person_counts - 1))[is_defined])
    return bool(mean_square > _NOISE_MARGIN * ((2 + ratio) / (1 + ratio)) ** 2)


def _compute_logistic_residuals(outcomes: np.ndarray, ability: np.ndarray) -> np.ndarray:
    """Regress each row of `outcomes` [item, person], which are negative where missing, on `ability`."""
    is_answered, outcomes = (outcomes >= 0).astype(np.float32), np.maximum(outcomes, 0)
    powers = np.stack([np.ones_like(ability), ability, ability**2])
    coefficients = np.zeros((len(outcomes), 2), np.float32)
    probabilities = is_answered / 2
    for _ in range(_NEWTON_ITERATIONS):
        gradient = (outcomes - probabilities) @ powers[:2].T - _RIDGE * coefficients
        curvature = (probabilities * (1 - probabilities)) @ powers.T
        diagonal, off_diagonal = curvature[:, ::2] + _RIDGE, curvature[:, 1:2]
        determinant = np.maximum(diagonal[:, :1] * diagonal[:, 1:] - off_diagonal**2, _RIDGE**2)
        coefficients += (diagonal[:, ::-1] * gradient - off_diagonal * gradient[:, ::-1]) / determinant
        probabilities = is_answered / (1 + np.exp(np.minimum(-coefficients @ powers[:2], _MAX_LOGIT)))
    return outcomes - probabilities


def _find_copies(scores: np.ndarray, has_variance: np.ndarray, ability: np.ndarray) -> ItemPairs:
    """Pair each item with the first one that has identical `scores` [item, person], unless chance suffices.

    No item gives a response pattern with a higher probability than the curve that is fitted to it.
    """
    indices_by_pattern = defaultdict(list)
    for index in np.flatnonzero(has_variance).tolist():
        indices_by_pattern[scores[index].tobytes()].append(index)
    sets = [indices for indices in indices_by_pattern.values() if len(indices) > 1]
    patterns, sizes = scores[[indices[0] for indices in sets]], np.array(list(map(len, sets)))
    person_counts, item_count = np.count_nonzero(patterns >= 0, axis=1), has_variance.sum()
    is_high = patterns > (np.maximum(patterns, 0).sum(axis=1) / person_counts)[:, None]
    residuals = _compute_logistic_residuals(np.where(patterns < 0, -1, is_high).astype(np.float32), ability)
    log_probability = np.log(np.maximum(1 - np.abs(residuals), 1e-7)).sum(axis=1)
    log_set_count = gammaln(item_count + 1) - gammaln(sizes + 1) - gammaln(item_count - sizes + 1)
    is_significant = (sizes - 1) * log_probability + log_set_count < np.log(_COPY_SIGNIFICANCE_LEVEL)
    is_significant |= sizes >= _DOMINANT_COPY_PROPORTION * len(scores)
    is_significant &= person_counts >= MIN_PAIR_PERSONS
    pairs = [(later, sets[row][0]) for row in np.flatnonzero(is_significant) for later in sets[row][1:]]
    return ItemPairs(*np.array(pairs, np.int64).reshape(-1, 2).T)
