"""Item slopes, which all families of a model share: fixed at 1, common to all items, or free.

A slope's coordinate is Fisher's z of its factor loading, whose posterior SD hardly depends on its value.
Below a knee the coordinate becomes a logarithm, which keeps the slope positive.
"""

import numpy as np

from ogive.irt.models.backend import Backend, Tensor, Tensors
from ogive.irt.models.layout import NO_OWNER, ModelPart, ParameterBlock, Prior, build_fixed_mask
from ogive.irt.models.response_data import ResponseData
from ogive.schemas.models import LOGIT_PER_PROBIT, ModelSpec, Slopes
from ogive.schemas.priors import Priors

BLOCK = "log_slope"
_KNEE_IN_SDS = 0.75
_MAX_KNEE = 0.8


def get_prior_unit(spec: ModelSpec, priors: Priors) -> float:
    """Return the factor on the priors of slopes and intercepts, which are stated for the logit link."""
    return 1 / LOGIT_PER_PROBIT if spec.link == "probit" and priors.rescale_probit else 1.0


def get_link_unit(xp: Backend, constants: Tensors) -> Tensor:
    """Return the size of one logit on the scale of the model's link."""
    return xp.where(constants["is_probit"], 1 / LOGIT_PER_PROBIT, 1.0)


def compute_probit_slopes(xp: Backend, constants: Tensors, coordinates: Tensors) -> Tensor:
    """Return each estimated slope on the probit scale."""
    return xp.sinh(constants["slope_knees"] * xp.softplus(coordinates[BLOCK]))


def compute_slope_weights(data: ResponseData) -> np.ndarray:
    """Return each item's factor on a common slope, which makes the raw score sufficient for ability."""
    points_per_step = np.ptp(data.category_scores, axis=1) / (data.category_counts - 1)
    return points_per_step / np.median(points_per_step)


def build_slopes(
    spec: ModelSpec, priors: Priors, data: ResponseData, items: np.ndarray, skewed_items: np.ndarray
) -> ModelPart:
    """Return the slopes of `items`, in that order. `skewed_items` have a right-skewed slope posterior."""
    constants = {"slope_weights": compute_slope_weights(data)[items]}
    if spec.slopes == "fixed":
        return ModelPart([], constants)

    mean = priors.log_slope_mean + np.log(get_prior_unit(spec, priors))
    sd, shared_sd = priors.log_slope_sd, priors.log_slope_shared_sd
    owners, precision = items, data.step_statistics.precisions.max(axis=1)[items] / 2
    if spec.slopes == "common":
        sd, shared_sd = priors.common_log_slope_sd, 0
        owners, precision = np.array([NO_OWNER]), precision.sum(keepdims=True)
    # The knee is about one posterior SD, and more under a tight prior. A logarithm suits a right skew.
    knees = np.minimum(_KNEE_IN_SDS / precision**0.5 / sd, _MAX_KNEE)
    knees[np.isin(owners, skewed_items)] = _MAX_KNEE

    fisher_z = np.arcsinh(np.exp(mean) / (1 if spec.link == "probit" else LOGIT_PER_PROBIT))
    softplus_derivative = -np.expm1(-fisher_z / knees)
    coordinate_per_log_slope = np.tanh(fisher_z) / knees / softplus_derivative
    block = ParameterBlock(
        name=BLOCK,
        prior=Prior("ExchangeableNormal", np.array([mean, sd, shared_sd])),
        transform=_transform_log_slopes,
        start=fisher_z / knees + np.log(softplus_derivative),
        precision=(precision + sd**-2) / coordinate_per_log_slope**2,
        owners=owners,
        parameter="slope",
        fixed=build_fixed_mask(len(items), slice(len(owners))),
    )
    return ModelPart([block], constants | {"slope_knees": knees})


def expand_slopes(xp: Backend, mode: Slopes, constants: Tensors, variables: Tensors) -> Tensor:
    """Return one slope per item. Fixed slopes have no draw axis."""
    if mode == "fixed":
        return constants["slope_weights"] * 0 + 1
    slopes = xp.exp(variables[BLOCK])
    return slopes[..., 0, None] * constants["slope_weights"] if mode == "common" else slopes


def _transform_log_slopes(xp: Backend, constants: Tensors, coordinates: Tensors) -> tuple[Tensor, Tensor]:
    probit_slopes = compute_probit_slopes(xp, constants, coordinates)
    derivatives = xp.sqrt(1 + probit_slopes**-2) * xp.sigmoid(coordinates[BLOCK])
    log_slopes = xp.log(get_link_unit(xp, constants) * LOGIT_PER_PROBIT * probit_slopes)
    return log_slopes, xp.log(derivatives).sum(axis=-1)
