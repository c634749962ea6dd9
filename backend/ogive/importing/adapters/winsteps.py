"""Winsteps: a control block up to `&END`, item labels up to `END NAMES`, then the data."""

import csv
import re
from collections import defaultdict

import numpy as np

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing import thresholds
from ogive.importing.adapters.base import Adapter, Proposal
from ogive.importing.adapters.export import inspect_table
from ogive.importing.formats.strings import split_characters
from ogive.importing.formats.table import Column, Table

END_OF_CONTROL = re.compile(r"(?im)^[ \t]*&END\b.*\n?")
END_OF_LABELS = re.compile(r"(?im)^[ \t]*END ?(?:NAMES|LABELS)\b.*\n?")
# A comment; or a variable with a list between asterisks, a quoted value or a plain value.
ASSIGNMENT = re.compile(
    r"""(?m);.*|(?<![\w@])([A-Za-z][\w-]{0,30})[ \t]*=[ \t]*"""
    r"(?:\*[ \t]*(?:;.*)?\n((?s:.*?))(?:^[ \t]*\*|\Z)"
    r"""|"(.*?)"|'(.*?)'|(.*?)(?=;|$|[ \t][A-Za-z]\w{1,30} ?=))"""
)
# Winsteps accepts abbreviations. Each variable is stored under the shortest prefix that identifies it.
PREFIXES = {
    "NAML": "NAMELENGTH", "NAMEL": "NAMELENGTH", "XW": "XWIDE", "CODER": "CODERANGE", "COD": "CODES",
    "RESC": "RESCORE", "MISS": "MISSCORE", "DELI": "DELIMITER", "SEP": "DELIMITER", "ILF": "ILFILE",
    "IREF": "IREFER", "NEWS": "NEWSCORE", "KEYS": "KEYSCR", "IDEL": "IDELETE", "PDEL": "PDELETE",
    "IDF": "IDFILE", "PDF": "PDFILE", "ISEL": "ISELECT", "PSEL": "PSELECT",
}  # fmt: skip
UNSUPPORTED = (
    "FORMAT", "MFORMS", "EDFILE", "SPFILE", "KEYFROM", "RESFROM", "ALPHANUM", "CODERANGE",
    "IDFILE", "PDFILE", "ISELECT", "PSELECT",
)  # fmt: skip
CONTINUATION = re.compile(r"\+[ \t]*\n[ \t]*\+")
ENTRY_RANGE = re.compile(r"(\+?)([1-9]\d{0,6})(?:-(\d{1,7}))?")
IGNORED_SCORE = "255"  # MISSCORE=255 is the same as MISSCORE=-1
DELIMITERS = {"TAB": "\t", "BLANK": " ", "SPACE": " ", "COMMA": ",", "SEMICOLON": ";"}
Variables = dict[str, str]


class Winsteps(Adapter):
    name, title = "winsteps", "a Winsteps control file"

    def parse(self, text: bytes) -> Table | None:
        if not END_OF_CONTROL.search(text[: thresholds.SAMPLE_BYTES].decode(errors="ignore")):
            return None
        control, rest = END_OF_CONTROL.split(text.decode(), maxsplit=1)
        variables = _parse_variables(control)
        if "NI" not in variables:
            return None
        *labels, data = END_OF_LABELS.split(rest, maxsplit=1)
        limits.check_line_count(data.count("\n"))
        lines = [line for line in data.split("\n") if line.strip(" \t\x1a") and not line.startswith(";")]
        if not lines or (not labels and variables.get("DATA")):
            raise InputError(
                "The Winsteps file has no data. Append the file that DATA= names after END NAMES."
            )
        item_count = _get_integer(variables, "NI")
        limits.check_exam_size(len(lines), item_count)
        lines = [lines[index] for index in _select_entries(variables, "PDELETE", len(lines))]
        ids, items = (_split_fields if "DELIMITER" in variables else _slice_fields)(
            lines, variables, item_count
        )
        names = [
            line.partition(";")[0].strip()
            for line in variables.get("ILFILE", "".join(labels)).splitlines()
            if not line.startswith(";")
        ]
        names = [
            name or f"Q{number}" for number, name in enumerate((names + [""] * item_count)[:item_count], 1)
        ]
        keys = _parse_keys(variables, item_count)
        # A key row keeps the options, but cannot express partial credit or items that are scored already.
        has_key_row = all({*key.values()} == {"1"} for key in keys)
        head = Table.from_rows(
            [["id" * ("NAME1" in variables), *names], *[["KEY", *map("|".join, keys)]] * has_key_row]
        )
        body = [Column.from_texts(ids), *_recode_items(items, variables, keys, has_key_row)]
        indices = [0, *(index + 1 for index in _select_entries(variables, "IDELETE", item_count))]
        return Table([Column.concatenate((head.columns[index], body[index])) for index in indices])

    def propose(self, table: Table) -> Proposal | None:
        has_key = table.columns[0][1] == "KEY"
        # Each line is a person, even where labels repeat.
        return inspect_table(table).propose_matrix(rows={2: "key"} if has_key else {}, attempts="all")


