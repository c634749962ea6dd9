"""What the text of a row label or column header names: a key, a summary, a person or an item."""

import re
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import NamedTuple

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.values import CellType, get_cell_type, is_item_name, is_sentence
from ogive.schemas.reading import RowRole

VERSION_SUFFIX = re.compile(r"[\s_(-]+(?i:version |form )?\w\)?$|(?<=\D)\d$")
PERSON_CODE = re.compile(r"(?i:s|st|stu|p|id|u)[-_ ]?\d+|[A-Za-z]{0,3}\d{4,}")
ITEM_OR_PERSON_CODE = re.compile(r"[Qq][-_]?\d+")
PARAMETER_COUNT = re.compile(r"[A-Za-z]{3}.*[-_]\d{1,3}[Bb][-_][A-Za-z]")


class Label(NamedTuple):
    role: RowRole
    is_certain: bool  # False if the text may be a person's name
    is_whole: bool = True  # False if only one of its words suggests the role


def classify_label(text: str) -> Label | None:
    """Return the row role that `text` suggests, or None."""
    cell_type = get_cell_type(text)
    if len(text) > th.MAX_LABEL_LENGTH or cell_type < CellType.VERDICT:
        return None
    is_certain = not lexicon.ALSO_NAMES.matches(text) or text == "KEY"
    if lexicon.KEY.matches(text) or lexicon.KEY.matches(VERSION_SUFFIX.sub("", text)):
        return Label("key", is_certain)
    if lexicon.KEY_ROW.matches(text):
        return Label("key", False)
    is_summary = lexicon.SUMMARY.matches(text)
    if cell_type == CellType.VERDICT and not is_summary:
        return None
    if lexicon.MAXIMUM.matches(text) or lexicon.POINTS.matches(text):
        return Label("maximum", is_certain)
    if role := _classify_phrase(text):
        return Label(role, True)
    return (
        Label("ignored", is_certain and is_summary, is_summary) if lexicon.SUMMARY.occurs_in(text) else None
    )


def _classify_phrase(text: str) -> RowRole | None:
    """Classify several words that all occur in labels and are no name, as `Max Marks` is."""
    words = lexicon.fold_text(re.sub(r"(?i)(?<=form) \w\b|(?<=version) \w\b", "", text)).split()
    terms = set(words) - lexicon.JOINING.words
    if not words[1:] or min(map(len, words)) == 1 or not terms or set(words) <= lexicon.ALSO_NAMES.words:
        return None
    if terms <= lexicon.KEY.words | lexicon.KEY_ROW.words:
        return "key" if terms - {"correct", "test", "model"} else None
    if terms <= lexicon.MAXIMUM.words | lexicon.POINTS.words | {"total", "highest"}:
        return "maximum"
    return "ignored" if terms <= lexicon.SUMMARY.words | lexicon.POINTS.words else None


def is_text(text: str) -> bool:
    return get_cell_type(text) == CellType.TEXT


def is_item_label(text: str) -> bool:
    return is_item_name(text) and not PERSON_CODE.fullmatch(text)


def is_numbered_person(text: str) -> bool:
    return text[-1:].isdigit() and lexicon.PERSON.matches(text.rstrip("0123456789"))


def is_person_label(text: str) -> bool:
    words = lexicon.fold_text(text).split()
    is_name = len(words) <= th.MAX_LABEL_WORDS and not lexicon.GIVEN_NAMES.phrases.isdisjoint(words)
    is_chinese_name = len(text) in (2, 3) and text[0] in lexicon.FAMILY_NAMES
    return is_name or is_chinese_name or is_numbered_person(text) or "@" in text


def is_model_name(text: str) -> bool:
    """Return whether `text` names a language model, which is the person in a benchmark."""
    has_family = not lexicon.MODELS.phrases.isdisjoint(re.findall("[a-z]+", text.lower()))
    return (has_family or bool(PARAMETER_COUNT.search(text))) and not is_sentence(text)


def get_proportion[T](values: Iterable[T], predicate: Callable[[T], object]) -> float:
    return fmean([bool(predicate(value)) for value in values] or [0])
