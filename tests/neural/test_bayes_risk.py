import numpy as np
import pytest
from scipy.special import expit

from ogive.neural.bayes_risk import sample_posterior
from ogive.neural.simulation import simulate_exams

SCORES = np.array([[1, 1, 0], [1, 0, 0], [0, -1, 0], [1, 1, 1]], np.int8)


@pytest.mark.slow
@pytest.mark.parametrize("has_guessing", [False, True])
def test_gibbs_sampler_matches_importance_sampling(has_guessing):
    rng, draw_count = np.random.default_rng(0), 400_000
    prior = {
        "theta": rng.normal(size=(draw_count, 4)),
        "a": rng.lognormal(size=(draw_count, 3)),
        "b": rng.normal(size=(draw_count, 3)),
        "c": rng.beta(4, 12, (draw_count, 3)) * has_guessing,
    }
    a, b, c = (prior[name][:, None] for name in "abc")
    p_correct = c + (1 - c) * expit(1.702 * a * (prior["theta"][..., None] - b))
    weights = np.where(SCORES == 1, p_correct, np.where(SCORES == 0, 1 - p_correct, 1)).prod((1, 2))

    for name, draws in sample_posterior(np.stack([SCORES] * 200), has_guessing, 750, rng).items():
        gibbs_draws, prior_draws = (np.log(x) if name in "ac" else x for x in (draws, prior[name]))
        mean = np.average(prior_draws, 0, weights)
        assert gibbs_draws.mean((0, 1)) == pytest.approx(mean, abs=0.03)
        assert gibbs_draws.std((0, 1)) == pytest.approx(
            np.average((prior_draws - mean) ** 2, 0, weights) ** 0.5, abs=0.03
        )


def test_simulated_responses_follow_paper_model():
    exams = simulate_exams(np.random.default_rng(1), 500, 100, 20, missing_probability=0.25)
    a, b, theta = (exams.parameters[name] for name in ("a", "b", "theta"))
    for values in (np.log(a), b, theta):
        assert (values.mean(), values.std()) == pytest.approx((0, 1), abs=0.03)
    assert (exams.scores < 0).mean() == pytest.approx(0.25, abs=0.003)
    probability = expit(1.702 * a[:, None] * (theta[..., None] - b[:, None]))
    for lower in (0.1, 0.3, 0.8):
        in_bin = (lower < probability) & (probability < lower + 0.1) & (exams.scores >= 0)
        assert exams.scores[in_bin].mean() == pytest.approx(probability[in_bin].mean(), abs=0.008)
