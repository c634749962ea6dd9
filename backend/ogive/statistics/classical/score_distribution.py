"""The distribution of the totals."""

from math import floor
from typing import NamedTuple

import numpy as np

from ogive.statistics.classical.design import ConnectedForm
from ogive.statistics.classical.totals import ScoreSums
from ogive.statistics.scores import ScoreBins

# Below this maximum, bins of whole points are too coarse for fractional totals.
_MIN_BINNED_TOTAL = 5


class ScoreHistogram(NamedTuple):
    edges: np.ndarray  # [bin + 1]
    counts: np.ndarray  # [bin]
    is_percent: bool  # whether `edges` are percentages of each person's maximum


def compute_form_histogram(sums: ScoreSums, form: ConnectedForm) -> ScoreHistogram:
    """Return the histogram of the totals on `form`, in percent unless whole-point bins suit them."""
    total, max_total = sums.total[form.person_indices], sums.max_total[form.person_indices]
    is_whole = not np.any(total % 1) and not np.any(max_total % 1)
    if np.ptp(max_total) > 0 or (max_total[0] < _MIN_BINNED_TOTAL and not is_whole):
        return compute_percent_histogram(total, max_total)
    step = (
        int(np.gcd.reduce(np.r_[total, max_total[0]].astype(np.int64))) if is_whole and sums.in_points else 1
    )
    # Bins are laid out from 0 in units of `step`, so that equal weights leave no empty bin between totals.
    origin = min(floor(total.min()), 0)
    bins = ScoreBins((max_total - origin) / step, is_complete=True)
    counts = bins.count_scores((total[None] - origin) / step)[0]
    return ScoreHistogram(origin + step * bins.edges, counts, is_percent=False)


def compute_percent_histogram(total: np.ndarray, max_total: np.ndarray) -> ScoreHistogram:
    """Return the histogram of `total` in percent of `max_total`. Negative totals count as 0."""
    bins = ScoreBins(max_total, is_complete=False)
    return ScoreHistogram(bins.edges, bins.count_scores(np.maximum(total, 0)[None])[0], is_percent=True)
