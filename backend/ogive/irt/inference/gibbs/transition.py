"""One Hamiltonian transition for each of many independent units, and its adaptation.

Each unit has its own dense metric. The integrator is a leapfrog whose kicks are tan(h/2) and whose drifts are
sin(h), which rotates a standard normal exactly. So one quarter turn gives an independent draw where a
conditional is Gaussian, and a tile whose conditionals are not divides the turn into more steps.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ogive.irt.conditional import vector
from ogive.irt.conditional.codegen import Buffer, Index, Variables, emit_loop
from ogive.irt.conditional.likelihood import LOG_2, LogDensity
from ogive.irt.conditional.vector import Operand, Vector
from ogive.irt.kernels.simd import LANES
from ogive.irt.tuning import GIBBS, TransitionTuning

MAX_ADAPTATION_ENERGY = 20.0
"""A proposal with a larger energy error tells nothing of the curvature."""


class TransitionArguments(NamedTuple):
    """The fields are arrays in Python, and `Buffer`s in a kernel's generator."""

    factors: Any  # [coordinate, whitened coordinate, unit]: a square root of each covariance
    step_counts: Any  # int64 [tile]
    step_multipliers: Any  # int64 [chain]
    angles: Any  # [chain]
    momenta: Any  # [chain, whitened coordinate, unit]
    thresholds: Any  # [chain, unit]: standard exponential
    is_greedy: Any  # 1 also accepts every move to a higher density, which only warm-up may do
    moves: Any  # output [chain, row, unit]: the acceptance probability, the step, and the gradient's change


def emit_transition(
    arguments: TransitionArguments,
    chain: Index,
    tile: Index,
    start: Sequence[Operand],
    evaluate: Callable[[list[Vector]], tuple[LogDensity, Sequence[Operand]]],
    output_count: int,
) -> list[Vector]:
    """Return the exponent and remainder of the log-density, and `evaluate`'s outputs, at the next state."""
    size, column = len(start), tile * LANES
    step_count = arguments.step_counts.read_index(tile) * arguments.step_multipliers.read_index(chain)
    angle = arguments.angles.broadcast(chain) / step_count.to_vector()
    kick = angle * (1 / 2 + angle**2 * (1 / 24 + angle**2 / 240))  # about tan(angle / 2)
    drift = 2 * kick / (1 + kick**2)

    initial_momentum = [arguments.momenta.load(chain, index, column) for index in range(size)]
    position, momentum, displacement = Variables(start), Variables(initial_momentum), Variables([0.0] * size)
    first, last = (Variables([0.0] * (2 + output_count + size)) for _ in range(2))
    with emit_loop(0, step_count + 1) as step:
        density, outputs = evaluate(position.read())
        force = _emit_product(arguments.factors, column, density.gradient, is_transposed=True)
        is_first, is_last = step.equals(0), step.equals(step_count)
        values = density.exponent, density.remainder, *outputs, *force
        last.write(values)
        first.write(
            [vector.select(is_first, new, old) for new, old in zip(values, first.read(), strict=True)]
        )
        weight = kick * vector.select(is_first, 1, vector.select(is_last, 1, 2))
        momentum.add([weight * component for component in force])
        velocity = [vector.select(is_last, 0, drift) * component for component in momentum.read()]
        displacement.add(velocity)
        position.add(_emit_product(arguments.factors, column, velocity, is_transposed=False))

    pairs = list(zip(last.read(), first.read(), strict=True))
    changes = [new - old for new, old in pairs]
    gain = changes[0] * LOG_2 + changes[1]
    log_ratio = (
        gain + sum(old**2 - new**2 for old, new in zip(initial_momentum, momentum.read(), strict=True)) / 2
    )
    log_ratio = vector.select(arguments.is_greedy.equals(1), vector.maximum(gain, log_ratio), log_ratio)
    is_accepted = vector.is_greater(log_ratio, -arguments.thresholds.load(chain, column))
    is_informative = vector.is_greater(log_ratio, -MAX_ADAPTATION_ENERGY)
    acceptance = vector.exp(vector.minimum(log_ratio, 0))
    for row, value in enumerate((acceptance, *displacement.read(), *changes[-size:])):
        arguments.moves.store(vector.select(is_informative, value, 0), chain, row, column)
    return [vector.select(is_accepted, new, old) for new, old in pairs[:-size]]


