"""The base of families whose items have one parameter for each step between ordered categories."""

from abc import abstractmethod

import numpy as np

from ogive.irt.models.backend import Backend, Tensor, Tensors, take_or_zero
from ogive.irt.models.items.base import ABSENT_INTERCEPT, FamilyContext, ItemFamily
from ogive.irt.models.layout import ModelPart, ParameterBlock, Prior, build_fixed_mask
from ogive.irt.models.response_data import ResponseData


class PolytomousFamily(ItemFamily):
    """The block `steps` holds every item's first step, then every second step, and so on."""

    is_polytomous = True
    links = ("logit",)

    def build(self, context: FamilyContext) -> ModelPart:
        _, priors, data, items = context
        step_counts = data.category_counts[items] - 1
        has_step = np.arange(step_counts.max())[:, None] < step_counts
        steps, columns = np.nonzero(has_step)
        start, precision = self.estimate_start(data, items[columns], steps)
        block = ParameterBlock(
            name="steps",
            prior=Prior("Normal", np.array([0.0, priors.step_sd])),
            transform=self.transform_steps,
            start=start,
            precision=precision,
            owners=items[columns],
            parameter="intercepts",
            fixed=build_fixed_mask(data.step_statistics.proportions.shape, items[columns], steps),
        )
        constants = {
            # [step, item]: the index in the block, or one past the last.
            "step_indices": np.where(has_step, np.cumsum(has_step).reshape(has_step.shape) - 1, len(steps)),
            # The inverse: each coordinate's row and column in `step_indices`.
            "step_positions": np.stack([steps, columns]),
        }
        return ModelPart([block], constants)

    def expand(self, xp: Backend, constants: Tensors, variables: Tensors) -> Tensors:
        steps, indices = variables["steps"], constants["step_indices"]
        intercepts = self.compute_intercepts(xp, take_or_zero(xp, steps, indices))
        return {
            "intercepts": xp.where(indices < steps.shape[-1], intercepts, ABSENT_INTERCEPT).swapaxes(0, -2)
        }

    @abstractmethod
    def estimate_start(
        self, data: ResponseData, items: np.ndarray, steps: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the start value and rough precision of the coordinate of each pair of item and step."""

    @abstractmethod
    def transform_steps(self, xp: Backend, constants: Tensors, coordinates: Tensors) -> tuple[Tensor, Tensor]:
        """Return the variable `steps`, which carries the prior, and its log-Jacobian."""

    def compute_step_coordinates(self, xp: Backend, steps: Tensor) -> Tensor:
        """Return the coordinates from which `transform_steps` gives one item's `steps`."""
        return steps

    @abstractmethod
    def compute_intercepts(self, xp: Backend, steps: Tensor) -> Tensor:
        """Return the intercepts from `steps`, both by [(draw,) step, item]."""
