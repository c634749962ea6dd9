"""Detects a table with one row per response: a person column, an item column and the response."""

from collections.abc import Collection
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ogive.data import limits
from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.labels import (
    ITEM_OR_PERSON_CODE,
    PERSON_CODE,
    get_proportion,
    is_item_label,
    is_model_name,
    is_person_label,
)
from ogive.importing.detection.persons import rank_identifier
from ogive.importing.detection.profile import Profile
from ogive.importing.evidence import RuleSet
from ogive.importing.formats.table import factorize_rows
from ogive.importing.values import CellType, is_item_name
from ogive.schemas.reading import ColumnReading, ColumnRole

ITEM = "Answer"
PERSON_LEVEL_ROLES = ("covariate", "attempt", "version", "name", "id", "email", "person")


class LongLayout(NamedTuple):
    person: Profile
    label: Profile
    roles: dict[int, ColumnReading]
    response_candidates: list[Profile]  # several if no header says which holds the responses


def detect_long_layout(profiles: list[Profile], item_names: Collection[str]) -> LongLayout | None:
    """Return the layout, or None for another kind of table. `item_names` are those of a given key."""
    filled = [profile for profile in profiles[: th.SAMPLE_COLUMNS] if profile.text_counts]
    if (
        len(filled) < th.MIN_SERIES_LENGTH
        or sum(is_item_name(p.name) for p in filled[: th.SAMPLE_LABELS]) > 1
    ):
        return None
    if not (pair := _find_named_pair(filled, item_names) or _find_crossed_pair(filled)):
        return None
    person, label = pair
    others = [profile for profile in filled if profile not in pair and not profile.is_time]
    varying = [profile for profile in others if _varies_within(profile, person)]
    # A `Grade` that differs between a person's rows is no school year.
    usable = [
        p for p in others if p.header_role not in PERSON_LEVEL_ROLES or (p in varying and _get_header_part(p))
    ]
    parts, candidates = _find_parts([p for p in usable if not _is_item_column(p)], varying, label)
    if not parts.keys() & {"response", "points"}:
        return None
    # Where no person meets an item twice, a varying `attempt` or `name` describes the response.
    has_repeats = any(p not in usable for p in varying) and _count_pairs(person, label) < len(person.column)
    roles = {p.index: ColumnReading(role="ignored") for p in varying if p in usable or not has_repeats}
    roles |= {p.index: ColumnReading(role=role, item=ITEM) for role, p in (parts | {"label": label}).items()}
    roles[person.index] = ColumnReading(role="name" if person.header_role == "name" else "id")
    return LongLayout(person, label, roles, candidates)


def _count_pairs(person: Profile, label: Profile) -> int:
    return len(factorize_rows([person.column, label.column])[1])


def _varies_within(profile: Profile, group: Profile) -> bool:
    """Return whether `profile` differs between rows that have the same text in `group`."""
    rows = slice(th.LONG_SAMPLE_ROWS)
    groups = group.column.take(rows)
    if not 1 < groups.distinct_count < th.LARGE_MAJORITY * len(groups):
        rows, groups = slice(None), group.column
    return len(factorize_rows([groups, profile.column.take(rows)])[1]) > int(np.count_nonzero(groups.counts))


def _is_item_column(profile: Profile) -> bool:
    """Return whether the header names the item or one of its attributes, as `question_order` does."""
    is_part = lexicon.ANSWER.occurs_in(profile.name) or lexicon.POINTS.occurs_in(profile.name)
    return lexicon.QUESTION.occurs_in(profile.name) and not is_part and not _get_header_part(profile)


def _find_named_pair(profiles: list[Profile], item_names: Collection[str]) -> tuple[Profile, Profile] | None:
    labels = [p for p in profiles if p.header_role in (None, "id", "name") and _is_item_column(p)]
    labels = [p for p in labels if p.column.distinct_count > 1 and "type" not in lexicon.fold_text(p.name)]
    labels = [p for p in labels if not p.stem and len(p.name) < th.MAX_LABEL_LENGTH]
    persons = [p for p in profiles if p.header_role in ("id", "person", "email", "name") and p not in labels]
    persons = [p for p in persons if p.uniqueness <= th.MAX_LONG_UNIQUENESS and not _get_header_part(p)]
    if not labels or not persons:
        return None

    def rank_label(p: Profile) -> tuple[int, ...]:
        # Where items are shuffled, a position is not the item. An ID or a text is.
        is_text = p.cell_type == CellType.TEXT and not p.mostly_matches(r"^\D{,12}\d+$")
        is_keyed, is_item = next(iter(p.text_counts)) in item_names, lexicon.fold_text(p.name) == "item"
        return is_keyed, is_item, p.column.distinct_count, is_text, not lexicon.POSITION.occurs_in(p.name)

    label = max(labels, key=rank_label)
    counts = {person: len(persons) > 1 and _count_pairs(person, label) for person in persons}
    return max(persons, key=lambda p: (counts[p], p.column.distinct_count, rank_identifier(p))), label


