"""The update of every item given the abilities.

The state holds the variables that carry the priors, in the rows of `ItemKind`: the slope, the locations
(an intercept, or a polytomous family's steps) and the further parameters.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ogive.irt.conditional import vector
from ogive.irt.conditional.backend import VectorBackend, build_array
from ogive.irt.conditional.codegen import Buffer, Index, build_kernel, emit_loop
from ogive.irt.conditional.item_kinds import ItemKind, ItemSet, pad_to_lanes
from ogive.irt.conditional.likelihood import LogDensity, TileReader, combine_log_density, emit_item_likelihood
from ogive.irt.conditional.tiles import Tiles, run_tasks
from ogive.irt.conditional.vector import Operand, Vector
from ogive.irt.inference.gibbs.slope_coordinate import (
    compute_log_slope_derivatives,
    compute_slope_coordinate,
    evaluate_slope,
)
from ogive.irt.inference.gibbs.transition import Transition, TransitionArguments, emit_transition
from ogive.irt.kernels.simd import LANES
from ogive.irt.models.backend import NumpyBackend, Tensors
from ogive.irt.models.items.polytomous import PolytomousFamily
from ogive.irt.models.layout import ParameterBlock
from ogive.irt.models.model import Model
from ogive.irt.parallel import ParallelMap
from ogive.irt.tuning import GIBBS

_EXCLUDED_LOG_DENSITY = -1e30
_PRIOR_ARGUMENT_COUNT = 2
_MIN_SLIP = 1e-7  # 1 − x for the largest float32 x below 1


class Hyperparameters(NamedTuple):
    """The item population, as the columns of an array by chain or as a kernel's vectors."""

    log_slope_mean: Operand
    location_offset: Operand
    regression: Operand
    log_slope_log_sd: Operand
    location_log_sd: Operand

    @classmethod
    def broadcast(cls, values: Buffer, chain: Index) -> Hyperparameters:
        return cls._make(values.broadcast(chain, index) for index in range(len(cls._fields)))


class _Distribution(NamedTuple):
    """The prior of a further parameter, in an unconstrained coordinate."""

    compute_coordinate: Callable[[Operand], Operand]
    evaluate: Callable[[Operand, Operand, Operand], tuple[Operand, Operand]]
    """From the coordinate and the prior's arguments, to the variable and the coordinate's log-density."""


def _evaluate_beta(logit: Operand, alpha: Operand, beta: Operand) -> tuple[Operand, Operand]:
    complement, value = vector.evaluate_link(logit, is_probit=False)
    return value, alpha * vector.log(value) + beta * vector.log(complement)


_DISTRIBUTIONS = {
    "Beta": _Distribution(lambda x: vector.log(x / vector.maximum(1 - x, _MIN_SLIP)), _evaluate_beta),
    "Normal": _Distribution(lambda x: x, lambda x, mean, sd: (x, -(((x - mean) / sd) ** 2) / 2)),
}


def convert_to_parameters(kind: ItemKind, variables: Sequence[Operand]) -> list[Operand]:
    """Return the rows with intercepts in place of steps."""
    rows = list(variables)
    if isinstance(kind.family, PolytomousFamily):
        steps = build_array(rows[kind.intercept_rows], -1, 1)
        rows[kind.intercept_rows] = kind.family.compute_intercepts(VectorBackend, steps)[:, 0]
    return rows


def pool_locations(locations: Sequence[Operand], is_pooled: bool) -> list[Operand]:
    """Return the values that the population describes: the mean of `locations` if `is_pooled`."""
    return [sum(locations) / len(locations)] if is_pooled else list(locations)


def _transform_locations(kind: ItemKind, coordinates: Sequence[Operand]) -> tuple[list[Operand], Operand]:
    """Return the locations and the log-Jacobian."""
    if not isinstance(kind.family, PolytomousFamily):
        return list(coordinates), 0.0
    indices = np.arange(len(coordinates))
    constants = {"step_indices": indices[:, None], "step_positions": np.stack([indices, 0 * indices])}
    steps, log_jacobian = kind.family.transform_steps(
        VectorBackend, constants, {"steps": build_array(coordinates, -1)}
    )
    return list(steps), log_jacobian


