"""Draws of a model's parameters, and the probabilities that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ogive.data.draws import Draws
from ogive.irt.kernels.patterns import index_table_rows
from ogive.irt.models import population
from ogive.irt.models.backend import NumpyBackend
from ogive.irt.models.items import load_families
from ogive.irt.models.items.base import ABSENT_INTERCEPT, ItemFamily
from ogive.irt.models.latent import load_distribution
from ogive.irt.models.latent.base import LatentDistribution
from ogive.schemas.models import MODELS, ModelName, ModelSpec

_DERIVATIVE_STEP = 1e-4


def get_thinning_indices(count: int, max_count: int | None) -> np.ndarray:
    """Return at most `max_count` evenly spaced indices below `count`."""
    kept_count = min(count, max_count or count)
    return np.arange(kept_count) * count // kept_count


def assign_families(spec: ModelSpec, category_counts: np.ndarray) -> list[tuple[ItemFamily, np.ndarray]]:
    """Return each family in use with the indices of its items, in the order of the probability table.

    The dichotomous family is always first, even without items, so that it does not change the graph.
    """
    dichotomous, *polytomous = load_families(spec)
    assignment = [(dichotomous, np.flatnonzero(category_counts == 2))]
    if (items := np.flatnonzero(category_counts > 2)).size:
        if not polytomous:
            raise ValueError(
                f"Model {spec.name!r} is for dichotomous items, "
                f"but category_counts[{items[0]}] is {category_counts[items[0]]}."
            )
        assignment.append((polytomous[0], items))
    return assignment


@dataclass(frozen=True)
class ModelParameters:
    """Arrays by name, each with a leading draw axis.

    `intercepts` is [draw, item, step], with NaN past an item's last step. The latent distribution's
    parameters are [draw, group]. `item_population`, which exists only where it is learned, is
    [draw, hyperparameter]. All others are [draw, item]. Arrays are float64 or float32.
    """

    spec: ModelSpec
    arrays: Mapping[str, np.ndarray]

    @classmethod
    def from_arrays(
        cls, spec: ModelSpec, slope: ArrayLike, intercepts: ArrayLike, **others: ArrayLike
    ) -> Self:
        """Return parameters in which those that are not given are read-only defaults, with one group."""
        given = {name: _convert_to_float(values) for name, values in others.items()}
        arrays = {"slope": _convert_to_float(slope), "intercepts": _convert_to_float(intercepts)}
        shape = arrays["slope"].shape
        for family in load_families(spec):
            arrays |= {name: np.broadcast_to(value, shape) for name, value in family.defaults.items()}
        latent_defaults = load_distribution(spec.latent_distribution).defaults
        arrays |= {name: np.full((shape[0], 1), value) for name, value in latent_defaults.items()}
        if unknown := given.keys() - arrays.keys() - {population.PARAMETER}:
            raise ValueError(
                f"Model {spec.name!r} has the parameters {list(arrays)}, but got {sorted(unknown)}."
            )
        return cls(spec, arrays | given)

    @classmethod
    def from_draws(
        cls, model: ModelName, draws: Draws, max_count: int | None = None, dtype: DTypeLike = np.float64
    ) -> Self:
        """Return the chains concatenated as `dtype`, and thinned to at most `max_count` draws."""
        shape = draws.diverging.shape
        indices = np.unravel_index(get_thinning_indices(draws.diverging.size, max_count), shape)
        arrays = {name: np.asarray(values[indices], dtype) for name, values in draws.items()}
        return cls.from_arrays(MODELS[model], **arrays)

    def to_draws(self, diverging: np.ndarray, log_density: np.ndarray) -> Draws:
        """Return the draws split into chains like `diverging` and `log_density`, which are [chain, draw]."""
        arrays = {
            name: np.asarray(values, np.float32).reshape(*diverging.shape, *values.shape[1:])
            for name, values in self.arrays.items()
        }
        return Draws(arrays, {name: self.get_dimensions(name) for name in arrays}, diverging, log_density)

    def __len__(self) -> int:
        return len(self.slope)

    def __getitem__(self, name: str) -> np.ndarray:
        return self.arrays[name]

    @property
    def slope(self) -> np.ndarray:
        return self.arrays["slope"]

    @property
    def intercepts(self) -> np.ndarray:
        return self.arrays["intercepts"]

    @property
    def latent(self) -> LatentDistribution:
        return load_distribution(self.spec.latent_distribution)

    @cached_property
    def category_counts(self) -> np.ndarray:
        return np.isfinite(self.intercepts[0]).sum(axis=1) + 1

    @property
    def group_count(self) -> int:
        return self.compute_group_moments()[0].shape[1]

    def get_dimensions(self, name: str) -> tuple[str, ...]:
        """Return the dimensions of one draw of the parameter `name`."""
        if name in self.latent.defaults:
            return ("group",)
        if name == population.PARAMETER:
            return ("hyperparameter",)
        return ("item", "step") if name == "intercepts" else ("item",)

    def replace(self, **arrays: np.ndarray) -> Self:
        return type(self)(self.spec, {**self.arrays, **arrays})

    def select_draws(self, indices: np.ndarray | slice) -> Self:
        return self.replace(**{name: values[indices] for name, values in self.arrays.items()})

    def thin(self, max_count: int) -> Self:
        return self.select_draws(get_thinning_indices(len(self), max_count))

    def compute_mean(self) -> Self:
        return self.replace(
            **{name: values.mean(axis=0, dtype=float, keepdims=True) for name, values in self.arrays.items()}
        )

    def select_items(self, items: np.ndarray | list[int] | slice) -> Self:
        arrays = self._select_item_arrays(items)
        step_count = self.category_counts[items].max(initial=2) - 1
        return self.replace(**arrays | {"intercepts": arrays["intercepts"][..., :step_count]})

    def rescale(self, mean: np.ndarray, sd: np.ndarray) -> Self:
        """Return the same model on the scale (ability − mean) / sd. `mean` and `sd` are [draw, 1]."""
        intercepts, offsets = self.intercepts.copy(), self.slope * mean
        for family, items in assign_families(self.spec, self.category_counts):
            intercepts[:, items] = family.shift_intercepts(intercepts[:, items], offsets[:, items])
        arrays = {**self.arrays, "slope": self.slope * sd, "intercepts": intercepts}
        arrays.pop(population.PARAMETER, None)  # it describes the items on the original scale only
        return type(self)(self.spec, arrays | self.latent.standardize(self.arrays, mean, sd))

    def compute_difficulty(self) -> np.ndarray:
        """Return the difficulty by [draw, item]."""
        difficulty = np.empty(self.slope.shape, self.slope.dtype)
        for family, items in assign_families(self.spec, self.category_counts):
            difficulty[:, items] = family.compute_difficulty(self.slope[:, items], self.intercepts[:, items])
        return difficulty

    def compute_group_moments(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the mean and the SD of ability, each by [draw, group]."""
        return self.latent.compute_moments(self.arrays)

    def compute_log_weights(self, nodes: np.ndarray) -> np.ndarray:
        """Return the quadrature weights of `nodes` by [draw, group, node], as logarithms."""
        return self.latent.compute_log_weights(NumpyBackend, self.arrays, nodes)

    def compute_table(self, nodes: np.ndarray) -> np.ndarray:
        """Return the probabilities by [draw, row, node], with the rows of `index_table_rows`."""
        rows = []
        for family, items in assign_families(self.spec, self.category_counts):
            arrays = {
                name: np.asarray(values, float) for name, values in self._select_item_arrays(items).items()
            }
            arrays["intercepts"] = np.moveaxis(arrays["intercepts"], 2, 0)
            if family.is_polytomous:
                arrays["intercepts"] = np.nan_to_num(arrays["intercepts"], nan=ABSENT_INTERCEPT)
            rows.extend(family.compute_probabilities(NumpyBackend, arrays, nodes, self.spec.link == "probit"))
        return np.concatenate(rows, axis=1)

    def unpack_table(self, table: np.ndarray) -> np.ndarray:
        """Map [..., row, node] to [..., item, category, node], with zeros past an item's last category."""
        unpacked = np.take(table, index_table_rows(self.category_counts)[0], axis=-2)
        unpacked[..., np.arange(self.category_counts.max()) >= self.category_counts[:, None], :] = 0
        return unpacked

    def compute_probabilities(self, abilities: ArrayLike) -> np.ndarray:
        """Return the probabilities by [draw, item, category, ability]."""
        return self.unpack_table(self.compute_table(np.asarray(abilities, float)))

    def compute_information(self, abilities: np.ndarray) -> np.ndarray:
        """Return the Fisher information by [draw, item, ability]: Σ P′² / P, which is 4 Σ (√P)′²."""
        above, below = (
            np.sqrt(self.compute_probabilities(abilities + sign * _DERIVATIVE_STEP)) for sign in (1, -1)
        )
        return (((above - below) / _DERIVATIVE_STEP) ** 2).sum(axis=2)

    def _select_item_arrays(self, items: np.ndarray | list[int] | slice) -> dict[str, np.ndarray]:
        return {
            name: values[:, items]
            for name, values in self.arrays.items()
            if "item" in self.get_dimensions(name)
        }


def _convert_to_float(values: ArrayLike) -> np.ndarray:
    """Return `values` as float64, unless they are float32."""
    array = np.asarray(values)
    return array if array.dtype == np.float32 else np.asarray(array, float)
