"""Findings that need no model."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from ogive.data.matrix import ResponseMatrix
from ogive.findings.collection import collect_findings
from ogive.importing.reader import read
from ogive.pipeline.exam_summary import summarise_exam
from ogive.pipeline.item_statistics import build_item_statistics
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from ogive.statistics.classical.keys import detect_key_fault, find_suspect_keys
from tests.support.exams import apply_booklet_design, simulate_scores
from tests.support.faulty_exams import FAULT_ITEM_INDICES, OPTIONS, score_answers, simulate_four_option_exam


def get_findings(matrix, code=None):
    return [
        finding
        for finding in collect_findings(compute_classical_analysis(matrix))
        if code in (None, finding.code)
    ]


def get_key_indices(matrix):
    return np.array([OPTIONS.index(item.key[0]) for item in matrix.items])


def test_sat12_has_one_suspect_key_and_it_comes_first(shared):
    data = shared / "data"
    matrix = read(data / "sat12_raw.csv", key=data / "sat12_raw.key.csv").require_matrix()
    [suspect] = get_findings(matrix, "suspect_key")
    assert suspect == get_findings(matrix)[0]
    assert (suspect.item, suspect.suggested_key) == ("Item.32", {"Item.32": "3"})
    assert "“3”" in suspect.message


@pytest.mark.slow
@pytest.mark.parametrize(("person_count", "min_detection_rate"), [(25, 0.25), (100, 0.7), (300, 0.95)])
def test_wrong_key_detection_and_false_positive_rates(person_count, min_detection_rate):
    detection_count = false_positive_count = 0
    for seed in range(60):
        clean = simulate_four_option_exam(person_count, seed, guessing=0.2 * (seed % 2))
        key = get_key_indices(clean)
        key[0] = (key[0] + 1 + seed % 3) % 4
        suggested = [
            finding.suggested_key
            for finding in get_findings(score_answers(clean.answers, key), "suspect_key")
        ]
        detection_count += {"Q1": clean.items[0].key[0]} in suggested
        false_positive_count += bool(get_findings(clean, "suspect_key"))
    assert detection_count / 60 >= min_detection_rate
    assert false_positive_count / 60 < 0.05


@pytest.mark.parametrize(
    "fault", ["weak_discrimination", "too_easy", "too_hard", "unused_distractor", "attractive_distractor"]
)
def test_injected_fault_is_reported_on_its_item(fault):
    name = f"Q{FAULT_ITEM_INDICES[fault] + 1}"
    assert name in [
        finding.item for finding in get_findings(simulate_four_option_exam(2000, 1, [fault]), fault)
    ]
    assert name not in [finding.item for finding in get_findings(simulate_four_option_exam(2000, 1), fault)]


def test_weak_item_finding_quotes_tercile_pass_rates():
    scores = simulate_scores(3000, 20, 1)
    scores[:, 0] = np.arange(3000) % 4 == 0
    [finding] = get_findings(ResponseMatrix.from_scores(scores), "weak_discrimination")
    percentages = [int(word[:2]) for word in finding.message.split() if word.endswith("%")]
    assert percentages == pytest.approx([25, 25], abs=3)


def test_weak_item_finding_quotes_the_headline_reliability():
    scores = simulate_scores(3000, 8, 1)
    scores[:, 0] = np.arange(3000) % 2
    matrix = ResponseMatrix.from_scores(scores)
    before, after = (
        summarise_exam(compute_classical_analysis(exam), None).reliability
        for exam in (matrix, ResponseMatrix.from_scores(scores[:, 1:]))
    )
    [finding] = get_findings(matrix, "weak_discrimination")
    assert f"from {before:.2f} to {after:.2f}." in finding.message


def test_small_class_gets_size_and_distractor_count_notes():
    matrix = simulate_four_option_exam(25, 3)
    counts = np.stack([(matrix.answers == option).sum(axis=0) for option in range(4)])
    expected_indices = np.flatnonzero(counts.max(axis=0) > matrix.scores.sum(axis=0))
    assert len(expected_indices)
    assert [finding.item for finding in get_findings(matrix, "distractor_outdrew_key")] == [
        f"Q{index + 1}" for index in expected_indices
    ]
    assert get_findings(matrix, "small_class")
    assert not get_findings(simulate_four_option_exam(300, 3), "small_class")


@pytest.mark.parametrize("shift", [-2, 1])
def test_shifted_key_is_one_finding_with_the_corrected_key(shift):
    clean = simulate_four_option_exam(200, 1, guessing=0.3)
    [fault] = get_findings(
        score_answers(clean.answers, np.roll(get_key_indices(clean), shift)), "suspect_key"
    )
    assert fault.item is None
    assert fault.suggested_key == {item.name: item.key[0] for item in clean.items}


@pytest.mark.parametrize("person_count", [25, 300])
def test_another_exams_key_is_reported(person_count):
    for seed in range(10):
        key = np.random.default_rng(seed).integers(4, size=30)
        [fault] = get_findings(
            score_answers(simulate_four_option_exam(person_count, seed).answers, key), "suspect_key"
        )
        assert "chance" in fault.title


def test_a_hard_exam_is_no_key_fault():
    fault_count = 0
    for seed in range(60):
        rng = np.random.default_rng(seed)
        is_correct = simulate_scores(25, 30, seed, abilities=rng.normal(-0.8, 1, 25))
        key = rng.integers(4, size=30)
        answers = (key + (1 - is_correct) * rng.integers(1, 4, is_correct.shape)) % 4
        fault_count += (
            detect_key_fault(compute_classical_analysis(score_answers(answers.astype(np.int16), key)))
            is not None
        )
    assert fault_count / 60 < 0.05


@pytest.mark.slow
def test_very_hard_exam_flags_wrong_keys_but_not_flat_ones():
    def simulate_suspects(seed, *faults):
        return find_suspect_keys(
            compute_classical_analysis(
                simulate_four_option_exam(300, seed, faults, guessing=0.2, difficulty_shift=2.2)
            )
        )

    assert sum(bool(simulate_suspects(seed)) for seed in range(100)) <= 3
    assert (
        sum(
            any(suspect.item_index == 0 for suspect in simulate_suspects(seed, "suspect_key"))
            for seed in range(100)
        )
        >= 50
    )


def test_short_exam_with_correct_key_is_not_reported_as_shifted():
    assert not get_findings(simulate_four_option_exam(2000, 6, item_count=6), "suspect_key")


def test_redundant_pair_is_found_without_a_model():
    scores = simulate_scores(200, 8, 1)
    assert not get_findings(ResponseMatrix.from_scores(scores), "dependence")
    scores[20:, 5] = scores[20:, 2]
    [finding] = get_findings(ResponseMatrix.from_scores(scores), "dependence")
    assert (finding.item, finding.related_items) == ("Q3", ["Q6"])


def test_random_responses_give_no_suspect_key():
    for seed in range(10):
        scores = np.random.default_rng(seed).integers(2, size=(200, 20))
        assert not get_findings(ResponseMatrix.from_scores(scores), "suspect_key")


@pytest.mark.parametrize("categories", [2, 5])
def test_reversed_item_is_reported_in_booklets(categories):
    scores = simulate_scores(900, 30, 1, category_count=categories)
    scores[:, 4] = categories - 1 - scores[:, 4]
    matrix = ResponseMatrix.from_scores(apply_booklet_design(scores, 20, 1))
    assert [finding.item for finding in get_findings(matrix, "suspect_key")] == ["Q5"]


def test_constant_items_are_reported():
    scores = simulate_scores(40, 12, 1)
    scores[:, :4] = [1, 0, -1, -1]
    scores[0, 3] = 1
    titles = {
        finding.item: finding.title
        for finding in get_findings(ResponseMatrix.from_scores(scores), "no_variance")
    }
    assert titles == {
        "Q1": "Everyone got it right",
        "Q2": "Nobody got it right",
        "Q3": "Nobody answered",
        "Q4": "Only one student answered",
    }


def test_unanimous_distractor_is_suggested_as_key():
    clean = simulate_four_option_exam(300, 1)
    answers, key = clean.answers.copy(), get_key_indices(clean)
    answers[:, 0], key[0] = 1, 2
    [finding] = get_findings(score_answers(answers, key), "no_variance")
    assert finding.suggested_key == {"Q1": "B"}


@given(
    arrays(
        np.int16, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=12), elements=st.integers(-1, 3)
    )
)
def test_arbitrary_responses_give_valid_documents(answers):
    answers[:2, :2] = np.maximum(answers[:2, :2], 0)
    keyed = score_answers(answers, np.arange(answers.shape[1]) % 4)
    with_missing = replace(keyed, scores=np.where(answers < 0, np.int8(-1), keyed.scores))
    for matrix in (keyed, with_missing, ResponseMatrix.from_scores(answers)):
        classical = compute_classical_analysis(matrix)
        assert sum(summarise_exam(classical, None).share_counts) == (matrix.scores >= 0).any(axis=1).sum()
        for item in build_item_statistics(classical):
            assert sum(option.count for option in item.options) == item.answered
        is_constant = [len(set(column) - {-1}) < 2 for column in matrix.scores.T.tolist()]
        reported_names = {finding.item for finding in get_findings(matrix, "no_variance")}
        assert [item.name in reported_names for item in matrix.items] == is_constant
