"""Simulated exams with known differences between groups, and between an earlier form and a new one."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ogive.data.matrix import TEXT, ResponseMatrix


class ItemBank(NamedTuple):
    """Items under the 2PL, the 3PL or the graded model."""

    slopes: np.ndarray
    intercepts: np.ndarray
    category_count: int = 2
    guessing: float = 0.0

    @classmethod
    def sample_items(
        cls, item_count: int, rng: np.random.Generator, category_count: int = 2, guessing: float = 0.0
    ) -> ItemBank:
        """Sample items with log slope ~ N(0, 0.3²), intercept ~ N(0, 1)."""
        return cls(rng.lognormal(0, 0.3, item_count), rng.normal(size=item_count), category_count, guessing)

    def simulate_scores(
        self, abilities: np.ndarray, rng: np.random.Generator, shifts: np.ndarray | float = 0
    ) -> np.ndarray:
        """Return simulated scores [person, item]. `shifts` are added to the intercepts."""
        logits = abilities[:, None] * self.slopes + self.intercepts + shifts
        uniforms = rng.random(logits.shape)
        thresholds = 1.2 * (np.arange(self.category_count - 1) - (self.category_count - 2) / 2)
        return sum(
            (uniforms < self.guessing + (1 - self.guessing) * expit(logits + threshold)).astype(np.int8)
            for threshold in thresholds
        )


def build_grouped_matrix(scores: dict[str, np.ndarray]) -> ResponseMatrix:
    """Concatenate each group's `scores` into one matrix with the covariate `group`."""
    labels = np.repeat(list(scores), [len(group_scores) for group_scores in scores.values()]).astype(TEXT)
    return replace(
        ResponseMatrix.from_scores(np.concatenate(list(scores.values()))), covariates={"group": labels}
    )


def build_form_matrix(scores: np.ndarray, item_indices: np.ndarray) -> ResponseMatrix:
    """Return the columns `item_indices` of a bank's `scores`, with the bank's item names."""
    matrix = ResponseMatrix.from_scores(scores)
    return replace(
        matrix, items=[matrix.items[index] for index in item_indices], scores=matrix.scores[:, item_indices]
    )