def _parse_variables(control: str) -> Variables:
    variables = {}
    for match in ASSIGNMENT.finditer(CONTINUATION.sub("", control)):
        if match[1] and (value := match[match.lastindex or 0]).strip():
            name = re.sub("^KEY$", "KEY1", match[1].upper())
            name = next((full for prefix, full in PREFIXES.items() if name.startswith(prefix)), name)
            # A comma at the end of a line is ignored.
            variables[name] = re.sub(r"(?<=\w),\s*$", "", value)
    for name in variables.keys() & UNSUPPORTED:
        raise InputError(f"The Winsteps variable {name}= is not supported. Save the scored responses as CSV.")
    return variables


def _get_integer(variables: Variables, name: str, default: int = 1) -> int:
    value = variables.get(name, str(default)).strip()
    if not re.fullmatch(r"0*[1-9]\d{0,5}", value):
        raise InputError(f"The Winsteps variable {name}= must be a positive integer; it is “{value[:20]}”.")
    return int(value)


def _slice_fields(lines: list[str], variables: Variables, item_count: int) -> tuple[list[str], list[Column]]:
    width, start = _get_integer(variables, "XWIDE"), _get_integer(variables, "ITEM1") - 1
    stop, label_start = start + width * item_count, _get_integer(variables, "NAME1") - 1
    if stop - width >= (line_length := max(map(len, lines))) + width * item_count // 2:
        raise InputError(f"ITEM1=, NI= and XWIDE= need {stop:,} characters; the lines have {line_length:,}.")
    if "NAME1" not in variables and not start:
        label_start = stop
    default_length = start - label_start if label_start < start else limits.MAX_COLUMNS
    label_stop = label_start + _get_integer(variables, "NAMELENGTH", default_length)
    ids = [" ".join(line[label_start:label_stop].split()) for line in lines]
    if width == 1:
        return ids, split_characters([line[start:stop] for line in lines], item_count)
    return ids, [Column.from_texts(line[i : i + width] for line in lines) for i in range(start, stop, width)]


def _split_fields(lines: list[str], variables: Variables, item_count: int) -> tuple[list[str], list[Column]]:
    """With DELIMITER=, ITEM1= and NAME1= count fields instead of characters."""
    name = variables["DELIMITER"].strip()
    delimiter = DELIMITERS.get(name.upper(), name[0])
    start, label = _get_integer(variables, "ITEM1") - 1, _get_integer(variables, "NAME1") - 1
    try:
        rows = [
            *csv.reader(
                map(str.strip, lines) if delimiter == " " else lines,
                delimiter=delimiter,
                skipinitialspace=True,
            )
        ]
    except (csv.Error, ValueError) as error:
        raise InputError(f"The data cannot be split at DELIMITER={name[:20]}.") from error
    cells = [[*row[start : start + item_count], *[""] * item_count][:item_count] for row in rows]
    return ["".join(row[label : label + 1]) for row in rows], Table.from_rows(cells).columns


def _split_codes(value: str, variables: Variables) -> list[str]:
    """Split a list of codes: words no wider than XWIDE=, or else adjacent fields of that width."""
    width = _get_integer(variables, "XWIDE")
    if max(map(len, value.split()), default=0) <= width:
        return value.split()
    return [value[index : index + width].strip() for index in range(0, len(value.rstrip()), width)]


