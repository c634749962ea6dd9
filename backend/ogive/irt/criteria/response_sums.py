"""Sums over the draws of each response's probability given its person's ability, by a generated kernel."""

from collections.abc import Iterator

import numpy as np

from ogive.irt.conditional import vector
from ogive.irt.conditional.codegen import Buffer, Index, Variables, build_kernel, emit_loop
from ogive.irt.conditional.item_kinds import ItemKind, ItemSet, partition_fitted_items
from ogive.irt.conditional.likelihood import select_observed
from ogive.irt.conditional.tiles import TiledResponses, Tiles
from ogive.irt.criteria.response_block import MIN_PROBABILITY, MOMENT_COUNT, ResponseBlock
from ogive.irt.kernels.simd import LANES
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.tuning import SUMMARY


def _generate_response_sums(
    kind: ItemKind,
    tiles: Tiles,
    tables: Buffer,
    abilities: Buffer,
    first_tile: Index,
    sums: Buffer,
    totals: Buffer,
) -> None:
    """Write `sums` [moment, slot, lane], and add the log-likelihood to `totals` [draw, lane].

    `tables` is [tile from `first_tile`, draw, row, lane], and `abilities` is [draw, person].
    """
    first_slot = tiles.offsets.read_index(first_tile)
    with emit_loop(0, tables.shape[0]) as index:
        start, stop = (tiles.offsets.read_index(first_tile + index + end) for end in (0, 1))
        with emit_loop(start, stop) as slot:
            moments = Variables([0.0] * MOMENT_COUNT)
            with emit_loop(0, abilities.shape[0]) as draw:
                ability = (
                    abilities.broadcast(draw, slot - start)
                    if tiles.partners is None
                    else abilities.gather([draw], tiles.partners, slot, 0)
                )
                rows = [tables.load(index, draw, row, 0) for row in range(kind.row_count)]
                probability = select_observed(tiles, slot, kind.compute_probabilities(rows, ability))
                probability = vector.maximum(probability, MIN_PROBABILITY)
                log_probability, odds = vector.log(probability), 1 / probability - 1
                moments.add([log_probability, log_probability**2, probability, odds, odds**2])
                totals.store(totals.load(draw, 0) + log_probability, draw, 0)
            for row, values in enumerate(moments.read()):
                sums.store(values, row, slot - first_slot, 0)


def iterate_response_blocks(
    parameters: ModelParameters, abilities: np.ndarray, scores: np.ndarray
) -> Iterator[ResponseBlock]:
    """Yield all responses in blocks. `abilities` is [draw, person]."""
    responses = TiledResponses(scores, partition_fitted_items(parameters))
    abilities, draw_count = np.ascontiguousarray(abilities[:, responses.persons], np.float32), len(parameters)
    for (kind, items), tiles in zip(responses.item_sets, responses.by_item, strict=True):
        kernel = build_kernel(_generate_response_sums, kind)
        stride = SUMMARY.chunk_cells // (LANES * max(np.diff(tiles.offsets).max(), draw_count)) + 1
        for first_tile in range(0, tiles.tile_count, stride):
            block_items = items[first_tile * LANES : (first_tile + stride) * LANES]
            table = ItemSet(kind, block_items).build_table(parameters)
            tables = np.ascontiguousarray(
                table.reshape(draw_count, kind.row_count, -1, LANES).transpose(2, 0, 1, 3)
            )
            offsets = tiles.offsets[first_tile : first_tile + stride + 1]
            sums = np.empty((MOMENT_COUNT, offsets[-1] - offsets[0], LANES), np.float32)
            totals = np.zeros((draw_count, LANES), np.float32)
            kernel(tiles, tables, abilities, first_tile, sums, totals)

            is_observed = tiles.codes[offsets[0] : offsets[-1]] >= 0
            slots, lanes = np.nonzero(is_observed)
            tile_indices = np.repeat(np.arange(len(tables)), np.diff(offsets))[slots]
            slots = slots + offsets[0]
            partners = (
                slots - offsets[tile_indices] if tiles.partners is None else tiles.partners[slots, lanes]
            )
            yield ResponseBlock(
                responses.persons[partners],
                block_items[tile_indices * LANES + lanes],
                sums.reshape(MOMENT_COUNT, -1).compress(is_observed.ravel(), axis=1).astype(float)
                / draw_count,
                totals.sum(axis=1, dtype=float),
            )