def _generate_item_update(
    kind: ItemKind,
    has_free_slope: bool,
    step_sd: float | None,
    distribution_names: tuple[str, ...],
    tiles: Tiles,
    abilities: Buffer,
    population: Buffer,
    prior_arguments: Buffer,
    knees: Buffer,
    arguments: TransitionArguments,
    state: Buffer,
    log_densities: Buffer,
    start: Index,
    stop: Index,
) -> None:
    distributions = [_DISTRIBUTIONS[name] for name in distribution_names]
    with emit_loop(start, stop) as task:
        tile, chain = divmod(task, state.shape[0])
        column, reader = tile * LANES, TileReader(tiles, tile, abilities, chain, 1)
        hyperparameters = Hyperparameters.broadcast(population, chain)
        current = [state.load(chain, row, column) for row in range(kind.row_count)]

        def evaluate_normal(deviation: Operand, log_sd: Operand) -> Operand:
            return -((deviation * vector.exp(-log_sd)) ** 2) / 2 - log_sd

        def evaluate(coordinates: list[Vector]) -> tuple[LogDensity, list[Operand]]:
            slope, log_prior = current[0], 0.0
            if has_free_slope:
                slope, derivative = evaluate_slope(coordinates[0], knees.load(column))
                log_slope = vector.log(slope)
                deviation = log_slope - hyperparameters.log_slope_mean
                log_prior = evaluate_normal(deviation, hyperparameters.log_slope_log_sd)
                log_prior += vector.log(derivative) - log_slope
            others, step_count = coordinates[has_free_slope:], kind.category_count - 1
            locations, log_jacobian = _transform_locations(kind, others[:step_count])
            mean = hyperparameters.location_offset + hyperparameters.regression * slope
            pooled = pool_locations(locations, step_sd is not None)
            log_prior += sum(
                evaluate_normal(value - mean, hyperparameters.location_log_sd) for value in pooled
            )
            if step_sd is not None:
                log_prior -= sum((value - pooled[0]) ** 2 for value in locations) / (2 * step_sd**2)
            variables = [slope, *locations]
            for index, distribution in enumerate(distributions):
                value, term = distribution.evaluate(
                    others[step_count + index],
                    *(prior_arguments.load(index, row, column) for row in range(_PRIOR_ARGUMENT_COUNT)),
                )
                variables.append(value)
                log_prior += term
            rows = convert_to_parameters(kind, variables)
            for (margin,) in kind.family.compute_constraints(kind.name_rows(rows)):
                log_prior += vector.select(vector.is_greater(margin, 0), 0, _EXCLUDED_LOG_DENSITY)
            exponent, remainder = emit_item_likelihood(kind, reader, rows)
            remainder += log_prior + log_jacobian
            return LogDensity(exponent, remainder, vector.differentiate(remainder, coordinates)), variables

        location_coordinates = current[kind.intercept_rows]
        if isinstance(kind.family, PolytomousFamily):
            steps = build_array(location_coordinates, -1)
            location_coordinates = list(kind.family.compute_step_coordinates(VectorBackend, steps))
        further = zip(distributions, current[kind.category_count :], strict=True)
        initial = [
            *([compute_slope_coordinate(current[0], knees.load(column))] if has_free_slope else []),
            *location_coordinates,
            *(distribution.compute_coordinate(value) for distribution, value in further),
        ]
        exponent, remainder, *updated = emit_transition(
            arguments, chain, tile, initial, evaluate, kind.row_count
        )
        LogDensity(exponent, remainder, []).store(log_densities, [chain], column)
        for row, values in enumerate(updated):
            state.store(values, chain, row, column)


