"""Summary statistics of one column's header and cells."""

import math
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.formats.table import Column
from ogive.importing.values import (
    DATE_OR_TIME,
    MISSING_CODES,
    CellType,
    get_cell_type,
    is_sentence,
    normalize_code,
    parse_number,
    split_header,
)

DIGITS = re.compile(r"\d+")
LEADING_NUMBER = re.compile(r"\D{0,10}\d")


@dataclass(eq=False)
class Profile:
    index: int
    header: str
    column: Column  # the persons' rows
    key: str = ""  # from a key row
    maximum: float | None = None  # from a maximum row or the header

    def __post_init__(self) -> None:
        self.name, header_maximum = split_header(self.header)
        self.maximum = header_maximum if self.maximum is None else self.maximum
        # The name with `#` for each number; None without a number, or with one only inside a sentence.
        self.stem: str | None = None
        stem, number_count = DIGITS.subn("#", self.name)
        if number_count and (LEADING_NUMBER.match(self.name) or not is_sentence(self.name)):
            self.stem = stem.casefold()
        # Numbers do not change the role, and one stem makes the items of a series share a cache entry.
        self.header_role = lexicon.get_header_role(stem.replace("#", "0") if number_count else self.name)

    @cached_property
    def prefix(self) -> str | None:
        """The text before the first number, which the items of one scale or unit share."""
        return self.stem and self.stem.partition("#")[0]

    @cached_property
    def text_counts(self) -> dict[str, int]:
        """The most frequent texts, except those that stand for no answer."""
        counts = self.column.count_texts(th.MAX_PROFILED_TEXTS)
        return {text: count for text, count in counts.items() if get_cell_type(text)}

    @cached_property
    def cell_type(self) -> CellType:
        totals: dict[CellType, int] = {}
        for text, count in self.text_counts.items():
            cell_type = get_cell_type(text)
            totals[cell_type] = totals.get(cell_type, 0) + count
        return max(totals, key=totals.__getitem__, default=CellType.BLANK)

    @cached_property
    def holds_points(self) -> bool:
        return self.cell_type in (CellType.NUMBER, CellType.VERDICT)

    @property
    def holds_answers(self) -> bool:
        return self.cell_type in (CellType.LETTERS, CellType.TEXT)

    @cached_property
    def points(self) -> frozenset[float]:
        """The distinct numbers, except codes for a missing answer."""
        return _parse_distinct_points(frozenset(self.text_counts))

    @cached_property
    def max_points(self) -> float:
        return max(self.points, default=1)

    @property
    def weight(self) -> float:
        """The column's greatest contribution to a total."""
        return self.maximum or (1 if self.key else self.max_points)

    @property
    def uniqueness(self) -> float:
        return self.column.distinct_count / max(self.column.filled_count, 1)

    @cached_property
    def sample(self) -> Column:
        step = len(self.column) // th.SAMPLE_ROWS
        return self.column.take(slice(None, None, step)).compact() if step > 1 else self.column

    @cached_property
    def sample_points(self) -> np.ndarray:
        """[sampled row]: the points, or NaN."""
        if self.key:
            return (
                self.sample.map(lambda text: normalize_code(text) == normalize_code(self.key)) * self.weight
            )
        verdicts = {"right": self.maximum or 1.0, "wrong": 0.0}
        codes = MISSING_CODES - self.points if self.max_points <= th.MAX_OPTION_NUMBER else ()

        def get_points(text: str) -> float:
            number = verdicts.get(lexicon.MEANINGS.get(text.casefold(), ""), parse_number(text))
            return math.nan if number in codes else number

        return self.sample.map(get_points)

    def mostly_matches(self, pattern: str | re.Pattern[str]) -> bool:
        matching = sum(count for text, count in self.text_counts.items() if re.search(pattern, text[:200]))
        return matching > th.MAJORITY * sum(self.text_counts.values())

    @property
    def is_measurement(self) -> bool:
        """Many distinct values with many decimals, as in sampling weights and ability estimates."""
        count = len(self.text_counts)
        is_varied = count > th.MAX_CATEGORY_TEXTS or (
            count > th.MAX_OPTION_TEXTS and self.uniqueness > th.NEARLY_ALL
        )
        return is_varied and self.holds_points and not self.maximum and self.mostly_matches(r"[.,]\d{3,}")

    @property
    def is_time(self) -> bool:
        return self.cell_type == CellType.TEXT and self.mostly_matches(DATE_OR_TIME)

    @property
    def is_email(self) -> bool:
        return self.cell_type == CellType.TEXT and self.mostly_matches(r"^[^@\s]+@[^@\s]+$")

    @cached_property
    def is_serial(self) -> bool:
        steps = np.diff(self.column.take(slice(th.SAMPLE_LABELS)).compact().map(parse_number))
        return self.cell_type == CellType.NUMBER and len(steps) > 1 and np.mean(steps == 1) > th.VAST_MAJORITY

    @cached_property
    def is_numeric_id(self) -> bool:
        if self.cell_type != CellType.NUMBER or not self.mostly_matches(r"^\d+$"):
            return False
        count = self.column.distinct_count
        is_long = self.mostly_matches(r"^0\d|^\d{4}") and (count > 1 or len(self.column) == 1)
        exceeds_points = count > th.MIN_ID_COUNT or min(self.points, default=0) > th.MAX_PERCENTAGE
        return is_long or self.is_serial or (self.uniqueness > th.ALMOST_UNIQUE and exceeds_points)


@lru_cache(maxsize=4096)
def _parse_distinct_points(texts: frozenset[str]) -> frozenset[float]:
    numbers = {number for number in map(parse_number, texts) if not math.isnan(number)}
    highest = max(numbers - MISSING_CODES, default=0)
    limit = max(10, th.OUTLIER_RATIO * highest) if highest > 1 else 0
    return frozenset(n for n in numbers if n not in MISSING_CODES or not highest or 0 < n < limit)
