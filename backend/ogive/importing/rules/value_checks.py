"""Prompts and notes about points that cannot be taken at face value."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np

from ogive.importing import thresholds as th
from ogive.importing.evidence import RuleSet
from ogive.importing.notes import format_list, truncate
from ogive.importing.rules.missing_codes import SIX, find_usual_max
from ogive.importing.rules.profiles import Exam, ItemProfile, build_choices
from ogive.importing.scoring.groups import count_items, format_names
from ogive.importing.scoring.matrix import stack_cells
from ogive.importing.scoring.scorer import VERDICT_POINTS, ScoredGroup, State, count_states
from ogive.importing.thresholds import WEAK
from ogive.importing.values import CellType, normalize_code, parse_number
from ogive.schemas.reading import Meaning

MAX_PROMPTS = 5
MEANING_LABELS = {
    "wrong": "Wrong",
    "right": "Right",
    "blank": "Not answered",
    "missing": "Missing: leave it out",
    "absent": "The student was absent",
}


class Extreme(NamedTuple):
    """An item's highest or lowest number."""

    value: float
    value_count: float  # in the item of the group where it is rarest
    lower: list[float]  # the item's lower numbers, descending
    item: ItemProfile
    person_count: float
    usual_max: float
    polytomous_count: int  # of the items with a number above 1, if the others are zeros and ones; else -1

    @property
    def is_rare(self) -> bool:
        is_large = self.person_count >= th.MIN_RATE_ROWS and max(self.lower, default=0) > 0
        return is_large and self.value_count <= max(1, th.MAX_STRAY_RATE * self.person_count)


# The values are the reasons that a prompt gives.
UNDECLARED_STRAY, DECLARED_STRAY = RuleSet[Extreme, str](default=""), RuleSet[Extreme, str](default="")


@UNDECLARED_STRAY.add_rule("may be a penalty or a code for a missing answer", WEAK)
def is_negative_code(extreme: Extreme) -> bool:
    """−1 among zeros and ones, or a negative number among ratings from 1."""
    if extreme.item.exam.reading.codes:
        return extreme.value < 0 and 0 not in extreme.item.count_numbers()
    return extreme.value == -1 and extreme.polytomous_count >= 0


@UNDECLARED_STRAY.add_rule("may be that question's full marks or a code for a missing answer", WEAK)
def is_full_credit_or_code(extreme: Extreme) -> bool:
    is_six = extreme.value == SIX and extreme.lower == [1, 0]
    return is_six or (extreme.polytomous_count == 1 and extreme.lower == [0] and extreme.value in (8, 9))


@UNDECLARED_STRAY.add_rule("is far above that question's other marks", WEAK)
def is_far_above_other_scores(extreme: Extreme) -> bool:
    if not extreme.is_rare:
        return False
    value, second = extreme.value, extreme.lower[0]
    exceeds_usual = value >= 2 * max(second, extreme.usual_max) and value - second >= th.MIN_SCORE_GAP
    return exceeds_usual or value > th.FAR_VALUE_RATIO * second


@UNDECLARED_STRAY.add_rule("is the only such mark among zeros and ones", WEAK)
def is_alone_among_binary_scores(extreme: Extreme) -> bool:
    is_alone = extreme.polytomous_count == extreme.value_count == 1
    return extreme.is_rare and is_alone and extreme.lower == [1, 0]


@DECLARED_STRAY.add_rule("is far above that question's maximum", WEAK)
def is_far_above_maximum(extreme: Extreme) -> bool:
    return extreme.is_rare and extreme.value > 2 * extreme.item.get_max_points() >= 2 * extreme.lower[0]


