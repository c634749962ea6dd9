"""Reads each class's file, with the corrections of the joined exam, and pairs the files' items."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ogive.errors import InputError
from ogive.importing.joining.sources import Source, inherit_fields
from ogive.importing.keys.versions import require_same_key
from ogive.importing.notes import ReadingError, format_list
from ogive.importing.reader import ImportResult
from ogive.importing.values import normalize_name
from ogive.schemas.reading import PreviewItem, Reading


@dataclass
class ClassFile:
    source: Source
    label: str
    reading: Reading
    """The file's stored reading, without what it inherits from the joined exam's."""
    result: ImportResult
    names: dict[str, str]
    """The joined exam's item name, by the name in this file."""

    def get_items(self) -> dict[str, PreviewItem]:
        return {self.names.get(item.name, item.name): item for item in self.result.preview.item_details}

    def get_versions(self) -> dict[str, str]:
        """Return the file's version by its label in the joined exam. It is "" if the file has one key."""
        return {f"{self.label}, {each}": each for each in self.result.preview.versions} or {self.label: ""}


@contextmanager
def prefix_errors(source: Source) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise ReadingError(f"{source.name}: {error}", getattr(error, "fields", ())) from error


def read_class(source: Source, label: str, own: Reading, shared: Reading, **options: Any) -> ClassFile:
    reading = inherit_fields(own, shared)
    with prefix_errors(source):
        result = source.read(reading=reading, **options)
    inherited = {name: value for name, value in own if value != getattr(reading, name)}
    return ClassFile(source, label, result.reading.model_copy(update=inherited), result, {})


def pair_items(file: ClassFile, joined: dict[str, None], by_position: bool) -> dict[str, str]:
    """Return the file's `names`, given the `joined` names of the earlier files.

    Names that differ only in case, spacing or punctuation are one item.
    """
    names = [item.name for item in file.result.preview.item_details]
    if by_position and joined:
        if len(names) != len(joined):
            message = f"{file.source.name} has {len(names)} questions and the first file {len(joined)}"
            raise ReadingError(f"{message}, so they cannot be paired by position.", ["match"])
        return dict(zip(names, joined, strict=True))
    unpaired = {normalize_name(name): name for name in sorted(joined.keys() - names)}
    return {
        name: name if name in joined else unpaired.pop(normalize_name(name) or name, name) for name in names
    }


def remove_key_corrections(files: list[ClassFile], reading: Reading, labels: set[str]) -> Reading:
    """Return `reading` without its key entries for `labels`, which would outrank their new keys."""
    old = reading.version_keys
    version_keys = {
        label: entries
        for file in files
        for label, version in file.get_versions().items()
        if label not in labels and (entries := old.get(version, {}) | old.get(label, {}) | reading.key)
    }
    return reading.replace_fields(key={}, version_keys=version_keys)


def apply_corrections(files: list[ClassFile], reading: Reading, group: str | None) -> None:
    """Read each file again with the entries of `reading` that name its items."""
    items = [file.get_items() for file in files]
    named = {*reading.key, *reading.maxima, *reading.dropped}.union(*reading.version_keys.values())
    if unknown := sorted(named.difference(*items)):
        raise InputError(f"No file has the question {format_list(unknown)}.")
    labels = [label for file in files for pair in file.get_versions().items() for label in pair if label]
    if unknown := sorted(reading.version_keys.keys() - labels):
        raise InputError(f"The key is for {format_list(unknown)}, but the classes are {format_list(labels)}.")
    for name in reading.key.keys() - reading.dropped:
        keys = {file.label: each[name].key for file, each in zip(files, items, strict=True) if name in each}
        require_same_key(
            name, {label: key for label, key in keys.items() if key}, "Correct each class’s key."
        )
    # An undeclared maximum is the highest mark of all classes, so that a weight rescales them alike.
    max_seen = {
        name: max(each[name].maximum or 0 for each in items if name in each) for name in reading.maxima
    }
    keyable = {name for each in items for name, item in each.items() if item.keyable}
    for file, each in zip(files, items, strict=True):
        # A key for other classes' responses would score all of this class's marks as wrong.
        prescored = {name for name in keyable.intersection(each) if not each[name].keyable}
        shared = reading.model_copy(
            update={"key": {n: k for n, k in reading.key.items() if n not in prescored}}
        )
        if (corrected := _correct_reading(file, shared, max_seen)) != file.result.reading:
            with prefix_errors(file.source):
                file.result = file.source.read(reading=corrected, group=group)


def _correct_reading(file: ClassFile, shared: Reading, max_seen: dict[str, float]) -> Reading:
    own, own_names = file.result.reading, {joined: name for name, joined in file.names.items()}

    def translate[T](entries: dict[str, T]) -> dict[str, T]:
        return {own_names[name]: value for name, value in entries.items() if name in own_names}

    key, version_keys = dict(own.key), dict(own.version_keys)
    for label, version in file.get_versions().items():
        entries = translate(shared.version_keys.get(version, {}) | shared.version_keys.get(label, {}))
        if not version:
            key |= entries
        elif entries:
            version_keys[version] = version_keys.get(version, {}) | entries
    undeclared = list_undeclared_maxima(file)
    out_of = {name: value for name, value in max_seen.items() if undeclared.get(name, 1) != 1}
    out_of |= {name: value for name, value in shared.marked_out_of.items() if name in undeclared}
    return own.replace_fields(
        key=key | translate(shared.key),
        version_keys=version_keys,
        maxima=own.maxima | translate(shared.maxima),
        marked_out_of=translate(out_of) | own.marked_out_of,
        dropped=[*own.dropped, *translate(dict.fromkeys(shared.dropped))],
    )


def list_undeclared_maxima(file: ClassFile) -> dict[str, float]:
    """Return the highest mark of each item whose maximum the file does not declare; 0 if nobody scored."""
    rules = file.result.matrix and file.result.matrix.scoring_rules
    names = {
        file.names.get(name) for name, e in (rules.items if rules else {}).items() if not e.is_max_declared
    }
    items = file.get_items()
    return {name: (items[name].mean and items[name].maximum) or 0 for name in items if name in names}