def _emit_product(
    factors: Buffer, column: Index, values: Sequence[Operand], is_transposed: bool
) -> list[Vector]:
    """Multiply by each unit's factor. The loop keeps the code linear in the number of coordinates."""
    products = Variables([0.0] * len(values))
    with emit_loop(0, len(values)) as row:
        products[row] = sum(
            factors.load(*((index, row) if is_transposed else (row, index)), column) * value
            for index, value in enumerate(values)
        )
    return products.read()


class Transition:
    """The tuning of the transitions of `unit_count` units. `sds` is a rough [coordinate, padded unit]."""

    def __init__(self, sds: np.ndarray, unit_count: int, chain_count: int, tuning: TransitionTuning) -> None:
        size, padded_count = sds.shape
        self.factors = np.ascontiguousarray(np.eye(size)[..., None] * sds, np.float32)
        self.step_counts = np.full(-(-padded_count // LANES), GIBBS.initial_step_count)
        self.moves = np.zeros((chain_count, 1 + 2 * size, padded_count), np.float32)
        self._unit_count, self._tuning = unit_count, tuning
        self._reset_window()

    @property
    def variances(self) -> np.ndarray:
        """The conditional variances by [coordinate, unit]."""
        return (self.factors[..., : self._unit_count] ** 2).sum(axis=1)

    def draw_arguments(self, rng: np.random.Generator, is_greedy: bool) -> TransitionArguments:
        chain_count, _, padded_count = self.moves.shape
        low, high = self._tuning.rotation_range
        uniforms = rng.random((2, chain_count), np.float32)
        return TransitionArguments(
            self.factors,
            self.step_counts,
            np.where(uniforms[0] < GIBBS.small_step_probability, GIBBS.small_step_multiplier, 1),
            np.pi / 2 * low + np.pi / 2 * (high - low) * uniforms[1],
            rng.standard_normal((chain_count, len(self.factors), padded_count), np.float32),
            rng.standard_exponential((chain_count, padded_count), np.float32),
            int(is_greedy),
            self.moves,
        )

    def record_moves(self) -> None:
        """Add the latest moves to the statistics of the adaptation window."""
        acceptance = self.moves[:, 0]
        changes = self.moves[:, 1:].reshape(len(acceptance), 2, len(self.factors), -1)
        self._moments += np.einsum("csiu,csju->siju", changes * acceptance[:, None, None], changes)
        self._acceptance_sums += acceptance.sum(axis=0)
        self._move_count += len(acceptance)

    def adapt(self, with_step_counts: bool) -> float:
        """End the window, and return its highest rejection rate.

        In a Gaussian the gradient changes by −precision · step. So the new covariance C solves C G C = S for
        the second moments S of the steps and G of those changes, which needs no stationarity.
        """
        acceptance = self._acceptance_sums / self._move_count
        ridge = GIBBS.adaptation_ridge * np.eye(len(self.factors))
        steps, gradients = np.moveaxis(self._moments, 3, 1) + ridge
        root = np.linalg.cholesky(gradients)
        eigenvalues, eigenvectors = np.linalg.eigh(root.mT @ steps @ root)
        update = np.linalg.solve(root.mT, eigenvectors * eigenvalues[:, None] ** 0.25)
        update[acceptance < GIBBS.stalled_acceptance_rate] *= GIBBS.stalled_factor_ratio
        self.factors = np.ascontiguousarray(np.einsum("iju,ujk->iku", self.factors, update), np.float32)

        rejection = 1 - acceptance[: self._unit_count]
        worst = np.maximum.reduceat(rejection, np.arange(0, self._unit_count, LANES))
        if with_step_counts:
            # the rejection rate falls with the square of the step count
            ratios = np.maximum(np.sqrt(worst / self._tuning.rejection_rate), 0.5)
            self.step_counts = np.minimum(np.ceil(self.step_counts * ratios), GIBBS.max_step_count).astype(
                int
            )
        self._reset_window()
        return float(worst.max())

    def _reset_window(self) -> None:
        self._moments = np.zeros((2, *self.factors.shape))
        self._acceptance_sums, self._move_count = np.zeros(self.factors.shape[2]), 0
