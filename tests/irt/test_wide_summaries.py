"""Abilities by windows, criteria by response, ranks and the convergence rule for many items."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from arviz_stats.base import array_stats
from scipy.special import log_expit, logsumexp, softmax
from scipy.stats import kstest, norm

from ogive.data.arrays import Abilities
from ogive.irt.criteria import responses
from ogive.irt.inference.convergence import ConvergenceCheck
from ogive.irt.inference.sampler import AbilityDraws, SamplingSettings, Trace
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.parallel import map_serially
from ogive.irt.quadrature.abilities import estimate_abilities, sample_plausible_values
from ogive.irt.quadrature.integration import compute_person_log_likelihood
from ogive.irt.quadrature.ranks import summarize_ranks
from ogive.irt.tuning import CRITERIA
from ogive.schemas.models import MODELS
from ogive.schemas.priors import PRIOR_SETS
from tests.support import reference
from tests.support.prior_draws import compute_paired_probabilities, sample_prior, sample_scores


def build_scale_draws(model, category_counts, draw_count, rng):
    """Return draws of one exam that differ in the origin and unit of ability, as a wide fit's do."""
    one_draw = sample_prior(MODELS[model], PRIOR_SETS["pooled"], category_counts, 1, rng)
    draws = one_draw.select_draws(np.zeros(draw_count, int))
    moved = draws.rescale(rng.normal(0, 0.07, (draw_count, 1)), rng.lognormal(0, 0.05, (draw_count, 1)))
    return one_draw, draws.replace(slope=moved.slope, intercepts=moved.intercepts)


def test_abilities_of_long_exam_match_fine_grid():
    rng = np.random.default_rng(1)
    one_draw, draws = build_scale_draws("2pl-logit", np.full(14_000, 2), 3, rng)
    scores = sample_scores(one_draw, np.array([0.3, -1.5, 0, 0, 0]), rng)
    scores[2], scores[3, 5:], scores[4] = 1, -1, -1
    actual, log_likelihood = estimate_abilities(draws, scores), compute_person_log_likelihood(draws, scores)
    assert np.isnan(actual.mean[4])
    assert actual.sd[0] < 0.1
    for person, person_scores in enumerate(scores[:4]):
        items = person_scores >= 0
        nodes = actual.mean[person] + actual.sd[person] * np.linspace(-7, 7, 141)
        linear = draws.slope[:, items, None] * nodes + draws.intercepts[:, items]
        joint = log_expit((2 * person_scores[items, None] - 1) * linear).sum(axis=1) + norm.logpdf(nodes)
        posterior, spacing = softmax(joint, axis=1).mean(axis=0), nodes[1] - nodes[0]
        mean = posterior @ nodes
        sd = np.sqrt(posterior @ (nodes - mean) ** 2)
        lower, upper = np.interp([0.025, 0.975], posterior.cumsum(), nodes + spacing / 2)
        summary = [values[person] for values in (actual.mean, actual.sd, actual.lower, actual.upper)]
        np.testing.assert_allclose(summary, [mean, sd, lower, upper], atol=0.04 * sd)
        np.testing.assert_allclose(
            log_likelihood[:, person], logsumexp(joint, axis=1) + np.log(spacing), atol=0.03
        )


@pytest.mark.parametrize("model", ["3pl-probit", "gpcm", "graded"])
def test_windows_match_reference_with_groups(model):
    rng = np.random.default_rng(2)
    category_counts = np.array([2, 2, 3 if MODELS[model].partial_credit else 2] * 70)
    one_draw = sample_prior(MODELS[model], PRIOR_SETS["pooled"], category_counts, 1, rng)
    one_draw = one_draw.replace(group_mean=np.array([[0, 0.8]]), group_sd=np.array([[1, 0.6]]))
    scores, groups = sample_scores(one_draw, rng.normal(size=6), rng), np.arange(6) % 2
    scores[:, 25:], scores[0, 3:] = -1, -1
    joint = reference.compute_joint_log_probability(one_draw, 0, scores, groups)
    posterior = softmax(joint, axis=1)
    np.testing.assert_allclose(
        compute_person_log_likelihood(one_draw, scores, groups)[0], logsumexp(joint, axis=1), atol=0.01
    )
    np.testing.assert_allclose(
        estimate_abilities(one_draw, scores, groups).mean, posterior @ reference.NODES, atol=0.004
    )
    values = sample_plausible_values(one_draw, scores, rng, groups, repeat_count=1500)
    edges = reference.NODES + (reference.NODES[1] - reference.NODES[0]) / 2
    levels = [
        np.interp(column, edges, masses.cumsum()) for column, masses in zip(values.T, posterior, strict=True)
    ]
    assert kstest(np.ravel(levels), "uniform").pvalue > 0.01


