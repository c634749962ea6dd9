"""Scores an item's cells by its rules. A class and a late student both go through this code."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from ogive.data.matrix import Item
from ogive.errors import InputError
from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.keys.answers import AnswerCounts, canonicalize_answer, parse_key_cell
from ogive.importing.scoring.groups import Case, ItemGroup
from ogive.importing.values import (
    MISSING_CODES,
    CellType,
    get_cell_type,
    normalize_code,
    parse_number,
    parse_points,
)
from ogive.schemas.reading import Meaning
from ogive.schemas.scoring_rules import AnswerFormat, ItemRules

# For an item whose analysed file held no answers, and that a later file's key scores.
DEFAULT_FORMAT = AnswerFormat(has_option_text=True, is_letter_set=True)
DEFAULT_LETTERS: dict[str, Meaning] = {"y": "right", "n": "wrong"}
VERDICT_POINTS: dict[Meaning | None, float] = {"right": math.inf, "wrong": 0}


class State(IntEnum):
    SCORED = 0
    OMITTED = 1
    NOT_PRESENTED = 2
    MISSING = 3
    ABSENT = 4
    UNKNOWN = 5
    NOT_SHOWN = 6


STATES: dict[Meaning | None, State] = {
    "blank": State.OMITTED,
    "missing": State.MISSING,
    "absent": State.ABSENT,
}


class CellMode(StrEnum):
    AS_IN_FILE = ""
    POINTS = "points"
    """The response cell holds the points that count in the total, whatever the analysed file held."""
    SCORED = "scored"
    """As `POINTS`, but 1 is a right answer whatever the item's maximum."""
    NOT_SHOWN = "not shown"
    """Missing under every rule."""


class Score(NamedTuple):
    state: State
    points: float = math.nan  # unweighted and uncapped; infinite for a right answer
    answer: str = ""


