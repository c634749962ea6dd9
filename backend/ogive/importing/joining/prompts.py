"""The prompts and notes of a joined exam: each file's own, and those about how the files fit together."""

from typing import Any

import numpy as np

from ogive.importing.joining.classes import ClassFile, list_undeclared_maxima
from ogive.importing.keys.answers import is_same_key
from ogive.importing.notes import Notes, build_choice, format_list
from ogive.schemas.reading import Assumption, Blanks, OpenQuestion, Reading

_EXAM_WIDE_FIELDS = {"blanks", "not_presented", "absent"}
_MIN_MODE_TO_KEY_RATIO = 2


def collect_file_notes(files: list[ClassFile], notes: Notes) -> None:
    """Add each file's prompts and warnings, with choices that apply to the joined reading."""

    def lift[N: (OpenQuestion, Assumption)](note: N, index: int, **fields: Any) -> N:
        choices = []
        for each in note.choices:
            if not each.change.keys() <= _EXAM_WIDE_FIELDS:
                readings = [file.reading.model_dump(mode="json", exclude_defaults=True) for file in files]
                readings[index] |= each.change
                each = build_choice(each.label, files=readings)
            choices.append(each)
        message = f"{files[index].source.name}: {note.message}"
        return note.model_copy(update={"message": message, "choices": choices, **fields})

    for index, file in enumerate(files):
        notes.prompts += [lift(prompt, index, file=index) for prompt in file.result.preview.questions]
        notes.assumptions += [lift(note, index) for note in file.result.preview.assumptions if note.warning]


def check_pairing(files: list[ClassFile], reading: Reading, notes: Notes) -> None:
    """Prompt unless the files' headers and keys show which items are the same."""
    items = [file.get_items() for file in files]
    all_items = {name: item for each in items for name, item in each.items()}
    shared = [name for name in all_items if all(name in each for each in items)]
    gaps = " ".join(
        f"{file.source.name} lacks {format_list(lacking)}."
        for file, each in zip(files, items, strict=True)
        if (lacking := [name for name in all_items if name not in each])
    )
    rekeyed = [
        name
        for name in shared
        if (keys := [each[name].key for each in items if each[name].key])
        and not all(key == keys[0] or is_same_key(key, keys[0]) for key in keys)
    ]
    by_position = [build_choice("They are the same questions, in the same order", match="position")]
    by_position *= len({*map(len, items)}) == 1
    if rekeyed:
        notes.add_assumption(
            "class_keys", f"Each class is marked by its own key. They differ on {format_list(rekeyed)}."
        )
    if 2 * len(rekeyed) <= len(shared):
        _warn_of_mistyped_keys(files, rekeyed, reading, notes)
    if reading.match:
        notes.add_assumption(
            "match", f"Questions are paired by {reading.match}.", build_choice("Choose again", match=None)
        )
    elif headerless := [file.source.name for file in files if not _has_headers(file)]:
        message = (
            f"The questions have no names in {format_list(headerless)}, so they cannot be paired by name."
        )
        notes.add_prompt("match", message, *by_position)
    elif max(map(len, items)) < len(all_items):
        by_name = [build_choice("Pair only those with the same name", match="name")] * bool(shared)
        message = f"The files name different questions. {gaps}"
        notes.add_prompt("match", message, *by_name, *by_position)
    elif 2 * len(rekeyed) > len(shared):
        message = f"The keys differ on {len(rekeyed)} of {len(shared)} questions. Are the questions the same?"
        notes.add_prompt("match", message, build_choice("Yes: only options differ", match="name"))
    if gaps and not notes.prompts:
        notes.add_warning("unshared_items", f"{gaps} A question counts only for the classes that have it.")


def _warn_of_mistyped_keys(files: list[ClassFile], names: list[str], reading: Reading, notes: Notes) -> None:
    """Warn where a class's responses to one of the items `names` fit another class's key better.

    The analysis cannot detect this, since it has no option statistics for an item whose keys differ.
    """
    items = [file.get_items() for file in files]
    for file, own_items in zip(files, items, strict=True):
        if (matrix := file.result.matrix) is None or matrix.answers is None:
            continue
        for column, item in enumerate(matrix.items):
            if (name := file.names.get(item.name)) not in names or not item.key or not item.options:
                continue
            counts = np.bincount(matrix.answers[:, column] + 1, minlength=len(item.options) + 1)[1:]
            mode, key_count = item.options[counts.argmax()], int((matrix.scores[:, column] > 0).sum())
            is_other_key = any(is_same_key([mode], each[name].key) for each in items if each is not own_items)
            if is_other_key and counts.max() > _MIN_MODE_TO_KEY_RATIO * max(key_count, 1):
                corrected = reading.version_keys.get(file.label, {}) | {name: [mode]}
                notes.add_warning(
                    "class_key_suspect",
                    f"{file.source.name}: The key of “{name}” is {format_list(item.key)}, which {key_count} "
                    f"chose, but {counts.max()} chose “{mode}”, the key of another class. Check the key.",
                    build_choice(
                        f"Use “{mode}”", version_keys=reading.version_keys | {file.label: corrected}
                    ),
                )


def _has_headers(file: ClassFile) -> bool:
    return any(column.heading for column in file.result.preview.columns if column.item)


def check_scoring(files: list[ClassFile], reading: Reading, notes: Notes) -> None:
    """Prompt where the files would be scored on different scales, or by different rules for blanks."""
    maxima: dict[str, float] = {}
    fixed: dict[str, dict[str, float]] = {}
    declared = set()
    for file in files:
        undeclared = list_undeclared_maxima(file)
        for name, item in file.get_items().items():
            maxima[name] = max(maxima.get(name, 0), item.maximum or 0)
            # Zeros and ones may mean wrong and right, whatever the item is worth.
            is_fixed = undeclared.get(name, 1) == 1 and not (
                name in undeclared and name in reading.marked_out_of
            )
            if item.maximum and is_fixed and not item.dropped:
                fixed.setdefault(name, {})[file.source.name] = item.maximum
                declared |= {(name, item.maximum)} if name not in undeclared else set()
    if conflicts := {name: maxima[name] for name in fixed if min(fixed[name].values()) < maxima[name]}:
        name, max_points = next(iter(conflicts.items()))
        file_name, min_points = min(fixed[name].items(), key=lambda entry: entry[1])
        choices = [build_choice("Rescale to the higher full marks", maxima=reading.maxima | conflicts)]
        if not any(name in conflicts and points < conflicts[name] for name, points in declared):
            choices.append(
                build_choice("Keep the marks as they are", marked_out_of=reading.marked_out_of | conflicts)
            )
        message = (
            f"The full marks differ for {format_list(conflicts)}: {format_list([name])} goes up to "
            f"{min_points:g} in {file_name} and to {max_points:g} in another file."
        )
        notes.add_prompt("maxima", message, *choices)
    if len({*map(get_blank_rule, files)} - {None}) > 1:
        message = "Empty answers would count as wrong in one file and as missing in another. Which is right?"
        choices = [build_choice(f"Count them as {rule}", blanks=rule) for rule in ("wrong", "missing")]
        notes.add_prompt("blanks", message, *choices)


def get_blank_rule(file: ClassFile) -> Blanks | None:
    """Return the rule that scored the file's blanks, or None if it has none."""
    preview = file.result.preview
    return preview.blanks if any(note.code == "blanks" for note in preview.assumptions) else None
