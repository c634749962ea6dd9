"""The statistics of exams with hundreds of items that need no fit."""

from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ogive.data.matrix import ResponseMatrix
from ogive.findings.collection import collect_findings
from ogive.irt.models.parameters import ModelParameters
from ogive.pipeline.preliminary import build_preliminary_record
from ogive.pipeline.result import build_analysis_result
from ogive.schemas.models import MODELS
from ogive.schemas.options import AnalysisOptions
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from ogive.statistics.classical.reliability import estimate_reliability
from ogive.statistics.fit.point_abilities import estimate_point_abilities
from ogive.statistics.linking import score_table
from ogive.statistics.pairs import ItemPairs, compute_pair_moments, label_components, screen_pairs
from tests.support.exams import apply_booklet_design, simulate_scores


def list_findings(scores):
    return collect_findings(
        compute_classical_analysis(ResponseMatrix.from_scores(scores)), is_preliminary=True
    )


def select_findings(scores, code):
    return [finding for finding in list_findings(scores) if finding.code == code]


def test_component_labels_match_scipy():
    first, second = np.random.default_rng(0).integers(500, size=(2, 400))
    _, expected = connected_components(
        coo_array((np.ones(400), (first, second)), shape=(500, 500)), directed=False
    )
    assert_array_equal(np.unique(label_components(500, first, second), return_inverse=True)[1], expected)


def test_pair_correlations_use_the_persons_who_answered_both():
    scores = apply_booklet_design(simulate_scores(300, 20, 1, category_count=3), 15, 1, cluster_size=5).T
    pairs = ItemPairs.list_all(20)
    expected = []
    for both in (scores[[later, earlier]] for later, earlier in zip(*pairs, strict=True)):
        expected.append(np.corrcoef(both[:, (both >= 0).all(axis=0)])[0, 1])
    assert_allclose(compute_pair_moments(pairs, scores, scores.__getitem__).correlation, expected, atol=1e-6)


def test_screen_keeps_dependent_pairs_when_persons_are_binned(monkeypatch):
    monkeypatch.setattr("ogive.statistics.pairs._SCREEN_OPERATION_BUDGET", 1)
    residuals = np.random.default_rng(0).standard_normal((500, 2000), np.float32)
    residuals[[130, 499]] += 0.4 * residuals[[129, 0]]
    assert {(130, 129), (499, 0)} <= set(zip(*screen_pairs(residuals), strict=True))


@pytest.mark.parametrize("person_count", [25, 400])
def test_reliability_matches_that_from_the_covariance_matrix(person_count):
    scores = simulate_scores(person_count, 300, 2, slopes=np.linspace(0.05, 0.6, 300))
    [estimate] = compute_classical_analysis(ResponseMatrix.from_scores(scores)).totals.reliabilities
    expected = estimate_reliability(np.cov(scores.T, bias=True), person_count, np.ones(300))
    assert estimate.alpha == pytest.approx(expected.alpha)
    assert_allclose(estimate.alpha_without, expected.alpha_without)
    assert estimate.congeneric == pytest.approx(expected.congeneric, abs=1e-3)


@pytest.mark.parametrize(
    ("person_count", "item_count", "response_count", "category_count"),
    [(10, 3000, 3000, 2), (30, 1000, 1000, 2), (200, 1400, 1400, 2), (200, 1400, 140, 2), (60, 600, 600, 4)],
)
def test_clean_exam_has_no_false_warning(person_count, item_count, response_count, category_count):
    for seed in range(2):
        scores = simulate_scores(person_count, item_count, seed, category_count=category_count)
        findings = list_findings(apply_booklet_design(scores, response_count, seed))
        assert {finding.code for finding in findings if finding.severity != "note"} <= {"weak_discrimination"}
        assert max(Counter(finding.code for finding in findings).values(), default=0) <= 22


def test_noise_has_no_reversed_item_and_no_reliability():
    scores = np.random.default_rng(0).integers(2, size=(2000, 250), dtype=np.int8)
    assert not select_findings(scores, "suspect_key")
    [estimate] = compute_classical_analysis(ResponseMatrix.from_scores(scores)).totals.reliabilities
    assert estimate.congeneric < 0.1


def test_copied_item_is_found_with_40_persons():
    scores = simulate_scores(40, 900, 1)
    correlation = np.corrcoef(scores.T, scores.sum(axis=1))[-1, :-1]
    source = np.argmin(abs(scores.mean(axis=0) - 0.5) + abs(correlation - 0.35))
    scores[:, -1] = scores[:, source]
    [finding] = select_findings(scores, "dependence")
    assert (finding.item, finding.related_items) == (f"Q{source + 1}", ["Q900"])
    assert finding.title == "Two questions give the same results"


