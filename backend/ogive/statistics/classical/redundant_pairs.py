"""Detection of redundant item pairs without a model.

Two almost identical items can dominate a fit: both get a steep slope, their common variance becomes the
ability, and no residual correlation remains for Q3. Here each item's communality comes from its correlations
with the *other* items (Spearman's triads), which such a pair cannot bias. Triads fail when most items are
copies of one another, so duplicates have a separate test.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import betainc, binom

from ogive.statistics.classical.polarity import Polarity, estimate_polarity
from ogive.statistics.numerics import divide_or_nan
from ogive.statistics.pairs import ItemPairs, PairMoments, PairSums, compute_critical_z

# Ability alone hardly ever makes two binary items correlate this much.
_MIN_CORRELATION = 0.55
_MIN_PARTIAL_CORRELATION = 0.4
# Persons are subsampled so that persons × items² stays near the operation budget.
_MAX_SAMPLE_SIZE, _MIN_SAMPLE_SIZE, _OPERATION_BUDGET = 20_000, 3_000, 10**9
_DOMINANT_PROPORTION = 0.6
_MIN_MEAN_CORRELATION, _MAX_COMMUNALITY = 0.02, 0.8
MIN_DUPLICATE_CORRELATION = 0.95
_DUPLICATE_SIGNIFICANCE_LEVEL = 0.001
# The null hypothesis of the duplicate test: two distinct, highly discriminating items.
_NULL_CORRELATION = 0.5
# Excludes binary items on which only one or two persons differ from the others.
_MIN_SUM_OF_SQUARES = 2


class InterItemStatistics(NamedTuple):
    pairs: ItemPairs  # all pairs of a short exam; of a long one, those that are closest to dependence
    partial_correlation: np.ndarray  # [pair]: the correlation given ability; NaN where undefined
    is_redundant: np.ndarray  # [pair]
    is_duplicate: np.ndarray  # [pair]: redundant, with almost identical scores
    polarity: Polarity

    def mask_items(self, pair_mask: np.ndarray) -> np.ndarray:
        """Return the [item] mask of the members of the pairs in `pair_mask`."""
        return np.isin(np.arange(len(self.polarity.correlation)), self.pairs.select(pair_mask))

    def dominates_fit(self, slopes: np.ndarray) -> bool:
        """Return True if redundant items hold most of Σ `slopes`². Fit checks then flag the other items."""
        weights = slopes**2
        return bool(weights[self.mask_items(self.is_redundant)].sum() > _DOMINANT_PROPORTION * weights.sum())


def is_redundant(
    is_significant: np.ndarray, correlation: np.ndarray, partial_correlation: np.ndarray
) -> np.ndarray:
    """Return where a pair is significant, and both its correlations are large enough."""
    return (
        is_significant & (correlation >= _MIN_CORRELATION) & (partial_correlation >= _MIN_PARTIAL_CORRELATION)
    )


def compute_inter_item_statistics(scores: np.ndarray, mean_categories: np.ndarray) -> InterItemStatistics:
    """Compute a short exam's statistics from `scores` [person, item] and `mean_categories` [item]."""
    sample_size = np.clip(_OPERATION_BUDGET // scores.shape[1] ** 2, _MIN_SAMPLE_SIZE, _MAX_SAMPLE_SIZE)
    scores = scores[:: -(-len(scores) // sample_size)]
    sums = PairSums(len(mean_categories))
    sums.add((scores - mean_categories.astype(np.float32)) * (scores >= 0), scores)
    moments = sums.moments
    correlation = moments.correlation
    np.fill_diagonal(correlation, np.nan)
    comparable = np.where(moments.is_testable, correlation, np.nan)
    polarity = estimate_polarity(comparable, moments.person_counts)
    # Reversed items would cancel the others in the mean correlations below.
    signs = np.where(polarity.is_reversed, -1, 1)
    correlation = correlation * np.outer(signs, signs)

    weight = np.where(np.isfinite(correlation), moments.person_counts, 0)
    # [weighted correlation and weight, item, item]
    terms = np.stack([weight * np.nan_to_num(correlation), weight])
    # [item, partner]: the item's mean correlation with the items outside the pair, and the mean among those.
    item_sums = terms.sum(axis=2, keepdims=True) - terms
    mean_with_others = np.maximum(divide_or_nan(item_sums[0], item_sums[1]), 0)
    other_sums = terms.sum(axis=(1, 2), keepdims=True) - 2 * (item_sums + item_sums.mT + terms)
    mean_among_others = divide_or_nan(other_sums[0], other_sums[1], 0.5)
    communality = np.minimum(
        mean_with_others**2 / np.maximum(mean_among_others, _MIN_MEAN_CORRELATION), _MAX_COMMUNALITY
    )
    residual_correlation = correlation - np.sqrt(communality * communality.T)
    partial_correlation = residual_correlation / np.sqrt((1 - communality) * (1 - communality.T))

    pairs = ItemPairs.list_all(len(correlation))
    z = np.where(moments.is_testable, residual_correlation / np.sqrt(moments.variance), np.nan)[pairs]
    is_significant = z > compute_critical_z(np.isfinite(z).sum())
    is_linked = is_redundant(is_significant, comparable[pairs], partial_correlation[pairs])
    is_duplicate = _detect_duplicates(comparable, moments)[pairs]
    is_duplicate |= is_linked & (comparable[pairs] >= MIN_DUPLICATE_CORRELATION)
    return InterItemStatistics(
        pairs, partial_correlation[pairs], is_linked | is_duplicate, is_duplicate, polarity
    )


def _detect_duplicates(correlation: np.ndarray, moments: PairMoments) -> np.ndarray:
    """Return the [item, item] mask of pairs whose scores agree too often for two distinct items.

    Two binary items with variance v and correlation r disagree with probability 2v(1 − r), so the
    number of disagreements is binomial. Other items are treated alike, with v capped at 1/4.
    """
    sums_of_squares = np.sqrt(moments.first_squares * moments.second_squares)
    candidates = (correlation >= MIN_DUPLICATE_CORRELATION) & (sums_of_squares > _MIN_SUM_OF_SQUARES)
    person_count = moments.person_counts[candidates]
    variance = np.minimum(sums_of_squares[candidates] / person_count, 0.25)
    disagreements = 2 * variance * (1 - correlation[candidates]) * person_count
    p_values = betainc(
        person_count - disagreements, disagreements + 1, 1 - 2 * variance * (1 - _NULL_CORRELATION)
    )
    # A set of copies needs one such agreement per further member. Bonferroni counts the sets of that size.
    partner_counts = candidates.sum(axis=1)
    copy_count = np.minimum.outer(partner_counts, partner_counts)[candidates]
    duplicates = np.zeros_like(candidates)
    duplicates[candidates] = (
        p_values**copy_count * binom(len(correlation), copy_count + 1) < _DUPLICATE_SIGNIFICANCE_LEVEL
    )
    return duplicates
