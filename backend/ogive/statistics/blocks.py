"""Blocks of a response matrix that are small enough for their temporaries to stay in the CPU cache."""

from collections.abc import Iterator

import numpy as np

MAX_SHORT_EXAM_ITEMS = 200
"""An exam with more items is *long*: its pairs are screened, and nothing is held by [item, item]."""

_CELLS_PER_BLOCK = 50_000
_MAX_DRAW_CELLS, _MIN_DRAWS, _DRAW_STEP = 2_000_000, 100, 4


def limit_draw_count(draw_count: int, item_count: int) -> int:
    """Return `draw_count`, or on a long exam the multiple of four that bounds a [draw, item] array."""
    if item_count <= MAX_SHORT_EXAM_ITEMS:
        return draw_count
    return min(draw_count, max(_MAX_DRAW_CELLS // item_count // _DRAW_STEP * _DRAW_STEP, _MIN_DRAWS))


def iterate_row_blocks(row_count: int, column_count: int, cells: int = _CELLS_PER_BLOCK) -> Iterator[slice]:
    """Yield slices of consecutive rows with about `cells` cells, and at least one row."""
    step = max(cells // max(column_count, 1), 1)
    return (slice(start, min(start + step, row_count)) for start in range(0, row_count, step))


def iterate_tiles(person_count: int, item_count: int) -> Iterator[tuple[slice, slice]]:
    """Yield the person and item slices of tiles that cover a [person, item] matrix."""
    tile_width = max(MAX_SHORT_EXAM_ITEMS, _CELLS_PER_BLOCK // max(person_count, 1))
    for items in iterate_row_blocks(item_count, 1, tile_width):
        for persons in iterate_row_blocks(person_count, items.stop - items.start):
            yield persons, items


def index_cells(scores: np.ndarray, category_count: int) -> np.ndarray:
    """Map `scores` [person, item] to flat indices into a table [item, missing and then each category]."""
    return scores + np.arange(1, scores.shape[1] * (category_count + 1), category_count + 1)


def look_up_scores(table: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return the value in `table` [item, category] of each of `scores` [person, item]; 0 where missing."""
    padded = np.hstack([np.zeros((len(table), 1)), table])
    return padded.take(index_cells(scores, table.shape[1]), mode="clip")
