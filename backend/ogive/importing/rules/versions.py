"""Detects the versions of a class file, and gives each item its keys and settings."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ogive.data import limits
from ogive.data.limits import MAX_VERSIONS
from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.profile import Profile
from ogive.importing.evidence import RuleSet
from ogive.importing.formats.table import Column, factorize_rows
from ogive.importing.keys import versions as keys
from ogive.importing.notes import build_choice, format_list
from ogive.importing.roster import ItemCells
from ogive.importing.rules.profiles import Exam, build_choices, find_version_keys
from ogive.importing.scoring.groups import ItemInput, ItemSettings, group_items
from ogive.importing.thresholds import STRONG, WEAK
from ogive.importing.values import CellType, get_cell_type, normalize_name
from ogive.schemas.reading import Reading

VERSION_LABELS = {
    "same": "Yes: only the options were shuffled",
    "separate": "No: the questions differ, or come in another order",
}
VERSION_NOTES = {
    "same": "A column is the same question in the versions {}.",
    "separate": "Each of the versions {} has questions of its own. With none in common, the versions' scores "
    "are comparable only if they were handed out at random.",
}


@dataclass
class Versions:
    profile: Profile | None = None  # None where the versions are told apart by their key cells alone
    column: Column | None = None  # [person]
    labels: list[str] = field(default_factory=list)  # of those that anyone sat, sorted
    keys: keys.VersionKeys = field(default_factory=dict)
    needs_choice: bool = False  # whether a column is the same item in all versions

    def get_key_cells(self, item_name: str) -> dict[str, str]:
        return {label: key[item_name] for label, key in self.keys.items() if item_name in key}


class Split(NamedTuple):
    """The persons, divided by a covariate."""

    header: str
    agreement: float  # the proportion of items whose usual answer is the same in two groups, or NaN


IS_VERSION = RuleSet[Split, bool](default=False)


@IS_VERSION.add_rule(True, WEAK)
def has_form_header(split: Split) -> bool:
    """A form is a version of a test, or a class in a British school."""
    return lexicon.FORM.matches(split.header) and not split.agreement > th.MIN_SAME_KEY_AGREEMENT


@IS_VERSION.add_rule(True, STRONG)
def has_different_usual_answers(split: Split) -> bool:
    return split.agreement < th.MAX_OTHER_KEY_AGREEMENT


def _compute_agreement(items: list[ItemCells], column: Column) -> float:
    """Return the least agreement between two groups, on the items where both have a clear usual answer."""
    rows = slice(None, None, max(1, len(column) // 1000))
    column, modes = column.take(rows), []
    groups = np.flatnonzero(column.counts[1:] >= th.MIN_SAMPLE_SIZE) + 1
    for response in (item.parts["response"].take(rows) for item in items[: th.SAMPLE_COLUMNS]):
        counts = [np.bincount(response.codes[column.codes == code], minlength=2)[1:] for code in groups]
        modes.append([each.argmax() if each.max() > each.sum() / 2 else -1 for each in counts])
    pairs = [(a == b)[np.minimum(a, b) >= 0] for a, b in combinations(np.array(modes).T, 2)]
    return min((pair.mean() for pair in pairs if len(pair) >= th.MIN_PATTERN_ITEMS), default=np.nan)


def _list_answered(items: list[ItemCells]) -> list[ItemCells]:
    """Return a sample of the items that hold answers without points or key cells."""
    bare = [item for item in items[: th.SAMPLE_COLUMNS] if [*item.parts] == ["response"]]
    usual = {item.name: next(iter(item.parts["response"].count_texts(1)), "") for item in bare}
    return [item for item in bare if item.keys or get_cell_type(usual[item.name]) == CellType.LETTERS]


def _find_version_profile(exam: Exam, items: list[ItemCells], labels: list[str]) -> Profile | None:
    grid = exam.roster.grid
    if labels:
        if profile := keys.find_version_column(exam.roster, labels):
            return profile
        raise keys.build_no_column_error(labels)
    if profiles := grid.get_profiles("version"):
        return profiles[0]
    candidates = [p for p in grid.get_profiles("covariate") if 1 < p.column.distinct_count <= MAX_VERSIONS]
    answered = _list_answered(items) if candidates and not exam.is_stored else []
    for profile in candidates if answered else ():
        split = Split(profile.header, _compute_agreement(answered, exam.roster.get_cells(profile)))
        if exam.decide(IS_VERSION, split, profile.header) is not False:
            return profile
    return None


def detect_versions(exam: Exam, items: list[ItemCells]) -> Versions:
    """Find each person's version and each version's key. The reading's entries outrank the key rows."""
    given = keys.join_key_cells(exam.reading.version_keys)
    key_rows = {} if given and exam.is_rebuild else keys.read_key_rows(exam.roster, items)
    profile = _find_version_profile(exam, items, [*key_rows] or [*given])
    key_columns = [item.parts["key"] for item in items if "key" in item.parts and "label" not in item.parts]
    differing = [column for column in key_columns if column.distinct_count > 1]
    column = exam.roster.get_cells(profile) if profile else _cluster_keys(exam, differing, len(key_columns))
    if column is None or column.distinct_count > MAX_VERSIONS:
        return Versions()
    spellings = {normalize_name(text): text for text in reversed(column.count_texts(MAX_VERSIONS))}
    column = column.map_texts(lambda text: text and spellings.get(normalize_name(text), text))
    labels = sorted(spellings.values())
    version_keys = keys.align_labels(key_rows, labels)
    if given and not key_rows and not exam.is_rebuild:  # A single key row applies to the other versions.
        shared = {item.name: "|".join(filter(None, item.keys)) for item in items if any(item.keys)}
        version_keys = dict.fromkeys(labels, shared)
    for label, key in keys.align_labels(given, [*{*labels, *version_keys}]).items():
        version_keys[label] = version_keys.get(label, {}) | key
    if version_keys:
        keys.warn_missing_versions(exam.roster, items, column, exam.notes)
    are_equal = len(version_keys) > 1 and all(a == b for a, b in combinations(version_keys.values(), 2))
    has_same_keys = are_equal or (key_columns and not differing)
    needs_choice = len(labels) > 1 and not has_same_keys and not all("label" in item.parts for item in items)
    return Versions(profile, column, labels, version_keys, needs_choice)


