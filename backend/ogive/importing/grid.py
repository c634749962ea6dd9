"""A table with a role for each row and column, as a complete reading describes it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing import thresholds as th
from ogive.importing.detection.headers import build_headers
from ogive.importing.detection.labels import classify_label
from ogive.importing.detection.profile import Profile
from ogive.importing.formats.table import Column, Table
from ogive.importing.notes import format_list
from ogive.importing.values import CellType, get_cell_type, normalize_name, parse_number
from ogive.schemas.reading import ColumnReading, ColumnRole, DuplicateRows, Reading, RowRole

ITEM_ROLES: tuple[ColumnRole, ...] = ("response", "points", "override", "key", "maximum", "label")


@dataclass(frozen=True, eq=False)
class Grid:
    table: Table  # with a row per person or per response
    transposed: bool | None  # None while that is undecided, with the table as it is in the file
    header_rows: list[int]  # from 0, like `rows`
    rows: dict[int, RowRole]
    person_rows: np.ndarray  # without empty rows
    profiles: list[Profile]
    columns: list[ColumnReading]
    duplicate_rows: DuplicateRows | None = None

    def get_profiles(self, *roles: ColumnRole) -> list[Profile]:
        return [
            profile
            for profile, column in zip(self.profiles, self.columns, strict=True)
            if column.role in roles
        ]

    def get_rows(self, role: RowRole) -> list[int]:
        return sorted(row for row, row_role in self.rows.items() if row_role == role)

    def get_item_name(self, profile: Profile) -> str:
        return self.columns[profile.index].item or profile.name or f"Column {profile.index + 1}"

    @cached_property
    def items(self) -> dict[str, dict[ColumnRole, Profile]]:
        """The columns of each item; with a label column, of each position in the exam."""
        items: dict[str, dict[ColumnRole, Profile]] = {}
        for profile in self.get_profiles(*ITEM_ROLES):
            name, role = self.get_item_name(profile), self.columns[profile.index].role
            if items.setdefault(name, {}).setdefault(role, profile) is not profile:
                raise InputError(f"Two columns are the {role} of the question “{name}”. Change one of them.")
        return {name: parts for name, parts in items.items() if "response" in parts or "points" in parts}

    @property
    def is_long(self) -> bool:
        return len(self.items) == 1 and all("label" in parts for parts in self.items.values())

    def _replace_roles(self, profiles: list[Profile], role: ColumnRole) -> Grid:
        changes = {profile.index: ColumnReading(role=role) for profile in profiles}
        return (
            replace(self, columns=[changes.get(i, column) for i, column in enumerate(self.columns)])
            if changes
            else self
        )

    def with_items(self, fitted: Collection[str], keyed: Collection[str]) -> Grid:
        """Return the grid in which the columns that an earlier fit or a key names are items."""
        if not (names := {*fitted, *keyed} - self.items.keys()):
            return self
        expected = {*map(normalize_name, names)} - {*map(normalize_name, self.items), ""}
        others = self.get_profiles("id", "name", "covariate", "total", "attempt", "version", "ignored")
        # A key may have a column of IDs too.
        others = [p for p in others if p.name in fitted or p.header_role not in ("id", "name", "email")]
        return self._replace_roles([p for p in others if normalize_name(p.name) in expected], "response")

    def with_group(self, header: str | None) -> Grid:
        """Return the grid in which the column with `header` is a covariate."""
        matching = [
            p for p in self.get_profiles("response", "total", "ignored") if header and p.header == header
        ]
        return self._replace_roles(matching[:1], "covariate")

    def complete_reading(self, reading: Reading) -> Reading:
        """Return `reading` with the structure of this grid."""
        structure = {
            "transposed": self.transposed,
            "header_rows": [row + 1 for row in self.header_rows],
            "rows": {row + 1: role for row, role in sorted(self.rows.items())},
            "columns": self.columns,
            "duplicate_rows": self.duplicate_rows,
        }
        return reading.model_copy(update=structure)


def apply(table: Table, reading: Reading) -> Grid:
    """Return the grid that the complete `reading` describes. Nothing is detected."""
    table = orient_table(table, reading) if reading.transposed else table
    header_rows, rows = sorted(set(get_row_indices(table, reading.header_rows or []))), reading.rows or {}
    roles = dict(zip(get_row_indices(table, rows), rows.values(), strict=True))
    return build_grid(
        table, reading.transposed, header_rows, build_headers(table, header_rows), roles, reading
    )


def orient_table(table: Table, reading: Reading, first_row: int = 0) -> Table:
    """Transpose `table` from `first_row`; with `reading.columns`, that many of its last filled rows."""
    limits.check_table_size(len(table.columns), table.row_count)
    if reading.columns:
        first_row = np.flatnonzero(table.filled_counts)[-len(reading.columns) :][0]
    return table.transpose(first_row)


def get_row_indices(table: Table, numbers: Collection[int]) -> list[int]:
    if max(numbers, default=0) > table.row_count:
        raise InputError(f"The reading names row {max(numbers):,}; the table has {table.row_count:,}.")
    return [number - 1 for number in numbers]


def build_grid(
    table: Table,
    transposed: bool | None,
    header_rows: list[int],
    headers: list[str],
    rows: dict[int, RowRole],
    reading: Reading,
) -> Grid:
    """Profile the columns of `table`. The grid's `columns` are those of `reading`, or empty."""
    is_person = table.filled_counts > 0
    is_person[[*header_rows, *(row for row, role in rows.items() if role != "student")]] = False
    person_rows = np.flatnonzero(is_person)
    if not len(person_rows):
        raise InputError("The table has headings but no students.")
    if reading.columns is not None and len(reading.columns) != len(headers):
        raise InputError(
            f"The reading describes {len(reading.columns):,} columns; the table has {len(headers):,}."
        )
    _check_widths(table, header_rows, is_person)
    first, last = person_rows[[0, -1]].tolist()
    kept = slice(first, last + 1) if last - first + 1 == len(person_rows) else person_rows
    key_rows, maximum_rows = (
        [row for row, role in rows.items() if role == each] for each in ("key", "maximum")
    )
    profiles = []
    for index, (header, column) in enumerate(zip(headers, table.columns, strict=True)):
        maxima = [number for row in maximum_rows if (number := parse_number(column[row])) >= 0]
        profiles.append(Profile(index, header, column.take(kept), "", maxima[0] if maxima else None))
        if key_rows:
            profiles[-1].key = _get_key(profiles[-1], column, key_rows)
    return Grid(
        table,
        transposed,
        header_rows,
        rows,
        person_rows,
        profiles,
        reading.columns or [],
        reading.duplicate_rows,
    )


