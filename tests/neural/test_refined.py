import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import ogive
from ogive.data.matrix import ResponseMatrix
from ogive.neural.accuracy import compute_pooled_errors, estimate_exams
from ogive.neural.bayes_risk import compute_bayes_estimates
from ogive.neural.simulation import simulate_exams
from ogive.neural.simulation_plan import MAX_TRAINING_RESPONSES, plan_training_set
from ogive.pipeline.neural import apply_estimator
from ogive.schemas.neural import Design


def assert_near_bayes_risk(estimator, exam_count, max_ratio):
    design, rng = estimator.summary.design, np.random.default_rng(99)
    has_guessing = design.model == "3pl"
    test_exams = simulate_exams(rng, 600, design.persons, design.items, has_guessing, design.missing)
    estimates = estimate_exams(estimator.networks, test_exams.scores)
    means, medians = compute_bayes_estimates(test_exams.scores[:exam_count], has_guessing, 1500, rng)
    assert estimates.keys() == test_exams.parameters.keys()
    for name, true_values in test_exams.parameters.items():
        assert 0.87 <= compute_pooled_errors(estimates[name], true_values).coverage <= 0.93
        true_values, mean, median = (
            true_values[:exam_count],
            estimates[name].mean[:exam_count],
            estimates[name].median[:exam_count],
        )
        assert abs(median - true_values).mean() < max_ratio * abs(medians[name] - true_values).mean()
        assert np.linalg.norm(mean - true_values) < max_ratio * np.linalg.norm(means[name] - true_values)


@pytest.mark.slow
def test_error_is_within_5_percent_of_bayes_risk_on_paper_design(refined_estimator):
    assert_near_bayes_risk(refined_estimator, 60, 1.05)


@pytest.mark.slow
def test_3pl_error_is_near_bayes_risk_with_missing_responses():
    assert_near_bayes_risk(ogive.train_estimator(30, 10, model="3pl", missing=0.2, exams=3000), 150, 1.1)


def test_error_decreases_beyond_training_person_count(refined_estimator):
    exams = simulate_exams(np.random.default_rng(5), 12, 5000, 20)
    estimates = estimate_exams(refined_estimator.networks, exams.scores)
    errors = compute_pooled_errors(estimates["b"], exams.parameters["b"])
    assert errors.mab < refined_estimator.summary.errors["b"].mab / 4
    assert errors.coverage > 0.8


def test_estimates_are_invariant_to_person_and_item_order(refined_estimator, scores):
    original, reordered = (
        apply_estimator(refined_estimator, ResponseMatrix.from_scores(array))
        for array in (scores, scores[::-1, ::-1])
    )
    for name in ("a", "b", "theta"):
        assert getattr(original, name) == pytest.approx(getattr(reordered, name)[::-1], rel=1e-3, abs=1e-3)


@given(
    arrays(
        np.int8, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=40), elements=st.integers(-1, 1)
    )
)
def test_intervals_are_finite_and_ordered_for_any_responses(refined_estimator, responses):
    responses[:2, :2] = abs(responses[:2, :2])
    estimate = apply_estimator(refined_estimator, ResponseMatrix.from_scores(responses))
    for name, quantiles in estimate.intervals.items():
        is_answered = (responses >= 0).any(1 if name == "theta" else 0)
        lower, median, upper = np.array([quantiles.lower, quantiles.median, quantiles.upper], float)
        assert (np.isfinite(median) == is_answered).all()
        assert ((lower < median) & (median < upper))[is_answered].all()


@given(st.integers(10, 2_000_000), st.integers(3, 2000), st.floats(0, 0.99))
def test_training_set_is_bounded_for_every_design(persons, items, missing):
    plan = plan_training_set(Design(persons=persons, items=items, missing=missing))
    assert plan.exams >= 400
    assert plan.exams * plan.persons * plan.items <= MAX_TRAINING_RESPONSES
    assert 0 <= plan.missing <= missing + 1e-9
