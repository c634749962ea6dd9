"""The table that is chosen from a file, with the reading and key that apply to it."""

from dataclasses import dataclass

from ogive.importing.formats.sources import Sheet
from ogive.importing.grid import Grid
from ogive.importing.keys.parsing import Key
from ogive.schemas.reading import Reading


@dataclass(frozen=True)
class LoadedSheet:
    grid: Grid
    reading: Reading
    key: Key | None
    sheets: list[str]
    keeps_empty_rows: bool = False
    key_sheet: Sheet | None = None
    """Where the key seems to be, if none was given."""
