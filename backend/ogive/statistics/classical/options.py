"""The slots in which an item's responses are counted, and their counts by band of the rest score."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ogive.data.matrix import Item, ResponseMatrix
from ogive.statistics.blocks import iterate_tiles
from ogive.statistics.scores import get_category_points

# Four options that may be ticked together make fifteen answers. Typed answers can make thousands.
_MAX_OPTION_SLOTS = 16
_PERSONS_PER_BAND = 40
_MIN_BAND_COUNT, _MAX_BAND_COUNT = 3, 6

type SlotKind = Literal["key", "distractor", "other", "omitted", "mark"]


@dataclass(frozen=True)
class Slot:
    label: str  # the option or the points; empty for the kinds "other" and "omitted"
    kind: SlotKind


@dataclass(frozen=True)
class Slots:
    """Every response falls in one slot of its item: an option, or a score if the file has no options."""

    by_item: list[list[Slot]]
    code_offsets: np.ndarray  # [item]: the item's offset in `slot_by_code`; −1 if its slots are scores
    slot_by_code: np.ndarray  # per item: the slot of an omission, then that of each option

    @cached_property
    def kinds(self) -> np.ndarray:
        """Text [item, slot]; empty past an item's last slot."""
        padding = [""] * self.max_slot_count
        return np.array([[slot.kind for slot in slots] + padding[len(slots) :] for slots in self.by_item])

    def locate_responses(self, matrix: ResponseMatrix, persons: slice, items: slice) -> np.ndarray:
        """Return the slot index of each cell of a tile of `matrix`; −1 where the response is missing."""
        scores, offsets = matrix.scores[persons, items], self.code_offsets[items]
        if matrix.answers is None or offsets.max() < 0:
            return scores
        option_slots = self.slot_by_code.take(offsets + 1 + matrix.answers[persons, items], mode="clip")
        return np.where((scores >= 0) & (offsets >= 0), option_slots, scores)

    @cached_property
    def max_slot_count(self) -> int:
        return max(map(len, self.by_item))


def assign_slots(matrix: ResponseMatrix) -> Slots:
    """Return each item's slots. Options beyond the `_MAX_OPTION_SLOTS` most frequent share one slot."""
    is_keyed = np.array([matrix.answers is not None and _is_keyed(item) for item in matrix.items])
    code_counts = is_keyed * np.array([len(item.options) + 1 for item in matrix.items])
    code_offsets = np.where(is_keyed, np.cumsum(code_counts) - code_counts, -1)
    counts = np.zeros(code_counts.sum(), np.int64)
    if matrix.answers is not None and is_keyed.any():
        for persons, items in iterate_tiles(*matrix.scores.shape):
            codes = code_offsets[items] + 1 + matrix.answers[persons, items]
            is_counted = (matrix.scores[persons, items] >= 0) & is_keyed[items]
            counts += np.bincount(codes[is_counted], minlength=len(counts))
    slot_by_code = np.zeros(len(counts), np.int64)
    by_item, score_slots = [], {}
    for item, offset, code_count in zip(matrix.items, code_offsets, code_counts, strict=True):
        if code_count:
            slots, slot_by_code[offset : offset + code_count] = _assign_option_slots(
                item, counts[offset : offset + code_count].tolist()
            )
        else:
            if (points := tuple(get_category_points(item))) not in score_slots:
                score_slots[points] = [Slot(f"{value:g}", "mark") for value in points]
            slots = score_slots[points]
        by_item.append(slots)
    return Slots(by_item, code_offsets, slot_by_code)


def _is_keyed(item: Item) -> bool:
    return item.categories == 2 and not set(item.key).isdisjoint(item.options)


def _assign_option_slots(item: Item, counts: list[int]) -> tuple[list[Slot], list[int]]:
    """Return the slots of `item` and the slot index of each code. `counts` [code] starts with omissions."""
    is_key = [option in item.key for option in item.options]
    by_priority = sorted(range(len(is_key)), key=lambda index: (not is_key[index], -counts[index + 1]))
    kept_indices = sorted(by_priority[: max(_MAX_OPTION_SLOTS, sum(is_key))])
    slots = [Slot(item.options[index], "key" if is_key[index] else "distractor") for index in kept_indices]
    slot_by_code = [len(slots)] * len(counts)
    for slot_index, option_index in enumerate(kept_indices):
        slot_by_code[option_index + 1] = slot_index
    if len(kept_indices) < len(item.options):
        slots.append(Slot("", "other"))
    slot_by_code[0] = len(slots)
    if counts[0]:
        slots.append(Slot("", "omitted"))
    return slots, slot_by_code


def count_by_band(level_counts: np.ndarray) -> np.ndarray:
    """Merge [item, slot, level] counts into [item, slot, band] counts.

    An item's bands have about equal sizes, except for those that are empty.
    """
    level_sizes = level_counts.sum(axis=1)
    person_counts = np.maximum(level_sizes.sum(axis=1, keepdims=True), 1)
    band_counts = np.clip(person_counts // _PERSONS_PER_BAND, _MIN_BAND_COUNT, _MAX_BAND_COUNT)
    band_indices = (np.cumsum(level_sizes, axis=1) - level_sizes / 2) * band_counts // person_counts
    return level_counts @ (band_indices[..., None] == np.arange(_MAX_BAND_COUNT))
