"""Dichotomous items with P(correct) = guessing + (upper − guessing) · F(slope · ability + intercept).

This is the model of Barton and Lord (1981). It mirrors the treatment of guessing: the coordinate of the upper
asymptote is the logit of the ratio of 1 − upper to the failure rate. So guessing < pass rate < upper, and
every curve rises.
"""

import numpy as np

from ogive.irt.models.backend import Backend, Tensor, Tensors, take_or_zero
from ogive.irt.models.items.base import FamilyContext
from ogive.irt.models.items.three_parameter import (
    ASYMPTOTE_PRECISION_RATIO,
    ASYMPTOTE_START,
    ThreeParameterFamily,
)
from ogive.irt.models.layout import ModelPart, ParameterBlock, Prior, build_fixed_mask

_UPPER = "upper_asymptote"
_PRIOR_ALPHA, _PRIOR_BETA = 17.0, 3.0


class FourParameterFamily(ThreeParameterFamily):
    defaults = {**ThreeParameterFamily.defaults, _UPPER: 1.0}

    def build(self, context: FamilyContext) -> ModelPart:
        blocks, constants = super().build(context)
        _, _, data, items = context
        block = ParameterBlock(
            name=_UPPER,
            prior=Prior("Beta", np.array([_PRIOR_ALPHA, _PRIOR_BETA])),
            transform=self._transform_upper_asymptote,
            start=np.full(len(items), ASYMPTOTE_START),
            precision=_PRIOR_BETA + data.step_statistics.precisions[items, 0] / ASYMPTOTE_PRECISION_RATIO,
            owners=items,
            parameter=_UPPER,
            fixed=build_fixed_mask(len(data.category_counts), items),
        )
        return ModelPart([*blocks, block], constants)

    def expand(self, xp: Backend, constants: Tensors, variables: Tensors) -> Tensors:
        return super().expand(xp, constants, variables) | {_UPPER: variables[_UPPER]}

    def compute_probabilities(
        self, xp: Backend, parameters: Tensors, nodes: Tensor, is_probit: Tensor
    ) -> Tensor:
        upper = parameters[_UPPER]
        relative = parameters | {"guessing": parameters["guessing"] / upper}
        scaled = upper[..., None] * super().compute_probabilities(xp, relative, nodes, is_probit)
        return xp.concatenate([scaled[:1] + (1 - upper[..., None]), scaled[1:]])

    def compute_constraints(self, parameters: Tensors) -> list[Tensor]:
        return [parameters[_UPPER] - parameters["guessing"]]

    def compute_curve_logits(self, xp: Backend, constants: Tensors, coordinates: Tensors) -> Tensor:
        return super().compute_curve_logits(xp, constants, coordinates) + xp.softplus(coordinates[_UPPER])

    def _transform_upper_asymptote(
        self, xp: Backend, constants: Tensors, coordinates: Tensors
    ) -> tuple[Tensor, Tensor]:
        slip = xp.sigmoid(-coordinates["intercept"]) * xp.sigmoid(coordinates[_UPPER])
        guessing = take_or_zero(
            xp, self.compute_guessing(xp, constants, coordinates), constants["guessing_indices"]
        )
        # The determinant is guessing · slip · (upper − guessing). The 3PL's is guessing · (1 − guessing).
        return 1 - slip, xp.log(slip * (1 - slip - guessing) / (1 - guessing)).sum(axis=-1)


FAMILY = FourParameterFamily()
