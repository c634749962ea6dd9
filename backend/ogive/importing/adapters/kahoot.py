"""Kahoot!: the raw data sheet of a report."""

import re

import numpy as np

from ogive.importing.adapters.base import Proposal
from ogive.importing.adapters.export import Export, define_adapter, ignore_columns

# The item's number and text come first, then its options, whose count varies. The rest is fixed from the end.
NUMBER, TEXT = 0, 1
KEY, PLAYER, ANSWER, VERDICT, IS_CORRECT, IS_INCORRECT, SCORE = -12, -10, -9, -8, -7, -6, -5


@define_adapter("kahoot", "a Kahoot! report")
def propose_kahoot(export: Export) -> Proposal | None:
    """A row per player and item. Its scores reward speed, so the 0/1 column `Correct` gives the points."""
    indices = range(len(export.headers))
    if (
        len(indices) <= TEXT + 1 - KEY
        or not export.mostly_satisfies(re.compile("[01]").fullmatch, IS_CORRECT, IS_INCORRECT)
        or not export.mostly_satisfies(re.compile(r"\D{2,}").fullmatch, VERDICT)
        or not export.holds_numbers(*indices[SCORE:])
        or not export.mostly_satisfies(re.compile(r"\d+\b").match, NUMBER)
    ):
        return None
    numbers, texts, players = map(export.get_body, (NUMBER, TEXT, PLAYER))
    if max(numbers.distinct_count, players.distinct_count) > len(numbers) / 2:
        return None
    label = TEXT if texts.distinct_count == numbers.distinct_count else NUMBER
    # A poll has no correct answer.
    poll_rows = np.flatnonzero(export.get_body(KEY).codes == 0) + export.header_row + 1
    return export.build_proposal(
        [("Answer", {"label": label, "response": indices[ANSWER], "points": indices[IS_CORRECT]})],
        ignore_columns(indices) | {indices[PLAYER]: "name"},
        row_roles=dict.fromkeys(poll_rows.tolist() if len(poll_rows) < len(numbers) else [], "ignored"),
    )
