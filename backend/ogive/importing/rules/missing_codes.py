"""Detects codes for a missing response, such as 9 among zeros and ones."""

from typing import NamedTuple

import numpy as np

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.evidence import RuleSet
from ogive.importing.keys.answers import ALPHABETS, sum_counts
from ogive.importing.notes import format_list
from ogive.importing.rules.profiles import Exam, ItemProfile
from ogive.importing.scoring.groups import count_items, list_names
from ogive.importing.scoring.scorer import STATES, format_code
from ogive.importing.thresholds import MAX_SHORT_SCALE, STRONG
from ogive.importing.values import MISSING_CODES, CellType, parse_number
from ogive.schemas.reading import Meaning

SIX = 6.0  # Surveys use it for "not reached", but it is also the next score after 5.
DIGIT_CODES = {SIX, 7, 8, 9}


class Candidate(NamedTuple):
    code: float
    counts: dict[float, float]  # of the item's numbers
    max_score: float  # the item's highest number that is no candidate
    item_count: float  # of the items with a short scale that hold the code
    usual_max: float  # This and the next two describe all items.
    has_gap: bool  # between the scores and the one-digit codes
    has_zero: bool

    @property
    def follows_gap(self) -> bool:
        return self.code in DIGIT_CODES and self.has_gap and 0 < self.max_score <= MAX_SHORT_SCALE


IS_CODE = RuleSet[Candidate, bool](default=False)


@IS_CODE.add_rule(True, STRONG)
def is_far_from_scores(candidate: Candidate) -> bool:
    code = candidate.code
    return code < 0 or (code not in DIGIT_CODES and code > th.FAR_VALUE_RATIO * candidate.max_score)


@IS_CODE.add_rule(True, STRONG)
def is_code_in_other_items(candidate: Candidate) -> bool:
    """An item with only 0 and 9 has the maximum 9, unless 9 is a code elsewhere or is its only number."""
    is_elsewhere = candidate.item_count > 0 or (candidate.usual_max == 1 and 0 not in candidate.counts)
    return candidate.code in DIGIT_CODES and candidate.max_score == 0 and candidate.has_gap and is_elsewhere


@IS_CODE.add_rule(True, STRONG)
def follows_binary_scores(candidate: Candidate) -> bool:
    is_binary = 0 < candidate.max_score <= candidate.usual_max <= th.MAX_BINARY_SCORE
    return candidate.code in DIGIT_CODES and is_binary


@IS_CODE.add_rule(True, STRONG)
def follows_ratings(candidate: Candidate) -> bool:
    return candidate.follows_gap and not candidate.has_zero and candidate.code > SIX + 1


@IS_CODE.add_rule(True, STRONG)
def recurs_after_gap(candidate: Candidate) -> bool:
    """The code recurs in several items, or is the only number past a wide gap in a large class."""
    code, counts, max_score, item_count, *_ = candidate
    is_isolated = sum(counts.values()) >= th.MIN_GAP_SAMPLE_SIZE and len(counts.keys() & DIGIT_CODES) == 1
    is_recurring = item_count >= th.MIN_RECURRENCES
    return candidate.follows_gap and (is_recurring or (is_isolated and code > max_score + th.MIN_SCORE_GAP))


def _list_candidates(values: set[float]) -> set[float]:
    """Return the usual codes, large negative integers, and 6 if it stands with codes far above the scores."""
    scores = values - MISSING_CODES - {SIX}
    limit = -max(th.FAR_VALUE_RATIO * max(scores, default=1), SIX)
    is_six_isolated = values & MISSING_CODES and 0 < max(scores, default=0) <= th.MAX_BINARY_SCORE
    negative = {value for value in scores if value < limit and value.is_integer()}
    return negative | (values & MISSING_CODES) | ({SIX} if is_six_isolated else set())


def _assign_codes(exam: Exam, items: list[ItemProfile], meaning: Meaning) -> None:
    numbers = {item: item.count_numbers() for item in items}
    values = set[float]().union(*numbers.values())
    candidates = values & MISSING_CODES if exam.is_stored else _list_candidates(values)
    maxima = {item: max(counts.keys() - candidates, default=0) for item, counts in numbers.items()}
    short, usual_max = [item for item in items if 0 < maxima[item] <= MAX_SHORT_SCALE], find_usual_max(maxima)
    item_counts = sum_counts((code, len(item.group)) for item in short for code in numbers[item])
    scale = usual_max, usual_max <= MAX_SHORT_SCALE and SIX not in values - candidates, 0 in values
    for item, counts in numbers.items():
        for code in sorted(counts.keys() & candidates):
            if item.declared_max is not None and meaning == "missing":
                is_code = abs(code) > th.DECLARED_CODE_RATIO * item.declared_max
            else:
                candidate = Candidate(code, counts, maxima[item], item_counts.get(code, 0), *scale)
                is_code = bool(exam.decide(IS_CODE, candidate, f"code {code:g}"))
            item.codes |= {f"{code:g}": meaning} if is_code else {}


