"""py-irt's JSON Lines: `{"subject_id": "a", "responses": {"q1": 1}}` on each line."""

import io
import json
from array import array
from collections import defaultdict
from itertools import count

import numpy as np

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing.adapters.base import Adapter, Proposal
from ogive.importing.adapters.export import inspect_table
from ogive.importing.formats.convert import format_cell
from ogive.importing.formats.sources import PY_IRT_SIGNATURE
from ogive.importing.formats.table import Block, Column, Table


class PyIrt(Adapter):
    name, title = "py_irt", "py-irt's JSON Lines"

    def parse(self, text: bytes) -> Table | None:
        if not PY_IRT_SIGNATURE.match(text):
            return None
        limits.check_line_count(text.count(b"\n"))
        # Each assigns the next index to a new key.
        items, values = defaultdict[str, int](count().__next__), defaultdict[object, int](count(1).__next__)
        ids, response_counts, item_indices, codes = ["subject_id"], [], array("i"), array("i")
        for number, line in enumerate(io.BytesIO(text), 1):
            if line.strip():
                limits.check_table_size(1, line.count(b","))
                try:
                    record = json.loads(line)
                    ids.append(format_cell(record["subject_id"]))
                    codes.extend(map(values.__getitem__, record["responses"].values()))
                except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
                    raise InputError(
                        f"Line {number:,} is not a JSON object with a “subject_id” and “responses” by item."
                    ) from error
                item_indices.extend(map(items.__getitem__, record["responses"]))
                response_counts.append(len(record["responses"]))
                limits.check_exam_size(len(response_counts), len(items))
        if not items:
            raise InputError("No line of the file has any “responses”.")
        cells = np.zeros((len(items), len(ids)), np.min_scalar_type(len(values) + len(items)))  # [item, row]
        cells[:, 0] = len(values) + 1 + np.arange(len(items))
        cells[item_indices, np.repeat(np.arange(1, len(ids), dtype=np.int32), response_counts)] = codes
        pooled = Column.from_codes(cells.ravel(), ["", *map(format_cell, values), *items])
        return Table([Column.from_texts(ids), *Block.from_cells(pooled, len(items)).split_columns()])

    def propose(self, table: Table) -> Proposal | None:
        return inspect_table(table).propose_matrix(rows={})
