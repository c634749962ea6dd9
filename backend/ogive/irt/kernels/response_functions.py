"""guessing + (1 − guessing) · F(slope · ability + intercept) on a grid, and its density."""

import numpy as np
from numba import float64, int64, types

from ogive.irt.kernels.special import evaluate_link, jit_kernel

SIGNATURE = types.void(*[float64[::1]] * 4, int64[::1], float64[:, :, ::1], float64[:, ::1])


@jit_kernel
def write_response_functions(
    slope: np.ndarray,
    intercept: np.ndarray,
    guessing: np.ndarray,
    nodes: np.ndarray,
    is_probit: np.ndarray,
    probabilities: np.ndarray,
    densities: np.ndarray,
) -> None:
    """Write P(incorrect) and P(correct) as [2, item, node], and the density F′ as [item, node]."""
    item_count, node_count = densities.shape
    incorrect, correct, density = probabilities[0].flat, probabilities[1].flat, densities.flat
    for item in range(item_count):
        item_slope, item_intercept = slope[item], intercept[item]
        for node in range(node_count):
            densities[item, node] = item_slope * nodes[node] + item_intercept
    # One long loop for each link, since only those vectorise.
    if is_probit[0]:
        for cell in range(densities.size):
            incorrect[cell], correct[cell], density[cell] = evaluate_link(density[cell], True)
    else:
        for cell in range(densities.size):
            incorrect[cell], correct[cell], density[cell] = evaluate_link(density[cell], False)
    for item in range(item_count):
        item_guessing = guessing[item]
        if item_guessing:
            for node in range(node_count):
                guessed = item_guessing * probabilities[0, item, node]
                probabilities[0, item, node] -= guessed
                probabilities[1, item, node] += guessed
