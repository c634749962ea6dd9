"""Abilities at the posterior means of the item parameters: the keys of a table of percentiles by ability.

Unlike the abilities that are shown, they depend on neither the draws nor the other persons.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from ogive.irt.models.parameters import ModelParameters
from ogive.irt.quadrature.grid import build_scoring_grid
from ogive.statistics.blocks import iterate_row_blocks

_CELLS_PER_CHUNK = 1_000_000
# With more items, a grid that resolves each posterior is too large, and the mode replaces the mean.
_MAX_QUADRATURE_ITEMS = 1_000
_MODE_NODES = np.linspace(-6, 6, 81)


def estimate_point_abilities(posterior_means: ModelParameters, scores: np.ndarray) -> np.ndarray:
    """Return one ability for each row of `scores` [person, item]."""
    if scores.shape[1] > _MAX_QUADRATURE_ITEMS:
        return _estimate_modes(posterior_means, scores)
    nodes = build_scoring_grid(posterior_means, None)
    log_weights = posterior_means.compute_log_weights(nodes)[0, 0]
    table, abilities = _tabulate_log_probabilities(posterior_means, nodes), np.empty(len(scores))
    for persons in iterate_row_blocks(len(scores), max(scores.shape[1], len(nodes)), _CELLS_PER_CHUNK):
        abilities[persons] = softmax(_sum_table_rows(table, scores[persons]) + log_weights, axis=1) @ nodes
    return abilities


def _estimate_modes(parameters: ModelParameters, scores: np.ndarray) -> np.ndarray:
    """Return the vertex of the parabola through the three highest nodes of each log posterior."""
    log_posterior = np.tile(parameters.compute_log_weights(_MODE_NODES)[0, 0], (len(scores), 1))
    for items in iterate_row_blocks(scores.shape[1], 1, _MAX_QUADRATURE_ITEMS):
        table = _tabulate_log_probabilities(parameters.select_items(items), _MODE_NODES)
        for persons in iterate_row_blocks(len(scores), len(table), _CELLS_PER_CHUNK):
            log_posterior[persons] += _sum_table_rows(table, scores[persons, items])
    peaks = log_posterior.argmax(axis=1).clip(1, len(_MODE_NODES) - 2)
    below, at, above = (log_posterior[np.arange(len(scores)), peaks + offset] for offset in (-1, 0, 1))
    offsets = (above - below) / np.maximum(2 * (2 * at - below - above), 1e-9)
    return _MODE_NODES[peaks] + offsets.clip(-1, 1) * (_MODE_NODES[1] - _MODE_NODES[0])


def _tabulate_log_probabilities(parameters: ModelParameters, nodes: np.ndarray) -> np.ndarray:
    """Return [item, category, node]."""
    return np.log(np.maximum(parameters.compute_probabilities(nodes)[0], 1e-30), dtype=float)


def _sum_table_rows(table: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return [person, node]: the sum of `table` [item, category, node] over each person's responses."""
    item_count, category_count, node_count = table.shape
    persons, items = np.nonzero(scores >= 0)
    indicators = csr_array(
        (np.ones(len(persons)), (persons, items * category_count + scores[persons, items])),
        shape=(len(scores), item_count * category_count),
    )
    return indicators @ table.reshape(-1, node_count)
