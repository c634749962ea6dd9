"""DIC (Spiegelhalter et al. 2002), WAIC (Watanabe 2010) and LPML by PSIS (Vehtari, Gelman & Gabry 2017)."""

from typing import Literal, NamedTuple

import numpy as np

from ogive.data.arrays import Abilities, Pointwise
from ogive.irt.criteria.elpd import ElpdEstimate, compute_mcse
from ogive.irt.criteria.pointwise import compute_pareto_k_threshold
from ogive.irt.criteria.responses import sum_responses
from ogive.irt.inference.sampler import Trace
from ogive.irt.models.parameters import ModelParameters, get_thinning_indices
from ogive.irt.models.response_data import ResponseData
from ogive.irt.quadrature.abilities import (
    build_abilities,
    choose_ability_draw_count,
    integrate_abilities,
    sample_plausible_values,
    thin_for_scoring,
)
from ogive.irt.quadrature.curves import count_responses_by_ability
from ogive.irt.quadrature.integration import compute_person_log_likelihood, integrate_patterns
from ogive.irt.tuning import CRITERIA, SUMMARY

_HARMONIC_CHUNK_CELLS = 10_000_000


class CriterionValues(NamedTuple):
    unit: Literal["person", "response"]
    dic: float
    p_d: float
    dic_marginal: float
    p_d_marginal: float
    waic: float
    lpml: float
    lpml_se: float
    lpml_mcse: float
    high_pareto_k_count: int
    pareto_k_threshold: float


class Evaluation(NamedTuple):
    criteria: CriterionValues
    pointwise: Pointwise
    abilities: Abilities
    nodes: np.ndarray
    expected_counts: np.ndarray  # [item, category, node]
    ability_draws: np.ndarray | None = None  # [draw, person], if the criteria needed them


def evaluate_criteria(estimate: ElpdEstimate, data: ResponseData, draw_count: int) -> Evaluation:
    """Return the criteria of a fit of `draw_count` draws, of which `estimate` may use a subsample."""
    sums, mcse, _, parameters, nodes = estimate
    frequencies = data.patterns.frequencies
    abilities = build_abilities([sums.abilities], data)

    # Each plug-in point comes from the same draws as its mean deviance, so that their errors cancel.
    deviance = -2 * sums.conditional_log_likelihood
    plug_in = parameters.thin(choose_ability_draw_count(len(data.scores))).compute_mean()
    p_d = deviance + 2 * compute_conditional_log_likelihood(plug_in, data.scores, abilities.mean).sum()
    marginal_deviance = -2 * frequencies @ sums.mean
    marginal_at_mean = integrate_patterns(parameters.compute_mean(), nodes, data.patterns).log_likelihood[0]
    p_d_marginal = marginal_deviance + 2 * frequencies @ marginal_at_mean

    lpml, pareto_k_threshold = frequencies @ sums.log_cpo, compute_pareto_k_threshold(draw_count)
    criteria = CriterionValues(
        unit="person",
        dic=deviance + p_d,
        p_d=p_d,
        dic_marginal=marginal_deviance + p_d_marginal,
        p_d_marginal=p_d_marginal,
        waic=-2 * frequencies @ (sums.log_mean_likelihood - sums.variance),
        lpml=lpml,
        lpml_se=np.sqrt(frequencies @ (sums.log_cpo - lpml / frequencies.sum()) ** 2),
        lpml_mcse=mcse,
        high_pareto_k_count=int(frequencies[sums.pareto_k > pareto_k_threshold].sum()),
        pareto_k_threshold=pareto_k_threshold,
    )
    pointwise = Pointwise(
        data.expand_to_persons(sums.log_cpo, 0), data.expand_to_persons(sums.pareto_k, np.nan)
    )
    expected_counts = parameters.unpack_table(sums.expected_counts[: -data.group_count])
    return Evaluation(criteria, pointwise, abilities, nodes, expected_counts)


