"""Criteria that leave out one response, for exams whose persons are too few to leave one out."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from ogive.data.arrays import Pointwise
from ogive.irt.criteria.pointwise import compute_pareto_k_threshold, smooth_weights
from ogive.irt.criteria.response_block import (
    ResponseBlock,
    compute_response_block,
    compute_response_probabilities,
)
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.tuning import CRITERIA


class ResponseSums(NamedTuple):
    pointwise: Pointwise
    lpml_se: float
    waic: float
    high_pareto_k_count: int
    log_likelihood: np.ndarray  # [draw], given abilities


def leaves_out_responses(person_count: int, item_count: int) -> bool:
    """Return True if one person has too much influence on the items to be left out by importance sampling."""
    return (
        person_count < item_count * CRITERIA.min_persons_per_item[item_count > CRITERIA.max_short_item_count]
    )


def sum_responses(parameters: ModelParameters, abilities: np.ndarray, scores: np.ndarray) -> ResponseSums:
    """Return LPML and WAIC by response, from joint draws of `parameters` and `abilities` [draw, person]."""
    (person_count, item_count), draw_count = scores.shape, len(parameters)
    by_person, by_item, log_likelihood = np.zeros(person_count), np.zeros(item_count), np.zeros(draw_count)
    square_sum = waic = 0.0
    candidates, response_count = [], 0
    for persons, items, moments, block_log_likelihood in _iterate_blocks(parameters, abilities, scores):
        mean, mean_square, mean_probability, mean_odds, mean_square_odds = moments
        # The squared coefficient of variation of the weights, 1 / p.
        variation = np.maximum(mean_square_odds - mean_odds**2, 0) / (1 + mean_odds) ** 2
        variance = (mean_square - mean**2) * draw_count / (draw_count - 1)
        # The logarithm of a mean of n is low by its variation over 2n, which adds up over many responses.
        log_cpo = -np.log1p(mean_odds) - variation / (2 * draw_count)
        waic -= 2 * np.sum(np.log(mean_probability) - variance * (1 - 1 / (2 * draw_count)))
        by_person += np.bincount(persons, log_cpo, person_count)
        by_item += np.bincount(items, log_cpo, item_count)
        square_sum += log_cpo @ log_cpo
        log_likelihood += block_log_likelihood
        response_count += len(log_cpo)
        is_uneven = 1 + variation > 1 / CRITERIA.min_response_efficiency
        candidates.append(np.stack([values[is_uneven] for values in (variation, log_cpo, persons, items)]))

    variation, log_cpo, *indices = np.concatenate(candidates, axis=1)
    order = np.argsort(-variation, kind="stable")
    # Smoothing is slow. The most uneven weights get it, and a sample of the others stands for those.
    worst, others = np.split(order, [CRITERIA.max_smoothed_response_count])
    stride = len(others) // CRITERIA.max_smoothed_response_count + 1
    smoothed = np.r_[worst, others[stride // 2 :: stride]]
    pareto_k, high_count = np.full(person_count, np.nan), 0
    if len(smoothed):
        persons, items = (values[smoothed].astype(int) for values in indices)
        log_probabilities = np.log(
            compute_response_probabilities(parameters, abilities, scores, persons, items).T
        )
        log_weights, shapes = smooth_weights(log_probabilities)
        corrections = logsumexp(log_weights + log_probabilities, axis=1) - log_cpo[smoothed]
        square_sum += corrections @ (2 * log_cpo[smoothed] + corrections)
        np.add.at(by_person, persons, corrections)
        np.add.at(by_item, items, corrections)
        np.fmax.at(pareto_k, persons, shapes)
        is_high = shapes > compute_pareto_k_threshold(draw_count)
        high_count = int(is_high[: len(worst)].sum() + stride * is_high[len(worst) :].sum())
    lpml_se = np.sqrt(max(square_sum - by_item.sum() ** 2 / response_count, 0))
    pointwise = Pointwise(by_person, pareto_k, by_item, np.array(response_count))
    return ResponseSums(pointwise, lpml_se, waic, high_count, log_likelihood)


def _iterate_blocks(
    parameters: ModelParameters, abilities: np.ndarray, scores: np.ndarray
) -> Iterable[ResponseBlock]:
    if (
        scores.shape[1] <= CRITERIA.max_short_item_count
        and scores.size * len(parameters) <= CRITERIA.max_array_cells
    ):
        return [compute_response_block(parameters, abilities, scores)]
    from ogive.irt.criteria.response_sums import iterate_response_blocks  # a small exam compiles no kernel

    return iterate_response_blocks(parameters, abilities, scores)
