"""Suppression of the values that describe a few persons who are not a named group.

These are the statistics of items that few were given, narrow ability bands, and details of a small class.
"""

from collections.abc import Sequence

import numpy as np

from ogive.privacy.sparse_items import find_sparse_items, suppress_sparse_items
from ogive.privacy.thresholds import MIN_ANONYMOUS_CLASS_SIZE, MIN_CELL_COUNT, MIN_GROUP_SIZE
from ogive.schemas.fit import Curves, ItemCurves
from ogive.schemas.quality import Distributions, ExamForm, OptionCurves, ScoreDistribution
from ogive.schemas.result import Result


def suppress_small_cells(result: Result, distributions: Distributions) -> tuple[Result, Distributions]:
    sparse_names = find_sparse_items(result)
    option_curves = [
        OptionCurves(name=curves.name, band_percentiles=[], band_persons=[], shares=[])
        if curves.name in sparse_names
        else _merge_option_bands(curves)
        for curves in distributions.options
    ]
    # Each form of a disconnected design has statistics of its own, so it counts as a class.
    min_class_size = min((form.persons for form in result.exam.forms), default=result.exam.scored)
    scores = distributions.scores
    if min_class_size < MIN_ANONYMOUS_CLASS_SIZE:
        result, scores = _suppress_single_scores(result), _coarsen_histograms(scores)
    if sparse_names:
        result = suppress_sparse_items(result, sparse_names)
        scores = _suppress_histograms(scores, result.exam.forms, sparse_names)
    return result, distributions.model_copy(update={"scores": scores, "options": option_curves})


def suppress_curve_cells(curves: Curves, suppressed_names: set[str]) -> Curves:
    """Empty the curves of the items in `suppressed_names`, and merge the other items' narrow bands."""
    items = [
        ItemCurves(name=item.name, categories=[], band_abilities=[], band_persons=[], information=[])
        if item.name in suppressed_names
        else _merge_ability_bands(item)
        for item in curves.items
    ]
    # These are sums over the items, so subtraction would give the suppressed curves.
    sums: dict[str, list[float]] = {"information": [], "expected_score": []} if suppressed_names else {}
    return curves.model_copy(update={"items": items, **sums})


def _suppress_single_scores(result: Result) -> Result:
    """Remove the exact score distribution, and the options' correlations.

    The correlation of an option that one person chose determines that person's rest score.
    """
    items = [
        item.model_copy(
            update={
                "options": [option.model_copy(update={"rest_correlation": None}) for option in item.options]
            }
        )
        for item in result.item_statistics
    ]
    exam = result.exam.model_copy(update={"share_counts": []})
    return result.model_copy(update={"exam": exam, "item_statistics": items})


def _empty_histogram(scores: ScoreDistribution) -> ScoreDistribution:
    return scores.model_copy(update={"edges": [], "counts": []})


def _suppress_histograms(
    scores: ScoreDistribution, public_forms: list[ExamForm], sparse_names: set[str]
) -> ScoreDistribution:
    """Empty each histogram of totals that include a sparse item, since it gives the sum of those totals."""
    by_form = [
        histogram if sparse_names.isdisjoint(form.items) else _empty_histogram(histogram)
        for form, histogram in zip(public_forms, scores.by_form, strict=False)  # either may be empty
    ]
    return _empty_histogram(scores).model_copy(update={"by_form": by_form})


def _coarsen_histograms(scores: ScoreDistribution) -> ScoreDistribution:
    if not scores.by_form:
        return _widen_bins(scores)
    by_form = [
        _widen_bins(histogram) if sum(histogram.counts) < MIN_ANONYMOUS_CLASS_SIZE else histogram
        for histogram in scores.by_form
    ]
    # The joint histogram minus those of the other forms would give a small form's scores.
    return _empty_histogram(scores).model_copy(update={"by_form": by_form})


def _widen_bins(scores: ScoreDistribution) -> ScoreDistribution:
    """Widen all bins by the smallest factor at which each is empty or has `MIN_CELL_COUNT` persons.

    Return an empty histogram if that leaves a single bin.
    """
    bin_count = len(scores.counts)
    for factor in range(1, bin_count + 1):
        counts = np.add.reduceat(scores.counts, range(0, bin_count, factor))
        if ((counts == 0) | (counts >= MIN_CELL_COUNT)).all():
            break
    if len(counts) == 1:
        return _empty_histogram(scores)
    edges = [*scores.edges[:-1:factor], scores.edges[-1]]
    return scores.model_copy(update={"edges": edges, "counts": counts.tolist()})


def _merge_option_bands(curves: OptionCurves) -> OptionCurves:
    sizes = curves.band_persons
    starts = _find_band_starts(sizes)
    if len(starts) >= len(sizes):
        return curves
    return curves.model_copy(
        update={
            "band_percentiles": _average_bands(curves.band_percentiles, sizes, starts),
            "band_persons": np.add.reduceat(sizes, starts).tolist(),
            "shares": [_average_bands(proportions, sizes, starts) for proportions in curves.shares],
        }
    )


def _merge_ability_bands(item: ItemCurves) -> ItemCurves:
    """Merge bands in a small class only: in a large one, each band is a fraction of many posteriors."""
    sizes = item.band_persons
    if not 0 < round(sum(sizes)) < MIN_ANONYMOUS_CLASS_SIZE:
        return item
    starts = _find_band_starts(sizes)
    categories = [
        curve.model_copy(update={"observed": _average_bands(curve.observed, sizes, starts)})
        for curve in item.categories
    ]
    return item.model_copy(
        update={
            "categories": categories,
            "band_abilities": _average_bands(item.band_abilities, sizes, starts),
            "band_persons": np.add.reduceat(sizes, starts).round(4).tolist(),
        }
    )


def _find_band_starts(sizes: Sequence[float]) -> list[int]:
    """Return the start indices of runs of adjacent bands that have `MIN_GROUP_SIZE` persons each."""
    starts = [0]
    for index in range(1, len(sizes)):
        if min(sum(sizes[starts[-1] : index]), sum(sizes[index:])) >= MIN_GROUP_SIZE:
            starts.append(index)
    return starts


def _average_bands(values: Sequence[float], sizes: Sequence[float], starts: list[int]) -> list[float]:
    totals = np.add.reduceat(np.multiply(values, sizes), starts)
    return (totals / np.add.reduceat(sizes, starts)).round(4).tolist()
