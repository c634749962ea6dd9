"""Rules that select among the fits of a result, and that relate a fit's abilities to scores."""

import numpy as np

from ogive.errors import InputError
from ogive.schemas.fit import Fit
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.result import Result

_WEIGHT_TOLERANCE = 1e-3


def get_fit(result: Result, model: str) -> Fit:
    """Return the fit of `model`. Raise `InputError` if `result` has none."""
    for fit in result.fits:
        if fit.model == model:
            return fit
    fitted_models = ", ".join(fit.model for fit in result.fits) or "none"
    raise InputError(f"The analysis has no fit of the model “{model}”. Its fits: {fitted_models}.")


def get_default_item_model(result: Result) -> ModelName | None:
    """Return the model whose item parameters are shown by default."""
    return result.recommended or result.scoring_model


def rank_fits(result: Result) -> list[Fit]:
    """Return the fits by descending LPML. Partial-credit fits are ranked separately, and come first."""
    return sorted(result.fits, key=lambda fit: (not fit.partial_credit, -fit.criteria.lpml))


def select_fit(result: Result, model: str | None) -> Fit:
    """Return the fit of `model`, or that of the scoring model if `model` is None."""
    if not (model := model or result.scoring_model):
        raise InputError("No model could be fitted in this analysis.")
    return get_fit(result, model)


def has_sufficient_raw_score(model: ModelName) -> bool:
    """Return True if the raw score is sufficient for ability: equal scores give equal abilities."""
    return MODELS[model].slopes != "free" and MODELS[model].link == "logit"


def weights_points_equally(result: Result, fit: Fit) -> bool:
    """Return True if one point has the same effect on ability in every step of every item."""
    slopes_per_point = [
        (estimates.slope.mean if estimates.slope else 1) / np.diff(item.marks or [0, 1])
        for item, estimates in zip(result.item_statistics, fit.items, strict=True)
    ]
    return not fit.partial_credit or np.allclose(
        np.concatenate(slopes_per_point), slopes_per_point[0][0], rtol=_WEIGHT_TOLERANCE
    )
