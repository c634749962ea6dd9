"""Opens a file and selects the sheet with the responses."""

import re
from collections import defaultdict
from itertools import islice

from ogive.errors import InputError
from ogive.importing import thresholds as th
from ogive.importing.adapters import load_table
from ogive.importing.detector import Detection, detect
from ogive.importing.formats.sources import Sheet, extract_sheets
from ogive.importing.formats.table import Table
from ogive.importing.grid import Grid, require_items
from ogive.importing.keys.parsing import Key, is_key_sheet
from ogive.importing.loaded_sheet import LoadedSheet
from ogive.importing.notes import TABLE_FIELD_DEFAULTS, Notes, build_choice, format_list
from ogive.importing.rules.layout import choose_encoding, index_items_by_file_name, lay_out_by_rules
from ogive.schemas.reading import Reading
from ogive.schemas.scoring_rules import ScoringRules

SHEET_FIELD_DEFAULTS = TABLE_FIELD_DEFAULTS | dict.fromkeys(("encoding", "separator", "transposed"))
OFFERED_ENCODINGS = ("windows-1252", "windows-1250", "windows-1254", "windows-1251", "gb18030")


def open_file(
    content: bytes,
    reading: Reading,
    key: Key | None,
    notes: Notes,
    rules: ScoringRules | None = None,
    group: str | None = None,
) -> LoadedSheet:
    """Return the sheet that `reading` names, or else the one with the responses, with its structure."""
    sheets = extract_sheets(content)
    names = [sheet.name for sheet in sheets if sheet.name]
    if reading.sheet is not None and reading.sheet not in names:
        raise InputError(
            f"The file has no sheet “{reading.sheet}”. Its sheets: {format_list(names, 20) or 'none'}."
        )
    candidates = [sheet for sheet in sheets if reading.sheet in (None, sheet.name)]
    sheet, detection = _select_sheet(candidates, reading, key, rules, group)
    notes.extend(detection.notes)
    encoding = detection.reading.encoding
    if encoding and not reading.encoding and not encoding.lower().startswith(("ascii", "utf")):
        _note_encoding(sheet.content, encoding, notes)
    others = [other for other in sheets if other is not sheet]
    key_sheet = next(filter(is_key_sheet, others), None)
    if key_sheet and (_has_key(reading, key) or not _needs_key(detection.grid)):
        key_sheet = None
    if unread := [other.name for other in others if other is not key_sheet]:
        choices = (build_choice(f"Read “{name}”", **SHEET_FIELD_DEFAULTS, sheet=name) for name in unread[:3])
        notes.add_assumption(
            "sheet", f"The sheet “{sheet.name}” was read, and not {format_list(unread)}.", *choices
        )
    return LoadedSheet(detection.grid, detection.reading, key, names, key_sheet=key_sheet)


def detect_structure(
    table: Table, reading: Reading, key: Key | None, rules: ScoringRules | None, group: str | None
) -> Detection:
    """Return the structure of `table`, by the `rules` of an earlier analysis if there are any."""
    if rules:
        return Detection(reading, lay_out_by_rules(table, reading, rules), Notes())
    return detect(
        table, reading, has_key=_has_key(reading, key), item_names={*((key and key.names) or ())}, group=group
    )


def _has_key(reading: Reading, key: Key | None) -> bool:
    return key is not None or bool(reading.key or reading.version_keys)


def _needs_key(grid: Grid) -> bool:
    holds_answers = any(p.text_counts and 0 not in p.points for p in grid.get_profiles("response"))
    return holds_answers and not grid.get_rows("key") and not grid.get_profiles("points", "key")


def _select_sheet(
    sheets: list[Sheet], reading: Reading, key: Key | None, rules: ScoringRules | None, group: str | None
) -> tuple[Sheet, Detection]:
    """Return the first sheet with responses, unless a later one has far more or is in a known format."""
    has_key = _has_key(reading, key) or (len(sheets) > 1 and any(map(is_key_sheet, sheets)))
    best, min_rank, errors = None, (False, -1.0), []
    names_by_shape: dict[tuple[int, int], list[str]] = defaultdict(list)
    for sheet in sheets:
        encoding = reading.encoding or (choose_encoding(sheet, rules) if rules else None)
        try:
            loaded = load_table(
                sheet, reading.model_copy(update={"sheet": sheet.name or None, "encoding": encoding})
            )
            detection = detect_structure(*loaded, key, rules, group)
            if len(sheets) == 1:
                return sheet, detection
            require_items(grid := detection.grid)
            _reject_summary(sheet, detection)
        except InputError as error:
            errors.append(error)
            continue
        size, is_known = (
            0 if is_key_sheet(sheet) else _measure_sheet(grid, has_key, rules),
            bool(detection.reading.adapter),
        )
        # Elements of one R list are named `list$element`. One may be a mask of the other's missing cells.
        rivals = names_by_shape[len(grid.person_rows), len(grid.items)]
        rivals += [sheet.name] if size and "$" in sheet.name else []
        if (is_known, size) > min_rank:
            best, min_rank = (
                (sheet, detection, rivals),
                (is_known, size * (1 if rules else th.SHEET_SIZE_RATIO)),
            )
    if best is None:
        raise errors[0]
    sheet, detection, rivals = best
    if len(rivals) > 1:
        choices = (build_choice(f"“{name}”", **SHEET_FIELD_DEFAULTS, sheet=name) for name in rivals)
        detection.notes.add_prompt("sheet", f"Which of {format_list(rivals)} holds the answers?", *choices)
    return sheet, detection


def _reject_summary(sheet: Sheet, detection: Detection) -> None:
    """Raise `InputError` for a report's cover sheet: a title, no header, and mostly empty cells."""
    reading, grid = detection.reading, detection.grid
    if reading.header_rows or (reading.rows or {}).get(1) != "ignored":
        return
    filled_count = sum(profile.column.filled_count for profile in grid.get_profiles("response"))
    if filled_count < th.SOME * len(grid.person_rows) * len(grid.items):
        raise InputError(
            f"The sheet “{sheet.name}” is a summary. "
            "Ogive needs each student's result on each question, not only totals."
        )


def _measure_sheet(grid: Grid, has_key: bool, rules: ScoringRules | None) -> float:
    """Return the number of items that `rules` know, or else of varying responses."""
    if rules:
        return len(grid.items.keys() & index_items_by_file_name(rules.items).keys())
    is_keyed = has_key or grid.get_rows("key") or grid.get_profiles("key")
    columns = [parts.get("points") or parts["response"] for parts in grid.items.values()]
    return sum(
        p.column.filled_count * (1 if is_keyed or p.holds_points else th.SOME)
        for p in columns
        if p.uniqueness < th.NEARLY_ALL and p.column.distinct_count > 1
    )


def _note_encoding(content: bytes, encoding: str, notes: Notes) -> None:
    """Show some non-ASCII words, with their spellings in other encodings as choices."""
    runs = re.finditer(rb"(?<![@-\xff])[@-~]*+[\x80-\xff][@-\xff]{0,40}", content)
    sample = b", ".join(dict.fromkeys(run[0] for run in islice(runs, 4)))
    decoded = sample.decode(encoding, "replace")
    spellings = {sample.decode(other, "replace"): other for other in reversed(OFFERED_ENCODINGS)}
    notes.add_assumption(
        "encoding",
        f"The file does not name its encoding. It was read as {encoding}, which gives “{decoded}”.",
        *(
            build_choice(f"Read “{spelling}”", **TABLE_FIELD_DEFAULTS, encoding=other)
            for spelling, other in reversed(spellings.items())
            if spelling != decoded and "\ufffd" not in spelling
        ),
    )
