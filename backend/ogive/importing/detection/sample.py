"""A bounded sample of a table's rows and columns, so that row detection costs the same at any size."""

import numpy as np

from ogive.importing import thresholds as th
from ogive.importing.formats.table import Column, Table
from ogive.importing.values import get_cell_type, parse_number


class Sample:
    """The first and last of `rows` and about `row_count` between them, in the table's outer columns."""

    def __init__(self, table: Table, rows: np.ndarray, row_count: int) -> None:
        width, edge = len(table.columns), 2 * th.SEARCHED_ROWS
        self.indices = [
            *range(min(width, th.SAMPLE_COLUMNS)),
            *range(max(th.SAMPLE_COLUMNS, width - th.EDGE_ROWS), width),
        ]
        self.table = Table([table.columns[index] for index in self.indices])
        self.rows = np.unique(
            np.concatenate([rows[:edge], rows[:: max(1, len(rows) // row_count)], rows[-th.SEARCHED_ROWS :]])
        )
        self.block = self.table.take_block(self.rows)
        self.cells = Column(self.block.codes.ravel(), self.block.values)  # column-major
        self.types = self.reshape(self.cells.map(get_cell_type, np.int8))
        self.numbers = self.reshape(self.cells.map(parse_number))

    def reshape(self, cell_values: np.ndarray) -> np.ndarray:
        """Return a value for each of `cells` as [sampled row, sampled column]."""
        return cell_values.reshape(len(self.indices), -1).T
