"""Groups of items with the same distinct cells and settings, so that each case is scored once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing.formats.table import Column, Rows, cross_tabulate, look_up
from ogive.importing.keys.answers import sum_counts
from ogive.importing.notes import format_list
from ogive.importing.values import CellType, get_cell_type


class Case(NamedTuple):
    """A distinct combination of one person's cells for one item. The last two are not the item's own."""

    response: str = ""
    points: str = ""
    override: str = ""
    key: str = ""
    maximum: str = ""
    label: str = ""
    version: str = ""
    mode: str = ""


class ItemSettings(NamedTuple):
    """What the file's other rows and the reading state about an item."""

    key_cells: tuple[str, ...] = ()  # from the key rows
    given_key: tuple[str, ...] = ()
    version_keys: tuple[tuple[str, str], ...] = ()  # each version's label and key cell
    version: str | None = None  # where each version has its own items
    file_max_points: float | None = None
    marked_out_of: float | None = None
    max_points: float | None = None
    is_dropped: bool = False
    rule_index: int = 0  # in a later file: an index into the stored `item_rules`
    header_max: float | None = None  # in a later file: a maximum that the class's header lacked


class ItemInput(NamedTuple):
    name: str
    parts: dict[str, Column]  # by field of `Case`
    settings: ItemSettings


@dataclass(eq=False)
class ItemGroup:
    roles: tuple[str, ...]
    settings: ItemSettings
    cases: list[Case]
    names: list[str]  # [item]
    positions: np.ndarray  # [item]: its index among all items
    case_indices: np.ndarray  # [item, person]
    counts: np.ndarray  # [item, case]

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def case_counts(self) -> np.ndarray:
        return self.counts.sum(axis=0)

    @property
    def shows_presence(self) -> bool:
        """Whether an item has several cells, which are all empty where it was not presented."""
        return len({*self.roles} - {"version", "mode"}) > 1

    def count_texts(self, texts: Iterable[str]) -> dict[str, float]:
        """Given a text for each case, return the mean count per item of each, in descending order."""
        counts = sum_counts(zip(texts, (self.case_counts / len(self)).tolist(), strict=True))
        return {text: count for text, count in counts.items() if text}

    def expand(self, values: np.ndarray, rows: Rows = slice(None), items: slice = slice(None)) -> np.ndarray:
        """Given `values` by case, return [item, person]: the value of each cell."""
        indices = self.case_indices[items, rows]
        return look_up(values, indices.ravel()).reshape(indices.shape)

    def locate_case(self, case_index: int) -> tuple[str, int]:
        """Return the item name and person index of the first cell with that case."""
        item_index = int(np.argmax(self.counts[:, case_index] > 0))
        return self.names[item_index], int(np.argmax(self.case_indices[item_index] == case_index))

    def select_persons(self, rows: Rows, uncounted: np.ndarray) -> Iterator[ItemGroup]:
        """Keep `rows`, and take `uncounted` out of the counts. Split by the cases that are still counted."""
        offsets = len(self.cases) * np.arange(len(self))[:, None]
        removed = np.bincount((self.case_indices[:, uncounted] + offsets).ravel(), minlength=self.counts.size)
        counts, indices = self.counts - removed.reshape(self.counts.shape), self.case_indices[:, rows]
        if counts.all():
            yield replace(self, case_indices=indices, counts=counts)
            return
        patterns = np.unique(counts > 0, axis=0, return_inverse=True)[1]
        for items in (np.flatnonzero(patterns == pattern) for pattern in range(patterns.max() + 1)):
            arrays = (array[items] for array in (self.positions, indices, counts))
            yield ItemGroup(self.roles, self.settings, self.cases, [self.names[i] for i in items], *arrays)


def group_items(items: Iterable[ItemInput]) -> list[ItemGroup]:
    """Return the groups in the order of their first items. Raise `InputError` past the limit on cases."""
    members: dict[tuple, list[tuple]] = {}
    sortings: dict[tuple, tuple] = {}
    case_count = 0
    for position, (name, parts, settings) in enumerate(items):
        index, counts, texts = cross_tabulate([*parts.values()])
        # Items share few orders of their cases, so each order is sorted once.
        if (signature := (*texts, counts.astype(bool).tobytes())) not in sortings:
            sortings[signature] = _sort_cases(texts, counts)
        cases, order, recode, is_poolable = sortings[signature]
        entries = members.setdefault((tuple(parts), settings, cases, is_poolable or name), [])
        case_count += 0 if entries else len(cases)
        if case_count > limits.MAX_DISTINCT_CELLS:
            raise InputError(
                f"The questions' cells hold over {limits.MAX_DISTINCT_CELLS:,} different values. "
                "Ogive reads marks and chosen answers, not measurements or essays."
            )
        entries.append((name, position, look_up(recode, index), counts[order]))
    groups = []
    for (roles, settings, texts, _), entries in members.items():
        names, *arrays = zip(*entries, strict=True)
        cases = [Case(**dict(zip(roles, cells, strict=True))) for cells in texts]
        groups.append(ItemGroup(roles, settings, cases, [*names], *map(np.array, arrays)))
    return groups


def _sort_cases(texts: list[tuple[str, ...]], counts: np.ndarray) -> tuple:
    """Return the sorted texts that occur, their old indices, the new index for each old one, and a flag.

    The flag is False for texts and multiple selections, whose spelling rules depend on each item's counts.
    """
    order = sorted(np.flatnonzero(counts).tolist(), key=texts.__getitem__)
    recode = np.zeros(len(texts), np.min_scalar_type(len(order)))
    recode[order] = np.arange(len(order))
    cases = tuple(texts[index] for index in order)
    is_poolable = all(
        len(cell) == 1 or get_cell_type(cell) not in (CellType.LETTERS, CellType.TEXT) for cell, *_ in cases
    )
    return cases, np.array(order), recode, is_poolable


class HasGroup(Protocol):
    group: ItemGroup


def count_items(items: Iterable[HasGroup]) -> int:
    return sum(len(each.group) for each in items)


def list_names(items: Iterable[HasGroup]) -> list[str]:
    """Return the item names in the order of the file."""
    names: dict[int, str] = {}
    for each in items:
        names |= zip(each.group.positions.tolist(), each.group.names, strict=True)
    return [*map(names.__getitem__, sorted(names))]


def format_names(items: Iterable[HasGroup]) -> str:
    return format_list(list_names(items))
