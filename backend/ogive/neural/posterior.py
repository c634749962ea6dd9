"""Statistics of the ability posterior given item estimates: the inputs of the later networks of `refined`.

Item estimates are [parameter, exam, item], with the parameters ln a, b and, in the 3PL, logit c.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ogive.neural.simulation import GUESSING_PRIOR, logistic
from ogive.schemas.models import LOGIT_PER_PROBIT

MAX_ABILITY = 4.5
# A posterior is about 1 / √items wide, and a steep item needs a spacing of 0.15 however short the exam.
NODE_SPACING_FACTOR = 1.2
NODE_SPACING_RANGE = (0.05, 0.15)
PERSON_BLOCK_SIZE = 512  # so that a block stays in cache
MAX_LOG_ODDS = 14
MIN_LOG_WEIGHT = -40  # relative to the largest; avoids subnormal floats
MAX_STEP_LENGTH = 1.0
LATENT_VARIANCE_RANGE = (0.25, 4)


@dataclass(frozen=True)
class ScoringStep:
    """One iteration of Fisher scoring. Each array is [parameter, exam, item]."""

    step: np.ndarray  # with the other items fixed
    sd: np.ndarray  # from the information, with the other items fixed
    rescaling: np.ndarray  # the change that restores abilities to N(0, 1)
    rescaling_sd: np.ndarray
    correlation: np.ndarray  # of each parameter with the next


class AbilityGrid:
    """Response probabilities on a uniform grid of abilities.

    A `response` axis lists a correct response to each item, then an incorrect response to each item.
    """

    def __init__(self, estimates: np.ndarray) -> None:
        self.estimates = estimates
        spacing = np.clip(NODE_SPACING_FACTOR / np.sqrt(estimates.shape[2]), *NODE_SPACING_RANGE)
        node_count = round(2 * MAX_ABILITY / spacing) + 1
        self.nodes = np.linspace(-MAX_ABILITY, MAX_ABILITY, node_count).astype(np.float32)
        log_a, b, *logit_c = estimates[..., None].astype(np.float32)
        self.slope = LOGIT_PER_PROBIT * np.exp(log_a)
        self.log_odds = np.clip(self.slope * (self.nodes - b), -MAX_LOG_ODDS, MAX_LOG_ODDS)
        self.guessing = logistic(logit_c[0]) if logit_c else np.zeros_like(b)
        odds = np.exp(self.log_odds)
        self.p_without_guessing = odds / (1 + odds)
        self.p_incorrect = (1 - self.guessing) / (1 + odds)
        self.p_correct = self.guessing + (1 - self.guessing) * self.p_without_guessing

    def iterate_posteriors(self, scores: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield indicators [exam, response, person] and posteriors [exam, node, person], block by block."""
        log_probabilities = np.log(np.concatenate([self.p_correct, self.p_incorrect], 1)).mT
        log_prior = -(self.nodes[:, None] ** 2) / 2
        for start in range(0, scores.shape[1], PERSON_BLOCK_SIZE):
            block = np.ascontiguousarray(scores[:, start : start + PERSON_BLOCK_SIZE].mT)
            indicators = np.concatenate([block == 1, block == 0], 1).astype(np.float32)
            weights = log_probabilities @ indicators
            weights += log_prior
            weights -= weights.max(1, keepdims=True)
            np.exp(np.maximum(weights, MIN_LOG_WEIGHT, out=weights), out=weights)
            weights *= 1 / weights.sum(1, keepdims=True)
            yield indicators, weights

    def compute_ability_moments(self, scores: np.ndarray) -> np.ndarray:
        """Return the posterior mean, SD and skewness, as [3, exam, person]."""
        powers = self.nodes.astype(float) ** np.arange(1, 4)[:, None]
        moments = np.concatenate([powers @ weights for _, weights in self.iterate_posteriors(scores)], 2)
        mean, second, third = moments.swapaxes(0, 1)
        variance = np.maximum(second - mean**2, (self.nodes[1] - self.nodes[0]) ** 2 / 12)
        sd = np.sqrt(variance)
        return np.stack([mean, sd, (third - mean * (3 * second - 2 * mean**2)) / (variance * sd)])

    def compute_derivative_tables(self) -> np.ndarray:
        """Return [exam, parameter + 1, response, node]: the derivatives of ln p, then (1 − p) / p."""
        logit_derivative = self.p_without_guessing * self.p_incorrect
        derivatives = [
            logit_derivative * self.log_odds,
            -logit_derivative * self.slope,
            self.guessing * self.p_incorrect,
        ][: len(self.estimates)]
        correct = np.stack([*derivatives, self.p_incorrect], 1) / self.p_correct[:, None]
        incorrect = np.stack([*map(np.negative, derivatives), self.p_correct], 1) / self.p_incorrect[:, None]
        return np.concatenate([correct, incorrect], 2)

    def compute_marginal_derivatives(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the marginal gradient [exam, item, parameter], its information, and persons per node.

        Let p be the probability of the observed response given the person's other responses. Its score p′ / p
        and its odds (1 − p) / p are both posterior means, and its information is score² / odds.
        """
        parameter_count, exam_count, item_count = self.estimates.shape
        tables = self.compute_derivative_tables().reshape(exam_count, -1, len(self.nodes))
        gradient = np.zeros((exam_count, 2 * item_count, parameter_count))
        information = np.zeros((exam_count, 2 * item_count, parameter_count, parameter_count))
        node_counts = np.zeros((exam_count, len(self.nodes)))
        for indicators, weights in self.iterate_posteriors(scores):
            posterior_means = (tables @ weights).reshape(exam_count, parameter_count + 1, 2 * item_count, -1)
            *derivatives, odds = posterior_means.swapaxes(0, 1)
            inverse_odds = np.divide(indicators, odds, out=odds)
            for row in range(parameter_count):
                gradient[..., row] += np.vecdot(derivatives[row], indicators)
                weighted = derivatives[row] * inverse_odds
                for column in range(row + 1):
                    information[..., row, column] += np.vecdot(weighted, derivatives[column])
            node_counts += weights.sum(2)
        information += np.tril(information, -1).mT
        return (
            gradient[:, :item_count] + gradient[:, item_count:],
            information[:, :item_count] + information[:, item_count:],
            node_counts,
        )

    def compute_scoring_step(self, scores: np.ndarray) -> ScoringStep:
        """Return a Fisher scoring step on the items' log posterior."""
        gradient, information, node_counts = self.compute_marginal_derivatives(scores)
        parameter_count = len(self.estimates)
        log_a, b = self.estimates[:2]
        guessing, (alpha, beta) = self.guessing[..., 0], GUESSING_PRIOR
        gradient += np.stack([-log_a, -b, alpha - (alpha + beta) * guessing][:parameter_count], -1)
        information += np.diag([1, 1, alpha * beta / (alpha + beta)][:parameter_count])
        covariance = np.linalg.inv(information)
        step = np.matvec(covariance, gradient)
        step /= np.maximum(1, np.abs(step).max(-1, keepdims=True) / MAX_STEP_LENGTH)
        sd = np.sqrt(np.diagonal(covariance, axis1=2, axis2=3))
        correlation = np.diagonal(covariance, 1, axis1=2, axis2=3) / (sd[..., :-1] * sd[..., 1:])

        # Only the priors identify the origin and unit of the scale, so per-item steps barely change them.
        location_count = scores.shape[1] + scores.shape[2]
        shift = ((node_counts @ self.nodes + b.sum(1)) / location_count)[:, None]
        square_sum = node_counts @ self.nodes**2 + (b**2).sum(1) - log_a.sum(1)
        scale = np.sqrt(np.clip(square_sum[:, None] / location_count - shift**2, *LATENT_VARIANCE_RANGE))
        zeros = np.zeros_like(b)
        return ScoringStep(
            step=np.moveaxis(step, -1, 0),
            sd=np.moveaxis(sd, -1, 0),
            rescaling=np.stack([np.log(scale) + zeros, (b - shift) / scale - b, zeros][:parameter_count]),
            rescaling_sd=np.sqrt(
                np.stack([0.5 + zeros, 1 + b**2 / 2, zeros][:parameter_count]) / location_count
            ),
            correlation=np.moveaxis(correlation, -1, 0),
        )
