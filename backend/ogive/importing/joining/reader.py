"""From one or several files to one reading, preview and response matrix."""

from typing import Any

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing.joining import prompts
from ogive.importing.joining.classes import (
    ClassFile,
    apply_corrections,
    pair_items,
    read_class,
    remove_key_corrections,
)
from ogive.importing.joining.matrix import join_matrices
from ogive.importing.joining.sources import Source, build_labels, list_sources, separate_keys
from ogive.importing.notes import Notes, build_choice, format_list
from ogive.importing.reader import ImportResult, read
from ogive.schemas.reading import Blanks, Preview, PreviewFile, PreviewItem, Reading
from ogive.schemas.scoring_rules import ScoringRules


def read_exam(
    data: Any, *, key: Any, reading: Reading | None, group: str | None, rules: ScoringRules | None
) -> ImportResult:
    """Like `reader.read`, but `data` may also be a list of paths or DataFrames, which are joined."""
    if not (sources := list_sources(data)):
        return read(data, key=key, reading=reading, group=group, rules=rules)
    if rules:
        raise InputError("New students are scored one file at a time.")
    reading = reading or Reading()
    sources, keys = separate_keys(sources, reading, key)
    return read_files(sources, keys, reading.replace_fields(joined=len(sources) > 1 or None), group)


def read_files(
    sources: list[Source], keys: list[Any], reading: Reading, group: str | None = None
) -> ImportResult:
    """Read `sources` as the classes of one exam. `keys` holds each one's key file, or None."""
    own_readings = reading.files or [Reading()] * len(sources)
    if len(own_readings) != len(sources):
        raise InputError(f"The reading describes {len(own_readings)} files, but there are {len(sources)}.")
    if len(sources) == 1:
        return sources[0].read(
            key=keys[0], reading=reading.files[0] if reading.files else reading, group=group
        )
    default_labels = build_labels([source.name for source in sources])
    labels = [own.label or label for own, label in zip(own_readings, default_labels, strict=True)]
    if len({" ".join(label.casefold().split()) for label in labels} - {""}) < len(labels):
        raise InputError(f"Each class needs a name of its own, but they are {format_list(labels)}.")
    own_readings, reading = _distribute_pasted_keys(labels, own_readings, reading)
    file_group = None if (group or "").casefold() in ("class", "file") else group
    files: list[ClassFile] = []
    item_names: dict[str, None] = {}
    rekeyed: set[str] = set()
    for source, label, own, key in zip(sources, labels, own_readings, keys, strict=True):
        files.append(file := read_class(source, label, own, reading, key=key, group=file_group))
        file.names = pair_items(file, item_names, reading.match == "position")
        item_names |= dict.fromkeys(file.names.values())
        limits.check_exam_size(sum(file.result.preview.persons for file in files), len(item_names))
        pasted = own.pasted_keys | reading.pasted_keys
        # A key file among the sources is the original key, which the corrections in `reading` amend.
        is_new_key = key is not None and not isinstance(key, Source)
        rekeyed |= {name for name, version in file.get_versions().items() if is_new_key or version in pasted}
    reading = remove_key_corrections(files, reading, rekeyed) if rekeyed else reading
    apply_corrections(files, reading, file_group)
    stored = reading.model_copy(update={"files": [file.reading for file in files], "pasted_keys": {}})

    notes = Notes()
    has_class = any(
        column.heading.casefold() == "class" for f in files for column in f.result.preview.columns
    )
    class_column = "File" if has_class else "Class"
    class_column = group if group and group.casefold() == class_column.casefold() else class_column
    if reading.joined:
        notes.add_assumption(
            "joined", f"The files are classes of one exam. The group column “{class_column}” names them."
        )
        prompts.collect_file_notes(files, notes)
        prompts.check_pairing(files, reading, notes)
    else:
        file_names = format_list(source.name for source in sources)
        message = f"Are {file_names} classes that took one exam, or separate exams?"
        notes.add_prompt("join", message, build_choice("Classes of one exam", joined=True))
    if not notes.prompts:
        prompts.check_scoring(files, reading, notes)
    blanks: Blanks = next(filter(None, map(prompts.get_blank_rule, files)), files[0].result.preview.blanks)
    matrix = None if notes.prompts else join_matrices(files, class_column, blanks, reading, notes)
    versions, items = _merge_preview_items(files)
    preview = Preview(
        persons=len(matrix.ids) if matrix else sum(file.result.preview.persons for file in files),
        items=sum(not item.dropped for item in items),
        layout="One file for each class",
        questions=notes.prompts,
        assumptions=sorted(notes.assumptions, key=lambda assumption: not assumption.warning),
        sheets=[],
        columns=[],
        rows=[],
        item_details=items,
        codes=[],
        blanks=blanks,
        covariates=[*dict.fromkeys([class_column, *(n for f in files for n in f.result.preview.covariates)])],
        versions=versions,
        files=[PreviewFile(name=f.source.name, label=f.label, preview=f.result.preview) for f in files],
    )
    return ImportResult(stored, preview, None if notes.prompts else matrix)


def _distribute_pasted_keys(
    labels: list[str], own_readings: list[Reading], shared: Reading
) -> tuple[list[Reading], Reading]:
    """Move each entry of `shared.pasted_keys` that names a class into that class's reading."""
    pasted = dict(shared.pasted_keys)
    own_readings = [
        own.replace_fields(pasted_keys={"": pasted.pop(label)} | own.pasted_keys) if label in pasted else own
        for label, own in zip(labels, own_readings, strict=True)
    ]
    return own_readings, shared.model_copy(update={"pasted_keys": pasted})


def _merge_preview_items(files: list[ClassFile]) -> tuple[list[str], list[PreviewItem]]:
    """Return the joined exam's versions and items. Unless all keys agree, each class is a version."""
    parts: dict[str, list[tuple[ClassFile, PreviewItem]]] = {}
    for file in files:
        for name, item in file.get_items().items():
            parts.setdefault(name, []).append((file, item))
    has_one_key = all(
        len({repr((item.key, item.version_keys)) for _, item in each if item.keyable}) <= 1
        for each in parts.values()
    )
    items = []
    for name, each in parts.items():
        base = max((item for _, item in each), key=lambda item: item.keyable)
        means = [(item.mean, file.result.preview.persons) for file, item in each if item.mean is not None]
        update: dict[str, Any] = {
            "name": name,
            "dropped": all(item.dropped for _, item in each),
            "needs_key": any(item.needs_key for _, item in each),
            "maximum": max((item.maximum for _, item in each if item.maximum is not None), default=None),
            "mean": sum(mean * size for mean, size in means) / sum(size for _, size in means)
            if means
            else None,
        }
        if not has_one_key:
            update["version_keys"] = {
                label: item.version_keys.get(version, item.key)
                for file, item in each
                for label, version in file.get_versions().items()
                if item.keyable
            }
            update["key"] = base.key if all(item.key == base.key for _, item in each) else []
        items.append(base.model_copy(update=update))
    versions = (
        label for f in files for label in (f.result.preview.versions if has_one_key else f.get_versions())
    )
    return [*dict.fromkeys(versions)], items
