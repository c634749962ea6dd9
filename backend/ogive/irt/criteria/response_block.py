"""The likelihood of single responses given abilities."""

from typing import NamedTuple

import numpy as np

from ogive.irt.models.parameters import ModelParameters, assign_families

MIN_PROBABILITY = 1e-15  # the square of its inverse must fit in float32
MOMENT_COUNT = 5


class ResponseBlock(NamedTuple):
    persons: np.ndarray  # [response]
    items: np.ndarray  # [response]
    moments: np.ndarray  # [moment, response]: the means over draws of log p, log² p, p, 1/p − 1, (1/p − 1)²
    log_likelihood: np.ndarray  # [draw]: the sum over the responses


def compute_response_probabilities(
    parameters: ModelParameters,
    abilities: np.ndarray,
    scores: np.ndarray,
    persons: np.ndarray,
    items: np.ndarray,
) -> np.ndarray:
    """Return P(`scores[persons, items]`) by [draw, response], given `abilities` [draw, person]."""
    selected = parameters.select_items(items)
    # With ability absorbed into the intercepts, every response is evaluated at the same node.
    intercepts, offsets = selected.intercepts.astype(float), selected.slope * abilities[:, persons]
    for family, indices in assign_families(selected.spec, selected.category_counts):
        intercepts[:, indices] = family.shift_intercepts(intercepts[:, indices], offsets[:, indices])
    probabilities = selected.replace(intercepts=intercepts).compute_probabilities([0.0])
    return np.maximum(probabilities[:, np.arange(len(items)), scores[persons, items], 0], MIN_PROBABILITY)


def compute_response_block(
    parameters: ModelParameters, abilities: np.ndarray, scores: np.ndarray
) -> ResponseBlock:
    """Return all responses of a small exam."""
    persons, items = np.nonzero(scores >= 0)
    probabilities = compute_response_probabilities(parameters, abilities, scores, persons, items)
    log_probabilities, odds = np.log(probabilities), 1 / probabilities - 1
    moments = [
        values.mean(axis=0)
        for values in (log_probabilities, log_probabilities**2, probabilities, odds, odds**2)
    ]
    return ResponseBlock(persons, items, np.array(moments), log_probabilities.sum(axis=1))
