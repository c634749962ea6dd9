"""The answers to an item: which spellings are equal, and which of them a key accepts."""

import math
import operator
import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from ogive.importing import thresholds as th
from ogive.importing.values import LETTERS, normalize_answer, parse_number
from ogive.schemas.scoring_rules import AnswerFormat

OTHER_ANSWERS = "(other answers)"
ALPHABETS = ("ABCDEFGH", "12345678")
ALTERNATIVES = re.compile(r" ?[|/或] ?| (?:or|oder|ou|o|of|или) ", re.IGNORECASE)
OPTION_TEXT = re.compile(r"\(?([A-Ha-h])[.):、．]\s*\S.*")
DIGITS = re.compile(r"[1-9](?:[;+&、 ]\s?[1-9])+|[1-9](?:,\s?[1-9])+|[1-9]")


@lru_cache(maxsize=2**14)
def canonicalize_answer(text: str, answer_format: AnswerFormat) -> str:
    """Return the spelling of `text` in which answers are compared."""
    text = normalize_answer(text).casefold()
    text = {"true": "t", "false": "f"}.get(text, text)
    if answer_format.has_option_text and (match := OPTION_TEXT.fullmatch(text)):
        return match[1]
    if answer_format.is_letter_set and LETTERS.fullmatch(text):
        return "".join(sorted(filter(str.isalpha, text)))
    if answer_format.is_digit_set and DIGITS.fullmatch(text):
        return ",".join(sorted(filter(str.isdigit, text)))
    if re.fullmatch(r"-?\d*[.,]\d{1,2}|-?0?[.,]\d+", text):
        return f"{parse_number(text):.15g}"
    return ";".join(sorted(part.strip() for part in text.split(";") if part.strip())) or text


