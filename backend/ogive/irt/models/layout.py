"""The parameter layout: how the vector that a sampler moves divides into named blocks.

Samplers move in unconstrained coordinates, chosen to make the posterior nearly Gaussian. Priors are on the
model's own variables, and each block's transform supplies the Jacobian between the two.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ogive.irt.models.backend import Backend, Tensor, Tensors

NO_OWNER = -1

type Transform = Callable[[Backend, Tensors, Tensors], tuple[Tensor, Tensor]]
"""From the constants and every block's coordinates, to one block's variable and its term of the
log-Jacobian, up to a constant. Its arithmetic may depend on data and priors only through the constants."""


class Prior(NamedTuple):
    distribution: str
    """The name of a PyMC distribution, or "ExchangeableNormal" with the mean, the SD and the shared SD. The
    priors of log slopes, intercepts and steps reach the graph through `ItemPopulation`."""
    parameters: np.ndarray
    """The distribution's positional arguments, by [argument] or by [argument, coordinate]."""


@dataclass(frozen=True, kw_only=True)
class ParameterBlock:
    name: str
    """The name of its PyMC variable, which has one element per coordinate."""
    prior: Prior
    transform: Transform
    start: np.ndarray  # [coordinate]
    precision: np.ndarray  # [coordinate]: a rough posterior precision, which scales the mode search
    owners: np.ndarray  # [coordinate]: an item's index, or NO_OWNER
    parameter: str
    """The array of `ModelParameters` that it determines."""
    fixed: np.ndarray
    """A mask in the shape of one draw of `parameter`: True where this block does not estimate the value."""

    @property
    def size(self) -> int:
        return len(self.start)


class ModelPart(NamedTuple):
    """What the slopes, an item family or a latent distribution contribute to the model of one exam."""

    blocks: list[ParameterBlock]
    constants: dict[str, np.ndarray]
    """Arrays, float64 or int64, that reach the compiled graph as arguments. Their names and dimension counts
    must not depend on the data."""


@dataclass(frozen=True)
class ParameterLayout:
    blocks: Mapping[str, ParameterBlock]

    @cached_property
    def offsets(self) -> np.ndarray:
        """Where each block starts in a point, and where the last one ends."""
        return np.cumsum([0, *(block.size for block in self.blocks.values())], dtype=np.int64)

    @property
    def size(self) -> int:
        return int(self.offsets[-1])

    @property
    def start(self) -> np.ndarray:
        return np.concatenate([block.start for block in self.blocks.values()])

    @property
    def scale(self) -> np.ndarray:
        """A rough posterior SD of each coordinate."""
        return np.concatenate([block.precision for block in self.blocks.values()]) ** -0.5

    @property
    def constants(self) -> dict[str, np.ndarray]:
        priors = {f"{name}_prior": block.prior.parameters for name, block in self.blocks.items()}
        return {"block_offsets": self.offsets, **priors}

    def split(self, point: Tensor, offsets: Tensor | None = None) -> Tensors:
        """Return each block's part of the last axis of `point`. A graph passes its symbolic `offsets`."""
        offsets = self.offsets if offsets is None else offsets
        return {
            name: point[..., offsets[index] : offsets[index + 1]] for index, name in enumerate(self.blocks)
        }

    def constrain(self, xp: Backend, constants: Tensors, coordinates: Tensors) -> tuple[Tensors, Tensor]:
        """Return each block's variable, and the log-Jacobian up to a constant."""
        results = {name: block.transform(xp, constants, coordinates) for name, block in self.blocks.items()}
        variables = {name: variable for name, (variable, _) in results.items()}
        return variables, sum(log_jacobian for _, log_jacobian in results.values())

    def select_estimated(self, parameters: Mapping[str, np.ndarray]) -> np.ndarray:
        """Return the values of `parameters` that are not fixed, as [value, draw]."""
        return np.concatenate(
            [parameters[block.parameter][:, ~block.fixed].T for block in self.blocks.values() if block.size]
        )

    def group_by_owner(self) -> list[np.ndarray]:
        """Return coordinate indices as [owner, coordinate], one array for each coordinate count.

        A coordinate without an owner forms a group of its own.
        """
        owners = np.concatenate([block.owners for block in self.blocks.values()])
        owners = np.where(owners == NO_OWNER, -1 - np.arange(self.size), owners)
        order = np.argsort(owners, kind="stable")
        _, starts, sizes = np.unique(owners[order], return_index=True, return_counts=True)
        return [order[starts[sizes == size, None] + np.arange(size)] for size in np.unique(sizes)]


def build_identity_transform(name: str) -> Transform:
    """Return the transform of a block whose variable is its coordinates."""
    return lambda xp, constants, coordinates: (coordinates[name], 0.0)


def build_fixed_mask(shape: int | tuple[int, ...], *estimated: np.ndarray | slice | int) -> np.ndarray:
    """Return a mask of `shape` that is True except at the index `estimated`."""
    fixed = np.ones(shape, bool)
    fixed[estimated] = False
    return fixed