def require_items(grid: Grid) -> None:
    """Raise `InputError` unless `grid` has an item and is within the size limits."""
    if not grid.items:
        headers = [profile.header for profile in grid.profiles if profile.header]
        found = f" Its columns are {format_list(headers)}." if headers else ""
        raise InputError(
            f"No column of this table holds the answers or marks of a question.{found} "
            "Ogive needs each student's result on each question, not only totals."
        )
    if not grid.is_long:
        limits.check_exam_size(len(grid.person_rows), len(grid.items))


def _get_key(profile: Profile, column: Column, key_rows: list[int]) -> str:
    """Return the first cell in `key_rows` that is no label; an empty string above cells that are scored."""

    def is_label(row: int) -> bool:
        is_rare = profile.index < th.LABEL_COLUMNS and column.counts[column.codes[row]] <= max(
            2, len(column) / 20
        )
        return is_rare and classify_label(column[row]) is not None

    key = next((column[row] for row in key_rows if column[row].strip("-–—") and not is_label(row)), "")
    if get_cell_type(key) != CellType.LETTERS:
        return key
    is_points = profile.cell_type == CellType.NUMBER and (
        profile.maximum or 0 in profile.points or profile.column.distinct_count == 1
    )
    return "" if is_points or (profile.cell_type == CellType.VERDICT and key.lower() not in "tfyn") else key


def _check_widths(table: Table, header_rows: list[int], is_person: np.ndarray) -> None:
    """Raise `InputError` for a row whose extra or lacking cell would shift responses to other items."""
    irregular = {row: count for row, count in table.widths.items() if count and is_person[row]}
    width = max([table.usual_width, *(table.widths.get(row, 0) for row in header_rows)])
    if not irregular or not width:
        return
    is_regular = is_person.copy()
    is_regular[[row for row, count in irregular.items() if count != width]] = False
    last = table.columns[width - 1].take(is_regular)
    writes_empty_cells = last.counts[0] and len(irregular) < th.FEW * is_person.sum()
    has_gaps = len(irregular) > 1 or any(
        (column.codes[is_regular] == 0).any() for column in table.columns[2:width]
    )

    def is_response(text: str) -> bool:
        return len(text) == 1 or get_cell_type(text) == CellType.NUMBER

    def is_shifted(row: int, count: int) -> bool:
        if count > width:
            extra = [column[row] for column in table.columns[width:count] if column[row]]
            return bool(extra) and (is_response(extra[-1]) or extra[-1] in last.count_texts(th.SAMPLE_LABELS))
        is_short = count < width and (writes_empty_cells or not has_gaps)
        return is_short and (
            table.filled_counts[row] > width / 2 or any(map(is_response, table.get_row(row)[2:]))
        )

    for row, count in islice(irregular.items(), th.LONG_SAMPLE_ROWS):
        if is_shifted(row, count):
            raise InputError(
                f"Row {row + 1:,} has {count} cells, where the others have {width}, so its answers may "
                "stand under the wrong questions. Look for a missing or a stray separator in that row."
            )
