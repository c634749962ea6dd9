from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import percentileofscore

from ogive.data.matrix import Item, ResponseMatrix
from ogive.pipeline.distributions import build_distributions
from ogive.pipeline.item_statistics import build_item_statistics
from ogive.pipeline.percentiles import build_percentile_table, look_up_percentiles
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from ogive.statistics.scores import count_score_proportions, interpolate_percentiles
from tests.support.exams import apply_booklet_design, simulate_scores
from tests.support.faulty_exams import simulate_four_option_exam


def build_matrix_with_points(scores, points):
    items = [
        Item(name=str(index), categories=len(item_points), marks=item_points)
        for index, item_points in enumerate(points)
    ]
    return replace(ResponseMatrix.from_scores(scores), items=items)


def test_fractional_points_are_used_unchanged():
    scores = np.c_[simulate_scores(200, 3, 1), simulate_scores(200, 2, 1, category_count=3)]
    matrix = build_matrix_with_points(scores, [[0, 1], [0, 1], [0, 2], [0, 0.5, 1], [0, 1.5, 3]])
    points = scores * [1, 1, 2, 0.5, 1.5]
    classical, total = compute_classical_analysis(matrix), points.sum(axis=1)
    assert_allclose(classical.raw_score, total)
    assert_allclose(classical.max_raw_score, 8)
    assert classical.alpha == pytest.approx(5 / 4 * (1 - points.var(axis=0).sum() / total.var()))
    assert_allclose(
        classical.rest_correlation,
        [np.corrcoef(item_points, total - item_points)[0, 1] for item_points in points.T],
    )
    assert not classical.totals.sums.in_points


def test_weighted_binary_items_count_one_in_raw_score_and_points_in_total():
    matrix = build_matrix_with_points(np.array([[1, 0], [1, 1], [-1, 1]]), [[0, 2], [0, 5]])
    assert compute_classical_analysis(matrix).raw_score.tolist() == [1, 2, 1]
    sums = compute_classical_analysis(matrix).totals.sums
    assert (sums.total.tolist(), sums.max_total.tolist()) == ([2, 7, 5], [7, 7, 7])


def test_ratings_count_from_zero():
    matrix = build_matrix_with_points(np.array([[0, 2], [1, 1], [2, 2]]), [[1, 2, 3]] * 2)
    assert compute_classical_analysis(matrix).raw_score.tolist() == [2, 2, 4]
    assert compute_classical_analysis(matrix).totals.sums.total.tolist() == [4, 4, 6]


def test_booklet_statistics_use_all_responses_to_an_item():
    scores = simulate_scores(30_000, 60, 1)
    booklet_scores = apply_booklet_design(scores, 20, 1)
    booklets = compute_classical_analysis(ResponseMatrix.from_scores(booklet_scores))
    assert booklets.response_counts.tolist() == (booklet_scores >= 0).sum(axis=0).tolist()
    assert_allclose(booklets.pass_rate, np.ma.masked_less(booklet_scores, 0).mean(axis=0))
    forms = [
        compute_classical_analysis(ResponseMatrix.from_scores(scores[:, start : start + 20]))
        for start in (0, 20, 40)
    ]
    assert booklets.alpha == pytest.approx(np.mean([form.alpha for form in forms]), abs=0.01)
    assert_allclose(
        booklets.rest_correlation, np.concatenate([form.rest_correlation for form in forms]), atol=0.04
    )


def test_option_statistics_match_numpy_correlations():
    matrix = simulate_four_option_exam(600, 1)
    classical = compute_classical_analysis(matrix)
    rest = matrix.scores[:, 1:].sum(axis=1)
    options = build_item_statistics(classical)[0].options
    for index, option in enumerate(options):
        is_chosen = matrix.answers[:, 0] == index
        assert option.count == is_chosen.sum()
        assert option.rest_correlation == pytest.approx(np.corrcoef(is_chosen, rest)[0, 1], abs=1e-5)
    curves = build_distributions(classical).options[0]
    assert_allclose(
        np.dot(curves.shares, curves.band_persons), [option.count for option in options], atol=0.1
    )
    key_curve = curves.shares[[option.kind for option in options].index("key")]
    assert key_curve[-1] > key_curve[len(key_curve) // 2] > key_curve[0]


def test_percentiles_match_scipy():
    raw_score, max_raw_score = simulate_scores(80, 10, 1).sum(axis=1).astype(float), np.full(80, 10.0)
    new_scores = np.arange(-1, 12, 0.5)
    table_percentiles = look_up_percentiles(build_percentile_table(raw_score), new_scores)
    assert_allclose(table_percentiles, percentileofscore(raw_score, new_scores, "mean"))
    new_scores = np.arange(11.0)
    interpolated_percentiles = interpolate_percentiles(
        count_score_proportions(raw_score, max_raw_score, True), new_scores, np.full(11, 10)
    )
    assert_allclose(interpolated_percentiles, percentileofscore(raw_score, new_scores, "mean"))
