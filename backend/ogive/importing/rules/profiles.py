"""What the detection rules know of a class file and its items, and the `ItemRules` that they conclude."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import Literal

from ogive.errors import InputError
from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.evidence import RuleSet
from ogive.importing.keys.answers import AnswerCounts, parse_key_cell, sum_counts
from ogive.importing.notes import Notes, build_choice
from ogive.importing.roster import Roster
from ogive.importing.scoring.categories import compute_tolerance
from ogive.importing.scoring.groups import Case, ItemGroup
from ogive.importing.scoring.scorer import STATES, VERDICT_POINTS, Meanings, format_code
from ogive.importing.values import CellType, get_cell_type, normalize_code, parse_number, parse_points
from ogive.schemas.reading import Choice, Meaning, Reading
from ogive.schemas.scoring_rules import ItemRules


@dataclass(eq=False)
class Exam:
    roster: Roster
    reading: Reading
    notes: Notes
    is_rebuild: bool = False
    """The matrix of an existing analysis is rebuilt, so its keys apply even where new ones are refused."""
    profiles: list[ItemProfile] = field(default_factory=list)

    @property
    def is_stored(self) -> bool:
        """Whether the reading predates the current rules, none of which may then change its matrix."""
        return self.is_rebuild or self.reading.detection_version == 1

    @cached_property
    def meanings(self) -> Meanings:
        return Meanings(self.reading.meanings)

    def decide[Data, Value](self, rules: RuleSet[Data, Value], context: Data, subject: str) -> Value | None:
        """Record the evidence. Return the value, or None if the margin calls for a prompt."""
        return self.notes.record_decision(rules.decide(context, subject))

    def offer_meanings(self, label: str, meanings: Mapping[str, str]) -> Choice:
        return build_choice(label, meanings={**self.reading.meanings, **meanings})

    def select(self, *sources: str, with_dropped: bool = False) -> list[ItemProfile]:
        """Return the profiles with any of `sources`, or with any source if none is given."""
        kept = (each for each in self.profiles if with_dropped or not each.settings.is_dropped)
        return [each for each in kept if not sources or each.source in sources]


class ItemProfile:
    """The evidence on a group of items. Counts are means per item. Detection sets the public attributes."""

    def __init__(self, group: ItemGroup, exam: Exam) -> None:
        self.group, self.exam, self.settings = group, exam, group.settings
        self.responses = group.count_texts(case.response for case in group.cases)
        self.row_keys = {case.key for case in group.cases} - {""}
        self.source = self._find_source()
        self.codes: dict[str, Meaning] = {}
        self.text_points: dict[str, float] = {}
        self.rewards_speed = False
        self.weight = 1.0
        # Beside a plain 1, `1/2` is half a point and not one point out of two.
        fractions = [text for text in self.responses if "/" in text and parse_number(text) >= 0]
        is_plain = self.source == "cells" and "1" in self.responses and not group.shows_presence
        if is_plain and fractions == ["1/2"]:
            self.text_points["1/2"] = 0.5
        maxima = [value for value in map(self._get_own_maximum, group.cases) if value >= 0]
        self.file_max_points = max(maxima, default=self.settings.file_max_points)
        if exam.reading.adapter and self.file_max_points is None:  # An adapter reads it from the header.
            self.file_max_points = self.settings.marked_out_of
        self.declared_max = self.settings.marked_out_of or self.file_max_points

    def _find_source(self) -> Literal["key", "points", "cells", "unkeyed"]:
        """`points` stand in a column of their own, and `cells` are responses that hold the points."""
        settings, roles, name = self.settings, self.group.roles, self.group.names[0]
        if settings.given_key and "response" not in roles:
            raise InputError(f"The file holds only the points for “{name}”, so no key can score it.")
        has_points = any(case.points or case.override for case in self.group.cases) or "response" not in roles
        if settings.given_key or (self.list_key_cells() and not has_points):
            return "key"
        return "points" if has_points or "points" in roles else "cells"

    @property
    def holds_points(self) -> bool:
        return self.source in ("points", "cells")

    def _get_own_maximum(self, case: Case) -> float:
        cell = case.response if self.source == "cells" and not self.text_points else case.points
        return parse_number(case.maximum) if case.maximum else parse_points(cell)[1]

    @cached_property
    def point_texts(self) -> dict[str, float]:
        """The cells that hold points, if the source is `points` or `cells`."""
        cells = (c.override if parse_number(c.override) >= 0 else c.points for c in self.group.cases)
        return self.group.count_texts(cells) if self.source == "points" else self.responses

    @cached_property
    def cell_type(self) -> CellType:
        """The most frequent type of response."""
        counts = []
        for text, count in islice(self.responses.items(), th.MAX_OPTIONS):
            given = self.exam.meanings.get(text)
            cell_type = CellType.VERDICT if given in VERDICT_POINTS else get_cell_type(text)
            if cell_type != CellType.BLANK and given not in STATES:
                counts.append((cell_type, count))
        return next(iter(sum_counts(counts)), CellType.BLANK)

    def count_numbers(self, with_given: bool = False) -> dict[float, float]:
        """Count the numbers that are no codes. `with_given` includes those that the user called values."""
        return sum_counts(
            (value, count)
            for code, value, count, given in self._numbers
            if (with_given and given == "value") or not (given or code in self.codes)
        )

    @cached_property
    def _numbers(self) -> list[tuple[str, float, float, Meaning | None]]:
        numbers = []
        for text, count in self.point_texts.items():
            value = self.text_points.get(normalize_code(text)) if self.text_points else None
            if not math.isnan(value := value or parse_number(text)):
                numbers.append((format_code(text), value, count, self.exam.meanings.get(text)))
        return numbers

    def get_max_points(self) -> float:
        """Return the unweighted maximum: the declared one, or else the highest score seen."""
        if self.declared_max or self.rewards_speed or not self.holds_points:
            return self.declared_max or 1
        values = [value for value in self.count_numbers(with_given=True) if value > 0] or [1]
        is_proportion = len(values) >= th.MIN_SAMPLE_SIZE and not self.exam.is_stored
        return max(*values, 1 if is_proportion else 0)

    def list_key_cells(self) -> list[str]:
        version_cells = dict(self.settings.version_keys).values()
        return [*self.settings.given_key, *self.settings.key_cells, *self.row_keys, *version_cells]

    def get_key_codes(self) -> dict[str, Meaning]:
        """Return the texts such as `NA` that a key makes answers."""
        texts = sorted({*map(str.casefold, self.list_key_cells())} - {"-"})
        return {text: "value" for text in texts if lexicon.MEANINGS.get(text) in STATES}

    def count_answers(self) -> AnswerCounts:
        codes, interpret = self.codes | self.get_key_codes(), self.exam.meanings.interpret_answer
        is_free_text = self.cell_type == CellType.TEXT or self.source == "points"
        counts = {t: n for t, n in self.responses.items() if interpret(t, codes, is_free_text) == "value"}
        answers = AnswerCounts(counts)
        answers.format = answers.format.model_copy(update={"is_free_text": is_free_text})
        return answers

    def build_rules(self) -> ItemRules:
        """Return the rules, with the default categories."""
        max_points = self.get_max_points()
        return ItemRules(
            is_excluded=self.settings.is_dropped,
            version=self.settings.version,
            source={"key": "key", "unkeyed": "none"}.get(self.source, "points"),
            codes=self.codes | self.get_key_codes(),
            text_points=self.text_points,
            rewards_speed=self.rewards_speed,
            max_points=round(max_points * self.weight, 10),
            weight=self.weight,
            is_max_declared=self.declared_max is not None or self.source == "key",
            keeps_extra_credit=self.holds_points and not self.exam.is_stored,
            file_max_points=self.file_max_points or self.settings.marked_out_of,
            tolerance=compute_tolerance(max_points) * self.weight,
            is_rating=self.exam.reading.codes == "ratings" and self.source == "cells",
            **({} if self.source == "cells" else self._build_key_rules(max_points)),
        )

    def _build_key_rules(self, max_points: float) -> dict:
        answers, settings, cases = self.count_answers(), self.settings, self.group.cases
        parse_key, get_count = answers.parse_key, answers.get_count
        row_keys = {cell: parse_key(cell) for cell in sorted(self.row_keys)}
        key_cells = {cell: each for cell, each in row_keys.items() if each != parse_key_cell(cell)}
        if settings.version and "key" in self.group.roles:  # These identify the version in a later file.
            key_cells = {case.key: row_keys.get(case.key, []) for case in cases if case.label}
        if self.source == "points" and not answers.total:
            return {"key_cells": key_cells}
        given = ([t] if t.isalnum() or get_count(t) else parse_key(t) for t in settings.given_key)
        key = [*chain(*given)] or [*chain(*map(parse_key, settings.key_cells))]
        keyed = {version: parse_key(cell) for version, cell in settings.version_keys}
        version_keys = find_version_keys(cases, row_keys) | keyed
        has_keyless_answer = any(get_count(case.response) and not case.key for case in cases)
        if len(row_keys) == 1 and not (key or version_keys or has_keyless_answer):
            key = next(iter(row_keys.values()))
        accepted = chain(key, *row_keys.values(), *version_keys.values())
        return {
            "key": key if self.source == "key" else [],
            "version_keys": version_keys,
            "keyed_versions": [*keyed],
            "key_cells": key_cells,
            "answer_format": answers.format,
            "literal_answers": find_literal_answers(answers, accepted, max_points),
        }


def build_choices(field_name: str, labels: Mapping[str, str]) -> list[Choice]:
    """Return a choice for each value of the reading's `field_name` in `labels`."""
    return [build_choice(label, **{field_name: value}) for value, label in labels.items()]