def _find_strays(exam: Exam, scored: dict[ItemProfile, ScoredGroup]) -> list[tuple[ScoredGroup, int, str]]:
    numbers = {item: item.count_numbers() for item in scored if not item.rewards_speed}
    maxima = {item: max(counts, default=0) for item, counts in numbers.items()}
    polytomous_count, usual_max = count_items(i for i in maxima if maxima[i] > 1), find_usual_max(maxima)
    if polytomous_count > count_items(scored) / 4 or not any(0 in counts for counts in numbers.values()):
        polytomous_count = -1
    strays = []
    for item, counts in numbers.items():
        rule_set = DECLARED_STRAY if item.declared_max else UNDECLARED_STRAY
        values = sorted(counts, reverse=True)
        highest = [] if exam.reading.codes else values[:1]
        for value in {*highest, *(value for value in values if value < 0)} - {0, 1}:
            has_value = scored[item].raw_points == value
            count = item.group.counts[:, has_value].sum(axis=1).min()
            lower = values[values.index(value) + 1 :]
            extreme = Extreme(value, count, lower, item, sum(counts.values()), usual_max, polytomous_count)
            exam.notes.record_decision(decision := rule_set.decide(extreme, f"value {value:g}"))
            if decision.evidence and count:
                strays.append((scored[item], int(has_value.argmax()), str(decision.evidence[0].value)))
    return strays


def prompt_for_meanings(exam: Exam, cells: list[tuple[ScoredGroup, int, str]]) -> None:
    """Add a prompt for each distinct text, given its group, its case index and what is wrong with it."""
    by_text = {normalize_code(cell[0].get_points_cell(cell[1])): cell for cell in reversed(cells)}
    template = "For the student in row {:,}, “{}”" if exam.roster.grid.is_long else "Row {:,}, column “{}”"
    for each, case_index, reason in islice(reversed(by_text.values()), MAX_PROMPTS):
        text, (name, person) = each.get_points_cell(case_index), each.group.locate_case(case_index)
        location = template.format(exam.roster.rows[person] + 1, truncate(name))
        labels = MEANING_LABELS | ({} if math.isnan(parse_number(text)) else {"value": "A real mark"})
        choices = (exam.offer_meanings(label, {text: meaning}) for meaning, label in labels.items())
        message = f"{location} holds “{truncate(text)}”, which {reason}. What does it stand for?"
        exam.notes.add_prompt("meaning", message, *choices)


def check_values(exam: Exam, scored: dict[ItemProfile, ScoredGroup]) -> None:
    """Add the prompts and notes on the points of the items that count."""
    with_points = {item: each for item, each in scored.items() if item.holds_points}
    groups, counts = [*with_points.values()], count_states([*scored.values()])
    unknown = (
        (each, np.flatnonzero(each.states == State.UNKNOWN)[: th.MAX_TEXTS_PER_ITEM]) for each in groups
    )
    doubtful = [(each, index, "is not a mark") for each, indices in unknown for index in indices.tolist()]
    doubtful += [] if exam.is_stored else _find_strays(exam, with_points)
    prompt_for_meanings(exam, doubtful)
    _note_verdicts(exam, with_points)
    if doubtful:
        return
    is_bare = len(groups) == len(scored) and "" not in exam.reading.meanings
    is_enough = min(counts[State.SCORED], counts[State.OMITTED]) >= th.MIN_MISTAKE_COUNT
    if is_bare and is_enough and not any((each.points > 0).any() for each in groups):
        exam.notes.add_prompt(
            "meaning",
            "Every filled cell says that the answer is wrong. Is an empty cell a right answer?",
            exam.offer_meanings("Yes: only mistakes are marked", {"": "right"}),
            exam.offer_meanings("No: it is unanswered", {"": "blank"}),
        )
    if not exam.reading.codes and not exam.notes.prompts:
        _check_coherence(exam, scored)
    is_all_right = not any((each.points < each.rules.max_points).any() for each in scored.values())
    if is_all_right and counts[State.SCORED] > th.MIN_CODING_ROWS and exam.select("key", "points"):
        message = "Every answer has full marks. Check which columns hold the points and the key."
        exam.notes.add_warning("all_right", message)
    if names := format_names(each for each in groups if (each.raw_points < 0).any()):
        exam.notes.add_assumption("negative", f"Negative marks count as wrong, like zero ({names}).")
    warn_above_maximum(exam, groups)


def warn_above_maximum(exam: Exam, groups: list[ScoredGroup]) -> None:
    if above := [each for each in groups if _exceeds_maximum(each)]:
        message = f"Some marks are above the maximum in {format_names(above)}. They count as full marks"
        is_kept = any(each.rules.keeps_extra_credit for each in above)
        message += " for the ability, and as written in the total." if is_kept else "."
        exam.notes.add_warning("above_maximum", message)


