"""Detection of reversed items from the leading component of the inter-item correlations.

Several reversed items cancel the others in the rest score, so item-rest correlations cannot identify them.
Reversing an item only changes the sign of its loading on the leading component.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ogive.statistics.multiplicity import SIGNIFICANCE_LEVEL, adjust_p_values
from ogive.statistics.numerics import divide_or_nan
from ogive.statistics.pairs import label_components

MIN_ABS_CORRELATION = 0.1
# No item is reported unless the smallest adjusted p-value is below this level.
_EXAM_SIGNIFICANCE_LEVEL = 0.005
# From this proportion of reversed items, the majority no longer identifies the forward direction.
_AMBIGUOUS_PROPORTION = 0.45
_DOMINANT_PROPORTION = 2 / 3
_MIN_SECOND_EIGENVALUE_RATIO = 0.25
_NEIGHBOR_COUNT = 3
SEPARATE_SCALE_RATIO = 1.5


class Polarity(NamedTuple):
    """All arrays are [item]."""

    correlation: np.ndarray  # with the weighted sum of the other forward items; NaN if there is no component
    is_reversed: np.ndarray
    is_ambiguous: np.ndarray  # in one of two opposed sets, either of which may be the forward one
    is_multidimensional: np.ndarray  # the item's connected set has a substantial second component

    @classmethod
    def create_undetermined(cls, item_count: int) -> Polarity:
        return cls(np.full(item_count, np.nan), *np.zeros((3, item_count), bool))


def estimate_polarity(correlation: np.ndarray, person_counts: np.ndarray) -> Polarity:
    """Estimate the direction of each item, separately in each connected set of items.

    Parameters
    ----------
    correlation
        [item, item]. NaN on the diagonal and for pairs that cannot be compared.
    person_counts
        [item, item]: the number of persons behind each correlation.

    Returns
    -------
    Polarity
        The forward direction is that of most items; `_orient_loadings` resolves ties.
    """
    is_defined = np.isfinite(correlation)
    correlation, person_counts = np.nan_to_num(correlation), person_counts * is_defined
    polarity = Polarity.create_undetermined(len(correlation))
    labels = label_components(len(correlation), *np.nonzero(is_defined))
    for label in np.flatnonzero(np.bincount(labels) > 1):
        members = labels == label
        block = np.ix_(members, members)
        estimates = _estimate_connected_polarity(correlation[block], person_counts[block])
        for target, values in zip(polarity, estimates, strict=True):
            target[members] = values
    return polarity


def _estimate_connected_polarity(correlation: np.ndarray, person_counts: np.ndarray) -> Polarity:
    item_count = len(correlation)
    eigenvalues, eigenvectors = np.linalg.eigh(correlation * np.sqrt(person_counts))
    noise_bound = _compute_noise_bound(person_counts)
    if eigenvalues[-1] < noise_bound:
        return Polarity.create_undetermined(item_count)
    is_multidimensional = eigenvalues[-2] > max(noise_bound, _MIN_SECOND_EIGENVALUE_RATIO * eigenvalues[-1])
    loadings = _orient_loadings(eigenvectors[:, -1], correlation, is_multidimensional)

    forward_correlation, z = _correlate_with_composite(correlation, person_counts, np.maximum(loadings, 0))
    is_separate = is_multidimensional & _detect_separate_scales(correlation, loadings < 0)
    return classify_directions(loadings, forward_correlation, ndtr(z), is_separate, is_multidimensional)


def classify_directions(
    loadings: np.ndarray,
    forward_correlation: np.ndarray,
    p_values: np.ndarray,
    is_separate: np.ndarray,
    is_multidimensional: bool,
) -> Polarity:
    """Decide each item's direction. `p_values` are unadjusted, for a negative `forward_correlation`."""
    p_values = adjust_p_values(p_values)
    # Items without a clear direction are in neither set.
    is_forward = (loadings > 0) & ~(forward_correlation < MIN_ABS_CORRELATION)
    is_backward = (loadings < 0) & (forward_correlation <= -MIN_ABS_CORRELATION) & ~is_separate
    is_significant = (p_values[is_backward] < _EXAM_SIGNIFICANCE_LEVEL).any()
    is_reversed = is_backward & (p_values < SIGNIFICANCE_LEVEL) & is_significant
    is_directed = is_forward | is_backward
    is_ambiguous = is_significant and (
        is_backward.sum() >= _AMBIGUOUS_PROPORTION * is_directed.sum() or _is_dominant(loadings, is_backward)
    )
    return Polarity(
        forward_correlation,
        is_reversed,
        is_directed & is_ambiguous,
        np.full(len(loadings), is_multidimensional),
    )


def _is_dominant(loadings: np.ndarray, mask: np.ndarray) -> bool:
    """Return True if the items in `mask` hold most of the component. Miskeyed choice items load weakly."""
    return bool(np.sum(loadings[mask] ** 2) > _DOMINANT_PROPORTION * np.sum(loadings**2))


def _orient_loadings(loadings: np.ndarray, correlation: np.ndarray, is_multidimensional: bool) -> np.ndarray:
    """Return `loadings` with the sign that makes the majority positive, or else the likelier forward set."""
    loadings = loadings * (np.sign(np.sign(loadings).sum()) or np.sign(loadings[0]))
    if np.mean(loadings < 0) < _AMBIGUOUS_PROPORTION:
        return loadings
    if is_multidimensional:
        # A reversed item is in the minority within its own scale, so its largest correlations are negative.
        opposition = np.maximum(-np.sum(correlation**3, axis=1), 0)
        return -loadings if loadings @ opposition > 0 else loadings
    return -loadings if _is_dominant(loadings, loadings < 0) else loadings


def _compute_noise_bound(person_counts: np.ndarray) -> float:
    """Return a bound on the eigenvalues of `correlation * sqrt(person_counts)` for independent items.

    This is the upper edge of the Marchenko-Pastur distribution, with a margin for finite samples.
    """
    degree = np.count_nonzero(person_counts, axis=1).max()
    edge = 2 * np.sqrt(degree) + degree / np.sqrt(np.median(person_counts[person_counts > 0]))
    return float(1.2 * edge + 1)


def _correlate_with_composite(
    correlation: np.ndarray, person_counts: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each item's correlation with the weighted sum of the other items, and its z statistic."""
    scaled_weights = np.sqrt(person_counts) * weights  # [item, other item]; zero on the diagonal
    variance = ((scaled_weights @ correlation + scaled_weights) * scaled_weights).sum(axis=1)
    z = divide_or_nan((person_counts * correlation) @ weights, np.sqrt(np.maximum(variance, 0)))
    return z / np.sqrt(person_counts.max(axis=1)), z


def _detect_separate_scales(correlation: np.ndarray, is_negative: np.ndarray) -> np.ndarray:
    """Return a mask of the items that correlate much more with negative items than against forward ones.

    Such items measure a trait of their own that correlates negatively with the rest. They are not reversed.
    """
    neighbor_count = min(_NEIGHBOR_COUNT, is_negative.sum() - 1)
    if neighbor_count < 2 or is_negative.all():
        return np.zeros_like(is_negative)
    within, between = (
        np.sort(values, axis=1)[:, -neighbor_count:].mean(axis=1)
        for values in (correlation[:, is_negative], -correlation[:, ~is_negative])
    )
    return within > SEPARATE_SCALE_RATIO * between
