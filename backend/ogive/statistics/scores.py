"""Raw scores, and bins for their distribution."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from ogive.data.matrix import Item
from ogive.statistics.numerics import divide_or_nan

_MAX_BIN_COUNT = 61
_PERCENT_BIN_COUNT = 20
_PROPORTION_STEP_COUNT, _MAX_STEP_COUNT = 200, 1000


def get_category_points(item: Item) -> Sequence[float]:
    """Return the file's points for each category of `item`."""
    return item.marks or range(item.categories)


def tabulate_category_points(items: list[Item]) -> np.ndarray:
    """Return the file's points by [item, category], with the maximum repeated past an item's last."""
    category_counts = np.array([item.categories for item in items])
    table = np.minimum(np.arange(category_counts.max(), dtype=float), category_counts[:, None] - 1)
    for index, item in enumerate(items):
        if item.marks:
            table[index] = item.marks + item.marks[-1:] * (table.shape[1] - item.categories)
    return table


def build_raw_score_table(items: list[Item]) -> np.ndarray:
    """Return the raw score by [item, category], with the maximum repeated past an item's last category.

    A binary exam counts correct responses. With partial credit the file's points count, and ratings from 0.
    """
    category_count = max(item.categories for item in items)
    if category_count == 2:
        return np.tile([0.0, 1.0], (len(items), 1))
    category_scores = tabulate_category_points(items)
    return category_scores - category_scores.min()


@dataclass(frozen=True)
class ScoreBins:
    """Bins of whole points if all persons answered the same items, and of five percent otherwise."""

    max_raw_score: np.ndarray  # [person], all above zero
    is_complete: bool

    @property
    def edges(self) -> np.ndarray:
        if not self.is_complete:
            return np.linspace(0, 100, _PERCENT_BIN_COUNT + 1)
        score_count = ceil(self.max_raw_score[0]) + 1
        bin_width = ceil(score_count / _MAX_BIN_COUNT)
        return np.arange(0, score_count + bin_width, bin_width) - 0.5

    def count_scores(self, raw_score: np.ndarray) -> np.ndarray:
        """Return the [exam, bin] counts of `raw_score` [exam, person]."""
        edges = self.edges
        bin_count = len(edges) - 1
        values = raw_score if self.is_complete else 100 * raw_score / self.max_raw_score
        bin_indices = np.minimum((values - edges[0]) // (edges[1] - edges[0]), bin_count - 1).astype(int)
        bin_indices += bin_count * np.arange(len(bin_indices))[:, None]
        return np.bincount(bin_indices.ravel(), minlength=bin_count * len(bin_indices)).reshape(-1, bin_count)


def count_score_proportions(
    raw_score: np.ndarray, max_raw_score: np.ndarray, is_complete: bool
) -> np.ndarray:
    """Count the persons at each raw score or, unless those are comparable integers, at each half percent."""
    is_integral = (
        is_complete
        and max_raw_score[0] <= _MAX_STEP_COUNT
        and not np.any(np.r_[raw_score, max_raw_score[0]] % 1)
    )
    step_count = int(max_raw_score[0]) if is_integral else _PROPORTION_STEP_COUNT
    steps = np.rint(step_count * raw_score / max_raw_score).astype(int)
    # Extra credit can exceed `max_raw_score`.
    return np.bincount(np.minimum(steps, step_count), minlength=step_count + 1)


def interpolate_percentiles(
    counts: np.ndarray, raw_score: np.ndarray, max_raw_score: np.ndarray
) -> np.ndarray:
    """Return new persons' percentiles in the class whose `counts` are from `count_score_proportions`."""
    midpoint_percentiles = 100 * (np.cumsum(counts) - counts / 2) / counts.sum()
    return np.interp(
        divide_or_nan(raw_score, max_raw_score), np.linspace(0, 1, len(counts)), midpoint_percentiles
    )
