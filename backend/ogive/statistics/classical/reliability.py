"""The reliability of a sum of item scores under the congeneric model: one factor, with any loadings.

Alpha assumes equal loadings, so it is far too low where a few items carry most of the points.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ogive.statistics.numerics import divide_or_nan
from ogive.statistics.pairs import label_components

# With fewer persons, the 95% interval of a reliability of 0.8 reaches below 0.55.
MIN_PERSONS = 10
# Two items that correlate above this repeat each other. For binary items it takes logit slopes above 5.
_DUPLICATE_BINARY_CORRELATION, _DUPLICATE_POLYTOMOUS_CORRELATION = 0.7, 0.95
_DUPLICATE_Z_SCORE = 3
_MIN_EFFECTIVE_SAMPLE_SIZE = 5
# The denominator of a communality is at least this many of its standard errors under independence.
_MIN_DENOMINATOR_Z_SCORE = 3


@dataclass(frozen=True)
class ReliabilityEstimate:
    """NaN where the responses do not define a value."""

    congeneric: float
    alpha: float
    congeneric_without: np.ndarray  # [item]: with the item deleted
    alpha_without: np.ndarray  # [item]
    varying_item_count: int
    distinct_item_count: int  # varying items, with each set of duplicates counted once


class _PartMoments(NamedTuple):
    """Moments of the parts of the total. A part is a varying item, or the sum of a set of duplicates."""

    indices: np.ndarray  # [varying item]: its part
    item_covariances: np.ndarray  # [varying item]: with its part
    variances: np.ndarray  # [part]
    correlation_sums: np.ndarray  # [part]: over the other parts
    squared_correlation_sums: np.ndarray  # [part]


def estimate_reliability(
    covariance: np.ndarray, person_count: int, binary_ranges: np.ndarray
) -> ReliabilityEstimate:
    """Estimate the reliability of the total from the covariance matrix [item, item] of the item scores.

    `binary_ranges` [item] is the difference between a binary item's two scores, and NaN for other items.
    Duplicate items share their error, so each set of them is treated as one item.
    """
    variances, total_covariances = covariance.diagonal(), covariance.sum(axis=1)
    varying = np.flatnonzero(variances > 0)
    covariance = covariance[np.ix_(varying, varying)]
    part_count, part_indices = _group_duplicates(covariance, person_count, binary_ranges[varying])
    membership = np.eye(part_count)[part_indices]  # [item, part]
    item_part_covariance = covariance @ membership
    part_covariance = membership.T @ item_part_covariance
    correlation = _compute_correlation(part_covariance)
    parts = _PartMoments(
        part_indices,
        (item_part_covariance * membership).sum(axis=1),
        part_covariance.diagonal(),
        correlation.sum(axis=1),
        (correlation**2).sum(axis=1),
    )
    return _estimate_from_moments(variances, total_covariances, parts, person_count)


def estimate_long_exam_reliability(
    iterate_points: Callable[[], Iterator[np.ndarray]], duplicate_labels: np.ndarray
) -> ReliabilityEstimate:
    """Estimate the reliability of the total in time and memory that are linear in the items.

    `iterate_points` yields blocks of [person, item] in which a constant item is 0. `duplicate_labels` [item]
    is equal for duplicates, which are taken to correlate perfectly.
    """

    def compute_moments(weights: np.ndarray) -> tuple[int, np.ndarray, np.ndarray]:
        """Return the person count, each item's variance and its covariance with the weighted sum."""
        count, sums = 0, np.zeros((3, len(weights)))
        for points in iterate_points():
            count += len(points)
            sums += [points.sum(axis=0), np.einsum("pi,pi->i", points, points), points @ weights @ points]
        means, squares, products = sums / count
        return count, squares - means**2, products - means * (means @ weights)

    person_count, variances, total_covariances = compute_moments(np.ones(len(duplicate_labels)))
    varying = np.flatnonzero(variances > 0)
    _, first_members, part_indices = np.unique(
        duplicate_labels[varying], return_index=True, return_inverse=True
    )
    sd, weights = np.sqrt(variances[varying]), np.zeros(len(variances))
    part_sd, representatives = np.bincount(part_indices, sd), varying[first_members]
    weights[representatives] = 1 / sd[first_members]
    correlation_sums = (compute_moments(weights)[2] * weights)[representatives] - 1
    # Σ r² is a correction of relative size 1 / items, so its value under equal loadings suffices.
    other_count = max(len(part_sd) - 1, 1)
    squared_sums = correlation_sums**2 / other_count + (other_count - 1) / max(person_count - 1, 1)
    parts = _PartMoments(part_indices, sd * part_sd[part_indices], part_sd**2, correlation_sums, squared_sums)
    return _estimate_from_moments(variances, total_covariances, parts, person_count)


