"""Response patterns under many draws, in blocks, so that draws × persons is never in memory."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ogive.irt.kernels.likelihood import accumulate_over_draws
from ogive.irt.kernels.patterns import Patterns, index_table_rows
from ogive.irt.models.parameters import ModelParameters, get_thinning_indices
from ogive.irt.models.response_data import ResponseData
from ogive.irt.quadrature.grid import build_scoring_grid
from ogive.irt.tuning import CONDITIONAL, SUMMARY

if TYPE_CHECKING:
    from ogive.irt.quadrature.windows import WindowPosteriors


class Integrals(NamedTuple):
    log_likelihood: np.ndarray  # float32 [draw, pattern], with ability integrated out
    # The other fields are means over the detailed draws.
    posterior: np.ndarray  # float32 [pattern, node]
    expected_counts: np.ndarray  # [table row, then group; node]
    conditional_log_likelihood: float  # given abilities, averaged over their posterior


def partition_patterns(patterns: Patterns, draw_count: int) -> list[slice]:
    """Return ranges of patterns whose results under `draw_count` draws fit in memory."""
    pattern_count = len(patterns.frequencies)
    block_count = -(-pattern_count * max(draw_count, SUMMARY.min_cells_per_pattern) // SUMMARY.block_cells)
    return [
        slice(pattern_count * block // block_count, pattern_count * (block + 1) // block_count)
        for block in range(block_count)
    ]


def integrate_patterns(
    parameters: ModelParameters, nodes: np.ndarray, patterns: Patterns, detailed_draw_count: int = 0
) -> Integrals:
    """Integrate ability out. `detailed_draw_count` draws also give posteriors and counts, at double cost."""
    draw_count, pattern_count = len(parameters), len(patterns.frequencies)
    is_detailed = np.zeros(draw_count, bool)
    if detailed_draw_count:
        is_detailed[get_thinning_indices(draw_count, detailed_draw_count)] = True
    row_count = index_table_rows(parameters.category_counts)[1] + parameters.group_count
    log_likelihood = np.empty((draw_count, pattern_count), np.float32)
    posterior, counts = np.zeros((pattern_count, len(nodes)), np.float32), np.zeros((row_count, len(nodes)))
    conditional = 0.0
    stride = SUMMARY.table_cells // counts.size + 1
    for start in range(0, draw_count, stride):
        draws = slice(start, start + stride)
        chunk = parameters.select_draws(draws)
        tables, log_weights = map(
            np.ascontiguousarray, (chunk.compute_table(nodes), chunk.compute_log_weights(nodes))
        )
        conditional += accumulate_over_draws(
            tables, log_weights, *patterns, is_detailed[draws], counts, log_likelihood[draws], posterior
        )
    divisor = max(int(is_detailed.sum()), 1)
    posterior /= divisor
    return Integrals(log_likelihood, posterior, counts / divisor, conditional / divisor)


def build_scoring_data(
    parameters: ModelParameters, scores: np.ndarray, groups: np.ndarray | None
) -> ResponseData:
    """Return `scores` as data for the items and groups of `parameters`."""
    return ResponseData(
        scores, parameters.category_counts, groups=groups, min_group_count=parameters.group_count
    )


def needs_windows(parameters: ModelParameters) -> bool:
    """Return True if a common grid would need too many nodes for too many items."""
    return parameters.slope.shape[1] > CONDITIONAL.max_grid_item_count


def iterate_windows(
    parameters: ModelParameters, scores: np.ndarray, groups: np.ndarray | None, cells_per_sd: float
) -> Iterator[WindowPosteriors]:
    from ogive.irt.quadrature.windows import WindowIntegrator  # ordinary exams never load its kernels

    return WindowIntegrator(parameters, scores, groups).iterate_posteriors(cells_per_sd)


def compute_person_log_likelihood(
    parameters: ModelParameters, scores: np.ndarray, groups: np.ndarray | None = None
) -> np.ndarray:
    """Return the marginal log-likelihood by [draw, person]; 0 for a person without responses."""
    if needs_windows(parameters):
        values = np.zeros((len(parameters), len(scores)))
        for window in iterate_windows(parameters, scores, groups, CONDITIONAL.summary_cells_per_sd):
            values[:, window.persons] = window.log_likelihood
        return values
    data = build_scoring_data(parameters, scores, groups)
    nodes = build_scoring_grid(parameters, data.max_responses_per_person)
    return data.expand_to_persons(integrate_patterns(parameters, nodes, data.patterns).log_likelihood, 0)
