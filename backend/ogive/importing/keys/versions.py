"""Version labels, the column that holds them, and the key rows of each version."""

from collections.abc import Collection, Mapping

from ogive.data.limits import MAX_VERSIONS
from ogive.errors import InputError
from ogive.importing.detection.profile import Profile
from ogive.importing.formats.table import Column
from ogive.importing.keys.answers import is_same_key
from ogive.importing.keys.parsing import are_different_keys
from ogive.importing.notes import Notes, format_list, truncate
from ogive.importing.roster import ItemCells, Roster
from ogive.importing.values import normalize_name

VersionKeys = dict[str, dict[str, str]]  # the key cell by version label, then by item name


def match_label(label: str, labels: Collection[str]) -> str | None:
    """Return the one of `labels` that is `label`, or else that ends in its last word: `Key A` is `a`."""
    if label in labels:
        return label
    for normalize in (normalize_name, lambda text: normalize_name(text).rpartition(" ")[2]):
        if len(matches := [each for each in labels if normalize(each) == normalize(label)]) == 1:
            return matches[0]
    return None


def align_labels[Value](by_label: Mapping[str, Value], labels: Collection[str]) -> dict[str, Value]:
    """Return `by_label` under the matching `labels`. An entry that matches none keeps its label."""
    matches = {label: match for label in labels if (match := match_label(label, by_label))}
    matches = {label: match for label, match in matches.items() if match == label or match not in labels}
    unmatched = {label: value for label, value in by_label.items() if label not in matches.values()}
    return {label: by_label[match] for label, match in matches.items()} | unmatched


def join_key_cells(version_keys: Mapping[str, Mapping[str, list[str]]]) -> VersionKeys:
    """Return `version_keys` with each item's answers joined into one cell, less any empty version."""
    return {
        version: cells
        for version, key in version_keys.items()
        if (cells := {name: cell for name, accepted in key.items() if (cell := "|".join(accepted).strip())})
    }


def find_version_column(roster: Roster, labels: Collection[str]) -> Profile | None:
    """Return the version or covariate column that holds any of `labels`."""
    for profile in [*roster.grid.get_profiles("version"), *roster.grid.get_profiles("covariate")]:
        texts = profile.column.count_texts(MAX_VERSIONS + 1)
        if len(texts) <= MAX_VERSIONS and any(match_label(text, labels) for text in texts):
            return profile
    return None


def build_no_column_error(labels: Collection[str]) -> InputError:
    subject = f"The key has the versions {format_list(labels)}"
    return InputError(f"{subject}, but no column says which one each student sat.")


def read_key_rows(roster: Roster, items: list[ItemCells]) -> VersionKeys:
    """Return the key rows by version, or nothing if they give one key. Raise `InputError` if unlabelled."""
    grid, rows = roster.grid, roster.grid.get_rows("key")
    if len(rows) <= 1 or grid.is_long:
        return {}
    for profile in [*grid.get_profiles("version"), *grid.get_profiles("covariate", "id", "name", "ignored")]:
        labels = [grid.table.columns[profile.index][row] for row in rows]
        if len(set(labels) - {""}) == len(rows) and find_version_column(roster, labels):
            return {
                label: {item.name: item.keys[index] for item in items if item.keys and item.keys[index]}
                for index, label in enumerate(labels)
            }
    if are_different_keys([item.keys for item in items]):
        raise InputError(
            f"Rows {format_list(row + 1 for row in rows)} hold different keys, but no column says which one "
            "each student sat. Add a column “Version”, and fill it in for the students and the keys."
        )
    return {}


def warn_missing_versions(roster: Roster, items: list[ItemCells], versions: Column, notes: Notes) -> None:
    """Warn of the rows that have neither a version nor a key cell of their own."""
    lacks_key = versions.codes == 0
    for column in (item.parts["key"] for item in items if "key" in item.parts):
        lacks_key &= column.codes == 0
    if rows := (roster.rows[lacks_key] + 1).tolist():
        message = f"No version is given in row {format_list(rows)}, so no key can mark those answers."
        notes.add_warning("no_version", message)


def require_same_key(item_name: str, version_keys: Mapping[str, list[str]], remedy: str) -> None:
    """Raise `InputError`, ending in `remedy`, unless all `version_keys` accept the same answers."""
    keys = list(version_keys.values())
    if not all(is_same_key(key, keys[0]) for key in keys):
        pairs = (f"{version}: {' or '.join(key)}" for version, key in sorted(version_keys.items()))
        raise InputError(
            f"The key of “{truncate(item_name)}” differs between the versions ({format_list(pairs)}), so one "
            f"key for all of them would mark some students wrongly. {remedy}"
        )
