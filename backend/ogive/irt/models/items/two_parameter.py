"""Dichotomous items with P(correct) = F(slope · ability + intercept): the Rasch model, the 1PL and the 2PL.

The data determine an item's pass rate well whatever its other parameters are, so the logit of the pass rate
is the intercept's coordinate.
"""

from functools import partial

import numpy as np
from scipy.special import logit

from ogive.irt.models.backend import Backend, Tensor, Tensors
from ogive.irt.models.items.base import FamilyContext, ItemFamily
from ogive.irt.models.layout import ModelPart, ParameterBlock, Prior, build_fixed_mask
from ogive.irt.models.slopes import compute_probit_slopes, get_link_unit, get_prior_unit
from ogive.schemas.models import Slopes


class TwoParameterFamily(ItemFamily):
    defaults = {"guessing": 0.0}

    def build(self, context: FamilyContext) -> ModelPart:
        spec, priors, data, items = context
        mean, sd, shared_sd = priors.intercept_mean, priors.intercept_sd, priors.intercept_shared_sd
        if spec.partial_credit:
            mean, sd, shared_sd = 0, priors.step_sd, 0
        unit = get_prior_unit(spec, priors)
        pass_rates, precisions = (values[items, 0] for values in data.step_statistics)
        block = ParameterBlock(
            name="intercept",
            prior=Prior("ExchangeableNormal", unit * np.array([mean, sd, shared_sd], float)),
            transform=partial(self._transform_intercepts, spec.slopes),
            start=logit(pass_rates),
            precision=precisions + (unit * sd) ** -2,
            owners=items,
            parameter="intercepts",
            fixed=build_fixed_mask(data.step_statistics.proportions.shape, items, 0),
        )
        return ModelPart([block], {"intercept_prior_weights": 1 / (1 + precisions * sd**2 / 2)})

    def expand(self, xp: Backend, constants: Tensors, variables: Tensors) -> Tensors:
        return {"intercepts": variables["intercept"][None]}

    def compute_probabilities(
        self, xp: Backend, parameters: Tensors, nodes: Tensor, is_probit: Tensor
    ) -> Tensor:
        guessing = parameters.get("guessing", np.array(0.0))
        return xp.compute_response_functions(
            parameters["slope"], parameters["intercepts"][0], guessing, nodes, is_probit
        )

    def compute_curve_logits(self, xp: Backend, constants: Tensors, coordinates: Tensors) -> Tensor:
        """Return the logit of the mean of F, which is the pass rate with the asymptotes removed."""
        return coordinates["intercept"]

    def _transform_intercepts(
        self, slopes: Slopes, xp: Backend, constants: Tensors, coordinates: Tensors
    ) -> tuple[Tensor, Tensor]:
        intercepts = get_link_unit(xp, constants) * self.compute_curve_logits(xp, constants, coordinates)
        if slopes == "fixed":
            return intercepts, 0.0
        prior_weights = constants["intercept_prior_weights"]
        probit_slopes = compute_probit_slopes(xp, constants, coordinates)
        # Dichotomous items come first among the slopes.
        item_slopes = (
            probit_slopes[..., : prior_weights.shape[0]] if slopes == "free" else probit_slopes[..., 0, None]
        )
        # In a tiny class the prior fixes the intercept, and the full factor would create a funnel.
        factors = xp.sqrt((1 + item_slopes**2) / (1 + prior_weights * item_slopes**2))
        return intercepts * factors, xp.log(factors).sum(axis=-1)


FAMILY = TwoParameterFamily()
