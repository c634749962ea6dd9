"""The features by which a row is compared with the other rows below the header."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Literal

import numpy as np

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.labels import Label, classify_label, get_proportion
from ogive.importing.detection.sample import Sample
from ogive.importing.formats.table import Table
from ogive.importing.values import MISSING_CODES, CellType, get_cell_type, is_item_name, parse_number
from ogive.schemas.reading import RowRole

OPTION = re.compile(r".|[A-H](?:[\s,;+&]{0,2}[A-H]){1,7}")
NOT_IN_NAME = re.compile(r"[\d@]")


class Body(Sample):
    """The filled rows below the header. `roles` holds those found so far to be no persons."""

    def __init__(self, table: Table, headers: list[str], rows: np.ndarray, has_key: bool) -> None:
        super().__init__(table, rows, th.SAMPLE_ROWS)
        self.source, self.all_rows, self.has_key = table, rows, has_key
        self.roles: dict[int, RowRole] = {}
        self.headers = [headers[index] for index in self.indices]
        self.columns = self.block.split_columns()
        self.modes = [next(iter(column.count_texts(1)), "") for column in self.columns]
        roles = enumerate(map(lexicon.get_header_role, self.headers))
        self.label_columns = [
            i for i, role in roles if i < th.LABEL_COLUMNS or role in ("id", "name", "person")
        ]
        self.identity_columns = [*filter(self._identifies_persons, self.label_columns)]

    def _identifies_persons(self, index: int) -> bool:
        column, role = self.columns[index], lexicon.get_header_role(self.headers[index])
        is_filled, count = column.filled_count > len(column) / 2, column.distinct_count
        if not is_filled or role not in (None, "person") or is_item_name(self.headers[index]):
            return is_filled and role in ("id", "name", "email")
        if (
            not role
            and get_proportion(column.count_texts(th.MAX_CATEGORY_TEXTS), OPTION.fullmatch) > th.MAJORITY
        ):
            return not index and count == column.filled_count >= th.MIN_COMPARED_ROWS
        is_text = not index and np.isnan(self.numbers[:, 0]).mean() > th.LARGE_MAJORITY
        min_uniqueness = th.LARGE_MAJORITY if index <= 1 or role else th.ALMOST_UNIQUE
        return (is_text and count > th.MIN_STATISTIC_ROWS) or count > max(
            2, min_uniqueness * column.filled_count
        )

    def find_foreign_cells(self, rows: list[int], person_rows: np.ndarray) -> list[list[str]]:
        """For each of `rows`, return the cells that `person_rows` do not use, if most are such."""
        is_person, coded, used = np.isin(self.rows, person_rows), [], set[str | float]()
        max_count = min(th.MAX_OPTION_TEXTS, th.MAJORITY * is_person.sum())
        for index in range(len(self.columns))[: th.SAMPLE_LABELS]:
            texts = self.columns[index].take(is_person).count_texts(th.MAX_CODE_COUNT)
            is_coded = 0 < len(texts) <= max_count and get_cell_type(self.modes[index]) != CellType.TEXT
            if is_coded and index not in self.identity_columns:
                coded.append(self.table.columns[index])
                used |= {*map(_get_value, texts)}
        is_reliable = is_person.sum() > th.MIN_COMPARED_ROWS and len(used) <= th.MAX_CODE_COUNT
        results = []
        for row in rows:
            cells = [column[row] for column in coded if get_cell_type(column[row])]
            foreign = [text for text in cells if _get_value(text) not in used | MISSING_CODES]
            # Letters may be a key, or answers that were not scored.
            foreign = [text for text in foreign if get_cell_type(text) in (CellType.NUMBER, CellType.TEXT)]
            results.append(foreign if is_reliable and len(foreign) >= len(cells) / 2 else [])
        return results

    @cached_property
    def footer_rows(self) -> list[int]:
        """The last rows with foreign cells, from one that follows an empty row or holds column sums."""
        rows = [row for row in self.all_rows[1:][-th.SEARCHED_ROWS :].tolist() if row not in self.roles]
        for start, row in enumerate(rows):
            if not self.source.filled_counts[row - 1] or self._holds_sums(row):
                persons = np.setdiff1d(self.rows[self.rows < row], [*self.roles])
                foreign = self.find_foreign_cells(rows[start:], persons)
                indices = [index for index, cells in enumerate(foreign, start) if cells]
                if foreign[0] and len(indices) > len(foreign) / 2 and are_varied([*chain(*foreign)]):
                    return rows[start : indices[-1] + 1]
        return []

    def _holds_sums(self, row: int) -> bool:
        index = np.searchsorted(self.rows, row)
        numbers, sums = self.numbers[index], np.nansum(self.numbers[:index], axis=0)
        return np.sum((numbers == sums) & (sums > 1)) >= max(
            th.MIN_SERIES_LENGTH, np.isfinite(numbers).sum() / 2
        )


def are_varied(texts: list[str]) -> bool:
    """Return whether `texts` are several and differ. One text in all cells is a remark on a person."""
    return len(texts) >= th.MIN_SERIES_LENGTH and len(set(texts)) > 1


def _get_value(text: str) -> str | float:
    return text.casefold() if np.isnan(number := parse_number(text)) else number


@dataclass(eq=False)
class Row:
    body: Body
    index: int
    position: Literal["top", "inner", "bottom"]  # relative to the persons

    def __post_init__(self) -> None:
        body = self.body
        self.cells = body.table.get_row(self.index)
        self.texts = [*filter(None, self.cells)] or [""]
        self.first_column = self.cells.index(self.texts[0])
        self.filled_count = int(body.source.filled_counts[self.index])
        self.follows_gap = self.index > 0 and not body.source.filled_counts[self.index - 1]
        self.has_numeric_id = any(self.cells[index].isdigit() for index in body.identity_columns)
        self.is_anonymous = any(
            not self.cells[index]
            and body.columns[index].filled_count >= th.LARGE_MAJORITY * (len(body.rows) - 1)
            for index in body.identity_columns
        )
        worded = [
            index for index in body.label_columns if get_cell_type(self.cells[index]) >= CellType.VERDICT
        ]
        self.label_column = min(worded, key=lambda index: index not in body.identity_columns, default=0)
        self.label = self._find_label()

    def _find_label(self) -> Label | None:
        """Return the row's label, unless it is a frequent text or the row also identifies a person."""
        body, text = self.body, self.cells[self.label_column]
        if (label := classify_label(text)) is None:
            return None
        column = body.table.columns[self.label_column]
        others = [self.cells[index] for index in body.identity_columns if index != self.label_column]
        others = [
            t for t in others if t.strip("09-") and not (lexicon.KEY_ROW.matches(t) or lexicon.KEY.matches(t))
        ]
        max_count = (th.MAX_CERTAIN_LABEL_PROPORTION if label.is_certain else th.FEW) * len(body.all_rows)
        is_frequent = column.counts[column.codes[self.index]] > max(th.MIN_COMPARED_ROWS - 1, max_count)
        names = [other for other in others if get_cell_type(other) != CellType.NUMBER]
        is_named = names and not (label.is_certain and all(map(classify_label, names)))
        may_be_answer = others or get_cell_type(text) == CellType.VERDICT
        is_answer = may_be_answer and self.label_column not in body.identity_columns
        is_outer = self.index in (*body.all_rows[:3], *body.all_rows[-3:])
        is_numbered = others and label.role != "key" and not (label.is_certain and is_outer)
        return None if is_frequent or is_named or is_answer or is_numbered else label

    @cached_property
    def numbers(self) -> tuple[np.ndarray, np.ndarray]:
        """The row's numbers, and the persons' numbers [row, column] in the same columns."""
        body, values = self.body, np.array([*map(parse_number, self.cells)])
        others = body.numbers[~np.isin(body.rows, [self.index, *body.roles])]
        is_usable = ~np.isnan(values) & ~np.isnan(others).all(axis=0)
        is_usable[body.identity_columns] = False
        return values[is_usable], others[:, is_usable]

    def get_quantiles(self, probability: float) -> np.ndarray:
        """Return that quantile of the persons' numbers for each of the row's numbers."""
        others = np.sort(self.numbers[1], axis=0)
        ranks = (probability * (np.isfinite(others).sum(axis=0) - 1)).astype(int)
        return others[ranks, np.arange(len(ranks))]

    def get_proportion_above(self, limits: np.ndarray) -> float:
        return np.count_nonzero(self.numbers[0] > limits) / max(len(limits), 1)

    def is_unlike_names(self, column: int) -> bool:
        """Return whether the row is anonymous, or its cell in `column` is not written like the others."""
        text, others = self.cells[column], self.body.columns[column].count_texts(th.SEARCHED_ROWS)
        similar = get_proportion(others, lambda t: (" " in t) == (" " in text) and not NOT_IN_NAME.search(t))
        return self.is_anonymous or (not NOT_IN_NAME.search(text) and similar < th.MINORITY)

    @cached_property
    def has_rare_numbers(self) -> bool:
        """Most of its numbers occur for almost no person, on any item."""
        values, others = self.numbers
        seen = others[~np.isnan(others)]
        if len(values) < th.MIN_SERIES_LENGTH or len(np.unique(seen)) > max(th.MAX_CODE_COUNT, len(seen) / 4):
            return False
        counts = [np.count_nonzero(seen == value) for value in values[: th.SAMPLE_LABELS]]
        return bool(
            np.mean(~(others == values).any(axis=0)) >= th.MAJORITY
            and np.median(counts) < th.MIN_SERIES_LENGTH
        )

    @cached_property
    def is_separated(self) -> bool:
        """It is below the persons, and after an empty row or next to another summary."""
        if self.position != "bottom" or not self.label:
            return False
        previous = Row(self.body, self.index - 1, "inner")
        # In a long table, a person called Max has the same label on consecutive rows.
        follows_label = previous.label and previous.cells[self.label_column] != self.cells[self.label_column]
        return self.follows_gap or (
            self.label.is_whole and bool(self.index + 1 in self.body.roles or follows_label)
        )

    @cached_property
    def has_non_person_label(self) -> bool:
        """Its label names a maximum or a summary, and something confirms that it is no person's name."""
        if not self.label or self.label.role == "key":
            return False
        if self.position == "inner":
            return self.label.role == "ignored" and (self.label.is_certain or self.has_rare_numbers)
        is_unusual = self.is_unlike_names(self.label_column) if self.label.is_whole else self.is_anonymous
        return self.label.is_certain or self.is_separated or is_unusual or self.has_rare_numbers

    @cached_property
    def has_unknown_label(self) -> bool:
        """It is an outer row that starts with something other than a name."""
        text = self.texts[0]
        is_described = lexicon.BOOKKEEPING.occurs_in(text) and not lexicon.ALSO_NAMES.occurs_in(text)
        is_unusual = self.has_name_header or is_described or self.is_unlike_names(self.first_column)
        return self.position != "inner" and not self.has_numeric_id and is_unusual

    @property
    def has_name_header(self) -> bool:
        lists = (lexicon.NAME, lexicon.PERSON, lexicon.STUDENT_ID)
        return self.position == "top" and any(words.matches(self.texts[0]) for words in lists)
