"""The versions and keys of a later file: the stored ones, unless the user gives others."""

from collections.abc import Collection
from itertools import chain

import numpy as np

from ogive.data.limits import MAX_VERSIONS
from ogive.errors import InputError
from ogive.importing import thresholds as th
from ogive.importing.formats.table import Column
from ogive.importing.keys import versions as keys
from ogive.importing.keys.answers import is_same_key, parse_key_cell, sum_counts
from ogive.importing.notes import format_list, truncate
from ogive.importing.roster import ItemCells
from ogive.importing.rules.profiles import Exam
from ogive.importing.rules.versions import Versions
from ogive.importing.scoring.groups import ItemGroup, ItemSettings, format_names
from ogive.importing.scoring.scorer import ScoredGroup
from ogive.importing.values import normalize_code
from ogive.schemas.reading import Reading
from ogive.schemas.scoring_rules import ItemRules, ScoringRules


def find_late_versions(exam: Exam, items: list[ItemCells], rules: ScoringRules) -> Versions:
    """Return each row's version, under the label that `rules` or the given keys use."""
    given = keys.join_key_cells(exam.reading.version_keys)
    if not given and not any(each.key or each.version_keys for each in rules.item_rules):
        given = keys.read_key_rows(exam.roster, items)
    keyed = {v for each in rules.item_rules for v in (each.version, *each.version_keys) if v}
    if not (keyed or given):
        return Versions()
    stored = sorted(keyed.union(rules.layout.versions if rules.layout and keyed else ()))
    labels = [*stored, *(label for label in given if not keys.match_label(label, stored))]
    profiles = exam.roster.grid.get_profiles("version")
    if profile := keys.find_version_column(exam.roster, labels) or next(iter(profiles), None):
        column: Column | None = _match_labels(exam, items, rules, exam.roster.get_cells(profile), labels)
    elif given:
        raise keys.build_no_column_error(given)
    else:
        column = _match_key_row(exam, items, rules) or _match_key_cells(exam, items, rules, labels)
    labels = [*column.count_texts(MAX_VERSIONS)] if column else []
    _check_given_key(exam.reading, rules, labels)
    return Versions(profile, column, labels, keys.align_labels(given, labels))


def _match_labels(
    exam: Exam, items: list[ItemCells], rules: ScoringRules, column: Column, labels: list[str]
) -> Column:
    matches = {text: keys.match_label(text, labels) for text in column.count_texts(MAX_VERSIONS + 1)}
    has_own_keys = any(item.parts.keys() & {"key", "points"} for item in items)
    if not (unknown := [text for text, label in matches.items() if not label]):
        keys.warn_missing_versions(exam.roster, items, column, exam.notes)
    elif not has_own_keys or any(each.version for each in rules.item_rules):
        subject = f"Some students sat version {format_list(unknown)}"
        raise InputError(f"{subject}, but the exam has the versions {format_list(labels)}.")
    return column.map_texts(lambda text: matches.get(text) or "")


def _match_key_row(exam: Exam, items: list[ItemCells], rules: ScoringRules) -> Column | None:
    """Return the one version whose key agrees best with the file's key row, if it nearly equals it."""
    stored = rules.items
    rows = [(i.keys, stored[i.name].version_keys) for i in items if any(i.keys) and i.name in stored]
    errors = sum_counts((v, not is_same_key(cells, key[v])) for cells, key in rows for v in key)
    max_errors = min(*errors.values(), th.MAX_CORRECTED_KEY_RATE * len(rows)) if errors else 0
    matches = [label for label, count in errors.items() if count <= max_errors]
    return Column.from_texts(matches * len(exam.roster)) if len(matches) == 1 else None


def _match_key_cells(
    exam: Exam, items: list[ItemCells], rules: ScoringRules, labels: list[str]
) -> Column | None:
    """Return the version that best matches each row's key cells. An equal spelling breaks a tie."""
    votes, by_name = np.zeros((len(labels), len(exam.roster))), {item.name: item for item in items}
    for name, rule in rules.items.items():
        item = by_name.get(rule.get_source_name(name))
        if rule.version and item and (column := item.parts.get("key")):
            cells = {*(rule.key_cells or rule.key)}
            is_key = column.map_texts(normalize_code).map({*map(normalize_code, cells)}.__contains__)
            votes[labels.index(rule.version)] += is_key + column.map(cells.__contains__)
    return Column.from_texts(labels).take(votes.argmax(axis=0)) if votes.any() else None


