"""The interface of an item family."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

import numpy as np

from ogive.irt.models.backend import Backend, Tensor, Tensors
from ogive.irt.models.layout import ModelPart
from ogive.irt.models.response_data import ResponseData
from ogive.schemas.models import Link, ModelSpec, Slopes
from ogive.schemas.priors import Priors

ABSENT_INTERCEPT = -1e4
"""The intercept of a step that an item does not have, which gives its category probability 0."""


class FamilyContext(NamedTuple):
    spec: ModelSpec
    priors: Priors
    data: ResponseData
    items: np.ndarray
    """The indices in `data` of the family's items. It may be empty."""


class ItemFamily(ABC):
    """A response function with its parameters, priors and sampling coordinates.

    Every family has a `slope` by [(draw,) item], which `ogive.irt.models.slopes` supplies, and `intercepts`
    by [step, (draw,) item]. Further parameters are by [(draw,) item] and do not depend on the ability scale.
    """

    is_polytomous: ClassVar[bool] = False
    links: ClassVar[tuple[Link, ...]] = ("logit", "probit")
    slopes: ClassVar[tuple[Slopes, ...]] = ("fixed", "common", "free")
    defaults: ClassVar[Mapping[str, float]] = {}
    """Each further parameter, with its value for an item that does not estimate it."""
    transport_block: ClassVar[str | None] = None
    """The block whose ridge with the slopes the transport map straightens. It needs free slopes."""

    @abstractmethod
    def build(self, context: FamilyContext) -> ModelPart:
        """Return the blocks, with their priors and start values, and the constants for one exam."""

    @abstractmethod
    def expand(self, xp: Backend, constants: Tensors, variables: Tensors) -> Tensors:
        """Return `intercepts` and each item's estimated further parameters, from the blocks' variables."""

    @abstractmethod
    def compute_probabilities(
        self, xp: Backend, parameters: Tensors, nodes: Tensor, is_probit: Tensor
    ) -> Tensor:
        """Return the probabilities by [category, (draw,) item, node]."""

    def compute_constraints(self, parameters: Tensors) -> list[Tensor]:
        """Return values that must be positive, beyond what the support of each block's prior ensures."""
        return []

    def compute_difficulty(self, slope: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
        """Return the mean ability at which a step has even odds. `intercepts` is [draw, item, step]."""
        return -np.nansum(intercepts, axis=2) / np.isfinite(intercepts[0]).sum(axis=1) / slope

    def shift_intercepts(self, intercepts: np.ndarray, offset: np.ndarray) -> np.ndarray:
        """Return `intercepts` [draw, item, step] with `offset` [draw, item] added to slope · ability."""
        return intercepts + offset[..., None]
