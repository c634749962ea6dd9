"""LPML, which is the leave-one-person-out ELPD, with its Monte Carlo error.

Two methods avoid a pass over more draws: control variates where the sampler has gradients, and a stratified
subsample where it has none. `benchmarks/lpml.py` measures what each saves.
"""

from typing import NamedTuple

import numpy as np

from ogive.irt.criteria.pointwise import PointwiseSums, compute_pareto_k_threshold, compute_pointwise_sums
from ogive.irt.inference.diagnostics import compute_mean_ess
from ogive.irt.inference.sampler import Sampler
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.tuning import CRITERIA


class ElpdEstimate(NamedTuple):
    sums: PointwiseSums
    mcse: float
    mcse_tolerance: float
    parameters: ModelParameters  # the draws that the sums are over
    nodes: np.ndarray


def estimate_elpd(sampler: Sampler) -> ElpdEstimate:
    if sampler.trace.abilities:
        return estimate_from_thinned_draws(sampler)
    # A pass over all draws costs as much as sampling without gradients, and little beside sampling with them.
    controls = sampler.compute_control_variates()
    if controls is None and (estimate := estimate_from_subsample(sampler)):
        return estimate
    return estimate_from_all_draws(sampler, controls)


def estimate_from_all_draws(sampler: Sampler, controls: np.ndarray | None) -> ElpdEstimate:
    data, chain_count = sampler.model.data, len(sampler.trace.diverging)
    nodes = sampler.nodes
    sums = compute_pointwise_sums(sampler.trace.parameters, data, nodes, sampler.parallel_map)
    mcse = compute_mcse(sums.influence, chain_count)
    if controls is not None and mcse > CRITERIA.control_variate_mcse_ratio * CRITERIA.max_lpml_mcse:
        coefficients, residuals = _fit_regression(sums.influence, controls)
        proportions = sums.variance / (data.patterns.frequencies @ sums.variance)
        sums = sums._replace(log_cpo=sums.log_cpo + controls.mean(axis=0) @ coefficients * proportions)
        sums, mcse = _correct_finite_sample_bias(sums, np.inf), compute_mcse(residuals, chain_count)
    return ElpdEstimate(sums, mcse, CRITERIA.max_lpml_mcse, sampler.trace.parameters, nodes)


def estimate_from_thinned_draws(sampler: Sampler) -> ElpdEstimate:
    """Estimate LPML for a sampler that does not integrate ability out, and so offers neither shortcut."""
    data, chain_count, nodes = sampler.model.data, len(sampler.trace.diverging), sampler.nodes
    draw_count = len(sampler.trace.parameters)
    affordable = max(CRITERIA.gibbs_response_draws // data.frequencies.sum(), CRITERIA.min_gibbs_draw_count)
    parameters = sampler.trace.parameters.thin(affordable - affordable % chain_count)
    sums = compute_pointwise_sums(parameters, data, nodes, sampler.parallel_map)
    tolerance = max(CRITERIA.max_lpml_mcse, CRITERIA.lpml_mcse_per_root_size * sampler.model.layout.size**0.5)
    if len(parameters) < draw_count:  # longer chains would add no draws to the estimate
        sums, tolerance = _correct_finite_sample_bias(sums, np.inf), np.inf
    return ElpdEstimate(sums, compute_mcse(sums.influence, chain_count), tolerance, parameters, nodes)


def estimate_from_subsample(sampler: Sampler) -> ElpdEstimate | None:
    """Estimate what all draws would give from a subsample. Return None if that is not cheaper or as accurate.

    In a large exam a draw's influence on LPML follows its log-density closely, so the subsample is
    stratified by the quantiles of the log-density.
    """
    data, log_density, chain_count = (
        sampler.model.data,
        sampler.trace.log_density.ravel(),
        len(sampler.trace.diverging),
    )
    draw_count = len(log_density)
    affordable = max(
        CRITERIA.subsample_work / len(data.patterns.rows), CRITERIA.min_subsample_proportion * draw_count
    )
    size = int(affordable) // chain_count * chain_count
    min_person_count = CRITERIA.min_persons_per_parameter * sampler.model.layout.size
    if (
        not CRITERIA.min_subsample_size <= size <= draw_count / 2
        or data.patterns.frequencies.sum() < min_person_count
    ):
        return None
    indices = np.sort(np.argsort(log_density)[(2 * np.arange(size) + 1) * draw_count // (2 * size)])
    subsample = sampler.trace.parameters.select_draws(indices)
    sums = compute_pointwise_sums(subsample, data, sampler.nodes, sampler.parallel_map)
    coefficient, residuals = _fit_regression(sums.influence, log_density[indices, None])
    added_mcse = compute_mcse(residuals, chain_count)
    if (
        not added_mcse <= CRITERIA.max_lpml_mcse / 2
        or (sums.pareto_k > compute_pareto_k_threshold(size)).any()
    ):
        return None
    mcse = np.hypot(added_mcse, coefficient.item() * compute_mcse(log_density, chain_count))
    return ElpdEstimate(
        _correct_finite_sample_bias(sums, draw_count), mcse, CRITERIA.max_lpml_mcse, subsample, sampler.nodes
    )


def _correct_finite_sample_bias(sums: PointwiseSums, draw_count: float) -> PointwiseSums:
    """Return `sums` with the bias of `draw_count` draws: log of a mean of n is low by var(logs) / 2n."""
    bias = sums.variance / 2 * (1 / len(sums.influence) - 1 / draw_count)
    return sums._replace(log_mean_likelihood=sums.log_mean_likelihood + bias, log_cpo=sums.log_cpo - bias)


def _fit_regression(values: np.ndarray, predictors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the least-squares coefficients and residuals, with an intercept."""
    values, predictors = values - values.mean(), predictors - predictors.mean(axis=0)
    coefficients = np.linalg.lstsq(predictors, values)[0]
    return coefficients, values - predictors @ coefficients


def compute_mcse(values: np.ndarray, chain_count: int) -> float:
    return float(values.std() / np.sqrt(compute_mean_ess(values.reshape(chain_count, -1))))
