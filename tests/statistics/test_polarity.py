"""Findings on reversed items."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import ogive
from ogive.data.matrix import Item, ResponseMatrix
from ogive.findings.collection import collect_findings
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from tests.support.exams import apply_booklet_design, simulate_scores
from tests.support.faulty_exams import OPTIONS, score_answers, simulate_four_option_exam


def reverse_items(scores, indices):
    reversed_scores = scores.copy()
    reversed_scores[:, indices] = scores.max() - scores[:, indices]
    return reversed_scores


def get_key_findings(matrix):
    return {
        finding.item: finding
        for finding in collect_findings(compute_classical_analysis(matrix))
        if finding.code == "suspect_key"
    }


def get_item_names(indices):
    return {f"Q{index + 1}" for index in indices}


@pytest.mark.parametrize(
    ("name", "indices", "is_ambiguous"),
    [("several_reversed", [1, 3, 5, 8], False), ("half_reversed", range(10, 20), True)],
)
def test_reversed_items_are_the_only_items_reported(shared, name, indices, is_ambiguous):
    analysis = ogive.analyze(shared / f"cases/analysis/{name}.csv", models="2pl-logit")
    serious_findings = [finding for finding in analysis.findings if finding.severity != "note"]
    assert {(finding.code, finding.item) for finding in serious_findings} == {
        ("suspect_key", item) for item in get_item_names(indices)
    }
    assert "distort the scores" in str(analysis)
    assert all(finding.title.startswith("Runs backwards") for finding in serious_findings)
    assert all(("cannot tell which" in finding.message) == is_ambiguous for finding in serious_findings)


@pytest.mark.parametrize("categories", [2, 5])
@pytest.mark.parametrize("response_count", [30, 20], ids=["complete", "booklets"])
def test_several_reversed_items_are_found(categories, response_count):
    indices = [index for index in range(30) if index % 5 < 2]
    scores = reverse_items(simulate_scores(900, 30, 1, category_count=categories), indices)
    findings = collect_findings(
        compute_classical_analysis(
            ResponseMatrix.from_scores(apply_booklet_design(scores, response_count, 1))
        )
    )
    assert {finding.item for finding in findings if finding.severity == "problem"} == get_item_names(indices)
    assert not {"weak_discrimination", "dependence"} & {finding.code for finding in findings}


def test_disconnected_forms_are_oriented_separately():
    scores = reverse_items(simulate_scores(1200, 20, 2), [0, 1, 2, 3, 16, 17, 18, 19])
    scores[:600, 10:] = scores[600:, :10] = -1
    assert get_key_findings(ResponseMatrix.from_scores(scores)).keys() == get_item_names(
        [0, 1, 2, 3, 16, 17, 18, 19]
    )


def test_true_or_false_items_get_the_other_option_as_suggested_key():
    answers = simulate_scores(400, 12, 1).astype(np.int16)
    key = (np.arange(12) >= 5).astype(int)
    items = [
        Item(name=f"Q{index + 1}", options=["F", "T"], key=["FT"[option]], choices=2)
        for index, option in enumerate(key)
    ]
    findings = get_key_findings(
        replace(ResponseMatrix.from_scores(answers == key), items=items, answers=answers)
    )
    expected = {name: {name: "T"} for name in get_item_names(range(5))}
    assert {name: finding.suggested_key for name, finding in findings.items()} == expected


@pytest.mark.parametrize("has_answers", [True, False])
def test_correct_keys_are_not_reported_when_half_of_the_keys_are_wrong(has_answers):
    exam = simulate_four_option_exam(1000, 1)
    key = np.array([OPTIONS.index(item.key[0]) for item in exam.items])
    matrix = score_answers(exam.answers, (key + (np.arange(30) < 15)) % 4)
    findings = get_key_findings(matrix if has_answers else ResponseMatrix.from_scores(matrix.scores))
    assert len(findings) >= 10
    assert findings.keys() <= get_item_names(range(15))


def test_negatively_correlated_scale_is_not_reported_as_reversed(shared):
    item_sheet = pd.read_csv(shared / "data/bfi.items.csv")
    ratings = pd.read_csv(shared / "data/bfi.csv")[item_sheet.item]
    findings = get_key_findings(ResponseMatrix.from_scores(ratings.fillna(0).to_numpy(int) - 1))
    assert len(findings) >= 6
    assert findings.keys() <= get_item_names(np.flatnonzero(item_sheet.reverse))


@pytest.mark.slow
@pytest.mark.parametrize(("person_count", "item_count", "slope"), [(12, 30, 1), (30, 200, 0.3), (300, 12, 0)])
def test_sampling_noise_is_not_reported_as_reversal(person_count, item_count, slope):
    for seed in range(30):
        scores = simulate_scores(person_count, item_count, seed, slopes=np.full(item_count, slope))
        assert not compute_classical_analysis(
            ResponseMatrix.from_scores(scores)
        ).inter_item.polarity.is_reversed.any()
