"""Parsing and normalisation of the text of one cell or header."""

import html
import math
import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from ogive.importing import thresholds as th
from ogive.importing.lexicon import HALF_RIGHT, MEANINGS, QUESTION

_NUMBER = r"[-+]?(?:\d{1,15}(?:[.,]\d{0,20})?|[.,]\d{1,20})(?:[eE][-+]0?\d)?"
NUMBER = re.compile(rf"({_NUMBER})\s?(?:%|分|(?i:pts?|points?|marks?))?")
OUT_OF = re.compile(rf"({_NUMBER}|-+)?\s*/\s*({_NUMBER})")
LETTERS = re.compile(r"[A-Za-z]|[A-Ha-h](?:[\s,;+&、]{0,2}[A-Ha-h]){1,7}")
DATE_OR_TIME = re.compile(r"\d[-/.]\d\d?[-/.]\d|\d:\d\d|\d{4}年")
TAG = re.compile(
    r"</?(?:p|div|span|br|b|i|u|em|strong|sub|sup|a|li|ul|ol|font|code|pre)(?:\s[^<>]{0,500})?/?>",
    re.IGNORECASE,
)
_AMOUNT = r"(\d{1,4}(?:[.,]\d{1,7})?)"
_UNIT = r"(?i:p|pts?|pkt|be|marks?|p[ouü][ie]?n[ktg]\w*|po[eä]ng|pont\w*|puan|bod\w*|балл\w*|б|分|点|점)\.?"
DECLARED_MAXIMUM = (
    re.compile(rf"\s*[(\[（]\s*(?:/|(?i:max\.?:?|out of)|满分|滿分)\s*{_AMOUNT}\s*(?:{_UNIT})?\s*[)\]）]$"),
    re.compile(rf"\s*[(\[（]\s*{_AMOUNT}\s*{_UNIT}\s*[)\]）]$"),
)
# In a question's text, these are fractions and not maxima.
OUT_OF_HEADER = re.compile(
    rf"([^\W\d][^/\d]{{0,20}}?\d{{0,3}}\w?|\d+\w?(?= ))\s*(?:/|(?i:out of))\s*{_AMOUNT}"
)
MAY_DECLARE_MAXIMUM = re.compile(r"[/)\]）]|(?i:out of)")
MISSING_CODES = frozenset({
    7, 8, 9, 66, 77, 88, 96, 97, 98, 99, 888, 997, 998, 999, 9999,
    -7, -8, -9, -66, -77, -88, -97, -98, -99, -999,
})  # fmt: skip


class CellType(IntEnum):
    BLANK = 0
    NUMBER = 1
    LETTERS = 2
    VERDICT = 3
    TEXT = 4


def _normalize_width(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-")


def _parse_decimal(digits: str) -> float:
    return float(digits.replace(",", "."))


def parse_points(text: str) -> tuple[float, float]:
    """Return the points and maximum in `1`, `0,5` or `1.00 / 2`; NaN for what `text` does not give."""
    return _parse_short_points(text) if len(text) < th.MAX_NUMBER_LENGTH else (math.nan, math.nan)


@lru_cache(maxsize=4096)
def _parse_short_points(text: str) -> tuple[float, float]:
    if half := re.fullmatch(r"(\d*) ?½", text):
        return int(half[1] or 0) + 0.5, math.nan
    if text.casefold() in HALF_RIGHT:
        return 0.5, 1.0
    text = _normalize_width(text)
    if match := NUMBER.fullmatch(text):
        return _parse_decimal(match[1]), math.nan
    if match := OUT_OF.fullmatch(text):
        return _parse_decimal(match[1]) if match[1] and match[1].strip("-") else math.nan, _parse_decimal(
            match[2]
        )
    return math.nan, math.nan


def parse_number(text: str) -> float:
    return parse_points(text)[0]


def get_cell_type(text: str) -> CellType:
    return _get_short_cell_type(text) if len(text) < th.MAX_NUMBER_LENGTH else CellType.TEXT


@lru_cache(maxsize=4096)
def _get_short_cell_type(text: str) -> CellType:
    if not text:
        return CellType.BLANK
    if meaning := MEANINGS.get(text.casefold()):
        return CellType.VERDICT if meaning in ("right", "wrong") else CellType.BLANK
    if not all(map(math.isnan, parse_points(text))):
        return CellType.NUMBER
    return (
        CellType.LETTERS
        if len(text) < th.MAX_LETTERS_LENGTH and (len(text) == 1 or LETTERS.fullmatch(_normalize_width(text)))
        else CellType.TEXT
    )


def strip_markup(text: str) -> str:
    """Return `text` without HTML or repeated spaces."""
    return " ".join((html.unescape(TAG.sub(" ", text)) if "<" in text or "&" in text else text).split())


def normalize_answer(text: str) -> str:
    """Return the canonical spelling of an answer, in its original case."""
    text = strip_markup(text) or text
    if len(text) < th.MAX_LETTERS_LENGTH and LETTERS.fullmatch(narrow := _normalize_width(text)):
        return narrow
    if match := re.fullmatch(r"\(?([A-Ha-h])[.)]", text):
        return match[1]
    return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", _normalize_width(text) if text.isdigit() else text)


def normalize_code(text: str) -> str:
    """Return the form in which texts are compared when they are given a meaning."""
    return normalize_answer(text).casefold()


def normalize_name(name: str) -> str:
    """Return the form in which names are compared: `Item.01` becomes `item 1`."""
    parts = re.findall(r"\d+|[^\W\d_]+", _normalize_width(name).casefold())
    return " ".join(part.lstrip("0") or "0" for part in parts)


def is_item_name(text: str) -> bool:
    return bool(re.search(r"\d", text)) and QUESTION.occurs_in(re.sub(r"\d+", " ", text))


def is_sentence(header: str) -> bool:
    return header.endswith(("?", "？")) or len(header.split()) > th.MAX_LABEL_WORDS


def split_header(header: str) -> tuple[str, float | None]:
    """Return the item name and the maximum in a header such as `Q. 1 /2.00` and `Essay (5 pts)`."""
    if not MAY_DECLARE_MAXIMUM.search(header):
        return header, None
    ending = header[-40:]
    for pattern in DECLARED_MAXIMUM:
        if (match := pattern.search(ending)) and (name := header[: len(header) - len(match[0])]):
            return name, _parse_decimal(match[1])
    if match := OUT_OF_HEADER.fullmatch(header[:60]):
        is_fraction = re.search(r"[^\W\d]{3} \d+/\d+$", header) and not is_item_name(match[1])
        if not is_fraction and len(match[1].split()) < th.MIN_SERIES_LENGTH:
            return match[1].strip(), _parse_decimal(match[2])
    return header, None


def deduplicate_names(names: list[str]) -> list[str]:
    """Return `names` with repeats renamed to `name (2)`, `name (3)`."""
    taken, uses, result = set(names), dict.fromkeys(names, 0), []
    for name in names:
        uses[name] += 1
        unique = name
        while uses[name] > 1 and unique in taken:
            unique = f"{name} ({uses[name]})"
            uses[name] += unique in taken
        taken.add(unique)
        result.append(unique)
    return result
