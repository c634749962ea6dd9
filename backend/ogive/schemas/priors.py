"""Priors on the item parameters, and the named sets of them."""

from typing import Annotated, Literal

from pydantic import Field

from ogive.schemas.base import Document

PriorSet = Literal["pooled", "paper"]
_Mean = Annotated[float, Field(ge=-5, le=5)]
_Sd = Annotated[float, Field(ge=0.01, le=10)]
_SharedSd = Annotated[float, Field(ge=0, le=10)]
_LogSd = Annotated[float, Field(ge=0.01, le=2)]
_BetaShape = Annotated[float, Field(ge=0.5, le=1000)]


class Priors(Document):
    """Priors on the item parameters. The defaults are the `pooled` set. Ability is always N(0, 1).

    Parameters
    ----------
    intercept_mean, intercept_shared_sd : float, default 0 and 2
        Mean and SD of the exam's mean intercept. An SD of 0 makes the items independent.
    intercept_sd : float, default 1.5
        SD of the intercepts around the exam's mean.
    log_slope_mean, log_slope_shared_sd, log_slope_sd : float, default 0, 0.5 and 0.5
        The same for the logarithms of free slopes.
    common_log_slope_sd : float, default 0.5
        SD of the log slope in models where all items share one.
    rescale_probit : bool, default True
        Divide slopes and intercepts by 1.702 under the probit link.
    guessing_alpha, guessing_beta : float, default 4 and 12
        Shape parameters of the beta prior on guessing.
    guessing_from_options : bool, default True
        Centre guessing on 1/k for an item with k known options, and fix it at 0 for a free response.
    step_sd : float, default 3
        SD of each intercept (graded) or step (partial credit) of a polytomous item.
    item_population : {"auto", "fixed", "learned"}, default "auto"
        Whether the items' SDs, and the trend of intercepts with slopes, are estimated. The SDs above are
        then prior medians. "auto" estimates them where items are many and `intercept_shared_sd` is not 0.

    Raises
    ------
    pydantic.ValidationError
        If a field is unknown or its value is out of range.
    """

    intercept_mean: _Mean = 0
    intercept_sd: _Sd = 1.5
    """Spread of the intercepts around the exam's own level."""
    intercept_shared_sd: _SharedSd = 2
    """Spread of the exam's level around `intercept_mean`. Zero makes the items independent."""
    log_slope_mean: Annotated[float, Field(ge=-2, le=2)] = 0
    log_slope_sd: _LogSd = 0.5
    log_slope_shared_sd: Annotated[float, Field(ge=0, le=2)] = 0.5
    common_log_slope_sd: _LogSd = 0.5
    """Spread of the log slope in models where all items share one."""
    rescale_probit: bool = True
    """Divide slopes and intercepts by 1.702 under the probit link, so both links expect the same curves."""
    guessing_alpha: _BetaShape = 4
    guessing_beta: _BetaShape = 12
    guessing_from_options: bool = True
    """Centre guessing on 1/k for an item with k known options, and leave it out for a free-response item."""
    step_sd: _Sd = 3
    """Spread of each intercept (graded) or step (partial credit) of an item with several marks."""
    item_population: Literal["auto", "fixed", "learned"] = "auto"
    """`learned` estimates the items' spreads, and the trend of intercepts with slopes; the spreads above are
    then prior medians. `auto` does so where items are many, unless `intercept_shared_sd` is zero."""


PRIOR_SETS: dict[PriorSet, Priors] = {
    "pooled": Priors(),
    "paper": Priors(
        intercept_sd=1,
        intercept_shared_sd=0,
        log_slope_sd=1,
        log_slope_shared_sd=0,
        rescale_probit=False,
        guessing_from_options=False,
    ),
}