class Meanings:
    """The meanings that the user gave to texts. They outrank an item's codes, and those the lexicon."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self._meanings = {normalize_code(text): meaning for text, meaning in meanings.items()}

    def get(self, text: str) -> Meaning | None:
        return self._meanings.get(normalize_code(text)) if self._meanings else None

    def interpret_answer(self, text: str, codes: Mapping[str, Meaning], is_free_text: bool) -> Meaning:
        if not text:
            return "blank"
        if given := self.get(text):
            return given
        # A letter's code for right or wrong applies to points only.
        if (code := codes.get(format_code(text))) and (code not in VERDICT_POINTS or text.isdigit()):
            return code
        meaning = lexicon.MEANINGS.get(folded := text.casefold(), "value")
        is_answer = meaning not in STATES or (is_free_text and folded in lexicon.ALSO_ANSWERS)
        return "value" if is_answer else meaning


def format_code(text: str) -> str:
    """Return the spelling of `text` in `ItemRules.codes`."""
    return text.casefold() if math.isnan(value := parse_number(text)) else f"{value:.15g}"


class ItemScorer:
    """Scores the cases of `group`, of which it uses only the column roles and a header's maximum."""

    def __init__(self, group: ItemGroup, rules: ItemRules, meanings: Meanings) -> None:
        self.rules, self.meanings, self.roles = rules, meanings, group.roles
        self.format, self.max_points = rules.answer_format or DEFAULT_FORMAT, rules.unweighted_max_points
        self.shows_presence, self.header_max = group.shows_presence, group.settings.header_max
        self.uses_key = rules.source != "points" and "response" in self.roles
        self.has_points = not self.uses_key and not {"points", "override"}.isdisjoint(self.roles)
        keys = chain(rules.key * self.uses_key, *rules.version_keys.values())
        self.answer_codes = dict(rules.codes)
        self.answer_codes.update((format_code(key), "value") for key in keys if key != "-")

    def get_points_cell(self, case: Case) -> str:
        return case.override or case.points if self.has_points else case.response

    def interpret_answer(self, text: str) -> Meaning:
        return self.meanings.interpret_answer(text, self.answer_codes, self.format.is_free_text)

    def interpret_points(self, text: str) -> Meaning | None:
        """Return the meaning of a cell that should hold points, or None if the rules give it none."""
        given, code = self.meanings.get(text), self.rules.codes.get(format_code(text))
        if self.rules.text_points and normalize_code(text) in self.rules.text_points:
            return "value"
        (value, out_of), folded = parse_points(text), text.casefold()
        code = None if code == "value" and math.isnan(value) else code
        meaning = given or code or lexicon.MEANINGS.get(folded) or DEFAULT_LETTERS.get(folded)
        if not math.isnan(value):
            return meaning or self._interpret_number(value, out_of)
        return meaning if meaning not in (None, "value") else "blank" if not text or out_of >= 0 else None

    def _interpret_number(self, value: float, out_of: float) -> Meaning | None:
        if self.rules.rewards_speed:
            return "right" if value > 0 else "value"
        if self.rules.codes.get("2") in VERDICT_POINTS:  # 1 and 2 are the only scores.
            return "missing" if value in MISSING_CODES else None
        declared = out_of if out_of > 0 else self.header_max
        if declared or self.rules.is_max_declared:
            limit = th.DECLARED_CODE_RATIO * max(declared or 0, self.max_points)
            return "missing" if value in MISSING_CODES and abs(value) > limit else "value"
        is_far = abs(value) > th.FAR_VALUE_RATIO * self.max_points
        return "missing" if value in MISSING_CODES and (value < 0 or is_far) else None if is_far else "value"

    def resembles_points(self, text: str) -> bool:
        value = parse_number(text)
        is_in_range = self.rules.source == "points" and 0 <= value <= self.max_points
        return is_in_range or value in (0, 1, self.max_points) or get_cell_type(text) == CellType.VERDICT

    def is_surely_points(self, text: str) -> bool:
        """Return whether `text` resembles points and is no plausible answer to this item."""
        literal = self.rules.literal_answers
        return self.resembles_points(text) and canonicalize_answer(text, self.format) not in literal

    def get_key(self, case: Case) -> list[str]:
        """Return the accepted answers for one row. Its key cell applies only if the rules have none."""
        rules, version_key = self.rules, self.rules.version_keys.get(case.version, [])
        if self.uses_key and rules.key:
            return rules.key
        if case.version in rules.keyed_versions:
            return version_key
        if "key" in self.roles and not case.key:
            return []
        own_key = case.key and (rules.key_cells.get(case.key) or parse_key_cell(case.key))
        return version_key or own_key or rules.key

    def score(self, case: Case) -> Score:
        if case.mode == CellMode.NOT_SHOWN:
            return Score(State.NOT_SHOWN)
        cell = case.points if self.uses_key or self.has_points else case.response
        out_of = parse_number(case.maximum) if case.maximum else parse_points(cell)[1]
        is_keyed_version = case.version in self.rules.keyed_versions
        lacks_item = "version" in self.roles and self.rules.keyed_versions and not is_keyed_version
        if out_of == 0 or ((self.shows_presence or lacks_item) and not any(case[:-2])):
            return Score(State.NOT_PRESENTED)
        if case.mode and not math.isnan(value := parse_number(case.response)):
            is_right = case.mode == CellMode.SCORED and value == 1
            return Score(State.SCORED, math.inf if is_right else value / self.rules.weight)
        if self.rules.text_points and (points := self.rules.text_points.get(normalize_code(cell))):
            return Score(State.SCORED, points)
        score = self._score_cells(case)
        if score.state == State.OMITTED and not self.rules.was_presented:
            return Score(State.NOT_PRESENTED)
        declared = out_of if out_of > 0 else self.header_max
        reference = self.rules.file_max_points or (self.max_points == 1)
        return score._replace(points=score.points * reference / declared) if declared and reference else score

    def _score_cells(self, case: Case) -> Score:
        if self.has_points and case.version not in self.rules.keyed_versions:
            return self._score_answer_with_points(case)
        is_answer = not case.mode and self._is_answer(case)
        return self._score_answer(case) if is_answer else self._score_points(case.response)

    def _is_answer(self, case: Case) -> bool:
        """Return whether the response cell holds an answer rather than points."""
        key = self.get_key(case)
        if self.uses_key:
            return bool(key or case.version) or not self.is_surely_points(case.response)
        if not key or self.rules.answer_format:
            return bool(key) and not self.is_surely_points(case.response)
        return get_cell_type(key[0]) != CellType.LETTERS or self.interpret_points(case.response) is None

    def _score_points(self, text: str) -> Score:
        meaning = self.interpret_points(text)
        if meaning == "value" or meaning in VERDICT_POINTS:
            return Score(State.SCORED, VERDICT_POINTS.get(meaning, parse_number(text)))
        return Score(STATES.get(meaning, State.UNKNOWN))

    def _score_answer(self, case: Case) -> Score:
        if (meaning := self.interpret_answer(case.response)) != "value":
            return Score(STATES.get(meaning, State.SCORED), VERDICT_POINTS.get(meaning, math.nan))
        if not (key := {canonicalize_answer(answer, self.format) for answer in self.get_key(case)}):
            state = State.UNKNOWN if self.rules.source == "none" else State.MISSING
            return Score(state, answer=case.response)
        is_right = canonicalize_answer(case.response, self.format) in key
        return Score(State.SCORED, math.inf if is_right else 0, case.response)

    def _score_answer_with_points(self, case: Case) -> Score:
        score = self._score_points(case.override)
        score = self._score_points(case.points) if score.state == State.OMITTED else score
        if "response" not in self.roles:
            return score
        if (meaning := self.interpret_answer(case.response)) == "value":
            if score.state != State.OMITTED:
                return score._replace(answer=case.response)
            return self._score_answer(case) if case.key else Score(State.MISSING, answer=case.response)
        # Drawings and uploads earn points with no answer in the file.
        if score.points > 0 or score.state > State.OMITTED or not self.rules.answer_format:
            return score
        return Score(STATES.get(meaning, State.SCORED), 0)


