"""Dictionary-encoded text: a column, a table of columns, and a block of cells with one dictionary."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product, zip_longest
from operator import itemgetter
from typing import Any, Self

import numpy as np
import pyarrow as pa

from ogive.data.matrix import TEXT

Rows = np.ndarray | slice
PADDING = " \t\r\n\x1a\x1f\xa0\u200b\u200e\u200f\u202f\u3000\ufeff"
# Exporters write ="007" or '007 to keep a spreadsheet from converting the text to a number.
GUARDED_TEXT = re.compile(r"""^="(.*)"$|^'([-+=@].*|\d+)$""")
# Sizes at which another algorithm is faster. None of them changes a result.
SMALL_DICTIONARY_SIZE, BYTE_VALUES, LONG_COLUMN_LENGTH, CHUNK_CELLS = 12, 256, 2000, 2**20


@dataclass(eq=False)
class Column:
    codes: np.ndarray  # [row]: an index into `values`
    values: np.ndarray  # distinct `str` objects; the first is always ""

    @classmethod
    def from_codes(cls, codes: np.ndarray, values: Iterable[str]) -> Self:
        """Build a column from indices into `values`, which may be padded or repeated."""
        texts = [text.strip(PADDING) for text in values]
        joined = "".join(texts)
        if "\0" in joined:
            texts = [text.replace("\0", "") for text in texts]
        if not joined.isascii():
            texts = [unicodedata.normalize("NFC", text).replace("\xa0", " ") for text in texts]
        if '="' in joined or "'" in joined:
            texts = [GUARDED_TEXT.sub(r"\1\2", text) if text[:1] in "='" else text for text in texts]
        distinct = ["", *texts]
        recode = np.arange(len(distinct))
        if len({*distinct}) < len(distinct):
            recode, distinct = _factorize_texts(distinct)
        return cls(
            look_up(recode[1:].astype(np.min_scalar_type(len(distinct))), codes), np.array(distinct, object)
        )

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> Self:
        return cls.from_codes(*_factorize_texts(texts))

    @classmethod
    def from_arrow(cls, texts: pa.ChunkedArray) -> Self:
        """Build a column from a `string` array without nulls."""
        if len(texts) < LONG_COLUMN_LENGTH or texts.nbytes - 4 * len(texts) > 1.5 * len(texts):
            return cls.from_codes(*_encode_dictionary(texts))
        # Most cells have one character. Only the others need hashing.
        characters, long_rows = _extract_characters(texts)
        short = cls.from_characters(characters)
        if not len(long_rows):
            return short
        long_codes, long_values = (
            _encode_dictionary(texts.take(long_rows))
            if len(long_rows) > SMALL_DICTIONARY_SIZE
            else (np.arange(len(long_rows)), [texts[row].as_py() for row in long_rows.tolist()])
        )
        codes = short.codes.astype(np.min_scalar_type(len(short.values) + len(long_values)))
        codes[long_rows] = long_codes + len(short.values)
        return cls.from_codes(codes, short.values.tolist() + long_values)

    @classmethod
    def from_characters(cls, characters: bytes) -> Self:
        """Build a column with one ASCII character in each cell."""
        used = [code for code in range(ord("!"), 127) if code in characters]
        recode = bytearray(BYTE_VALUES)
        for index, code in enumerate(used, 1):
            recode[code] = index
        return cls(
            np.frombuffer(characters.translate(recode), np.uint8), np.array(["", *map(chr, used)], object)
        )

    @classmethod
    def create_empty(cls, row_count: int) -> Self:
        return cls(np.zeros(row_count, np.uint8), np.array([""], object))

    @classmethod
    def concatenate(cls, columns: Sequence[Column]) -> Self:
        sizes = [len(column.values) for column in columns]
        offsets = np.cumsum([0, *sizes[:-1]]).astype(np.min_scalar_type(sum(sizes)))
        codes = np.repeat(offsets, [*map(len, columns)]) + np.concatenate(
            [column.codes for column in columns]
        )
        values = np.concatenate([column.values for column in columns])
        is_used = np.zeros(len(values), bool)
        is_used[codes] = True
        recode, distinct = _factorize_texts(["", *np.where(is_used, values, "").tolist()])
        return cls(
            look_up(recode[1:].astype(np.min_scalar_type(len(distinct))), codes), np.array(distinct, object)
        )

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return self.values[self.codes[row]]

    @cached_property
    def counts(self) -> np.ndarray:
        return _count_codes(self.codes, len(self.values))

    @cached_property
    def filled_count(self) -> int:
        return len(self) - int(self.counts[0])

    @cached_property
    def distinct_count(self) -> int:
        return int(np.count_nonzero(self.counts[1:]))

    def take(self, rows: Rows) -> Column:
        return Column(self.codes[rows], self.values)

    def compact(self) -> Column:
        """Return the column without the values that no row holds."""
        used, codes = np.unique(np.append(0, self.codes), return_inverse=True)
        return Column(codes[1:].astype(np.min_scalar_type(len(used))), self.values[used])

    def map_texts(self, function: Callable[[str], str]) -> Column:
        return Column.from_codes(self.codes, map(function, self.values.tolist()))

    def replace_cells(self, rows: int | np.ndarray, text: str) -> Column:
        codes = self.codes.astype(np.int32)
        codes[rows] = len(self.values)
        return Column.from_codes(codes, [*self.values.tolist(), text])

    def get_texts(self) -> np.ndarray:
        return self.values[self.codes].astype(TEXT)

    def count_texts(self, max_count: int) -> dict[str, int]:
        """Return the `max_count` most frequent texts of filled cells, with their counts."""
        if len(self.values) <= SMALL_DICTIONARY_SIZE:
            pairs = [*zip(self.values.tolist(), self.counts.tolist(), strict=True)][1:]
            return dict(sorted(filter(itemgetter(1), pairs), key=itemgetter(1), reverse=True)[:max_count])
        order = np.argsort(-self.counts[1:], kind="stable")[: min(max_count, self.distinct_count)] + 1
        return dict(zip(self.values[order].tolist(), self.counts[order].tolist(), strict=True))

    def map(self, function: Callable[[str], Any], dtype: Any = float) -> np.ndarray:
        """Return `function(text)` for each row, calling it once per distinct text."""
        used = np.flatnonzero(self.counts)
        results = np.zeros(len(self.values), dtype)
        results[used] = [function(text) for text in self.values[used].tolist()]
        return results.take(self.codes)


