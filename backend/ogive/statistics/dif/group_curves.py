"""One group's expected-score curves, with posterior intervals."""

import numpy as np

from ogive.irt.models.parameters import ModelParameters

CURVE_ABILITIES = np.linspace(-3, 3, 25)
_DRAW_COUNT = 401
_TAIL_DRAW_COUNT = 10  # beyond either end of the 95% interval


def compute_item_curves(parameters: ModelParameters, item_indices: list[int]) -> np.ndarray:
    """Return [item, (mean, lower, upper), ability]: the expected proportion of the item's maximum score."""
    draw_indices = np.linspace(0, len(parameters) - 1, _DRAW_COUNT).astype(int)
    thinned = parameters.select_items(item_indices).select_draws(draw_indices)
    curves = np.empty((len(item_indices), 3, len(CURVE_ABILITIES)))
    for index, curve in enumerate(curves):
        probabilities = thinned.select_items([index]).compute_table(CURVE_ABILITIES)
        proportions = np.sort(np.linspace(0, 1, probabilities.shape[1]) @ probabilities, axis=0)
        curve[:] = proportions.mean(axis=0), proportions[_TAIL_DRAW_COUNT], proportions[-1 - _TAIL_DRAW_COUNT]
    return curves
