"""Delimited text: separator detection and parsing."""

import contextlib
import re
import threading
from collections import Counter
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing import thresholds
from ogive.importing.formats.table import Column, Table, convert_arrow_columns

SEPARATORS = ",;\t|"
QUOTED_CELL = re.compile(r'(?<![^,;\t|\n])"(?:[^"]|"")*+"(?![^,;\t|\n])')
LONG_CELL = re.compile(r"[^,;\t|]{40,}")
CELL_PLACEHOLDER = "text"
BLANK_LINE_MARKER = b"\x1f"
SCAN_CHUNK_BYTES = 2**18
# clevercsv changes the csv module's global field size limit during detection.
_detection_lock = threading.Lock()
# By row index: the cell count and text of each line whose cell count is not the usual one.
IrregularLines = dict[int, tuple[int, str]]


def sample_lines(text: bytes) -> list[str]:
    """Return the first non-blank lines, with a placeholder for each quoted cell."""
    head = text[: thresholds.SAMPLE_BYTES].decode(errors="ignore")
    lines = (QUOTED_CELL.sub(CELL_PLACEHOLDER, head) if '"' in head else head).split("\n")
    complete = lines if len(text) <= thresholds.SAMPLE_BYTES or len(lines) == 1 else lines[:-1]
    return list(islice(filter(str.strip, complete), thresholds.SAMPLE_LINES))


def unquote_lines(text: bytes) -> bytes:
    """Undo the quoting of whole lines, which a spreadsheet writes if it expected another separator."""
    lines = sample_lines(text)
    if lines.count(CELL_PLACEHOLDER) <= len(lines) / 2 or not text.rstrip().endswith(b'"'):
        return text
    return re.sub(rb'(?m)^"(.*)"$', rb"\1", text).replace(b'""', b'"')


def find_frequent_separators(lines: list[str], candidates: str = SEPARATORS) -> list[str]:
    """Return the `candidates` that occur in more of `lines` than a comma in a title or name would."""
    min_count = max(1, thresholds.MIN_SEPARATOR_PROPORTION * len(lines))
    return [separator for separator in candidates if sum(separator in line for line in lines) >= min_count]


