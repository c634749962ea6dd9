"""Split Hamiltonian Monte Carlo (Shahbaba, Lan, Johnson & Neal 2014) around a Gaussian approximation.

The Gaussian part of the dynamics is solved exactly, as a rotation; gradients only correct for the rest. A
quarter turn gives an independent draw, so a nearly Gaussian posterior needs two or three gradients a draw.
With no correction at all, the quarter turn is independence Metropolis and needs no gradient. Every move
ends in a Metropolis test, so the chain is exact however poor the approximation is.
"""

from typing import Any

import numpy as np
from numba import float32, float64, int64, types

from ogive.irt.kernels.arguments import ARGUMENTS_TYPE, LOG_DENSITY_SIGNATURE, LogDensityArguments
from ogive.irt.kernels.compilation import jit

_VECTOR, _MATRIX = float64[::1], float64[:, ::1]
_SIGNATURE = types.Tuple((_MATRIX, _MATRIX, _VECTOR, _VECTOR))(
    types.FunctionType(LOG_DENSITY_SIGNATURE),
    *(ARGUMENTS_TYPE, ARGUMENTS_TYPE, _VECTOR, float32[:, ::1], _VECTOR),
    *(int64[::1], _VECTOR, _MATRIX, _VECTOR),
)


@jit(fastmath=True)
def _compute_point(
    mean: np.ndarray, factor: np.ndarray, z: np.ndarray, float32_buffer: np.ndarray, point: np.ndarray
) -> None:
    for column in range(len(z)):
        float32_buffer[column] = z[column]
    offset = np.dot(factor, float32_buffer)
    for row in range(len(z)):
        point[row] = mean[row] + offset[row]


@jit(fastmath=True)
def _compute_force(
    factor: np.ndarray, z: np.ndarray, gradient: np.ndarray, float32_buffer: np.ndarray, force: np.ndarray
) -> None:
    """Write to `force` the gradient with respect to z, minus that of the standard normal."""
    for row in range(len(z)):
        float32_buffer[row] = gradient[row]
    projected = np.dot(float32_buffer, factor)
    for column in range(len(z)):
        force[column] = projected[column] + z[column]


@jit(_SIGNATURE, nogil=True, error_model="numpy")
def run_chain(
    log_density: Any,
    arguments: LogDensityArguments,
    value_arguments: LogDensityArguments,
    mean: np.ndarray,
    factor: np.ndarray,
    start: np.ndarray,
    step_counts: np.ndarray,
    angles: np.ndarray,
    momenta: np.ndarray,
    energy_thresholds: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return draws of z, their forces (NaN after a move without gradients), log-densities and energy errors.

    Proposal i rotates by `angles[i]` in `step_counts[i]` steps, and is accepted if its energy error is below
    `energy_thresholds[i]`.
    """
    draw_count, size = momenta.shape
    draws, forces = np.empty((draw_count, size)), np.empty((draw_count, size))
    log_densities, energy_errors = np.empty(draw_count), np.empty(draw_count)
    current, current_force = start.copy(), np.empty(size)
    z, force, point, float32_buffer = (
        np.empty(size),
        np.empty(size),
        np.empty(size),
        np.empty(size, np.float32),
    )
    current_value, has_force = 0.0, False
    for draw in range(draw_count):
        if draw == 0 or (step_counts[draw] and not has_force):
            _compute_point(mean, factor, current, float32_buffer, point)
            current_value, gradient = log_density(point, arguments)
            _compute_force(factor, current, gradient, float32_buffer, current_force)
            has_force = True

        momentum = momenta[draw]
        energy_error = value = current_value
        for axis in range(size):
            energy_error -= momentum[axis] ** 2 / 2
            z[axis], force[axis] = current[axis], current_force[axis] if step_counts[draw] else 0.0
        angle = angles[draw] / max(step_counts[draw], 1)
        cosine, sine, kick_size = np.cos(angle), np.sin(angle), np.tan(angle / 2)
        for _ in range(max(step_counts[draw], 1)):
            for axis in range(size):
                kicked = momentum[axis] + kick_size * force[axis]
                z[axis], momentum[axis] = cosine * z[axis] + sine * kicked, cosine * kicked - sine * z[axis]
            _compute_point(mean, factor, z, float32_buffer, point)
            value, gradient = log_density(point, arguments if step_counts[draw] else value_arguments)
            if not np.isfinite(value):
                break
            if step_counts[draw]:
                _compute_force(factor, z, gradient, float32_buffer, force)
                for axis in range(size):
                    momentum[axis] += kick_size * force[axis]
        energy_error -= value
        for axis in range(size):
            energy_error += momentum[axis] ** 2 / 2

        energy_errors[draw] = energy_error if np.isfinite(energy_error) else np.inf
        if energy_errors[draw] < energy_thresholds[draw]:
            current, z, current_force, force = z, current, force, current_force
            current_value, has_force = value, step_counts[draw] > 0
        log_densities[draw] = current_value
        for axis in range(size):
            draws[draw, axis] = current[axis]
            forces[draw, axis] = current_force[axis] if has_force else np.nan
    return draws, forces, log_densities, energy_errors
