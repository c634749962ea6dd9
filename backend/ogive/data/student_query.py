"""Filtering and sorting of the student table."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ogive.data.arrays import Abilities, StudentScores
from ogive.data.identities import unpack_identities
from ogive.schemas.students import StudentOrder

_MAX_FULL_SORT_SIZE = 10_000
_PADDED_DIGIT_COUNT = 20


def query_students(
    students: StudentScores,
    abilities: Abilities | None,
    *,
    search: str,
    order: StudentOrder,
    descending: bool,
    unusual_only: bool,
    offset: int,
    limit: int,
) -> tuple[np.ndarray, int]:
    """Return the person indices of one page, and the number of persons who match the filters.

    `search` matches any part of an ID or name, ignoring case. Persons with no value to sort by come last.
    """
    identities = unpack_identities(students)
    is_match = students.unusual if unusual_only else np.ones(len(identities), bool)
    if text := search.strip():
        is_match = is_match & (
            _match_substring(identities["id"], text) | _match_substring(identities["name"], text)
        )
    indices = np.flatnonzero(is_match)
    if order in ("id", "name", "group"):
        indices = indices[_argsort_texts(identities[order].take(indices), descending)]
    elif order == "row":
        indices = indices[::-1] if descending else indices
    elif (values := _get_sort_values(students, abilities, order)) is not None:
        indices = indices[
            _argsort_partially(-values[indices] if descending else values[indices], offset + limit)
        ]
    return indices[offset : offset + limit], int(is_match.sum())


def _get_sort_values(
    students: StudentScores, abilities: Abilities | None, order: StudentOrder
) -> np.ndarray | None:
    if order == "ability":
        return abilities.mean if abilities else None
    if order == "rank":
        return get_ranks(students, abilities)[0]
    if order == "form":
        return get_form_numbers(students)
    return students.points[0] if order == "points" else getattr(students, order)


def get_ranks(students: StudentScores, abilities: Abilities | None) -> np.ndarray:
    """Return whole ranks by [median, lower and upper; person], or NaN. Disconnected forms have no order."""
    if abilities is None or not abilities.ranks.size or len(students.form_numbers):
        return np.full((3, len(students.raw_score)), np.nan)
    median, lower, upper = abilities.ranks
    return np.stack([np.rint(median), np.floor(lower), np.ceil(upper)])


def get_form_numbers(students: StudentScores) -> np.ndarray:
    """Return each person's form number, or NaN if there is none."""
    if not len(students.form_numbers):
        return np.full(len(students.raw_score), np.nan)
    return np.where(students.form_numbers > 0, students.form_numbers, np.nan)


def _match_substring(texts: pa.ChunkedArray, substring: str) -> np.ndarray:
    return pc.match_substring(texts, substring, ignore_case=True).fill_null(False).to_numpy()


def _argsort_texts(texts: pa.ChunkedArray, descending: bool) -> np.ndarray:
    """Return the indices that sort `texts` ignoring case, with 9 before 10."""
    sort_keys = pc.if_else(
        pc.ascii_is_decimal(texts), pc.ascii_lpad(texts, _PADDED_DIGIT_COUNT, "0"), pc.utf8_lower(texts)
    )
    return pc.array_sort_indices(sort_keys, "descending" if descending else "ascending").to_numpy()


def _argsort_partially(values: np.ndarray, count: int) -> np.ndarray:
    """Return at least the first `count` indices of a stable sort with NaN last."""
    candidates = np.arange(len(values))
    if _MAX_FULL_SORT_SIZE < len(values) > count:
        candidates = np.flatnonzero(~(values > np.partition(values, count)[count]))
    return candidates[np.argsort(values[candidates], kind="stable")]
