"""The Mantel-Haenszel comparison of two groups on one item, and its ETS class.

A polytomous item gets Mantel's (1963) test and Liu and Agresti's (1996) cumulative odds ratio. With
two categories these are the Mantel-Haenszel statistics, with the variance of Robins, Breslow and Greenland.
ETS classifies a dichotomous item by its odds ratio, and a polytomous one by its standardised mean difference.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import chdtrc, ndtr, ndtri

from ogive.statistics.multiplicity import SIGNIFICANCE_LEVEL
from ogive.statistics.numerics import divide_or_nan

# The ETS rules (Zwick 2012), on the delta scale.
DELTA_PER_LOGIT = 2.35
MODERATE_DELTA = 1.0
LARGE_DELTA = 1.5
_ONE_SIDED_Z = 1.645
# The ETS rules for polytomous items, in standard deviations of the item score.
MODERATE_EFFECT_SIZE = 0.17
LARGE_EFFECT_SIZE = 0.25
_CONTINUITY_CORRECTION = 0.5

type DifClass = Literal["A", "B", "C"]


@dataclass(frozen=True)
class MantelHaenszelTest:
    """One item's statistics. The fields are those of the document `MantelHaenszel`, which describes them."""

    odds_ratio: float
    delta: float
    delta_se: float
    chi_square: float
    p_value: float
    ets_class: DifClass
    gap: float
    effect_size: float | None
    effect_size_se: float | None


def compute_mantel_haenszel(counts: np.ndarray) -> list[MantelHaenszelTest | None]:
    """Test each item of `counts` [item, reference then focal group, stratum, category].

    An item's test is None if no stratum has both groups and any variance.
    """
    category_counts, scores = counts.sum(axis=(1, 2)), np.arange(counts.shape[3])
    counts = np.moveaxis(counts * counts.any(axis=3).all(axis=1)[:, None, :, None], 1, 0).astype(float)
    group_sizes, pooled_counts = counts.sum(axis=3), counts.sum(axis=0)
    # An empty stratum adds 0 to every sum, whatever its denominators are.
    stratum_sizes, score_sums = np.maximum(group_sizes.sum(axis=0), 2), pooled_counts @ scores
    variances = (
        group_sizes.prod(axis=0)
        * (stratum_sizes * (pooled_counts @ scores**2) - score_sums**2)
        / stratum_sizes**2
        / (stratum_sizes - 1)
    )
    excess = abs((counts[1] @ scores - group_sizes[1] * score_sums / stratum_sizes).sum(axis=1))
    continuity = _CONTINUITY_CORRECTION * ((len(scores) == 2) & (excess >= _CONTINUITY_CORRECTION))
    chi_square = divide_or_nan((excess - continuity) ** 2, variances.sum(axis=1), 0)

    odds_ratio, log_se = _estimate_common_odds_ratio(counts)
    means, focal_sizes = counts @ scores / np.maximum(group_sizes, 1), group_sizes[1].sum(axis=1)
    gap = divide_or_nan(np.vecdot(means[1] - means[0], group_sizes[1]), focal_sizes) / scores[-1]
    response_counts = category_counts.sum(axis=1)
    scatter = category_counts @ scores**2 - divide_or_nan((category_counts @ scores) ** 2, response_counts)
    item_sd = np.sqrt(divide_or_nan(scatter, response_counts - 1))
    # A stratum's mean difference is linear in the focal group's sum, whose variance is hypergeometric.
    sum_sd = np.sqrt(np.vecdot((stratum_sizes / np.maximum(group_sizes[0], 1)) ** 2, variances))
    columns = [odds_ratio, -DELTA_PER_LOGIT * np.log(odds_ratio), DELTA_PER_LOGIT * log_se, chi_square]
    columns += [chdtrc(1, chi_square), gap, divide_or_nan(gap * scores[-1], item_sd)]
    columns += [divide_or_nan(sum_sd, focal_sizes * item_sd)]
    return [
        _build_test(values, is_dichotomous=len(scores) == 2) if is_tested else None
        for values, is_tested in zip(np.column_stack(columns).tolist(), np.isfinite(chi_square), strict=True)
    ]


