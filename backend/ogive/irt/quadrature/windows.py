"""Abilities on a long exam, where a posterior is far narrower than any affordable common grid.

The log-density is still smooth on the scale of 1 / slope. So each person gets a few nodes in a window around
their own posterior, and cubic Hermite interpolation of the values and gradients there fills a fine grid.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicHermiteSpline

from ogive.irt.conditional.codegen import Buffer, build_kernel, emit_loop, round_up_to_lanes
from ogive.irt.conditional.item_kinds import ItemKind, pad_to_lanes, partition_fitted_items
from ogive.irt.conditional.likelihood import combine_log_density, emit_person_likelihood, open_person_readers
from ogive.irt.conditional.tiles import TiledResponses, Tiles
from ogive.irt.kernels.simd import LANES
from ogive.irt.models.parameters import ModelParameters, get_thinning_indices
from ogive.irt.quadrature.grid import compute_steepness
from ogive.irt.tuning import CONDITIONAL, SUMMARY

_MIN_LOG_MASS = -40.0  # avoids denormal numbers
_STEEP_ITEM_QUANTILE = 0.99


class WindowPosteriors(NamedTuple):
    """The posteriors of some persons under each draw, on even grids from `low` to `low + width`."""

    persons: np.ndarray
    low: np.ndarray  # [person]
    width: np.ndarray  # [person]
    masses: np.ndarray  # float32 [draw, person, cell], with a sum of 1
    log_likelihood: np.ndarray  # [draw, person], with ability integrated out


class _Windows(NamedTuple):
    """Arrays by person."""

    low: np.ndarray
    width: np.ndarray
    sd: np.ndarray  # of the posterior given one draw


def _generate_node_likelihood(
    kinds: tuple[ItemKind, ...], tiles: list[Tiles], tables: list[Buffer], nodes: Buffer, output: Buffer
) -> None:
    """Write `LogDensity` at `nodes` [node, person] to `output` [draw, node, row, person]."""
    with emit_loop(0, output.shape[0]) as draw, emit_loop(0, tiles[0].offsets.shape[0] - 1) as tile:
        readers = open_person_readers(kinds, tiles, tile, tables, draw)
        with emit_loop(0, nodes.shape[0]) as node:
            density = emit_person_likelihood(kinds, readers, nodes.load(node, tile * LANES))
            density.store(output, [draw, node], tile * LANES)


@lru_cache(maxsize=8)
def _build_interpolation(node_count: int, cell_count: int) -> np.ndarray:
    """Return [the nodes' values, then their gradients; cell] on the unit interval."""
    basis = np.eye(2 * node_count)
    spline = CubicHermiteSpline(np.linspace(0, 1, node_count), basis[:node_count], basis[node_count:])
    return spline(np.linspace(0, 1, cell_count)).T.astype(np.float32)


class WindowIntegrator:
    def __init__(self, parameters: ModelParameters, scores: np.ndarray, groups: np.ndarray | None) -> None:
        self._scores, self._groups = scores, np.zeros(len(scores), int) if groups is None else groups
        self._item_sets = partition_fitted_items(parameters)
        self._tables = [item_set.build_table(parameters) for item_set in self._item_sets]
        self._group_moments = parameters.compute_group_moments()
        self._kernel = build_kernel(_generate_node_likelihood, tuple(kind for kind, _ in self._item_sets))
        steepness = compute_steepness(parameters.thin(CONDITIONAL.pilot_draw_count))
        self._mean_square_steepness = np.mean(steepness**2)
        self._max_spacing = CONDITIONAL.spacing_times_slope / np.quantile(steepness, _STEEP_ITEM_QUANTILE)

    def iterate_posteriors(self, cells_per_sd: float) -> Iterator[WindowPosteriors]:
        """Yield the posteriors of all persons who have responses, in blocks."""
        persons = np.flatnonzero(self._scores.max(axis=1) >= 0)
        for start in range(0, len(persons), CONDITIONAL.pilot_block_size):
            block = persons[start : start + CONDITIONAL.pilot_block_size]
            yield from self._integrate(block, self._find_windows(block), cells_per_sd)

    def _find_windows(self, persons: np.ndarray) -> _Windows:
        """Locate each posterior under a few draws, on a coarse grid that covers any ability."""
        draws = get_thinning_indices(len(self._tables[0]), CONDITIONAL.pilot_draw_count)
        low = np.full(len(persons), -CONDITIONAL.pilot_half_width)
        cell_count, drop = CONDITIONAL.pilot_resolution, CONDITIONAL.window_log_density_drop
        log_masses, _ = self._interpolate(
            persons, low, -2 * low, CONDITIONAL.pilot_node_count, cell_count, draws
        )
        is_inside, spacing = log_masses > -drop, -2 * low / (cell_count - 1)
        lower = low + spacing * (is_inside.argmax(axis=2) - 1)
        upper = -low - spacing * (is_inside[..., ::-1].argmax(axis=2) - 1)
        margin = CONDITIONAL.window_margin_in_sds * (lower + upper).std(axis=0) / 2
        sd = (upper - lower - spacing).mean(axis=0) / (2 * np.sqrt(2 * drop))
        # The variation over the draws and the width given one draw add in quadrature.
        half_width = np.hypot((upper - lower).mean(axis=0) / 2, margin)
        return _Windows((lower + upper).mean(axis=0) / 2 - half_width, 2 * half_width, sd)

    def _integrate(
        self, persons: np.ndarray, windows: _Windows, cells_per_sd: float
    ) -> Iterator[WindowPosteriors]:
        spacing = (CONDITIONAL.interpolation_tolerance * windows.sd**2 / self._mean_square_steepness) ** 0.25
        node_counts = np.ceil(windows.width / np.minimum(spacing, self._max_spacing)).astype(int) + 1
        cell_counts = np.clip(cells_per_sd * windows.width / windows.sd, *CONDITIONAL.resolution_range)
        # Persons who need equally many nodes share a block.
        order, draw_count = np.argsort(node_counts, kind="stable"), len(self._tables[0])
        affordable = SUMMARY.block_cells // (draw_count * cell_counts.max())
        block_size = round_up_to_lanes(
            max(int(min(affordable, len(persons) / CONDITIONAL.min_block_count)), 1)
        )
        for start in range(0, len(order), block_size):
            block = order[start : start + block_size]
            low, width, sd = (values[block] for values in windows)
            cell_count = round_up_to_lanes(cell_counts[block].max())
            masses, peaks = self._interpolate(
                persons[block], low, width, node_counts[block].max(), cell_count, slice(None)
            )
            np.exp(np.maximum(masses, _MIN_LOG_MASS, out=masses), out=masses)
            totals = masses.sum(axis=2)
            masses /= totals[..., None]
            log_likelihood = peaks + np.log(totals * width / (cell_count - 1))
            edge_masses = masses[..., [0, -1]].mean(axis=0).T
            is_cut = (edge_masses > CONDITIONAL.max_edge_mass) & (width < CONDITIONAL.max_window_width)
            kept = ~is_cut.any(axis=0)
            yield WindowPosteriors(
                persons[block][kept], low[kept], width[kept], masses[:, kept], log_likelihood[:, kept]
            )
            if not kept.all():
                growth = is_cut * width / 2
                wider = _Windows(
                    *(values[~kept] for values in (low - growth[0], width + growth.sum(axis=0), sd))
                )
                yield from self._integrate(persons[block][~kept], wider, cells_per_sd)

    def _interpolate(
        self,
        persons: np.ndarray,
        low: np.ndarray,
        width: np.ndarray,
        node_count: int,
        cell_count: int,
        draws: np.ndarray | slice,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the joint log-density by [draw, person, cell] less its peak, and the peak."""
        nodes = (low + width * np.linspace(0, 1, node_count)[:, None]).astype(np.float32)
        responses = TiledResponses(self._scores[persons], self._item_sets, is_sorted=False)
        tables, padded_nodes = tuple(table[draws] for table in self._tables), pad_to_lanes(nodes)
        output = np.empty((len(tables[0]), node_count, 3, padded_nodes.shape[1]), np.float32)
        self._kernel(responses.allocate_person_tiles(), tables, padded_nodes, output)
        rows = output[..., : len(persons)].transpose(2, 0, 3, 1)  # [row, draw, person, node]

        mean, sd = (values[draws][:, self._groups[persons], None] for values in self._group_moments)
        z = (nodes.T - mean) / sd
        values = combine_log_density(rows) - z**2 / 2 - np.log(sd * np.sqrt(2 * np.pi))
        origin = values.max(axis=2, keepdims=True)
        samples = np.concatenate(
            [values - origin, (rows[2] - z / sd) * width[:, None]], axis=2, dtype=np.float32
        )
        log_masses = samples @ _build_interpolation(node_count, cell_count)
        peaks = log_masses.max(axis=2, keepdims=True)
        log_masses -= peaks
        return log_masses, (origin + peaks)[..., 0]