def find_separator(text: bytes, candidates: str = SEPARATORS) -> str:
    """Return the separator of `text`, or a space if it is none of `candidates`."""
    lines = sample_lines(text)
    frequent = find_frequent_separators(lines, candidates)
    if len(frequent) <= 1:
        return "".join(frequent) or " "
    import clevercsv  # Its import takes longer than reading most files.

    # Detection time grows with the sample, while long cells and further lines add no evidence.
    lines = [LONG_CELL.sub(CELL_PLACEHOLDER, line)[: thresholds.DIALECT_LINE_LENGTH] for line in lines]
    line_count = max(thresholds.MIN_DIALECT_LINES, thresholds.DIALECT_BYTES // max(map(len, lines)))
    sample = "\n".join(lines[:line_count]).replace('"', "")
    with _detection_lock:
        dialect = clevercsv.Detector().detect(sample, frequent, method="consistency")
    return (dialect and dialect.delimiter) or " "


def parse_delimited(text: bytes, separator: str, is_complete: bool = False) -> Table:
    """Parse UTF-8 `text`. `is_complete` declares that it cannot have been truncated."""
    is_complete = is_complete or text.endswith(b"\n")
    line_counts_by_width = Counter(line.count(separator) + 1 for line in sample_lines(text))
    if not line_counts_by_width:
        raise InputError("The file is empty.")
    usual_width = max(line_counts_by_width, key=lambda width: (width > 1, line_counts_by_width[width], width))
    line_count, has_blank_lines = _count_lines(text)
    limits.check_table_size(line_count, usual_width)
    if _excludes_long_layout(text, separator, usual_width):
        limits.check_line_count(line_count // 2 if has_blank_lines else line_count)
    if has_blank_lines:
        # Arrow skips blank lines, which would shift the row numbers.
        marker = b"\n" + BLANK_LINE_MARKER + b"\n"
        text = (b"\n" + text.rstrip(b"\n") + b"\n").replace(b"\n\n", marker).replace(b"\n\n", marker)[1:]

    regular, irregular = _read_rows(text, separator, usual_width)
    _check_last_line(irregular, regular.num_rows + len(irregular), usual_width, is_complete)
    columns = convert_arrow_columns(regular.columns)
    if irregular:
        columns = _insert_irregular_lines(columns, irregular, separator)
    padding = BLANK_LINE_MARKER.decode() + " "
    widths = {row: width if line.strip(padding) else 0 for row, (width, line) in irregular.items()}
    return Table(columns, widths, usual_width)


def _insert_irregular_lines(columns: list[Column], irregular: IrregularLines, separator: str) -> list[Column]:
    """Return `columns` with the `irregular` lines in their rows, all padded to the widest line."""
    width = max(len(columns), *(line_width for line_width, _ in irregular.values()))
    regular_count = len(columns[0])
    limits.check_table_size(regular_count + len(irregular), width)
    text = "".join(line + separator * (width - line_width) + "\n" for line_width, line in irregular.values())
    padded, _ = _read_rows(text.encode(), separator, width)
    if padded.num_rows != len(irregular):  # An open quotation mark absorbed the padding.
        raise InputError(f"A quotation mark in row {max(irregular) + 1:,} is never closed.")
    is_irregular = np.zeros(regular_count + len(irregular), bool)
    is_irregular[list(irregular)] = True
    file_order = np.argsort(np.argsort(is_irregular, kind="stable"))
    columns = columns + [Column.create_empty(regular_count)] * (width - len(columns))
    pairs = zip(columns, convert_arrow_columns(padded.columns), strict=True)
    return [Column.concatenate(pair).take(file_order) for pair in pairs]


def _excludes_long_layout(text: bytes, separator: str, width: int) -> bool:
    """Return True if `text` cannot have a row per response: too few columns, or no multi-character ID."""
    last_lines = text[-thresholds.DIALECT_BYTES :].split(b"\n")[1:]
    cells = (cell for line in last_lines for cell in line.split(separator.encode()))
    return width < thresholds.MIN_LONG_LAYOUT_COLUMNS or all(len(cell) <= 1 for cell in cells)


def _count_lines(text: bytes) -> tuple[int, bool]:
    """Return the line count and whether any line is blank; faster than `bytes.count` and `in`."""
    line_count, has_blank_lines = 0, text.startswith(b"\n")
    for start in range(0, len(text), SCAN_CHUNK_BYTES):
        is_newline = np.frombuffer(text, np.uint8)[start : start + SCAN_CHUNK_BYTES + 1] == ord("\n")
        line_count += int(np.count_nonzero(is_newline[:SCAN_CHUNK_BYTES]))
        has_blank_lines |= bool((is_newline[1:] & is_newline[:-1]).any())
    return line_count, has_blank_lines


def _read_rows(text: bytes, separator: str, width: int) -> tuple[pa.Table, IrregularLines]:
    """Return the lines that have `width` cells as a table, and the other lines."""
    names = [str(index) for index in range(width)]
    irregular: IrregularLines = {}

    def record_irregular_line(row: arrow_csv.InvalidRow) -> str:
        irregular[row.number - 1] = (row.actual_columns, row.text)
        return "skip" if len(irregular) <= 2 * limits.MAX_LINES else "error"

    # The threaded reader is faster, but does not report row numbers.
    for handler in (None, record_irregular_line):
        # Each block has a fixed cost per column.
        block_size = max(4 if handler else 1, width // 100) << 20
        with contextlib.suppress(pa.ArrowInvalid):
            table = arrow_csv.read_csv(
                pa.BufferReader(text if text.endswith(b"\n") else text + b"\n"),
                arrow_csv.ReadOptions(
                    use_threads=not handler and len(text) > block_size,
                    column_names=names,
                    block_size=block_size,
                ),
                arrow_csv.ParseOptions(
                    delimiter=separator, newlines_in_values=b'"' in text, invalid_row_handler=handler
                ),
                arrow_csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.string())),
            )
            return table, irregular
    raise InputError(
        "The text does not form a table: a quotation mark is never closed, or its lines have no common shape."
    )


def _check_last_line(irregular: IrregularLines, row_count: int, usual_width: int, is_complete: bool) -> None:
    """Raise `InputError` if the last line shows that the file is truncated."""
    if row_count - 1 not in irregular:
        return
    width, line = irregular[row_count - 1]
    if line.count('"') % 2 and ("\n" in line or not is_complete):
        raise InputError(f"A quotation mark in row {row_count:,} is never closed. The file may be cut off.")
    is_footnote = width <= thresholds.MAX_FOOTNOTE_CELLS and line.count(" ") >= thresholds.MIN_FOOTNOTE_SPACES
    previous_rows = range(max(1, row_count - thresholds.TRUNCATION_CONTEXT_ROWS), row_count - 1)
    is_only_irregular = bool(previous_rows) and irregular.keys().isdisjoint(previous_rows)
    if not is_complete and width < usual_width and is_only_irregular and not is_footnote:
        raise InputError(
            f"The file seems cut off: its last row, {row_count:,}, stops after {width} of {usual_width} "
            "cells. Export it again, or complete that row."
        )
