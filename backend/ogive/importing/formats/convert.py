"""A program that converts a binary file on standard input to CSV text by sheet name.

The libraries that read these formats allocate whole tables, and a small file can make them exhaust memory.
This program runs them under a memory limit, so that only its own process fails. It imports nothing of Ogive.
"""

import contextlib
import csv
import io
import marshal
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

MEMORY_LIMIT_BYTES = 2 << 30
BATCH_CELLS = 10_000_000
EXIT_DAMAGED, EXIT_TOO_LARGE = 3, 4
Rows = Iterable[Iterable[str]]
Sheets = Iterator[tuple[str, Rows]]


def format_cell(cell: object) -> str:
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.15g}"
    return "" if cell is None else str(cell).upper() if isinstance(cell, bool) else str(cell)


def list_frame_columns(frame: Any) -> list[tuple[str, Any]]:
    """Return the header and cells of each column. An index with a name or with labels comes first."""
    import pandas as pd

    is_unnamed = list(frame.columns) == list(range(frame.shape[1]))
    columns = [("" if is_unnamed else name, cells) for name, cells in frame.items()]
    index = frame.index
    if any(index.names) or not pd.api.types.is_integer_dtype(index):
        columns[:0] = [(name or "id", index.get_level_values(i)) for i, name in enumerate(index.names)]
    return [(" ".join(map(str, name)) if isinstance(name, tuple) else str(name), c) for name, c in columns]


def factorize_cells(cells: Any) -> tuple[Any, list[str]]:
    """Return the index of each of the pandas `cells` in a list of texts, whose first is for missing cells."""
    codes, values = cells.factorize()
    return codes + 1, ["", *map(format_cell, values.tolist())]


def _format_frames(frames: Iterable[Any]) -> Rows:
    """Yield the header and the rows of consecutive `frames`."""
    import numpy as np

    for number, frame in enumerate(frames):
        headers, columns = zip(*list_frame_columns(frame), strict=True)
        if not number:
            yield headers
        factorized = map(factorize_cells, map(_replace_ordered_labels, columns))
        yield from zip(*(np.array(texts, object)[codes] for codes, texts in factorized), strict=True)


def _replace_ordered_labels(cells: Any) -> Any:
    """Return an ordered factor whose levels are words as codes from 1, as SPSS stores labelled values."""
    if not getattr(cells.dtype, "ordered", False):
        return cells
    levels = [*map(str, cells.dtype.categories)]
    has_words = any(len(level) > 1 and any(map(str.isalpha, level)) for level in levels)
    return type(cells)(cells.array.rename_categories(range(1, len(levels) + 1))) if has_words else cells


def _check_shape(row_count: int, column_count: int, max_cells: int) -> None:
    if row_count * column_count > max_cells:
        raise MemoryError


def read_workbook(file: io.BytesIO, max_cells: int) -> Sheets:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(file)
    for metadata in workbook.sheets_metadata:
        if metadata.typ == SheetTypeEnum.WorkSheet and metadata.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(metadata.name, load_merged_cells=False)
            _check_shape(sheet.total_height, sheet.total_width, max_cells)
            if sheet.height:
                yield metadata.name, (map(format_cell, row) for row in sheet.iter_rows())


