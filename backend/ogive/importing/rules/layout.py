"""Finds the header, the students and the column roles of a later file from the scoring rules.

The generic detector compares rows with each other, which fails in a file of one or two students.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import compress

import numpy as np

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing import thresholds as th
from ogive.importing.detection.headers import build_headers, find_header_rows
from ogive.importing.detection.profile import Profile
from ogive.importing.detector import detect
from ogive.importing.formats.sources import Sheet
from ogive.importing.formats.strings import expand_string_column
from ogive.importing.formats.table import Table
from ogive.importing.grid import ITEM_ROLES, Grid
from ogive.importing.rules.rows import RowClassifier, compute_digest
from ogive.importing.values import CellType, get_cell_type, parse_number, split_header
from ogive.schemas.reading import ColumnReading, Reading
from ogive.schemas.scoring_rules import ItemRules, LayoutRules, ScoringRules


def index_items_by_file_name(items: Mapping[str, ItemRules]) -> dict[str, ItemRules]:
    """Return the item rules under every name that a file may use for them."""
    return {**{each.get_source_name(name): each for name, each in items.items() if each.version}, **items}


def capture_layout(grid: Grid, items: Mapping[str, ItemRules], version: Profile | None) -> LayoutRules:
    """Return what identifies the columns and the labelled rows of `grid` in a later file."""
    headers, columns = [profile.header for profile in grid.profiles], {}
    for profile, column in zip(grid.profiles, grid.columns, strict=True):
        item = grid.get_item_name(profile) if column.role in ITEM_ROLES else None
        if (column.role, item) != ("response", profile.header):
            role = "covariate" if version and column.role == "version" else column.role
            columns[profile.index] = ColumnReading(role="version" if profile is version else role, item=item)
    layout, roles = LayoutRules(is_transposed=bool(grid.transposed), headers=headers, columns=columns), {}
    if max(grid.rows, default=-1) > max(grid.header_rows, default=-1):
        items = index_items_by_file_name(items)
        classifier = RowClassifier(grid.table, grid.header_rows, headers, layout.list_columns(), items)
        roles = classifier.capture_label_roles(grid.rows)
    digests = [compute_digest(grid.table.get_row(row)) for row in grid.header_rows]
    return layout.model_copy(update={"header_row_digests": digests, "row_roles_by_digest": roles})


def choose_encoding(sheet: Sheet, rules: ScoringRules) -> str | None:
    """If the analysed file had a legacy encoding, return UTF-8 or that one, whichever decodes `sheet`."""
    encoding = rules.layout and rules.layout.encoding
    if not encoding or encoding.lower().startswith(("ascii", "utf")) or b"\0" in sheet.content:
        return None
    for candidate in ("utf-8", encoding):
        with suppress(UnicodeError, LookupError):
            sheet.content.decode(candidate)
            return candidate
    return None


def lay_out_by_rules(table: Table, reading: Reading, rules: ScoringRules) -> Grid:
    """Return the grid of `table`. `reading` outranks `rules`, which outrank the detector."""
    items = index_items_by_file_name(rules.items)
    layout = rules.layout or LayoutRules(headers=[])
    matcher, located = _LayoutMatcher(layout, items), None
    if table.filled_counts.any() and not (located := matcher.locate_header(table, reading)):
        # A column of answer strings is otherwise recognised only from three students on.
        table = expand_string_column(table, min_string_count=1)
        located = matcher.locate_header(table, reading)
    if located is None:
        return detect(table, reading, has_key=True).grid.with_items(items, [])
    table, transposed, header_rows = located
    headers = build_headers(table, header_rows)
    columns = _match_columns(headers, layout, items)
    rows = reading.rows
    if rows is None:
        classifier = RowClassifier(table, header_rows, headers, columns, items)
        rows = {row + 1: role for row, role in classifier.find_other_rows(layout.row_roles_by_digest).items()}
    matched = [column for column in columns if column]
    resolved = {
        "transposed": False,
        "header_rows": [row + 1 for row in header_rows],
        "rows": rows,
        "columns": reading.columns or (matched if len(matched) == len(columns) else None),
    }
    grid = detect(table, reading.model_copy(update=resolved), has_key=True).grid
    grid = replace(grid, transposed=transposed)
    if resolved["columns"] is not None:
        return grid
    taken = {(column.role, column.item) for column in matched if column.role in (*ITEM_ROLES, "id")}
    merged = [
        column or (ColumnReading(role="ignored") if (proposed.role, proposed.item) in taken else proposed)
        for column, proposed in zip(columns, grid.columns, strict=True)
    ]
    return replace(grid, columns=merged)


class _LayoutMatcher:
    """Searches a table for the headers and item names of the analysed file."""

    def __init__(self, layout: LayoutRules, item_names: Iterable[str]) -> None:
        item_headers = compress(layout.headers, (column.item for column in layout.list_columns()))
        self.layout, self.item_headers = layout, {*item_names, *item_headers} - {""}
        self.headers = self.item_headers | set(layout.headers) - {""}

    def locate_header(self, table: Table, reading: Reading) -> tuple[Table, bool, list[int]] | None:
        """Return the table with a row per student, whether that transposed it, and its header rows."""
        if reading.header_rows is not None:
            if reading.transposed is not False or max(reading.header_rows, default=0) > table.row_count:
                return None
            return table, False, sorted({row - 1 for row in reading.header_rows})
        header_rows = None if reading.transposed else self._find_header_rows(table)
        # The first row of a transposed table may also hold a known header, or numbers like the items'.
        if header_rows is not None and not self.layout.is_transposed:
            return table, False, header_rows
        if reading.transposed is not False and (transposed := self._transpose(table, reading)):
            return transposed[0], True, transposed[1]
        return None if header_rows is None else (table, False, header_rows)

    def _count_matches(self, cells: list[str]) -> int:
        """Return how many distinct known headers `cells` has, or 0 if it names no item."""
        texts = {cell if cell in self.headers else split_header(cell)[0] for cell in cells if cell}
        matches = texts & self.headers
        # A student's marks may equal the names of numbered items.
        is_few = len(matches) < th.MAJORITY * sum(map(bool, cells))
        is_coincidence = is_few and all(parse_number(text) >= 0 for text in matches)
        return 0 if is_coincidence or matches.isdisjoint(self.item_headers) else len(matches)

    def _find_header_rows(self, table: Table) -> list[int] | None:
        rows = np.flatnonzero(table.filled_counts)[: th.SEARCHED_ROWS].tolist()
        digests = set(self.layout.header_row_digests)
        by_digest = {compute_digest(table.get_row(row)): row for row in reversed(rows) if digests}
        if digests and by_digest.keys() >= digests:
            return sorted(by_digest[digest] for digest in digests)
        proposed = find_header_rows(table)
        candidates = [*([row] for row in rows), proposed]
        # Where a column lists the items, as in a long or transposed table, each row has one item's name.
        names = {text for text in self.item_headers if get_cell_type(text) != CellType.NUMBER}
        is_kept = [
            len(names & {*column.count_texts(50)}) <= 1 for column in table.columns[: th.LABEL_COLUMNS]
        ]
        is_kept += [True] * len(table.columns)
        counts = [self._count_matches([*compress(build_headers(table, c), is_kept)]) for c in candidates]
        if max(counts):
            # On a tie the proposal wins, since it has all the rows of a header of several.
            return proposed if counts[-1] == max(counts) else candidates[int(np.argmax(counts))]
        if digests or len(table.columns) != len(self.layout.headers):
            return None
        cell_types = [*map(get_cell_type, build_headers(table, proposed))]
        return None if cell_types.count(CellType.TEXT) > len(cell_types) / 2 else []

    def _transpose(self, table: Table, reading: Reading) -> tuple[Table, list[int]] | None:
        """Return the transposed table and its header rows, if the first column lists the items."""
        first = next(column for column in table.columns if column.filled_count)
        cells = first.get_texts().tolist() if table.row_count <= limits.MAX_COLUMNS else []
        if not self._count_matches(cells):
            return None
        if not (reading.transposed or self.layout.is_transposed):
            with suppress(InputError):
                if detect(table, reading.replace_fields(transposed=False)).grid.is_long:
                    return None
        limits.check_table_size(len(table.columns), table.row_count)
        start = next(row for row, cell in enumerate(cells) if {cell, split_header(cell)[0]} & self.headers)
        if {cells[start], split_header(cells[start])[0]} & self.item_headers:
            # The students' names are in the row above the first item.
            start = max(np.flatnonzero(table.filled_counts[:start]).tolist(), default=start)
        transposed = table.transpose(start)
        header_rows = self._find_header_rows(transposed)
        return (transposed, header_rows) if header_rows else None


def _match_columns(
    headers: list[str], layout: LayoutRules, items: Collection[str]
) -> list[ColumnReading | None]:
    """Return the role that `layout` or the names `items` give each column, or None where they give none."""
    if headers == layout.headers:
        return [*layout.list_columns()]
    counts, stored_counts = Counter(headers), Counter(layout.headers)
    by_header = {
        header: column
        for header, column in zip(layout.headers, layout.list_columns(), strict=True)
        if header and counts[header] == stored_counts[header] == 1
        # A number above a column of points is its maximum, which does not identify the item.
        if not (column.role == "points" and parse_number(header) >= 0)
    }
    matched = [*map(by_header.get, headers)]
    taken = {column.item for column in matched if column and column.role == "response"}
    for index, header in enumerate(headers):
        name = header if header in items else split_header(header)[0]
        if matched[index] is None and name in items and name not in taken:
            matched[index] = ColumnReading(role="response", item=name)
            taken.add(name)
    return matched
