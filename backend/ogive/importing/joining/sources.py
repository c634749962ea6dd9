"""Classifies files as responses or keys by their content, and derives labels from their names."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ogive.data.limits import MAX_FILES, MAX_KEY_BYTES
from ogive.errors import InputError
from ogive.importing.formats.sources import extract_sheets
from ogive.importing.keys.parsing import Key, parse_key_file
from ogive.importing.reader import ImportResult, read, read_bytes
from ogive.schemas.reading import MAX_LABEL_LENGTH, Assumption, Preview, Reading

_MAX_TITLE_LENGTH = 150
_MAX_KEY_LINES = 6
_NUMBERED_KEY_WIDTH = 2  # lines such as "1. D"
_BY_ITEM_FIELDS = ("key", "version_keys", "maxima", "marked_out_of", "dropped")
_NOT_INHERITED_FIELDS = {*_BY_ITEM_FIELDS, "files", "label", "joined", "match"}


class Source(NamedTuple):
    name: str
    data: Any
    """A file's bytes or `Path`, or a DataFrame."""

    def read(self, key: Any = None, **options: Any) -> ImportResult:
        """Import the file. `key` is another `Source`, or anything that the reader takes as a key."""
        if not isinstance(key, Source):
            return (read_bytes if isinstance(self.data, bytes) else read)(self.data, key=key, **options)
        result = self.read(key.data, **options)
        notes = [
            *result.preview.assumptions,
            Assumption(code="key_file", message=f"“{key.name}” is the key."),
        ]
        return replace(result, preview=result.preview.model_copy(update={"assumptions": notes}))

    def try_preview(self, **options: Any) -> Preview | None:
        with suppress(InputError):
            return self.read(**options).preview
        return None


def list_sources(data: Any) -> list[Source]:
    """Return the sources of a list of paths or DataFrames. Anything else, as a list of rows, has none."""
    entries = data if isinstance(data, list | tuple) else []
    if not all(isinstance(each, str | os.PathLike) or hasattr(each, "columns") for each in entries):
        return []
    return [
        Source(f"Class {number}", each) if hasattr(each, "columns") else Source(Path(each).name, Path(each))
        for number, each in enumerate(entries, 1)
    ]


def inherit_fields(own: Reading, shared: Reading) -> Reading:
    """Return a file's reading `own`, with its unset fields taken from the joined exam's."""
    unset = [name for name, value in own if value in (None, {}) and name not in _NOT_INHERITED_FIELDS]
    return own.model_copy(update={name: getattr(shared, name) for name in unset})


def _remove_item_fields(reading: Reading) -> Reading:
    """Return `reading` without its keys and corrections, which may name other files' items and classes."""
    return Reading(
        **{name: value for name, value in reading if name not in (*_NOT_INHERITED_FIELDS, "pasted_keys")}
    )


def separate_keys(sources: list[Source], reading: Reading, given_key: Any) -> tuple[list[Source], list[Any]]:
    """Return the response files among `sources`, and for each its key or None.

    A `given_key` applies to all, and then no source is taken for a key.
    """
    if len(sources) > MAX_FILES:
        raise InputError(f"There are {len(sources):,} files. The limit is {MAX_FILES}.")
    if given_key is not None or len(sources) == 1:
        return sources, [given_key] * len(sources)
    shared = _remove_item_fields(reading)
    keys = [source for source in sources if is_key_file(source, sources, shared)]
    files = [source for source in sources if not any(source is key for key in keys)]
    if not files:
        raise InputError("These files hold only keys. Add the file with the students’ answers.")
    if not keys:
        return files, [None] * len(files)
    readings = [inherit_fields(_remove_item_fields(own), shared) for own in reading.files or []]
    readings = readings if len(readings) == len(files) else [shared] * len(files)
    previews = [file.try_preview(reading=own) for file, own in zip(files, readings, strict=True)]
    needs_key = [not each or any(item.needs_key for item in each.item_details) for each in previews]
    # A file keeps its own key, unless the key files would otherwise go unused.
    chosen = [
        _choose_key(file, keys, own) if is_needed or len(keys) > sum(needs_key) else None
        for file, own, is_needed in zip(files, readings, needs_key, strict=True)
    ]
    if unused := [key.name for key in keys if not any(key is each for each in chosen)]:
        raise InputError(f"“{unused[0]}” is a key, but the answers fit another key better. Leave one out.")
    return files, chosen


