"""The parts of a preview that describe the table's structure."""

from ogive.data.groups import can_define_groups
from ogive.importing import thresholds as th
from ogive.importing.grid import ITEM_ROLES, Grid
from ogive.importing.notes import (
    STRUCTURAL_PROMPTS,
    TABLE_FIELD_DEFAULTS,
    Notes,
    build_choice,
    format_list,
    truncate,
)
from ogive.importing.roster import Roster
from ogive.schemas.reading import (
    Blanks,
    ColumnRole,
    Preview,
    PreviewCode,
    PreviewColumn,
    PreviewItem,
    PreviewRow,
    RowRole,
)

ROW_NOTES: tuple[tuple[RowRole, str, str], ...] = (
    ("key", "key_row", "the key, not a student"),
    ("maximum", "maximum_row", "the full marks, not a student"),
    ("ignored", "ignored_rows", "left out, as titles, notes or summaries ({})"),
)
COLUMN_NOTES: tuple[tuple[tuple[ColumnRole, ...], str, str], ...] = (
    (("id", "name"), "identity", "Students are identified by {}."),
    (("total",), "totals", "Totals, not questions: {}."),
    (("covariate", "ignored"), "other_columns", "Not questions: {}."),
    (("override",), "override", "Where a manual score is given, it replaces the automatic one."),
)


def assemble_preview(
    roster: Roster,
    sheets: list[str],
    notes: Notes,
    blanks: Blanks,
    item_details: list[PreviewItem],
    codes: list[PreviewCode],
) -> Preview:
    """Return the preview of `roster`. A structural prompt hides the others, which depend on its answer."""
    grid, covariates = roster.grid, roster.get_covariates().items()
    structural = [prompt for code in STRUCTURAL_PROMPTS for prompt in notes.prompts if prompt.code == code]
    return Preview(
        persons=len(roster),
        items=sum(not item.dropped for item in item_details),
        layout=_describe_layout(grid),
        questions=structural[:1] or notes.prompts,
        assumptions=sorted(notes.assumptions, key=lambda assumption: not assumption.warning),
        sheets=sheets,
        columns=[
            PreviewColumn(
                heading=truncate(p.header, 200),
                role=c.role,
                item=grid.get_item_name(p) if c.role in ITEM_ROLES else None,
            )
            for p, c in zip(grid.profiles, grid.columns, strict=True)
        ],
        rows=_build_rows(grid),
        item_details=item_details,
        codes=codes,
        blanks=blanks,
        covariates=[name for name, column in covariates if can_define_groups(column.compact().values)],
    )


def _describe_layout(grid: Grid) -> str:
    if grid.is_long:
        return "One row for each answer"
    if grid.transposed:
        return "One column for each student, shown here turned around"
    columns = "several columns" if any(len(parts) > 1 for parts in grid.items.values()) else "one column"
    return f"One row for each student and {columns} for each question"


def _build_rows(grid: Grid) -> list[PreviewRow]:
    others, persons, columns = sorted(grid.rows), grid.person_rows, grid.table.columns[: th.PREVIEW_COLUMNS]
    rows = {
        *grid.header_rows,
        *others[:10],
        *others[-10:],
        *grid.get_rows("key")[:12],
        *grid.get_rows("maximum")[:2],
    }
    rows |= {*persons[: th.PREVIEW_FIRST_ROWS].tolist(), *persons[-th.PREVIEW_LAST_ROWS :].tolist()}
    return [
        PreviewRow(
            number=row + 1,
            role="header" if row in grid.header_rows else grid.rows.get(row, "student"),
            cells=[truncate(column[row], 60) for column in columns],
        )
        for row in sorted(rows)
    ]


def note_layout(grid: Grid, notes: Notes) -> None:
    """State the structure of `grid` as assumptions, and prompt for its orientation if that is undecided."""
    if grid.transposed is None:
        labels = next(p.column for p in grid.profiles if p.column.filled_count).count_texts(2)
        notes.add_prompt(
            "orientation",
            f"The rows of this table start with labels such as {format_list(labels)}. Are these "
            "students or questions?",
            build_choice("Students: each row is a student", transposed=False),
            build_choice("Questions: each column is a student", **TABLE_FIELD_DEFAULTS, transposed=True),
        )
    elif grid.transposed:
        alternative = build_choice("Take each row as a student", **TABLE_FIELD_DEFAULTS, transposed=False)
        notes.add_assumption(
            "transposed", "Each column of the file is a student and each row a question.", alternative
        )
    if not grid.header_rows:
        notes.add_assumption(
            "no_header", "The file has no headings, so its first row counts and the questions are numbered."
        )
    for role, code, message in ROW_NOTES:
        if rows := grid.get_rows(role):
            starts = format_list(next(filter(None, grid.table.get_row(row)), "") for row in rows[:3])
            subject = f"Row{'s' * (len(rows) > 1)} {format_list(row + 1 for row in rows)}"
            notes.add_assumption(code, f"{subject}: {message.format(starts)}.")
    for roles, code, message in COLUMN_NOTES:
        if profiles := [profile for profile in grid.get_profiles(*roles) if profile.column.filled_count]:
            notes.add_assumption(
                code, message.format(format_list(p.header or f"column {p.index + 1}" for p in profiles))
            )
        elif code == "identity":
            notes.add_assumption(
                code, "The file has no IDs or names, so students are numbered in the file's order."
            )
