"""Neural estimators: what they are trained for, and how well they do.

All values are on the scale of P = c + (1 − c) / (1 + exp(−1.702 a (θ − b))).
"""

from collections.abc import Callable
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from ogive.errors import InputError
from ogive.schemas.base import Document, validate_document

NeuralMethod = Literal["classical", "transformed", "refined"]
NeuralModel = Literal["2pl", "3pl"]
NetworkKind = Literal["backprop", "radial"]
ParameterName = Literal["a", "b", "c", "theta"]
Seed = Annotated[int, Field(ge=0, lt=2**31)]

MIN_DESIGN_PERSONS, MAX_DESIGN_PERSONS = 10, 2_000_000
MIN_DESIGN_ITEMS, MAX_DESIGN_ITEMS = 3, 2_000
MAX_MISSING_PROPORTION = 0.99
MAX_ESTIMATOR_FILE_BYTES = 5_000_000  # a refined estimator takes about 300 kB
MIN_REFINED_EXAMS = 100
MAX_REUSE_SIZE_RATIO = 1.25  # between an exam and the design of an estimator that is reused for it


def check_neural_item_count(item_count: int) -> None:
    if item_count > MAX_DESIGN_ITEMS:
        raise InputError(
            f"A neural estimate takes at most {MAX_DESIGN_ITEMS:,} questions, and this exam has "
            f"{item_count:,}. Use the Bayesian analysis, which handles exams of this length."
        )


class Recipe(Document):
    """How to train an estimator, whatever the size of the exam."""

    method: NeuralMethod = "refined"
    model: NeuralModel = "2pl"
    """`3pl` adds guessing, and needs the `refined` method."""
    network: NetworkKind = "backprop"
    """`radial` gives `classical` and `transformed` radial-basis networks in place of the 10-7-3-1."""
    exams: Annotated[int, Field(ge=1, le=20_000)] | None = None
    """Train on at most this many simulated exams. Null: as many as the budget allows."""
    seed: Seed = 1

    @model_validator(mode="after")
    def _check_method(self) -> Self:
        if self.method != "refined" and self.model == "3pl":
            raise ValueError("Only the refined method estimates the 3PL.")
        if self.method == "refined" and self.network == "radial":
            raise ValueError("Radial-basis networks are for the classical and transformed methods.")
        if self.method == "refined" and self.exams is not None and self.exams < MIN_REFINED_EXAMS:
            raise ValueError(f"The refined method needs at least {MIN_REFINED_EXAMS} simulated exams.")
        return self


class Design(Recipe):
    """What an estimator is trained for."""

    persons: Annotated[int, Field(ge=MIN_DESIGN_PERSONS, le=MAX_DESIGN_PERSONS)]
    items: Annotated[int, Field(ge=MIN_DESIGN_ITEMS, le=MAX_DESIGN_ITEMS)]
    missing: Annotated[float, Field(ge=0, le=MAX_MISSING_PROPORTION)] = 0
    """The share of answers that are missing."""

    @classmethod
    def from_scores(cls, recipe: Recipe, scores: np.ndarray) -> Self:
        """Return the design for `scores` [person, item], which are negative where missing.

        Persons and items without any response are not counted.
        """
        is_answered = scores >= 0
        person_count, item_count = int(is_answered.any(1).sum()), int(is_answered.any(0).sum())
        if person_count < MIN_DESIGN_PERSONS or item_count < MIN_DESIGN_ITEMS:
            raise InputError(
                f"A neural estimate needs answers from {MIN_DESIGN_PERSONS} students to {MIN_DESIGN_ITEMS} "
                f"questions, and this exam has {person_count} and {item_count}."
            )
        check_neural_item_count(item_count)
        missing = min(
            round(1 - int(is_answered.sum()) / (person_count * item_count), 2), MAX_MISSING_PROPORTION
        )
        return validate_document(
            cls, recipe.model_dump() | {"persons": person_count, "items": item_count, "missing": missing}
        )

    def compute_size_ratio(self, other: Design) -> float:
        """Return the largest ratio between the two designs' person counts, item counts or response rates."""
        pairs = (
            (self.persons, other.persons),
            (self.items, other.items),
            (1 - self.missing, 1 - other.missing),
        )
        return max(max(pair) / min(pair) for pair in pairs)

    def is_reusable_for(self, requested: Design) -> bool:
        """Return True if `requested` has the same recipe and a size within `MAX_REUSE_SIZE_RATIO`."""
        same_recipe = all(getattr(self, name) == getattr(requested, name) for name in Recipe.model_fields)
        return same_recipe and self.compute_size_ratio(requested) <= MAX_REUSE_SIZE_RATIO


class Simulated(Document):
    """A set of simulated exams. They are smaller than the design where that is past the budget."""

    exams: int
    persons: int
    items: int
    missing: float


class Errors(Document):
    mab: float
    """Mean absolute error, of the medians where there are any."""
    rmse: float
    """Root mean squared error, of the means."""
    coverage: float | None = None
    """The share of 90% intervals that hold the true value."""


class LossCurve(Document):
    network: str
    steps: list[int]
    """Passes over the training data so far."""
    losses: list[float]


LossCallback = Callable[[list[LossCurve]], None]
"""Receives all loss curves whenever one gains a point."""


class EstimatorSummary(Document):
    design: Design
    trained_on: Simulated
    tested_on: Simulated
    errors: dict[ParameterName, Errors]
    """On the exams of `tested_on`, which training never saw."""
    loss_curves: list[LossCurve]
