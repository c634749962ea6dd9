"""Pareto-smoothed importance sampling (Vehtari, Simpson, Gelman, Yao & Gabry 2024), for many rows at once.

It gives ArviZ's values, without the second that ArviZ takes to import or its Python loop over the rows.
"""

import numpy as np
from scipy.special import log_softmax, softmax

_MIN_TAIL_LENGTH = 5
_MIN_CANDIDATE_COUNT = 30
_PRIOR_SHAPE, _PRIOR_OBSERVATION_COUNT = 0.5, 10  # the paper's weak prior on k
_CHUNK_CELLS = 250_000


def choose_tail_length(draw_count: int) -> int:
    return max(int(min(draw_count / 5, 3 * draw_count**0.5)), _MIN_TAIL_LENGTH)


def smooth_log_weights(log_ratios: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return normalised log-weights by [row, draw], and each row's Pareto k.

    A row whose tail is mostly ties is not smoothed, and has a k of NaN.
    """
    log_weights = log_ratios - log_ratios.max(axis=1, keepdims=True)
    row_count, draw_count = log_weights.shape
    tail_length, pareto_k = choose_tail_length(draw_count), np.full(row_count, np.nan)
    stride = _CHUNK_CELLS // (tail_length * _count_candidates(tail_length)) + 1
    for start in range(0, row_count if tail_length < draw_count else 0, stride):
        chunk = log_weights[start : start + stride]
        pareto_k[start : start + stride] = _smooth_tails(chunk, tail_length)
    return log_softmax(log_weights, axis=1), pareto_k


def _smooth_tails(log_weights: np.ndarray, tail_length: int) -> np.ndarray:
    """Replace each row's largest values by quantiles of their generalised Pareto fit, and return its k."""
    largest = np.argpartition(log_weights, -tail_length - 1, axis=1)[:, -tail_length - 1 :]
    rows = np.arange(len(log_weights))[:, None]
    largest = largest[rows, np.argsort(log_weights[rows, largest], axis=1)]
    log_threshold, log_tails = np.hsplit(log_weights[rows, largest], [1])
    with np.errstate(divide="ignore", invalid="ignore"):  # ties give NaN
        shape, scale = _fit_generalized_pareto(-np.exp(log_tails) * np.expm1(log_threshold - log_tails))
        log_survival = np.log1p(-(np.arange(tail_length) + 0.5) / tail_length)
        quantiles = np.exp(log_threshold) + scale / shape * np.expm1(-shape * log_survival)
        # No weight may exceed the largest raw one, which is 1.
        smoothed = np.minimum(np.log(quantiles), 0)
    log_weights[rows, largest[:, 1:]] = np.where(np.isfinite(shape), smoothed, log_tails)
    return shape[:, 0]


def _count_candidates(tail_length: int) -> int:
    return _MIN_CANDIDATE_COUNT + int(tail_length**0.5)


def _fit_generalized_pareto(excesses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the shape and the scale as [row, 1], for rows in ascending order (Zhang & Stephens 2009).

    The estimate of θ = −shape / scale is a mean over candidates, weighted by their profile likelihood.
    """
    size = excesses.shape[1]
    quartile = excesses[:, [int(size / 4 + 0.5) - 1]]
    quartile = np.where(quartile > excesses[:, :1], quartile, np.nan)
    levels = (np.arange(_count_candidates(size)) + 0.5) / _count_candidates(size)
    candidates = 1 / excesses[:, -1:] + (1 - levels**-0.5) / (3 * quartile)

    def profile_shapes(thetas: np.ndarray) -> np.ndarray:
        return np.log1p(-thetas[..., None] * excesses[:, None]).mean(axis=2)

    shapes = profile_shapes(candidates)
    weights = softmax(size * (np.log(-candidates / shapes) - shapes - 1), axis=1)
    theta = (weights * candidates).sum(axis=1, keepdims=True)
    shape = profile_shapes(theta)
    regularized = (size * shape + _PRIOR_OBSERVATION_COUNT * _PRIOR_SHAPE) / (size + _PRIOR_OBSERVATION_COUNT)
    return regularized, -shape / theta
