"""The update of every ability given the items."""

import numpy as np
from scipy.special import ndtri

from ogive.irt.conditional.codegen import Buffer, Index, build_kernel, emit_loop
from ogive.irt.conditional.item_kinds import ItemKind, pad_to_lanes
from ogive.irt.conditional.likelihood import LogDensity, emit_person_likelihood, open_person_readers
from ogive.irt.conditional.tiles import TiledResponses, Tiles, run_tasks
from ogive.irt.conditional.vector import Vector
from ogive.irt.inference.gibbs.transition import Transition, TransitionArguments, emit_transition
from ogive.irt.kernels.simd import LANES
from ogive.irt.models.response_data import ResponseData
from ogive.irt.parallel import ParallelMap
from ogive.irt.tuning import GIBBS, SUMMARY


def _generate_person_update(
    kinds: tuple[ItemKind, ...],
    tiles: list[Tiles],
    tables: list[Buffer],
    priors: Buffer,
    arguments: TransitionArguments,
    state: Buffer,
    start: Index,
    stop: Index,
) -> None:
    with emit_loop(start, stop) as task:
        tile, chain = divmod(task, state.shape[0])
        column, readers = tile * LANES, open_person_readers(kinds, tiles, tile, tables, chain)
        mean, precision = (priors.load(row, chain, column) for row in range(2))

        def evaluate(coordinates: list[Vector]) -> tuple[LogDensity, list[Vector]]:
            exponent, remainder, (gradient,) = emit_person_likelihood(kinds, readers, coordinates[0])
            deviation = coordinates[0] - mean
            log_prior = -precision * deviation**2 / 2
            return LogDensity(
                exponent, remainder + log_prior, [gradient - precision * deviation]
            ), coordinates

        *_, ability = emit_transition(arguments, chain, tile, [state.load(chain, 0, column)], evaluate, 1)
        state.store(ability, chain, 0, column)


class PersonState:
    """The abilities of `responses.persons` in every chain."""

    def __init__(
        self, data: ResponseData, responses: TiledResponses, chain_count: int, rng: np.random.Generator
    ) -> None:
        self._responses = responses
        mean_residuals, response_counts = (values[responses.persons] for values in _compute_residuals(data))
        ranks = np.argsort(np.argsort(mean_residuals, kind="stable"))
        precision = 1 + response_counts * GIBBS.initial_precision_per_response
        start, sds = pad_to_lanes(np.stack([ndtri((ranks + 0.5) / len(ranks)), precision**-0.5]))
        noise = GIBBS.initial_dispersion * sds * rng.standard_normal((chain_count, 1, len(start)))
        self.values = (start + noise).astype(np.float32)
        """[chain, 1, padded person]"""
        self.transition = Transition(sds[None], len(ranks), chain_count, GIBBS.persons)
        self._kernel = build_kernel(_generate_person_update, tuple(kind for kind, _ in responses.item_sets))

    @property
    def abilities(self) -> np.ndarray:
        """A view by [chain, person], without padding."""
        return self.values[:, 0, : len(self._responses.persons)]

    def compute_sds(self) -> np.ndarray:
        """Return the SD of the abilities by chain, pooled with one person of SD 1 so that it is positive."""
        abilities = self.abilities
        square_sums = np.vecdot(abilities, abilities) - abilities.sum(axis=1) ** 2 / abilities.shape[1]
        return np.sqrt((square_sums + 1) / abilities.shape[1])

    def update(
        self,
        tables: tuple[np.ndarray, ...],
        priors: np.ndarray,
        arguments: TransitionArguments,
        parallel_map: ParallelMap,
    ) -> None:
        """Move every ability, given normal `priors` as float32 [mean and precision, chain, padded person]."""
        responses, chain_count = self._responses, len(self.values)

        def run_range(start: int, stop: int) -> None:
            self._kernel(
                responses.allocate_person_tiles(), tables, priors, arguments, self.values, start, stop
            )

        task_count = chain_count * responses.by_person[0].tile_count
        run_tasks(run_range, task_count, chain_count * responses.response_count, parallel_map)


def _compute_residuals(data: ResponseData) -> tuple[np.ndarray, np.ndarray]:
    """Return each person's mean excess over the items' mean scores, and their response count."""
    frequencies = data.smoothed_frequencies
    item_means = (frequencies @ np.arange(frequencies.shape[1]) / frequencies.sum(axis=1)).astype(np.float32)
    sums, counts = np.empty((2, len(data.scores)))
    stride = SUMMARY.chunk_cells // len(item_means) + 1
    for start in range(0, len(data.scores), stride):
        persons = slice(start, start + stride)
        is_observed = data.scores[persons] >= 0
        sums[persons] = ((data.scores[persons] - item_means) * is_observed).sum(axis=1)
        counts[persons] = is_observed.sum(axis=1)
    return sums / np.maximum(counts, 1), counts
