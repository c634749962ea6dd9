"""Totals and their statistics use the exact marks of an item whose categories are bands."""

import numpy as np
import pytest

from ogive.data.matrix import ResponseMatrix
from ogive.importing.reader import read, read_bytes
from ogive.pipeline.exam_summary import summarise_exam
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from ogive.statistics.classical.totals import compute_totals

ESSAY_MARKS = {
    "integers": (56, np.arange(57)),
    "hundredths": (10, np.arange(0, 1001, 7) / 100),
    "consecutive hundredths": (1, np.arange(101) / 100),
    "top band only": (100, np.arange(900, 1001) / 10),
    "thirds": (20, np.arange(61) / 3),
}


def simulate_points(case):
    max_points, marks = ESSAY_MARKS[case]
    rng = np.random.default_rng(0)
    proportions = np.linspace(0.1, 0.9, len(marks))
    return max_points, np.c_[rng.random((len(marks), 5)) < proportions[:, None], marks].astype(float)


def write_csv(max_points, points):
    rows = [f"s{index}," + ",".join(f"{value:.10g}" for value in row) for index, row in enumerate(points)]
    return "\n".join([f"id,Q1,Q2,Q3,Q4,Q5,Essay /{max_points}", *rows]).encode()


@pytest.mark.parametrize("case", ESSAY_MARKS)
def test_class_statistics_use_exact_marks(case):
    max_points, points = simulate_points(case)
    matrix = ResponseMatrix.from_bytes(read_bytes(write_csv(max_points, points)).require_matrix().to_bytes())
    assert list(matrix.extra_points) == ["Essay"]
    assert matrix.items[-1].categories > 2
    classical, expected = compute_classical_analysis(matrix), points.sum(axis=1)
    summary = summarise_exam(classical, None)
    np.testing.assert_allclose(classical.totals.sums.total, expected, atol=1e-6, rtol=0)
    np.testing.assert_allclose(classical.totals.sums.raw_score, expected, atol=1e-6, rtol=0)
    np.testing.assert_allclose(classical.sd, points.std(axis=0, ddof=1))
    assert classical.pass_rate[-1] == pytest.approx(points[:, -1].mean() / max_points)
    assert summary.mean_score == pytest.approx(expected.mean())
    assert summary.alpha == pytest.approx(1.2 * (1 - points.var(axis=0).sum() / expected.var()), abs=1e-4)
    expected_error = expected.std(ddof=1) * np.sqrt(1 - summary.reliability)
    assert summary.score_error == pytest.approx(expected_error, rel=1e-3)


@pytest.mark.parametrize("case", ESSAY_MARKS)
def test_late_students_get_exact_totals(case):
    max_points, points = simulate_points(case)
    matrix = read_bytes(write_csv(max_points, points)).require_matrix()
    for persons in ([7], slice(None)):
        late = read_bytes(write_csv(max_points, points[persons]), rules=matrix.scoring_rules).require_matrix()
        np.testing.assert_array_equal(late.scores, matrix.scores[persons])
        np.testing.assert_allclose(compute_totals(late).sums.total, points[persons].sum(axis=1), atol=1e-6)


def test_group_column_adds_no_extra_points():
    max_points, points = simulate_points("integers")
    matrix = read_bytes(write_csv(max_points, points)).require_matrix().with_covariate("Essay")
    np.testing.assert_array_equal(compute_totals(matrix).sums.total, points[:, :-1].sum(axis=1))


def test_heavy_essay_totals_equal_row_sums(shared):
    path = shared / "cases/analysis/heavy_essay.csv"
    expected = np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(1, 12)).sum(axis=1)
    assert expected[1] == 7
    np.testing.assert_array_equal(compute_totals(read(path).require_matrix()).sums.total, expected)
