"""The interface of a latent distribution."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from ogive.irt.models.backend import Backend, Tensor, Tensors
from ogive.irt.models.layout import ModelPart
from ogive.irt.models.response_data import ResponseData


class LatentDistribution(ABC):
    """The distribution of ability in each group. Its parameters are arrays by [(draw,) group]."""

    dimension_count: ClassVar[int] = 1
    """The number of abilities per person."""
    defaults: ClassVar[Mapping[str, float]]
    """Each parameter, with its value in the group that defines the scale."""

    @abstractmethod
    def build(self, data: ResponseData) -> ModelPart:
        """Return the blocks and constants for one exam. Without blocks, `defaults` hold."""

    @abstractmethod
    def expand(self, xp: Backend, constants: Tensors, variables: Tensors) -> Tensors:
        """Return every group's parameters from the blocks' variables, or nothing if there are no blocks."""

    @abstractmethod
    def compute_log_weights(self, xp: Backend, parameters: Mapping[str, Tensor], nodes: Tensor) -> Tensor:
        """Return the log of density times spacing at evenly spaced `nodes`, by [(draw,) group, node]."""

    @abstractmethod
    def compute_moments(self, parameters: Mapping[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """Return the mean and the SD, each by [draw, group]."""

    @abstractmethod
    def sample(
        self, parameters: Mapping[str, np.ndarray], groups: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        """Return random abilities by [draw, person], for persons in `groups`."""

    @abstractmethod
    def standardize(self, parameters: Mapping[str, np.ndarray], mean: np.ndarray, sd: np.ndarray) -> Tensors:
        """Return the parameters of (ability − mean) / sd. `mean` and `sd` are [draw, 1]."""
