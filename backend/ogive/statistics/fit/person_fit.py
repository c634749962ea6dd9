"""Person fit: the standardised log-likelihood of each response pattern at the person's ability."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ogive.irt.kernels.compilation import jit
from ogive.statistics.fit.residuals import FINE_SPACING, locate_fine_node
from ogive.statistics.numerics import divide_or_nan

# About the first percentile of lz* on an exam of ordinary length.
UNUSUAL_LZ_STAR = -2.8
_MIN_VARIANCE = 0.01
_MIN_PROBABILITY = 1e-30


@dataclass(frozen=True)
class PersonFit:
    """The terms of lz and lz*, tabulated on the fine grid."""

    by_category: np.ndarray  # [fine node, item, category, 2]: log P less its expectation, and its derivative
    by_item: np.ndarray  # [fine node, item, 3]: the variance of each of these, and their covariance

    @classmethod
    def from_probabilities(cls, fine_probabilities: np.ndarray) -> Self:
        """Build the tables from `fine_probabilities` [item, category, fine node]."""
        terms, moments = compute_person_terms(fine_probabilities, FINE_SPACING)
        by_category = np.stack(terms, axis=3, dtype=np.float32).transpose(2, 0, 1, 3)
        by_item = np.stack(moments, axis=2, dtype=np.float32).transpose(1, 0, 2)
        return cls(np.ascontiguousarray(by_category), np.ascontiguousarray(by_item))

    def compute_lz(self, scores: np.ndarray, abilities: np.ndarray) -> np.ndarray:
        """Return lz (Drasgow, Levine and Williams 1985), whose variance is below 1 at estimated abilities."""
        log_likelihood, _, variance, _, _ = _sum_person_terms(
            scores, abilities, self.by_category, self.by_item
        )
        return divide_or_nan(log_likelihood, np.sqrt(variance))

    def compute_lz_star(self, scores: np.ndarray, abilities: np.ndarray) -> np.ndarray:
        return standardise_log_likelihood(
            _sum_person_terms(scores, abilities, self.by_category, self.by_item)
        )


def compute_person_terms(
    probabilities: np.ndarray, spacing: float
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Return the terms of `PersonFit` by [..., category, node] and by [..., node], from `probabilities`."""
    log_probabilities = np.log(np.maximum(probabilities, _MIN_PROBABILITY))
    derivatives = np.gradient(log_probabilities, spacing, axis=-1)
    log_probabilities -= (probabilities * log_probabilities).sum(axis=-2, keepdims=True)
    products = log_probabilities**2, derivatives**2, log_probabilities * derivatives
    return [log_probabilities, derivatives], [(probabilities * product).sum(axis=-2) for product in products]


def standardise_log_likelihood(sums: np.ndarray) -> np.ndarray:
    """Return lz* (Snijders 2001; Sinharay 2016 for polytomous items) from the `sums` [term, person].

    It is lz less its regression on the ability's score function, and NaN where all patterns at the
    person's ability are about equally likely.
    """
    log_likelihood, derivative, variance, information, covariance = sums
    coefficient = divide_or_nan(covariance, information)
    residual_variance = variance - coefficient * covariance
    return (log_likelihood - coefficient * derivative) / np.sqrt(
        np.where(residual_variance > _MIN_VARIANCE, residual_variance, np.nan)
    )


@jit(nogil=True, fastmath=True)
def _sum_person_terms(
    scores: np.ndarray, abilities: np.ndarray, by_category: np.ndarray, by_item: np.ndarray
) -> np.ndarray:
    sums = np.zeros((5, len(scores)))
    for person in range(len(scores)):
        lower_node, fraction = locate_fine_node(abilities[person])
        for node, node_weight in ((lower_node, 1 - fraction), (lower_node + 1, fraction)):
            log_likelihood = derivative = variance = information = covariance = np.float32(0)
            for item in range(scores.shape[1]):
                score = scores[person, item]
                if score >= 0:
                    log_likelihood += by_category[node, item, score, 0]
                    derivative += by_category[node, item, score, 1]
                    variance += by_item[node, item, 0]
                    information += by_item[node, item, 1]
                    covariance += by_item[node, item, 2]
            for row, value in enumerate((log_likelihood, derivative, variance, information, covariance)):
                sums[row, person] += node_weight * value
    return sums
