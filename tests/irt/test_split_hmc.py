from dataclasses import replace

import numpy as np
import pytest

from ogive.irt.inference.split_hmc import SplitHmcSampler
from tests.support.exams import simulate_scores
from tests.support.reference import fit_scores


def test_stalled_independence_proposals_are_redone_with_gradients(monkeypatch):
    scores = simulate_scores(600, 8, seed=4)
    expected = fit_scores(scores, "2pl-logit").fit

    def narrow_one_axis(sampler):
        """Give the posterior far heavier tails than the proposal, along one axis."""
        scales = np.ones(sampler.posterior.size, np.float32)
        scales[0] = 0.65
        sampler.approximation = replace(sampler.approximation, factor=sampler.approximation.factor * scales)

    monkeypatch.setattr(SplitHmcSampler, "warm_up", narrow_one_axis)
    monkeypatch.setattr(SplitHmcSampler, "escalate", lambda *_: None)
    record = fit_scores(scores, "2pl-logit")
    assert record.fit.convergence.converged
    slopes = record.draws["slope"][..., 0]
    windows = np.lib.stride_tricks.sliding_window_view(slopes, 20, axis=1)
    assert np.ptp(windows, axis=2).min() > 0
    for actual, item in zip(record.fit.items, expected.items, strict=True):
        assert actual.slope.sd == pytest.approx(item.slope.sd, rel=0.15)