def find_usual_max(maxima: dict[ItemProfile, float]) -> float:
    values = np.repeat([*maxima.values()], [len(item.group) for item in maxima]) if maxima else [0]
    return float(np.quantile(values, th.USUAL_MAX_QUANTILE, method="lower"))


def detect_missing_codes(exam: Exam) -> None:
    """Among points, a code is a missing response. Among keyed options, it is an omitted one."""
    scored, keyed = exam.select("points", "cells", with_dropped=True), exam.select("key", with_dropped=True)
    _assign_codes(exam, scored, "missing")
    _note_codes(exam, scored, "stand for a missing answer, since they lie far from the marks")
    numeric = [item for item in keyed if item.cell_type == CellType.NUMBER]
    keys = [parse_number(key) for i in numeric for key in i.settings.given_key + i.settings.key_cells]
    if count_items(numeric) >= th.MIN_RECURRENCES and keys and not max(keys) > MAX_SHORT_SCALE:
        _assign_codes(exam, numeric, "blank")
    lettered = [item for item in keyed if item.cell_type == CellType.LETTERS and not exam.is_stored]
    for item in lettered if exam.decide(HAS_OMIT_LETTERS, lettered, "omit letters") else ():
        letters = lexicon.OMIT_LETTERS.intersection(map(str.casefold, item.responses))
        item.codes |= dict.fromkeys(sorted(letters), "blank")
    _note_codes(exam, keyed, "stand for no answer, since they lie far from the options")


HAS_OMIT_LETTERS = RuleSet[list[ItemProfile], bool](default=False)


@HAS_OMIT_LETTERS.add_rule(True, STRONG)
def has_letter_beyond_options(items: list[ItemProfile]) -> bool:
    """A letter such as M stands among the options A to E, and no key has it."""
    options = set(ALPHABETS[0].lower())
    letters = {t.casefold() for item in items for t in item.responses if len(t) == 1 and t.isalpha()}
    keys = "".join(cell for item in items for cell in item.list_key_cells()).casefold()
    is_beyond = letters & options and options | lexicon.OMIT_LETTERS >= letters > letters & options
    return bool(is_beyond) and (letters - options).isdisjoint(keys)


def detect_void_keys(exam: Exam) -> None:
    """Unkey each item whose key row holds `void`, or 0 or −1 where the options are numbered from 1."""
    items = exam.select("key", with_dropped=True)
    cells = {item: item.list_key_cells() for item in items}
    numbered = [i for i in items if all(1 <= parse_number(c) <= th.MAX_SMALL_NUMBER for c in cells[i])]
    are_numbered = count_items(numbered) >= th.VAST_MAJORITY * count_items(items)
    for item in (item for item in items if cells[item] == [*item.settings.key_cells] and not exam.is_stored):
        if all(c.casefold() in lexicon.VOID or (are_numbered and c in ("0", "-1")) for c in cells[item]):
            answers = item.count_answers()
            is_unchosen = sum(map(answers.get_count, cells[item])) <= th.MAX_OMIT_RATE * answers.total
            item.source = "unkeyed" if is_unchosen and answers.is_single_choice else "key"


def _list_codes(items: list[ItemProfile]) -> list[str]:
    codes = {code for item in items for code, meaning in item.codes.items() if meaning in STATES}
    return sorted(codes, key=lambda code: (len(code), code))


def _note_codes(exam: Exam, items: list[ItemProfile], explanation: str) -> None:
    if codes := _list_codes(items):
        names = format_list(list_names(item for item in items if _list_codes([item])), 3)
        shown = format_list(code.upper() if code.isalpha() else int(code) for code in codes)
        message = f"Cells with {shown} (in {names}) are taken to {explanation}."
        choice = exam.offer_meanings("Take them as they stand", dict.fromkeys(codes, "value"))
        exam.notes.add_assumption("missing_codes", message, choice)


def share_missing_codes(exam: Exam) -> None:
    """Extend each code to the items that lack it, for later files, and pin the numbers that are no codes."""
    codes = _list_codes(exam.profiles)
    for item in exam.profiles:
        max_points = item.get_max_points()
        penalties = (v for v in item.count_numbers() if -v > th.FAR_VALUE_RATIO * max_points)
        item.codes |= {f"{value:.15g}": "value" for value in penalties} if item.holds_points else {}
        if codes and (item.holds_points or (item.source == "key" and item.count_answers().is_single_choice)):
            seen = {*map(format_code, [*item.point_texts, *item.list_key_cells()])}
            for code in (c for c in codes if c not in seen and not 0 <= parse_number(c) <= max_points):
                if not (item.holds_points and code.isalpha()):
                    item.codes[code] = "missing" if item.holds_points else "blank"
