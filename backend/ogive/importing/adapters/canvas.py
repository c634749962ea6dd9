"""Canvas: the student analyses of classic and new quizzes, and the gradebook."""

import re
from collections import Counter

from ogive.importing.adapters.base import Proposal
from ogive.importing.adapters.export import Export, ItemColumns, define_adapter, ignore_columns
from ogive.importing.values import parse_number
from ogive.schemas.reading import ColumnRole

QUESTION_HEADER = re.compile(r"\d+:(?: .*)?")
# pandas and R append .1, .2 to a repeated header.
MAXIMUM_HEADER = re.compile(r"\d+(?:[.,]\d+){0,2}")
REPEAT_SUFFIX = re.compile(r"\.\d+$")
ASSIGNMENT_HEADER = re.compile(r".* \(\d+\)")
SUMMARY_ROLES: tuple[ColumnRole, ...] = ("ignored", "ignored", "total")  # n correct, n incorrect, score


@define_adapter("canvas_classic", "a Canvas quiz's student analysis")
def propose_canvas_classic(export: Export) -> Proposal | None:
    """`<id>: <text>` heads each answer, and the item's maximum heads the points beside it."""
    headers, starts = export.headers, [*export.match_headers(QUESTION_HEADER)]
    if not starts or starts[-1] + 1 == len(headers) or not {*starts}.isdisjoint(i + 1 for i in starts):
        return None
    # Columns of points identify the export where a minority of their headers are damaged.
    damaged = [index + 1 for index in starts if not MAXIMUM_HEADER.fullmatch(headers[index + 1])]
    if len(damaged) >= len(starts) / 2 or not all(map(export.holds_numbers, damaged)):
        return None
    items: list[ItemColumns] = [
        (headers[index], {"response": index, "points": index + 1})
        for index in starts
        if parse_number(headers[index + 1]) > 0 or export.has_positive_number(index + 1)
    ]
    roles = ignore_columns(index + 1 for index in starts)
    if len(summary := range(starts[-1] + 2, len(headers))) == len(SUMMARY_ROLES):
        roles |= dict(zip(summary, SUMMARY_ROLES, strict=True))
    return export.build_proposal(items, roles)


@define_adapter("canvas_new", "a Canvas New Quizzes student analysis")
def propose_canvas_new(export: Export) -> Proposal | None:
    """Five columns per item: ID, type, the item's text, earned points and status. All but the text repeat."""
    stems = [REPEAT_SUFFIX.sub("", header) for header in export.headers]
    frames = [*zip(stems, stems[1:], stems[3:], stems[4:], strict=False)]
    counts = Counter(frame for frame in frames if len(set(frame)) == len(frame))
    frame = max(counts, key=counts.__getitem__, default=None)
    starts = [index for index, other in enumerate(frames) if other == frame]
    texts, points = {stems[index + 2] for index in starts}, [index + 3 for index in starts]
    if len(texts) <= 1 or not export.holds_numbers(*points) or export.get_body(starts[0]).distinct_count > 1:
        return None
    items: list[ItemColumns] = [
        (export.headers[index + 2] or f"Q{number}", {"response": index + 2, "points": index + 3})
        for number, index in enumerate(starts, 1)
        if export.get_body(index + 3).filled_count
    ]
    return export.build_proposal(items, ignore_columns(*((i, i + 1, i + 3, i + 4) for i in starts)))


@define_adapter("canvas_gradebook", "a Canvas gradebook")
def propose_canvas_gradebook(export: Export) -> Proposal | None:
    """`<title> (<id>)` heads each assignment. Rows of posting policies and of maxima precede the students."""
    assignments = [*export.match_headers(ASSIGNMENT_HEADER)]
    # Canvas does not translate these headers.
    if not assignments or not {"ID", "Section"} <= set(export.headers[: assignments[0]]):
        return None
    ids, sections = (export.columns[export.headers.index(header)] for header in ("ID", "Section"))
    labels, body = export.columns[0], range(export.header_row + 1, export.row_count)
    leading = [row for row in body[:2] if not ids[row] and not sections[row] and ids[body[-1]]]
    if not leading and "SIS Login ID" not in export.headers:
        return None
    rows = {row: "maximum" if labels[row] else "ignored" for row in leading}
    maxima = next((export.get_row(row) for row in leading if labels[row]), None)
    rows |= {row: "ignored" for row in body[-1:] if labels[row] == "Student, Test"}
    person_rows = slice(body.start + len(leading), None)
    items: list[ItemColumns] = [
        (export.headers[index], {"response": index})
        for index in assignments
        if (not maxima or parse_number(maxima[index]) > 0)
        and (export.columns[index].take(person_rows).map(parse_number) >= 0).any()
    ]
    # Course totals are weighted by assignment group, so they are no sums of the items.
    roles = ignore_columns(range(assignments[0], len(export.headers)))
    codes = {"EX", "N/A"}.intersection(text for index in assignments for text in export.columns[index].values)
    meanings = dict.fromkeys(sorted(codes), "missing")
    return export.build_proposal(items, roles, row_roles=rows, meanings=meanings)