def evaluate_by_response(trace: Trace, data: ResponseData, rng: np.random.Generator) -> Evaluation:
    """Return the criteria with LPML and WAIC by response, given abilities. The DICs do not change."""
    parameters, ability_draws = _select_joint_draws(trace, data, rng)
    sums = sum_responses(parameters, ability_draws, data.scores)
    # Each plug-in point comes from the same draws as its mean deviance, so that their errors cancel.
    deviance, mean_abilities = -2 * sums.log_likelihood.mean(), ability_draws.mean(axis=0, dtype=float)
    plug_in = compute_conditional_log_likelihood(parameters.compute_mean(), data.scores, mean_abilities)
    p_d = deviance + 2 * plug_in.sum()
    scoring = thin_for_scoring(trace.parameters, data.scores)
    abilities, marginal_log_likelihood = integrate_abilities(scoring, data.scores, data.groups)
    at_mean = compute_person_log_likelihood(scoring.compute_mean(), data.scores, data.groups).sum(dtype=float)
    p_d_marginal = 2 * (at_mean - marginal_log_likelihood)
    criteria = CriterionValues(
        unit="response",
        dic=deviance + p_d,
        p_d=p_d,
        dic_marginal=p_d_marginal - 2 * marginal_log_likelihood,
        p_d_marginal=p_d_marginal,
        waic=sums.waic,
        lpml=sums.pointwise.lpml.sum(),
        lpml_se=sums.lpml_se,
        # To first order, a draw's influence on LPML is its log-likelihood.
        lpml_mcse=compute_mcse(sums.log_likelihood, len(trace.diverging)),
        high_pareto_k_count=sums.high_pareto_k_count,
        pareto_k_threshold=compute_pareto_k_threshold(len(parameters)),
    )
    nodes, counts = count_responses_by_ability(data.scores, data.category_counts.max(), ability_draws)
    return Evaluation(criteria, sums.pointwise, abilities, nodes, counts, ability_draws)


def _select_joint_draws(
    trace: Trace, data: ResponseData, rng: np.random.Generator
) -> tuple[ModelParameters, np.ndarray]:
    """Return equally many draws from each chain, with abilities by [draw, person]; NaN without responses."""
    affordable = np.clip(CRITERIA.response_draws // data.frequencies.sum(), *CRITERIA.response_draw_range)
    max_count = affordable if trace.abilities else CRITERIA.sampled_response_draw_count
    indices = get_thinning_indices(len(trace.parameters), max_count - max_count % len(trace.diverging))
    parameters = trace.parameters.select_draws(indices)
    if not trace.abilities:
        return parameters, sample_plausible_values(parameters, data.scores, rng, data.groups)
    ability_draws = np.full((len(indices), len(data.scores)), np.nan, np.float32)
    ability_draws[:, trace.abilities.persons] = trace.abilities.values[indices]
    return parameters, ability_draws


def compute_conditional_log_likelihood(
    one_draw: ModelParameters, scores: np.ndarray, abilities: np.ndarray
) -> np.ndarray:
    """Return each person's log-likelihood given their value in `abilities`."""
    totals = np.zeros(len(scores))
    stride = SUMMARY.chunk_cells // scores.shape[1] + 1
    for start in range(0, len(scores), stride):
        persons = slice(start, start + stride)
        responses = scores[persons].T
        probabilities = one_draw.compute_probabilities(np.nan_to_num(abilities[persons]))[0]
        observed = np.take_along_axis(probabilities, np.maximum(responses, 0)[:, None], axis=1)[:, 0]
        totals[persons] = np.log(np.where(responses >= 0, observed, 1)).sum(axis=0)
    return totals


def compute_harmonic_lpml(parameters: ModelParameters, data: ResponseData, rng: np.random.Generator) -> float:
    """Return the harmonic-mean estimate over draws of ability. It is biased upwards, but papers report it."""
    log_sums = np.full(len(data.scores), -np.inf)
    stride = _HARMONIC_CHUNK_CELLS // len(data.scores) + 1
    for start in range(0, len(parameters), stride):
        chunk = parameters.select_draws(slice(start, start + stride))
        for draw, abilities in enumerate(sample_plausible_values(chunk, data.scores, rng, data.groups)):
            one_draw = chunk.select_draws(slice(draw, draw + 1))
            log_sums = np.logaddexp(
                log_sums, -compute_conditional_log_likelihood(one_draw, data.scores, abilities)
            )
    return float((np.log(len(parameters)) - log_sums).sum())
