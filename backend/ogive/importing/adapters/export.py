"""The view of a table that adapters share: its header row, and tests on samples of its columns."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from statistics import fmean
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ogive.importing import thresholds
from ogive.importing.adapters.base import Adapter, Proposal
from ogive.importing.formats.table import Column, Table
from ogive.importing.values import CellType, deduplicate_names, get_cell_type, parse_number, strip_markup
from ogive.schemas.reading import ColumnReading, ColumnRole, Reading

ITEM_NUMBER = re.compile(r"\d+")
# An item's name, and the index of each of its columns by role.
ItemColumns = tuple[str, Mapping[ColumnRole, int]]


class Export:
    """A table with one header row, which may follow title rows."""

    def __init__(self, table: Table) -> None:
        filled_counts = table.filled_counts[: thresholds.MAX_HEADER_OFFSET]
        self.header_row = int(np.argmax(filled_counts > filled_counts.max() / 2))
        self.headers = [*map(strip_markup, table.get_row(self.header_row))]
        self.columns, self.row_count = table.columns, table.row_count

    def get_row(self, row: int) -> list[str]:
        return [column[row] for column in self.columns]

    def get_body(self, index: int) -> Column:
        return self.columns[index].take(slice(self.header_row + 1, None))

    def sample_texts(self, *indices: int) -> list[str]:
        """Return the filled cells in the first rows of the first columns of `indices`."""
        columns = map(self.get_body, indices[: thresholds.EXPORT_SAMPLE_ITEMS])
        texts = (column.values[column.codes[: thresholds.EXPORT_SAMPLE_ROWS]].tolist() for column in columns)
        return [text for cells in texts for text in cells if get_cell_type(text) != CellType.BLANK]

    def mostly_satisfies(self, test: Callable[[str], object], *indices: int) -> bool:
        """Return True if the columns have filled cells, and most of them satisfy `test`."""
        matches = [bool(test(text)) for text in self.sample_texts(*indices)]
        return fmean(matches or [0]) >= thresholds.MIN_EXPORT_MATCH_RATE

    def holds_numbers(self, *indices: int) -> bool:
        return self.mostly_satisfies(lambda text: get_cell_type(text) == CellType.NUMBER, *indices)

    def has_positive_number(self, index: int) -> bool:
        return bool((self.get_body(index).map(parse_number) > 0).any())

    def match_headers(self, pattern: re.Pattern[str]) -> dict[int, re.Match[str]]:
        return {index: match for index, match in enumerate(map(pattern.fullmatch, self.headers)) if match}

    @cached_property
    def numbered_series(self) -> tuple[list[str], list[list[int]]]:
        """The item names, and the column indices of each series of headers such as `Stu1`, `Stu2`, ..."""
        indices_by_stem: dict[str, list[int]] = {}
        for index, header in enumerate(self.headers):
            indices_by_stem.setdefault(ITEM_NUMBER.sub("#", header, 1), []).append(index)
        length = max(map(len, indices_by_stem.values()))
        series = [
            indices for stem, indices in indices_by_stem.items() if len(indices) == length and "#" in stem
        ]
        if min(len(series), length) <= 1:
            return [], []
        numbers = {tuple("".join(ITEM_NUMBER.findall(self.headers[i])[:1]) for i in s) for s in series}
        return ([f"Q{number}" for number in numbers.pop()], series) if len(numbers) == 1 else ([], [])

    def build_proposal(
        self, items: Iterable[ItemColumns], roles: Mapping[int, ColumnRole], **fields: Any
    ) -> Proposal:
        """Return the proposal of `items`, of `roles` for the other columns, and of the reading's `fields`."""
        columns = {index: ColumnReading(role=role) for index, role in roles.items()}
        items = list(items)
        for name, (_, indices) in zip(deduplicate_names([name for name, _ in items]), items, strict=True):
            columns |= {index: ColumnReading(role=role, item=name) for role, index in indices.items()}
        rows = fields.pop("row_roles", {})  # by index from 0; they complement the detected roles
        fields = {"transposed": False, "header_rows": [self.header_row + 1]} | fields
        return Proposal(Reading(**fields), columns, rows)

    def propose_matrix(self, **fields: Any) -> Proposal:
        """Return the proposal of a table that an adapter built: a header, a label column, then the items."""
        items: list[ItemColumns] = [(name, {"response": i}) for i, name in enumerate(self.get_row(0)) if i]
        roles: dict[int, ColumnRole] = {0: "id"} if self.columns[0][0] else {}
        return self.build_proposal(items, roles, header_rows=[1], **fields)

    def propose_gradebook(self, pattern: re.Pattern[str]) -> Proposal | None:
        """`pattern` matches a grade's header, with the groups `title` and, unless calculated, `maximum`."""
        matches = self.match_headers(pattern)
        maxima = {index: parse_number(match["maximum"] or "0") for index, match in matches.items()}
        indices = [index for index, maximum in maxima.items() if maximum > 0 and self.holds_numbers(index)]
        if not indices:
            return None
        names = dict(zip(deduplicate_names([matches[i]["title"] for i in indices]), indices, strict=True))
        items: list[ItemColumns] = [(name, {"response": index}) for name, index in names.items()]
        roles = ignore_columns(range(min(matches), len(self.headers)))
        return self.build_proposal(items, roles, marked_out_of={name: maxima[i] for name, i in names.items()})


def ignore_columns(*indices: Iterable[int]) -> dict[int, ColumnRole]:
    return {index: "ignored" for group in indices for index in group}


_exports: WeakKeyDictionary[Table, Export] = WeakKeyDictionary()


def inspect_table(table: Table) -> Export:
    """Return the view of `table`, which is built once for all adapters."""
    if table not in _exports:
        _exports[table] = Export(table)
    return _exports[table]


@dataclass(eq=False)
class ExportAdapter(Adapter):
    name: str
    title: str
    describe: Callable[[Export], Proposal | None]

    def propose(self, table: Table) -> Proposal | None:
        return self.describe(inspect_table(table))


def define_adapter(name: str, title: str) -> Callable[[Callable[[Export], Proposal | None]], Adapter]:
    """Return a decorator that turns a function of an `Export` into an adapter."""
    return partial(ExportAdapter, name, title)