@pytest.mark.parametrize("max_array_cells", [0, 10**9], ids=["kernel", "arrays"])
@pytest.mark.parametrize("model", ["2pl-logit", "graded"])
def test_response_criteria_match_arviz(monkeypatch, model, max_array_cells):
    monkeypatch.setattr(responses, "CRITERIA", replace(CRITERIA, max_array_cells=max_array_cells))
    rng, draw_count = np.random.default_rng(3), 1000
    category_counts = np.array([2, 2, 3 if MODELS[model].partial_credit else 2] * 6)
    one_draw, draws = build_scale_draws(model, category_counts, draw_count, rng)
    abilities = rng.normal(rng.normal(size=12), 0.4, (draw_count, 12))
    scores = sample_scores(one_draw, abilities[0], rng)
    scores[rng.random(scores.shape) < 0.7] = -1
    persons, items = np.nonzero(scores >= 0)
    log_likelihood = np.log(
        [
            compute_paired_probabilities(draws, item, abilities[:, person])[scores[person, item]]
            for person, item in zip(persons, items, strict=True)
        ]
    )
    log_weights, pareto_k = array_stats.psislw(log_likelihood)
    expected = logsumexp(log_weights + log_likelihood, axis=1)
    actual = responses.sum_responses(draws, abilities, scores)
    np.testing.assert_allclose(actual.pointwise.lpml, np.bincount(persons, expected, 12), atol=0.03)
    np.testing.assert_allclose(actual.pointwise.item_lpml, np.bincount(items, expected, 18), atol=0.03)
    np.testing.assert_allclose(actual.log_likelihood, log_likelihood.sum(axis=0), atol=2e-3)
    assert np.nanmax(actual.pointwise.pareto_k) == pytest.approx(pareto_k.max(), abs=0.01)
    assert actual.lpml_se == pytest.approx(expected.std() * len(expected) ** 0.5, rel=0.01)
    lppd = logsumexp(log_likelihood, axis=1) - np.log(draw_count)
    lppd += log_likelihood.var(axis=1) / (2 * draw_count)  # the bias of a logarithm of a mean
    assert actual.waic == pytest.approx(-2 * np.sum(lppd - log_likelihood.var(axis=1, ddof=1)), abs=0.02)


def test_ranks_come_from_joint_draws_and_pool_equal_posteriors():
    rng = np.random.default_rng(4)
    means = np.array([2, np.nan, 0, 0, -2])
    persons = np.flatnonzero(np.isfinite(means))
    # The shared term makes the abilities' intervals overlap, and leaves their order alone.
    draws = means[persons] + rng.normal(0, 5, (400, 1)) + rng.normal(0, 0.1, (400, 4))
    ranks = summarize_ranks(draws, persons, Abilities(means, np.full(5, 5.0), means, means))
    np.testing.assert_array_equal(ranks[1:], [[1, np.nan, 2, 2, 4], [1, np.nan, 3, 3, 4]])
    assert ranks[0, 2] == ranks[0, 3]


@pytest.mark.parametrize(
    ("item_count", "shifted_item_count", "shift", "ability_shift", "expected"),
    [
        (1001, 10, 0.4, 0, True),
        (1001, 11, 0.4, 0, False),
        (1001, 1, 1.5, 0, False),
        (1001, 0, 0, 0.4, False),
        (1000, 1, 0.4, 0, False),
    ],
)
def test_convergence_relaxes_one_percent_of_many_items(
    item_count, shifted_item_count, shift, ability_shift, expected
):
    rng = np.random.default_rng(5)
    intercepts, abilities = (
        rng.normal(size=(4, 500, 1)).repeat(item_count, axis=2),
        rng.normal(size=(4, 500, 1)),
    )
    intercepts[0, :, :shifted_item_count] += shift
    abilities[0] += ability_shift
    parameters = ModelParameters.from_arrays(
        MODELS["1pl-logit"], np.ones((2000, item_count)), intercepts.reshape(2000, -1, 1)
    )
    block = SimpleNamespace(
        parameter="intercepts", fixed=np.zeros(item_count, bool), owners=[0], size=item_count
    )
    trace = Trace(parameters, np.zeros((4, 500), bool), None, AbilityDraws([0], abilities.reshape(2000, 1)))
    layout = SimpleNamespace(blocks={"intercept": block})
    summary = ConvergenceCheck(layout, trace, SamplingSettings(0, 400, 500), map_serially).summarize()
    assert summary.converged == expected
    assert summary.max_rhat > 1.01
