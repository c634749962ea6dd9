"""The word lists in `words/`, and the column role that a header's words suggest."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from importlib import resources
from typing import Any

from ogive.importing import thresholds
from ogive.schemas.reading import Meaning


def load_word_lists(name: str) -> dict[str, Any]:
    """Return the contents of `words/<name>.toml`."""
    return tomllib.loads(resources.files("ogive.importing").joinpath(f"words/{name}.toml").read_text("utf-8"))


@lru_cache(maxsize=4096)
def fold_text(text: str) -> str:
    """Return lower-case words without accents or punctuation; camelCase is split."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200]).replace("%", " percent ").replace("#", " no ")
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced.casefold()))
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain)))


class Words:
    """A list of phrases that are compared after `fold_text`."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self.phrases = set(map(fold_text, phrases)) - {""}
        self.words = {word for phrase in self.phrases for word in phrase.split()}
        # Scripts written without spaces match anywhere in a text.
        self._substrings = [p if p[0] >= "\u2e80" else f" {p} " for p in self.phrases]

    def matches(self, text: str) -> bool:
        return fold_text(text) in self.phrases or fold_text(text.lower()) in self.phrases

    def occurs_in(self, text: str) -> bool:
        folded = f" {fold_text(text)} | {fold_text(text.lower())} "
        return any(map(folded.__contains__, self._substrings))


_HEADERS, _CELLS = load_word_lists("headers"), load_word_lists("cells")
STUDENT_ID = Words(_HEADERS["student_id"])
ID = Words(_HEADERS["id"])
EMAIL = Words(_HEADERS["email"])
NAME = Words(_HEADERS["name"])
PERSON = Words(_HEADERS["person"])
GIVEN_NAMES = Words(_HEADERS["given_names"])
COVARIATE = Words(_HEADERS["covariate"])
TOTAL = Words(_HEADERS["total"])
PART = Words(_HEADERS["part"])
ATTEMPT = Words(_HEADERS["attempt"])
VERSION = Words(_HEADERS["version"])
BOOKKEEPING = Words(_HEADERS["bookkeeping"])
FREQUENCY = Words(_HEADERS["frequency"])
PASSED = Words(_HEADERS["passed"])
QUESTION = Words(_HEADERS["question"])
ASIDE = Words(_HEADERS["aside"])
OPEN_TASK = Words(_HEADERS["open_task"])
ANSWER = Words(_HEADERS["answer"])
POINTS = Words(_HEADERS["points"])
OVERRIDE = Words(_HEADERS["override"])
MAXIMUM = Words(_HEADERS["maximum"])
KEY = Words(_HEADERS["key"])
ALTERNATIVE = Words(_HEADERS["alternative"])
ALSO_NAMES = Words(_HEADERS["also_names"])
MAXIMUM_SEEN = Words(_HEADERS["maximum_seen"])
KEY_ROW = Words(_HEADERS["key_row"])
SUMMARY = Words(_HEADERS["summary"])
JOINING = Words(_HEADERS["joining"])
MODELS, GRADE = Words(_HEADERS["models"]), Words(_HEADERS["grade"])
POSITION, ITEM_ATTRIBUTE = Words(_HEADERS["position"]), Words(_HEADERS["item_attribute"])
FAMILY_NAMES = set(_HEADERS["family_names"])
YES_OR_NO, UNGRADED = Words(_CELLS["yes_or_no"]), Words(_CELLS["ungraded"])
HALF_RIGHT, ALSO_ANSWERS = set(_CELLS["half_right"]), set(_CELLS["also_answers"])
FORM, VOID, OMIT_LETTERS = Words(_CELLS["form"]), set(_CELLS["void"]), set(_CELLS["omit_letters"])
PERCENT = Words(_CELLS["percent"])
RATING_SCALES = [
    {fold_text(text): level for level, texts in enumerate(scale) for text in texts.split("/")}
    for scale in _CELLS["rating_scales"]
]
LETTER_PAIRS: list[tuple[str, ...]] = [tuple(pair) for pair in _CELLS["letter_pairs"]]
MEANINGS: dict[str, Meaning] = {text: key for key, texts in _CELLS["meanings"].items() for text in texts}
_ROLE_WORDS = (
    ("id", STUDENT_ID), ("version", VERSION), ("attempt", ATTEMPT), ("ignored", BOOKKEEPING),
    ("email", EMAIL), ("total", TOTAL), ("covariate", COVARIATE), ("name", NAME), ("id", ID),
    ("person", PERSON),
)  # fmt: skip


@lru_cache(maxsize=4096)
def get_header_role(header: str) -> str | None:
    """Return the person-level role that the words of `header` suggest, or None."""
    folded = fold_text(header)
    if folded.startswith("cov "):
        return "covariate"
    is_long = len(folded.split()) > thresholds.MAX_LABEL_WORDS or len(folded) > thresholds.MAX_LABEL_LENGTH
    if is_long or header.endswith(("?", "？")):
        return None
    if re.search(r"\d", folded) and not re.fullmatch(r"unnamed \d+", folded):
        is_total = {"total", "subtotal", "sum"} & set(folded.split()) and not QUESTION.occurs_in(header)
        return "total" if is_total else None
    return next((role for role, words in _ROLE_WORDS if words.occurs_in(header)), None)