class ItemState:
    """The items of one kind in every chain."""

    def __init__(
        self, model: Model, item_set: ItemSet, tiles: Tiles, start_variables: Tensors, chain_count: int
    ) -> None:
        self.kind, self.items = kind, items = item_set
        self.tiles, self.has_free_slope = tiles, model.spec.slopes == "free"
        is_range = (np.diff(items) == 1).all()
        self.columns = slice(items[0], items[-1] + 1) if is_range else items
        """`items` as the quickest index."""
        self.work = chain_count * tiles.codes.size
        blocks = model.layout.blocks
        further_blocks = [
            next(block for block in blocks.values() if block.parameter == name) for name in kind.further_names
        ]
        location_block = blocks["steps" if kind.family.is_polytomous else "intercept"]
        start = np.concatenate(
            [
                start_variables["slope"][None, items],
                *(
                    start_variables[block.name][_index_coordinates(block, items)]
                    for block in (location_block, *further_blocks)
                ),
            ]
        )
        self.values = np.repeat(pad_to_lanes(start)[None], chain_count, axis=0).astype(np.float32)
        """[chain, row, padded item]"""
        prior_arguments = [_select_prior_arguments(block, items) for block in further_blocks]
        self._prior_arguments = pad_to_lanes(
            np.array(prior_arguments, np.float32).reshape(-1, _PRIOR_ARGUMENT_COUNT, len(items))
        )
        self._log_densities = np.zeros((chain_count, 2, self.values.shape[2]), np.float32)

        # The precisions are upper bounds, since adaptation lengthens short steps at once.
        precision = model.data.frequencies[items].sum(axis=1) * GIBBS.initial_precision_per_response
        information = model.data.step_statistics.precisions.max(axis=1)[items]
        knees = GIBBS.slope_knee_in_sds / (information**0.5 * model.population.sds[0])
        self._knees = pad_to_lanes(np.minimum(knees, GIBBS.max_slope_knee).astype(np.float32))
        prior_sds = [
            *([model.population.sds[0]] if self.has_free_slope else []),
            *[model.population.sds[1]] * (kind.category_count - 1),
            *(arguments.sum(axis=0).max() ** -0.5 for arguments in prior_arguments),
        ]
        sds = (precision + np.minimum(prior_sds, 1)[:, None] ** -2.0) ** -0.5
        tuning = GIBBS.ridge_items if further_blocks else GIBBS.items
        self.transition = Transition(pad_to_lanes(sds), len(items), chain_count, tuning)
        distribution_names = tuple(block.prior.distribution for block in further_blocks)
        step_sd = model.population.step_sd if kind.category_count > 2 else None
        self.has_pooled_steps = step_sd is not None
        self._kernel = build_kernel(
            _generate_item_update, kind, self.has_free_slope, step_sd, distribution_names
        )

    @property
    def task_count(self) -> int:
        return len(self.values) * self.tiles.tile_count

    @property
    def slope(self) -> np.ndarray:
        """A view by [chain, item], without padding."""
        return self.values[:, 0, : len(self.items)]

    @property
    def locations(self) -> np.ndarray:
        """A view by [chain, step, item], without padding."""
        return self.values[:, self.kind.intercept_rows, : len(self.items)]

    @property
    def population_locations(self) -> np.ndarray:
        """As `pool_locations`, by [chain, location, item]."""
        return self.locations.mean(axis=1, keepdims=True) if self.has_pooled_steps else self.locations

    def estimate_variances(self) -> np.ndarray:
        """Return the conditional variances of the log slope, if it is free, and of the first location."""
        variances = self.transition.variances[: 1 + self.has_free_slope]
        if self.has_free_slope:
            variances[0] *= (
                compute_log_slope_derivatives(self.slope.mean(axis=0), self._knees[: len(self.items)]) ** 2
            )
        return variances

    def build_table(self) -> np.ndarray:
        """Return the parameters as [chain, row, padded item]. It may be `values` itself."""
        family, rows = self.kind.family, self.kind.intercept_rows
        if not isinstance(family, PolytomousFamily):
            return self.values
        table = self.values.copy()
        table[:, rows] = family.compute_intercepts(NumpyBackend, table[:, rows])
        return table

    def update(
        self,
        abilities: np.ndarray,
        population: np.ndarray,
        arguments: TransitionArguments,
        parallel_map: ParallelMap,
    ) -> None:
        """Move every item, given float32 `abilities` [chain, 1, person] and `population` [chain, field]."""

        def run_range(start: int, stop: int) -> None:
            inputs = (
                self.tiles.with_scratch(1),
                abilities,
                population,
                self._prior_arguments,
                self._knees,
                arguments,
            )
            self._kernel(*inputs, self.values, self._log_densities, start, stop)

        run_tasks(run_range, self.task_count, self.work, parallel_map)

    def sum_log_densities(self) -> np.ndarray:
        """Return each chain's log-likelihood plus the items' log-prior, as of the last update."""
        return combine_log_density(self._log_densities[..., : len(self.items)].sum(axis=2, dtype=float).T)


def compute_start_variables(model: Model) -> Tensors:
    """Return the blocks' variables at the layout's start, and `slope` by item."""
    constants = dict(model.constants)
    variables, _ = model.constrain(NumpyBackend, constants, model.layout.start)
    return variables | {"slope": model.compute_parameters(model.layout.start[None]).slope[0]}


def _index_coordinates(block: ParameterBlock, items: np.ndarray) -> np.ndarray:
    """Return the indices in `block` of the coordinates of `items`, as [coordinate of an item, item]."""
    order = np.argsort(block.owners, kind="stable")
    first = np.searchsorted(block.owners[order], items)
    return order[first + np.arange(np.count_nonzero(block.owners == items[0]))[:, None]]


def _select_prior_arguments(block: ParameterBlock, items: np.ndarray) -> np.ndarray:
    """Return [argument, item]."""
    arguments = np.broadcast_to(block.prior.parameters.T, (block.size, _PRIOR_ARGUMENT_COUNT))
    return arguments[_index_coordinates(block, items)[0]].T
