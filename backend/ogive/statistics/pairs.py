"""Sums over pairs of items: for all pairs of a short exam, and for screened pairs of a long one."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
from scipy.special import ndtri

from ogive.statistics.blocks import iterate_row_blocks
from ogive.statistics.numerics import correlate_from_sums, divide_or_nan

_FAMILYWISE_ALPHA = 0.03
MIN_PAIR_PERSONS = 10
# The screen keeps this many earlier partners per item, and of those the strongest, this many per item.
_PARTNERS_PER_ITEM, _CANDIDATES_PER_ITEM = 3, 2
_SCREEN_BLOCK_ITEMS = 128
# Beyond the operation budget, persons are summed in bins. At the minimum, a cosine has an error of 0.04.
_SCREEN_OPERATION_BUDGET, _MIN_SCREEN_BINS = 10**10, 600


class ItemPairs(NamedTuple):
    """Item indices by [pair]. The `later` item of a pair has the higher index."""

    later: np.ndarray
    earlier: np.ndarray

    @classmethod
    def list_all(cls, item_count: int) -> Self:
        return cls(*np.tril_indices(item_count, -1))

    def select(self, selection: np.ndarray | slice) -> Self:
        return type(self)(self.later[selection], self.earlier[selection])


class PairMoments(NamedTuple):
    """Sums of two items' residuals over the persons who answered both. All arrays have one shape."""

    person_counts: np.ndarray
    first_sums: np.ndarray
    second_sums: np.ndarray
    first_squares: np.ndarray
    second_squares: np.ndarray
    products: np.ndarray
    squared_products: np.ndarray

    @property
    def correlation(self) -> np.ndarray:
        """For a model's residuals this is Yen's (1984) Q3."""
        return correlate_from_sums(*self[:6])

    @property
    def variance(self) -> np.ndarray:
        """The variance of `correlation`. The first term keeps a few shared errors from being significant."""
        return np.maximum(
            divide_or_nan(self.squared_products, self.first_squares * self.second_squares),
            divide_or_nan(1, self.person_counts),
        )

    @property
    def is_testable(self) -> np.ndarray:
        return self.person_counts >= MIN_PAIR_PERSONS


class PairSums:
    """The accumulated moments of all pairs of a short exam."""

    def __init__(self, item_count: int) -> None:
        # [statistic, first item, second item]: person count, Σ e₁, Σ e₁², Σ e₁e₂, Σ e₁²e₂²
        self.sums = np.zeros((5, item_count, item_count))

    def add(self, residuals: np.ndarray, scores: np.ndarray) -> None:
        """Accumulate `residuals`, which are zero where `scores` are missing.

        Both are [person, item], or [exam, person, item] for exams with the same missing responses.
        """
        person_count, item_count = residuals.shape[-2:]
        residuals = residuals.reshape(-1, item_count)
        squares, is_answered = residuals**2, scores.reshape(-1, item_count)[:person_count] >= 0
        if is_answered.all():
            ones = np.ones(len(residuals), np.float32)
            margins = [len(residuals), (ones @ residuals)[:, None], (ones @ squares)[:, None]]
        else:
            indicators = is_answered.astype(np.float32)
            margins = [indicators.T @ indicators * (len(residuals) // person_count)]
            margins += [
                values.reshape(-1, person_count, item_count).sum(axis=0).T @ indicators
                for values in (residuals, squares)
            ]
        for total, increment in zip(
            self.sums, [*margins, residuals.T @ residuals, squares.T @ squares], strict=True
        ):
            total += increment

    @property
    def moments(self) -> PairMoments:
        """[item, item]"""
        person_counts, sums, squares, products, squared_products = self.sums
        return PairMoments(person_counts, sums, sums.T, squares, squares.T, products, squared_products)


def compute_pair_moments(
    pairs: ItemPairs, scores: np.ndarray, get_residuals: Callable[[np.ndarray], np.ndarray]
) -> PairMoments:
    """Return the moments by [pair].

    `scores` is [item, person]. `get_residuals` returns such rows for some item indices, 0 where missing.
    """
    moments = np.empty((len(PairMoments._fields), len(pairs.later)))
    for block in iterate_row_blocks(len(pairs.later), scores.shape[1]):
        later, earlier = pairs.select(block)
        is_shared = ((scores[later] | scores[earlier]) >= 0).astype(np.float32)
        first, second = get_residuals(later) * is_shared, get_residuals(earlier) * is_shared
        products = first * second
        factors = [(is_shared, is_shared), (first, is_shared), (second, is_shared), (first, first)]
        factors += [(second, second), (first, second), (products, products)]
        moments[:, block] = [np.vecdot(left, right) for left, right in factors]
    return PairMoments(*moments)


def screen_pairs(residuals: np.ndarray) -> ItemPairs:
    """Return the pairs whose rows of `residuals` [item, person] have the largest cosines.

    An item keeps its closest earlier partners, which is enough to connect each cluster of dependent items.
    """
    item_count, person_count = residuals.shape
    bin_count = min(person_count, max(_SCREEN_OPERATION_BUDGET // item_count**2, _MIN_SCREEN_BINS))
    # Different persons' residuals are uncorrelated, so sums over persons have the same expected products.
    rows = residuals[:, :bin_count].copy()
    for start in range(bin_count, person_count, bin_count):
        rows[:, : person_count - start] += residuals[:, start : start + bin_count]
    rows /= np.sqrt(np.maximum(np.vecdot(rows, rows), 1e-12))[:, None]
    partners = np.empty((item_count, _PARTNERS_PER_ITEM), np.int64)
    cosines = np.empty(partners.shape, np.float32)
    for block in iterate_row_blocks(item_count, 1, _SCREEN_BLOCK_ITEMS):
        products = rows[block] @ rows[: block.stop].T
        products[:, block] *= np.tri(len(products), k=-1, dtype=np.float32)
        for rank in range(_PARTNERS_PER_ITEM):
            partners[block, rank] = products.argmax(axis=1)
            cells = np.arange(len(products)), partners[block, rank]
            cosines[block, rank], products[cells] = products[cells], 0
    strongest = np.argsort(-cosines, axis=None, kind="stable")[: _CANDIDATES_PER_ITEM * item_count]
    strongest = np.sort(strongest[cosines.flat[strongest] > 0])
    return ItemPairs(strongest // _PARTNERS_PER_ITEM, partners.flat[strongest])


def compute_critical_z(pair_count: int) -> float:
    """Return the one-sided critical value of a pair's z, with Bonferroni's correction for `pair_count`."""
    return float(-ndtri(_FAMILYWISE_ALPHA / max(pair_count, 1)))


def label_components(node_count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Label each node with the lowest node of its component. An edge joins `first[i]` and `second[i]`."""
    labels = np.arange(node_count)
    while (is_open := labels[first] != labels[second]).any():
        first, second = labels[first[is_open]], labels[second[is_open]]
        np.minimum.at(labels, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(labels, parents := labels[labels]):
            labels = parents
    return labels
