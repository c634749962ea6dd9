"""Posterior predictive checks, on simulated exams with known violations of the model."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import ogive
from ogive.data.matrix import ResponseMatrix
from tests.support.exams import apply_booklet_design, simulate_scores
from tests.support.faulty_exams import simulate_four_option_exam

MODEL_FINDING_CODES = {"misfit", "dependence", "second_dimension"}


def analyze_exam(exam, model="2pl-logit"):
    matrix = ResponseMatrix.from_scores(exam) if isinstance(exam, np.ndarray) else exam
    return ogive.analyze(matrix, models=model, threads=1)


def collect_model_findings(analysis):
    return {
        (finding.code, finding.item, *finding.related_items)
        for finding in analysis.findings
        if finding.code in MODEL_FINDING_CODES
    }


@cache
def analyze_clean_exam():
    return analyze_exam(simulate_scores(3000, 24, 1))


def test_clean_exam_passes_every_check():
    check = analyze_clean_exam().check()
    assert collect_model_findings(analyze_clean_exam()) == set()
    assert check.scores.p_value > 0.05
    assert check.dimensionality.eigenvalue.p_value > 0.02
    assert 0.003 < analyze_clean_exam().student_table()["note"].notna().mean() < 0.02


def test_lz_star_has_zero_mean_and_unit_sd():
    values = analyze_clean_exam().student_table()["person_fit"]
    assert values.mean() == pytest.approx(0, abs=0.08)
    assert values.std() == pytest.approx(1, abs=0.05)


def test_replicates_reproduce_bias_of_short_test():
    analysis = analyze_exam(simulate_scores(5000, 5, 1))
    check = analysis.check()
    assert all(pair.q3 < -0.03 and abs(pair.q3 - pair.expected) < 0.05 for pair in check.pairs)
    assert all(item.outfit.lower < item.outfit.observed < item.outfit.upper < 1 for item in check.items)
    assert collect_model_findings(analysis) == set()


def test_unmodelled_guessing_is_not_flagged_as_misfit():
    assert collect_model_findings(analyze_exam(simulate_four_option_exam(25_000, 1, guessing=0.25))) == set()


@pytest.mark.parametrize("response_count", [30, 20])
def test_misfit_and_dependence_are_detected_with_and_without_missing_responses(response_count):
    scores = apply_booklet_design(
        simulate_four_option_exam(3000, 2, ["misfit", "dependence"]).scores, response_count, 1
    )
    analysis = analyze_exam(scores)
    assert collect_model_findings(analysis) == {("misfit", "Q7"), ("dependence", "Q8", "Q9")}
    check = analysis.check()
    assert check.pairs[0].persons == (scores[:, 7] >= 0).sum()
    assert all((item.s_x2 is None) == (response_count < 30) for item in check.items)


def test_second_dimension_is_one_finding():
    [(code, _, *members)] = collect_model_findings(
        analyze_exam(simulate_four_option_exam(2000, 1, ["second_dimension"]))
    )
    assert code == "second_dimension"
    assert len(members) >= 8
    assert set(members) <= {f"Q{number}" for number in range(21, 31)}


def test_duplicate_item_is_not_a_dimension():
    scores = simulate_scores(300, 12, 1)
    assert collect_model_findings(analyze_exam(np.c_[scores, scores[:, 0]])) == {("dependence", "Q1", "Q13")}


def test_multistage_routing_is_not_flagged():
    scores = simulate_scores(4000, 30, 3)
    is_high_scorer = scores[:, :10].sum(axis=1) > 5
    scores[is_high_scorer, 10:20] = scores[~is_high_scorer, 20:] = -1
    assert collect_model_findings(analyze_exam(scores)) == set()


def test_adaptive_exam_uses_model_based_statistics():
    rng = np.random.default_rng(0)
    ability, ability_estimate, difficulty = rng.normal(size=2000), np.zeros(2000), np.linspace(-2, 2, 40)
    slope = np.where(np.arange(40) == 20, -0.7, 1.4)
    scores = np.full((2000, 40), -1)
    for step in range(12):
        distance = (
            np.abs(ability_estimate[:, None] - difficulty) + rng.random(scores.shape) + 99 * (scores >= 0)
        )
        item = distance.argmin(axis=1)
        is_correct = rng.logistic(size=2000) < slope[item] * (ability - difficulty[item])
        scores[np.arange(2000), item] = is_correct
        ability_estimate += (2 * is_correct - 1) / (1 + step / 3)
    analysis = analyze_exam(scores)
    assert analysis.exam.alpha < 0.5 < 0.7 < analysis.exam.reliability
    assert {finding.item for finding in analysis.findings if finding.severity != "note"} == {"Q21"}
    assert "adaptive" in [finding.code for finding in analysis.findings]
    assert not analyze_exam(apply_booklet_design(simulate_scores(1000, 40, 1), 10, 1)).exam.adaptive


def test_dependent_pair_is_detected_in_sparse_bank():
    scores = simulate_scores(3000, 100, 1)
    scores[:, 1] = scores[:, 0]
    assert collect_model_findings(
        analyze_exam(apply_booklet_design(scores, 15, 1, cluster_size=5), "rasch")
    ) >= {("dependence", "Q1", "Q2")}


@pytest.mark.parametrize("copied_count", [300, 700], ids=["dependent", "redundant"])
def test_dependence_is_detected_in_polytomous_items(copied_count):
    scores = simulate_scores(800, 10, 1, category_count=4)
    scores[:copied_count, 1] = scores[:copied_count, 0]
    analysis = analyze_exam(scores, "graded")
    assert collect_model_findings(analysis) == {("dependence", "Q1", "Q2")}
    assert ("unchecked" in [finding.code for finding in analysis.findings]) == (copied_count == 700)
    assert all(item.s_x2 and item.infit for item in analysis.check().items)


def test_reversed_response_pattern_gets_person_fit_note():
    scores = simulate_scores(300, 30, 1)
    scores[0] = scores.mean(axis=0) < 0.5
    students = analyze_exam(scores).student_table()
    assert students["person_fit"].idxmin() == 0
    assert students["note"][0].startswith("Unusual pattern")


def test_group_ability_difference_is_not_flagged():
    group = np.arange(3000) % 2
    ability = np.random.default_rng(1).normal(1.5 * group - 0.7, 1 - 0.4 * group)
    matrix = ResponseMatrix.from_scores(simulate_scores(3000, 16, 2, abilities=ability))
    matrix = replace(matrix, covariates={"year": group.astype(matrix.ids.dtype)})
    analysis = ogive.analyze(matrix, models="2pl-logit", group="year", threads=1)
    assert collect_model_findings(analysis) == set()
    assert analysis.check().scores.p_value > 0.05
    values = analysis.plausible_values(count=2)["pv1"]
    focal_group = analysis.fits[0].groups[1]
    assert values[group == 1].mean() - values[group == 0].mean() == pytest.approx(
        focal_group.mean.mean, abs=0.1
    )
