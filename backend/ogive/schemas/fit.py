"""One fitted model, as JSON."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field, create_model

from ogive.schemas.base import Document
from ogive.schemas.models import EXTRA_PARAMETERS, ModelName


class Estimate(Document):
    """A posterior summary. `lower` and `upper` bound the central 95%."""

    mean: float
    sd: float
    median: float
    lower: float
    upper: float


class _CoreItemEstimates(Document):
    """P(correct) = guessing + (1 − guessing) · F(slope · ability + intercept). Null: fixed or absent."""

    name: str
    slope: Estimate | None
    intercept: Estimate | None
    difficulty: Estimate | None
    """−intercept / slope, per draw; show its median. With several marks, the mean over the item's steps."""
    guessing: Estimate | None
    intercepts: list[Estimate] | None = None
    """For an item with several marks: d_1, d_2, … in place of `intercept`."""


if TYPE_CHECKING:
    ItemEstimates = _CoreItemEstimates
else:
    # It has one more field for each parameter that a registered model adds.
    ItemEstimates = create_model(
        "ItemEstimates",
        __base__=_CoreItemEstimates,
        __doc__=_CoreItemEstimates.__doc__,
        **{
            name: (Estimate | None, Field(None, description=spec.description))
            for name, spec in EXTRA_PARAMETERS.items()
        },
    )


class GroupEstimates(Document):
    """A group's ability distribution. Null where it is fixed to define the scale."""

    name: str
    persons: int
    mean: Estimate | None
    sd: Estimate | None


class ItemPopulation(Document):
    """The estimated distribution of the item parameters. Null: fixed.

    A location is an intercept, or the mean step of an item with several marks.
    """

    log_slope_mean: Estimate | None
    log_slope_sd: Estimate | None
    location_mean: Estimate | None
    location_sd: Estimate | None
    correlation: Estimate | None
    """Of slope with location."""


class Criteria(Document):
    unit: Literal["person", "response"] = "person"
    """What LPML and WAIC leave out: a student, or one answer where students are too few for that."""
    dic: float
    p_d: float
    dic_marginal: float
    p_d_marginal: float
    waic: float
    lpml: float
    lpml_se: float
    lpml_mcse: float
    """Monte Carlo error of `lpml`: how much it would move with another seed."""
    lpml_diff: float | None = None
    """`lpml` less that of the best trusted fit of the same responses. Null until the fits are compared."""
    lpml_diff_se: float | None = None
    lpml_harmonic: float | None = None
    high_pareto_k: int
    """Persons, or responses if they are the `unit`, whose Pareto k is above `pareto_k_threshold`."""
    pareto_k_threshold: float = 0.7
    """min(1 − 1 / log10(draws), 0.7) over the draws of all chains, as in ArviZ."""


class Convergence(Document):
    converged: bool
    min_ess: float
    """The least bulk or tail effective sample size over all parameters."""
    max_rhat: float
    divergences: int
    chains: int
    draws: int
    """Kept draws per chain."""


class Method(Document):
    """All that it takes to describe and repeat a fit."""

    formula: str
    priors: list[str]
    seed: int
    sampler: Literal["rotation", "nuts", "gibbs"]
    grid_nodes: int
    grid_spacing: float
    versions: dict[str, str]


class Fit(Document):
    model: ModelName
    parameters: int
    partial_credit: bool
    """Whether this fit saw partial credit. Criteria compare only between fits that agree on this."""
    guessing_assumed: bool = False
    """Whether the prior expects guessing on items that may allow none."""
    cpu_seconds: float
    """CPU time of mode search, warm-up and sampling, over all threads."""
    summary_cpu_seconds: float
    """CPU time of diagnostics, criteria, abilities and curves."""
    criteria: Criteria
    convergence: Convergence
    method: Method
    items: list[ItemEstimates]
    groups: list[GroupEstimates] = []
    item_population: ItemPopulation | None = None
    """Null where the priors fix it."""


class CategoryCurve(Document):
    """The chance of one mark at each of `Curves.abilities`, with its 95% band."""

    category: int
    mean: list[float]
    lower: list[float]
    upper: list[float]
    observed: list[float]
    """The share with this mark in each of the item's ability bands."""


class ItemCurves(Document):
    name: str
    categories: list[CategoryCurve]
    """A right-or-wrong item has one curve, for category 1. Other items have one for each category from 0."""
    band_abilities: list[float]
    band_persons: list[float]
    """Students count towards each band by their chance of being in it, so these are not whole numbers."""
    information: list[float]


class Curves(Document):
    model: ModelName
    abilities: list[float]
    items: list[ItemCurves]
    information: list[float]
    """Test information. The standard error of an ability is one over its square root."""
    expected_score: list[float]