def _check_given_key(reading: Reading, rules: ScoringRules, labels: list[str]) -> None:
    """Raise `InputError` if `reading.key` would replace the differing keys of the versions `labels`."""
    stored: dict[str, dict[str, list[str]]] = {}
    for name, rule in rules.items.items():
        if reading.key.get(source_name := rule.get_source_name(name)) and not rule.is_excluded:
            by_version = {rule.version: rule.key} if rule.version else {} if rule.key else rule.version_keys
            stored.setdefault(source_name, {}).update({v: by_version[v] for v in labels if by_version.get(v)})
    for name, by_version in stored.items():
        keys.require_same_key(name, by_version, "Give a key for each version.")


def override_key(rule: ItemRules, group: ItemGroup, reading: Reading) -> dict[str, object]:
    """Return the fields of `rule` that the user's key replaces. The file's applies only where it has none."""
    settings, version_keys = group.settings, {v: parse_key_cell(c) for v, c in group.settings.version_keys}
    literal = ["0", "1"] if _is_rekeyed(rule, settings) else rule.literal_answers
    rekeyed = {"source": "key", "literal_answers": literal}
    if settings.given_key:
        key = rule.key if is_same_key(settings.given_key, rule.key) else [*settings.given_key]
        return rekeyed | {"key": key, "version_keys": {}, "keyed_versions": []}
    if version_keys and reading.version_keys:
        shared = {c.version: rule.key for c in group.cases if c.version and rule.key and rule.source == "key"}
        merged = rule.version_keys | shared
        merged |= {v: key for v, key in version_keys.items() if not is_same_key(key, merged.get(v, ()))}
        return rekeyed | {"key": [], "version_keys": merged, "keyed_versions": [*merged]}
    if rule.key or "key" in group.roles:
        return {}
    if not rule.version_keys:
        return {"version_keys": version_keys, "key": [*chain(*map(parse_key_cell, settings.key_cells))]}
    first, *others = rule.version_keys.values()
    return {"key": first} if "version" not in group.roles and all(key == first for key in others) else {}


def _is_stored_key(cells: Collection[str], rule: ItemRules) -> bool:
    return any(is_same_key(cells, key) for key in ([rule.key] if rule.key else rule.version_keys.values()))


def _is_rekeyed(rule: ItemRules, settings: ItemSettings) -> bool:
    given = [settings.given_key] if settings.given_key else [[cell] for _, cell in settings.version_keys]
    return not all(_is_stored_key(cells, rule) for cells in given)


def _has_other_key(rule: ItemRules, group: ItemGroup) -> bool:
    """Return whether a key row or key column of the file disagrees with the stored key."""
    rows = group.settings.key_cells
    # The key rows of several versions cannot be told apart here, so one of them must agree.
    is_settled = _is_stored_key(rows, rule) or (rule.version and any(_is_stored_key([c], rule) for c in rows))
    cells = {*(() if is_settled else rows), *(case.key for case in group.cases)} - {""}
    return rule.source == "key" and not all(_is_stored_key([cell], rule) for cell in cells)


def check_stored_keys(exam: Exam, groups: list[ScoredGroup], rules: ScoringRules) -> None:
    """Warn where a given key or the file's differs from `rules`. Raise `InputError` where none applies."""
    stored = {each: rules.item_rules[each.group.settings.rule_index] for each in groups}
    stored = {each: rule for each, rule in stored.items() if rule.key or rule.version_keys}
    if names := format_names(each for each, rule in stored.items() if _is_rekeyed(rule, each.group.settings)):
        message = f"The key that you gave differs from this exam's for {names}."
        exam.notes.add_warning(
            "key_given", f"{message} These students were marked with the key that you gave."
        )
    is_key_given = exam.reading.key or exam.reading.version_keys
    if names := format_names(e for e in stored if not is_key_given and _has_other_key(stored[e], e.group)):
        message = f"The key in this file differs from this exam's for {names}. This exam's key was used."
        exam.notes.add_warning("key_differs", f"{message} To use another, give it as a file of its own.")
    for each in (each for each in groups if each.scorer.uses_key and any(each.answers)):
        if not (each.rules.key or {"key", "version"} & {*each.group.roles}):
            labels = format_list(each.rules.version_keys)
            lacking = "version" if labels else "key"
            detail = f" ({labels}; in a file, as a column “Version” or “Class”)" if labels else ""
            raise InputError(
                f"The key of “{truncate(each.group.names[0])}” differs between students, and no {lacking} "
                f"is given. Give each student's {lacking}{detail}, or the marks in place of the answers."
            )
