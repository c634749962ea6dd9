"""Blackboard: a test's results, by user or by question and user, and the Grade Center download."""

import re

from ogive.importing import thresholds
from ogive.importing.adapters.base import Proposal
from ogive.importing.adapters.export import Export, define_adapter, ignore_columns
from ogive.schemas.reading import ColumnRole

# After "Question ID", which holds only the position at which the student saw the item.
ITEM_ROLES: tuple[ColumnRole, ...] = ("label", "response", "maximum", "points", "override")
GRADE_HEADER = re.compile(
    r"(?=.*(?:Total Pts|\|\d+$))(?P<title>.*?) ?"
    r"\[[^][:]++: (?:[^][\d]++|(?P<maximum>\d++(?:[.,]\d++)?))[^][]*+\](?: ?\|\d+)?"
)
POSITION_CELL = re.compile(r"\D+ \d+")


@define_adapter("blackboard", "Blackboard test results")
def propose_blackboard(export: Export) -> Proposal | None:
    """Six columns per position, or one set of six and a row per answer. Items are matched by their text."""
    names, series = export.numbered_series
    if not series:
        # The position is the header followed by a number.
        candidates = range(len(export.headers))[: thresholds.MAX_LEADING_FIELDS]
        start = next((index for index in candidates if _repeats_header(export, index)), len(export.headers))
        names, series = ["Answer"], [[index] for index in range(start, len(export.headers))]
    match series:
        case [positions, _, _, maxima, points, _, *_] if (
            export.mostly_satisfies(POSITION_CELL.fullmatch, *positions)
            and export.holds_numbers(*maxima)
            and export.holds_numbers(*points)
        ):
            parts = (
                dict(zip(ITEM_ROLES, indices, strict=False)) for indices in zip(*series[1:], strict=True)
            )
            return export.build_proposal(zip(names, parts, strict=True), ignore_columns(*series))
    return None


def _repeats_header(export: Export, index: int) -> bool:
    return export.mostly_satisfies(lambda text: text.rpartition(" ")[0] == export.headers[index], index)


@define_adapter("blackboard_gradebook", "a Blackboard Grade Center download")
def propose_blackboard_gradebook(export: Export) -> Proposal | None:
    """`<title> [Total Pts: 10 Score] |<id>` heads each column; a calculated one has `up to 10`."""
    return export.propose_gradebook(GRADE_HEADER)
