"""Decides whether an empty cell of a class file is wrong or missing."""

from typing import NamedTuple

from ogive.importing import thresholds as th
from ogive.importing.evidence import RuleSet
from ogive.importing.notes import build_choice
from ogive.importing.rules.profiles import Exam
from ogive.importing.scoring.scorer import ScoredGroup, State, count_states
from ogive.importing.thresholds import DECISIVE, STRONG, WEAK
from ogive.schemas.reading import Blanks


class EmptyCells(NamedTuple):
    groups: list[ScoredGroup]
    codes: str | None  # as in the reading
    is_graded: bool  # the file has a key, points, declared maxima, or partial credit and a total
    rate: float  # of the cells that may have been presented; 0 where the file shows which were


BLANKS = RuleSet[EmptyCells, Blanks](default="wrong")


@BLANKS.add_rule("wrong", DECISIVE)
def has_only_right_answers(cells: EmptyCells) -> bool:
    is_bare = not (cells.is_graded or cells.codes or any(e.rules.is_max_declared for e in cells.groups))
    return is_bare and not any((each.points < each.rules.max_points).any() for each in cells.groups)


@BLANKS.add_rule("missing", STRONG)
def is_plain_table(cells: EmptyCells) -> bool:
    return not cells.is_graded or cells.codes == "ratings"


@BLANKS.add_rule("missing", STRONG)
def has_booklet_design(cells: EmptyCells) -> bool:
    return cells.rate > th.MIN_BOOKLET_RATE


@BLANKS.add_rule("missing", WEAK)
def has_many_empty_cells(cells: EmptyCells) -> bool:
    return cells.rate > th.MAX_SKIP_RATE


BLANK_REASONS = {
    "has_only_right_answers": "since the file marks only the right answers",
    "is_plain_table": "since the file is a plain table of scores",
    "has_booklet_design": "since each student seems to have been given only some questions",
}


def decide_blanks(exam: Exam, groups: list[ScoredGroup]) -> tuple[Blanks, str | None]:
    """Return what an empty cell counts as, and the reason, which is None if a prompt was added."""
    if exam.reading.blanks:
        return exam.reading.blanks, "as you chose"
    counts, has_total = count_states(groups), exam.roster.grid.get_profiles("total")
    is_graded = any(
        item.source != "cells" or item.file_max_points or (has_total and item.get_max_points() > 1)
        for item in exam.select()
    )
    is_shown = all(e.group.shows_presence or (exam.is_stored and e.rules.keyed_versions) for e in groups)
    is_certain = is_shown or counts[State.OMITTED] <= th.MIN_CODING_ROWS
    rate = 0 if is_certain else counts[State.OMITTED] / (sum(counts) - counts[State.NOT_PRESENTED])
    decision = BLANKS.decide(EmptyCells(groups, exam.reading.codes, is_graded, rate), "blanks")
    if blanks := exam.notes.record_decision(decision):
        reasons = (BLANK_REASONS[evidence.rule] for evidence in decision.evidence)
        return blanks, next(reasons, "as on any marked exam")
    exam.notes.add_prompt(
        "blanks",
        f"{rate:.0%} of the answers are empty. Did students skip those questions, or were they not "
        "given them?",
        build_choice("They skipped them: count them as wrong", blanks="wrong"),
        build_choice("They were not given them: count them as missing", blanks="missing"),
    )
    return "wrong", None
