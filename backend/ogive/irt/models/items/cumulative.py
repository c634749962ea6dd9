"""The graded response model (Samejima 1969): P(score ≥ k) = logistic(slope · ability + d_k)."""

import numpy as np
from scipy.special import logit

from ogive.irt.models.backend import Backend, Tensor, Tensors, take_or_zero
from ogive.irt.models.items.polytomous import PolytomousFamily
from ogive.irt.models.response_data import ResponseData


class CumulativeFamily(PolytomousFamily):
    """Its `steps` are the decreasing d_k. Their coordinates are d_1 and the logarithms of the gaps."""

    def estimate_start(
        self, data: ResponseData, items: np.ndarray, steps: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        proportions, precisions = data.step_statistics
        intercepts = logit(proportions[items, steps])
        log_gaps = np.log(np.where(steps, logit(proportions[items, steps - 1]) - intercepts, 1))
        precision = np.where(steps, data.smoothed_frequencies[items, steps], precisions[items, 0])
        return np.where(steps, log_gaps, intercepts), precision

    def transform_steps(self, xp: Backend, constants: Tensors, coordinates: Tensors) -> tuple[Tensor, Tensor]:
        indices, positions = constants["step_indices"], constants["step_positions"]
        first_steps, log_gaps = (
            coordinates["steps"][..., : indices.shape[1]],
            coordinates["steps"][..., indices.shape[1] :],
        )
        increments = xp.concatenate([first_steps, -xp.exp(log_gaps)], axis=-1)
        ordered = xp.cumsum(take_or_zero(xp, increments, indices), axis=-2)
        return ordered[..., positions[0], positions[1]], log_gaps.sum(axis=-1)

    def compute_step_coordinates(self, xp: Backend, steps: Tensor) -> Tensor:
        return xp.concatenate([steps[:1], xp.log(steps[:-1] - steps[1:])])

    def compute_intercepts(self, xp: Backend, steps: Tensor) -> Tensor:
        return steps

    def compute_probabilities(
        self, xp: Backend, parameters: Tensors, nodes: Tensor, is_probit: Tensor
    ) -> Tensor:
        intercepts = parameters["intercepts"]
        curves = xp.compute_response_functions(
            parameters["slope"], intercepts, np.array(0.0), nodes, is_probit
        )
        below, reached = curves[0], curves[1]
        # For the logistic, F(x) − F(y) = F(x) · F(−y) · (1 − e^(y − x)), which avoids cancellation near 1.
        gaps = 1 - xp.exp(intercepts[1:] - intercepts[:-1])
        return xp.concatenate([below[:1], reached[:-1] * below[1:] * gaps[..., None], reached[-1:]])


FAMILY = CumulativeFamily()
