"""Moodle: a quiz's grades report and responses report. Both follow a total headed `<Grade>/<maximum>`."""

import re
from statistics import fmean

import numpy as np

from ogive.importing import thresholds
from ogive.importing.adapters.base import Proposal
from ogive.importing.adapters.export import Export, ItemColumns, define_adapter, ignore_columns
from ogive.importing.values import CellType, get_cell_type, parse_number, split_header
from ogive.schemas.reading import ColumnRole, RowRole

RESPONSE_ROLES: tuple[ColumnRole, ...] = ("label", "response", "key")
TOTAL_HEADER = re.compile(r"[^\d/]*[^\d\s/]/\d+(?:[.,]\d+)?")
GRADE_HEADER = re.compile(r"[^\d/]{1,12}\d+\w? ?/(\d+[.,]\d+)")


@define_adapter("moodle_grades", "a Moodle quiz's grades report")
def propose_moodle_grades(export: Export) -> Proposal | None:
    """`Q. 1 /1.00` heads each item. Group and overall averages follow the attempts."""
    grades = export.match_headers(GRADE_HEADER)
    totals = [*export.match_headers(TOTAL_HEADER)] if grades else []
    if not totals or [*grades] != [*range(max(totals[-1], min(grades)), len(export.headers))]:
        return None
    items: list[ItemColumns] = [
        (split_header(match[0])[0], {"response": index})
        for index, match in grades.items()
        if parse_number(match[1]) > 0
    ]
    # An average has a label in one name column, where an attempt also has a state and times.
    filled_counts = np.sum([column.codes != 0 for column in export.columns[: max(1, totals[0])]], axis=0)
    rows: dict[int, RowRole] = {
        row: "ignored"
        for row in range(export.row_count)[-thresholds.MAX_AVERAGE_ROWS :]
        if filled_counts[row] == 1 and np.median(filled_counts) >= thresholds.MIN_ATTEMPT_FIELDS
    }
    # The only text that Moodle writes for a grade is its translation of "Requires grading".
    texts = {text for index in grades for text in export.get_body(index).count_texts(export.row_count)}
    words = [text for text in texts if get_cell_type(text) == CellType.TEXT]
    meanings = dict.fromkeys(words if len(words) == 1 else [], "missing")
    return export.build_proposal(
        items, ignore_columns(grades) | {totals[-1]: "total"}, row_roles=rows, meanings=meanings
    )


@define_adapter("moodle_responses", "a Moodle quiz's responses report")
def propose_moodle_responses(export: Export) -> Proposal | None:
    """Per item, optionally `Question 1`, then `Response 1` and `Right answer 1`."""
    totals = [*export.match_headers(TOTAL_HEADER)]
    names, series = export.numbered_series if totals else ([], [])
    roles = RESPONSE_ROLES[-len(series) :]
    if len(series) != len(roles) or series[0][0] < totals[-1]:
        return None
    # Points also often equal the column of maxima beside them.
    if export.holds_numbers(*series[-1]) or not _have_equal_cells(export, *series[-2:]):
        return None
    parts = [dict(zip(roles, indices, strict=True)) for indices in zip(*series, strict=True)]
    # An essay has no right answer.
    items = [
        (n, p)
        for n, p in zip(names, parts, strict=True)
        if "key" not in p or export.get_body(p["key"]).count_texts(2).keys() - {"-"}
    ]
    return export.build_proposal(items, ignore_columns(*series) | {totals[-1]: "total"})


def _have_equal_cells(export: Export, responses: list[int], keys: list[int]) -> bool:
    pairs = [*zip(map(export.get_body, responses), map(export.get_body, keys), strict=True)]
    counts = (np.count_nonzero((a.values[a.codes] == b.values[b.codes]) & (a.codes > 0)) for a, b in pairs)
    return fmean(counts) > thresholds.MIN_KEY_AGREEMENT * export.row_count
