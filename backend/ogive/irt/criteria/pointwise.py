"""One pass over the draws, whose sums give the criteria, the abilities and the expected counts."""

from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax, logsumexp

from ogive.irt.criteria.psis import choose_tail_length, smooth_log_weights
from ogive.irt.kernels.patterns import Patterns
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.models.response_data import ResponseData
from ogive.irt.parallel import ParallelMap
from ogive.irt.quadrature.abilities import choose_ability_draw_count, summarize_posteriors
from ogive.irt.quadrature.integration import integrate_patterns, partition_patterns
from ogive.irt.tuning import CRITERIA, SUMMARY

_MAX_LOG_WEIGHT = 40  # its square must fit in float32
_DEGENERATE_PARETO_K = 99.0


class PointwiseSums(NamedTuple):
    # By pattern. The first two are moments of the log-likelihood over the draws.
    mean: np.ndarray
    variance: np.ndarray
    log_mean_likelihood: np.ndarray
    log_cpo: np.ndarray
    pareto_k: np.ndarray
    abilities: np.ndarray  # [summary, pattern]
    # Summed over the patterns.
    influence: np.ndarray  # [draw]: the first-order effect of each draw on −LPML
    expected_counts: np.ndarray  # [table row, then group; node]
    conditional_log_likelihood: float  # the posterior mean, given abilities


def compute_pareto_k_threshold(draw_count: int) -> float:
    """Return the largest Pareto k at which `draw_count` draws are reliable (Vehtari et al. 2024)."""
    return float(min(1 - 1 / np.log10(draw_count), CRITERIA.max_pareto_k))


def compute_pointwise_sums(
    parameters: ModelParameters, data: ResponseData, nodes: np.ndarray, parallel_map: ParallelMap
) -> PointwiseSums:
    detailed_draw_count = choose_ability_draw_count(len(data.scores))
    blocks = parallel_map(
        lambda block: _sum_block(parameters, nodes, data.patterns.select(block), detailed_draw_count),
        partition_patterns(data.patterns, len(parameters)),
    )
    *by_pattern, influence, counts, conditional = zip(*blocks, strict=True)
    concatenated = [np.concatenate(parts, axis=-1) for parts in by_pattern]
    return PointwiseSums._make([*concatenated, sum(influence), sum(counts), sum(conditional)])


def _sum_block(
    parameters: ModelParameters, nodes: np.ndarray, patterns: Patterns, detailed_draw_count: int
) -> PointwiseSums:
    log_likelihood, posterior, counts, conditional = integrate_patterns(
        parameters, nodes, patterns, detailed_draw_count
    )
    draw_count, pattern_count = log_likelihood.shape
    # Relative to the first draw, float32 sums keep their precision and no exponential overflows.
    origin = log_likelihood[0].copy()
    sums = np.zeros((5, pattern_count))
    stride = SUMMARY.chunk_cells // pattern_count + 1
    for start in range(0, draw_count, stride):
        chunk = log_likelihood[start : start + stride]
        chunk -= origin
        sums[0] += chunk.sum(axis=0)
        sums[1] += np.einsum("dp,dp->p", chunk, chunk)
        weights = np.exp(np.clip(-chunk, -_MAX_LOG_WEIGHT, _MAX_LOG_WEIGHT), out=chunk)
        sums[2] += np.reciprocal(weights).sum(axis=0)
        sums[3] += weights.sum(axis=0)
        sums[4] += np.einsum("dp,dp->p", weights, weights)
    mean, mean_square, mean_likelihood, mean_weight, mean_square_weight = sums / draw_count
    weights = log_likelihood  # overwritten above
    log_cpo, pareto_k = -np.log(mean_weight), np.full(pattern_count, np.nan)
    influence = weights @ (patterns.frequencies / mean_weight).astype(np.float32)

    efficiency = mean_weight**2 / mean_square_weight
    smoothed_count = max(CRITERIA.min_smoothed_count, (efficiency < CRITERIA.min_weight_efficiency).sum())
    smoothed = np.argsort(efficiency)[:smoothed_count]
    relative_log_likelihood = -np.log(weights[:, smoothed].T.astype(float))
    log_weights, pareto_k[smoothed] = smooth_weights(relative_log_likelihood)
    log_cpo[smoothed] = logsumexp(log_weights + relative_log_likelihood, axis=1)
    influence = influence + patterns.frequencies[smoothed] @ (
        draw_count * np.exp(log_weights) - np.exp(-relative_log_likelihood) / mean_weight[smoothed, None]
    )

    variance = (mean_square - mean**2) * draw_count / (draw_count - 1)
    by_pattern = origin + mean, variance, origin + np.log(mean_likelihood), origin + log_cpo, pareto_k
    return PointwiseSums(*by_pattern, summarize_posteriors(posterior, nodes), influence, counts, conditional)


def smooth_weights(log_likelihood: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return normalised PSIS log-weights by [pattern, draw], and Pareto k. A stuck chain has no tail."""
    tail_length = choose_tail_length(log_likelihood.shape[1])
    has_tail = (log_likelihood == log_likelihood.min(axis=1, keepdims=True)).sum(axis=1) < tail_length
    log_weights, pareto_k = log_softmax(-log_likelihood, axis=1), np.full(len(has_tail), _DEGENERATE_PARETO_K)
    if has_tail.any():
        log_weights[has_tail], pareto_k[has_tail] = smooth_log_weights(-log_likelihood[has_tail])
    return log_weights, pareto_k