@dataclass(frozen=True, eq=False)
class Block:
    """Cells with one dictionary, for operations on thousands of columns at once."""

    codes: np.ndarray  # [column, row]: an index into `values`
    values: np.ndarray  # as in `Column`

    @classmethod
    def from_cells(cls, cells: Column, column_count: int) -> Self:
        """Build a block from `cells` in column-major order."""
        return cls(cells.codes.reshape(column_count, -1), cells.values)

    @classmethod
    def from_columns(cls, columns: Sequence[Column]) -> Self:
        compacted = [c.compact() if len(c.values) > len(c) + BYTE_VALUES else c for c in columns]
        return cls.from_cells(Column.concatenate(compacted), len(columns))

    def transpose(self) -> Block:
        return Block(self.codes.T, self.values)

    def split_columns(self) -> list[Column]:
        """Return the columns, each with a dictionary of only its own texts."""
        columns, size = [], len(self.values)
        step = max(1, CHUNK_CELLS // (self.codes.shape[1] + 1))
        for start in range(0, len(self.codes), step):
            keys = np.pad(self.codes[start : start + step], ((0, 0), (1, 0))).astype(np.int64, order="C")
            keys += size * np.arange(len(keys))[:, None]
            # Numbered by first appearance, each column's texts are consecutive and start with "".
            indices, distinct = _factorize_integers(keys.ravel())
            indices, values = indices.reshape(keys.shape), self.values[distinct % size]
            bounds = [*indices[:, 0].tolist(), len(values)]
            codes = indices[:, 1:] - indices[:, :1]
            for wide, narrow, first, end in zip(
                codes, codes.astype(np.uint8), bounds, bounds[1:], strict=False
            ):
                columns.append(
                    Column(narrow if end - first < BYTE_VALUES else wide.astype(np.uint32), values[first:end])
                )
        return columns


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    widths: dict[int, int] = field(default_factory=dict)
    """The cell count of each line of a text file that differs from `usual_width`; 0 for a blank line."""
    usual_width: int = 0

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]]) -> Self:
        cells = Column.from_texts(text for column in zip_longest(*rows, fillvalue="") for text in column)
        columns = Block.from_cells(cells, max(map(len, rows))).split_columns()
        return cls(columns, {index: 0 for index, row in enumerate(rows) if not row})

    @property
    def row_count(self) -> int:
        return len(self.columns[0])

    @cached_property
    def filled_counts(self) -> np.ndarray:
        """[row]: the number of filled cells."""
        total = np.zeros(self.row_count, np.min_scalar_type(2 * len(self.columns) + BYTE_VALUES))
        for column in self.columns:
            total += column.codes != 0
        return total

    def get_row(self, index: int) -> list[str]:
        return [column.values[column.codes[index]] for column in self.columns]

    def take_block(self, rows: Rows) -> Block:
        return Block.from_columns([column.take(rows) for column in self.columns])

    def transpose(self, first_row: int) -> Table:
        """Return a table whose columns are the filled rows from `first_row` on."""
        rows = np.flatnonzero(self.filled_counts[first_row:]) + first_row
        return Table(self.take_block(rows).transpose().split_columns())