def is_key_file(source: Source, others: Iterable[Source], reading: Reading) -> bool:
    """Return whether `source` holds a key and no responses. If it could be either, it must fit `others`."""
    content = source.data
    if isinstance(content, Path) and content.is_file() and content.stat().st_size <= MAX_KEY_BYTES:
        content = content.read_bytes()
    if not isinstance(content, bytes) or len(content) > MAX_KEY_BYTES:
        return False
    try:
        key = parse_key_file(content)
    except InputError:
        return False
    if (preview := source.try_preview()) is None or preview.items == 1:
        # A class's faulty file may have a key row too, but it has many rows and many columns.
        text = max((sheet.content for sheet in extract_sheets(content)), key=len)
        row_count = text.count(b"\n") or 1
        return min(row_count, 1 + max(map(text.count, b",;\t")) / row_count) <= _MAX_KEY_LINES
    if (is_key := _classify_by_layout(preview, key)) is not None:
        return is_key
    return any(other.try_preview(key=source, reading=reading) for other in others if other is not source)


def _classify_by_layout(preview: Preview, key: Key) -> bool | None:
    """Return whether a file that reads both as `preview` and as `key` is a key, or None if that is open."""
    if any(note.code == "transposed" for note in preview.assumptions):
        # A key has only a few further columns, for topics and notes.
        return False if preview.persons > _MAX_KEY_LINES // 2 else None
    if len(preview.columns) == _NUMBERED_KEY_WIDTH < len({*(key.names or [])}) == len(key):
        return True
    if len(preview.columns) < len(key):
        return None
    roles = {column.role for column in preview.columns} | {row.role for row in preview.rows}
    has_identity = bool(roles & {"id", "name"})
    if (has_identity and len(key.versions) == 1) or "key" in roles or preview.persons > len(key.versions) + 1:
        return False
    return True if not has_identity and (preview.persons == 1 or "version" in roles) else None


def _choose_key(file: Source, keys: list[Source], reading: Reading) -> Source:
    """Return the key under which the persons of `file` score highest."""

    def compute_mean_total(key: Source) -> float:
        preview = file.try_preview(key=key, reading=reading)
        return sum(item.mean or 0 for item in preview.item_details) if preview else -1

    return max(keys, key=compute_mean_total) if len(keys) > 1 else keys[0]


def strip_extension(file_name: str) -> str:
    """Remove the extension, and a second one before `.zip` or `.gz`."""
    path = PurePath(file_name)
    return PurePath(path.stem).stem if path.suffix.lower() in (".zip", ".gz") else path.stem


def build_labels(file_names: list[str]) -> list[str]:
    """Return a distinct class label for each file: its stem, or the end of a long one."""
    labels = [strip_extension(name)[-MAX_LABEL_LENGTH:].strip() for name in file_names]
    is_distinct = len({label.casefold() for label in labels} - {""}) == len(labels)
    return labels if is_distinct else [f"Class {number}" for number in range(1, len(labels) + 1)]


def build_title(file_names: list[str]) -> str:
    """Return a single file's stem, or the leading words that several files share and their count."""
    stems = [strip_extension(name) for name in file_names]
    if len(stems) == 1:
        return stems[0]
    columns = zip(*(re.findall(r"[^\W_]+", stem) for stem in stems), strict=False)
    words = " ".join(column[0] for column in takewhile(lambda column: len({*column}) == 1, columns))
    title = re.sub(r"(?i)\b(class|section|period|group)$", "", words).strip()
    return f"{title[:_MAX_TITLE_LENGTH] or 'Exam'} ({len(stems)} classes)"
