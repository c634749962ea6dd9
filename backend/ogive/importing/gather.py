"""Gathers the cells of a grid into one column per item and part, with one cell per person."""

import re
from dataclasses import replace

import numpy as np

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.profile import Profile
from ogive.importing.formats.table import Block, Column, factorize_rows
from ogive.importing.grid import Grid
from ogive.importing.notes import Notes, build_choice, format_count, format_list
from ogive.importing.roster import ItemCells, Roster
from ogive.importing.values import deduplicate_names, parse_number, strip_markup
from ogive.schemas.reading import ColumnRole

# An item's text may be followed by its options, in the order in which that person saw them.
LISTED_OPTIONS = re.compile(r"\n:\s.*", re.DOTALL)
Parts = dict[ColumnRole, Column]


def gather_cells(grid: Grid, notes: Notes, keep_empty_rows: bool = False) -> tuple[Roster, list[ItemCells]]:
    """Return the persons or attempts of `grid`, and each item's cells in their order."""
    if grid.is_long:
        return _gather_long(grid, notes)
    roster, key_rows, items = (
        Roster(grid, _get_person_rows(grid, notes, keep_empty_rows)),
        grid.get_rows("key"),
        [],
    )
    is_ungraded = _find_ungraded_persons(roster)
    for name, profiles in grid.items.items():
        parts, response = (
            {role: roster.get_cells(profile) for role, profile in profiles.items()},
            profiles.get("response"),
        )
        if is_ungraded is not None and [*parts] == ["response"]:
            parts["response"] = parts["response"].replace_cells(
                is_ungraded & (parts["response"].codes == 0), "Ungraded"
            )
        keys = (
            [grid.table.columns[response.index][row] for row in key_rows] if response and response.key else []
        )
        items.append(ItemCells(name, parts, _get_declared_maximum(profiles), keys))
    if labelled := [item for item in items if "label" in item.parts]:
        items = [*_join_by_label(labelled, notes), *(item for item in items if "label" not in item.parts)]
        names = deduplicate_names([item.name for item in items])
        items = [replace(item, name=name) for item, name in zip(items, names, strict=True)]
    return roster, items


def _find_ungraded_persons(roster: Roster) -> np.ndarray | None:
    """Return which persons have a status such as `Ungraded`, so that their empty cells are pending."""
    columns = [c for c in roster.get_columns("ignored", "total") if c.distinct_count <= th.SAMPLE_ROWS]
    masks = [
        c.map(lexicon.UNGRADED.matches, bool)
        for c in columns
        if any(map(lexicon.UNGRADED.matches, c.count_texts(5)))
    ]
    return np.any(masks, axis=0) if masks else None


def _get_declared_maximum(profiles: dict[ColumnRole, Profile]) -> float | None:
    points = profiles.get("points")
    if points and "response" in profiles and parse_number(points.header) >= 0:
        return parse_number(points.header)
    return (points or profiles["response"]).maximum


def _get_person_rows(grid: Grid, notes: Notes, keep_empty_rows: bool) -> np.ndarray:
    rows, table = grid.person_rows, grid.table
    for frequency in grid.get_profiles("frequency"):
        counts = frequency.column.map(parse_number)
        if not np.all((counts >= 0) & (counts % 1 == 0)) or not counts.any():
            raise InputError(
                f"The column “{frequency.header}” must say how many students each row stands for."
            )
        limits.check_exam_size(int(counts.sum()), len(grid.items))
        notes.add_assumption(
            "frequency", f"Each row stands for as many students as “{frequency.header}” says."
        )
        return np.repeat(rows, counts.astype(int))
    is_empty = table.filled_counts == 0
    is_empty[[*grid.header_rows, *(row for row, count in table.widths.items() if not count)]] = False
    is_empty[[row for row, role in grid.rows.items() if role == "ignored"]] = False
    if not keep_empty_rows:
        is_empty[: rows[0]] = is_empty[rows[-1] :] = False
    if not len(empty := np.flatnonzero(is_empty)):
        return rows
    subject = f"{format_count(len(empty), 'row')} of empty cells ({format_list((empty + 1).tolist())})"
    if grid.get_profiles("id", "name") and not keep_empty_rows:
        notes.add_assumption(
            "empty_rows", f"Left out, since a student would have an ID or a name: {subject}."
        )
        return rows
    notes.add_assumption(
        "empty_rows", f"Kept as students, so that scores match the file row by row: {subject}."
    )
    return np.union1d(rows, empty)


def _clean_labels(labels: Column) -> Column:
    return labels.map_texts(lambda text: strip_markup(LISTED_OPTIONS.sub("", text)) or text)


def _count_earlier_rows(groups: np.ndarray) -> np.ndarray:
    """Return how many earlier rows belong to each row's group."""
    order, indices = np.argsort(groups, kind="stable"), np.arange(len(groups))
    starts = np.maximum.accumulate(np.where(np.diff(groups[order], prepend=-1) != 0, indices, 0))
    counts = np.empty(len(groups), np.int64)
    counts[order] = indices - starts
    return counts