def test_near_copies_are_joined_into_clusters():
    scores, rng = simulate_scores(200, 1400, 1), np.random.default_rng(0)
    source = np.argmin(abs(scores[:, :500].mean(axis=0) - 0.5))
    for copy in (700, 800, 1300):
        scores[:, copy] = scores[:, source] ^ (rng.random(200) < 0.05)
    [finding] = select_findings(scores, "dependence")
    assert (finding.item, finding.related_items) == (f"Q{source + 1}", ["Q701", "Q801", "Q1301"])


def test_steep_items_are_not_redundant():
    assert not select_findings(simulate_scores(1000, 300, 1, slopes=np.full(300, 5.0)), "dependence")


def test_many_reversed_items_are_pooled_into_one_short_finding():
    scores = simulate_scores(200, 1400, 1)
    scores[:, :150] = 1 - scores[:, :150]
    *single, pooled = sorted(select_findings(scores, "suspect_key"), key=lambda finding: finding.is_pooled)
    names = {finding.item for finding in single} | set(pooled.related_items)
    assert len(single) == 10
    assert len(names) >= 145
    assert names <= {f"Q{number}" for number in range(1, 151)}
    assert pooled.title.startswith(f"{len(names) - 10} more questions")
    assert len(pooled.message) < 100


def test_extreme_item_finding_states_the_pass_rate():
    scores = simulate_scores(400, 10, 1)
    scores[:, 0] = np.arange(400) >= 8
    assert select_findings(scores, "too_easy")[0].message.startswith("Of 400 students, 98% got it right, so")


def build_parameters(item_count, draw_count=1):
    rng = np.random.default_rng(0)
    intercepts = rng.normal(size=(item_count, 1)) + rng.normal(0, 0.05, (draw_count, 1, 1))
    slopes = np.tile(rng.lognormal(0, 0.3, item_count), (draw_count, 1))
    return ModelParameters.from_arrays(MODELS["2pl-logit"], slopes, intercepts)


def test_approximate_score_table_matches_the_exact_recursion(monkeypatch):
    form = score_table.ScoredForm(build_parameters(210, 8), np.tile([0.0, 1.0], (210, 1)))
    approximate = score_table.compute_score_table(form, form)
    monkeypatch.setattr(score_table, "MAX_SHORT_EXAM_ITEMS", 210)
    exact = score_table.compute_score_table(form, form)
    assert_array_equal(approximate.raw_scores, exact.raw_scores)
    errors = abs(approximate.abilities - exact.abilities) / exact.abilities[1]
    assert errors[:2, 20:-20].max() < 0.08
    assert errors[2:, 20:-20].max() < 0.2
    assert errors[:2].max() < 0.15


def test_ability_keys_are_the_posterior_modes():
    parameters, scores = build_parameters(1500), apply_booklet_design(simulate_scores(20, 1500, 1), 700, 1)
    nodes = np.linspace(-4, 4, 1601)
    logits = parameters.slope.T * nodes + parameters.intercepts[0]
    log_posterior = (scores == 1) @ logits - (scores >= 0) @ np.logaddexp(0, logits) - nodes**2 / 2
    assert_allclose(
        estimate_point_abilities(parameters, scores), nodes[log_posterior.argmax(axis=1)], atol=0.01
    )


def test_preliminary_record_agrees_with_the_final_one():
    matrix, options = ResponseMatrix.from_scores(simulate_scores(60, 12, 1)), AnalysisOptions()
    preliminary, final = (
        build_preliminary_record(matrix, options),
        build_analysis_result(matrix, [], [], options),
    )
    assert preliminary.result.exam == final.result.exam
    assert preliminary.result.item_statistics == final.result.item_statistics
    assert preliminary.result.findings == [
        finding for finding in final.result.findings if finding.code != "unchecked"
    ]
    assert_array_equal(preliminary.students.percentile, final.students.percentile)


def test_preliminary_record_withholds_what_needs_abilities():
    matrix = ResponseMatrix.from_scores(apply_booklet_design(simulate_scores(200, 60, 1), 20, 1))
    record = build_preliminary_record(matrix, AnalysisOptions())
    assert record.result.exam.reliability is None
    assert record.result.exam.forms[0].percentile_table is None
    assert np.isnan(record.students.percentile).all()
    assert_array_equal(record.students.raw_score, (matrix.scores == 1).sum(axis=1))
