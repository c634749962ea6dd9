"""Criteria, abilities and curves, compared with their definitions evaluated on the same draws."""

from dataclasses import replace
from types import SimpleNamespace

import arviz as az
import numpy as np
import pytest
from scipy.special import logsumexp, softmax

from ogive.irt.criteria.elpd import estimate_from_all_draws
from ogive.irt.criteria.evaluation import evaluate_criteria
from ogive.irt.criteria.pointwise import compute_pareto_k_threshold
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.parallel import map_serially
from ogive.irt.quadrature import integration
from ogive.irt.quadrature.abilities import estimate_abilities, sample_plausible_values
from tests.support import reference
from tests.support.exams import simulate_scores

SCORES = simulate_scores(45, 6, seed=4, guessing=0.2)
SCORES[3], SCORES[5, :4], SCORES[7] = -1, -1, SCORES[8]
HAS_RESPONSES = np.arange(45) != 3
SHORT_RUN_OPTIONS = {"sampling": {"max_draws": 250}}


@pytest.fixture(scope="module")
def record():
    return reference.fit_scores(SCORES, "3pl-probit", harmonic_lpml=True, **SHORT_RUN_OPTIONS)


@pytest.fixture(scope="module")
def parameters(record):
    return ModelParameters.from_draws("3pl-probit", record.draws)


@pytest.fixture(scope="module")
def log_joint(parameters):
    """Return the joint log-probability by [draw, person, node]."""
    return np.array(
        [
            reference.compute_joint_log_probability(parameters, draw, SCORES[HAS_RESPONSES])
            for draw in range(len(parameters))
        ]
    )


@pytest.mark.slow
def test_lpml_is_psis_loo_over_persons(record, log_joint):
    log_likelihood = logsumexp(log_joint, axis=2).reshape(4, -1, HAS_RESPONSES.sum())
    tree = az.from_dict(
        {"posterior": {"slope": record.draws["slope"]}, "log_likelihood": {"y": log_likelihood}}
    )
    loo = az.loo(tree, pointwise=True, reff=1)
    assert record.fit.criteria.lpml == pytest.approx(loo.elpd, abs=0.05)
    assert record.fit.criteria.lpml_se == pytest.approx(loo.se, rel=0.02)
    np.testing.assert_allclose(record.pointwise.lpml[HAS_RESPONSES], loo.elpd_i, atol=0.01)
    assert record.pointwise.lpml[3] == 0


def test_marginal_dic_and_waic_match_definitions(record, parameters, log_joint):
    log_likelihood, criteria = logsumexp(log_joint, axis=2), record.fit.criteria
    deviance = -2 * log_likelihood.sum(axis=1).mean()
    p_d = deviance + 2 * reference.compute_marginal_log_likelihood(parameters.compute_mean(), 0, SCORES).sum()
    assert (criteria.dic_marginal, criteria.p_d_marginal) == pytest.approx((deviance + p_d, p_d), abs=0.05)
    waic = (
        -2
        * (
            logsumexp(log_likelihood, axis=0, b=1 / len(log_likelihood)) - log_likelihood.var(axis=0, ddof=1)
        ).sum()
    )
    assert criteria.waic == pytest.approx(waic, abs=0.05)


def test_dic_is_conditional_on_abilities(record, parameters, log_joint):
    posterior, scores = softmax(log_joint, axis=2), SCORES[HAS_RESPONSES]
    conditional = [
        reference.compute_conditional_log_likelihood(parameters, draw, scores, reference.NODES)
        for draw in range(len(parameters))
    ]
    deviance = -2 * (posterior * conditional).sum() / len(parameters)
    at_means = reference.compute_conditional_log_likelihood(
        parameters.compute_mean(), 0, scores, posterior.mean(axis=0) @ reference.NODES
    )
    p_d = deviance + 2 * np.trace(at_means)
    assert (record.fit.criteria.dic, record.fit.criteria.p_d) == pytest.approx((deviance + p_d, p_d), abs=0.2)


def test_harmonic_lpml_lies_between_lpml_and_conditional_log_likelihood(record):
    criteria = record.fit.criteria
    assert criteria.lpml - 3 < criteria.lpml_harmonic < -(criteria.dic - criteria.p_d) / 2


