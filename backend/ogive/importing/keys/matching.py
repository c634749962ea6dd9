"""Matches a parsed key with the items of a table, and stores it in the reading."""

import re
from collections.abc import Collection
from itertools import chain

from ogive.errors import InputError
from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.keys.answers import ALPHABETS, AnswerCounts
from ogive.importing.keys.parsing import Key, parse_key_file
from ogive.importing.notes import Notes, format_count, format_list
from ogive.importing.roster import ItemCells, Roster
from ogive.importing.values import CellType, get_cell_type, normalize_code, normalize_name, parse_number
from ogive.schemas.reading import Reading

ItemKeys = dict[str, list[str]]  # the accepted answers by item name
Match = tuple[Key, list[ItemCells | None]]  # a key, less any cells that are no entries, and each entry's item


def merge_given_keys(
    reading: Reading, key: Key | None, roster: Roster, items: list[ItemCells], notes: Notes
) -> Reading:
    """Return `reading` with `key` and its `pasted_keys` moved into `key`, `version_keys` and `maxima`."""
    for version, text in [("", None), *reading.pasted_keys.items()]:
        if parsed := key if text is None else text.strip() and parse_key_file(text.encode()):
            reading = _merge_key(reading, _match_items(parsed, roster, items, reading), version, notes)
    return reading.model_copy(update={"pasted_keys": {}})


def build_mismatch_error(subject: str, unknown: Collection[str], names: Collection[str]) -> InputError:
    return InputError(
        f"The names in the {subject} differ from the file's. The {subject} has {format_list(unknown, 12)}; "
        f"the file has {format_list(names, 12)}."
    )


def check_item_names(reading: Reading, names: list[str], other_names: Collection[str]) -> None:
    """Raise `InputError` if `reading` names an item that is in neither list: it would have no effect."""
    allowed = {*names, *other_names}
    keyed = {name: None for key in (reading.key, *reading.version_keys.values()) for name in key}
    maxima, dropped = reading.maxima | reading.marked_out_of, dict.fromkeys(reading.dropped)
    for subject, given in (("key", keyed), ("maxima", maxima), ("list of dropped questions", dropped)):
        if unknown := [name for name in given if name not in allowed]:
            raise build_mismatch_error(subject, unknown, [n for n in names if n not in given] or names)


def _merge_key(reading: Reading, match: Match, version: str, notes: Notes) -> Reading:
    key, items = match
    keys = {label or version: _parse_entries(items, entries) for label, entries in key.versions.items()}
    if not any(keys.values()):
        raise InputError("The key is empty.")
    _translate_options(keys, [item for item in items[: th.SAMPLE_COLUMNS] if item], notes)
    points = {item.name: value for item, value in zip(items, key.points, strict=False) if item and value >= 0}
    maxima = reading.maxima | {name: min(value, 1e6) for name, value in points.items()}
    if "" in keys:
        return reading.model_copy(update={"key": reading.key | keys[""], "maxima": maxima})
    fields = {"version_keys": reading.version_keys | keys, "key": reading.key if version else {}}
    return reading.model_copy(update=fields | {"maxima": maxima})


def _count_answers(item: ItemCells) -> dict[str, int]:
    texts = column.count_texts(th.MAX_OPTIONS) if (column := item.parts.get("response")) else {}
    return {text: count for text, count in texts.items() if get_cell_type(text) != CellType.BLANK}


def _parse_entries(items: list[ItemCells | None], entries: list[list[str]]) -> ItemKeys:
    accepted: ItemKeys = {}
    for item, cells in zip(items, entries, strict=True):
        for cell in filter(None, map(str.strip, cells)):
            if item and not (cell.casefold() in lexicon.VOID and cell not in _count_answers(item)):
                answers = [cell] if len(cell) == 1 else AnswerCounts(_count_answers(item)).parse_key(cell)
                accepted.setdefault(item.name, []).extend(answers)
    return accepted


