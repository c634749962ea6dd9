"""Assigns a role to every column, and prompts where the evidence is narrow."""

from collections.abc import Collection
from dataclasses import dataclass, field

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.candidates import IS_CANDIDATE, Columns
from ogive.importing.detection.grouped import detect_groups
from ogive.importing.detection.items import IS_ITEM, Candidates, find_unanswered_items
from ogive.importing.detection.long import IS_SWAPPED, LongLayout, detect_long_layout
from ogive.importing.detection.persons import detect_person_roles
from ogive.importing.detection.profile import Profile
from ogive.importing.detection.totals import find_unnamed_totals, is_sum_of_run
from ogive.importing.formats.table import factorize_rows
from ogive.importing.notes import Notes, build_choice, format_list
from ogive.importing.values import deduplicate_names, normalize_name
from ogive.schemas.reading import ColumnReading, ExtraColumns


@dataclass(frozen=True)
class ColumnHints:
    """What the user, a key or an adapter has declared about the columns."""

    has_key: bool = False
    item_names: Collection[str] = ()
    group: str | None = None
    extra_columns: ExtraColumns | None = None
    roles: dict[int, ColumnReading] = field(default_factory=dict)


def detect_columns(profiles: list[Profile], hints: ColumnHints, notes: Notes) -> list[ColumnReading]:
    """Return the role of each column. Add the evidence, and any prompt, to `notes`."""
    frequencies = {} if hints.roles else _find_frequency_roles(profiles)
    roles, layout = hints.roles | frequencies, None
    if not any(column.item for column in roles.values()):
        undeclared = [profile for profile in profiles if profile.index not in roles]
        groups = detect_groups(undeclared)
        layout = None if groups or frequencies else detect_long_layout(undeclared, hints.item_names)
        roles = roles | (layout.roles if layout else groups or _detect_wide_layout(undeclared, hints, notes))
    has_id = any(column.role == "id" for column in roles.values())
    others = detect_person_roles([profile for profile in profiles if profile.index not in roles], has_id)
    columns = [roles.get(index) or ColumnReading(role=others[index]) for index in range(len(profiles))]
    if layout:
        _prompt_for_long_roles(layout, columns, notes)
    return columns


def _find_frequency_roles(profiles: list[Profile]) -> dict[int, ColumnReading]:
    """Return the roles of the counts and any row numbers, if the table lists each response pattern once."""
    counts = next((p for p in (profiles[-1], *profiles[:2]) if lexicon.FREQUENCY.matches(p.name)), None)
    if not counts or counts.max_points <= 1 or not counts.mostly_matches(r"^\d+$"):
        return {}
    numbers = [p for p in profiles[:1] if p is not counts and p.is_serial and p.uniqueness == 1]
    others = [profile for profile in profiles if profile not in (counts, *numbers)]
    responses = [profile for profile in others if profile.header_role != "covariate"]
    if not responses or any(p.header_role or p.column.distinct_count > th.MAX_RATING for p in responses):
        return {}
    pattern_count = len(factorize_rows([profile.column for profile in others])[1])
    if not pattern_count == counts.column.filled_count == len(counts.column) or is_sum_of_run(
        counts, responses
    ):
        return {}
    return {
        p.index: ColumnReading(role="frequency" if p is counts else "ignored") for p in (counts, *numbers)
    }


def _detect_wide_layout(
    profiles: list[Profile], hints: ColumnHints, notes: Notes
) -> dict[int, ColumnReading]:
    """Return the roles of the items and totals in a table with one column per item."""
    decisions = IS_CANDIDATE.decide_each(Columns(profiles), _describe_column)
    excluded = {profile for profile, decision in decisions.items() if not decision.value}
    totals = find_unnamed_totals([profile for profile in profiles if profile not in excluded])
    excluded.update(totals)
    candidates = Candidates([p for p in profiles if p not in excluded], excluded, totals, hints.has_key)
    item_decisions = IS_ITEM.decide_each(candidates, _describe_column)
    notes.evidence += [each for d in (*decisions.values(), *item_decisions.values()) for each in d.evidence]

    keyed = {*map(normalize_name, hints.item_names)} if item_decisions else set()
    undecided = {
        p: d
        for p, d in item_decisions.items()
        if p.header != hints.group and not (keyed and normalize_name(p.name) in keyed)
    }
    ambiguous = sorted((p for p, decision in undecided.items() if decision.is_narrow), key=lambda p: p.index)
    excluded.update(profile for profile, decision in item_decisions.items() if not decision.value)
    excluded.update(ambiguous if hints.extra_columns == "covariates" else [])
    similar = [p for p, d in undecided.items() if not d.value and any(each.value for each in d.evidence)]
    excluded.difference_update(similar if hints.extra_columns == "items" and not ambiguous else [])
    _report_extra_columns(ambiguous, similar, hints, notes)

    items = [profile for profile in profiles if profile not in excluded]
    items = sorted([*items, *find_unanswered_items(profiles, items)], key=lambda profile: profile.index)
    names = deduplicate_names([profile.name or f"Q{number}" for number, profile in enumerate(items, 1)])
    roles = {p.index: ColumnReading(role="response", item=name) for p, name in zip(items, names, strict=True)}
    return roles | {profile.index: ColumnReading(role="total") for profile in (*totals, *candidates.summands)}


def _describe_column(profile: Profile) -> str:
    return profile.header or f"column {profile.index + 1}"


def _report_extra_columns(
    ambiguous: list[Profile], similar: list[Profile], hints: ColumnHints, notes: Notes
) -> None:
    include = build_choice("Count them as questions", extra_columns="items", columns=None)
    exclude = build_choice("Leave them out", extra_columns="covariates", columns=None)
    headers = format_list(map(_describe_column, ambiguous or similar), 12)
    if ambiguous and not hints.extra_columns:
        message = f"These columns are named or coded unlike the questions: {headers}. Are they questions too?"
        notes.add_prompt("columns", message, exclude, include)
    elif hints.extra_columns == "items" and headers:
        notes.add_assumption("extra_columns", f"Counted as questions, as you chose: {headers}.", exclude)
    elif ambiguous:
        notes.add_assumption("extra_columns", f"Not counted as questions, as you chose: {headers}.", include)
    elif similar:
        message = f"Not counted as questions, although the cells look like marks: {headers}."
        notes.add_warning("doubtful_columns", message, include)


def _prompt_for_long_roles(layout: LongLayout, columns: list[ColumnReading], notes: Notes) -> None:
    candidates, subject = layout.response_candidates, "holds the answer"
    if notes.record_decision(IS_SWAPPED.decide(layout, "person column")) is None:
        candidates, subject = [layout.person, layout.label], "says who the student is"
    if len(candidates) > 1:
        first, choices = candidates[0].index, []
        for profile in candidates:
            swapped = [column.model_dump() for column in columns]
            swapped[first], swapped[profile.index] = swapped[profile.index], swapped[first]
            examples = format_list(profile.column.count_texts(2))
            choices.append(build_choice(f"Column {profile.index + 1}, with {examples}", columns=swapped))
        notes.add_prompt("roles", f"Each row is one answer. Which column {subject}?", *choices)
