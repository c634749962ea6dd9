import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from arviz_stats.base import array_stats

from ogive.data.matrix import TEXT, Item, ResponseMatrix
from ogive.irt.inference.nuts import NutsSampler
from ogive.irt.inference.split_hmc import SplitHmcSampler
from ogive.pipeline.fitting import fit_model
from ogive.schemas.models import list_default_models
from ogive.schemas.options import AnalysisOptions
from tests.support.exams import apply_booklet_design, simulate_scores
from tests.support.grid_error import compute_grid_error
from tests.support.reference import fit_scores, load_scores

SCORES = simulate_scores(300, 10, seed=1)


def test_seeded_result_is_independent_of_thread_count():
    scores = simulate_scores(3000, 30, seed=1)
    first, repeated, other_seed = (
        fit_scores(scores, "2pl-logit", threads, seed=seed) for threads, seed in ((1, 4), (2, 4), (1, 5))
    )
    assert np.array_equal(first.draws["slope"], repeated.draws["slope"])
    assert first.fit.criteria == repeated.fit.criteria
    assert not np.array_equal(first.draws["slope"], other_seed.draws["slope"])


def test_new_process_reproduces_draws_without_importing_pymc():
    expected = fit_scores(SCORES, "3pl-logit").draws["slope"].sum(dtype=float)
    code = (
        "import sys; from tests.support.exams import simulate_scores;"
        "from tests.support.reference import fit_scores;"
        "draws = fit_scores(simulate_scores(300, 10, seed=1), '3pl-logit').draws;"
        "print(draws['slope'].sum(dtype=float), 'pymc' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        str(expected),
        "False",
    ]


def test_sampling_reaches_min_ess_and_diagnostics_match_arviz():
    record = fit_scores(SCORES, "2pl-logit", sampling={"min_ess": 5000})
    values = np.moveaxis(
        np.concatenate([record.draws["slope"], record.draws["intercepts"][..., 0]], axis=2), 2, 0
    )
    expected_ess = min(
        array_stats.ess(values).min(), array_stats.ess(values, method="tail", prob=(0.05, 0.95)).min()
    )
    assert record.fit.convergence.converged
    assert 5000 <= record.fit.convergence.min_ess == pytest.approx(expected_ess, rel=0.01)
    assert record.fit.convergence.max_rhat == pytest.approx(array_stats.rhat(values).max(), abs=1e-4)


def test_fit_stopped_at_max_draws_is_not_converged():
    convergence = fit_scores(
        SCORES, "3pl-logit", sampling={"min_ess": 2000, "max_draws": 100}
    ).fit.convergence
    assert (convergence.converged, convergence.draws) == (False, 100)


def test_poor_mixing_escalates_to_nuts(monkeypatch):
    baseline = fit_scores(SCORES, "2pl-logit").fit

    def shrink_proposal(sampler):
        sampler.approximation = replace(sampler.approximation, factor=sampler.approximation.factor / 20)

    monkeypatch.setattr(SplitHmcSampler, "warm_up", shrink_proposal)
    monkeypatch.setattr(
        SplitHmcSampler,
        "escalate",
        lambda sampler, _: NutsSampler(sampler.posterior, sampler.approximation, sampler.rng, sampler.tuning),
    )
    escalated = fit_scores(SCORES, "2pl-logit").fit
    assert (escalated.method.sampler, escalated.convergence.converged) == ("nuts", True)
    for actual, expected in zip(escalated.items, baseline.items, strict=True):
        assert abs(actual.slope.mean - expected.slope.mean) < 0.15 * expected.slope.sd
        assert actual.slope.sd == pytest.approx(expected.slope.sd, rel=0.15)


def test_coarse_grid_is_refined(monkeypatch):
    scores = simulate_scores(400, 20, seed=2, slopes=np.linspace(2, 6, 20))
    monkeypatch.setattr("ogive.irt.quadrature.grid.compute_spacing", lambda *_: 1.0)
    record = fit_scores(scores, "2pl-logit", priors="paper")
    assert record.fit.method.grid_spacing < 0.3
    assert compute_grid_error(record, scores) < 0.05


def test_progress_callback_can_interrupt_fit():
    def interrupt_sampling(stage, fraction_done):
        if stage == "Sampling":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit_model(ResponseMatrix.from_scores(SCORES), "rasch", AnalysisOptions(), interrupt_sampling)