def _match_items(key: Key, roster: Roster, items: list[ItemCells], reading: Reading) -> Match:
    if not key.names:
        return _match_by_position(key, items, reading)
    matched = _match_by_name(key.names, items)
    if not (names := {item.name for item in matched if item}):
        is_serial = [*map(normalize_name, key.names)] == [str(index + 1) for index in range(len(key))]
        if is_serial or not any(profile.header for profile in roster.grid.profiles):
            return _match_by_position(key, items, reading)
    entries = zip(key.names, matched, *key.versions.values(), strict=True)
    unknown = [name for name, item, *cells in entries if any(map(any, cells)) and not item]
    # If only the first entry is left over, it is a header, in whatever language.
    if unknown and not (unknown == key.names[:1] and len(names) == len(items)):
        unkeyed = [item.name for item in items if item.name not in names]
        raise build_mismatch_error("key", unknown, unkeyed or [item.name for item in items])
    return key, matched


def _match_by_name(names: list[str], items: list[ItemCells]) -> list[ItemCells | None]:
    by_name = {item.name: item for item in items}
    if by_name.keys() >= set(names):
        return [by_name[name] for name in names]
    by_form = {normalize_name(name): item for name, item in by_name.items()}
    matched = [by_name.get(name) or by_form.get(normalize_name(name)) for name in names]
    by_number = {" ".join(re.findall(r"\d+", form)): item for form, item in by_form.items()}
    numbered = [by_number.get(form) if form.isdigit() else None for form in map(normalize_name, names)]
    return numbered if not any(matched) and len(by_number) == len(items) and all(numbered) else matched


def _match_by_position(key: Key, items: list[ItemCells], reading: Reading) -> Match:
    """Match the key with all items, or else with those that hold answers, lack a key or are not dropped."""
    dropped, keys = set(reading.dropped), _list_key_variants(key, items[0])
    if len(keys[0]) == len(items):
        return keys[0], [*items]
    answered = [item for item in items if not parse_number(next(iter(_count_answers(item)), "")) >= 0]
    unkeyed = [i for i in answered if not (i.name in reading.key or any(i.keys) or "points" in i.parts)]
    for variant in keys:
        for candidates in (items, answered, unkeyed, [item for item in items if item.name not in dropped]):
            if len(candidates) == len(variant):
                return variant, [*candidates]
    raise InputError(
        f"The key has {format_count(len(keys[-1]), 'answer')}, but the file has "
        f"{format_count(len(items), 'question')}: {format_list(item.name for item in items)}."
    )


def _list_key_variants(key: Key, first_item: ItemCells) -> list[Key]:
    """Return a bare list as it is, without its empty entries, and split from runs such as `DCAB`."""
    entries = key.versions.get("", [])
    if key.names or any(len(cells) != 1 for cells in entries):
        return [key]
    cells = [cell for (cell,) in entries]
    is_text = [get_cell_type(cell) == CellType.TEXT and cell.casefold() not in lexicon.VOID for cell in cells]
    is_first_odd = len(cells) > 1 and is_text[0] and not any(is_text[1:])
    if is_first_odd and CellType.TEXT not in map(get_cell_type, _count_answers(first_item)):
        cells = cells[1:]  # The first is a header.
    variants = [cells, [*filter(None, cells)]]
    if len(cells[0]) > 1 and re.fullmatch(r"[A-Za-z]+|\d+", characters := "".join(cells)):
        variants.append([*characters])
    return [Key(None, {"": [[cell] for cell in variant]}) for variant in variants]


def _translate_options(keys: dict[str, ItemKeys], items: list[ItemCells], notes: Notes) -> None:
    """Translate `keys` in letters for options that are numbered from 1, or the other way round."""
    entries = [accepted for key in keys.values() for accepted in key.values()]
    options = {*map(str.upper, chain(*entries))}
    keyed = [item for item in items if any(item.name in key for key in keys.values())]
    given = {normalize_code(text).upper() for text in set().union(*map(_count_answers, keyed))}
    for source, target in (ALPHABETS, ALPHABETS[::-1]):
        has_target = len(given & set(target)) >= th.MIN_ORDERED_OPTIONS
        if options <= set(source[:-1]) and not given & {*source[:-1], "0"} and has_target:
            message = f"The key's {source[0]} is taken as the answer {target[0]}, and so on."
            notes.add_assumption("key_options", message)
            for accepted in entries:
                accepted[:] = (target[source.index(answer.upper())] for answer in accepted)
