"""The Gibbs sampler against importance sampling from the prior, calibration and the marginal path."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import kstest

from ogive.irt.conditional import tiles
from ogive.irt.inference.gibbs.sampler import GibbsSampler
from ogive.irt.inference.sampler import SamplingSettings
from ogive.irt.inference.selection import ExamShape, uses_gibbs
from ogive.irt.models.model import Model
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.models.response_data import ResponseData
from ogive.irt.parallel import map_serially, open_thread_pool
from ogive.irt.tuning import CONDITIONAL, SAMPLER
from ogive.schemas.models import MODELS
from ogive.schemas.priors import PRIOR_SETS, Priors
from tests.support.exams import simulate_scores
from tests.support.prior_draws import (
    compute_paired_probabilities,
    sample_abilities,
    sample_prior,
    sample_scores,
)
from tests.support.reference import fit_scores, stack_parameters

PRIORS = PRIOR_SETS | {
    "learned": Priors(item_population="learned"),
    "changed": Priors(
        item_population="learned",
        intercept_mean=1,
        intercept_shared_sd=0,
        log_slope_mean=0.4,
        log_slope_shared_sd=0,
    ),
}


def sample_trace(model, priors, data, draw_count, chain_count=4, seed=0, parallel_map=map_serially):
    settings = SamplingSettings(seed, 400, draw_count, tuning=replace(SAMPLER, chain_count=chain_count))
    definition = Model.build(MODELS[model], priors, data)
    sampler = GibbsSampler(definition, settings, np.random.default_rng(seed), parallel_map, lambda *_: None)
    sampler.compile()
    sampler.start()
    return sampler.trace


def stack_quantities(parameters, abilities):
    arrays = {name: values for name, values in sorted(parameters.arrays.items()) if name != "item_population"}
    log_slope_spread = np.log(parameters.slope).std(axis=1).round(4)
    return np.vstack(
        [stack_parameters(ModelParameters(parameters.spec, arrays)), abilities.T, log_slope_spread]
    )


@pytest.mark.parametrize(
    ("model", "priors_name", "group_count"),
    [
        ("rasch", "pooled", 2),
        ("1pl-probit", "learned", 1),
        ("2pl-logit", "learned", 2),
        ("2pl-probit", "paper", 1),
        ("3pl-probit", "pooled", 1),
        ("4pl-logit", "changed", 1),
        ("pcm", "learned", 1),
        ("gpcm-3pl", "pooled", 1),
        ("graded", "learned", 1),
    ],
)
def test_posterior_matches_importance_sampling(model, priors_name, group_count):
    """On so few responses the prior is a good proposal, and a wrong Jacobian or hyperprior shows most."""
    spec, rng, groups = MODELS[model], np.random.default_rng(1), np.arange(4) % group_count
    priors = PRIORS[priors_name].model_copy(update={"step_sd": 1.2})
    category_counts = np.array([2, 2, 3 if spec.partial_credit else 2])
    scores = np.minimum([[1, 1, 2], [0, -1, 1], [-1, 0, -1], [-1, 0, -1]], category_counts - 1).astype(
        np.int8
    )
    weights = np.array([1, 2, 1])
    category_scores = np.minimum(np.arange(3), category_counts[:, None] - 1) * weights[:, None]
    data = ResponseData(
        scores,
        category_counts,
        None,
        groups,
        custom_category_scores=category_scores if model == "pcm" else None,
    )
    trace = sample_trace(model, priors, data, 300, chain_count=32)
    actual = stack_quantities(
        trace.parameters, trace.abilities.values[:, np.argsort(trace.abilities.persons)]
    )

    slope_weights = weights if model == "pcm" else 1
    prior = sample_prior(spec, priors, category_counts, 100_000, rng, group_count, slope_weights)
    abilities = sample_abilities(prior, groups, rng)
    likelihood = np.prod(
        [
            compute_paired_probabilities(prior, item, abilities[:, person])[scores[person, item]]
            for person, item in np.argwhere(scores >= 0)
        ],
        axis=0,
    )
    is_estimated = np.ptp(actual, axis=1) > 1e-3
    bounds = np.quantile(actual[is_estimated], [0.1, 0.5, 0.9], axis=1)
    expected = stack_quantities(prior, abilities)[is_estimated]
    errors = (expected < bounds[..., None]) @ likelihood / likelihood.sum() - np.array([[0.1], [0.5], [0.9]])
    assert (abs(errors).max(axis=1) < [0.025, 0.04, 0.025]).all()


@pytest.mark.slow
def test_true_values_have_uniform_ranks():
    rng, ranks = np.random.default_rng(2), []
    for seed, model in enumerate(["2pl-logit", "3pl-probit", "graded", "gpcm-3pl"] * 6):
        category_counts = np.array([2, 2, 3 if MODELS[model].partial_credit else 2] * 4)
        truth = sample_prior(MODELS[model], PRIORS["learned"], category_counts, 1, rng)
        abilities = rng.normal(size=20)
        data = ResponseData(sample_scores(truth, abilities, rng), category_counts)
        trace = sample_trace(model, PRIORS["learned"], data, 50, seed=seed)
        pairs = (
            (trace.parameters.slope[:, 0], truth.slope[0, 0]),
            (trace.parameters.intercepts[:, -1, 0], truth.intercepts[0, -1, 0]),
            (trace.abilities.values[:, 0], abilities[0]),
        )
        ranks += [np.mean(draws < value) for draws, value in pairs]
    assert kstest(ranks, "uniform").pvalue > 0.01


def test_draws_depend_on_seed_and_not_on_threads_or_sparsity(monkeypatch):
    scores = simulate_scores(50, 40, seed=1)
    scores[::3, ::2] = -1
    data = ResponseData(scores, np.full(40, 2))

    def sample_slopes(**arguments):
        return sample_trace("2pl-logit", PRIORS["learned"], data, 4, **arguments).parameters.slope

    expected = sample_slopes()
    assert not np.array_equal(sample_slopes(seed=1), expected)
    monkeypatch.setattr(tiles, "CONDITIONAL", replace(CONDITIONAL, min_responses_per_thread=1000))
    with open_thread_pool(3) as parallel_map:
        assert np.array_equal(sample_slopes(parallel_map=parallel_map), expected)
    monkeypatch.setattr(tiles, "CONDITIONAL", replace(CONDITIONAL, max_sparse_density=1))
    np.testing.assert_allclose(sample_slopes(), expected, rtol=1e-3)


@pytest.mark.parametrize(("person_count", "item_count", "unit"), [(200, 20, "person"), (20, 30, "response")])
def test_fit_matches_marginal_path(person_count, item_count, unit):
    scores = simulate_scores(person_count, item_count, seed=3)
    scores[0], scores[1], scores[2, ::2], scores[3:, 0] = -1, 1, -1, 0
    actual, expected = (fit_scores(scores, "2pl-logit", sampler=sampler) for sampler in ("gibbs", "marginal"))
    assert (actual.fit.method.sampler, expected.fit.method.sampler) == ("gibbs", "rotation")
    assert actual.fit.convergence.converged
    assert actual.fit.criteria.unit == expected.fit.criteria.unit == unit
    for name, tolerance in {"lpml": 1.5, "waic": 3, "dic": 6, "dic_marginal": 3, "lpml_se": 0.5}.items():
        assert getattr(actual.fit.criteria, name) == pytest.approx(
            getattr(expected.fit.criteria, name), abs=tolerance
        )
    for item, expected_item in zip(actual.fit.items, expected.fit.items, strict=True):
        assert abs(item.slope.mean - expected_item.slope.mean) < 0.2 * expected_item.slope.sd
        assert item.intercept.sd == pytest.approx(expected_item.intercept.sd, rel=0.15)
    np.testing.assert_allclose(actual.abilities.mean, expected.abilities.mean, atol=0.07)
    np.testing.assert_allclose(
        actual.abilities.ranks[0], expected.abilities.ranks[0], atol=0.1 * person_count
    )


@pytest.mark.parametrize(
    "scores",
    [[[1, 0, 1]], [[1], [0], [1]], np.ones((5, 4)), np.tri(20, 6), [[1, -1, -1], [-1, -1, -1], [-1, 0, -1]]],
    ids=["one person", "one item", "all correct", "Guttman pattern", "empty row and column"],
)
def test_degenerate_exams_give_finite_moving_chains(scores):
    scores = np.array(scores, np.int8)
    trace = sample_trace(
        "2pl-logit", PRIORS["learned"], ResponseData(scores, np.full(scores.shape[1], 2)), 50
    )
    assert np.isfinite(stack_parameters(trace.parameters)).all()
    assert np.isfinite(trace.log_density).all()
    assert trace.parameters.slope.reshape(4, 50, -1).std(axis=1).min() > 0.01


@pytest.mark.slow
def test_abilities_are_standard_with_items_unlike_fixed_prior():
    rng = np.random.default_rng(4)
    abilities, slopes = rng.normal(size=(40, 1)), rng.lognormal(0.3, 0.7, 1100)
    scores = (rng.random((40, 1100)) < expit(slopes * (abilities + rng.normal(1.2, 0.5, 1100)))).astype(
        np.int8
    )
    record = fit_scores(scores, "2pl-logit")
    assert (record.fit.method.sampler, record.fit.convergence.converged) == ("gibbs", True)
    assert record.abilities.mean.mean() == pytest.approx(0, abs=0.1)
    assert record.abilities.mean.std() == pytest.approx(1, abs=0.1)
    assert record.fit.item_population.correlation.lower > 0.5
    # The scale's own uncertainty is at least that of the mean of 40 abilities.
    assert record.abilities.sd.min() > 0.9 / 40**0.5
    true_ranks = np.argsort(np.argsort(-abilities[:, 0])) + 1
    _, lower, upper = record.abilities.ranks
    assert np.mean((lower <= true_ranks) & (true_ranks <= upper)) > 0.85
    assert np.median(upper - lower) < 8


@pytest.mark.parametrize(
    ("person_count", "item_count", "density", "expected"),
    [
        (548, 16, 1, False),
        (28, 28, 1, False),
        (1_000_000, 60, 1, False),
        (30, 400, 1, True),
        (20_000, 1000, 0.1, True),
    ],
)
def test_auto_sampler_follows_shape(person_count, item_count, density, expected):
    shape = ExamShape(person_count, item_count, density * person_count * item_count, density < 1)
    assert uses_gibbs(shape, False, "auto") == expected
    assert [uses_gibbs(shape, False, choice) for choice in ("gibbs", "marginal", "nuts")] == [
        True,
        False,
        False,
    ]


@pytest.mark.slow
def test_ordinary_exam_does_not_import_generated_kernels():
    code = (
        "import sys; from tests.support.exams import simulate_scores;"
        "from tests.support.reference import fit_scores;"
        "fit_scores(simulate_scores(25, 40, seed=1), '2pl-logit');"
        "print([name for name in sys.modules if 'irt.conditional' in name or 'gibbs' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.slow
def test_steps_that_share_a_difficulty_give_no_correlation_with_slopes():
    rng = np.random.default_rng(5)
    abilities, difficulties = rng.normal(size=(40, 1, 1)), rng.normal(size=(300, 1))
    logits = np.insert((abilities - difficulties - [-0.5, 0.5]).cumsum(axis=2), 0, 0, axis=2)
    scores = (logits + rng.gumbel(size=logits.shape)).argmax(axis=2).astype(np.int8)
    trace = sample_trace("gpcm", PRIORS["learned"], ResponseData(scores, np.full(300, 3)), 100)
    correlations_by_chain = trace.parameters["item_population"][:, -1].reshape(4, -1).mean(axis=1)
    assert abs(correlations_by_chain).max() < 0.3
    assert trace.abilities.values.std() == pytest.approx(1, abs=0.1)
