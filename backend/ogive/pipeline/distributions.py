"""The documents on the distributions of totals and of each item's options."""

import numpy as np

from ogive.schemas.quality import Distributions, OptionCurves, ScoreDistribution
from ogive.statistics.classical.item_analysis import ClassicalAnalysis
from ogive.statistics.classical.options import count_by_band
from ogive.statistics.classical.score_distribution import (
    ScoreHistogram,
    compute_form_histogram,
    compute_percent_histogram,
)
from ogive.statistics.classical.totals import Totals


def build_distributions(classical: ClassicalAnalysis) -> Distributions:
    return Distributions(
        scores=_build_score_distribution(classical.totals), options=_build_option_curves(classical)
    )


def _build_option_curves(classical: ClassicalAnalysis) -> list[OptionCurves]:
    """Return, for each item, the proportion in each slot by band of the rest score."""
    counts = count_by_band(classical.level_counts)
    # Each item's empty bands move to the end, where they are cut off.
    counts = np.take_along_axis(counts, np.argsort(~counts.any(axis=1), kind="stable")[:, None], axis=2)
    band_sizes = counts.sum(axis=1)
    midpoints = np.cumsum(band_sizes, axis=1) - band_sizes / 2
    return [
        OptionCurves(
            name=item.name,
            band_percentiles=percentiles[:band_count],
            band_persons=sizes[:band_count],
            shares=[row[:band_count] for row in proportions[: len(slots)]],
        )
        for item, slots, band_count, percentiles, sizes, proportions in zip(
            classical.items,
            classical.slots.by_item,
            np.count_nonzero(band_sizes, axis=1).tolist(),
            np.round(100 * midpoints / np.maximum(band_sizes.sum(axis=1, keepdims=True), 1), 1).tolist(),
            band_sizes.tolist(),
            np.round(counts / np.maximum(band_sizes, 1)[:, None], 4).tolist(),
            strict=True,
        )
    ]


def _build_score_distribution(totals: Totals) -> ScoreDistribution:
    """Return the totals' histogram. Disconnected forms get one each, beside a pooled one in percent."""
    sums = totals.sums
    by_form = [
        _convert_histogram(compute_form_histogram(sums, form), sums.in_points) for form in totals.forms
    ]
    if len(by_form) == 1:
        return by_form[0]
    is_scored = sums.max_total > 0
    pooled = compute_percent_histogram(sums.total[is_scored], sums.max_total[is_scored])
    return _convert_histogram(pooled, sums.in_points).model_copy(update={"by_form": by_form})


def _convert_histogram(histogram: ScoreHistogram, in_points: bool) -> ScoreDistribution:
    return ScoreDistribution(
        unit="percent" if histogram.is_percent else "marks",
        in_points=in_points and not histogram.is_percent,
        edges=histogram.edges.tolist(),
        counts=histogram.counts.tolist(),
    )
