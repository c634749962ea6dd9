"""Responses in tiles of `LANES` units, which are items or persons. The other side is the units' partners.

Each slot of a tile holds one response of each unit. In a dense exam the slots are the partners in order. In a
sparse exam each unit lists only its own responses (sliced ELLPACK), so that a missing one costs nothing.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from ogive.irt.conditional.codegen import round_up_to_lanes
from ogive.irt.conditional.item_kinds import ItemSet
from ogive.irt.kernels.simd import LANES
from ogive.irt.parallel import ParallelMap
from ogive.irt.tuning import CONDITIONAL

MISSING_CODE = -1


class Tiles(NamedTuple):
    """The fields are arrays in Python, and `Buffer`s in a kernel's generator."""

    offsets: Any  # int64 [tile + 1]: each tile's first slot
    codes: Any  # int8 [slot, lane]: the category; negative for none
    partners: Any  # int32 [slot, lane]; None if dense
    scratch: Any = None  # float32 [slot of one tile, row, lane]: the partners' gathered values

    @classmethod
    def build(cls, scores: np.ndarray, is_sparse: bool) -> Self:
        """Return the tiles of `scores` [unit, partner]."""
        unit_count, partner_count = scores.shape
        padding = (0, round_up_to_lanes(unit_count) - unit_count)
        if not is_sparse:
            padded = np.pad(scores, (padding, (0, 0)), constant_values=MISSING_CODE)
            codes = np.ascontiguousarray(padded.reshape(-1, LANES, partner_count).swapaxes(1, 2))
            return cls(np.arange(len(codes) + 1) * partner_count, codes.reshape(-1, LANES), None)
        units, partners = np.nonzero(scores >= 0)
        counts = np.pad(np.bincount(units, minlength=unit_count), padding)
        offsets = np.r_[0, counts.reshape(-1, LANES).max(axis=1).cumsum()]
        first_slots = offsets[:-1].repeat(LANES) - (counts.cumsum() - counts)
        cells = (first_slots[units] + np.arange(len(units))) * LANES + units % LANES
        shape = offsets[-1], LANES
        tiles = cls(offsets, np.full(shape, MISSING_CODE, np.int8), np.zeros(shape, np.int32))
        tiles.codes.ravel()[cells], tiles.partners.ravel()[cells] = scores[units, partners], partners
        return tiles

    @property
    def tile_count(self) -> int:
        return len(self.offsets) - 1

    def with_scratch(self, row_count: int) -> Self:
        """Return these tiles with scratch space for one thread, for partners of `row_count` values."""
        if self.partners is None:
            return self
        slot_count = (self.offsets[1:] - self.offsets[:-1]).max()
        return self._replace(scratch=np.empty((slot_count, row_count, LANES), np.float32))


class TiledResponses:
    """The responses of the persons who have any. Units are sorted by response count, to fill tiles evenly."""

    def __init__(self, scores: np.ndarray, item_sets: list[ItemSet], is_sorted: bool = True) -> None:
        """Without `is_sorted`, all persons and items keep their order."""
        is_observed = scores >= 0
        person_counts = is_observed.sum(axis=1)
        self.persons, self.item_sets = np.arange(len(scores)), item_sets
        if is_sorted:
            item_counts = is_observed.sum(axis=0)
            self.persons = np.argsort(person_counts, kind="stable")[np.count_nonzero(person_counts == 0) :]
            self.item_sets = [
                ItemSet(kind, items[np.argsort(item_counts[items], kind="stable")])
                for kind, items in item_sets
            ]
        self.response_count = int(person_counts.sum())
        self._is_sparse = self.response_count < CONDITIONAL.max_sparse_density * scores.shape[1] * len(
            self.persons
        )
        self._scores = scores

    @cached_property
    def by_person(self) -> tuple[Tiles, ...]:
        """For each item set, tiles whose units are persons."""
        return tuple(Tiles.build(self._select(items), self._is_sparse) for _, items in self.item_sets)

    @cached_property
    def by_item(self) -> tuple[Tiles, ...]:
        return tuple(Tiles.build(self._select(items).T, self._is_sparse) for _, items in self.item_sets)

    def allocate_person_tiles(self) -> tuple[Tiles, ...]:
        """Return `by_person` with scratch space for one thread."""
        pairs = zip(self.by_person, self.item_sets, strict=True)
        return tuple(tiles.with_scratch(kind.row_count) for tiles, (kind, _) in pairs)

    def _select(self, items: np.ndarray) -> np.ndarray:
        return self._scores.take(items, axis=1).take(self.persons, axis=0)


def run_tasks(
    run_range: Callable[[int, int], None], task_count: int, work: int, parallel_map: ParallelMap
) -> None:
    """Call `run_range(start, stop)` on ranges that cover the tasks, in parallel if `work` is large."""
    range_count = min(work // CONDITIONAL.min_responses_per_thread, CONDITIONAL.max_range_count, task_count)
    if range_count < 2:
        run_range(0, task_count)
    else:
        bounds = [task_count * index // range_count for index in range(range_count + 1)]
        parallel_map(lambda task_range: run_range(*task_range), pairwise(bounds))
