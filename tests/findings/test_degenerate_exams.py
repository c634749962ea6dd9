"""The text of findings on degenerate exams."""

import re

import numpy as np
import pytest

import ogive
from ogive.data.matrix import ResponseMatrix
from ogive.findings.collection import collect_findings
from ogive.findings.groups import describe_ability_gap
from ogive.findings.model_fit import find_second_dimension
from ogive.schemas.fit import Estimate
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from tests.support.exams import simulate_scores
from tests.support.faulty_exams import score_answers, simulate_four_option_exam

# A fractional or wrongly inflected count, an undefined number, or a list that runs into the sentence.
MALFORMED_TEXT = re.compile(
    r"\.\d+ students|\b1 (students|questions)|\b(nan|inf)\b|-0\.00|\d more,? (more|than|were)"
)


def get_findings(exam, code):
    matrix = ResponseMatrix.from_scores(exam) if isinstance(exam, np.ndarray) else exam
    return [
        finding for finding in collect_findings(compute_classical_analysis(matrix)) if finding.code == code
    ]


@pytest.mark.parametrize("person_count", [2, 3, 5, 12])
@pytest.mark.parametrize("item_count", [2, 3, 10])
def test_text_is_well_formed_on_tiny_exams(person_count, item_count):
    for seed in range(10):
        ratings = ResponseMatrix.from_scores(
            simulate_scores(person_count, item_count, seed, category_count=5)
        )
        for matrix in (simulate_four_option_exam(person_count, seed, item_count=item_count), ratings):
            for finding in collect_findings(compute_classical_analysis(matrix)):
                assert not MALFORMED_TEXT.search(f"{finding.title} {finding.message} {finding.advice}")


@pytest.mark.parametrize(("person_count", "item_count"), [(300, 10), (20, 10), (100, 3), (100, 2)])
@pytest.mark.parametrize("categories", [2, 5])
def test_identical_items_are_one_dependence_finding(person_count, item_count, categories):
    scores = np.tile(simulate_scores(person_count, 1, 1, category_count=categories), item_count)
    [finding] = get_findings(scores, "dependence")
    assert [finding.item, *finding.related_items] == [f"Q{index + 1}" for index in range(item_count)]
    assert finding.title.endswith("give the same results")


def test_copies_do_not_cause_findings_on_other_items():
    scores = np.c_[np.tile(simulate_scores(200, 1, 3), 8), simulate_scores(200, 4, 1)]
    findings = ogive.analyze(scores, models="2pl-logit").findings
    assert [(finding.code, finding.item) for finding in findings] == [
        ("dependence", "Q1"),
        ("unchecked", None),
    ]


def test_items_missed_by_the_same_single_person_are_not_duplicates():
    scores = np.ones((40, 10), int)
    scores[0] = 0
    assert not get_findings(scores, "dependence")


def test_zero_scores_are_not_described_as_chance():
    [finding] = get_findings(np.zeros((30, 10), int), "suspect_key")
    assert finding.title == "Nobody got any question right"
    assert "chance" not in finding.message


def test_scores_below_chance_are_not_described_as_close_to_it():
    rng = np.random.default_rng(0)
    answers = rng.choice(4, (100, 12), p=[0.04, 0.32, 0.32, 0.32]).astype(np.int16)
    [finding] = get_findings(score_answers(answers, np.zeros(12, int)), "suspect_key")
    assert "less than the 25% that chance alone gives" in finding.message


def test_constant_items_are_notes_in_a_class_of_two():
    findings = get_findings(np.array([[1, 0, 1], [1, 0, 0]]), "no_variance")
    assert [(finding.severity, finding.message.split(",")[0]) for finding in findings] == [
        ("note", "Both students got it right"),
        ("note", "Both students missed it"),
    ]


def test_constant_rating_is_not_described_as_right():
    scores = simulate_scores(50, 6, 1, category_count=5)
    scores[:, 0] = 1
    [finding] = get_findings(scores, "no_variance")
    assert finding.title == "Everyone scored the same"


@pytest.fixture(scope="module")
def two_dimensional_analysis():
    abilities = np.random.default_rng(0).normal(0, 1.5, (2, 600))
    scores = np.hstack([simulate_scores(600, 8, seed + 1, abilities=abilities[seed]) for seed in range(2)])
    return ogive.analyze(scores, models="2pl-logit")


def test_strong_second_dimension_is_not_also_a_dependence(two_dimensional_analysis):
    [finding] = [finding for finding in two_dimensional_analysis.findings if finding.severity != "note"]
    assert finding.code == "second_dimension"
    assert len(finding.related_items) == 8
    assert not MALFORMED_TEXT.search(finding.message)


def test_dimension_of_all_items_does_not_refer_to_other_items(two_dimensional_analysis):
    check = two_dimensional_analysis.check()
    dimensionality = check.dimensionality.model_copy(update={"loadings": [0.5] * 16})
    finding = find_second_dimension(check.model_copy(update={"dimensionality": dimensionality}), set())
    assert "all the questions" in finding.message
    assert "other answers" not in finding.message


def test_interval_of_a_negative_gap_has_the_sign_of_the_stated_distance():
    mean = Estimate.model_construct(median=-0.9, lower=-1.6, upper=-0.4)
    sd = Estimate.model_construct(median=1, lower=0.8, upper=1.2)
    assert "0.90 standard deviations below that of b (95% interval 0.40 to 1.60)" in describe_ability_gap(
        "a", "b", mean, sd
    )