def _exceeds_maximum(scored: ScoredGroup) -> bool:
    rules, highest = scored.rules, scored.raw_points.max(initial=0, where=np.isfinite(scored.raw_points))
    return rules.is_max_declared and highest * rules.weight > rules.max_points + rules.tolerance


def _note_verdicts(exam: Exam, scored: dict[ItemProfile, ScoredGroup]) -> None:
    texts: dict[Meaning | None, dict[str, str]] = {meaning: {} for meaning in VERDICT_POINTS}
    for item, each in scored.items():
        for text in (
            text for text in [*item.point_texts][: th.MAX_TEXTS_PER_ITEM] if math.isnan(parse_number(text))
        ):
            texts.get(each.scorer.interpret_points(text), {}).setdefault(text.casefold(), text)
    if parts := [f"{format_list(found.values())} as {meaning}" for meaning, found in texts.items() if found]:
        message = f"The cells are taken as marks, not as answers: {', and '.join(parts)}."
        exam.notes.add_assumption("words", f"{message} If they are the students' own answers, give a key.")


class Sample(NamedTuple):
    """Items that do not correlate with each other."""

    points: np.ndarray  # [item, person]
    totals: list[np.ndarray]  # [person]: the file's own


ARE_SCORES = RuleSet[Sample, str](default="")


@ARE_SCORES.add_rule("Taken as marks, the cells do not add up to anything like the file's total.", WEAK)
def is_unrelated_to_total(sample: Sample) -> bool:
    sums = np.nansum(sample.points, axis=0)
    pairs = [np.array([sums, total])[:, np.isfinite(total)] for total in sample.totals]
    are_varied = all(pair.shape[1] >= th.MIN_SAMPLE_SIZE and np.ptp(pair, axis=1).all() for pair in pairs)
    correlations = (abs(np.corrcoef(pair)[0, 1]) for pair in pairs)
    return are_varied and max(correlations, default=1) < th.MIN_TOTAL_CORRELATION


@ARE_SCORES.add_rule("The cells may be marks, or the numbers of options with 0 for no answer.", WEAK)
def has_rare_zeros(sample: Sample) -> bool:
    values = sample.points[sample.points >= 0]
    is_run = {*np.unique(values)} in ({*range(5)}, {*range(6)}) and len(sample.points) >= th.MIN_SAMPLE_SIZE
    has_few_zeros = is_run and not sample.totals and np.mean(values == 0) < th.MAX_OMIT_RATE
    return has_few_zeros and np.mean(values == 1) > th.MIN_OPTION_RATE


def _check_coherence(exam: Exam, scored: dict[ItemProfile, ScoredGroup]) -> None:
    """Scores correlate with each other and with their total. Option numbers and true or false do not."""
    groups, cell_types = [*scored.values()], {item.cell_type for item in scored}
    is_bare = all(item.source == "cells" and item.declared_max is None for item in scored)
    is_binary = CellType.VERDICT not in cell_types and all(e.rules.unweighted_max_points == 1 for e in groups)
    if not is_bare or is_binary or len(exam.roster) < th.MIN_SAMPLE_SIZE or exam.roster.grid.is_long:
        return
    rows = slice(None, None, max(1, len(exam.roster) // th.SAMPLE_ROWS))
    points = stack_cells(groups, lambda each: each.points / each.rules.weight, rows)
    means = np.nansum(points, axis=1) / np.maximum(np.isfinite(points).sum(axis=1), 1)
    centred, min_ratio = np.nan_to_num(points.T - means), th.MIN_VARIANCE_RATIO + 3 / points.shape[1] ** 0.5
    if np.sum(centred.sum(axis=1) ** 2) > min_ratio * np.sum(centred**2):
        return
    totals = [column.take(rows).map(parse_number) for column in exam.roster.get_columns("total")]
    exam.notes.record_decision(decision := ARE_SCORES.decide(Sample(points, totals), "coherence"))
    labels = {"options": "They are the options that students chose"} if CellType.NUMBER in cell_types else {}
    for evidence in decision.evidence:
        message = f"{evidence.value} If they are the students' own answers, give a key."
        exam.notes.add_prompt("codes", message, *build_choices("codes", labels | {"marks": "They are marks"}))
