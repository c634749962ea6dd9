"""LPML from a subsample and with control variates, compared with the plain estimate from all draws."""

from dataclasses import replace

import numpy as np
import pytest

from ogive.irt.criteria import elpd
from ogive.irt.criteria.evaluation import evaluate_criteria
from ogive.irt.inference.nuts import NutsSampler
from ogive.irt.inference.run import sample_to_convergence
from ogive.irt.inference.sampler import SamplingSettings
from ogive.irt.models.model import Model
from ogive.irt.models.response_data import ResponseData
from ogive.schemas.models import MODELS
from ogive.schemas.priors import PRIOR_SETS
from tests.support.exams import simulate_scores


def sample_model(scores, model, seed=0):
    definition = Model.build(
        MODELS[model], PRIOR_SETS["pooled"], ResponseData(scores, np.full(scores.shape[1], 2))
    )
    with sample_to_convergence(definition, SamplingSettings(seed, 400, 8000), lambda *_: None) as run:
        return run.sampler


def evaluate_estimate(sampler, estimate):
    return evaluate_criteria(estimate, sampler.model.data, len(sampler.trace.parameters))


@pytest.mark.slow
@pytest.mark.parametrize("model", ["rasch", "2pl-logit", "2pl-probit"])
def test_subsample_matches_all_draws(model):
    sampler = sample_model(simulate_scores(8000, 40, seed=5, guessing=0.1), model)
    subsample = elpd.estimate_from_subsample(sampler)
    assert len(subsample.parameters) <= len(sampler.trace.parameters) / 4
    actual, expected = (
        evaluate_estimate(sampler, subsample),
        evaluate_estimate(sampler, elpd.estimate_from_all_draws(sampler, None)),
    )
    tolerances = {
        "lpml": 0.3,
        "waic": 0.6,
        "dic_marginal": 1,
        "p_d_marginal": 0.7,
        "lpml_mcse": 0.08,
        "dic": 6,
    }
    for name, tolerance in tolerances.items():
        assert getattr(actual.criteria, name) == pytest.approx(
            getattr(expected.criteria, name), abs=tolerance
        )
    np.testing.assert_allclose(actual.abilities.mean, expected.abilities.mean, atol=0.01)


def test_subsample_is_refused_if_log_density_is_uninformative():
    sampler = sample_model(simulate_scores(8000, 40, seed=5), "2pl-logit")
    shuffled = np.random.default_rng(0).permutation(sampler.chains.log_density.ravel())
    sampler.trace = sampler.trace._replace(log_density=shuffled)
    assert elpd.estimate_from_subsample(sampler) is None


def test_control_variates_have_mean_zero_under_nuts():
    sampler = sample_model(simulate_scores(200, 6, seed=6), "3pl-logit")
    hmc = sampler.density_sampler
    nuts = NutsSampler(hmc.posterior, hmc.approximation, hmc.rng, hmc.tuning)
    controls = nuts.compute_control_variates(nuts.sample(400))
    assert (np.abs(controls.mean(axis=0)) < 0.15 * controls.std(axis=0)).all()


@pytest.mark.slow
def test_control_variates_reduce_error_without_bias(monkeypatch):
    scores = simulate_scores(300, 30, seed=6, guessing=0.2)
    monkeypatch.setattr(elpd, "CRITERIA", replace(elpd.CRITERIA, max_lpml_mcse=0))
    results = []
    for seed in range(12):
        sampler = sample_model(scores, "3pl-logit", seed)
        if (controls := sampler.compute_control_variates()) is not None:
            pair = [
                evaluate_estimate(sampler, elpd.estimate_from_all_draws(sampler, variates)).criteria
                for variates in (None, controls)
            ]
            results.append([(criteria.lpml, criteria.lpml_mcse) for criteria in pair])
    assert len(results) >= 8
    (plain_lpml, plain_mcse), (controlled_lpml, controlled_mcse) = np.transpose(results, (1, 2, 0))
    assert controlled_mcse.mean() < 0.6 * plain_mcse.mean()
    assert 0.5 < controlled_lpml.std(ddof=1) / controlled_mcse.mean() < 1.7
    assert controlled_lpml.mean() == pytest.approx(
        plain_lpml.mean(), abs=3 * plain_mcse.mean() / len(results) ** 0.5
    )
