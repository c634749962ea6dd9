"""Simulated exams whose true reliability is the correlation of totals on parallel forms."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from ogive.data.matrix import Item, ResponseMatrix
from ogive.statistics.classical.totals import compute_totals

MAX_BIAS = 0.05
# The true reliability of noise is 0 and estimates are not negative, so their mean is positive.
MAX_NOISE_MEAN = {25: 0.15, 100: 0.08, 1000: 0.03}
_POPULATION_SIZE = 20_000


@dataclass(frozen=True)
class SimulatedExam:
    """2PL items, and optionally an essay whose score is a rounded linear function of ability plus noise."""

    slopes: np.ndarray
    intercepts: np.ndarray
    weights: np.ndarray
    essay_max_score: int = 0
    essay_loading: float = 0

    def simulate_responses(self, abilities: np.ndarray, rng: np.random.Generator) -> ResponseMatrix:
        probabilities = expit(np.outer(abilities, self.slopes) + self.intercepts)
        scores = (rng.random(probabilities.shape) < probabilities).astype(np.int8)
        items = [Item(name=f"Q{index}", marks=[0, weight]) for index, weight in enumerate(self.weights)]
        if self.essay_max_score:
            noise = np.sqrt(1 - self.essay_loading**2) * rng.normal(size=len(abilities))
            proportions = np.clip(0.55 + 0.2 * (self.essay_loading * abilities + noise), 0, 1)
            scores = np.c_[scores, np.rint(self.essay_max_score * proportions).astype(np.int8)]
            items.append(Item(name="Essay", categories=self.essay_max_score + 1))
        return replace(ResponseMatrix.from_scores(scores), items=items)

    def simulate_parallel_forms_correlation(self, rng: np.random.Generator) -> float:
        """Correlate the totals of two independent sittings by one large population."""
        abilities = rng.normal(size=_POPULATION_SIZE)
        weights = np.r_[self.weights, [1] * bool(self.essay_max_score)]
        first, second = (self.simulate_responses(abilities, rng).scores @ weights for _ in range(2))
        return float(np.corrcoef(first, second)[0, 1])


def draw_exam(rng: np.random.Generator, weights: list[float], **essay: float) -> SimulatedExam:
    slopes, intercepts = rng.lognormal(0.1, 0.3, len(weights)), rng.normal(size=len(weights))
    return SimulatedExam(slopes, intercepts, np.array(weights, float), **essay)


def draw_noise_exam(rng: np.random.Generator, weights: list[float], **essay: float) -> SimulatedExam:
    return replace(draw_exam(rng, weights, **essay), slopes=np.zeros(len(weights)))


SCENARIOS: dict[str, Callable[[np.random.Generator], SimulatedExam]] = {
    "20 equal items": lambda rng: draw_exam(rng, [1] * 20),
    "15 items of 1 point, 5 of 10": lambda rng: draw_exam(rng, [1] * 15 + [10] * 5),
    "10 items, essay of 20": lambda rng: draw_exam(rng, [1] * 10, essay_max_score=20, essay_loading=0.85),
    "20 items, essay of 40": lambda rng: draw_exam(rng, [1] * 20, essay_max_score=40, essay_loading=0.9),
    "20 items, weak essay of 40": lambda rng: draw_exam(rng, [1] * 20, essay_max_score=40, essay_loading=0.5),
    "noise, 20 equal items": lambda rng: draw_noise_exam(rng, [1] * 20),
    "noise, 10 items, essay of 20": lambda rng: draw_noise_exam(rng, [1] * 10, essay_max_score=20),
}


def simulate_scenario(scenario: str, exam_count: int, class_sizes: tuple[int, ...]) -> np.ndarray:
    """Return [class size, exam, statistic], with the truth, the headline and alpha as statistics."""
    rng = np.random.default_rng(0)
    results = np.empty((len(class_sizes), exam_count, 3))
    for exam_index in range(exam_count):
        exam = SCENARIOS[scenario](rng)
        truth = exam.simulate_parallel_forms_correlation(rng)
        for size_index, class_size in enumerate(class_sizes):
            [estimate] = compute_totals(
                exam.simulate_responses(rng.normal(size=class_size), rng)
            ).reliabilities
            results[size_index, exam_index] = truth, estimate.congeneric, estimate.alpha
    return results


def get_bias_limit(scenario: str, class_size: int) -> float:
    return MAX_NOISE_MEAN[class_size] if scenario.startswith("noise") else MAX_BIAS
