import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ogive.irt.models.parameters import ModelParameters
from ogive.schemas.models import MODELS
from ogive.statistics.linking.anchoring import CalibrationPair, rescale_to_earlier, shuffle_draws
from ogive.statistics.linking.drift import estimate_anchored_link

MODEL_NAMES = ["2pl-logit", "3pl-probit", "gpcm", "graded-3pl"]
DRAW_COUNT, ITEM_COUNT = 300, 10


def build_true_parameters(model):
    spec, rng = MODELS[model], np.random.default_rng(0)
    intercepts = rng.normal(size=(1, ITEM_COUNT, 1)) + ([1, 0, -1.5] if spec.partial_credit else 0)
    intercepts[:, :4, 1:] = np.nan
    guessing = np.where(np.isnan(intercepts).any(axis=2) | (not spec.partial_credit), 0.2 * spec.guessing, 0)
    slope = rng.lognormal(0, 0.3, (1, ITEM_COUNT))
    single_draw = ModelParameters.from_arrays(spec, slope, intercepts, guessing=guessing)
    return single_draw.select_draws(np.zeros(DRAW_COUNT, int))


def add_noise(parameters, sd, seed, shifts=0):
    noise = np.random.default_rng(seed).normal(0, sd, (2, DRAW_COUNT, ITEM_COUNT))
    noise -= noise.mean(axis=1, keepdims=True)
    intercepts = parameters.intercepts + (noise[1] + shifts)[..., None]
    return parameters.replace(slope=parameters.slope * np.exp(noise[0]), intercepts=intercepts)


def standardize_to_population(parameters, mean, sd):
    """Return `parameters` as a calibration on persons who are N(mean, sd²) would estimate them."""
    rescaled = parameters.rescale(np.full((DRAW_COUNT, 1), mean), np.full((DRAW_COUNT, 1), sd))
    return rescaled.replace(group_mean=parameters["group_mean"], group_sd=parameters["group_sd"])


@given(st.sampled_from(MODEL_NAMES), st.floats(-3, 3), st.floats(0.3, 3))
def test_rescaling_preserves_response_curves(model, mean, sd):
    parameters, z = build_true_parameters(model).select_draws(slice(1)), np.linspace(-2, 2, 5)
    rescaled = parameters.rescale(np.array([[mean]]), np.array([[sd]]))
    np.testing.assert_allclose(
        rescaled.compute_probabilities(z), parameters.compute_probabilities(mean + sd * z), atol=1e-7
    )


@pytest.mark.parametrize("model", MODEL_NAMES)
@pytest.mark.parametrize(("mean", "sd"), [(0.5, 1), (-2, 1.6), (2.5, 0.6)])
def test_link_recovers_new_mean_and_sd(model, mean, sd):
    earlier = build_true_parameters(model)
    new = add_noise(standardize_to_population(earlier, mean, sd), 0.01, 1)
    link = CalibrationPair.from_equal_categories(new, add_noise(earlier, 0.01, 2)).estimate_link(
        np.ones(ITEM_COUNT, bool)
    )
    assert (link.mean.mean(), link.sd.mean()) == pytest.approx((mean, sd), abs=0.005)
    linked = rescale_to_earlier(new, link).compute_mean()
    np.testing.assert_allclose(linked.intercepts[0], earlier.intercepts[0], atol=0.02)
    assert (linked["group_mean"].item(), linked["group_sd"].item()) == pytest.approx((mean, sd), abs=0.005)


@pytest.mark.parametrize("model", ["2pl-logit", "graded"])
def test_equal_drifts_do_not_mask_each_other(model):
    earlier, shifts = build_true_parameters(model), 0.7 * (np.arange(ITEM_COUNT) % 3 == 0)
    new = add_noise(standardize_to_population(earlier, 0.5, 1.2), 0.1, 1, shifts)
    anchored_link = estimate_anchored_link(
        CalibrationPair.from_equal_categories(new, add_noise(earlier, 0.1, 2)), np.random.default_rng(0)
    )
    assert anchored_link.anchors.tolist() == (shifts == 0).tolist()
    assert anchored_link.link.mean.mean() == pytest.approx(0.5, abs=0.02)
    assert anchored_link.link.difference.mean(axis=0) == pytest.approx(shifts, abs=0.03)


def test_link_sd_includes_error_of_both_calibrations():
    """With ten equal items, the mean is the average of ten differences, each of two independent errors."""
    unit_slope_parameters = build_true_parameters("2pl-logit").replace(
        slope=np.ones((DRAW_COUNT, ITEM_COUNT)), intercepts=np.zeros((DRAW_COUNT, ITEM_COUNT, 1))
    )
    same_seed = add_noise(unit_slope_parameters, 0.1, 1)
    earlier = shuffle_draws(same_seed, DRAW_COUNT, np.random.default_rng(0))
    link = CalibrationPair.from_equal_categories(same_seed, earlier).estimate_link(np.ones(ITEM_COUNT, bool))
    assert link.mean.std() == pytest.approx(0.1 * np.sqrt(2 / ITEM_COUNT), rel=0.15)


def test_small_true_drifts_widen_interval_in_large_sample():
    unit_slope_parameters = build_true_parameters("2pl-logit").replace(
        slope=np.ones((DRAW_COUNT, ITEM_COUNT))
    )
    shifts = np.linspace(-0.15, 0.15, ITEM_COUNT)
    calibrations = CalibrationPair.from_equal_categories(
        add_noise(unit_slope_parameters, 0.005, 1, shifts), add_noise(unit_slope_parameters, 0.005, 2)
    )
    anchored_link = estimate_anchored_link(calibrations, np.random.default_rng(0))
    assert anchored_link.anchors.all()
    assert anchored_link.link.mean.std() == pytest.approx(shifts.std(ddof=1) / np.sqrt(ITEM_COUNT), rel=0.2)
