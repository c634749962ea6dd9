"""Fixed-width text as ConQuest and BILOG read it: a label and one character per item, with no header."""

import re
from itertools import takewhile

from ogive.data import limits
from ogive.importing import thresholds
from ogive.importing.adapters.base import Adapter
from ogive.importing.formats import delimited, strings
from ogive.importing.formats.spaced import has_spaced_cells
from ogive.importing.formats.table import Table

# Letters for an omitted or not-reached item. Lower case is left out, since names are mostly in it.
OMISSION_LETTERS = "MNORZ"
WITHOUT_OMISSIONS = str.maketrans(OMISSION_LETTERS, "-" * len(OMISSION_LETTERS))
STRAY_CODE = re.compile(r"[^0-9A-Ha-hxX.*?_ -]")
COMMA_IN_NAME = re.compile(r", (?=[^\W\d][^,]* \S+\s*$)")


class FixedWidth(Adapter):
    """Adds to the plain parser: omission letters, commas in names, and responses in blocks."""

    name, title = "fixed_width", "fixed-width text"

    def parse(self, text: bytes) -> Table | None:
        head = text[: thresholds.SAMPLE_BYTES]
        sample = [] if b'"' in head else delimited.sample_lines(text)
        if (
            not sample
            or delimited.find_frequent_separators([COMMA_IN_NAME.sub(" ", line) for line in sample])
            or has_spaced_cells(sample)
        ):
            return None
        limits.check_line_count(text.count(b"\n"))
        table = strings.parse_response_strings(_join_blocks(text.decode()), _is_typical, _is_response)
        labels, *items = table.columns
        # With options up to K, or with Y and N, these letters are answers.
        if {"K", "Y", "L"}.isdisjoint(code for item in items for code in item.values):
            omissions = dict.fromkeys("MO", "")
            items = [item.map_texts(lambda code: omissions.get(code, code)) for item in items]
        return Table([labels, *items], table.widths)


def _is_typical(string: str) -> object:
    is_response = strings.RESPONSES.fullmatch
    return is_response(string) or is_response(string.translate(WITHOUT_OMISSIONS))


def _is_response(string: str) -> object:
    stray_count = len(set(STRAY_CODE.findall(string)))
    return _is_typical(string) or stray_count <= thresholds.MAX_STRAY_CODES < len(string) / 2


def _join_blocks(text: str) -> str:
    """Return `text` without the spaces between blocks of responses, as in `ABCDA BCDAB CD`."""
    rows = [line.split() for line in strings.sample_evenly(text.split("\n"))[-thresholds.SAMPLE_LINES :]]
    fields = zip(*map(reversed, rows), strict=False)  # the last word of each line, then the one before
    blocks = [*takewhile(lambda words: len({*map(len, words)}) == 1 and all(map(_is_typical, words)), fields)]
    alphabet = strings.get_alphabet(max(blocks[:2], key=lambda words: len(words[0]), default=[]))
    blocks = [*takewhile(lambda words: strings.get_alphabet(words) <= alphabet | {"m"}, blocks)]
    *full, last = [len(words[0]) for words in reversed(blocks)] or [0]
    # One or two characters after a single block are more likely a group code.
    is_group_code = len(full) == 1 and last < thresholds.MIN_STRING_LENGTH
    if len(set(full)) != 1 or full[0] % thresholds.STRING_GROUP_LENGTH or last > full[0] or is_group_code:
        return text
    pattern = " +".join(rf"\S{{{length}}}" for length in (*full, last))
    return re.sub(rf"(?m)(?<!\S){pattern} *$", lambda match: match[0].replace(" ", ""), text)
