"""Tells a later file's students from its keys, maxima and summaries by each row's own cells."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ogive.importing import lexicon
from ogive.importing.detection.labels import classify_label
from ogive.importing.detection.rows import NO_ID, find_rows
from ogive.importing.formats.table import Table
from ogive.importing.thresholds import SAMPLE_ROWS
from ogive.importing.values import CellType, get_cell_type, normalize_code, parse_number
from ogive.schemas.reading import ColumnReading, RowRole
from ogive.schemas.scoring_rules import ItemRules


def compute_digest(cells: Sequence[str]) -> str:
    return hashlib.sha256("\t".join(filter(None, cells)).encode()).hexdigest()[:16]


@dataclass
class RowClassifier:
    """Corrects the row detector, which compares rows. A None in `columns` has no known role."""

    table: Table
    header_rows: list[int]
    headers: list[str]
    columns: Sequence[ColumnReading | None]
    items: Mapping[str, ItemRules]

    def __post_init__(self) -> None:
        pairs = zip(self.columns, self.headers, strict=True)
        roles = [column.role if column else lexicon.get_header_role(header) for column, header in pairs]
        self.identity_indices = [i for i, role in enumerate(roles) if role in ("id", "name", "person")]
        self.label_indices = [i for i, column in enumerate(self.columns) if not (column and column.item)]
        self.scored = {i: c for i, c in enumerate(self.columns) if c and c.role in ("response", "points")}

    def capture_label_roles(self, roles: Mapping[int, RowRole]) -> dict[str, RowRole]:
        """Return the roles of the class's labelled rows by digest, less any row that may be a person's."""
        last_header = max(self.header_rows, default=-1)
        return {
            compute_digest(label): role
            for row, role in self.find_other_rows({}).items()
            if row > last_header and roles.get(row) == role
            if (label := self._get_label(row)) and self._get_responses(row)
        }

    def find_other_rows(self, label_roles: Mapping[str, RowRole]) -> dict[int, RowRole]:
        """Return the role of each row that is no student. `label_roles` come from `capture_label_roles`."""
        proposed = find_rows(self.table, self.header_rows, self.headers, has_key=False)
        roles = {row: role for row, role in proposed.items() if not self._is_person(row, role)}
        rows = np.flatnonzero(self.table.filled_counts) if label_roles else np.zeros(0, int)
        # Beyond these, there are enough rows for the detector.
        for row in rows[rows > max(self.header_rows, default=-1)][:SAMPLE_ROWS].tolist():
            label = self._get_label(row)
            role = label_roles.get(compute_digest(label))
            may_be_name = any((found := classify_label(text)) and not found.is_certain for text in label)
            if role and not (may_be_name and self._is_person(row, role)):
                roles[row] = role
        return roles

    def _get_label(self, row: int) -> list[str]:
        cells = (self.table.columns[index][row] for index in self.label_indices)
        return [cell for cell in cells if get_cell_type(cell) not in (CellType.BLANK, CellType.NUMBER)]

    def _get_responses(self, row: int) -> list[tuple[str, ItemRules | None, bool]]:
        """Return each filled cell, its item's rules, and whether its column holds the item's points."""
        cells = ((self.table.columns[index][row], column) for index, column in self.scored.items())
        filled = (cell for cell in cells if get_cell_type(cell[0]) != CellType.BLANK)
        return [(text, self.items.get(column.item or ""), column.role == "points") for text, column in filled]

    def _is_person(self, row: int, proposed_role: RowRole) -> bool:
        """Return whether the row has a whole identity and responses that a student could have given."""
        cells = self.table.get_row(row)
        if any(row <= header or cells[1:] == self.table.get_row(header)[1:] for header in self.header_rows):
            return False
        identity = [cells[index] for index in self.identity_indices]
        labels = [label for text in self._get_label(row) if (label := classify_label(text))]
        if any(map(NO_ID.fullmatch, identity)) or any(label.is_certain for label in labels):
            return False
        if not (responses := self._get_responses(row)):
            return len(identity) > 1
        # "Max" and "Key" are names too: without a second identity cell, the responses decide.
        is_full = (parse_number(text) >= item.unweighted_max_points for text, item, _ in responses if item)
        fits_role = proposed_role == "key" or (proposed_role == "maximum" and all(is_full))
        if labels and len(identity) <= 1 and fits_role:
            return False
        return 2 * sum(_is_valid_response(*response) for response in responses) > len(responses)


def _is_valid_response(text: str, item: ItemRules | None, is_points: bool) -> bool:
    if item is None:
        return True
    if item.answer_format and not is_points:
        return not item.answer_format.is_letter_set or get_cell_type(text) == CellType.LETTERS
    if get_cell_type(text) == CellType.NUMBER:
        value = parse_number(text)
        is_category = any(abs(value * item.weight - each) < item.tolerance for each in item.category_points)
        return is_category or item.rewards_speed or (value % 0.5 == 0 and value <= item.unweighted_max_points)
    return get_cell_type(text) != CellType.TEXT or normalize_code(text) in item.text_points
