"""Classical statistics, and the scalar inputs of the paper's networks. Sums exclude missing responses."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from ogive.data.matrix import MISSING
from ogive.neural.simulation import ParameterArrays

EXTREME_SCORE_SHIFT = 0.3  # the paper's rule for zero and perfect scores, used here for pass rates too
MIN_BISERIAL = 0.05
MAX_BISERIAL = 0.98
MIN_VARIANCE_PRODUCT = 1e-9  # a smaller one is rounding error
SUM_BLOCK_SIZE = 1024  # persons


@dataclass(frozen=True)
class ResponseCounts:
    correct: np.ndarray
    answered: np.ndarray

    @property
    def proportion_correct(self) -> np.ndarray:
        """0.5 where `answered` is 0."""
        return np.where(self.answered > 0, self.correct / np.maximum(self.answered, 1), 0.5)

    @property
    def clipped_proportion(self) -> np.ndarray:
        """`proportion_correct`, strictly between 0 and 1."""
        margin = EXTREME_SCORE_SHIFT / np.maximum(self.answered, 1)
        return np.clip(self.proportion_correct, margin, 1 - margin)


@dataclass(frozen=True)
class ClassicalStatistics:
    persons: ResponseCounts  # [exam, person]
    items: ResponseCounts  # [exam, item]
    point_biserial: np.ndarray  # [exam, item], with the proportion correct; 0 where either is constant

    @property
    def threshold(self) -> np.ndarray:
        return -ndtri(self.items.clipped_proportion)

    @property
    def biserial(self) -> np.ndarray:
        pass_rate = self.items.clipped_proportion
        density = np.exp(-(self.threshold**2) / 2) / np.sqrt(2 * np.pi)
        return self.point_biserial * np.sqrt(pass_rate * (1 - pass_rate)) / density


def compute_classical_statistics(scores: np.ndarray) -> ClassicalStatistics:
    """Return the statistics of each exam in `scores` [exam, person, item]."""
    is_correct, is_answered = scores == 1, scores != MISSING
    persons = ResponseCounts(is_correct.sum(2, np.int32), is_answered.sum(2, np.int32))
    deviation = persons.proportion_correct - persons.proportion_correct.mean(1, keepdims=True)
    powers = np.stack([np.ones_like(deviation), deviation, deviation**2], 1)
    correct_count, correct_deviation_sum = compute_weighted_sums(powers[:, :2], is_correct)
    answered_count, deviation_sum, square_sum = compute_weighted_sums(powers, is_answered)
    items = ResponseCounts(correct_count, answered_count)
    covariance = correct_deviation_sum - items.proportion_correct * deviation_sum
    centred_square_sum = square_sum - deviation_sum**2 / np.maximum(answered_count, 1)
    variance_product = correct_count * (1 - items.proportion_correct) * centred_square_sum
    has_variance = variance_product > MIN_VARIANCE_PRODUCT
    correlation = np.where(has_variance, covariance / np.sqrt(np.where(has_variance, variance_product, 1)), 0)
    return ClassicalStatistics(persons, items, correlation)


def compute_weighted_sums(weights: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Sum `weights` [exam, weight, person] over `mask` [exam, person, item], as [weight, exam, item].

    Only one block of `mask` at a time is converted to floats.
    """
    blocks = (slice(start, start + SUM_BLOCK_SIZE) for start in range(0, mask.shape[1], SUM_BLOCK_SIZE))
    return np.swapaxes(sum(weights[..., block] @ mask[:, block].astype(float) for block in blocks), 0, 1)


def compute_paper_inputs(
    statistics: ClassicalStatistics, method: str, min_biserial: float = MIN_BISERIAL
) -> ParameterArrays:
    """Return the input of each parameter's network under `method`, "classical" or "transformed"."""
    if method == "classical":
        return {
            "a": statistics.point_biserial,
            "b": statistics.items.proportion_correct,
            "theta": statistics.persons.proportion_correct,
        }
    biserial = np.clip(statistics.biserial, min_biserial, MAX_BISERIAL)
    proportion = statistics.persons.clipped_proportion
    return {
        "a": biserial / np.sqrt(1 - biserial**2),
        "b": statistics.threshold / biserial,
        "theta": np.log(proportion / (1 - proportion)),
    }
