"""Sets of items that one piece of machine code can serve."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ogive.irt.conditional.backend import VectorBackend, build_array
from ogive.irt.conditional.codegen import round_up_to_lanes
from ogive.irt.conditional.vector import Operand
from ogive.irt.models.backend import Tensors
from ogive.irt.models.items.base import ItemFamily
from ogive.irt.models.parameters import ModelParameters, assign_families
from ogive.schemas.models import Link, ModelSpec


@dataclass(frozen=True)
class ItemKind:
    """An item's parameters are rows: its slope, its intercepts, and then those in `further_names`."""

    family: ItemFamily = field(repr=False)
    family_name: str
    link: Link
    category_count: int
    further_names: tuple[str, ...]
    """The family's further parameters that these items estimate. The others have their defaults."""

    @property
    def row_count(self) -> int:
        return self.category_count + len(self.further_names)

    @property
    def intercept_rows(self) -> slice:
        return slice(1, self.category_count)

    def name_rows(self, rows: Sequence[Operand]) -> Tensors:
        """Return `rows` as the family's parameters of one item."""
        further = dict(zip(self.further_names, rows[self.category_count :], strict=True))
        by_item = {"slope": rows[0], **self.family.defaults, **further}
        return {name: build_array([value], 1) for name, value in by_item.items()} | {
            "intercepts": build_array(rows[self.intercept_rows], -1, 1)
        }

    def compute_probabilities(self, rows: Sequence[Operand], ability: Operand) -> list[Operand]:
        """Emit the family's probability of each category."""
        probabilities = self.family.compute_probabilities(
            VectorBackend, self.name_rows(rows), build_array([ability], 1), self.link == "probit"
        )
        return list(probabilities[:, 0, 0])


class ItemSet(NamedTuple):
    kind: ItemKind
    items: np.ndarray

    def build_table(self, parameters: ModelParameters) -> np.ndarray:
        """Return the rows of these items as float32 [draw, row, item], padded by repeating the last item."""
        kind, items = self.kind, pad_to_lanes(self.items)
        table = np.empty((len(parameters), kind.row_count, len(items)), np.float32)
        intercepts = np.moveaxis(parameters.intercepts, 2, 0)[: kind.category_count - 1]
        further = (parameters[name] for name in kind.further_names)
        for row, values in enumerate((parameters.slope, *intercepts, *further)):
            table[:, row] = values[:, items]
        return table


def pad_to_lanes(values: np.ndarray) -> np.ndarray:
    """Repeat the last element along the last axis until it fills whole vectors."""
    count = values.shape[-1]
    return np.ascontiguousarray(values[..., np.minimum(np.arange(round_up_to_lanes(count)), count - 1)])


def partition_items(
    spec: ModelSpec, category_counts: np.ndarray, is_estimated: Mapping[str, np.ndarray]
) -> list[ItemSet]:
    """Return the items by kind. `is_estimated` has a mask by item for each further parameter in use."""
    item_sets = []
    for family, items in assign_families(spec, category_counts):
        names = [name for name in family.defaults if name in is_estimated]
        keys = np.stack([category_counts[items], *(is_estimated[name][items] for name in names)], axis=1)
        for key in np.unique(keys, axis=0):
            further_names = tuple(name for name, is_used in zip(names, key[1:], strict=True) if is_used)
            kind = ItemKind(family, type(family).__name__, spec.link, int(key[0]), further_names)
            item_sets.append(ItemSet(kind, items[(keys == key).all(axis=1)]))
    return item_sets


def partition_fitted_items(parameters: ModelParameters) -> list[ItemSet]:
    """Return the items by kind, where a further parameter is in use unless it always has its default."""
    is_estimated = {
        name: (parameters[name] != default).any(axis=0)
        for family, _ in assign_families(parameters.spec, parameters.category_counts)
        for name, default in family.defaults.items()
    }
    return partition_items(parameters.spec, parameters.category_counts, is_estimated)