def convert_arrow_columns(columns: Sequence[pa.ChunkedArray]) -> list[Column]:
    """Convert `string` arrays of equal length without nulls. Short ones are encoded in one pass."""
    if not 0 < len(columns[0]) < LONG_COLUMN_LENGTH:
        return [*map(Column.from_arrow, columns)]
    cells = pa.chunked_array([pa.concat_arrays([chunk for column in columns for chunk in column.chunks])])
    return Block.from_cells(Column.from_arrow(cells), len(columns)).split_columns()


def look_up(table: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Return `table[codes]` for one-dimensional `codes`; several times faster where both hold bytes."""
    if table.itemsize == codes.itemsize == 1 and len(table) <= BYTE_VALUES:
        return np.frombuffer(codes.tobytes().translate(table.tobytes().ljust(BYTE_VALUES)), table.dtype)
    return table.take(codes)


def factorize_rows(columns: Sequence[Column | np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct rows by first appearance. Return each row's number and each number's first row."""
    row_count = len(columns[0])
    joint, size = np.zeros(1, np.int64), 1
    for column in columns:
        codes = column.codes if isinstance(column, Column) else column
        span = int(codes.max()) + 1
        joint = joint * span + codes if size > 1 else codes.astype(np.int64)
        size *= span
        if size > 4 * row_count + 1000:
            indices, distinct = _factorize_integers(joint)
            joint, size = indices.astype(np.int64), len(distinct)
    rows = np.arange(row_count, dtype=np.int32)
    first_rows = np.full(size, row_count, np.int32)
    np.minimum.at(first_rows, joint, rows)
    first_rows = np.sort(first_rows[first_rows < row_count])
    numbers = np.empty(size, np.int64)
    numbers[joint[first_rows]] = rows[: len(first_rows)]
    return numbers.take(joint), first_rows


def cross_tabulate(columns: Sequence[Column]) -> tuple[np.ndarray, np.ndarray, list[tuple[str, ...]]]:
    """Return the index of each row's combination of cells, and each combination's count and texts."""
    if len(columns) > 1 and math.prod(len(column.values) for column in columns) > SMALL_DICTIONARY_SIZE:
        index, first_rows = factorize_rows(columns)
        texts = zip(*(column.values[column.codes[first_rows]].tolist() for column in columns), strict=True)
        return index.astype(np.min_scalar_type(len(first_rows))), np.bincount(index), [*texts]
    index = columns[0].codes
    for column in columns[1:]:
        index = index * len(column.values) + column.codes
    possible = [*product(*(column.values.tolist() for column in columns))]
    counts = _count_codes(index, len(possible)) if columns[1:] else columns[0].counts
    unused = ("",) * len(columns)
    return index, counts, [texts if count else unused for texts, count in zip(possible, counts, strict=True)]


def _count_codes(codes: np.ndarray, size: int) -> np.ndarray:
    if size <= SMALL_DICTIONARY_SIZE and len(codes) > LONG_COLUMN_LENGTH:
        return np.array([np.count_nonzero(codes == code) for code in range(size)])
    return np.bincount(codes, minlength=size)


def _factorize_texts(texts: Iterable[str]) -> tuple[np.ndarray, list[str]]:
    indices: dict[str, int] = {}
    return np.array([indices.setdefault(text, len(indices)) for text in texts], np.intp), [*indices]


def _factorize_integers(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    encoded = pa.Array.from_buffers(pa.int64(), len(keys), [None, pa.py_buffer(keys)]).dictionary_encode()
    # `to_numpy` would import pandas, which takes longer than reading most files.
    return np.from_dlpack(encoded.indices), np.from_dlpack(encoded.dictionary)


def _encode_dictionary(texts: pa.ChunkedArray) -> tuple[np.ndarray, list[str]]:
    if not len(texts):
        return np.zeros(0, np.uint8), []
    encoded = texts.dictionary_encode().combine_chunks()
    return np.from_dlpack(encoded.indices), encoded.dictionary.to_pylist()


def _extract_characters(texts: pa.ChunkedArray) -> tuple[bytes, np.ndarray]:
    """Return each cell's single character, or a space, and the rows whose cells are longer."""
    parts, long_rows, start = [], [], 0
    for chunk in texts.chunks:
        _, offsets, data = chunk.buffers()
        ends = np.frombuffer(offsets, np.int32, len(chunk) + 1, 4 * chunk.offset)
        lengths = ends[1:] - ends[:-1]
        cells = np.frombuffer(data or b"", np.uint8)[ends[0] : ends[-1]]
        if (has_other_length := lengths != 1).any():
            cells = np.append(cells, np.uint8(0)).take(ends[:-1] - ends[0])
            cells[has_other_length] = ord(" ")
            long_rows.append(np.flatnonzero(lengths > 1) + start)
        parts.append(cells)
        start += len(chunk)
    return b"".join(parts), np.concatenate([np.zeros(0, int), *long_rows])
