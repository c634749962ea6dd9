"""A transport map that straightens the curved ridge between an item's asymptote and its slope.

A triangular map of the two coordinates absorbs the four cubic terms of their log-density, which are most of
what keeps the 3PL from being Gaussian (Parno & Marzouk 2018). Warm-up fits it. It is fixed while draws are
kept and its Jacobian enters the density, so it changes the speed of sampling and never the posterior.
"""

import numpy as np

from ogive.irt.models import slopes
from ogive.irt.models.backend import Backend, Tensor, Tensors, invert_indices, take_or_zero

_LINEAR_BEYOND_SDS = 2.0
_BASIS_MEAN = 4.44  # under a standard normal
_FRAME_ROW_COUNT = 5
# The frame (mean and SD of the asymptote, mean and SD of the slope, their tilt), then the four terms.
_IDENTITY = np.array([0.0, 1, 0, 1, 0, 0, 0, 0, 0])
_MAX_TERMS = np.array([[0.35], [0.35], [0.25], [1.5]])  # a skew of 1 / _LINEAR_BEYOND_SDS is not invertible


def build_transport_constants(slope_indices: np.ndarray, slope_count: int) -> dict[str, np.ndarray]:
    """Return the identity map. `slope_indices` gives the slope coordinate that pairs with each asymptote."""
    return {
        "transport_map": np.repeat(_IDENTITY[:, None], len(slope_indices), axis=1),
        "transport_slope_indices": slope_indices.astype(np.int64),
        "transport_pair_indices": invert_indices(slope_indices, slope_count),
    }


def apply_transport_map(
    xp: Backend, constants: Tensors, coordinates: Tensors, block: str
) -> tuple[Tensors, Tensor]:
    """Return `coordinates` with `block` and the slopes mapped, and the log-Jacobian."""
    asymptote_mean, asymptote_sd, slope_mean, slope_sd, tilt, x_skew, y_skew, flare, curvature = (
        constants["transport_map"][row] for row in range(len(_IDENTITY))
    )
    paired_slopes = coordinates[slopes.BLOCK][..., constants["transport_slope_indices"]]
    x = (coordinates[block] - asymptote_mean) / asymptote_sd
    y = (paired_slopes - slope_mean) / slope_sd - tilt * x
    (x_basis, x_derivative), (y_basis, y_derivative) = _evaluate_basis(xp, x), _evaluate_basis(xp, y)
    scaled_y = (y + y_skew * y_basis) * xp.exp(flare * x)
    slope_change = slope_sd * (scaled_y - y + (curvature + tilt * x_skew) * x_basis)
    mapped = {
        block: coordinates[block] + asymptote_sd * x_skew * x_basis,
        slopes.BLOCK: coordinates[slopes.BLOCK]
        + take_or_zero(xp, slope_change, constants["transport_pair_indices"]),
    }
    log_jacobian = xp.log((1 + x_skew * x_derivative) * (1 + y_skew * y_derivative)) + flare * x
    return coordinates | mapped, log_jacobian.sum(axis=-1)


def fit_transport_map(
    current: np.ndarray,
    means: np.ndarray,
    factors: np.ndarray,
    z: np.ndarray,
    forces: np.ndarray,
    ridge: float,
) -> np.ndarray:
    """Return `current`, improved by a ridge regression on the draws `z` and their non-Gaussian `forces`.

    `means` is [asymptote and slope, pair], and `factors` holds their rows of the covariance factor.
    """
    asymptote_sd = np.linalg.norm(factors[0], axis=1)
    x_axis = factors[0] / asymptote_sd[:, None]
    projection = (factors[1] * x_axis).sum(axis=1)
    residual = factors[1] - projection[:, None] * x_axis
    slope_sd = np.linalg.norm(residual, axis=1)
    axes = np.stack([x_axis, residual / slope_sd[:, None]])
    (x, y), projected_forces = axes @ z.T, axes @ forces.T

    # The effect of each term on the gradient of a standard normal, then those of a new mean and covariance.
    (x_basis, x_derivative), (y_basis, y_derivative) = _evaluate_basis(np, x), _evaluate_basis(np, y)
    x_skew, y_skew = (
        (_LINEAR_BEYOND_SDS**2 - derivative**2) ** 1.5 / _LINEAR_BEYOND_SDS**3 - basis - value * derivative
        for value, basis, derivative in ((x, x_basis, x_derivative), (y, y_basis, y_derivative))
    )
    zero, one = np.zeros_like(x), np.ones_like(x)
    design = np.block(
        [
            [[x_skew, zero]],
            [[zero, y_skew]],
            [[1 - y * y, -2 * x * y]],
            [[-y * x_derivative, -x_basis]],
            *([[*pair]] for pair in ((one, zero), (zero, one), (x, zero), (zero, y), (y, x))),
        ]
    ).swapaxes(0, 1)
    gram = design @ design.swapaxes(1, 2) + ridge * np.eye(design.shape[1])
    coefficients = np.linalg.solve(gram, design @ np.concatenate(projected_forces, axis=1)[..., None])
    frame, terms = current[:_FRAME_ROW_COUNT], current[_FRAME_ROW_COUNT:]
    if not terms.any():
        frame = np.array([means[0], asymptote_sd, means[1], slope_sd, projection / slope_sd])
    return np.vstack([frame, np.clip(terms - coefficients[:, : len(terms), 0].T, -_MAX_TERMS, _MAX_TERMS)])


def _evaluate_basis(xp: Backend, x: Tensor) -> tuple[Tensor, Tensor]:
    """Return a function that is about (x² − 1) / 2 near 0 and linear far from it, and its derivative."""
    length = xp.sqrt(_LINEAR_BEYOND_SDS**2 + x**2)
    return _LINEAR_BEYOND_SDS * length - _BASIS_MEAN, _LINEAR_BEYOND_SDS * x / length
