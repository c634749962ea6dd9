"""Completes a partial reading: first by an adapter, then by the generic rules. All guessing starts here."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from ogive.errors import InputError
from ogive.importing.adapters import find_proposal
from ogive.importing.adapters.base import Proposal
from ogive.importing.detection.columns import ColumnHints, detect_columns
from ogive.importing.detection.headers import build_headers, detect_header, find_header_rows
from ogive.importing.detection.orientation import detect_orientation, find_first_transposed_row
from ogive.importing.detection.rows import detect_rows
from ogive.importing.formats.table import Table
from ogive.importing.grid import Grid, apply, build_grid, get_row_indices, orient_table
from ogive.importing.notes import Notes, build_choice, format_list
from ogive.schemas.reading import Reading, RowRole

ROW_CHOICES: dict[RowRole, str] = {
    "student": "A student",
    "key": "The key",
    "maximum": "The full marks",
    "ignored": "None of these: leave it out",
}


class Detection(NamedTuple):
    reading: Reading  # complete, except that `transposed` is None while its prompt is open
    grid: Grid  # equal to `apply(table, reading)`
    notes: Notes  # the evidence, assumptions and prompts


def detect(
    table: Table,
    reading: Reading,
    *,
    has_key: bool = False,
    item_names: Collection[str] = (),
    group: str | None = None,
) -> Detection:
    """Fill in the structural fields that `reading` leaves null.

    Parameters
    ----------
    has_key, item_names
        Whether a key is given separately, and the items that it names.
    group
        The header of a column that the user declared to be a covariate.

    Raises
    ------
    InputError
        If the table has no persons, or `reading` does not fit it.
    """
    if not table.filled_counts.any():
        raise InputError("The file is empty.")
    notes = Notes()
    if None not in (reading.transposed, reading.header_rows, reading.rows, reading.columns):
        grid = apply(table, reading).with_items([], item_names).with_group(group)
        return Detection(grid.complete_reading(reading), grid, notes)
    reading, proposal = _apply_adapter(table, reading, notes)
    table, transposed, header_rows = _detect_axes(table, reading, notes)
    headers = build_headers(table, header_rows)
    if reading.rows is None:
        rows = _detect_row_roles(table, header_rows, headers, has_key, proposal.rows, notes)
    else:
        rows = proposal.rows | dict(
            zip(get_row_indices(table, reading.rows), reading.rows.values(), strict=True)
        )
    grid = build_grid(table, transposed, header_rows, headers, rows, reading)
    if reading.columns is None:
        hints = ColumnHints(has_key, item_names, group, reading.extra_columns, proposal.columns)
        grid = replace(grid, columns=detect_columns(grid.profiles, hints, notes))
        if grid.is_long and reading.duplicate_rows is None:
            grid = replace(grid, duplicate_rows="drop")
    grid = grid.with_items([], item_names).with_group(group)
    return Detection(grid.complete_reading(reading), grid, notes)


def _apply_adapter(table: Table, reading: Reading, notes: Notes) -> tuple[Reading, Proposal]:
    found = None if reading.columns is not None or reading.transposed else find_proposal(table, reading)
    if not found or reading.header_rows not in (None, found[1].reading.header_rows or reading.header_rows):
        return reading, Proposal(Reading())
    adapter, proposal = found
    notes.add_assumption("adapter", f"The file was recognised as {adapter.title}.")
    declared = reading.model_dump(exclude_defaults=True) | {"adapter": adapter.name}
    return proposal.reading.replace_fields(**declared), proposal


def _detect_axes(table: Table, reading: Reading, notes: Notes) -> tuple[Table, bool | None, list[int]]:
    """Return the table with a row per person, whether that transposed it, and its header rows."""
    transposed, first_row = reading.transposed, 0
    if transposed is None or (transposed and reading.columns is None):
        header_rows = find_header_rows(table)
        first_row = find_first_transposed_row(table, header_rows)
    if transposed is None:
        transposed = notes.record_decision(detect_orientation(table, header_rows))
        transposed = transposed and reading.columns is None  # Given columns describe the table as it is.
    if transposed:
        table = orient_table(table, reading, first_row)
    if reading.header_rows is not None:
        return table, transposed, sorted(set(get_row_indices(table, reading.header_rows)))
    header_rows, decision = detect_header(table)
    if notes.record_decision(decision) is None:
        numbers = [row + 1 for row in header_rows]
        notes.add_prompt(
            "header",
            f"Row {numbers[0]} holds {format_list(table.get_row(header_rows[0]))}. Are these the "
            "questions' names?",
            build_choice("Yes: they are headings", header_rows=numbers, rows=None, columns=None),
            build_choice("No: they are a student's answers", header_rows=[], rows=None, columns=None),
        )
    return table, transposed, header_rows if decision.value else []


def _detect_row_roles(
    table: Table,
    header_rows: list[int],
    headers: list[str],
    has_key: bool,
    declared: dict[int, RowRole],
    notes: Notes,
) -> dict[int, RowRole]:
    roles, decisions = detect_rows(table, header_rows, headers, has_key)
    roles |= declared
    ambiguous = [
        row
        for row, decision in decisions.items()
        if row not in declared and notes.record_decision(decision) is None
    ]
    for row in ambiguous[:1]:
        numbered = {index + 1: role for index, role in roles.items()}
        notes.add_prompt(
            "rows",
            f"Row {row + 1:,} is unlike the students' rows: it holds "
            f"{format_list(filter(None, table.get_row(row)))}. What is it?",
            *(
                build_choice(label, rows=numbered | {row + 1: role}, columns=None)
                for role, label in ROW_CHOICES.items()
            ),
        )
    return roles
