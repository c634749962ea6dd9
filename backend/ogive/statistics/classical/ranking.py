"""Percentiles within a form. The class and new persons are both ranked by a lookup in one stored table."""

from typing import NamedTuple

import numpy as np

_MAX_TABLE_ROWS, _MAX_DECIMALS = 5_000, 6


class PercentileRanks(NamedTuple):
    decimals: int  # to which `values` are rounded
    values: np.ndarray  # [row]: the distinct keys, ascending
    counts: np.ndarray  # [row]
    percentiles: np.ndarray  # [row]


def compute_percentile_ranks(keys: np.ndarray, abilities: np.ndarray | None = None) -> PercentileRanks:
    """Tabulate the percent of persons below each key, with half of those who tie.

    Given `abilities`, the keys are ranked by those, so that percentiles follow the abilities that are shown.
    """
    decimals = _MAX_DECIMALS
    while len(np.unique(keys.round(decimals))) > _MAX_TABLE_ROWS:
        decimals -= 1
    values, row_indices, counts = np.unique(keys.round(decimals), return_inverse=True, return_counts=True)
    order = np.argsort(values if abilities is None else np.bincount(row_indices, abilities) / counts)
    percentiles = np.empty(len(values))
    percentiles[order] = 100 * (np.cumsum(counts[order]) - counts[order] / 2) / len(keys)
    return PercentileRanks(decimals, values, counts, percentiles.round(4))


def look_up_ranks(ranks: PercentileRanks, keys: np.ndarray) -> np.ndarray:
    """Return the tabulated percentile of each key, or else the percent of the class with a lower one."""
    values, keys = ranks.values, keys.round(ranks.decimals)
    row_indices = np.searchsorted(values, keys)
    percent_below = 100 * np.r_[0, np.cumsum(ranks.counts)] / ranks.counts.sum()
    is_tabulated = np.r_[values, np.nan][row_indices] == keys
    return np.where(is_tabulated, np.r_[ranks.percentiles, np.nan][row_indices], percent_below[row_indices])
