import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import expit

from ogive.statistics.dif.mantel_haenszel import (
    classify_dichotomous_dif,
    classify_polytomous_dif,
    compute_false_positive_rate,
    compute_mantel_haenszel,
)

TABLES = st.tuples(st.just(2), st.integers(1, 6), st.integers(2, 5)).flatmap(
    lambda shape: arrays(np.int64, shape, elements=st.integers(0, 30))
)


def compute_item_test(counts):
    [test] = compute_mantel_haenszel(np.asarray(counts)[None])
    return test


def test_single_stratum_chi_square_matches_correlation():
    counts = np.array([[[4, 9, 20, 7]], [[11, 10, 6, 3]]])
    group, _, score = np.repeat(np.argwhere(counts), counts.ravel(), axis=0).T
    test = compute_item_test(counts)
    assert test.chi_square == pytest.approx((counts.sum() - 1) * np.corrcoef(group, score)[0, 1] ** 2)
    assert test.gap == pytest.approx((score[group == 1].mean() - score[group == 0].mean()) / 3)


@pytest.mark.parametrize(("stratum_count", "sizes"), [(12, (30, 10)), (150, (2, 3))])
def test_cumulative_odds_ratio_and_standard_error_match_simulation(stratum_count, sizes):
    rng = np.random.default_rng(0)

    def sample_counts(size, shift):
        cumulative_probabilities = expit(np.linspace(-2, 2, stratum_count)[:, None] + [1.5, 0, -1] + shift)
        return rng.multinomial(size, -np.diff(cumulative_probabilities, prepend=1, append=0))

    tests = [
        compute_item_test(np.stack([sample_counts(sizes[0], 0), sample_counts(sizes[1], -1)]))
        for _ in range(600)
    ]
    deltas = np.array([test.delta for test in tests])
    assert deltas.mean() == pytest.approx(-2.35, abs=0.06)
    assert np.mean([test.delta_se for test in tests]) == pytest.approx(deltas.std(), rel=0.08)


@pytest.mark.parametrize(
    ("delta", "delta_se", "p_value", "expected"),
    [
        (0.99, 0.01, 0.0, "A"),
        (-3, 2, 0.06, "A"),
        (-1, 0.2, 0.01, "B"),
        (1.49, 0.01, 0.0, "B"),
        (1.6, 0.4, 0.0, "B"),
        (-1.6, 0.3, 0.0, "C"),
    ],
)
def test_dichotomous_class_boundaries(delta, delta_se, p_value, expected):
    assert classify_dichotomous_dif(delta, delta_se, p_value) == expected


@pytest.mark.parametrize(
    ("effect_size", "p_value", "expected"),
    [(0.17, 0.0, "A"), (-0.9, 0.05, "A"), (-0.171, 0.04, "B"), (0.25, 0.0, "B"), (-0.251, 0.04, "C")],
)
def test_polytomous_class_boundaries(effect_size, p_value, expected):
    assert classify_polytomous_dif(effect_size, p_value) == expected


def test_effect_size_matches_person_level_computation():
    counts = np.random.default_rng(0).integers(0, 25, (2, 6, 4))
    counts[0, 5] = 0  # This stratum counts in the item's SD, but not in the mean difference.
    rows = np.repeat(np.argwhere(counts >= 0), counts.ravel(), axis=0)
    persons = pd.DataFrame(rows, columns=["group", "stratum", "score"])
    means = persons.pivot_table("score", "stratum", "group")
    differences = persons.query("group == 1").stratum.map(means[1] - means[0])
    assert compute_item_test(counts).effect_size == pytest.approx(differences.mean() / persons.score.std())


def test_polytomous_class_follows_effect_size_and_not_delta():
    # Scores are almost constant within a stratum, so a difference of 0.08 points is a large odds ratio.
    counts = np.array([[[900, 100, 0], [0, 20, 980]], [[980, 20, 0], [0, 100, 900]]])
    test = compute_item_test(counts)
    assert classify_dichotomous_dif(test.delta, test.delta_se, test.p_value) == "C"
    assert test.effect_size == pytest.approx(-0.08 / np.sqrt(0.94 * 4000 / 3999))
    assert test.ets_class == "A"


@pytest.mark.parametrize("thresholds", [[0], [1.5, 0, -1]], ids=["dichotomous", "polytomous"])
def test_false_positive_rate_matches_simulation(thresholds):
    rng = np.random.default_rng(0)
    probabilities = -np.diff(expit(np.linspace(-2, 2, 10)[:, None] + thresholds), prepend=1, append=0)
    tests = [
        compute_item_test(np.stack([rng.multinomial(size, probabilities) for size in (10, 6)]))
        for _ in range(2000)
    ]
    predicted = np.mean(
        [compute_false_positive_rate(test.delta_se, test.effect_size_se, 0.05) for test in tests]
    )
    assert predicted == pytest.approx(np.mean([test.ets_class != "A" for test in tests]), abs=0.012)
    if len(thresholds) > 1:
        observed_sd = np.std([test.effect_size for test in tests])
        assert np.mean([test.effect_size_se for test in tests]) == pytest.approx(observed_sd, rel=0.05)


def test_infinite_odds_ratio_is_class_c():
    test = compute_item_test(np.array([[[10, 10]] * 8, [[20, 0]] * 8]))
    assert (test.ets_class, test.gap) == ("C", -0.5)


def test_result_is_none_without_variance_or_common_strata():
    assert compute_item_test(np.array([[[0, 9], [0, 5]], [[0, 7], [0, 3]]])) is None
    assert compute_item_test(np.array([[[4, 9], [0, 0]], [[0, 0], [6, 3]]])) is None


@given(TABLES)
def test_swapping_groups_or_reversing_scores_negates_delta(counts):
    test = compute_item_test(counts)
    for mirrored in map(compute_item_test, (counts[::-1], counts[..., ::-1])):
        assert (mirrored is None) == (test is None)
        if test:
            assert (-mirrored.delta, mirrored.delta_se, mirrored.chi_square) == pytest.approx(
                (test.delta, test.delta_se, test.chi_square), abs=1e-9
            )