def _cluster_keys(exam: Exam, differing: list[Column], key_count: int) -> Column | None:
    """Return a version number for each person, if the key cells come in a few combinations."""
    if not differing:
        return None
    numbers, first_rows = factorize_rows(differing)
    if len(first_rows) <= min(MAX_VERSIONS, len(numbers) / 3) and len(differing) >= key_count / 4:
        return Column.from_texts(str(index + 1) for index in range(len(first_rows))).take(numbers)
    message = "The key of some questions differs between students. Each student is marked by their own."
    exam.notes.add_warning("own_keys", message)
    return None


def merge_corrections(exam: Exam, items: list[ItemCells], versions: Versions) -> None:
    """Refuse one key for an item whose versions differ, and fold it into any `version_keys` of that item."""
    reading, dropped = exam.reading, set(exam.reading.dropped)
    if versions.column is None or exam.is_rebuild or not reading.key:
        return
    given, key = keys.align_labels(reading.version_keys, versions.labels), dict(reading.key)
    for item in (item for item in items if any(key.get(item.name, ())) and item.name not in dropped):
        entries = {label: each[item.name] for label, each in given.items() if each.get(item.name)}
        # Entries for only some versions are newer than the common key. A full set is what it corrects.
        newer = {} if entries.keys() >= set(versions.labels) else entries
        if not newer:
            name = f"{item.name} ({min(versions.labels, default='')})"
            remedy = "Correct each version's key. "
            remedy += f"If the versions are read as separate questions, that is “{name}”."
            keys.require_same_key(item.name, _get_item_keys(item, versions), remedy)
        if entries:
            common = key.pop(item.name)
            for label in sorted({*versions.labels, *given}):
                given[label] = given.get(label, {}) | {item.name: (accepted := newer.get(label, common))}
                versions.keys[label] = versions.keys.get(label, {}) | {item.name: "|".join(accepted)}
    exam.reading = reading.model_copy(update={"key": key, "version_keys": given})


