import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.special import expit, log_ndtr, logsumexp, softmax

from ogive.irt.kernels.likelihood import accumulate_draws
from ogive.irt.kernels.patterns import index_table_rows, pack_responses
from ogive.irt.models.backend import NumpyBackend


@pytest.mark.slow
@given(
    person_count=st.integers(1, 400),
    item_count=st.integers(1, 200),
    max_category_count=st.integers(2, 5),
    group_count=st.integers(1, 3),
    node_count=st.sampled_from([16, 32, 48, 80]),
    missing_proportion=st.sampled_from([0, 0.1, 0.9]),
    logit_sd=st.sampled_from([0.3, 2, 12]),
    seed=st.integers(0, 99),
)
@example(40_000, 18, 2, 1, 32, 0, 0.3, 0)  # counts are flushed several times
@example(2000, 80, 2, 1, 48, 0, 1.0, 0)  # some blocks underflow and others do not
@example(900, 6, 2, 300, 16, 0, 1.0, 0)  # more groups than one byte holds
@example(50, 1000, 2, 2, 64, 0, 2, 0)
@example(50, 1001, 3, 2, 16, 0.9, 0.3, 0)  # too many items for shared rows
def test_accumulated_log_likelihood_matches_dense_computation(
    person_count, item_count, max_category_count, group_count, node_count, missing_proportion, logit_sd, seed
):
    rng = np.random.default_rng(seed)
    category_counts = rng.integers(2, max_category_count + 1, item_count)
    scores = rng.integers(category_counts, size=(person_count, item_count)).astype(np.int8)
    scores[rng.random(scores.shape) < missing_proportion] = -1
    scores[0, 0] = 0
    groups = rng.integers(group_count, size=person_count)
    row_indices, row_count = index_table_rows(category_counts)
    table = expit(logit_sd * rng.normal(size=(row_count, node_count)))
    log_weights = np.log(softmax(rng.normal(size=(group_count, node_count)), axis=1))

    indicators = np.zeros((person_count, row_count + group_count))
    person, item = np.nonzero(scores >= 0)
    indicators[person, row_indices[item, scores[person, item]]] = 1
    has_responses = indicators.any(axis=1)
    indicators[np.arange(person_count), row_count + groups] = 1
    log_joint = indicators[has_responses] @ np.vstack([np.log(table), log_weights])

    patterns, pattern_indices = pack_responses(scores, category_counts, groups, group_count)
    counts, pattern_log_likelihood = (
        np.zeros((row_count + group_count, node_count)),
        np.empty(len(patterns.frequencies), np.float32),
    )
    posterior = np.zeros((len(pattern_log_likelihood), node_count), np.float32)
    totals, outputs = np.zeros(2), (counts, pattern_log_likelihood[None], posterior)
    accumulate_draws(table[None], log_weights[None], *patterns, np.array([True]), *outputs, totals)

    assert np.array_equal(pattern_indices >= 0, has_responses)
    assert totals[1] == pytest.approx((counts[:row_count] * np.log(table)).sum())
    assert totals[0] == pytest.approx(logsumexp(log_joint, axis=1).sum(), rel=1e-6, abs=1e-5)
    np.testing.assert_allclose(
        pattern_log_likelihood[pattern_indices[has_responses]],
        logsumexp(log_joint, axis=1),
        rtol=1e-5,
        atol=1e-5,
    )
    np.testing.assert_allclose(
        posterior[pattern_indices[has_responses]], softmax(log_joint, axis=1), atol=2e-3
    )
    np.testing.assert_allclose(
        counts, indicators[has_responses].T @ softmax(log_joint, axis=1), rtol=2e-3, atol=2e-3
    )


def test_packed_size_scales_with_observed_responses():
    scores = np.random.default_rng(0).integers(2, size=(500, 40)).astype(np.int8)
    padded = np.hstack([scores, np.full((500, 360), -1, np.int8)])
    narrow, wide = (pack_responses(matrix, np.full(matrix.shape[1], 2))[0] for matrix in (scores, padded))
    assert len(wide.rows) <= 1.3 * len(narrow.rows) < 500 * 40 / 2


@pytest.mark.parametrize("is_probit", [False, True])
def test_response_functions_are_accurate_in_both_tails(is_probit):
    linear = np.linspace(-19, 19, 2001)
    probabilities = NumpyBackend.compute_response_functions(1.0, np.zeros(1), 0.0, linear, is_probit)[:, 0]
    expected = log_ndtr([-linear, linear]) if is_probit else np.log(expit([-linear, linear]))
    np.testing.assert_allclose(np.log(probabilities), expected, atol=1e-9)
