import warnings

import numpy as np
import pytest
from arviz_stats.base import array_stats

from ogive.irt.criteria.psis import smooth_log_weights


@pytest.mark.parametrize("draw_count", [20, 100, 226, 4000])
@pytest.mark.parametrize("repeat_count", [1, 2, 40])
def test_smoothed_weights_match_arviz(draw_count, repeat_count):
    rng = np.random.default_rng(draw_count)
    log_ratios = rng.normal(size=(30, draw_count)) * np.geomspace(0.01, 8, 30)[:, None]
    log_ratios = log_ratios[:, np.arange(draw_count) // repeat_count]  # rejected proposals repeat a draw
    with warnings.catch_warnings(action="ignore"):
        expected_weights, expected_k = array_stats.psislw(-log_ratios)
    log_weights, pareto_k = smooth_log_weights(log_ratios)
    np.testing.assert_allclose(pareto_k, expected_k, atol=1e-9)
    # Tied draws may receive their smoothed weights in any order.
    np.testing.assert_allclose(np.sort(log_weights), np.sort(expected_weights), atol=1e-9)
    if repeat_count == 1:
        np.testing.assert_allclose(log_weights, expected_weights, atol=1e-9)
