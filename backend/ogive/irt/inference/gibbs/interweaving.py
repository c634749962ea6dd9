"""A move of the item population that carries all items along (Yu & Meng 2011).

With few persons the items hardly depart from their prior, so they pin the population, and it pins them. This
move holds each item's standardised deviations fixed instead, so that only the responses resist it. It also
rotates the deviations of slope and location into each other. That leaves their prior unchanged, and lets the
correlation move while the locations, which the responses determine better, stay in place.
"""

from typing import Any

import numpy as np

from ogive.irt.conditional import vector
from ogive.irt.conditional.codegen import Buffer, Index, build_kernel, emit_loop
from ogive.irt.conditional.item_kinds import ItemKind
from ogive.irt.conditional.likelihood import LogDensity, TileReader, combine_log_density, emit_item_likelihood
from ogive.irt.conditional.tiles import Tiles, run_tasks
from ogive.irt.conditional.vector import Vector
from ogive.irt.inference.gibbs.items import Hyperparameters, ItemState, convert_to_parameters, pool_locations
from ogive.irt.inference.gibbs.population import LOG_SLOPE_LOG_SD, REGRESSION, PopulationState
from ogive.irt.inference.gibbs.transition import MAX_ADAPTATION_ENERGY, Transition
from ogive.irt.kernels.simd import LANES
from ogive.irt.parallel import ParallelMap
from ogive.irt.tuning import GIBBS

_ANGLE = len(Hyperparameters._fields)  # the move's coordinates are the hyperparameters, and then this


def _generate_carried_likelihood(
    kind: ItemKind,
    has_pooled_steps: bool,
    tiles: Tiles,
    abilities: Buffer,
    origin: Buffer,
    target: Buffer,
    state: Buffer,
    carried: Buffer,
    log_likelihoods: Buffer,
    start: Index,
    stop: Index,
) -> None:
    """Carry `state` from the population `origin` to `target`, and differentiate the likelihood there.

    `target` has the cosine and the sine of the angle after its hyperparameters.
    """
    with emit_loop(start, stop) as task:
        tile, chain = divmod(task, state.shape[0])
        column, reader = tile * LANES, TileReader(tiles, tile, abilities, chain, 1)
        old, new = Hyperparameters.broadcast(origin, chain), Hyperparameters.broadcast(target, chain)
        cosine, sine = target.broadcast(chain, _ANGLE), target.broadcast(chain, _ANGLE + 1)
        variables = [state.load(chain, row, column) for row in range(kind.row_count)]
        mean = old.location_offset + old.regression * variables[0]
        locations = pool_locations(variables[kind.intercept_rows], has_pooled_steps)
        residuals = [(value - mean) * vector.exp(-old.location_log_sd) for value in locations]
        weight, deviation = len(residuals) ** -0.5, vector.log(variables[0]) - old.log_slope_mean
        level = weight * sum(residuals)  # standard normal under the prior

        # As a factor on the slope, so that slopes that are fixed or equal stay so exactly.
        stretch = _exp_from_one(new.log_slope_log_sd - old.log_slope_log_sd) * cosine - 1
        mixed = stretch * deviation + sine * level * vector.exp(new.log_slope_log_sd)
        variables[0] *= _exp_from_one(new.log_slope_mean - old.log_slope_mean + mixed)
        change = weight * ((cosine - 1) * level - sine * deviation * vector.exp(-old.log_slope_log_sd))
        mean, sd = new.location_offset + new.regression * variables[0], vector.exp(new.location_log_sd)
        moved = [mean + sd * (residual + change) for residual in residuals]
        if has_pooled_steps:
            moved = [step + (moved[0] - locations[0]) for step in variables[kind.intercept_rows]]
        variables[kind.intercept_rows] = moved
        for row, values in enumerate(variables):
            carried.store(values, chain, row, column)

        exponent, remainder = emit_item_likelihood(kind, reader, convert_to_parameters(kind, variables))
        *gradient, by_cosine, by_sine = vector.differentiate(remainder, [*new, cosine, sine])
        density = LogDensity(exponent, remainder, [*gradient, by_sine * cosine - by_cosine * sine])
        density.store(log_likelihoods, [chain], column)


def _exp_from_one(x: Vector) -> Vector:
    """Return e^x, with exactly 1 at 0."""
    value = vector.exp(x)
    return Vector(
        vector.select(vector.is_greater(x * x, 0), value, 1).value, (value, lambda adjoint: adjoint)
    )


