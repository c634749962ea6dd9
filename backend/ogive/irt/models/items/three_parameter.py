"""Dichotomous items with P(correct) = guessing + (1 − guessing) · F(slope · ability + intercept).

The coordinate of guessing is the logit of its ratio to the pass rate, which straightens the ridge between
guessing and the intercept.
"""

import numpy as np

from ogive.irt.models.backend import Backend, Tensor, Tensors, invert_indices, take_or_zero
from ogive.irt.models.items.base import FamilyContext
from ogive.irt.models.items.two_parameter import TwoParameterFamily
from ogive.irt.models.layout import ModelPart, ParameterBlock, Prior, build_fixed_mask

# With k options the prior is Beta(16/k, 16 − 16/k).
_PRIOR_CONCENTRATION = 16
ASYMPTOTE_START = -1.0
ASYMPTOTE_PRECISION_RATIO = 50
"""Roughly how much more the responses tell of an item's pass rate than of an asymptote."""


class ThreeParameterFamily(TwoParameterFamily):
    slopes = ("free",)
    transport_block = "guessing"

    def build(self, context: FamilyContext) -> ModelPart:
        blocks, constants = super().build(context)
        guessable, shapes = _build_guessing_priors(context)
        owners = context.items[guessable]
        block = ParameterBlock(
            name="guessing",
            prior=Prior("Beta", shapes),
            transform=self._transform_guessing,
            start=np.full(len(owners), ASYMPTOTE_START),
            precision=shapes[0]
            + context.data.step_statistics.precisions[owners, 0] / ASYMPTOTE_PRECISION_RATIO,
            owners=owners,
            parameter="guessing",
            fixed=build_fixed_mask(len(context.data.category_counts), owners),
        )
        indices = {
            "guessable_items": guessable,
            "guessing_indices": invert_indices(guessable, len(context.items)),
        }
        return ModelPart([*blocks, block], constants | indices)

    def expand(self, xp: Backend, constants: Tensors, variables: Tensors) -> Tensors:
        guessing = take_or_zero(xp, variables["guessing"], constants["guessing_indices"])
        return super().expand(xp, constants, variables) | {"guessing": guessing}

    def compute_curve_logits(self, xp: Backend, constants: Tensors, coordinates: Tensors) -> Tensor:
        correction = take_or_zero(xp, xp.softplus(coordinates["guessing"]), constants["guessing_indices"])
        return coordinates["intercept"] - correction

    def compute_guessing(self, xp: Backend, constants: Tensors, coordinates: Tensors) -> Tensor:
        """Return the guessing parameter of each guessable item."""
        pass_rates = xp.sigmoid(coordinates["intercept"][..., constants["guessable_items"]])
        return pass_rates * xp.sigmoid(coordinates["guessing"])

    def _transform_guessing(
        self, xp: Backend, constants: Tensors, coordinates: Tensors
    ) -> tuple[Tensor, Tensor]:
        guessing = self.compute_guessing(xp, constants, coordinates)
        return guessing, xp.log(guessing * (1 - guessing)).sum(axis=-1)


def _build_guessing_priors(context: FamilyContext) -> tuple[np.ndarray, np.ndarray]:
    """Return the indices in `context.items` of the guessable items, and their Beta shapes as [2, item]."""
    _, priors, data, items = context
    option_counts = np.full(len(items), np.nan)  # NaN where unknown
    if data.option_counts and priors.guessing_from_options:
        option_counts = np.array(data.option_counts, float)[items]
    guessable = np.flatnonzero(option_counts != 0)
    option_counts = option_counts[guessable]
    shapes = np.where(
        option_counts >= 2,
        _PRIOR_CONCENTRATION * np.stack([1 / option_counts, 1 - 1 / option_counts]),
        [[priors.guessing_alpha], [priors.guessing_beta]],
    )
    return guessable, shapes


FAMILY = ThreeParameterFamily()