def _build_test(values: list[float], is_dichotomous: bool) -> MantelHaenszelTest:
    odds_ratio, delta, delta_se, chi_square, p_value, gap, effect_size, effect_size_se = values
    common = odds_ratio, delta, delta_se, chi_square, p_value
    if is_dichotomous:
        return MantelHaenszelTest(
            *common, classify_dichotomous_dif(delta, delta_se, p_value), gap, None, None
        )
    dif_class = classify_polytomous_dif(effect_size, p_value)
    return MantelHaenszelTest(*common, dif_class, gap, effect_size, effect_size_se)


def classify_dichotomous_dif(delta: float, delta_se: float, p_value: float) -> DifClass:
    """Return ETS's class A, B or C. `p_value` is that of the Mantel-Haenszel test."""
    if p_value >= SIGNIFICANCE_LEVEL or abs(delta) < MODERATE_DELTA:
        return "A"
    is_significantly_moderate = abs(delta) - MODERATE_DELTA > _ONE_SIDED_Z * delta_se
    return "C" if abs(delta) >= LARGE_DELTA and is_significantly_moderate else "B"


def classify_polytomous_dif(effect_size: float, p_value: float) -> DifClass:
    """Return ETS's class AA, BB or CC as a single letter. `p_value` is that of Mantel's test."""
    if p_value >= SIGNIFICANCE_LEVEL or abs(effect_size) <= MODERATE_EFFECT_SIZE:
        return "A"
    return "C" if abs(effect_size) > LARGE_EFFECT_SIZE else "B"


def compute_false_positive_rate(
    delta_se: float, effect_size_se: float | None, significance_level: float
) -> float:
    """Return the probability that a fair item has class B or C and a p-value below `significance_level`."""
    critical_z = -ndtri(significance_level / 2)
    if effect_size_se:
        min_z = max(critical_z, MODERATE_EFFECT_SIZE / effect_size_se)
    else:
        continuity_correction = _CONTINUITY_CORRECTION * delta_se / DELTA_PER_LOGIT
        min_z = max(critical_z + continuity_correction, MODERATE_DELTA / delta_se)
    return float(2 * ndtr(-min_z))


def _estimate_common_odds_ratio(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the odds ratios of `counts` [group, item, stratum, category], and their logarithms' errors."""
    padded = np.concatenate([counts, np.zeros_like(counts[:, :, :1])], axis=2)
    # Where one group never does better the ratio is infinite, so a stratum with 0.5 in each cell is added.
    padded[:, ~_split_scores(counts)[2].all(axis=0), -1] = 0.5
    above, below, cross_products = _split_scores(padded)
    # Liu and Agresti's variance depends on the direction of the scores, so both directions are averaged.
    variances = (
        _compute_log_variance(above, below, *cross_products),
        _compute_log_variance(below[..., ::-1], above[..., ::-1], *cross_products[::-1]),
    )
    log_variance = np.vecdot(np.mean(variances, axis=0), padded.sum(axis=(0, 3)))
    return cross_products[0] / cross_products[1], np.sqrt(log_variance)


def _split_scores(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each stratum's proportions above and below each split, and cross products [group, item]."""
    group_sizes = counts.sum(axis=3, keepdims=True)
    stratum_sizes = np.maximum(group_sizes.sum(axis=0), 1)
    below = counts.cumsum(axis=3)[..., :-1]
    above, below = (group_sizes - below) / stratum_sizes, below / stratum_sizes
    return above, below, (above * below[::-1] * stratum_sizes).sum(axis=(2, 3))


def _compute_log_variance(
    above: np.ndarray, below: np.ndarray, numerator: np.ndarray, denominator: np.ndarray
) -> np.ndarray:
    """Return [item, stratum]: the variance of the log odds ratio, per person.

    `above` and `below` are the proportions on either side of each split: [group, item, stratum, split].
    """
    odds_ratio = (numerator / denominator)[:, None, None]
    # Each pair of splits adds (a term of the higher) × (a term of the lower), so cumulative sums suffice.
    terms = (
        (odds_ratio * above[1], below[0] * (below[1] + odds_ratio * above[1])),
        (above[0], below[1] * (above[0] + odds_ratio * below[0])),
    )
    pair_terms = [higher * (2 * lower.cumsum(axis=2) - lower) for higher, lower in terms]
    return np.sum(pair_terms, axis=(0, 3)) / numerator[:, None] ** 2
