"""Simulates batches of exams under the design of Liu, Bian, Chen and Yang: θ, b and ln a are N(0, 1)."""

from dataclasses import dataclass

import numpy as np

from ogive.data.matrix import MISSING
from ogive.schemas.models import LOGIT_PER_PROBIT
from ogive.schemas.neural import ParameterName

GUESSING_PRIOR = (4, 12)  # Beta; the paper has no 3PL, so this is the prior of the Bayesian models

type ParameterArrays = dict[ParameterName, np.ndarray]
"""`a`, `b` and, in the 3PL, `c` as [exam, item]; `theta` as [exam, person]."""


@dataclass(frozen=True)
class ExamBatch:
    scores: np.ndarray  # int8 [exam, person, item]: 0, 1 or MISSING
    parameters: ParameterArrays  # the true values


def logistic(x: np.ndarray) -> np.ndarray:
    """Return 1 / (1 + exp(−x)) without overflow. In float32 it is several times as fast as `expit`."""
    return 0.5 + 0.5 * np.tanh(0.5 * x)


def simulate_exams(
    rng: np.random.Generator,
    exam_count: int,
    person_count: int,
    item_count: int,
    has_guessing: bool = False,
    missing_probability: float | np.ndarray = 0.0,
) -> ExamBatch:
    """Sample parameters from the prior, then responses. `missing_probability` is a scalar or [exam]."""
    theta = rng.standard_normal((exam_count, person_count), np.float32)
    a = np.exp(rng.standard_normal((exam_count, item_count), np.float32))
    b = rng.standard_normal((exam_count, item_count), np.float32)
    parameters: ParameterArrays = {"a": a, "b": b, "theta": theta}
    probability = logistic(LOGIT_PER_PROBIT * a[:, None] * (theta[..., None] - b[:, None]))
    if has_guessing:
        parameters["c"] = rng.beta(*GUESSING_PRIOR, (exam_count, item_count)).astype(np.float32)
        probability += parameters["c"][:, None] * (1 - probability)
    scores = (rng.random(probability.shape, np.float32) < probability).view(np.int8)
    if np.any(missing_probability):
        is_missing = rng.random(probability.shape, np.float32) < np.reshape(missing_probability, (-1, 1, 1))
        scores = np.where(is_missing, np.int8(MISSING), scores)
    return ExamBatch(scores, parameters)


def concatenate_batches[K](batches: list[dict[K, np.ndarray]]) -> dict[K, np.ndarray]:
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