def read_labelled(function_name: str, file: io.BytesIO, max_cells: int) -> Sheets:
    """Read an SPSS or Stata file. Labelled values keep their codes, and declared missing values are blank."""
    import pyreadstat

    def read_columns(**options: Any) -> tuple[dict[str, Sequence[object]], Any]:
        return getattr(pyreadstat, function_name)(
            io.BytesIO(file.getvalue()), output_format="dict", **options
        )

    _, metadata = read_columns(metadataonly=True)
    names = metadata.column_names
    _check_shape(metadata.number_rows or 0, len(names), max_cells)
    batch_size = max(1, BATCH_CELLS // len(names))

    def iterate_rows() -> Rows:
        yield names
        for start in range(0, metadata.number_rows or max_cells, batch_size):
            columns, _ = read_columns(row_offset=start, row_limit=batch_size)
            yield from zip(*(map(format_cell, columns[name]) for name in names), strict=True)
            if len(columns[names[0]]) < batch_size:
                return

    yield "", iterate_rows()


def read_parquet(file: io.BytesIO, max_cells: int) -> Sheets:
    from pyarrow.parquet import ParquetFile

    parquet = ParquetFile(file, pre_buffer=False)
    _check_shape(parquet.metadata.num_rows, parquet.metadata.num_columns, max_cells)
    batches = parquet.iter_batches(max(1, BATCH_CELLS // parquet.metadata.num_columns), use_threads=False)
    yield (
        "",
        _format_frames(batch.to_pandas(integer_object_nulls=True, use_threads=False) for batch in batches),
    )


def read_r(file: io.BytesIO, max_cells: int) -> Sheets:
    """Read the data frames and matrices of an uncompressed rds or rda file, also from named lists."""
    import rdata

    parsed = rdata.parser.parse_file(file)
    constructors = {
        **rdata.conversion.DEFAULT_CLASS_MAP,
        "haven_labelled_spss": mask_declared_missing,
        "data.frame": build_r_frames,
    }
    # Files from before R 3.6 do not declare their encoding.
    value = rdata.conversion.convert(parsed, constructors, default_encoding=parsed.extra.encoding or "utf-8")
    for name, frame in _find_frames(value):
        _check_shape(len(frame), frame.shape[1], max_cells)
        yield name, _format_frames([frame])


def build_r_frames(columns: Any, attributes: Mapping[str, Any]) -> Any:
    """Return a data frame; or, if some columns are matrices, each of them after the other columns."""
    from rdata.conversion import DEFAULT_CLASS_MAP

    build_frame = DEFAULT_CLASS_MAP["data.frame"]
    matrices = dict(_find_frames(columns))
    if not matrices:
        return build_frame(columns, attributes)
    others = {name: cells for name, cells in columns.items() if name not in matrices}
    return {
        name: build_frame(
            others | {f"{name}.{key}": cells.array for key, cells in matrix.items()}, attributes
        )
        for name, matrix in matrices.items()
    }


def mask_declared_missing(values: Any, attributes: Mapping[str, Any]) -> Any:
    import numpy as np

    is_missing = np.isin(values, attributes.get("na_values", []))
    if "na_range" in attributes:
        is_missing |= (values >= attributes["na_range"][0]) & (values <= attributes["na_range"][1])
    if values.dtype.kind in "if":
        return np.where(is_missing | np.ma.getmaskarray(values), np.nan, values)
    return np.where(is_missing, "", values)


def _find_frames(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    import pandas as pd

    if isinstance(value, dict):
        yield from chain.from_iterable(_find_frames(v, f"{name}${k}".lstrip("$")) for k, v in value.items())
    else:
        match getattr(value, "shape", None):
            case (_, _):
                yield (
                    name,
                    value.to_pandas().rename_axis(None) if hasattr(value, "coords") else pd.DataFrame(value),
                )


READERS = {
    "workbook": read_workbook,
    "SPSS file": partial(read_labelled, "read_sav"),
    "Stata file": partial(read_labelled, "read_dta"),
    "Parquet file": read_parquet,
    "R file": read_r,
}


def convert_file(content: bytes, kind: str, max_cells: int, max_bytes: int) -> dict[str, bytes]:
    sheets = {}
    for name, rows in READERS[kind](io.BytesIO(content), max_cells):  # type: ignore[operator]
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        for row in rows:
            max_bytes -= writer.writerow(row)
            if max_bytes < 0:
                raise MemoryError
        sheets[name] = text.getvalue().encode(errors="replace")
    return sheets


if __name__ == "__main__":
    # Windows has no such limit, and a lower one may be in force already.
    with contextlib.suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))
    try:
        converted = convert_file(sys.stdin.buffer.read(), sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
        sys.stdout.buffer.write(marshal.dumps(converted))
    except MemoryError:
        sys.exit(EXIT_TOO_LARGE)
    except Exception as error:
        sys.exit(EXIT_TOO_LARGE if "Cell limit exceeded" in str(error) else EXIT_DAMAGED)