class InterweavingMove:
    """The integrator of `transition` in NumPy, in the free hyperparameters of each chain and the angle."""

    def __init__(
        self, population: PopulationState, item_states: list[ItemState], response_count: int
    ) -> None:
        self._population, self._item_states = population, item_states
        has_angle = population.is_free[REGRESSION] and population.is_free[LOG_SLOPE_LOG_SD]
        self._free = np.flatnonzero([*population.is_free, has_angle])
        sds = np.full(
            (len(self._free), 1), (1 + response_count * GIBBS.initial_precision_per_response) ** -0.5
        )
        self.transition = Transition(sds, 1, len(population.values), GIBBS.interweaving)
        self._carried = [np.empty_like(state.values) for state in item_states]

    def update(
        self,
        abilities: np.ndarray,
        ability_sds: np.ndarray,
        rng: np.random.Generator,
        parallel_map: ParallelMap,
    ) -> None:
        """Move, given `abilities` [chain, 1, padded person] whose SD by chain is `ability_sds`."""
        arguments, values = self.transition.draw_arguments(rng, is_greedy=False), self._population.values
        factors = np.zeros((len(values), _ANGLE + 1, len(self._free)))
        factors[:, self._free] = arguments.factors[..., 0]
        factors[:, REGRESSION] *= ability_sds[:, None]  # so that one metric suits every scale of ability
        step_count = arguments.step_counts[0] * arguments.step_multipliers[0]
        angles = arguments.angles[:, None] / step_count
        kick, drift, initial_momentum = np.tan(angles / 2), np.sin(angles), arguments.momenta[..., 0]

        position = np.zeros(factors.shape[:2])
        position[:, :_ANGLE] = values
        log_density, gradient = self._evaluate(position, abilities, parallel_map)
        force = new_force = np.vecmat(gradient, factors)
        momentum, displacement = initial_momentum.astype(float), np.zeros(initial_momentum.shape)
        with np.errstate(all="ignore"):  # a wild proposal gives NaN, and is rejected
            for _ in range(step_count):
                momentum += kick * new_force
                displacement += drift * momentum
                position += np.matvec(factors, drift * momentum)
                new_log_density, gradient = self._evaluate(position, abilities, parallel_map)
                new_force = np.vecmat(gradient, factors)
                momentum += kick * new_force
            log_ratio = new_log_density - log_density + (initial_momentum**2 - momentum**2).sum(axis=1) / 2
            moves = np.hstack([np.exp(np.minimum(log_ratio, 0))[:, None], displacement, new_force - force])
        arguments.moves[..., 0] = np.where(log_ratio[:, None] > -MAX_ADAPTATION_ENERGY, moves, 0)
        for chain in np.flatnonzero(log_ratio > -arguments.thresholds[:, 0]):
            values[chain] = position[chain, :_ANGLE]
            for state, carried in zip(self._item_states, self._carried, strict=True):
                state.values[chain, :, : len(state.items)] = carried[chain, :, : len(state.items)]

    def _evaluate(
        self, position: np.ndarray, abilities: np.ndarray, parallel_map: ParallelMap
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the log-density by chain and its gradient by [chain, coordinate], and carry the items."""
        values, angles = position[:, :_ANGLE], position[:, _ANGLE:]
        target = np.concatenate([values, np.cos(angles), np.sin(angles)], axis=1, dtype=np.float32)
        populations = self._population.values.astype(np.float32), target
        sums: Any = sum(
            _sum_carried_likelihood(state, carried, abilities, populations, parallel_map)
            for state, carried in zip(self._item_states, self._carried, strict=True)
        )
        log_prior, prior_gradient = self._population.evaluate_prior(values)
        gradient = sums[:, 2:]
        gradient[:, :_ANGLE] += prior_gradient
        return log_prior + combine_log_density(sums.T), gradient


def _sum_carried_likelihood(
    state: ItemState,
    carried: np.ndarray,
    abilities: np.ndarray,
    populations: tuple[np.ndarray, np.ndarray],
    parallel_map: ParallelMap,
) -> np.ndarray:
    """Return the fields of `LogDensity`, summed over the items, by [chain, row]."""
    kernel = build_kernel(_generate_carried_likelihood, state.kind, state.has_pooled_steps)
    rows = np.empty((len(carried), 2 + _ANGLE + 1, carried.shape[2]), np.float32)

    def run_range(start: int, stop: int) -> None:
        kernel(state.tiles.with_scratch(1), abilities, *populations, state.values, carried, rows, start, stop)

    run_tasks(run_range, state.task_count, state.work, parallel_map)
    return rows[..., : len(state.items)].sum(axis=2, dtype=float)