def _gather_long(grid: Grid, notes: Notes) -> tuple[Roster, list[ItemCells]]:
    (profiles,) = grid.items.values()
    parts = {role: profile.column for role, profile in profiles.items()}
    parts["label"] = label = _clean_labels(parts["label"])
    attempts = [profile.column for profile in grid.get_profiles("attempt")]
    entries, first_rows = factorize_rows([*_get_identity(grid, label), *attempts])
    limits.check_exam_size(len(first_rows), label.distinct_count)
    is_present = np.zeros(len(first_rows) * len(label.values), bool)
    is_present[entries * len(label.values) + label.codes] = True
    if np.count_nonzero(is_present) < len(entries):
        entries, first_rows = factorize_rows([entries, _number_attempts(grid, entries, label, notes)])
    keys: dict[str, list[str]] = {}
    for row in grid.get_rows("key") if "response" in profiles else []:
        name, key = (grid.table.columns[profiles[role].index][row] for role in ("label", "response"))
        keys.setdefault(name, []).append(key)
    return Roster(grid, grid.person_rows[first_rows]), _pivot(parts, entries, len(first_rows), keys)


def _get_identity(grid: Grid, label: Column) -> list[Column]:
    identity = [profile.column for profile in grid.get_profiles("id", "name")]
    if not identity:
        raise InputError("With one row for each answer, a column must hold the student's ID or name.")
    is_anonymous = np.all([column.codes == 0 for column in identity], axis=0) & (label.codes > 0)
    if not is_anonymous.any():
        return identity
    if not grid.get_profiles("id") or is_anonymous[0] or is_anonymous.mean() < th.HALF:
        raise InputError(f"Row {grid.person_rows[is_anonymous.argmax()] + 1:,} has an answer but no student.")
    # A report may name each person only on their first row.
    named_rows = np.maximum.accumulate(np.where(is_anonymous, 0, np.arange(len(is_anonymous))))
    return [column.take(named_rows) for column in identity]


def _number_attempts(grid: Grid, entries: np.ndarray, label: Column, notes: Notes) -> np.ndarray:
    """Return each row's attempt from 0. An entry whose repeated rows are all exact copies has one attempt."""
    pairs, first_rows = factorize_rows([entries, label])
    attempts = _count_earlier_rows(pairs)
    if grid.duplicate_rows == "drop":
        # A real second attempt also repeats some responses, but not all of them.
        cells = [
            p.column.codes
            for p, column in zip(grid.profiles, grid.columns, strict=True)
            if not (column.role == "ignored" and p.is_serial)
        ]
        differs = np.any([codes != codes[first_rows[pairs]] for codes in cells], axis=0)
        is_copy = (attempts > 0) & ~np.isin(entries, entries[differs])
        attempts[is_copy] = 0
        if is_copy.any():
            message = f"Counted once: {format_count(int(is_copy.sum()), 'row')} identical to an earlier row."
            notes.add_assumption(
                "duplicate_rows", message, build_choice("Take them as attempts", duplicate_rows="keep")
            )
    return attempts


def _join_by_label(positions: list[ItemCells], notes: Notes) -> list[ItemCells]:
    """Regroup cells by item, where a label says which item each person was given at each position."""
    labels = [_clean_labels(position.parts["label"]) for position in positions]
    if all(label.distinct_count == 1 for label in labels):
        return [
            replace(item, name=next(iter(label.count_texts(1))))
            for item, label in zip(positions, labels, strict=True)
        ]
    person_count, empty = len(labels[0]), Column.create_empty(len(labels[0]))
    person_major = np.arange(person_count * len(positions)).reshape(len(positions), person_count).T.ravel()
    parts = {
        role: Column.concatenate([position.parts.get(role, empty) for position in positions]).take(
            person_major
        )
        for role in dict.fromkeys(role for position in positions for role in position.parts)
    }
    entries, label = np.repeat(np.arange(person_count), len(positions)), _clean_labels(parts["label"])
    repeats = _count_earlier_rows(factorize_rows([entries, label])[0]) * (label.codes > 0)
    if repeats.any():
        notes.add_warning(
            "same_text",
            f"Different questions share the text {format_list(label.take(repeats > 0).count_texts(10))}. "
            "They were told apart by the order in which each student saw them, so their statistics may be "
            "mixed. Students' totals are not affected.",
        )
        texts = zip(label.get_texts().tolist(), repeats.tolist(), strict=True)
        label = Column.from_texts(f"{text} ({repeat + 1})" if repeat else text for text, repeat in texts)
    notes.add_assumption(
        "shuffled", "Students saw the questions in different orders. They were matched by their text."
    )
    return _pivot(parts | {"label": label}, entries, person_count, {})


def _pivot(
    parts: Parts, entries: np.ndarray, entry_count: int, keys: dict[str, list[str]]
) -> list[ItemCells]:
    """Return the items in order of first appearance, from `parts` with a row per response."""
    label = parts["label"]
    limits.check_exam_size(entry_count, label.distinct_count)
    item_indices, first_rows = factorize_rows([label])
    targets, names = item_indices * entry_count + entries, label.values[label.codes[first_rows]]
    # An item's label only marks presence. One text for all items lets them be scored together.
    parts = {**parts, "label": Column(np.ones(len(label), np.uint8), np.array(["", "presented"], object))}
    columns: dict[ColumnRole, list[Column]] = {}
    for role, part in sorted(parts.items(), key=lambda pair: pair[0] != "response"):
        codes = np.zeros((len(names), entry_count), part.codes.dtype)
        codes.ravel()[targets] = part.codes
        is_small = codes.itemsize == 1
        columns[role] = (
            [Column(c, part.values) for c in codes] if is_small else Block(codes, part.values).split_columns()
        )
    items = (dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True))
    return [
        ItemCells(name, item, None, keys.get(name, []))
        for name, item in zip(names, items, strict=True)
        if name
    ]
