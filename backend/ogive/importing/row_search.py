"""Searches and pages all rows of a file's table, of which a preview has only a few."""

import unicodedata
from functools import reduce

import numpy as np

from ogive.importing.formats.table import Column
from ogive.importing.notes import Notes, truncate
from ogive.importing.sheets import open_file
from ogive.importing.thresholds import PREVIEW_COLUMNS
from ogive.schemas.reading import PreviewRow, Reading

_MAX_CELL_LENGTH = 60


def fold_for_search(text: str) -> str:
    """Return `text` without case and accents."""
    if text.isascii():
        return text.lower()
    return "".join(
        each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each)
    ).casefold()


def _find_word(columns: list[Column], word: str) -> np.ndarray:
    """Return, for each row, whether one of `columns` contains `word`."""
    matches = (column.map(lambda text: word in fold_for_search(text), bool) for column in columns)
    return reduce(np.logical_or, matches)


def search_rows(
    content: bytes, reading: Reading, search: str, offset: int, limit: int
) -> tuple[list[PreviewRow], int]:
    """Return one page of the non-empty rows that hold every word of `search`, and their total count."""
    grid = open_file(content, reading, None, Notes()).grid
    is_match = grid.table.filled_counts > 0
    # Answers would match a short search in nearly every row.
    columns = [
        grid.table.columns[profile.index]
        for profile in grid.profiles
        if grid.columns[profile.index].role not in ("response", "points", "key", "maximum", "total")
    ] or grid.table.columns
    for word in fold_for_search(search).replace(",", " ").split():
        is_match &= _find_word(columns, word)
    rows = np.flatnonzero(is_match)
    page = [
        PreviewRow(
            number=row + 1,
            role="header" if row in grid.header_rows else grid.rows.get(row, "student"),
            cells=[
                truncate(column[row], _MAX_CELL_LENGTH) for column in grid.table.columns[:PREVIEW_COLUMNS]
            ],
        )
        for row in rows[offset : offset + limit].tolist()
    ]
    return page, len(rows)
