"""Persons' IDs, names and groups in Arrow format, in which a million rows are searched without parsing."""

import numpy as np
import pyarrow as pa

from ogive.data.arrays import StudentScores
from ogive.data.groups import NOT_GIVEN


def pack_identities(
    ids: np.ndarray, names: np.ndarray | None, groups: np.ndarray | None = None
) -> np.ndarray:
    """Return the bytes of an Arrow file with the columns `id`, `name` and, if given, `group`."""
    columns = {"id": _build_string_array(ids)}
    columns["name"] = pa.nulls(len(ids), pa.large_string()) if names is None else _build_string_array(names)
    if groups is not None:
        columns["group"] = _build_string_array(groups, is_valid=groups != NOT_GIVEN)
    table, sink = pa.Table.from_arrays(list(columns.values()), list(columns)), pa.BufferOutputStream()
    with pa.ipc.new_file(sink, table.schema) as writer:
        writer.write_table(table)
    return np.frombuffer(sink.getvalue(), np.uint8)


def _build_string_array(texts: np.ndarray, is_valid: np.ndarray | None = None) -> pa.Array:
    """`pa.array` would import pandas, which takes longer than fitting a small exam."""
    encoded = [text.encode() for text in texts.tolist()]
    offsets = np.r_[0, np.cumsum(np.fromiter(map(len, encoded), np.int64, len(encoded)))]
    validity = None if is_valid is None else pa.py_buffer(np.packbits(is_valid, bitorder="little"))
    buffers = [validity, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(encoded), buffers)


def unpack_identities(students: StudentScores) -> pa.Table:
    """Return the table of `id`, `name` and `group`. A column that was not stored is null."""
    table = pa.ipc.open_file(pa.py_buffer(students.ids)).read_all()
    if "group" in table.column_names:
        return table
    return table.append_column("group", pa.nulls(len(table), pa.large_string()))
