"""The posterior under the simulation's prior, whose error (the Bayes risk) bounds that of any estimator.

The study calls it `floor`. The Bayesian engine cannot compute it, because its prior is on the intercept and
not on b. This is Metropolis within Gibbs over abilities and items, vectorised over exams. It uses no grid and
none of the estimator's code.
"""

import numpy as np

from ogive.data.matrix import MISSING
from ogive.neural.simulation import GUESSING_PRIOR, ParameterArrays, concatenate_batches, logistic
from ogive.schemas.models import LOGIT_PER_PROBIT

TARGET_ACCEPTANCE_RATE = 0.44  # optimal for one-dimensional steps: Gelman, Roberts and Gilks (1996)
INITIAL_STEP_SIZE = 0.5
MIN_ADAPTATION_RATE = 0.05
LOG_SCALE_STEP_SIZE = 1.5  # relative to the SD of the shift
WARM_UP_PROPORTION = 0.15
TARGET_DRAW_COUNT = 750  # a longer run is thinned to about this many
MAX_BATCH_CELLS = 60_000  # so that a batch stays in cache
MAX_LOG_ODDS = 60  # so that exp stays finite in float32


class GibbsSampler:
    """One chain per exam. Items are independent given the abilities, and abilities given the items."""

    def __init__(self, scores: np.ndarray, has_guessing: bool, rng: np.random.Generator) -> None:
        exam_count, person_count, item_count = scores.shape
        scores_by_item = np.ascontiguousarray(scores.transpose(0, 2, 1))
        self.rng = rng
        self.correct = (scores_by_item == 1).astype(np.float32)
        self.answered = (scores_by_item != MISSING).astype(np.float32)
        self.sign = (scores_by_item == 0).astype(np.float32) - self.correct
        # Every array broadcasts to [exam, item, person].
        self.state = {"theta": np.zeros((exam_count, 1, person_count), np.float32)}
        for name in ("b", "log_a", "logit_c") if has_guessing else ("b", "log_a"):
            self.state[name] = np.full(
                (exam_count, item_count, 1), -1 if name == "logit_c" else 0, np.float32
            )
        self.step_sizes = {name: np.full_like(value, INITIAL_STEP_SIZE) for name, value in self.state.items()}
        self.log_likelihood = self.compute_log_likelihood(self.state)

    def compute_log_likelihood(self, state: dict[str, np.ndarray]) -> np.ndarray:
        """Return the log-probability of each response as [exam, item, person], or 0 where it is missing."""
        log_odds = state["theta"] - state["b"]
        log_odds *= LOGIT_PER_PROBIT * np.exp(state["log_a"])
        log_odds *= self.sign  # now against the observed response
        probability = np.exp(np.clip(log_odds, -MAX_LOG_ODDS, MAX_LOG_ODDS, out=log_odds), out=log_odds)
        probability += 1
        np.reciprocal(probability, out=probability)
        if "logit_c" in state:
            guessing = logistic(state["logit_c"])
            probability = (1 - guessing) * probability + guessing * self.correct
        return np.multiply(np.log(probability, out=probability), self.answered, out=probability)

    def update_parameter(self, name: str, adaptation_rate: float) -> None:
        """Take one Metropolis step in each element of `state[name]`, and adapt its step size."""
        current = self.state[name]
        proposal = current + self.step_sizes[name] * self.rng.standard_normal(current.shape, np.float32)
        difference = self.compute_log_likelihood(self.state | {name: proposal})
        difference -= self.log_likelihood
        log_likelihood_ratio = difference.sum(1 if name == "theta" else 2, keepdims=True)
        accepted = self.sample_acceptance(
            log_likelihood_ratio + compute_log_prior(name, proposal) - compute_log_prior(name, current)
        )
        self.state[name] = np.where(accepted, proposal, current)
        difference *= accepted
        self.log_likelihood += difference
        if adaptation_rate:
            self.step_sizes[name] *= np.exp(adaptation_rate * (accepted - TARGET_ACCEPTANCE_RATE))

    def update_latent_scale(self) -> None:
        """Shift and rescale abilities and items together, which leaves the likelihood unchanged."""
        theta, b, log_a = (self.state[name] for name in ("theta", "b", "log_a"))
        location_count = theta.shape[2] + b.shape[1]
        noise = self.rng.standard_normal((2, len(b), 1, 1), np.float32) / location_count**0.5
        shift = noise[0] - (sum_per_exam(theta) + sum_per_exam(b)) / location_count
        theta, b, log_scale = theta + shift, b + shift, LOG_SCALE_STEP_SIZE * noise[1]
        log_ratio = (
            location_count * log_scale  # the Jacobian
            - np.expm1(2 * log_scale) * (sum_per_exam(theta**2) + sum_per_exam(b**2)) / 2
            + sum_per_exam(log_a**2 - (log_a - log_scale) ** 2) / 2
        )
        log_scale *= self.sample_acceptance(log_ratio)
        scale = np.exp(log_scale)
        self.state |= {"theta": theta * scale, "b": b * scale, "log_a": log_a - log_scale}

    def sample_acceptance(self, log_ratio: np.ndarray) -> np.ndarray:
        """Return 1 with probability min(1, exp(`log_ratio`)), and otherwise 0."""
        return (-self.rng.standard_exponential(log_ratio.shape, np.float32) < log_ratio).astype(np.float32)

    def run_iteration(self, adaptation_rate: float) -> None:
        for name in self.step_sizes:
            self.update_parameter(name, adaptation_rate)
        self.update_latent_scale()

    def get_parameters(self) -> ParameterArrays:
        state = self.state
        parameters: ParameterArrays = {
            "a": np.exp(state["log_a"][..., 0]),
            "b": state["b"][..., 0],
            "theta": state["theta"][:, 0],
        }
        return parameters | ({"c": logistic(state["logit_c"][..., 0])} if "logit_c" in state else {})


