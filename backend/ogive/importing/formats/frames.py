"""DataFrames and arrays."""

from typing import Any

import numpy as np
import pandas as pd

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing.formats.convert import factorize_cells, list_frame_columns
from ogive.importing.formats.table import Column, Table


def build_frame_table(source: Any) -> Table:
    """Return the table of `source`. Its first row holds the headers, which are empty for an array."""
    try:
        frame = pd.DataFrame(source)
    except (TypeError, ValueError) as error:
        raise InputError("The data must be a file's path, a DataFrame or a two-dimensional array.") from error
    if frame.empty:
        raise InputError("The table is empty.")
    limits.check_table_size(*frame.shape)

    return Table([_build_column(header, cells) for header, cells in list_frame_columns(frame)])


def _build_column(header: str, cells: Any) -> Column:
    try:
        codes, texts = factorize_cells(cells)
    except TypeError as error:
        raise InputError(
            f"The column “{header}” holds lists or tables. Each cell must be one value."
        ) from error
    return Column.from_codes(np.append(len(texts), codes), [*texts, header])