def _get_item_keys(item: ItemCells, versions: Versions) -> dict[str, list[str]]:
    found = {}
    if versions.column and len(item.parts) > 1:
        parts = dict[str, Column](item.parts.items(), version=versions.column)
        (group,) = group_items([ItemInput("", parts, ItemSettings())])
        found = find_version_keys(group.cases, {case.key: [case.key] for case in group.cases if case.key})
    return found | {label: [cell] for label, cell in versions.get_key_cells(item.name).items()}


def build_input(
    reading: Reading, item: ItemCells, versions: Versions, version: str, needs_version: bool
) -> ItemInput:
    """Return `item` with its keys and the reading's settings. A `version` gives the item `name (version)`."""
    name, parts = f"{item.name} ({version})" if version else item.name, dict[str, Column](item.parts.items())
    cells = versions.get_key_cells(item.name) if versions.keys and "response" in parts else {}
    key = reading.key.get(name) or reading.key.get(item.name) or ()
    settings = ItemSettings(
        key_cells=tuple(filter(None, [cells.get(version)] if cells else item.keys)),
        given_key=tuple(filter(None, map(str.strip, key))),
        version_keys=() if version else tuple(cells.items()),
        version=version or None,
        file_max_points=item.maximum,
        marked_out_of=reading.marked_out_of.get(name, reading.marked_out_of.get(item.name)),
        max_points=reading.maxima.get(name, reading.maxima.get(item.name)),
        is_dropped=name in reading.dropped or item.name in reading.dropped,
    )
    if versions.column and version:
        # The item was not presented in other versions. A version's key outranks the key cells and points.
        has_version, parts = versions.column.map(version.__eq__, bool), {"label": versions.column, **parts}
        roles = [r for r in parts if version not in cells or r not in ("key", "points", "override")]
        parts = {role: Column(parts[role].codes * has_version, parts[role].values) for role in roles}
    elif versions.column and (cells or needs_version):
        parts["version"] = versions.column
    return ItemInput(name, parts, settings)


def build_class_inputs(exam: Exam, items: list[ItemCells], versions: Versions) -> list[ItemInput]:
    """Return an input for each item: once, or once for each version."""
    reading = exam.reading.model_copy(update={"dropped": {*exam.reading.dropped}})
    labels = versions.labels if versions.needs_choice and reading.versions == "separate" else [""]
    limits.check_exam_size(len(exam.roster), len(items) * len(labels))
    return [
        build_input(reading, item, versions, label, bool(versions.profile) and len(item.parts) > 1)
        for label in labels
        for item in items
    ]


def prompt_for_versions(exam: Exam, items: list[ItemCells], versions: Versions) -> None:
    """Ask whether one key fits all versions, or else whether the versions have the same items."""
    reading, notes, names = exam.reading, exam.notes, format_list(versions.labels)
    has_own_keys = versions.keys or any(item.parts.keys() & {"points", "key"} for item in items)
    cells = {i.name: reading.key.get(i.name) or [*filter(None, i.keys)] for i in items if not has_own_keys}
    key, is_split = {name: accepted for name, accepted in cells.items() if accepted}, False
    if key and versions.column and not exam.is_stored:
        is_split = _compute_agreement(_list_answered(items), versions.column) < th.MAX_OTHER_KEY_AGREEMENT
    if key and (is_split or reading.versions is None):
        message = f"The exam has the versions {names}, but only one key. Give a key for each version"
        alternative = ", or confirm that this one fits them all."
        message += ": their students' usual answers differ." if is_split else alternative
        fields = {"key": {}, "version_keys": dict.fromkeys(versions.labels, key)} if is_split else {}
        given = versions.labels if reading.key else []
        offers = [build_choice(f"It is the key of version {v}", key={}, version_keys={v: key}) for v in given]
        offers.append(build_choice("The key fits all versions", versions="same", **fields))
        notes.add_prompt("versions", message, *offers)
    elif reading.versions is None:
        question = "Is a question with the same number the same question in all of them?"
        message = f"The exam has the key versions {names}. {question}"
        notes.add_prompt("versions", message, *build_choices("versions", VERSION_LABELS))
    else:
        message = VERSION_NOTES[reading.versions].format(names)
        notes.add_assumption("versions", message, build_choice("Choose again", versions=None))
