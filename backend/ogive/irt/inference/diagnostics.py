"""Rank-normalised R-hat and bulk and tail ESS (Vehtari, Gelman, Simpson, Carpenter & Bürkner 2021).

The values are ArviZ's, which takes a second to import and longer over all the parameters than sampling does.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from ogive.irt.kernels.compilation import jit

_TAIL_PROBABILITIES = (0.05, 0.95)
_BATCH_COUNT = 40


class WorstDiagnostics(NamedTuple):
    min_ess: float
    max_rhat: float


def screen_parameters(values: np.ndarray) -> np.ndarray:
    """Return [bulk ESS, tail ESS, R-hat; parameter] of `values` [parameter, chain, an even draw count]."""
    flat = np.ascontiguousarray(values, float).reshape(len(values), -1)
    draw_count = flat.shape[1]
    normal_scores = ndtri((np.arange(2 * draw_count - 1) / 2 + 1 - 3 / 8) / (draw_count + 1 / 4))
    return _screen_parameters(flat, np.argsort(flat, axis=1), normal_scores, 2 * values.shape[1])


def estimate_sd_errors(values: np.ndarray) -> np.ndarray:
    """Return each SD's relative Monte Carlo error, by batch means. `values` is [parameter, chain, draw]."""
    flat = values.reshape(len(values), -1)
    squares = np.square(flat - flat.mean(axis=1, keepdims=True))
    starts = np.arange(_BATCH_COUNT) * flat.shape[1] // _BATCH_COUNT
    sums = np.add.reduceat(squares, starts, axis=1)
    return sums.std(axis=1, ddof=1) * np.sqrt(_BATCH_COUNT) / (2 * sums.sum(axis=1) + np.finfo(float).tiny)


def compute_worst_diagnostics(screened: np.ndarray) -> WorstDiagnostics:
    min_ess, max_rhat = float(screened[:2].min()), float(screened[2].max())
    # Chains that never moved have no R-hat.
    return WorstDiagnostics(min_ess, max_rhat) if np.isfinite(max_rhat) else WorstDiagnostics(0.0, 99.0)


def compute_mean_ess(values: np.ndarray) -> float:
    """Return the ESS of the mean of `values` [chain, draw], which is at least 1."""
    half = values.shape[1] // 2
    halves = np.concatenate([values[:, :half], values[:, -half:]], dtype=float)
    return max(_compute_ess_and_rhat(halves.ravel(), len(halves), half)[0], 1.0)


@jit(nogil=True, error_model="numpy")
def _screen_parameters(
    values: np.ndarray, orders: np.ndarray, normal_scores: np.ndarray, split_chain_count: int
) -> np.ndarray:
    draw_count = values.shape[1]
    statistics = np.empty((3, len(values)))
    series, ordered, distances = np.empty(draw_count), np.empty(draw_count), np.empty(draw_count)
    by_distance = np.empty(draw_count, np.intp)
    for parameter in range(len(values)):
        order = orders[parameter]
        for rank in range(draw_count):
            ordered[rank] = values[parameter, order[rank]]
        _rank_normalize(ordered, order, normal_scores, series)
        statistics[0, parameter], rhat = _compute_ess_and_rhat(series, split_chain_count, draw_count)

        # Distances from the median, in order: merge the two sides outwards.
        below, above = draw_count // 2 - 1, draw_count // 2
        median = (ordered[below] + ordered[above]) / 2
        for rank in range(draw_count):
            if above == draw_count or (below >= 0 and median - ordered[below] <= ordered[above] - median):
                distances[rank], by_distance[rank] = median - ordered[below], order[below]
                below -= 1
            else:
                distances[rank], by_distance[rank] = ordered[above] - median, order[above]
                above += 1
        _rank_normalize(distances, by_distance, normal_scores, series)
        statistics[2, parameter] = max(rhat, _compute_ess_and_rhat(series, split_chain_count, 0)[1])

        statistics[1, parameter] = np.inf
        for tail in _TAIL_PROBABILITIES:
            bound = ordered[int(tail * (draw_count - 1))]
            for draw in range(draw_count):
                series[draw] = values[parameter, draw] <= bound
            statistics[1, parameter] = min(
                statistics[1, parameter], _compute_ess_and_rhat(series, split_chain_count, draw_count)[0]
            )
    return statistics


@jit()
def _rank_normalize(
    ordered: np.ndarray, order: np.ndarray, normal_scores: np.ndarray, out: np.ndarray
) -> None:
    """Write normal scores to `out`. Ties get their mean rank, so `normal_scores` is indexed by half ranks."""
    first = 0
    for last in range(len(order)):
        if last + 1 == len(order) or ordered[last + 1] != ordered[last]:
            for rank in range(first, last + 1):
                out[order[rank]] = normal_scores[first + last]
            first = last + 1


@jit(fastmath={"reassoc", "contract"}, error_model="numpy")
def _compute_ess_and_rhat(series: np.ndarray, chain_count: int, max_lag: int) -> tuple[float, float]:
    """Return ESS by Geyer's initial monotone sequence, and R-hat. `series` is centred in place."""
    length = len(series) // chain_count
    means = np.empty(chain_count)
    for chain in range(chain_count):
        chain_values = series[chain * length : (chain + 1) * length]
        means[chain] = chain_values.sum() / length
        for draw in range(length):
            chain_values[draw] -= means[chain]
    variance = _compute_autocovariance(series, chain_count, 0)
    within = variance * length / (length - 1)
    pooled = variance + means.var() * chain_count / (chain_count - 1)
    if within == 0:
        return 0.0, np.inf

    autocorrelation_time, previous = -1.0, np.inf
    for lag in range(0, min(max_lag, length - 1), 2):
        even = 1 - (within - _compute_autocovariance(series, chain_count, lag)) / pooled if lag else 1.0
        pair = even + 1 - (within - _compute_autocovariance(series, chain_count, lag + 1)) / pooled
        if pair <= 0 or lag + 4 >= length:
            autocorrelation_time += even if pair >= 0 else max(even, 0.0)
            break
        previous = min(previous, pair)
        autocorrelation_time += 2 * previous
    return len(series) / max(autocorrelation_time, 1 / np.log10(len(series))), np.sqrt(pooled / within)


@jit(fastmath={"reassoc", "contract"}, error_model="numpy")
def _compute_autocovariance(centered: np.ndarray, chain_count: int, lag: int) -> float:
    length = len(centered) // chain_count
    total = 0.0
    for chain in range(chain_count):
        leading, lagged = centered[chain * length :], centered[chain * length + lag :]
        for draw in range(length - lag):
            total += leading[draw] * lagged[draw]
    return total / len(centered)
