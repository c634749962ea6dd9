"""Draws from the two forms that the conditionals of all hyperparameters take."""

import math
from typing import NamedTuple

import numpy as np

_SLICE_WIDTH_IN_SDS = 6.0
_SLICE_ITERATION_COUNT = 2


class NormalTerms(NamedTuple):
    """The log-density −precision · x² / 2 + shift · x. Each field is a number or an array by chain."""

    precision: np.ndarray | float
    shift: np.ndarray | float

    def sample(self, noise: np.ndarray) -> np.ndarray:
        """Return a draw for each standard normal in `noise`."""
        return self.shift / self.precision + noise * self.precision**-0.5


def combine_terms(*terms: NormalTerms) -> NormalTerms:
    return NormalTerms._make(map(sum, zip(*terms, strict=True)))


def sample_log_factor(
    count: float, square_sum: float, precision: float, shift: float, rng: np.random.Generator
) -> float:
    """Move k from 0 under the log-density count · k − square_sum · e^2k / 2 − precision · k² / 2 + shift · k.

    This is the logarithm of a factor on `count` standard normals. Slice sampling (Neal 2003) reaches the bulk
    from anywhere, and its width is the same from every point of an orbit.
    """

    def evaluate(k: float) -> float:
        return (count + shift - precision * k / 2) * k - square_sum * math.exp(2 * k) / 2

    width, position = _SLICE_WIDTH_IN_SDS / math.sqrt(2 * count + precision), 0.0
    for _ in range(_SLICE_ITERATION_COUNT):
        level = evaluate(position) - rng.standard_exponential()
        low = position - width * rng.random()
        high = low + width
        while evaluate(low) > level:
            low -= width
        while evaluate(high) > level:
            high += width
        while evaluate(candidate := low + (high - low) * rng.random()) < level:
            low, high = (candidate, high) if candidate < position else (low, candidate)
        position = candidate
    return position
