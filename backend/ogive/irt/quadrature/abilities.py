"""Abilities, from their exact distribution given each draw of the item parameters."""

import numpy as np
from scipy.interpolate import make_interp_spline

from ogive.data.arrays import Abilities
from ogive.irt.kernels.compilation import jit
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.models.response_data import ResponseData
from ogive.irt.quadrature.grid import build_scoring_grid
from ogive.irt.quadrature.integration import (
    build_scoring_data,
    integrate_patterns,
    iterate_windows,
    needs_windows,
    partition_patterns,
)
from ogive.irt.tuning import CONDITIONAL, SUMMARY

INTERVAL_LEVELS = (0.025, 0.975)
_MIN_MASS = 1e-9
_IS_LOCATION = np.array([[1], [0], [1], [1]])  # of the summaries, all but the SD


def choose_ability_draw_count(person_count: int, person_draws: int = SUMMARY.dic_person_draws) -> int:
    """Return the number of item draws to average abilities over, within a budget of persons × draws."""
    return int(np.clip(person_draws // max(person_count, 1), *SUMMARY.ability_draw_range))


def estimate_abilities(
    parameters: ModelParameters, scores: np.ndarray, groups: np.ndarray | None = None
) -> Abilities:
    return integrate_abilities(thin_for_scoring(parameters, scores), scores, groups)[0]


def thin_for_scoring(parameters: ModelParameters, scores: np.ndarray) -> ModelParameters:
    """Return as many draws as the abilities of `scores` can afford."""
    affordable = max(SUMMARY.ability_response_draws // max(scores.size, 1), SUMMARY.min_wide_draw_count)
    draw_count = choose_ability_draw_count(len(scores), SUMMARY.scoring_person_draws)
    return parameters.thin(min(draw_count, affordable))


def integrate_abilities(
    parameters: ModelParameters, scores: np.ndarray, groups: np.ndarray | None
) -> tuple[Abilities, float]:
    """Return the abilities, and the mean over all draws of the log-likelihood with ability integrated out."""
    log_likelihood = 0.0
    if needs_windows(parameters):
        summaries = np.full((4, len(scores)), np.nan)
        for window in iterate_windows(parameters, scores, groups, CONDITIONAL.summary_cells_per_sd):
            unit_nodes = np.linspace(0, 1, window.masses.shape[2])
            summary = summarize_posteriors(window.masses.mean(axis=0, dtype=float), unit_nodes) * window.width
            summaries[:, window.persons] = summary + window.low * _IS_LOCATION
            log_likelihood += window.log_likelihood.mean(axis=0).sum()
        return Abilities(*summaries), log_likelihood
    data = build_scoring_data(parameters, scores, groups)
    nodes, blocks = build_scoring_grid(parameters, data.max_responses_per_person), []
    for block in partition_patterns(data.patterns, len(parameters)):
        patterns = data.patterns.select(block)
        integrals = integrate_patterns(parameters, nodes, patterns, len(parameters))
        blocks.append(summarize_posteriors(integrals.posterior, nodes))
        log_likelihood += integrals.log_likelihood.mean(axis=0, dtype=float) @ patterns.frequencies
    return build_abilities(blocks, data), log_likelihood


def build_abilities(summaries: list[np.ndarray], data: ResponseData) -> Abilities:
    """Return each person's ability from `summarize_posteriors` of each block of patterns."""
    return Abilities(*data.expand_to_persons(np.concatenate([np.empty((4, 0)), *summaries], axis=1), np.nan))


def summarize_posteriors(posterior: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    """Return [mean, SD, lower, upper; pattern] of `posterior` [pattern, node]."""
    mean = posterior @ nodes
    sd = np.sqrt(np.maximum(posterior @ nodes**2 / posterior.sum(axis=1, dtype=float) - mean**2, 0))
    # Nodes are about one SD apart: enough for moments, too coarse for quantiles. The log-density is smooth.
    fine_nodes = np.linspace(nodes[0], nodes[-1], SUMMARY.quantile_refinement * len(nodes))
    interpolation = make_interp_spline(nodes, np.eye(len(nodes)))(fine_nodes).T.astype(np.float32)
    masses = np.exp(np.log(posterior + _MIN_MASS, dtype=np.float32) @ interpolation)
    levels = np.tile(INTERVAL_LEVELS, (len(mean), 1))
    bounds = _compute_quantiles(masses, np.arange(len(mean)), fine_nodes, levels).T
    return np.stack([mean, sd, *bounds])


def sample_plausible_values(
    parameters: ModelParameters,
    scores: np.ndarray,
    rng: np.random.Generator,
    groups: np.ndarray | None = None,
    repeat_count: int = 1,
) -> np.ndarray:
    """Return abilities by [draw and repeat, person], `repeat_count` per draw; NaN without responses."""
    values = np.full((len(parameters), len(scores), repeat_count), np.nan)
    if needs_windows(parameters):
        for window in iterate_windows(parameters, scores, groups, CONDITIONAL.sampling_cells_per_sd):
            masses = np.ascontiguousarray(window.masses).reshape(-1, window.masses.shape[2])
            levels, unit_nodes = rng.random((len(masses), repeat_count)), np.linspace(0, 1, masses.shape[1])
            positions = _compute_quantiles(masses, np.arange(len(masses)), unit_nodes, levels)
            positions = positions.reshape(len(parameters), -1, repeat_count)
            values[:, window.persons] = window.low[:, None] + window.width[:, None] * positions
    else:
        _sample_on_grid(parameters, build_scoring_data(parameters, scores, groups), rng, values)
    return values.swapaxes(1, 2).reshape(-1, len(scores))


def _sample_on_grid(
    parameters: ModelParameters, data: ResponseData, rng: np.random.Generator, values: np.ndarray
) -> None:
    """Write abilities to `values` [draw, person, repeat]."""
    nodes = build_scoring_grid(parameters, data.max_responses_per_person, SUMMARY.plausible_value_refinement)
    pattern_indices = data.pattern_indices
    for block in partition_patterns(data.patterns, 1):
        persons = np.flatnonzero((pattern_indices >= block.start) & (pattern_indices < block.stop))
        # Sorted by pattern, so that the posteriors are read sequentially.
        persons = persons[np.argsort(pattern_indices[persons], kind="stable")]
        rows, patterns = pattern_indices[persons] - block.start, data.patterns.select(block)
        for draw in range(len(parameters)):
            posterior = integrate_patterns(
                parameters.select_draws(slice(draw, draw + 1)), nodes, patterns, 1
            ).posterior
            levels = rng.random((len(persons), values.shape[2]))
            values[draw, persons] = _compute_quantiles(posterior, rows, nodes, levels)


@jit(nogil=True, error_model="numpy")
def _compute_quantiles(
    masses: np.ndarray, rows: np.ndarray, nodes: np.ndarray, levels: np.ndarray
) -> np.ndarray:
    """Return the quantiles `levels[i]` of `masses[rows[i]]`, with each node's mass uniform over its cell."""
    values, cumulative = np.empty(levels.shape), np.zeros(len(nodes) + 1)
    for index in range(len(rows)):
        if index == 0 or rows[index] != rows[index - 1]:
            total = 0.0
            for node in range(len(nodes)):
                total += masses[rows[index], node]
                cumulative[node + 1] = total
        for repeat in range(levels.shape[1]):
            target, node, length = levels[index, repeat] * cumulative[-1], 0, len(nodes)
            while length > 1:  # a binary search without branches
                half = length >> 1
                node += half * (cumulative[node + half] <= target)
                length -= half
            fraction = (target - cumulative[node]) / (cumulative[node + 1] - cumulative[node])
            values[index, repeat] = nodes[node] + (fraction - 0.5) * (nodes[1] - nodes[0])
    return values