def find_version_keys(cases: list[Case], row_keys: dict[str, list[str]]) -> dict[str, list[str]]:
    """Return each version's key from the key cells, or else from the single response that earns points."""
    if row_keys:
        pairs = {(case.version, case.key) for case in cases if case.version and case.key}
        keys = {version: row_keys[cell] for version, cell in sorted(pairs)}
        return keys if len(keys) == len(pairs) else {}
    scored = {(c.version, c.response, parse_number(c.points) > 0) for c in cases if c.version and c.response}
    credited = sorted((version, response) for version, response, has_credit in scored if has_credit)
    counts = Counter(version for version, _ in credited)
    keys = {version: [response] for version, response in credited if counts[version] == 1}
    # Different credited responses may be alternatives, unless one of them also went without points.
    are_exclusive = any([response] in keys.values() for _, response, has_credit in scored if not has_credit)
    return keys if are_exclusive else {}


def find_literal_answers(answers: AnswerCounts, key: Iterable[str], max_points: float) -> list[str]:
    """Return the texts that resemble points but are, or may well be, answers to this item."""
    values = {form: parse_number(form) for form in (*answers.counts, *map(answers.canonicalize, key))}
    literal = {f for f in values if values[f] in (0, 1, max_points) or get_cell_type(f) == CellType.VERDICT}
    if sum(map(math.isnan, values.values())) < len(values) / 2 and not answers.is_single_choice:
        literal |= {"0", "1", f"{max_points:g}"}
    pairs = ({"t", "f"}, {"yes", "no"}, {"right", "wrong"})
    return sorted(literal.union(*(pair for pair in pairs if pair & values.keys())))
