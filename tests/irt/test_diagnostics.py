import numpy as np
import pytest
from arviz_stats.base import array_stats
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import lfilter

from ogive.irt.inference import diagnostics


@given(st.floats(-0.4, 0.9), st.floats(0, 0.6), st.sampled_from([0, 0.3]), st.integers(0, 99))
def test_screened_diagnostics_match_arviz(autocorrelation, rejection_rate, chain_offset, seed):
    rng = np.random.default_rng(seed)
    values = lfilter([1], [1, -autocorrelation], rng.exponential(size=(5, 4, 400)))
    values[:, 0] += chain_offset
    # A rejected proposal repeats the previous draw.
    last_accepted = np.maximum.accumulate(np.where(rng.random(400) < rejection_rate, 0, np.arange(400)))
    values = values[..., last_accepted]
    screened = diagnostics.screen_parameters(values)
    bulk_ess = array_stats.ess(values, method="bulk")
    tail_ess = array_stats.ess(values, method="tail", prob=(0.05, 0.95))
    np.testing.assert_allclose(screened[:2], [bulk_ess, tail_ess], rtol=1e-9)
    np.testing.assert_allclose(screened[2], array_stats.rhat(values), atol=1e-4)
    odd_length = values[0, :, 1:]
    assert diagnostics.compute_mean_ess(odd_length) == pytest.approx(
        array_stats.ess(odd_length, method="mean")
    )
    worst = diagnostics.compute_worst_diagnostics(screened)
    assert worst == pytest.approx(
        (min(bulk_ess.min(), tail_ess.min()), array_stats.rhat(values).max()), rel=1e-4
    )


def test_sd_error_matches_theory_and_detects_excursion():
    values = np.random.default_rng(1).standard_normal((200, 4, 1000))
    assert diagnostics.estimate_sd_errors(values).mean() == pytest.approx((2 * 4000) ** -0.5, rel=0.03)
    values[0, 2, 510:520] = 20
    assert diagnostics.estimate_sd_errors(values)[0] == pytest.approx(0.25, abs=0.02)
