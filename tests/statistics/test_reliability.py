"""The reliability of the total, and the summary's sentences about it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ogive.data.matrix import ResponseMatrix
from ogive.pipeline.exam_summary import summarise_exam
from ogive.pipeline.item_statistics import build_item_statistics
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from ogive.statistics.classical.reliability import estimate_reliability
from tests.support.exams import simulate_scores
from tests.support.reliability_scenarios import SCENARIOS, get_bias_limit, simulate_scenario


def summarise_scores(scores):
    return summarise_exam(compute_classical_analysis(ResponseMatrix.from_scores(np.asarray(scores))), None)


def test_a_one_factor_covariance_matrix_gives_mcdonalds_omega():
    loadings, errors = np.array([0.3, 0.2, 0.25, 0.4, 5]), np.array([0.15, 0.2, 0.2, 0.1, 9])

    def compute_omega(selection):
        return loadings[selection].sum() ** 2 / (loadings[selection].sum() ** 2 + errors[selection].sum())

    estimate = estimate_reliability(np.outer(loadings, loadings) + np.diag(errors), 1000, np.full(5, np.nan))
    assert estimate.congeneric == pytest.approx(compute_omega(np.arange(5)))
    assert_allclose(estimate.congeneric_without, [compute_omega(np.arange(5) != index) for index in range(5)])
    assert estimate.alpha < estimate.congeneric - 0.3


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_mean_reliability_matches_the_parallel_forms_correlation(scenario):
    class_sizes = (25, 1000)
    for class_size, results in zip(class_sizes, simulate_scenario(scenario, 30, class_sizes), strict=True):
        truth, headline, _ = results.mean(axis=0)
        assert headline == pytest.approx(truth, abs=get_bias_limit(scenario, class_size))


def test_duplicate_items_count_as_one_weighted_item():
    scores = simulate_scores(300, 6, 1)
    repeated = summarise_scores(np.c_[scores, scores[:, [0] * 4]])
    weighted = summarise_scores(scores * [5, 1, 1, 1, 1, 1])
    assert repeated.reliability == pytest.approx(weighted.reliability)
    assert repeated.reliability < repeated.alpha - 0.2
    assert "count as one" in repeated.reliability_text


def test_alpha_without_an_item_is_that_of_the_total_with_blanks_as_zero():
    scores = simulate_scores(100, 8, 1)
    scores[np.random.default_rng(0).random(scores.shape) < 0.1] = -1
    rest = np.maximum(scores[:, 1:], 0)
    expected = 7 / 6 * (1 - rest.var(axis=0).sum() / rest.sum(axis=1).var())
    [first, *_] = build_item_statistics(compute_classical_analysis(ResponseMatrix.from_scores(scores)))
    assert first.alpha_without == pytest.approx(expected, abs=1e-6)


ALTERNATING = np.arange(60)[:, None] % 2
NOISY_COPIES = ALTERNATING.repeat(5, axis=0) ^ (np.random.default_rng(0).random((300, 10)) < 0.02)


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        (simulate_scores(2, 10, 1), "2 students are too few to say"),
        (np.tri(5, 10, dtype=int), "5 students are too few to say"),
        (np.zeros((60, 10), int), "Every student scored zero"),
        (np.ones((60, 10), int), "Every student got full marks"),
        (np.c_[ALTERNATING, 1 - ALTERNATING], "Every student got the same score"),
        (np.c_[ALTERNATING, np.ones((60, 9), int)], "Only one question tells students apart"),
        (ALTERNATING.repeat(10, axis=1), "The questions repeat each other"),
        (ALTERNATING[:12].repeat(10, axis=1), "The questions repeat each other"),
        (NOISY_COPIES, "The questions repeat each other"),
    ],
)
def test_degenerate_exams_get_a_reason_and_no_reliability(scores, expected):
    exam = summarise_scores(scores)
    assert exam.reliability is exam.score_error is None
    assert expected in exam.reliability_text


@pytest.mark.parametrize(("person_count", "expected"), [(15, False), (200, True)])
def test_only_a_large_class_supports_decisions(person_count, expected):
    exam = summarise_scores(simulate_scores(person_count, 100, 1))
    assert exam.reliability > 0.9
    assert ("steady enough for decisions" in exam.reliability_text) == expected
