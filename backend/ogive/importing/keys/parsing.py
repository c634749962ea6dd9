"""Parses a key that comes apart from the answers: a file, a sheet, pasted text, a list or a dict."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.formats import delimited
from ogive.importing.formats.convert import format_cell
from ogive.importing.formats.sources import Sheet, extract_sheets
from ogive.importing.formats.table import Column
from ogive.importing.values import CellType, get_cell_type, is_item_name, normalize_code, parse_number

NUMBERED_ANSWER = re.compile(r"(\S{0,30}?\d{1,5})\s{0,9}[.):=、-]?\s{0,9}([^\d\s.):=-]\S*|(?<=\s)\d\S*)")
# In `1. D, 2. C`, the comma separates entries and not cells.
ENTRY_SEPARATOR = re.compile(r"[,;，；\t]\s*(?=\w{0,9}?\d{1,5} ?(?:[):=、-] ?\w|\. \w|\.?[A-Za-z]\b)|\Z)")
ITEM_RANGE = re.compile(r"\b\d+ ?[-–~] ?\d+[.:：]?\s*(?=[A-H]{3})")
KEY_LABEL = re.compile(r"^(?:answer key|answers|key) ?[:=]? +", re.IGNORECASE)
FORMATS = "A key is one row of answers, with or without headings, or the two columns item,key."


@dataclass(frozen=True)
class Key:
    names: list[str] | None
    """The items, where the key names them."""
    versions: dict[str, list[list[str]]]
    """For each version and item, the cells that give its key. A single version has an empty label."""
    points: list[float] = field(default_factory=list)

    def __len__(self) -> int:
        return len(next(iter(self.versions.values())))


def parse_key_file(content: bytes) -> Key:
    try:
        sheets = extract_sheets(content)
        return parse_key_sheet(next(filter(is_key_sheet, sheets), sheets[0]))
    except InputError as error:
        raise InputError(f"The key cannot be read. {error}") from error


def parse_key_values(key: Any) -> Key:
    """Parse a DataFrame, a Series, a dict by item name, or a list in the order of the items."""
    if hasattr(key, "columns"):
        return parse_key_file(key.to_csv(index=False).encode())
    if hasattr(key, "to_dict"):
        key = key.tolist() if key.index.dtype.kind == "i" else key.to_dict()
    if not isinstance(key, Iterable):
        raise InputError("The key must be a file's path, a list in the questions' order, or a dict.")
    names, values = ([*map(str, key)], key.values()) if isinstance(key, Mapping) else (None, key)
    entries = (each if isinstance(each, list | tuple | set) else [each] for each in values)
    return Key(names, {"": [[*map(format_cell, entry)] for entry in entries]})


def is_key_sheet(sheet: Sheet) -> bool:
    """Judge by name and shape: a sheet “Key Stage 3” has many rows and many columns."""
    row_count = sheet.content.count(b"\n") or 1
    column_count = 1 + max(map(sheet.content.count, b",;\t")) / row_count
    max_size = 6 if lexicon.KEY.occurs_in(sheet.name) else 2 * lexicon.KEY_ROW.matches(sheet.name)
    return min(row_count, column_count) <= max_size


def parse_key_sheet(sheet: Sheet) -> Key:
    if len(sheet.content) > limits.MAX_KEY_BYTES:
        raise InputError(f"It is larger than 1 MB. {FORMATS}")
    rows = _read_rows(sheet)
    filled = [(index, cells) for index, row in enumerate(rows) if (cells := [*filter(None, row)])]
    if not filled:
        raise InputError("The file is empty.")
    is_column = all(len(cells) == 1 for _, cells in filled)
    # A title stands alone in its row.
    titles = (len(cells) == 1 and (not is_column or " " in cells[0]) for _, cells in filled)
    start = next((index for (index, _), is_title in zip(filled, titles, strict=True) if not is_title), 0)
    # In a single column, an empty row is an item without a key.
    rows = [row for row in rows[start : filled[-1][0] + 1] if is_column or any(row)]
    columns = [*map(list, zip_longest(*rows, fillvalue=""))]
    used = [index for index, column in enumerate(columns) if any(column)]
    return _parse_columns(columns[used[0] : used[-1] + 1])


def _read_rows(sheet: Sheet) -> list[list[str]]:
    content = sheet.decode()[0]
    text = content.decode()
    # A bar is no separator: in a key it means "or".
    separator = "," if sheet.is_converted else delimited.find_separator(content, ",;\t")
    try:
        rows = _split_numbered(text) if not sheet.is_converted else []
        lines = csv.reader(io.StringIO(text), delimiter=separator)
        rows = rows or (_split_words(text) if separator == " " else list(lines))
    except csv.Error as error:
        raise InputError(FORMATS) from error
    width = max(map(len, rows), default=0)
    if len(rows) * width > limits.MAX_KEY_BYTES:
        raise InputError(f"It has {len(rows):,} rows of {width:,} cells. {FORMATS}")
    cells = iter(Column.from_texts(cell for row in [[""], *rows] for cell in row).get_texts().tolist()[1:])
    return [[next(cells) for _ in row] for row in rows]


def _clean_text(text: str) -> str:
    return KEY_LABEL.sub("", re.sub(r" ?(?:\||\bor\b) ?", "|", ITEM_RANGE.sub("", text)).strip())


def _split_numbered(text: str) -> list[list[str]]:
    """Return the entries of a list such as `1. D, 2. C` or `1D 2C`, or nothing if `text` is no such list."""
    text = ENTRY_SEPARATOR.sub(" ", _clean_text(text))
    entries = NUMBERED_ANSWER.findall(text)
    is_list = len(dict(entries)) == len(entries) > 1 and not re.fullmatch(r"[\d\s|]+", text)
    has_cells = "\t" in text or any(re.search(r"^\W|[,;]\w*\d", answer) for _, answer in entries)
    # The first line may be a title.
    has_other_text = NUMBERED_ANSWER.sub("", text.partition("\n")[2] or text).strip()
    return [*map(list, entries)] if is_list and not has_cells and not has_other_text else []


def _split_words(text: str) -> list[list[str]]:
    """Split text without separators: `DCAB`, `DCAB BADC`, `1-4 DCAB`, `D C A B` or one entry on each line."""
    text = _clean_text(text)
    lines = [line.strip().strip('"') for line in text.split("\n")]
    if re.fullmatch(r"(?:\w{5,}+ +)*+(?:[A-Za-z]+|\d+)", text):
        return [[*text.replace(" ", "")]]
    if len(lines) == 1 or (" " in text and re.fullmatch(r"[A-Ha-h]{3}[A-Ha-h\s]*", text)):
        return [text.split()]
    rows = [line.split() for line in lines if line]
    return rows if len({*map(len, rows[1:])}) == 1 and len(rows[-1]) > 1 else [[line] for line in lines]


def _parse_columns(columns: list[list[str]]) -> Key:
    rows = [*map(list, zip(*columns, strict=True))]
    if len(rows) == 1 or len(columns) == 1:
        cells = max(rows[0], columns[0], key=len)
        while len(cells) > 1 and (_is_key_label(cells[0]) or cells[0] in ("", "x", "V1")):
            cells = cells[1:]
        return Key(None, {"": [[cell] for cell in cells]})
    # Find the line that lists the items. R writes row numbers before it, and some put the key first.
    candidates = [(rows, 0), *((columns, index) for index in range(len(columns[:3])))]
    lines, index = max(candidates, key=lambda each: (_rate_as_names(each[0][each[1]]), len(each[0][0])))
    earlier_keys = [line for line in lines[:index] if _is_key_label(line[0])]
    return _parse_lines(lines[index], [*earlier_keys, *lines[index + 1 :]])


def _is_key_label(text: str) -> bool:
    return lexicon.KEY.occurs_in(text) or lexicon.ANSWER.matches(text) or lexicon.KEY_ROW.matches(text)


def _has_key_label(cells: Sequence[str]) -> bool:
    return any(len(cell) < th.MAX_CODE_LENGTH and _is_key_label(cell) for cell in cells)


def _rate_as_names(cells: list[str]) -> float:
    """Return how much a row or column looks like a list of item names."""
    first, *names = cells[: th.SAMPLE_COLUMNS]
    if len(set(names)) < th.LARGE_MAJORITY * len(names) or _has_key_label(names):
        return 0
    is_serial = any(all(parse_number(n) == i for i, n in enumerate(names, start)) for start in (1, 2))
    rating = sum(2 if is_item_name(n) else get_cell_type(n) == CellType.TEXT or is_serial for n in names)
    return rating * (1.5 if lexicon.QUESTION.occurs_in(first) and not _is_key_label(first) else 1)


def _parse_lines(names: list[str], lines: list[list[str]]) -> Key:
    """`names` lists the items, and each line has a cell for each. Leading cells may label the lines."""
    start = 0
    while start < len(names) - 1 and _holds_labels(names[start], [line[start] for line in lines]):
        start += 1
    labelled = [(" ".join(filter(None, line[:start])), line[start:]) for line in lines if any(line[start:])]
    points = [*map(parse_number, next((cells for label, cells in labelled if _is_points_label(label)), []))]
    others = [(label, cells) for label, cells in labelled if not _is_points_label(label)]
    tests = (_is_key_label, _is_version_label, lexicon.ALTERNATIVE.occurs_in)
    keys = [(label, cells) for label, cells in others if any(test(label) for test in tests)] or others
    if not 0 < len(keys) <= limits.MAX_VERSIONS:
        raise InputError(FORMATS)
    labels = [label for label, _ in keys]
    by_item = [*map(list, zip(*(cells for _, cells in keys), strict=True))]
    has_versions = any(map(lexicon.VERSION.occurs_in, names[:start])) or all(map(_is_version_label, labels))
    if len(keys) == 1 or not (has_versions or are_different_keys(by_item)):
        return Key(names[start:], {"": by_item}, points)
    if len(set(labels) - {""}) < len(keys):
        raise InputError(f"It holds {len(keys)} different keys, and does not name their versions. {FORMATS}")
    return Key(names[start:], {label: [[cell] for cell in cells] for label, cells in keys}, points)


def are_different_keys(by_item: list[list[str]]) -> bool:
    """Return False for keys that differ on only a few items: those give alternative answers."""
    differing_count = sum(len({*map(normalize_code, cells)} - {""}) > 1 for cells in by_item)
    return differing_count > max(2, len(by_item) / 3)


def _holds_labels(name: str, cells: list[str]) -> bool:
    has_role = lexicon.get_header_role(name) in ("id", "name", "person", "version")
    is_header = has_role or lexicon.QUESTION.matches(name) or lexicon.FORM.matches(name)
    return not name or is_header or _has_key_label(cells)


def _is_points_label(label: str) -> bool:
    return not _is_key_label(label) and (lexicon.POINTS.occurs_in(label) or lexicon.MAXIMUM.occurs_in(label))


def _is_version_label(label: str) -> bool:
    return lexicon.VERSION.occurs_in(label) or bool(re.search(r"\b[A-H]$", label))
