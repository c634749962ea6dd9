"""The generalised partial credit model (Muraki 1992): log(P(k) / P(0)) = k · slope · ability + d_k."""

import numpy as np

from ogive.irt.models.backend import Backend, Tensor, Tensors
from ogive.irt.models.items.polytomous import PolytomousFamily
from ogive.irt.models.response_data import ResponseData


class AdjacentCategoryFamily(PolytomousFamily):
    """Its `steps` are the differences d_k − d_(k−1)."""

    def estimate_start(
        self, data: ResponseData, items: np.ndarray, steps: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        lower, upper = data.smoothed_frequencies[items, steps], data.smoothed_frequencies[items, steps + 1]
        return np.log(upper / lower), lower * upper / (lower + upper)

    def transform_steps(self, xp: Backend, constants: Tensors, coordinates: Tensors) -> tuple[Tensor, Tensor]:
        return coordinates["steps"], 0.0

    def compute_intercepts(self, xp: Backend, steps: Tensor) -> Tensor:
        return xp.cumsum(steps, axis=-2)

    def compute_probabilities(
        self, xp: Backend, parameters: Tensors, nodes: Tensor, is_probit: Tensor
    ) -> Tensor:
        intercepts, scaled_nodes = parameters["intercepts"], parameters["slope"][..., None] * nodes
        categories = xp.cumsum(intercepts * 0 + 1, axis=0)
        log_odds = categories[..., None] * scaled_nodes + intercepts[..., None]
        return xp.softmax(xp.concatenate([scaled_nodes[None] * 0, log_odds]), axis=0)

    def compute_difficulty(self, slope: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
        step_counts = np.isfinite(intercepts[0]).sum(axis=1)
        return -intercepts[:, np.arange(len(step_counts)), step_counts - 1] / step_counts / slope

    def shift_intercepts(self, intercepts: np.ndarray, offset: np.ndarray) -> np.ndarray:
        return intercepts + offset[..., None] * np.arange(1, intercepts.shape[2] + 1)


FAMILY = AdjacentCategoryFamily()
