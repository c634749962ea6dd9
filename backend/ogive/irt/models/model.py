"""A registry row applied to one exam: slopes, item families and a latent distribution in one layout."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from ogive.irt.models import population, slopes
from ogive.irt.models.backend import Backend, NumpyBackend, Tensor, Tensors
from ogive.irt.models.items.base import ABSENT_INTERCEPT, FamilyContext, ItemFamily
from ogive.irt.models.latent import load_distribution
from ogive.irt.models.latent.base import LatentDistribution
from ogive.irt.models.layout import ParameterLayout
from ogive.irt.models.parameters import ModelParameters, assign_families
from ogive.irt.models.population import ItemPopulation
from ogive.irt.models.response_data import ResponseData
from ogive.irt.models.transport_map import apply_transport_map, build_transport_constants
from ogive.schemas.models import ModelSpec
from ogive.schemas.priors import Priors


def build_graph_key(spec: ModelSpec, has_polytomous_items: bool, has_groups: bool) -> str:
    """Return an identifier of all that shapes a model's graph. Models with one key share machine code."""
    family_names = spec.family_names[: 2 if has_polytomous_items else 1]
    return "_".join([spec.slopes, *family_names, spec.latent_distribution, *["groups"] * has_groups])


@dataclass(frozen=True)
class Model:
    spec: ModelSpec
    data: ResponseData
    families: list[tuple[ItemFamily, np.ndarray]]  # each with the indices of its items
    latent: LatentDistribution
    population: ItemPopulation
    layout: ParameterLayout
    constants: Mapping[str, np.ndarray]

    @classmethod
    def build(cls, spec: ModelSpec, priors: Priors, data: ResponseData) -> Self:
        families = assign_families(spec, data.category_counts)
        latent = load_distribution(spec.latent_distribution)
        parts = [family.build(FamilyContext(spec, priors, data, items)) for family, items in families]
        item_order = np.concatenate([items for _, items in families])
        constants = {
            "is_probit": np.array(spec.link == "probit", np.int64),
            "family_offsets": np.cumsum([0, *(len(items) for _, items in families)], dtype=np.int64),
        }
        transported_items = np.empty(0, int)
        if name := families[0][0].transport_block:
            transported_items = next(block.owners for block in parts[0].blocks if block.name == name)
            constants |= build_transport_constants(np.argsort(item_order)[transported_items], len(item_order))
        parts.insert(0, slopes.build_slopes(spec, priors, data, item_order, transported_items))
        item_blocks = {block.name: block for part in parts for block in part.blocks}
        item_population = ItemPopulation.build(spec, priors, data, item_blocks)
        parts += [latent.build(data), item_population.build_part(item_blocks, item_order)]

        layout = ParameterLayout({block.name: block for part in parts for block in part.blocks})
        for part in parts:
            constants |= part.constants
        return cls(spec, data, families, latent, item_population, layout, constants | layout.constants)

    @property
    def graph_key(self) -> str:
        return build_graph_key(self.spec, self.data.has_polytomous_items, self.data.group_count > 1)

    @property
    def transport_block(self) -> str | None:
        return self.families[0][0].transport_block

    def constrain(self, xp: Backend, constants: Tensors, point: Tensor) -> tuple[Tensors, Tensor]:
        """Return the blocks' variables at `point`, and the log-Jacobian up to a constant."""
        coordinates, transport_log_jacobian = self.layout.split(point, constants["block_offsets"]), 0.0
        if self.transport_block:
            coordinates, transport_log_jacobian = apply_transport_map(
                xp, constants, coordinates, self.transport_block
            )
        variables, log_jacobian = self.layout.constrain(xp, constants, coordinates)
        return variables, log_jacobian + transport_log_jacobian

    def expand_items(self, xp: Backend, constants: Tensors, variables: Tensors) -> list[Tensors]:
        """Return the item parameters of each family."""
        slope, offsets = (
            slopes.expand_slopes(xp, self.spec.slopes, constants, variables),
            constants["family_offsets"],
        )
        return [
            {
                "slope": slope[..., offsets[index] : offsets[index + 1]],
                **family.expand(xp, constants, variables),
            }
            for index, (family, _) in enumerate(self.families)
        ]

    def compute_parameters(self, points: np.ndarray) -> ModelParameters:
        """Return the parameters at `points`, which is [draw, coordinate]."""
        constants, category_counts = dict(self.constants), self.data.category_counts
        variables, _ = self.constrain(NumpyBackend, constants, points)
        shape = len(points), len(category_counts)
        others = self.latent.expand(NumpyBackend, constants, variables)
        for family, _ in self.families:
            others |= {name: np.full(shape, value) for name, value in family.defaults.items()}
        if self.population.is_learned:
            coefficients, precisions = population.expand_population(NumpyBackend, constants, variables)
            others[population.PARAMETER] = population.summarize_population(coefficients, precisions**-0.5)
        parameters = ModelParameters.from_arrays(
            self.spec, np.empty(shape), np.full((*shape, category_counts.max() - 1), np.nan), **others
        )
        for (_, items), arrays in zip(
            self.families, self.expand_items(NumpyBackend, constants, variables), strict=True
        ):
            intercepts = np.moveaxis(arrays.pop("intercepts"), 0, 2)
            parameters.intercepts[:, items, : intercepts.shape[2]] = np.where(
                intercepts == ABSENT_INTERCEPT, np.nan, intercepts
            )
            for name, values in arrays.items():
                parameters[name][:, items] = values
        return parameters
