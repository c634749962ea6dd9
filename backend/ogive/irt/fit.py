"""The engine's entry point: one model fitted to one exam."""

import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ogive.data.arrays import Abilities, Pointwise
from ogive.data.draws import Draws
from ogive.irt.criteria.elpd import estimate_elpd
from ogive.irt.criteria.evaluation import (
    CriterionValues,
    Evaluation,
    compute_harmonic_lpml,
    evaluate_by_response,
    evaluate_criteria,
)
from ogive.irt.criteria.ranking import has_unreliable_pareto_k
from ogive.irt.criteria.responses import leaves_out_responses
from ogive.irt.inference.convergence import ConvergenceSummary
from ogive.irt.inference.run import SamplingRun, sample_to_convergence
from ogive.irt.inference.sampler import Sampler, SamplingSettings, Stage, StageCallback, Trace
from ogive.irt.models.model import Model
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.quadrature.abilities import estimate_abilities, sample_plausible_values
from ogive.irt.quadrature.curves import CurveArrays, compute_curves
from ogive.irt.quadrature.ranks import summarize_ranks
from ogive.irt.tuning import CRITERIA, SUMMARY


class FitArrays(NamedTuple):
    parameters: ModelParameters
    draws: Draws  # thinned where items are many
    convergence: ConvergenceSummary
    criteria: CriterionValues
    harmonic_lpml: float | None
    pointwise: Pointwise
    abilities: Abilities
    curves: CurveArrays
    nodes: np.ndarray
    sampler_name: str
    start_time: float  # the process time after compilation
    sampling_seconds: float  # CPU time of mode search, warm-up and sampling


def fit_posterior(
    model: Model, settings: SamplingSettings, report: StageCallback, with_harmonic_lpml: bool
) -> FitArrays:
    with sample_to_convergence(model, settings, report) as run:
        evaluation, summary_seconds = _evaluate_until_precise(run)
        sampling_seconds = time.process_time() - run.start_time - summary_seconds - run.diagnostic_seconds
        sampler, parameters, data = run.sampler, run.parameters, model.data
        # A person's score must not depend on their group, so all are scored as members of the first.
        abilities = (
            evaluation.abilities if data.groups is None else estimate_abilities(parameters, data.scores)
        )
        stored = thin_for_storage(sampler.trace)
        return FitArrays(
            parameters=parameters,
            draws=stored.parameters.to_draws(stored.diverging, stored.log_density),
            convergence=run.assess_convergence(),
            criteria=evaluation.criteria,
            harmonic_lpml=compute_harmonic_lpml(parameters, data, sampler.rng)
            if with_harmonic_lpml
            else None,
            pointwise=evaluation.pointwise,
            abilities=_add_ranks(
                abilities, sampler, evaluation.ability_draws if data.groups is None else None
            ),
            curves=compute_curves(
                parameters, data.category_scores, evaluation.nodes, evaluation.expected_counts
            ),
            nodes=evaluation.nodes,
            sampler_name=sampler.name,
            start_time=run.start_time,
            sampling_seconds=sampling_seconds,
        )


def _evaluate_until_precise(run: SamplingRun) -> tuple[Evaluation, float]:
    """Extend `run` until LPML's Monte Carlo error is small. Return the criteria, and their CPU time."""
    sampler, data, seconds = run.sampler, run.sampler.model.data, 0.0
    while True:
        start_time = time.process_time()
        sampler.report(Stage.SUMMARY, 0)
        if leaves_out_responses(*data.scores.shape):  # the differences between models then dwarf that error
            return evaluate_by_response(sampler.trace, data, sampler.rng), time.process_time() - start_time
        estimate = estimate_elpd(sampler)
        evaluation = evaluate_criteria(estimate, data, len(run.parameters))
        seconds += time.process_time() - start_time
        # With high Pareto k, the error does not fall with more draws.
        is_unreliable = has_unreliable_pareto_k(
            evaluation.criteria.high_pareto_k_count, int(np.count_nonzero(evaluation.pointwise.lpml))
        )
        length_ratio = (evaluation.criteria.lpml_mcse / estimate.mcse_tolerance) ** 2
        if is_unreliable or not length_ratio > 1 or not run.extend(CRITERIA.extension_margin * length_ratio):
            return evaluation, seconds


def thin_for_storage(trace: Trace) -> Trace:
    """Return `trace` without abilities, and with every n-th draw of each chain where items are many."""
    affordable = SUMMARY.stored_item_draws // (len(trace.diverging) * trace.parameters.slope.shape[1])
    stride = min(-(-trace.draw_count // affordable), trace.draw_count // SUMMARY.min_stored_draw_count)
    if stride <= 1:
        return trace._replace(abilities=None)
    indices = np.arange(trace.diverging.size).reshape(trace.diverging.shape)[:, ::stride]
    diverging, log_density = (values.take(indices) for values in (trace.diverging, trace.log_density))
    return Trace(trace.parameters.select_draws(indices.ravel()), diverging, log_density)


def _add_ranks(abilities: Abilities, sampler: Sampler, ability_draws: np.ndarray | None) -> Abilities:
    """Return `abilities` with ranks, unless persons are many. `ability_draws` is [draw, person], if known."""
    persons = np.flatnonzero(np.isfinite(abilities.mean))
    if len(persons) > SUMMARY.max_ranked_person_count:
        return abilities
    if ability_draws is None:
        parameters = sampler.trace.parameters.thin(SUMMARY.rank_item_draw_count)
        low, high = SUMMARY.rank_draw_range
        distinct_count = len(np.unique(abilities.mean[persons]))
        repeat_count = max(high * distinct_count // len(persons), low) // len(parameters)
        ability_draws = sample_plausible_values(
            parameters, sampler.model.data.scores, sampler.rng, None, repeat_count
        )
    return replace(abilities, ranks=summarize_ranks(ability_draws[:, persons], persons, abilities))
