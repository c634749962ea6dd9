"""Item curves with their credible bands, and the observed proportions to plot over them."""

from typing import NamedTuple

import numpy as np

from ogive.irt.models.parameters import ModelParameters
from ogive.irt.quadrature.abilities import INTERVAL_LEVELS
from ogive.irt.tuning import SUMMARY

CURVE_ABILITIES = np.linspace(-4, 4, 41)


class ItemCurveArrays(NamedTuple):
    categories: range  # only category 1 for a dichotomous item
    # By [category, ability].
    mean: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    # By [band] of ability, and [category, band].
    band_abilities: np.ndarray
    band_person_counts: np.ndarray
    observed: np.ndarray


class CurveArrays(NamedTuple):
    items: list[ItemCurveArrays]
    information: np.ndarray  # [item, ability]
    expected_score: np.ndarray  # [ability]


def compute_curves(
    parameters: ModelParameters, category_scores: np.ndarray, nodes: np.ndarray, expected_counts: np.ndarray
) -> CurveArrays:
    """Return the curves at `CURVE_ABILITIES`. `expected_counts` is [item, category, node]."""
    category_counts = parameters.category_counts
    affordable = SUMMARY.curve_item_draws // len(category_counts)
    thinned = parameters.thin(
        int(np.clip(affordable, SUMMARY.min_curve_draw_count, SUMMARY.curve_draw_count))
    )
    information_draws = thinned.thin(-(-len(thinned) // SUMMARY.curve_draws_per_information_draw))
    tail_index = (
        round(INTERVAL_LEVELS[0] * (len(thinned) + 1)) - 1 if len(thinned) > 1 / INTERVAL_LEVELS[0] else 0
    )
    bands = _merge_into_bands(nodes, expected_counts)
    expected_score, items = np.zeros(len(CURVE_ABILITIES)), {}
    information = np.empty((len(category_counts), len(CURVE_ABILITIES)))
    for category_count in np.unique(category_counts).tolist():
        categories, indices = (
            range(int(category_count == 2), category_count),
            np.flatnonzero(category_counts == category_count),
        )
        stride = SUMMARY.chunk_cells // (len(thinned) * category_count * len(CURVE_ABILITIES)) + 1
        for chunk in np.split(indices, range(stride, len(indices), stride)):
            table = thinned.select_items(chunk).compute_table(CURVE_ABILITIES)
            table = table.reshape(len(thinned), category_count, len(chunk), -1)[:, categories.start :]
            probabilities = table.transpose(2, 1, 3, 0).astype(
                np.float32, order="C"
            )  # [item, category, ability, draw]
            probabilities.sort()
            mean = table.mean(axis=0).swapaxes(0, 1)
            lower, upper = (probabilities[..., index].copy() for index in (tail_index, -1 - tail_index))
            gains = category_scores[chunk][:, categories] - category_scores[chunk, :1]
            expected_score += category_scores[chunk, 0].sum() + np.einsum("ic,ica->a", gains, mean)
            information[chunk] = (
                information_draws.select_items(chunk).compute_information(CURVE_ABILITIES).mean(axis=0)
            )
            for row, item in enumerate(chunk.tolist()):
                abilities, person_counts, observed = (
                    values[item, ..., : bands.counts[item]] for values in bands[1:]
                )
                curves = mean[row], lower[row], upper[row]
                items[item] = ItemCurveArrays(
                    categories,
                    *curves,
                    abilities,
                    person_counts,
                    observed[categories.start : categories.stop],
                )
    return CurveArrays([items[item] for item in range(len(items))], information, expected_score)


def count_responses_by_ability(
    scores: np.ndarray, category_count: int, ability_draws: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return nodes and expected counts by [item, category, node], from `ability_draws` [draw, person]."""
    persons = np.flatnonzero(np.isfinite(ability_draws[0]))
    values, node_count = ability_draws[:, persons], SUMMARY.band_node_count
    nodes, spacing = np.linspace(values.min() - 1e-3, values.max() + 1e-3, node_count, retstep=True)
    cells = np.rint((values - nodes[0]) / spacing).astype(int) + node_count * np.arange(len(persons))
    posterior = np.bincount(cells.ravel(), minlength=node_count * len(persons)).reshape(-1, node_count)
    posterior = (posterior / len(values)).astype(np.float32)
    counts = np.empty((scores.shape[1], category_count, node_count), np.float32)
    stride = SUMMARY.chunk_cells // len(persons) + 1
    for start in range(0, len(counts), stride):
        responses = scores[persons, start : start + stride].T
        for category in range(category_count):
            counts[start : start + stride, category] = (responses == category).astype(np.float32) @ posterior
    return nodes, counts


class _Bands(NamedTuple):
    """Arrays by item, of which only the first `counts[item]` bands are valid."""

    counts: np.ndarray
    abilities: np.ndarray  # [item, band]
    person_counts: np.ndarray  # [item, band]
    observed: np.ndarray  # [item, category, band]


def _merge_into_bands(nodes: np.ndarray, counts: np.ndarray) -> _Bands:
    """Merge adjacent nodes of `counts` [item, category, node] until each band has enough persons.

    Each person is distributed over the nodes by their posterior. Binning by estimated ability would give
    points that are steeper than the curve, even where the model is true.
    """
    person_counts = counts.sum(axis=1, dtype=float)
    totals = person_counts.sum(axis=1)
    min_counts = np.maximum(SUMMARY.min_band_persons, totals / SUMMARY.max_band_count)
    accumulated, remaining, band_starts = np.zeros(len(totals)), totals.copy(), np.full(len(totals), nodes[0])
    is_start = np.empty(person_counts.shape, bool)
    for node, ability in enumerate(nodes):
        is_full = np.minimum(accumulated, remaining) >= min_counts
        is_start[:, node] = starts = is_full & (ability - band_starts >= SUMMARY.min_band_width)
        band_starts[starts], accumulated[starts] = ability, 0
        accumulated += person_counts[:, node]
        remaining -= person_counts[:, node]
    bands = is_start.cumsum(axis=1)
    width = bands.max() + 1
    cells = (bands + width * np.arange(len(totals))[:, None]).ravel()

    def merge(values: np.ndarray) -> np.ndarray:
        return np.bincount(cells, values.ravel(), width * len(totals)).reshape(-1, width)

    merged = merge(person_counts)
    divisors = np.where(merged > 0, merged, 1)
    observed = np.stack([merge(values) / divisors for values in counts.swapaxes(0, 1)], axis=1)
    return _Bands(
        (bands[:, -1] + 1) * (totals >= 0.5), merge(person_counts * nodes) / divisors, merged, observed
    )
