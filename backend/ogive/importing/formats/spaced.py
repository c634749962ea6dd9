"""Text whose cells are separated by whitespace."""

import csv
import re
from collections import Counter
from itertools import takewhile
from statistics import fmean, median

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing import thresholds
from ogive.importing.formats import delimited, strings
from ogive.importing.formats.table import Table
from ogive.importing.values import CellType, get_cell_type

DECIMAL = re.compile(r"-?\d\d?[.,]\d\d?|\d\.\d+e[-+]\d+|\d\.0+")
NAME_WORD = re.compile(r"(?![A-Z]+$|True$|False$|Q\d)[^\W\d]\D+")
RESPONSE_STRING = re.compile(r"[a-e01.*?_x9-]{5,}", re.IGNORECASE)


def has_spaced_cells(lines: list[str]) -> bool:
    """Return True if the sampled `lines` have a word per item, and False if a character per item."""
    rows = [line.split() for line in lines[len(lines) // 2 :]]
    cell_count = median(sum(map(_is_response_cell, row)) for row in rows)
    string_proportion = fmean(any(map(RESPONSE_STRING.fullmatch, row[1:])) for row in rows)
    return cell_count >= thresholds.MIN_SPACED_CELLS and (
        string_proportion < thresholds.MAX_STRING_LINE_PROPORTION or cell_count > thresholds.MAX_LABEL_CELLS
    )


def parse_undelimited(text: bytes) -> Table:
    """Parse UTF-8 `text` that has no separator other than whitespace."""
    lines = delimited.sample_lines(text)
    if not lines:
        raise InputError("The file is empty.")
    limits.check_line_count(line_count := text.count(b"\n"))
    head = text[: thresholds.SAMPLE_BYTES].decode(errors="ignore")
    if strings.END_OF_COMMANDS.search(head) or not has_spaced_cells(lines):
        return strings.parse_response_strings(text.decode())
    limits.check_table_size(line_count, max(len(line.split()) for line in lines[len(lines) // 2 :]))
    rows = [_join_name_words(_split_words(line)) for line in text.decode().split("\n")]
    _check_widths(rows)
    return delimited.parse_delimited("\n".join(map("\t".join, rows)).replace('"', "").encode(), "\t")


def _is_response_cell(word: str) -> bool:
    word = word.strip('"')
    is_short = len(word) <= thresholds.MAX_RESPONSE_CELL_LENGTH
    return is_short or get_cell_type(word) == CellType.VERDICT or bool(DECIMAL.fullmatch(word))


def _split_words(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    try:
        return next(csv.reader([line.strip()], delimiter=" ", skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(strings.NO_TABLE_MESSAGE) from error


def _join_name_words(cells: list[str]) -> list[str]:
    """Return `cells` with a leading name of several words as one cell."""
    name = list(takewhile(NAME_WORD.fullmatch, cells))
    precedes_responses = len(cells) > len(name) + 1 and _is_response_cell(cells[len(name)])
    return [" ".join(name), *cells[len(name) :]] if len(name) > 1 and precedes_responses else cells


def _check_widths(rows: list[list[str]]) -> None:
    """Raise `InputError` for a row of responses with another cell count: whitespace shows no empty cell."""
    first_width, *widths = [len(row) for row in rows if row]
    usual_width = widths[0] if len(widths) == 1 else Counter([first_width, *widths]).most_common(1)[0][0]
    min_cell_count = max(thresholds.MIN_SPACED_CELLS, thresholds.MIN_RESPONSE_PROPORTION * usual_width)
    for number, row in enumerate(rows[1:], 2):
        if len(row) != usual_width and sum(map(_is_response_cell, row)) > min_cell_count:
            raise InputError(f"Row {number:,} has {len(row)} cells, where the others have {usual_width}.")