def _parse_keys(variables: Variables, item_count: int) -> list[dict[str, str]]:
    """Return each item's score by keyed code. KEYn= scores n, unless KEYSCR= reassigns it; `*` is no code."""
    scores = dict(enumerate(_split_codes(variables.get("KEYSCR", ""), variables), 1))
    numbers = sorted(int(name[3:]) for name in variables if re.fullmatch(r"KEY\d\d?", name))
    keys: list[dict[str, str]] = [{} for _ in range(item_count)]
    for number in numbers:
        codes = _split_codes(variables.get(f"KEY{number}", ""), variables)
        if len(codes) > item_count or (number == 1 and len(codes) < item_count):
            raise InputError(f"The Winsteps key has {len(codes):,} answers, but NI= is {item_count:,}.")
        for key, code, selector in zip(keys, codes, _parse_selectors(variables, "RESCORE"), strict=False):
            if code.strip("*") and selector != "0":
                key[code] = scores.get(number, str(number))
    return keys


def _parse_selectors(variables: Variables, name: str) -> str:
    """Return each item's character in IREFER= or RESCORE=. Without either, all items are selected."""
    value, item_count = variables.get(name, "2").upper().rstrip(), _get_integer(variables, "NI")
    if "\n" in value or value.startswith("*"):
        raise InputError(f"The Winsteps variable {name}= must give one character per item, not a list.")
    value = value.replace(" ", "0" if _get_integer(variables, "XWIDE") == 1 else "")
    return value.ljust(item_count, "1" if value == "2" else "0")


def _recode_items(
    items: list[Column], variables: Variables, keys: list[dict[str, str]], has_key_row: bool
) -> list[Column]:
    """Apply CODES=, MISSCORE=, IVALUE=, and NEWSCORE= or else any `keys` that no key row expresses."""
    recodes = any(name.startswith(("NEWSCORE", "IVALUE")) for name in variables)
    codes = [*filter(None, _split_codes(variables.get("CODES", "0 1" * recodes), variables))]
    score = variables.get("MISSCORE", "").strip()
    invalid = score if score.isdigit() and score != IGNORED_SCORE else ""
    dot = invalid or "."
    if has_key_row:  # Beside a key row, an empty cell is omitted and `.` is missing.
        invalid, dot = "." if score and not invalid else "", "" if invalid else "."
    selectors = zip(
        _parse_selectors(variables, "RESCORE"), _parse_selectors(variables, "IREFER"), strict=False
    )
    newscore, recoded = "" if any(keys) else variables.get("NEWSCORE", ""), []
    for item, key, (selector, item_type) in zip(items, keys, selectors, strict=False):
        valid = codes or [*item.count_texts(len(item)).keys() - {"", "."}]
        values = variables.get(f"IVALUE{item_type}", newscore if selector != "0" else "")
        scores = _split_codes(values, variables)
        if key and not has_key_row:
            scores = [key.get(code, "0") for code in valid]
        mapping = {".": dot} | {c: c for c in valid}
        mapping |= {c: s if s.isdigit() else "" for c, s in zip(valid, filter(None, scores), strict=False)}
        recoded.append(item.map_texts(defaultdict(lambda: invalid, mapping).__getitem__))
    return recoded


def _select_entries(variables: Variables, name: str, count: int) -> list[int]:
    """Return the indices that IDELETE= or PDELETE= keeps. `+` reinstates, and at the start selects."""
    words = re.sub(r"\s*-\s*", "-", variables.get(name, "")).replace(",", " ").split()
    is_kept = np.full(count, not "".join(words).startswith("+"))
    for word in words:
        if not (match := ENTRY_RANGE.fullmatch(word)):
            raise InputError(f"The Winsteps variable {name}= must list entry numbers; it has “{word[:20]}”.")
        is_kept[int(match[2]) - 1 : int(match[3] or match[2])] = bool(match[1])
    if not is_kept.any():
        raise InputError(f"The Winsteps variable {name}= deletes all {count:,} entries.")
    return [*map(int, np.flatnonzero(is_kept))]
