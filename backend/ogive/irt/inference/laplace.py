"""The Laplace approximation: a Gaussian from the posterior's mode and curvature."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import LinAlgError, cholesky, solve_triangular
from scipy.optimize import minimize

from ogive.irt.models.model import Model
from ogive.irt.models.posterior import Posterior
from ogive.irt.parallel import ParallelMap
from ogive.irt.quadrature.grid import build_grid
from ogive.irt.tuning import SamplerTuning


@dataclass(frozen=True)
class GaussianApproximation:
    """point = mean + factor @ z, for standard normal z."""

    mean: np.ndarray
    factor: np.ndarray  # float32, which halves the memory traffic of a long test's steps

    def compute_points(self, z: np.ndarray) -> np.ndarray:
        return self.mean + z.astype(np.float32) @ self.factor.T


def approximate_posterior(
    model: Model, parallel_map: ParallelMap, tuning: SamplerTuning
) -> tuple[Posterior, GaussianApproximation]:
    """Return the posterior on a grid that suits its mode, and its Laplace approximation."""
    point, data = model.layout.start, model.data
    for tolerance in tuning.mode_tolerances:
        nodes = build_grid(
            model.compute_parameters(point[None]), data.max_responses_per_person, len(data.scores)
        )
        posterior = Posterior(model, nodes)
        point = _find_mode(posterior, point, tolerance, tuning)
    # With more responses per item the curvature varies less, and a short step sees more float32 noise.
    step = np.clip(
        data.frequencies.sum(axis=1).mean() ** 0.5 / tuning.hessian_step_scale, *tuning.hessian_step_range
    )
    return posterior, _fit_gaussian(posterior, point, step, parallel_map, tuning)


def _find_mode(
    posterior: Posterior, start: np.ndarray, tolerance: float, tuning: SamplerTuning
) -> np.ndarray:
    """Maximise until no gradient, in units of the layout's `scale`, exceeds `tolerance`."""
    scale = posterior.model.layout.scale

    def compute_loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = posterior.evaluate(start + scale * scaled)
        return (-value, -gradient * scale) if np.isfinite(value) else (np.inf, np.zeros_like(scale))

    options = {
        "gtol": tolerance,
        "ftol": 0,
        "maxfun": tuning.max_mode_evaluations,
        "maxcor": tuning.lbfgs_memory,
        "maxls": tuning.max_line_search_steps,
    }
    return (
        start
        + scale * minimize(compute_loss, np.zeros_like(start), jac=True, method="L-BFGS-B", options=options).x
    )


def _fit_gaussian(
    posterior: Posterior, near_mode: np.ndarray, step: float, parallel_map: ParallelMap, tuning: SamplerTuning
) -> GaussianApproximation:
    """Estimate the Hessian by forward differences of the gradient, over `step` times the layout's `scale`."""
    scale = posterior.model.layout.scale
    value, gradient = posterior.evaluate(near_mode)

    def compute_column(coordinate: int) -> np.ndarray:
        point = near_mode.copy()
        point[coordinate] += step * scale[coordinate]
        return (gradient - posterior.evaluate(point)[1]) * scale / step

    precision = np.array(parallel_map(compute_column, range(len(scale))))
    precision = (precision + precision.T) / 2
    identity = np.eye(len(scale))
    for ridge in tuning.hessian_ridges:  # a search that stopped on a saddle still needs a usable scale
        try:
            precision_factor = cholesky(precision + ridge * identity)
        except LinAlgError:
            continue
        factor = scale[:, None] * solve_triangular(precision_factor, identity)
        newton_point = near_mode + factor @ (factor.T @ gradient)
        mean = newton_point if posterior.evaluate(newton_point)[0] > value else near_mode
        return GaussianApproximation(mean, np.ascontiguousarray(factor, np.float32))
    raise FloatingPointError(
        f"The Hessian at the mode is indefinite, even with a ridge of {tuning.hessian_ridges[-1]:g}."
    )
