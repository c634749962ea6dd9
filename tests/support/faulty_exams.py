"""Simulated four-option exams, with or without injected faults."""

from collections.abc import Collection

import numpy as np
from scipy.special import expit

from ogive.data.matrix import TEXT, Item, ResponseMatrix

OPTIONS = ["A", "B", "C", "D"]
FAULT_ITEM_INDICES = {
    "suspect_key": 0,
    "weak_discrimination": 1,
    "too_easy": 2,
    "too_hard": 3,
    "unused_distractor": 4,
    "attractive_distractor": 5,
    "misfit": 6,
    "dependence": 7,  # and the item after it
    "second_dimension": None,  # the last third
}
"""The index of the item with each fault, by the code of the expected finding."""


def simulate_four_option_exam(
    person_count: int,
    seed: int,
    faults: Collection[str] = (),
    *,
    item_count: int = 30,
    guessing: float = 0.0,
    difficulty_shift: float = 0.0,
) -> ResponseMatrix:
    """Log slope ~ N(0.1, 0.3²), difficulty ~ N(−0.2, 1) within ±2, distractor proportions ~ Dirichlet(6)."""
    rng = np.random.default_rng([seed, person_count])
    ability = np.tile(rng.normal(size=(person_count, 1)), item_count)
    if "second_dimension" in faults:
        second_ability = 0.5 * ability[:, :1] + 0.75**0.5 * rng.normal(size=(person_count, 1))
        ability[:, -item_count // 3 :] = second_ability
    slope, difficulty = rng.lognormal(0.1, 0.3, item_count), np.clip(rng.normal(-0.2, 1, item_count), -2, 2)
    probability = guessing + (1 - guessing) * expit(slope * (ability - difficulty - difficulty_shift))
    primary_ability = ability[:, 0]
    fault_probabilities = {
        "weak_discrimination": 0.5,
        "too_easy": expit(primary_ability + 4.3),
        "too_hard": expit(primary_ability - 2.8),
        "attractive_distractor": 0.6 * expit(primary_ability + 0.5),
        "misfit": expit(1.5 * primary_ability + 0.5) - 0.5 * expit(5 * (primary_ability - 0.8)),
    }
    for fault in fault_probabilities.keys() & faults:
        probability[:, FAULT_ITEM_INDICES[fault]] = fault_probabilities[fault]
    is_correct = rng.random((person_count, item_count)) < probability
    if "dependence" in faults:
        source_index = FAULT_ITEM_INDICES["dependence"]
        is_correct[:, source_index + 1] = np.where(
            rng.random(person_count) < 0.5, is_correct[:, source_index], is_correct[:, source_index + 1]
        )

    distractor_proportions = rng.dirichlet([6, 6, 6], item_count)
    if "unused_distractor" in faults:
        distractor_proportions[FAULT_ITEM_INDICES["unused_distractor"]] = [0, 0.5, 0.5]
    distractor = 1 + (
        rng.random((person_count, item_count, 1)) > distractor_proportions.cumsum(axis=1)[:, :2]
    ).sum(axis=2)
    if "attractive_distractor" in faults:
        is_attracted = rng.random(person_count) < expit(2 * primary_ability)
        distractor[:, FAULT_ITEM_INDICES["attractive_distractor"]] = np.where(
            is_attracted, 1, rng.integers(2, 4, person_count)
        )

    key = rng.integers(4, size=item_count)
    answers = ((key + distractor * ~is_correct) % 4).astype(np.int16)
    if "suspect_key" in faults:
        key[FAULT_ITEM_INDICES["suspect_key"]] += rng.integers(1, 4)
    return score_answers(answers, key % 4)


def score_answers(answers: np.ndarray, key: np.ndarray) -> ResponseMatrix:
    items = [
        Item(name=f"Q{index + 1}", options=OPTIONS, key=[OPTIONS[option]], choices=len(OPTIONS))
        for index, option in enumerate(key)
    ]
    ids = np.arange(1, len(answers) + 1).astype(TEXT)
    return ResponseMatrix(items, (answers == key).astype(np.int8), ids, answers=answers)