def _estimate_from_moments(
    variances: np.ndarray, total_covariances: np.ndarray, parts: _PartMoments, person_count: int
) -> ReliabilityEstimate:
    """`variances` and `total_covariances`, which are with the total, are [item]."""
    item_count, total_variance = len(variances), total_covariances.sum()
    variance_without = total_variance - 2 * total_covariances + variances
    tolerance = 1e-9 * variances.sum()

    def compute_alpha(count: int, item_variance: np.ndarray, variance: np.ndarray) -> np.ndarray:
        return divide_or_nan(count, count - 1) * (1 - divide_or_nan(item_variance, variance, tolerance))

    alpha = float(compute_alpha(item_count, variances.sum(), total_variance))
    alpha_without = compute_alpha(item_count - 1, variances.sum() - variances, variance_without)

    varying = np.flatnonzero(variances > 0)
    part_count, part_indices, part_variances = len(parts.variances), parts.indices, parts.variances
    congeneric, congeneric_without = np.nan, np.full(item_count, np.nan)
    if part_count > 1:
        uniqueness = 1 - _estimate_communalities(parts, person_count)
        # Alpha is a lower bound on the reliability, and the better estimate where it is the higher one.
        congeneric = float(
            np.maximum(
                1 - divide_or_nan(uniqueness @ part_variances, total_variance, tolerance),
                compute_alpha(part_count, part_variances.sum(), total_variance),
            )
        )
        variance_loss = 2 * parts.item_covariances - variances[varying]
        error_without = uniqueness @ part_variances - uniqueness[part_indices] * variance_loss
        parts_without = part_count - (np.bincount(part_indices) == 1)[part_indices]
        congeneric_without[:] = congeneric
        congeneric_without[varying] = np.maximum(
            1 - divide_or_nan(error_without, variance_without[varying], tolerance),
            compute_alpha(parts_without, part_variances.sum() - variance_loss, variance_without[varying]),
        )
    return ReliabilityEstimate(
        congeneric=float(np.clip(congeneric, 0, 1)),
        alpha=alpha,
        congeneric_without=np.clip(congeneric_without, 0, 1),
        alpha_without=alpha_without,
        varying_item_count=len(varying),
        distinct_item_count=part_count,
    )


def _compute_correlation(covariance: np.ndarray) -> np.ndarray:
    """Return the correlation matrix, with zeros on the diagonal."""
    sd = np.sqrt(covariance.diagonal())
    correlation = covariance / np.outer(sd, sd)
    np.fill_diagonal(correlation, 0)
    return correlation


def _group_duplicates(
    covariance: np.ndarray, person_count: int, binary_ranges: np.ndarray
) -> tuple[int, np.ndarray]:
    """Return the number of sets of duplicate items, and each item's set index."""
    is_binary = np.isfinite(binary_ranges)
    # Two items that few persons fail agree by chance, so the sample size is divided by the kurtosis.
    kurtosis = np.where(is_binary, np.maximum(binary_ranges**2 / covariance.diagonal() - 3, 1), 1)
    sample_size = person_count / np.maximum.outer(kurtosis, kurtosis)
    limit = np.where(
        np.outer(is_binary, is_binary), _DUPLICATE_BINARY_CORRELATION, _DUPLICATE_POLYTOMOUS_CORRELATION
    )
    critical = np.tanh(np.arctanh(limit) + _DUPLICATE_Z_SCORE / np.sqrt(sample_size))
    is_duplicate = (_compute_correlation(covariance) > critical) & (sample_size >= _MIN_EFFECTIVE_SAMPLE_SIZE)
    labels = label_components(len(covariance), *np.nonzero(is_duplicate))
    roots, set_indices = np.unique(labels, return_inverse=True)
    return len(roots), set_indices


def _estimate_communalities(parts: _PartMoments, person_count: int) -> np.ndarray:
    """Return each item's proportion of true variance by Spearman's triads: Σ r_ij r_ik / Σ r_jk, j ≠ k.

    If the other items barely correlate, that ratio is 0 / 0. The deficit of the denominator is then filled
    with the item's mean correlation, which is its communality under equal standardised loadings.
    Negative values are kept, so that sampling error cancels in the sum over items.
    """
    other_count, row_sums = len(parts.variances) - 1, parts.correlation_sums
    mean_correlation = row_sums / other_count
    if other_count == 1:
        return mean_correlation
    numerator = row_sums**2 - parts.squared_correlation_sums
    denominator = np.maximum(row_sums.sum() - 2 * row_sums, 0)
    standard_error = np.sqrt(2 * other_count * (other_count - 1) / person_count)
    deficit = np.maximum(_MIN_DENOMINATOR_Z_SCORE * standard_error - denominator, 0)
    return np.minimum((numerator + deficit * mean_correlation) / (denominator + deficit), 1)
