"""Responses, packed for the kernel.

A pattern's log-likelihood at a node is a sum of table rows, one per response. Equal patterns are merged,
and runs of responses that many patterns share get a row of their own, the sum of two earlier rows. A
pattern of 60 responses then costs 8 rows, and a missing response costs nothing.
"""

from typing import NamedTuple

import numpy as np

# A shared row costs about six uses of a row, and more than this many for one run fall out of the cache.
_USES_PER_SHARED_ROW = 6
_MAX_SHARED_ROWS = 600
_MAX_ITEMS_FOR_SHARING = 1000  # the search for shared rows loops over the items in Python
_CHUNK_CELLS = 4_000_000


class Patterns(NamedTuple):
    """Rows are numbered: the table's, then one per group, then one per line of `shared_rows`."""

    shared_rows: np.ndarray  # int32 [shared row, 2]: the two rows that it adds
    row_offsets: np.ndarray  # int32 [pattern + 1]: where each pattern begins in `rows`
    rows: np.ndarray  # int32
    frequencies: np.ndarray  # float64 [pattern]

    def select(self, pattern_range: slice) -> Patterns:
        return Patterns(
            self.shared_rows,
            self.row_offsets[pattern_range.start : pattern_range.stop + 1],
            self.rows,
            self.frequencies[pattern_range],
        )


type _RowArrays = tuple[np.ndarray, np.ndarray, np.ndarray]  # the first three fields of `Patterns`


class _Column(NamedTuple):
    codes: np.ndarray  # int16 [pattern]: 0 for a missing response, else an index into `rows`
    rows: np.ndarray


def index_table_rows(category_counts: np.ndarray) -> tuple[np.ndarray, int]:
    """Return the table row of each [item, category], and the row count. Dichotomous items come first."""
    rows = np.zeros((len(category_counts), category_counts.max()), np.int32)
    row_count = 0
    for is_selected in (category_counts == 2, category_counts > 2):
        width, item_count = category_counts[is_selected].max(initial=0), is_selected.sum()
        rows[is_selected, :width] = row_count + np.arange(width * item_count).reshape(width, item_count).T
        row_count += width * item_count
    return rows, int(row_count)


def pack_responses(
    scores: np.ndarray, category_counts: np.ndarray, groups: np.ndarray | None = None, group_count: int = 1
) -> tuple[Patterns, np.ndarray]:
    """Return the distinct patterns, and each person's pattern index: −1 for a person without responses."""
    _validate_codes(scores, category_counts, groups, group_count)
    responses, group_codes, frequencies, pattern_indices = _find_unique_patterns(scores, groups)
    item_rows, row_count = index_table_rows(category_counts)
    if len(responses) > _MAX_ITEMS_FOR_SHARING:
        arrays = _list_rows(responses, item_rows, row_count + group_codes.astype(np.int32) - 1)
    else:
        group_column = _Column(group_codes, np.arange(-1, group_count) + row_count)
        arrays = _share_rows(responses, item_rows, category_counts, group_column, row_count + group_count)
    return Patterns(*arrays, frequencies.astype(float)), pattern_indices


def _list_rows(responses: np.ndarray, item_rows: np.ndarray, group_rows: np.ndarray) -> _RowArrays:
    """Return each pattern as its group's row, then one row per response."""
    row_offsets = np.r_[0, np.cumsum(np.count_nonzero(responses, axis=0) + 1)].astype(np.int32)
    rows = np.empty(row_offsets[-1], np.int32)
    rows_by_code = np.column_stack([np.full(len(item_rows), -1, np.int32), item_rows])
    stride = _CHUNK_CELLS // len(responses) + 1
    for start in range(0, len(group_rows), stride):
        chunk = slice(start, start + stride)
        cells = np.column_stack(
            [group_rows[chunk], np.take_along_axis(rows_by_code, responses[:, chunk], 1).T]
        )
        rows[row_offsets[start] : row_offsets[start + len(cells)]] = cells[cells >= 0]
    return np.empty((0, 2), np.int32), row_offsets, rows


