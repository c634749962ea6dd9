"""Fits compared with other software: PyMC's sampler on the joint model, and mirt."""

import json
from pathlib import Path

import numpy as np
import pymc as pm
import pytest

from ogive.pipeline.comparison import compare_fits
from ogive.schemas.models import MODELS, list_default_models
from tests.support.exams import simulate_scores
from tests.support.joint_model import build_joint_model
from tests.support.reference import fit_scores, load_scores
from tests.support.reference_posteriors import REFERENCE_CASES, compute_error_ratios, load_references


@pytest.mark.slow
@pytest.mark.parametrize(("priors", "dataset_name"), REFERENCE_CASES)
def test_fits_match_reference_posteriors(shared, priors, dataset_name):
    references = load_references(shared, priors, dataset_name)
    assert references
    for model, reference in references.items():
        record = fit_scores(load_scores(shared, dataset_name), model, priors=priors)
        assert record.fit.convergence.converged, model
        ratios = compute_error_ratios(record, reference)
        assert max(ratios.values()) < 1, (model, ratios)


@pytest.mark.slow
def test_long_tailed_slope_has_stable_sd_over_seeds(shared):
    """80,000 draws give the first item's slope an SD of 0.29, with values up to 7."""
    scores = load_scores(shared, "pisa2018_can_math")
    for seed in range(1, 5):
        fit = fit_scores(scores, "3pl-logit", priors="paper", seed=seed).fit
        assert fit.items[0].slope.sd == pytest.approx(0.29, rel=0.2), seed


@pytest.mark.slow
def test_imprecise_sd_lengthens_chains(monkeypatch):
    scores = simulate_scores(300, 6, seed=1)
    baseline = fit_scores(scores, "rasch").fit.convergence.draws
    monkeypatch.setattr("ogive.irt.inference.diagnostics.estimate_sd_errors", lambda _: np.array([0.3]))
    assert fit_scores(scores, "rasch").fit.convergence.draws == 4 * baseline


@pytest.mark.slow
def test_recommendation_is_stable_over_seeds(shared):
    scores = load_scores(shared, "pisa2018_can_math")
    for seed in range(10):
        records = {model: fit_scores(scores, model, seed=seed) for model in list_default_models(False)}
        assert compare_fits(list(records.values()))[1] == "2pl-logit"


@pytest.mark.slow
def test_fit_matches_pymc_joint_model():
    scores = simulate_scores(60, 5, seed=3)
    with build_joint_model(MODELS["2pl-logit"], scores):
        trace = pm.sample(
            1500, tune=500, chains=2, cores=1, random_seed=1, progressbar=False, target_accept=0.9
        )
    record = fit_scores(scores, "2pl-logit", priors="paper")
    log_slope, intercept = np.log(record.draws["slope"]), record.draws["intercepts"][..., 0]
    for pymc_draws, mean, sd in (
        (np.log(trace.posterior["slope"].values), log_slope.mean((0, 1)), log_slope.std((0, 1))),
        (trace.posterior["intercept"].values, intercept.mean((0, 1)), intercept.std((0, 1))),
        (trace.posterior["ability"].values, record.abilities.mean, record.abilities.sd),
    ):
        assert np.abs((mean - pymc_draws.mean((0, 1))) / sd).max() < 0.15
        np.testing.assert_allclose(sd, pymc_draws.std((0, 1)), rtol=0.12)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["gpcm", "graded"])
def test_mixed_format_fit_matches_mirt(shared, model):
    """The file holds mirt 1.46.1's estimates for czmatura_mixed, by item: the slope, then the intercepts."""
    expected = json.loads(Path(__file__).with_name("mirt_czmatura.json").read_text())[model]
    result = fit_scores(load_scores(shared, "czmatura_mixed"), model, threads=2).fit
    assert result.convergence.converged
    for item, values in zip(result.items, expected, strict=True):
        for estimate, value in zip([item.slope, *(item.intercepts or [item.intercept])], values, strict=True):
            assert abs(estimate.mean - value) < 0.5 * estimate.sd
