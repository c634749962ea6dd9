"""Residuals of scores against a model's predictions, for observed and replicated data alike."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ogive.irt.kernels.compilation import jit
from ogive.irt.kernels.simd import (
    LANES,
    any_above,
    broadcast,
    exp,
    load,
    maximum,
    reduce_max,
    reduce_sum,
    store,
)
from ogive.irt.kernels.special import add_source_version
from ogive.irt.models.parameters import ModelParameters

# Values at a person's ability are interpolated on this grid, to about four digits.
FINE_SPACING = 0.025
FINE_GRID = np.arange(-280, 281) * FINE_SPACING
_MIN_PROBABILITY = 1e-7
MAX_BANDS = 10
# Keeps one very improbable response from dominating an item's outfit. mirt has the same floor.
MIN_VARIANCE = 1e-5**0.5
_NEGLIGIBLE_LOG_WEIGHT = 25


class KernelTables(NamedTuple):
    """One set of item parameters, laid out for the kernel. All float32."""

    nodes: np.ndarray
    log_weights: np.ndarray  # [group, node]
    log_probability: np.ndarray  # [item, category, node]
    reciprocals: np.ndarray  # [item, category, node]: 1 / probability
    raw_moments: np.ndarray  # [item, 2, node]: the expected score and its expected square
    fine_moments: np.ndarray  # [fine node, item, 2]: the score's mean and variance
    max_scores: np.ndarray  # int64 [item]

    @classmethod
    def build(
        cls,
        parameters: ModelParameters,
        probabilities: np.ndarray,
        fine_probabilities: np.ndarray,
        nodes: np.ndarray,
    ) -> Self:
        category_powers = np.arange(fine_probabilities.shape[1]) ** np.array([[1], [2]])
        mean, square = np.moveaxis(category_powers @ fine_probabilities, 1, 0)
        floored = np.maximum(probabilities, _MIN_PROBABILITY)
        arrays = (
            nodes,
            parameters.compute_log_weights(nodes)[0],
            np.log(floored),
            1 / floored,
            category_powers @ probabilities,
            np.stack([mean.T, np.maximum(square - mean**2, MIN_VARIANCE).T], axis=2),
        )
        return cls(
            *(np.ascontiguousarray(array, np.float32) for array in arrays), parameters.category_counts - 1
        )  # type: ignore[call-arg]


@dataclass(frozen=True)
class ResidualStatistics:
    """Abilities, residuals and their sums by item, for a block of exams."""

    abilities: np.ndarray  # [exam, person]: posterior means
    residuals: np.ndarray  # [exam, person, item]: score less its expectation there; 0 where missing
    square_sums: np.ndarray  # [exam, item, 3]: Σ residual², Σ variance, Σ residual² / variance
    band_sums: np.ndarray  # [exam, item, band, 3]: responses, Σ (score − prediction), Σ its variance


def compute_residual_statistics(
    scores: np.ndarray, groups: np.ndarray, tables: KernelTables, band_indices: np.ndarray
) -> ResidualStatistics:
    """Evaluate `scores` [exam, person, item]. `band_indices` is [item, fine node]."""
    exam_count, person_count, item_count = scores.shape
    statistics = ResidualStatistics(
        np.empty((exam_count, person_count)),
        np.zeros(scores.shape, np.float32),
        np.zeros((exam_count, item_count, 3)),
        np.zeros((exam_count, item_count, MAX_BANDS, 3)),
    )
    _accumulate_residuals(scores, groups, tuple(tables), band_indices, tuple(vars(statistics).values()))
    return statistics


@jit(nogil=True, error_model="numpy", fastmath=True, forceinline=True)
def locate_fine_node(ability: float) -> tuple[int, float]:
    """Return the index of the fine node below `ability`, and the fraction of the way to the next."""
    position = min(max((ability - FINE_GRID[0]) / FINE_SPACING, 0.0), len(FINE_GRID) - 1.001)
    return int(position), position - int(position)


@jit(nogil=True, error_model="numpy", fastmath=True)
@add_source_version
def _accumulate_residuals(
    scores: np.ndarray, groups: np.ndarray, tables: tuple, band_indices: np.ndarray, outputs: tuple
) -> None:
    nodes, log_weights, log_probability, reciprocals, raw_moments, fine_moments, max_scores = tables
    abilities, residuals, square_sums, band_sums = outputs
    node_count, category_count = len(nodes), reciprocals.shape[1]
    weights, weighted_nodes = np.empty(node_count, np.float32), np.empty(node_count, np.float32)
    answered_items, offsets = np.empty(len(max_scores), np.int64), np.empty(len(max_scores), np.int64)
    zero = broadcast(np.float32(0))
    for exam in range(scores.shape[0]):
        for person in range(scores.shape[1]):
            response_count = 0
            for item in range(len(max_scores)):
                answered_items[response_count], offsets[response_count] = (
                    item,
                    (item * category_count + scores[exam, person, item]) * node_count,
                )
                response_count += scores[exam, person, item] >= 0

            max_log_posterior = broadcast(np.float32(-1e30))
            for start in range(0, node_count, LANES):
                log_posterior = load(log_weights, groups[person] * node_count + start)
                for response in range(response_count):
                    log_posterior = log_posterior + load(log_probability, offsets[response] + start)
                store(weights, start, log_posterior)
                max_log_posterior = maximum(max_log_posterior, log_posterior)
            max_log_posterior = broadcast(reduce_max(max_log_posterior))
            support_start, support_stop, mass, moment = node_count, 0, zero, zero
            for start in range(0, node_count, LANES):
                relative = load(weights, start) - max_log_posterior
                if any_above(relative, broadcast(np.float32(-_NEGLIGIBLE_LOG_WEIGHT))):
                    support_start, support_stop = min(support_start, start), start + LANES
                weight = exp(relative)
                store(weights, start, weight)
                store(weighted_nodes, start, weight * load(nodes, start))
                mass, moment = mass + weight, moment + weight * load(nodes, start)
            evidence = reduce_sum(mass)
            abilities[exam, person] = reduce_sum(moment) / evidence
            lower_node, fraction = locate_fine_node(abilities[exam, person])

            for response in range(response_count):
                item = answered_items[response]
                score = scores[exam, person, item]
                # Dividing by this response's likelihood gives the posterior from the other responses.
                mass, moment = zero, zero
                for start in range(support_start, support_stop, LANES):
                    reciprocal = load(reciprocals, offsets[response] + start)
                    mass = mass + load(weights, start) * reciprocal
                    moment = moment + load(weighted_nodes, start) * reciprocal
                scale = np.float32(1) / reduce_sum(mass)
                if max_scores[item] == 1:
                    other_probability = 1 - evidence * scale
                    band_residual, band_variance = (
                        other_probability * (2 * score - 1),
                        other_probability * (1 - other_probability),
                    )
                else:
                    mean, square = zero, zero
                    for start in range(support_start, support_stop, LANES):
                        weight = load(weights, start) * load(reciprocals, offsets[response] + start)
                        mean = mean + weight * load(raw_moments, 2 * item * node_count + start)
                        square = square + weight * load(raw_moments, (2 * item + 1) * node_count + start)
                    predicted = reduce_sum(mean) * scale
                    band_residual, band_variance = (
                        score - predicted,
                        reduce_sum(square) * scale - predicted**2,
                    )
                band = band_indices[item, locate_fine_node(reduce_sum(moment) * scale)[0]]
                band_sums[exam, item, band, 0] += 1
                band_sums[exam, item, band, 1] += band_residual
                band_sums[exam, item, band, 2] += band_variance

                residual = (
                    score
                    - (1 - fraction) * fine_moments[lower_node, item, 0]
                    - fraction * fine_moments[lower_node + 1, item, 0]
                )
                variance = (1 - fraction) * fine_moments[lower_node, item, 1] + fraction * fine_moments[
                    lower_node + 1, item, 1
                ]
                residuals[exam, person, item] = residual
                square_sums[exam, item, 0] += residual**2
                square_sums[exam, item, 1] += variance
                square_sums[exam, item, 2] += residual**2 / variance
