"""Improvements to the Gaussian approximation and the transport map, from warm-up draws.

Draws `z` and their `gradients` are [draw, coordinate], in the coordinates in which the approximation is
standard normal.
"""

import numpy as np

from ogive.irt.inference.laplace import GaussianApproximation
from ogive.irt.models import slopes
from ogive.irt.models.posterior import Posterior
from ogive.irt.models.transport_map import fit_transport_map
from ogive.irt.tuning import SamplerTuning


def adapt_transport_map(
    posterior: Posterior,
    approximation: GaussianApproximation,
    z: np.ndarray,
    gradients: np.ndarray,
    tuning: SamplerTuning,
) -> Posterior:
    """Return the same posterior in coordinates in which the draws suggest that it is closer to Gaussian."""
    model = posterior.model
    assert model.transport_block
    indices = model.layout.split(np.arange(posterior.size))
    pairs = np.stack(
        [indices[model.transport_block], indices[slopes.BLOCK][model.constants["transport_slope_indices"]]]
    )
    if not pairs.size or np.mean(z**2) > tuning.max_transport_mean_square:
        return posterior
    means, factors = approximation.mean[pairs], approximation.factor[pairs]
    current, ridge = model.constants["transport_map"], tuning.adaptation_prior_draws
    return posterior.with_constants(
        transport_map=fit_transport_map(current, means, factors, z, gradients + z, ridge)
    )


def adapt_approximation(
    approximation: GaussianApproximation,
    z: np.ndarray,
    gradients: np.ndarray,
    groups: list[np.ndarray],
    tuning: SamplerTuning,
) -> tuple[GaussianApproximation, np.ndarray]:
    """Return a better approximation, and the draws in its coordinates.

    Within each of the `groups` of coordinates, the covariance becomes the geometric mean of the draws'
    covariance and the inverse of the gradients'. That minimises the Fisher divergence, and is free of
    sampling noise wherever the posterior is Gaussian.
    """
    factor, shift, new_z = approximation.factor.copy(), z.mean(axis=0), np.empty_like(z)
    for group in groups:
        draw_covariance, gradient_covariance = (
            _estimate_covariances(values[:, group], tuning.adaptation_prior_draws)
            for values in (z, gradients)
        )
        root, inverse_root = (
            _compute_matrix_power(gradient_covariance, exponent) for exponent in (0.5, -0.5)
        )
        covariance = inverse_root @ _compute_matrix_power(root @ draw_covariance @ root, 0.5) @ inverse_root
        shift[group] += np.einsum("bij,bj->bi", covariance, gradients[:, group].mean(axis=0))
        factor[:, group] = _multiply_by_owner(factor[:, group], _compute_matrix_power(covariance, 0.5))
        new_z[:, group] = _multiply_by_owner(
            z[:, group] - shift[group], _compute_matrix_power(covariance, -0.5)
        )
    return GaussianApproximation(approximation.compute_points(shift), factor), new_z


def _multiply_by_owner(values: np.ndarray, matrices: np.ndarray) -> np.ndarray:
    return (values.swapaxes(0, 1) @ matrices).swapaxes(0, 1)


def _estimate_covariances(values: np.ndarray, prior_draws: float) -> np.ndarray:
    """Return one matrix per owner from [draw, owner, coordinate], shrunk towards the identity."""
    centered = (values - values.mean(axis=0)).swapaxes(0, 1)
    return (centered.swapaxes(1, 2) @ centered + prior_draws * np.eye(values.shape[2])) / (
        len(values) + prior_draws
    )


def _compute_matrix_power(matrices: np.ndarray, exponent: float) -> np.ndarray:
    eigenvalues, eigenvectors = np.linalg.eigh(matrices)
    return eigenvectors * eigenvalues[:, None] ** exponent @ eigenvectors.swapaxes(1, 2)
