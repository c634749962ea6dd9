"""lz* on a long exam, where any bias per response grows with the root of the number of items."""

from typing import NamedTuple

import numpy as np

from ogive.irt.models.parameters import ModelParameters
from ogive.statistics.blocks import iterate_row_blocks
from ogive.statistics.fit.person_fit import UNUSUAL_LZ_STAR, compute_person_terms, standardise_log_likelihood

NODE_SPACING = 0.1
_NORMAL_SD_PER_MEDIAN_DEVIATION = 1.4826
_MIN_CLASS_SIZE = 5
_CELLS_PER_BLOCK = 100_000


class LongPersonFit(NamedTuple):
    lz_star: np.ndarray  # [person]
    information: np.ndarray  # [person]: about their ability


def align_draws(draws: ModelParameters, reference: ModelParameters) -> ModelParameters:
    """Move each of `draws` to the ability scale of the single draw in `reference`.

    With few persons the scale's origin and unit vary between draws far more than an ability does on it.
    """
    slope, intercept = draws.slope.mean(axis=1, keepdims=True), draws.intercepts[..., :1].mean(axis=1)
    return draws.rescale(
        (reference.intercepts[..., 0].mean() - intercept) / slope, reference.slope.mean() / slope
    )


def build_nodes(low: float, high: float) -> np.ndarray:
    """Return the multiples of `NODE_SPACING` that cover `low` to `high`, with one more at either end."""
    return NODE_SPACING * np.arange(np.floor(low / NODE_SPACING) - 1, np.ceil(high / NODE_SPACING) + 2)


def compute_long_person_fit(
    draws: ModelParameters, scores: np.ndarray, abilities: np.ndarray, *, were_fitted: bool
) -> LongPersonFit:
    """Return the fit of `scores` [item, person] under aligned `draws`.

    Posterior means favour the responses that `were_fitted`, whereas a posterior draw relates to them as the
    true parameters do. So their statistic is averaged over draws. New responses follow the mean probability.
    """
    nodes = build_nodes(abilities.min(), abilities.max())
    node_indices = np.rint((abilities - nodes[0]) / NODE_SPACING).astype(np.int64)
    sums = np.zeros((5, len(abilities)))
    for items in iterate_row_blocks(
        len(scores), max(len(abilities), len(draws) * len(nodes)), _CELLS_PER_BLOCK
    ):
        probabilities = draws.select_items(items).compute_probabilities(nodes).astype(np.float32)
        if not were_fitted:
            probabilities = probabilities.mean(axis=0, keepdims=True)
        by_category, by_item = compute_person_terms(probabilities, NODE_SPACING)
        _, item_count, category_count, _ = probabilities.shape
        table = np.zeros((item_count, category_count + 1, len(nodes), 5), np.float32)  # missing comes first
        for index, term in enumerate([*by_category, *(term[:, :, None] for term in by_item)]):
            table[:, 1:, :, index] = term.mean(axis=0)
        rows = scores[items] + np.arange(1, item_count * (category_count + 1), category_count + 1)[:, None]
        sums += table.reshape(-1, 5).take(rows * len(nodes) + node_indices, axis=0).sum(axis=0).T
    return LongPersonFit(standardise_log_likelihood(sums), sums[3])


def compare_within_class(lz_star: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the `lz_star` of the fitted persons less its median, and the mask of the unusual patterns.

    The items were fitted to these persons, so a common offset comes from the prior. And so many responses
    make a slight misfit significant for everyone, so a pattern must stand out from the class's spread too.
    """
    values = lz_star[np.isfinite(lz_star)]
    if len(values) < _MIN_CLASS_SIZE:
        return lz_star, np.zeros(len(lz_star), bool)
    median = np.median(values)
    sd = _NORMAL_SD_PER_MEDIAN_DEVIATION * np.median(np.abs(values - median))
    return lz_star - median, lz_star - median < UNUSUAL_LZ_STAR * max(sd, 1)