def _find_crossed_pair(profiles: list[Profile]) -> tuple[Profile, Profile] | None:
    """Return two columns whose texts repeat while their pairs do not."""
    row_count = len(profiles[0].column)
    if len(profiles) > th.LABEL_COLUMNS or row_count < th.MIN_LONG_ROWS:
        return None
    factors = [p for p in profiles[:-1] if p.header_role not in ("covariate", "total") and not p.is_time]
    factors = [
        p for p in factors if th.MIN_SERIES_LENGTH <= p.column.distinct_count <= p.column.filled_count / 2
    ]

    def rank_pair(pair: tuple[Profile, Profile]) -> tuple[int, ...]:
        person, label = pair
        is_person = lexicon.PERSON.occurs_in(person.name) or _holds_person_names(person)
        is_item = is_item_name(next(iter(label.text_counts)))
        return is_item, is_person, -person.index, label.cell_type == CellType.TEXT

    for person, label in sorted(permutations(factors, 2), key=rank_pair, reverse=True):
        is_label = label.header_role is None or (label.header_role in ("id", "name") and person.header_role)
        is_possible = (
            is_label and label.column.distinct_count <= limits.MAX_ITEMS and not person.column.counts[0]
        )
        is_unique = is_possible and _count_pairs(person, label) > th.MIN_DISTINCT_PAIRS * row_count
        if is_unique and sum(_varies_within(other, person) for other in profiles) <= th.MAX_RESPONSE_COLUMNS:
            return person, label
    return None


def _find_parts(
    profiles: list[Profile], varying: list[Profile], label: Profile
) -> tuple[dict[ColumnRole, Profile], list[Profile]]:
    """Return the column for each part of a response, and the unnamed columns that could be the response."""
    parts: dict[ColumnRole, Profile] = {}
    # Possible and earned points may both be called points. Only the earned ones reach zero.
    for profile in sorted(profiles, key=lambda p: p.cell_type == CellType.NUMBER and 0 not in p.points):
        if role := _get_header_part(profile):
            parts.setdefault(role, profile)
    if "points" in parts:
        return parts if parts.keys() & {"response", "maximum"} else {
            "response": parts.pop("points"),
            **parts,
        }, []
    verdicts = [p for p in varying if p.cell_type == CellType.VERDICT and p not in parts.values()]
    if verdicts and "response" in parts and parts["response"].holds_answers:
        return parts | {"points": verdicts[0]}, []
    named = [profile for profile in profiles if _get_header_part(profile) == "response"]
    unnamed = [p for p in profiles if p in varying and p.header_role != "ignored" and not _get_header_part(p)]
    # A column that is constant for each item, such as its position or topic, is no response.
    candidates = named or [p for p in unnamed if unnamed[1:] and _varies_within(p, label)] or unnamed
    points = [profile for profile in candidates if profile.holds_points and not profile.is_measurement]
    points.sort(key=lambda profile: (lexicon.fold_text(profile.name) != "resp", profile.max_points))
    answers = [profile for profile in candidates if profile.holds_answers]
    if points and answers:  # `resp` may be the score and `resp_raw` the answer.
        return parts | {"response": answers[0], "points": points[0]}, []
    choices = points or answers or named
    if not choices:
        return parts, []
    parts["response"] = first = choices[0]
    # Scores of 0 and 1 outrank other numbers, such as times.
    return parts, [
        p
        for p in choices
        if not named and (p.max_points == 1 or first.max_points != 1) and p.max_points <= th.MAX_RATING
    ]


def _get_header_part(profile: Profile) -> ColumnRole | None:
    name, folded = profile.name, lexicon.fold_text(profile.name)
    is_score = 0 in profile.points or profile.cell_type == CellType.VERDICT
    holds_options = not is_score and profile.column.distinct_count >= th.MIN_SERIES_LENGTH
    if lexicon.KEY.occurs_in(name) or (folded == "correct" and holds_options):
        return "key"
    if lexicon.MAXIMUM.occurs_in(name):
        return "maximum" if profile.holds_points else None
    if lexicon.OVERRIDE.occurs_in(name):
        return "override"
    if lexicon.POINTS.occurs_in(name) and profile.holds_points and "total" not in folded:
        return "points"
    is_response = lexicon.ANSWER.occurs_in(name) and profile.header_role in (None, "total", "person")
    return "response" if is_response else None


def _holds_person_names(profile: Profile) -> bool:
    return (
        get_proportion(profile.text_counts, lambda text: is_person_label(text) or is_model_name(text))
        >= th.SOME
    )


IS_SWAPPED = RuleSet[LongLayout, bool](default=False)


@IS_SWAPPED.add_rule(False, th.STRONG)
def headers_name_roles(layout: LongLayout) -> bool:
    return bool(layout.person.header_role) or lexicon.QUESTION.occurs_in(layout.label.name)


@IS_SWAPPED.add_rule(False, th.STRONG)
def cells_name_persons(layout: LongLayout) -> bool:
    are_codes = get_proportion(layout.person.text_counts, PERSON_CODE.fullmatch) >= th.LARGE_MAJORITY
    return are_codes or _holds_person_names(layout.person)


@IS_SWAPPED.add_rule(False, th.STRONG)
def cells_name_items(layout: LongLayout) -> bool:
    """`Q01` in the first of the two columns may also identify a person."""
    is_first = layout.label.index < layout.person.index
    return (
        get_proportion(
            layout.label.text_counts,
            lambda text: is_item_label(text) and not (is_first and ITEM_OR_PERSON_CODE.fullmatch(text)),
        )
        >= th.LARGE_MAJORITY
    )


@IS_SWAPPED.add_rule(True, th.WEAK)
def has_unusual_order_or_size(layout: LongLayout) -> bool:
    """The items come first, or outnumber the persons."""
    person, label = layout.person, layout.label
    return label.index < person.index or person.column.distinct_count < label.column.distinct_count