@pytest.mark.slow
@pytest.mark.parametrize("dataset_name", ["lsat6", "ecpe", "pisa2012_usa_math_booklets"])
def test_real_exams_converge(shared, dataset_name):
    for model in ("rasch", "2pl-probit", "3pl-logit"):
        result = fit_scores(load_scores(shared, dataset_name), model, threads=2).fit
        assert result.convergence.converged
        assert result.criteria.lpml_mcse < 0.5


def build_edge_case_exams():
    extreme = simulate_scores(60, 8, seed=1)
    extreme[0], extreme[1], extreme[2] = 0, 1, -1
    extreme[:, 0], extreme[:, 1], extreme[:, 2], extreme[:, 3] = 0, 1, -1, 0
    extreme[2], extreme[5, 3] = -1, 1
    reversed_item = simulate_scores(3000, 8, seed=2)
    reversed_item[:, 0] = 1 - reversed_item[:, 0]
    return {
        "extreme rows and columns": extreme,
        "class of 8": simulate_scores(8, 10, seed=1),
        "more items than persons": simulate_scores(6, 40, seed=1),
        "one person": simulate_scores(1, 5, seed=1),
        "one item": simulate_scores(50, 1, seed=1),
        "all correct": np.ones((20, 5), np.int8),
        "Guttman pattern": np.tri(30, 6, dtype=np.int8),
        "reversed item": reversed_item,
        "booklets": apply_booklet_design(simulate_scores(300, 50, seed=1), 10, seed=1),
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", build_edge_case_exams())
def test_edge_case_exams_give_finite_converged_results(name):
    scores = build_edge_case_exams()[name]
    has_responses = (scores >= 0).any(axis=1)
    for model in ("rasch", "2pl-logit", "3pl-probit"):
        record = fit_scores(scores, model)
        assert record.fit.convergence.converged, model
        assert "null" not in record.curves.model_dump_json()  # NaN is serialised as null
        assert np.isfinite([value for _, value in record.fit.criteria if isinstance(value, float)]).all()
        assert all(abs(item.intercept.mean) < 15 and item.slope.mean < 15 for item in record.fit.items)
        assert np.array_equal(np.abs(record.abilities.mean) < 4, has_responses)


def test_equal_totals_give_equal_abilities_with_uneven_category_scores():
    scores = np.hstack([simulate_scores(200, 4, seed=1), simulate_scores(200, 3, seed=1, category_count=3)])
    category_scores = [[0, 1]] * 3 + [[0, 2], [0, 0.5, 1], [0, 1, 2], [0, 1, 2]]
    items = [
        Item(name=f"Q{index}", categories=len(item_scores), marks=item_scores)
        for index, item_scores in enumerate(category_scores)
    ]
    record = fit_model(replace(ResponseMatrix.from_scores(scores), items=items), "pcm", AnalysisOptions())
    totals = sum(np.array(item_scores)[scores[:, index]] for index, item_scores in enumerate(category_scores))
    assert max(np.ptp(record.abilities.mean[totals == total]) for total in set(totals)) < 1e-4
    curves = zip(category_scores, record.curves.items, strict=True)
    expected_scores = [
        item_scores[curve.category] * np.array(curve.mean)
        for item_scores, item in curves
        for curve in item.categories
    ]
    np.testing.assert_allclose(record.curves.expected_score, sum(expected_scores), atol=2e-3)


@pytest.mark.parametrize("model", list_default_models(True))
def test_unobserved_category_gets_low_probability(model):
    scores = simulate_scores(200, 5, seed=1, category_count=4)
    scores[scores[:, 0] == 1, 0] = 0
    record = fit_scores(scores, model)
    assert record.fit.convergence.converged
    assert max(record.curves.items[0].categories[1].mean) < 0.03


def test_group_distributions_are_recovered_and_do_not_affect_abilities():
    is_focal = np.arange(2400) % 3 == 0
    ability = np.random.default_rng(7).normal(0.6 * is_focal, 1 + 0.3 * is_focal)
    scores = simulate_scores(2400, 15, seed=1, abilities=ability)
    scores[1] = scores[0]
    matrix = replace(
        ResponseMatrix.from_scores(scores), covariates={"g": np.where(is_focal, "b", "a").astype(TEXT)}
    )
    record = fit_model(matrix, "2pl-logit", AnalysisOptions(group="g"))
    reference, focal = record.fit.groups
    assert (reference.name, reference.mean, focal.persons) == ("a", None, 800)
    assert abs(focal.mean.mean - 0.6) < 3 * focal.mean.sd < 0.25
    assert abs(focal.sd.mean - 1.3) < 3 * focal.sd.sd < 0.25
    assert record.abilities.mean[0] == record.abilities.mean[1]
