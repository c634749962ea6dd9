import numpy as np
import pytest

from ogive.data.draws import Draws
from ogive.irt.models.parameters import ModelParameters
from ogive.schemas.models import MODELS

SHAPE = (4, 50)
ITEM_COUNT = 6


def build_draws(slope_columns):
    rng, draw_count = np.random.default_rng(0), np.prod(SHAPE)
    slope = np.broadcast_to(rng.lognormal(size=(draw_count, slope_columns)), (draw_count, ITEM_COUNT))
    parameters = ModelParameters.from_arrays(MODELS["2pl-logit"], slope, rng.normal(size=(*slope.shape, 1)))
    return parameters.to_draws(np.zeros(SHAPE, bool), rng.normal(size=SHAPE))


@pytest.mark.parametrize("slope_columns", [1, ITEM_COUNT])
def test_round_trip_keeps_values_and_dimensions(slope_columns):
    draws = build_draws(slope_columns)
    loaded = Draws.from_bytes(draws.to_bytes())
    np.testing.assert_equal(vars(loaded), vars(draws))
    assert loaded.dimensions["intercepts"] == ("item", "step")


def test_common_slope_is_stored_once():
    saved_bytes = len(build_draws(ITEM_COUNT).to_bytes()) - len(build_draws(1).to_bytes())
    assert saved_bytes == 4 * np.prod(SHAPE) * (ITEM_COUNT - 1)