def sum_per_exam(values: np.ndarray) -> np.ndarray:
    return values.sum((1, 2), keepdims=True)


def compute_log_prior(name: str, value: np.ndarray) -> np.ndarray:
    """Return the log prior density of the state variable `name`, up to a constant."""
    if name == "logit_c":
        return GUESSING_PRIOR[0] * value - sum(GUESSING_PRIOR) * np.log1p(np.exp(value))
    return -(value**2) / 2


def sample_posterior(
    scores: np.ndarray, has_guessing: bool, iteration_count: int, rng: np.random.Generator
) -> ParameterArrays:
    """Return draws as [draw, exam, item or person], in chain order."""
    sampler = GibbsSampler(scores, has_guessing, rng)
    for iteration in range(round(WARM_UP_PROPORTION * iteration_count)):
        sampler.run_iteration(adaptation_rate=max(MIN_ADAPTATION_RATE, (1 + iteration) ** -0.5))
    thinning = max(1, iteration_count // TARGET_DRAW_COUNT)
    draws = []
    for _ in range(iteration_count // thinning):
        for _ in range(thinning):
            sampler.run_iteration(adaptation_rate=0)
        # Discard the rounding error that the incremental updates accumulate.
        sampler.log_likelihood = sampler.compute_log_likelihood(sampler.state)
        draws.append(sampler.get_parameters())
    return {name: np.stack([draw[name] for draw in draws]) for name in draws[0]}


def compute_bayes_estimates(
    scores: np.ndarray, has_guessing: bool, iteration_count: int, rng: np.random.Generator
) -> tuple[ParameterArrays, ParameterArrays]:
    """Return the posterior means, which minimise RMSE, and the medians, which minimise MAB."""
    batch_size = max(1, MAX_BATCH_CELLS // scores[0].size)
    means, medians = [], []
    for start in range(0, len(scores), batch_size):
        draws = sample_posterior(scores[start : start + batch_size], has_guessing, iteration_count, rng)
        means.append({name: values.mean(0) for name, values in draws.items()})
        medians.append({name: np.median(values, 0) for name, values in draws.items()})
    return concatenate_batches(means), concatenate_batches(medians)