def sum_counts[Key](pairs: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    """Return the sum of the counts of each key, in descending order."""
    sums: dict[Key, float] = {}
    for key, count in pairs:
        sums[key] = sums.get(key, 0) + count
    return dict(sorted(sums.items(), key=operator.itemgetter(1), reverse=True))


class AnswerCounts:
    """The answers given to an item, counted by canonical spelling. A format of None is detected."""

    def __init__(self, counts: Mapping[str, float], answer_format: AnswerFormat | None = None) -> None:
        texts = sum_counts(zip(map(normalize_answer, counts), counts.values(), strict=True))
        self.total = sum(texts.values())
        self.format = answer_format or _detect_format(texts)
        forms = [*map(self.canonicalize, texts)]
        self.counts = sum_counts(zip(forms, texts.values(), strict=True))
        self._spellings = dict(zip(reversed(forms), reversed(texts), strict=True))

    def canonicalize(self, text: str) -> str:
        return canonicalize_answer(text, self.format)

    def get_count(self, text: str) -> float:
        return self.counts.get(self.canonicalize(text), 0)

    def get_label(self, text: str) -> str:
        """Return the most frequent spelling of the answer `text`."""
        form = self.canonicalize(text)
        is_letters = self.format.is_letter_set and len(form) <= len(ALPHABETS[0])
        return form.upper() if is_letters else self._spellings.get(form) or normalize_answer(text)

    @cached_property
    def is_single_choice(self) -> bool:
        single_count = sum(count for form, count in self.counts.items() if len(form) == 1)
        return single_count >= th.MIN_SINGLE_CHOICE_RATE * self.total > 0

    def parse_key(self, cell: str) -> list[str]:
        """Return the answers that a key cell accepts. `B/D` is either; `B,D` is both in a multiple select."""
        parts, count = [part for part in ALTERNATIVES.split(cell) if part], self.get_count(cell)
        if len(parts) > 1 and (all(map(LETTERS.fullmatch, parts)) or ("|" in cell and not count)):
            return parts
        if count and not self.is_single_choice:
            return [cell]
        if len(parts) > 1 and all(map(self.get_count, parts)):
            return parts
        is_list = self.is_single_choice and (self.total >= th.MIN_SAMPLE_SIZE or not cell.isalnum())
        is_rare = count <= th.MAX_STRAY_RATE * self.total
        if is_list and is_rare and (LETTERS.fullmatch(cell) or DIGITS.fullmatch(cell)):
            return [*filter(str.isalnum, cell)]
        return [cell]

    def list_options(self, key: Iterable[str], usual_last: str) -> tuple[list[str], int | None]:
        """Return the sorted options, with those that nobody chose, and `Item.choices`."""
        texts = [self._spellings[form] for form in self.counts][: th.MAX_OPTIONS]
        labels = {*map(self.get_label, [*texts, *key])}
        run = self.find_option_run(labels, usual_last)
        options = sorted(labels | set(run), key=lambda label: (label not in run, _get_sort_key(label)))
        options += [OTHER_ANSWERS] * (len(self.counts) > len(texts))
        if run:
            return options, len(run)
        if self.format.is_letter_set or len(options) <= min(th.MAX_TEXT_CHOICES, self.total / 4):
            return options, len(options) if len(options) > 1 else None
        return options, 0 if len(options) > th.MAX_SMALL_NUMBER else None

    def find_option_run(self, labels: set[str], usual_last: str = "") -> str:
        """Return `ABCD` or `12345` if the answers are single choices from such a run, else an empty text."""
        for alphabet in ALPHABETS if self.is_single_choice else ():
            count = sum(self.counts.get(option, 0) for option in alphabet.lower())
            if count >= th.NEARLY_ALL * self.total and labels & set(alphabet[:3]):
                last = max(labels & set(alphabet))
                # If many persons used only the first two options, the item is true or false.
                is_binary = last <= alphabet[1] and self.total >= th.MIN_RATE_ROWS
                last = max(last, usual_last) if usual_last in set(alphabet) and not is_binary else last
                return alphabet[: max(2, alphabet.index(last) + 1)]
        return ""


def parse_key_cell(cell: str) -> list[str]:
    """Return the answers that `cell` accepts, whatever answers were given."""
    return AnswerCounts({}, AnswerFormat()).parse_key(cell)


def is_same_key(first: Iterable[str], second: Iterable[str]) -> bool:
    """Return whether two lists of key cells name the same options, however they are spelt."""
    answer_format = AnswerFormat(has_option_text=True, is_letter_set=True, is_digit_set=True)

    def get_options(cells: Iterable[str]) -> set[str]:
        answers = (answer for cell in cells if cell for answer in parse_key_cell(cell))
        forms = {canonicalize_answer(answer, answer_format) for answer in answers}
        return {option for form in forms for option in (form if LETTERS.fullmatch(form) else [form])}

    return get_options(first) == get_options(second)


def _detect_format(texts: dict[str, float]) -> AnswerFormat:
    def is_usual(pattern: re.Pattern[str], min_rate: float = th.VAST_MAJORITY) -> bool:
        return sum(count for text, count in texts.items() if pattern.fullmatch(text)) > min_rate * total

    total = sum(texts.values())
    # A letter that precedes several texts is an initial, not an option.
    letters = [match[1] for text in {*map(str.lower, texts)} if (match := OPTION_TEXT.fullmatch(text))]
    is_letter_set = is_usual(LETTERS) and not _are_permutations(texts)
    is_digit_set = is_usual(DIGITS, th.NEARLY_ALL)
    has_text = is_usual(OPTION_TEXT) and len(letters) == len(set(letters)) if letters else is_letter_set
    return AnswerFormat(has_option_text=has_text, is_letter_set=is_letter_set, is_digit_set=is_digit_set)


def _are_permutations(texts: dict[str, float]) -> bool:
    """Return whether most persons gave the same letters in several orders, as in an ordering item."""
    orders = sum_counts(("".join(filter(str.isalpha, text.lower())), count) for text, count in texts.items())
    letters, count = next(iter(sum_counts(("".join(sorted(o)), n) for o, n in orders.items()).items()))
    is_usual = len(letters) >= th.MIN_ORDERED_OPTIONS and count >= th.VAST_MAJORITY * sum(texts.values())
    return is_usual and sum(sorted(order) == [*letters] for order in orders) > 1


def _get_sort_key(label: str) -> tuple[float, float, str]:
    value, length = parse_number(label), len(label) if LETTERS.fullmatch(label) else math.inf
    return math.inf if math.isnan(value) else value, length, label.casefold()
