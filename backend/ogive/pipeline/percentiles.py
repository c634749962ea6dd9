"""The stored percentile table of a form."""

import numpy as np

from ogive.schemas.quality import PercentileTable
from ogive.statistics.classical.ranking import PercentileRanks, compute_percentile_ranks, look_up_ranks


def build_percentile_table(keys: np.ndarray, abilities: np.ndarray | None = None) -> PercentileTable:
    """Return the percentile ranks of `keys` [person], in the order of `abilities` if given."""
    ranks = compute_percentile_ranks(keys, abilities)
    return PercentileTable(
        decimals=ranks.decimals,
        values=ranks.values.tolist(),
        counts=ranks.counts.tolist(),
        percentiles=ranks.percentiles.tolist(),
    )


def look_up_percentiles(table: PercentileTable, keys: np.ndarray) -> np.ndarray:
    """Return the percentile of each key within the class that `table` describes."""
    ranks = PercentileRanks(
        table.decimals, np.array(table.values), np.array(table.counts), np.array(table.percentiles)
    )
    return look_up_ranks(ranks, keys)
