"""Gradescope: the scores of an assignment, and the grades of a course."""

import re

from ogive.importing.adapters.base import Proposal
from ogive.importing.adapters.export import Export, ItemColumns, define_adapter, ignore_columns
from ogive.importing.values import split_header

ITEM_HEADER = re.compile(r"\d+(?:\.\d+)*:.*\(\d+[.,]\d+ \w+\.?\)")
DETAIL_COUNT = 3  # Max Points, Submission Time, Lateness


@define_adapter("gradescope", "a Gradescope assignment's scores")
def propose_gradescope(export: Export) -> Proposal | None:
    """The last columns are the items, headed `1.2: <title> (3.0 pts)`."""
    indices = [*export.match_headers(ITEM_HEADER)]
    if not indices or indices != [*range(indices[0], len(export.headers))]:
        return None
    parsed = {index: split_header(export.headers[index]) for index in indices}
    items: list[ItemColumns] = [
        (name, {"response": i}) for i, (name, maximum) in parsed.items() if maximum != 0
    ]
    return export.build_proposal(items, ignore_columns(indices))


@define_adapter("gradescope_course", "a Gradescope course's grades")
def propose_gradescope_course(export: Export) -> Proposal | None:
    """`<title>`, then `<title> - Max Points` and two more details, for each assignment."""
    headers = export.headers
    starts = [
        index
        for index, header in enumerate(headers[:-DETAIL_COUNT])
        if headers[index + 1].startswith(f"{header} - ")
        and all(other.startswith(f"{header} - ") for other in headers[index + 1 : index + 1 + DETAIL_COUNT])
    ]
    if not starts or not export.mostly_satisfies(
        re.compile(r"\d:\d\d").search, *(i + DETAIL_COUNT for i in starts)
    ):
        return None
    items: list[ItemColumns] = [
        (headers[index], {"response": index, "maximum": index + 1})
        for index in starts
        if export.has_positive_number(index + 1) and export.get_body(index).filled_count
    ]
    return export.build_proposal(items, ignore_columns(range(starts[0], len(headers))))