def test_abilities_match_reference_posterior(record, parameters, log_joint):
    posterior = softmax(log_joint, axis=2).mean(axis=0)
    mean = posterior @ reference.NODES
    cdf = posterior.cumsum(axis=1) - posterior / 2
    bounds = np.array([np.interp([0.025, 0.975], person_cdf, reference.NODES) for person_cdf in cdf]).T
    for abilities in (record.abilities, estimate_abilities(parameters, SCORES)):
        np.testing.assert_allclose(abilities.mean[HAS_RESPONSES], mean, atol=0.003)
        np.testing.assert_allclose(
            abilities.sd[HAS_RESPONSES] ** 2, posterior @ reference.NODES**2 - mean**2, atol=0.005
        )
        np.testing.assert_allclose(
            [abilities.lower[HAS_RESPONSES], abilities.upper[HAS_RESPONSES]], bounds, atol=0.03
        )
        assert np.isnan(abilities.mean[3])


def test_plausible_values_follow_the_posterior(record, parameters):
    values = sample_plausible_values(parameters, SCORES, np.random.default_rng(0))[:, HAS_RESPONSES]
    np.testing.assert_allclose(values.mean(axis=0), record.abilities.mean[HAS_RESPONSES], atol=0.1)
    np.testing.assert_allclose(values.std(axis=0), record.abilities.sd[HAS_RESPONSES], rtol=0.1)


def test_curves_and_bands_match_reference(record, parameters):
    curves, abilities = record.curves, np.array(record.curves.abilities)
    for item, item_curves in enumerate(curves.items):
        correct_probabilities = np.array(
            [
                reference.compute_probabilities(parameters, draw, item, abilities)[1]
                for draw in range(len(parameters))
            ]
        )
        (curve,) = item_curves.categories
        np.testing.assert_allclose(curve.mean, correct_probabilities.mean(axis=0), atol=0.03)
        np.testing.assert_allclose(
            [curve.lower, curve.upper], np.quantile(correct_probabilities, [0.025, 0.975], axis=0), atol=0.08
        )
        assert sum(item_curves.band_persons) == pytest.approx((SCORES[:, item] >= 0).sum(), abs=0.01)
        assert np.dot(item_curves.band_persons, curve.observed) == pytest.approx(
            (SCORES[:, item] == 1).sum(), abs=0.01
        )


def test_results_are_independent_of_block_size(record, monkeypatch):
    monkeypatch.setattr(integration, "SUMMARY", replace(integration.SUMMARY, block_cells=10_000))
    blocked_record = reference.fit_scores(SCORES, "3pl-probit", **SHORT_RUN_OPTIONS)
    assert blocked_record.fit.criteria.lpml == pytest.approx(record.fit.criteria.lpml, abs=0.05)
    assert blocked_record.fit.criteria.dic == pytest.approx(record.fit.criteria.dic, abs=1e-3)
    np.testing.assert_allclose(blocked_record.abilities.mean, record.abilities.mean, atol=1e-5)


def test_stuck_chains_give_finite_lpml_and_high_pareto_k(parameters):
    stuck_parameters = parameters.select_draws(np.arange(400) // 100)
    data = integration.build_scoring_data(stuck_parameters, SCORES, None)
    nodes = reference.NODES[::5][:64]
    run = SimpleNamespace(
        model=SimpleNamespace(data=data),
        trace=SimpleNamespace(diverging=range(4), parameters=stuck_parameters),
        nodes=nodes,
        parallel_map=map_serially,
    )
    criteria = evaluate_criteria(estimate_from_all_draws(run, None), data, len(stuck_parameters)).criteria
    assert np.isfinite(criteria.lpml)
    assert criteria.high_pareto_k_count >= 5


@pytest.mark.slow
def test_lpml_mcse_matches_sd_over_seeds():
    scores = simulate_scores(200, 12, seed=2)
    criteria = [reference.fit_scores(scores, "2pl-logit", seed=seed).fit.criteria for seed in range(20)]
    lpml_sd = np.std([fit_criteria.lpml for fit_criteria in criteria], ddof=1)
    assert 0.55 < lpml_sd / np.mean([fit_criteria.lpml_mcse for fit_criteria in criteria]) < 1.6


@pytest.mark.parametrize("draw_count", [200, 1000, 4000])
def test_pareto_k_threshold_matches_arviz(draw_count):
    values = np.random.default_rng(0).normal(size=(4, draw_count // 4, 3))
    tree = az.from_dict({"posterior": {"x": values}, "log_likelihood": {"y": values}})
    assert compute_pareto_k_threshold(draw_count) == pytest.approx(az.loo(tree).good_k)


def test_high_pareto_k_uses_the_threshold_of_the_draws(record):
    threshold = compute_pareto_k_threshold(record.draws.diverging.size)
    assert record.fit.criteria.pareto_k_threshold == threshold < 0.7
    assert record.fit.criteria.high_pareto_k == (record.pointwise.pareto_k > threshold).sum()