def _share_rows(
    responses: np.ndarray,
    item_rows: np.ndarray,
    category_counts: np.ndarray,
    group_column: _Column,
    next_row: int,
) -> _RowArrays:
    """Return the patterns with common runs of responses as shared rows, numbered from `next_row`."""
    pattern_count = responses.shape[1]
    # Items that the same persons saw become adjacent, so that booklets share rows too.
    order = (
        np.lexsort((responses[:, :: pattern_count // 64 + 1] > 0).T)
        if pattern_count
        else range(len(responses))
    )
    columns = [
        _Column(responses[item].astype(np.int16), np.r_[-1, item_rows[item, : category_counts[item]]])
        for item in order
    ]

    shared_rows = [np.empty((0, 2), np.int32)]

    def merge_columns(left: _Column, right: _Column) -> list[_Column]:
        nonlocal next_row
        width = len(right.rows)
        pairs = left.codes.astype(np.int32) * width + right.codes
        use_counts = np.bincount(pairs, minlength=1)
        present = np.r_[0, np.flatnonzero(use_counts[1:]) + 1]
        parts = np.stack([left.rows[present // width], right.rows[present % width]], axis=1)
        is_shared = (present >= width) & (present % width > 0)
        added_count = is_shared.sum()
        if (
            len(present) > _MAX_SHARED_ROWS
            or use_counts[present[is_shared]].sum() < _USES_PER_SHARED_ROW * added_count
        ):
            return [left, right]
        rows = np.where(present >= width, parts[:, 0], parts[:, 1])
        rows[is_shared] = next_row + np.arange(added_count)
        next_row += added_count
        shared_rows.append(parts[is_shared])
        new_codes = np.zeros(len(use_counts), np.int16)
        new_codes[present] = np.arange(len(present))
        return [_Column(new_codes[pairs], rows)]

    while True:
        merged = [
            column
            for pair in zip(columns[::2], columns[1::2], strict=False)
            for column in merge_columns(*pair)
        ]
        merged += columns[len(columns) // 2 * 2 :]
        if len(merged) == len(columns):
            break
        columns = merged
    columns[-1:] = merge_columns(group_column, columns[-1])

    row_offsets = np.r_[0, np.cumsum(sum((column.codes > 0).astype(np.int16) for column in columns))].astype(
        np.int32
    )
    rows = np.empty(row_offsets[-1], np.int32)
    write_offsets = row_offsets[:-1].copy()
    for column in columns:
        observed = np.flatnonzero(column.codes)
        rows[write_offsets[observed]] = column.rows[column.codes[observed]]
        write_offsets[observed] += 1
    return np.concatenate(shared_rows).astype(np.int32), row_offsets, rows


def _validate_codes(
    scores: np.ndarray, category_counts: np.ndarray, groups: np.ndarray | None, group_count: int
) -> None:
    """Raise ValueError for an index that the kernel, which checks no bounds, would read out of range."""
    max_scores = scores.max(axis=0, initial=0)
    for item in np.flatnonzero(max_scores >= category_counts):
        raise ValueError(
            f"scores[:, {item}] contains {max_scores[item]}, "
            f"but category_counts[{item}] is {category_counts[item]}."
        )
    if groups is not None and groups.max() >= group_count:
        raise ValueError(f"groups contains {groups.max()}, but group_count is {group_count}.")


def _find_unique_patterns(scores: np.ndarray, groups: np.ndarray | None) -> tuple[np.ndarray, ...]:
    """Return response codes [item, pattern], group codes, frequencies and each person's pattern index.

    Patterns are sorted by mean score, so that adjacent ones have their posterior mass on the same nodes.
    """
    response_counts = np.count_nonzero(scores >= 0, axis=1)
    present = np.flatnonzero(response_counts)
    keys = np.empty((len(present), scores.shape[1] + 3), np.uint8)
    group_codes = np.ones(len(present), np.int16) if groups is None else groups[present].astype(np.int16) + 1
    keys[:, 1], keys[:, 2] = np.divmod(group_codes, 256)
    keys[:, 3:] = scores[present] + 1
    mean_score = keys[:, 3:].sum(axis=1) / response_counts[present] - 1
    keys[:, 0] = 63 * mean_score / mean_score.max(initial=1)
    row_keys = keys.view(f"S{keys.shape[1]}")[:, 0]
    _, first, inverse, frequencies = np.unique(
        row_keys, return_index=True, return_inverse=True, return_counts=True
    )
    pattern_indices = np.full(len(scores), -1)
    pattern_indices[present] = inverse
    return np.ascontiguousarray(keys[first, 3:].T), group_codes[first], frequencies, pattern_indices
