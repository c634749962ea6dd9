"""Builds the response matrix from scored groups."""

import statistics
from collections.abc import Callable

import numpy as np

from ogive.data.matrix import MISSING, Item, ResponseMatrix
from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.formats.table import CHUNK_CELLS, Rows
from ogive.importing.keys.answers import OTHER_ANSWERS
from ogive.importing.roster import Roster
from ogive.importing.scoring.categories import Scale
from ogive.importing.scoring.groups import list_names
from ogive.importing.scoring.scorer import ScoredGroup, State
from ogive.schemas.scoring_rules import ScoringRules

ANSWERED, EARNED, DECLARED_ABSENT = 1, 2, 4
STATE_FLAGS = np.zeros(len(State), int)
STATE_FLAGS[[State.SCORED, State.UNKNOWN, State.ABSENT]] = ANSWERED, ANSWERED, DECLARED_ABSENT


def find_absent(roster: Roster, groups: list[ScoredGroup]) -> np.ndarray:
    """Return [person]: answered nothing, or earned nothing and is declared absent in any cell."""
    flags = np.zeros(len(roster), np.uint8)
    for each in groups:
        case_flags = STATE_FLAGS[each.states] | EARNED * (each.points > 0) | [*map(bool, each.answers)]
        flags |= np.bitwise_or.reduce(each.group.expand(case_flags.astype(np.uint8)))
    uncredited = np.flatnonzero(flags == ANSWERED)
    if len(uncredited) and all(each.rules.source != "none" for each in groups):
        for column in roster.take(uncredited).get_columns("total", "ignored", "covariate"):
            is_declared = column.map(lambda text: lexicon.MEANINGS.get(text.casefold()) == "absent", bool)
            flags[uncredited[is_declared]] |= DECLARED_ABSENT
    return (flags & ANSWERED == 0) | (flags & (EARNED | DECLARED_ABSENT) == DECLARED_ABSENT)


def find_zero_cases(scored: ScoredGroup, rules: ScoringRules) -> np.ndarray:
    """Return [case]: an empty cell that counts as wrong."""
    is_omitted, is_unseen = scored.states == State.OMITTED, scored.states == State.NOT_PRESENTED
    return (is_omitted & (rules.blanks == "wrong")) | (is_unseen & (rules.not_presented == "wrong"))


def categorize_groups(groups: list[ScoredGroup], rules: ScoringRules) -> None:
    """Set each group's `item`, `categories` and `extra_points`, under the blank rules of `rules`."""
    answered = [(each.answer_counts, len(each.group)) for each in groups if any(each.answers)]
    runs = [(counts.find_option_run({*map(str.upper, counts.counts)}), size) for counts, size in answered]
    usual_last = statistics.median_low([run[-1] for run, size in runs if run for _ in range(size)] or [""])
    for each in groups:
        is_scored = each.states == State.SCORED
        points = np.where(is_scored, each.points, each.rules.category_points[0] * each.rules.is_rating)
        categories, extra_points = Scale.from_rules(each.rules).categorize(points)
        is_scored |= find_zero_cases(each, rules)
        each.categories = np.where(is_scored, categories, MISSING).astype(np.int8)
        each.item, each.extra_points = _build_item(each, usual_last), extra_points * is_scored


def find_credited_answers(scored: ScoredGroup) -> tuple[list[str], bool]:
    """Return the key's labels, else the answers with full credit; and whether one key describes the item."""
    answers, rules = scored.answer_counts, scored.rules
    right, wrong = set[str](), set[str]()
    for answer, points in zip(scored.answers, scored.points.tolist(), strict=True):
        if answer and points >= 0:
            (right if points >= rules.max_points - rules.tolerance else wrong).add(answers.get_label(answer))
    key = [*dict.fromkeys(map(answers.get_label, rules.key))] if scored.scorer.uses_key else []
    if not key and len(key_cells := {case.key for case in scored.group.cases} - {""}) == 1:
        right |= {*map(answers.get_label, answers.parse_key(*key_cells))} - wrong
    key = key or sorted(right)
    return key[: th.MAX_KEY_ANSWERS], not right & wrong and len(key) <= th.MAX_KEY_ANSWERS


def _build_item(scored: ScoredGroup, usual_last: str) -> Item:
    points = [round(value, 4) for value in scored.rules.category_points]
    item = Item(name="", categories=len(points), marks=[] if points == list(range(len(points))) else points)
    if not any(scored.answers):
        return item
    key, is_consistent = find_credited_answers(scored)
    options, choices = scored.answer_counts.list_options(key, usual_last)
    return item.model_copy(update={"options": options, "key": key * is_consistent, "choices": choices})


def stack_cells(
    groups: list[ScoredGroup], get_values: Callable[[ScoredGroup], np.ndarray], rows: Rows = slice(None)
) -> np.ndarray:
    """Given each group's values by case, return [item, person] with the items in the order of the file."""
    tables = {each.group: get_values(each) for each in groups}
    positions, first = np.sort(np.concatenate([group.positions for group in tables])), groups[0].group
    cells = np.empty((len(positions), len(first.case_indices[0, rows])), tables[first].dtype)
    for group, table in tables.items():
        indices, step = np.searchsorted(positions, group.positions), 1 + CHUNK_CELLS // (cells.shape[1] + 1)
        for items in (slice(start, start + step) for start in range(0, len(group), step)):  # fits the cache
            cells[indices[items]] = group.expand(table, rows, items)
    return cells


def _index_answers(scored: ScoredGroup) -> np.ndarray:
    indices = {option: index for index, option in enumerate(scored.item.options)}
    labels = (answer and scored.answer_counts.get_label(answer) for answer in scored.answers)
    other = indices.get(OTHER_ANSWERS, MISSING)
    return np.array([indices.get(label, other) if label else MISSING for label in labels], np.int16)


def build_matrix(
    roster: Roster, groups: list[ScoredGroup], is_absent: np.ndarray, rules: ScoringRules
) -> ResponseMatrix:
    """Return the matrix of the categorized `groups`, none of which is excluded."""
    scores = stack_cells(groups, lambda each: each.categories).T.copy()
    scores[is_absent] = 0 if rules.absent == "wrong" else MISSING
    answers = not_shown = None
    if any(each.item.options for each in groups):
        answers = stack_cells(groups, _index_answers).T.copy()
        answers[is_absent] = MISSING
    if any(State.NOT_SHOWN in each.states for each in groups if "mode" in each.group.roles):
        not_shown = stack_cells(groups, lambda each: each.states == State.NOT_SHOWN).T
        scores[not_shown] = MISSING
    items, extra_points = dict[str, Item](), dict[str, np.ndarray]()
    has_zeros = rules.absent == "wrong" and is_absent.any()
    for each in groups:
        group, zero_extra = each.group, 0 if each.rules.is_rating else -each.rules.category_points[0]
        items |= dict.fromkeys(group.names, each.item)
        if each.extra_points[group.case_counts > 0].any() or (has_zeros and zero_extra):
            absent_extra = zero_extra * has_zeros * (each.states != State.NOT_SHOWN)
            cells = np.where(is_absent, group.expand(absent_extra), group.expand(each.extra_points))
            extra_points |= zip(group.names, cells, strict=True)
    return ResponseMatrix(
        items=[items[name].model_copy(update={"name": name}) for name in list_names(groups)],
        scores=scores,
        ids=roster.get_ids(),
        names=roster.get_names(),
        answers=answers,
        covariates={name: column.get_texts() for name, column in roster.get_covariates().items()},
        extra_points=extra_points,
        not_shown=not_shown,
    )