@dataclass(eq=False)
class ScoredGroup:
    group: ItemGroup
    rules: ItemRules
    scorer: ItemScorer
    states: np.ndarray  # [case]
    raw_points: np.ndarray  # [case]: as in `Score`
    answers: list[str]  # [case]
    # `categorize_groups` sets these.
    item: Item = field(init=False)  # without its name
    categories: np.ndarray = field(init=False)  # int8 [case]
    extra_points: np.ndarray = field(init=False)  # [case]: beyond the points of the category

    @cached_property
    def points(self) -> np.ndarray:
        """[case]: weighted, from 0 up to any cap, and NaN where there are none."""
        rules = self.rules
        points = np.where(self.raw_points == math.inf, rules.max_points, self.raw_points * rules.weight)
        is_capped = rules.is_max_declared and not rules.keeps_extra_credit
        return np.clip(points, 0, rules.max_points if is_capped else None)

    @cached_property
    def answer_counts(self) -> AnswerCounts:
        return AnswerCounts(self.group.count_texts(self.answers), self.scorer.format)

    def get_points_cell(self, case_index: int) -> str:
        return self.scorer.get_points_cell(self.group.cases[case_index])


def score_group(group: ItemGroup, rules: ItemRules, meanings: Meanings) -> ScoredGroup:
    scorer = ItemScorer(group, rules, meanings)
    states, points, answers = zip(*map(scorer.score, group.cases), strict=True)
    return ScoredGroup(group, rules, scorer, np.array(states, np.uint8), np.array(points, float), [*answers])


def select_counted(groups: Iterable[ScoredGroup]) -> list[ScoredGroup]:
    """Return the groups that are not excluded. Raise `InputError` if there are none."""
    if not (counted := [each for each in groups if not each.rules.is_excluded]):
        raise InputError("Every question is left out. Keep at least one.")
    return counted


def count_states(groups: list[ScoredGroup]) -> list[int]:
    """Return the number of counted cells in each `State`."""
    counts = [np.bincount(each.states, each.group.case_counts, len(State)) for each in groups]
    return np.sum(counts, axis=0).astype(int).tolist()
