"""Tables as CSV and xlsx, in which users' text stays text."""

import codecs
from io import BytesIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import xlsxturbo

# A spreadsheet runs a CSV cell that starts like a formula. A signed number is harmless, and may be an ID.
_FORMULA_START = r"^(\s*[=@+\-]|[\t\r])"
_SIGNED_NUMBER = r"^[+\-][0-9.]*$"
_MAX_CELL_LENGTH = 32_767  # Excel's limit
_MAX_SHEET_ROWS = 2**20 - 1  # Excel's limit, less the header
_TEXT_COLUMN_WIDTH = 24
_NUMBER_COLUMN_WIDTH = 10


def to_csv(table: pd.DataFrame, *, for_excel: bool = False) -> bytes:
    """Return UTF-8 CSV. `for_excel` adds the byte-order mark that Excel needs and other programs misread."""
    columns = pa.Table.from_pandas(table, preserve_index=False).columns
    escaped = pa.table([escape_formulas(column) for column in columns], names=list(table.columns))
    buffer = BytesIO()
    pyarrow.csv.write_csv(escaped, buffer, pyarrow.csv.WriteOptions(quoting_header="none"))
    content = buffer.getvalue()
    return codecs.BOM_UTF8 + content if for_excel and not content.isascii() else content


def escape_formulas(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Prefix an apostrophe to each text that a spreadsheet would evaluate as a formula."""
    if column.type not in (pa.string(), pa.large_string()):
        return column
    is_formula = pc.and_not(
        *(pc.match_substring_regex(column, pattern) for pattern in (_FORMULA_START, _SIGNED_NUMBER))
    )
    return pc.if_else(is_formula, pc.utf8_replace_slice(column, 0, 0, "'"), column)


def to_xlsx(table: pd.DataFrame, sheet_name: str) -> bytes:
    """Return a workbook. A table with more rows than a sheet holds continues on numbered sheets."""
    text_columns = {
        name: column.str.slice(stop=_MAX_CELL_LENGTH) for name, column in table.select_dtypes("str").items()
    }
    table = table.assign(**text_columns)
    sheets = [
        (table.iloc[start : start + _MAX_SHEET_ROWS], f"{sheet_name} {number}" if start else sheet_name)
        for number, start in enumerate(range(0, max(len(table), 1), _MAX_SHEET_ROWS), 1)
    ]
    buffer = BytesIO()
    xlsxturbo.dfs_to_xlsx(
        [*sheets],
        buffer,
        header_format={"bold": True},
        freeze_panes=True,
        column_widths={
            index: max(len(name) + 2, _TEXT_COLUMN_WIDTH if name in text_columns else _NUMBER_COLUMN_WIDTH)
            for index, name in enumerate(table)
        },
        constant_memory=True,
    )
    return buffer.getvalue()
