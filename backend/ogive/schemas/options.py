"""What a user can choose about an analysis."""

from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from ogive.schemas.base import Document
from ogive.schemas.models import ModelName, list_default_models
from ogive.schemas.priors import PRIOR_SETS, Priors, PriorSet

SamplerChoice = Literal["auto", "gibbs", "marginal", "nuts"]


class Sampling(Document):
    """Sampling goes on until the targets are met or the budget runs out.

    Parameters
    ----------
    min_ess : int, default 400
        Target bulk and tail effective sample size of every item parameter, from 400 to 20,000.
    max_draws : int, default 8000
        Maximum number of draws per chain, from 100 to 50,000.

    Raises
    ------
    pydantic.ValidationError
        If a field is unknown or its value is out of range.
    """

    min_ess: Annotated[int, Field(ge=400, le=20_000)] = 400
    """Least bulk and tail effective sample size of every item parameter."""
    max_draws: Annotated[int, Field(ge=100, le=50_000)] = 8_000
    """The budget, in draws per chain."""


class AnalysisOptions(Document):
    models: Annotated[list[ModelName], Field(min_length=1)] | None = None
    """Null: the seven right-or-wrong models, or `pcm`, `gpcm` and `graded` where there is partial credit."""
    priors: PriorSet | Priors = "pooled"
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 1
    sampling: Sampling = Sampling()
    sampler: SamplerChoice = "auto"
    """`gibbs` samples abilities and items in turn, and suits many items. `marginal` and `nuts` sum ability
    out, and suit many students. All give the same posterior, and `auto` takes the quickest."""
    harmonic_lpml: bool = False
    """Also report the harmonic-mean estimate of LPML, for comparison with published tables."""
    group: str | None = None
    """A column of the file that sorts the students into groups."""
    reference_group: str | None = None
    """The group that defines the scale, and with which the others are compared. Null: the largest."""

    @field_validator("models")
    @classmethod
    def _remove_duplicate_models(cls, models: list[ModelName] | None) -> list[ModelName] | None:
        return models and list(dict.fromkeys(models))

    @model_validator(mode="after")
    def _require_group_for_reference(self) -> Self:
        if self.reference_group and not self.group:
            raise ValueError("A reference group needs a group column.")
        return self

    @property
    def prior_values(self) -> Priors:
        return PRIOR_SETS[self.priors] if isinstance(self.priors, str) else self.priors

    def resolve_models(self, has_partial_credit: bool) -> list[ModelName]:
        """Return the requested models, or the default ones for the kind of exam."""
        return self.models or list_default_models(has_partial_credit)
