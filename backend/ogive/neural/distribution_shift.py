"""Detects how an exam differs from the distribution that an estimator was trained on."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ogive.neural.inputs import ClassicalStatistics
from ogive.neural.simulation_plan import RESPONSE_RATE_FACTOR_RANGE
from ogive.schemas.base import Document
from ogive.schemas.neural import EstimatorSummary

MAX_SIZE_RATIO = 1.5  # between an exam and the design, in either direction
MAX_FEATURE_Z_SCORE = 3.5  # flags fewer than 1% of the exams from the training design
REVERSED_ITEM_Z_SCORE = -3  # of the item-total correlation


class FeatureRanges(Document):
    """The expected range of each exam feature. The field names are keys of the estimator file."""

    pass_rate: tuple[float, float]
    spread: tuple[float, float]
    """Of the SD of the items' pass rates."""
    correlation: tuple[float, float]

    @classmethod
    def from_features(cls, features: dict[str, np.ndarray]) -> Self:
        z_scores = np.array([-MAX_FEATURE_Z_SCORE, MAX_FEATURE_Z_SCORE])
        return cls.model_validate(
            {
                name: np.clip(values.mean() + z_scores * values.std(), 0, 1).tolist()
                for name, values in features.items()
            }
        )


class OutlyingFeature(NamedTuple):
    name: str
    value: float
    lower: float
    upper: float


@dataclass(frozen=True)
class DistributionShift:
    person_count: int
    item_count: int
    missing_proportion: float
    differs_in_size: bool  # from the design
    exceeds_simulated_size: bool
    differs_in_missingness: bool
    outlying_features: list[OutlyingFeature]
    # Indices. Every simulated item has a > 0, so the networks estimate a miskeyed item as flat.
    reversed_items: np.ndarray


def compute_exam_features(statistics: ClassicalStatistics) -> dict[str, np.ndarray]:
    """Return one value per exam for each field of `FeatureRanges`."""
    return {
        "pass_rate": statistics.items.proportion_correct.mean(1),
        "spread": statistics.items.proportion_correct.std(1),
        "correlation": statistics.point_biserial.mean(1),
    }


def detect_distribution_shift(
    summary: EstimatorSummary, ranges: FeatureRanges, statistics: ClassicalStatistics
) -> DistributionShift:
    """Compare the `statistics` of a single exam with an estimator's training data."""
    design, simulated = summary.design, summary.trained_on
    person_count, item_count = statistics.persons.answered.size, statistics.items.answered.size
    size_ratios = person_count / design.persons, item_count / design.items
    response_rate = statistics.items.answered.sum() / (person_count * item_count)
    min_factor, max_factor = (
        RESPONSE_RATE_FACTOR_RANGE if design.method == "refined" else (1 / MAX_SIZE_RATIO, MAX_SIZE_RATIO)
    )
    outlying_features = []
    for name, (value,) in compute_exam_features(statistics).items():
        lower, upper = getattr(ranges, name)
        if not lower <= value <= upper:
            outlying_features.append(OutlyingFeature(name, value, lower, upper))
    (correlation_z_scores,) = statistics.point_biserial * np.sqrt(statistics.items.answered)
    return DistributionShift(
        person_count=person_count,
        item_count=item_count,
        missing_proportion=1 - response_rate,
        differs_in_size=not all(1 / MAX_SIZE_RATIO <= ratio <= MAX_SIZE_RATIO for ratio in size_ratios),
        exceeds_simulated_size=person_count > MAX_SIZE_RATIO * simulated.persons
        or item_count > MAX_SIZE_RATIO * simulated.items,
        differs_in_missingness=not min_factor <= response_rate / (1 - design.missing) <= max_factor,
        outlying_features=outlying_features,
        reversed_items=np.flatnonzero(correlation_z_scores < REVERSED_ITEM_Z_SCORE),
    )
