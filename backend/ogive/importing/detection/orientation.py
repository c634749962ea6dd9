"""Detects whether persons are rows or columns. The responses cannot tell, so the labels on both axes must."""

import re

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.labels import (
    ITEM_OR_PERSON_CODE,
    PERSON_CODE,
    get_proportion,
    is_item_label,
    is_model_name,
    is_numbered_person,
    is_person_label,
)
from ogive.importing.detection.profile import DIGITS
from ogive.importing.evidence import Decision, RuleSet
from ogive.importing.formats.table import Column, Table
from ogive.importing.values import CellType, get_cell_type, is_item_name, is_sentence

ITEM_PART = re.compile(r"\d\d?[ .(]{0,2}[a-h]\)?")
SERIES_LABEL = re.compile(r"[^\W\d]{3}\S*[-_/.:]\d+")


class Axes:
    """The first headers and the first row labels. The labels are empty unless a leading column is unique."""

    def __init__(self, table: Table, header_rows: list[int]) -> None:
        body = slice(header_rows[-1] + 1 if header_rows else 0, None)
        first_row = find_first_transposed_row(table, header_rows)
        start = next(index for index, column in enumerate(table.columns) if column.filled_count)
        columns = table.columns[start : start + th.SAMPLE_LABELS]
        cells = [column[header_rows[0]] if header_rows else "" for column in columns]
        leading = [column.take(body) for column in columns[: th.MIN_SERIES_LENGTH]]
        unique = [i for i, column in enumerate(leading) if _is_label_column(column, cells[i], i)]
        index = unique[0] if unique else 0
        labels = [*filter(None, leading[index].take(slice(th.SAMPLE_LABELS)).get_texts().tolist())]
        self.labels = labels if unique and len(table.columns) > th.MIN_SERIES_LENGTH else []
        self.headers = headers = [*filter(None, cells[index + 1 :])]
        self.corner_role = lexicon.get_header_role(cells[index])
        self.has_item_corner = any(
            _is_item_header(cells[i]) or _is_item_header(columns[i][first_row]) for i in unique
        )
        self.has_key_column = any(
            _is_key_column(cells, columns, body, index) for index in range(len(leading))
        )
        self.has_item_labels = get_proportion(labels, is_item_label) >= th.LARGE_MAJORITY
        are_codes = get_proportion(labels, ITEM_OR_PERSON_CODE.fullmatch) >= th.LARGE_MAJORITY
        self.has_code_labels = self.has_item_labels and are_codes
        self.has_padded_labels = any(re.match(r"\D+0", label) for label in labels)
        self.has_person_headers = sum(map(is_person_label, headers)) >= max(2, th.SOME * len(headers))
        self.has_code_headers = get_proportion(headers, PERSON_CODE.fullmatch) >= th.LARGE_MAJORITY
        self.has_numbered_headers = (
            "1" in headers[:2] or get_proportion(headers, ITEM_PART.fullmatch) >= th.HALF
        )


def _is_label_column(column: Column, header: str, index: int) -> bool:
    """Short columns of scores are unique by chance, so a later column needs text or an item header."""
    is_unique = 1 < column.distinct_count >= th.ALMOST_UNIQUE * column.filled_count
    return is_unique and (not index or _is_item_header(header) or get_cell_type(column[-1]) == CellType.TEXT)


def _is_key_column(headers: list[str], columns: list[Column], body: slice, index: int) -> bool:
    """Return whether the column at `index` is headed as a key, and most later columns often equal it."""
    if not (lexicon.KEY.matches(headers[index]) or lexicon.KEY_ROW.matches(headers[index])):
        return False
    key, *others = (column.take(body).take(slice(th.SAMPLE_LABELS)).get_texts() for column in columns[index:])
    is_similar = get_proportion(others, lambda texts: (texts == key).mean() > th.FEW) >= th.VAST_MAJORITY
    return is_similar and len(others) >= th.MIN_COMPARED_ROWS and len(set(key) - {"", "0", "1"}) > 1


def _is_item_header(header: str) -> bool:
    return lexicon.QUESTION.matches(re.sub(r"(?i)[\W_]*(id|identifier|name|no|number|text)\.?$", "", header))


TRANSPOSED = RuleSet[Axes, bool](default=False)


@TRANSPOSED.add_rule(False, th.DECISIVE)
def headers_name_items(axes: Axes) -> bool:
    """A quantised model's name may end in `q4`, which is no item."""
    return sum(is_item_name(header) and not is_model_name(header) for header in axes.headers) > 1


@TRANSPOSED.add_rule(False, th.DECISIVE)
def labels_name_persons(axes: Axes) -> bool:
    return get_proportion(axes.labels, lambda text: is_person_label(text) or is_model_name(text)) >= th.SOME


@TRANSPOSED.add_rule(False, th.WEAK)
def corner_names_person_codes(axes: Axes) -> bool:
    """`id` or `Student` heads labels such as `Q01`."""
    is_padded = axes.corner_role == "person" and axes.has_padded_labels and not axes.has_numbered_headers
    has_persons = axes.has_person_headers or axes.has_code_headers or axes.has_item_corner
    return axes.has_code_labels and not has_persons and (axes.corner_role == "id" or is_padded)


@TRANSPOSED.add_rule(True, th.WEAK)
def corner_names_items(axes: Axes) -> bool:
    """`Question` may also label a header row of item numbers."""
    return axes.has_item_corner


@TRANSPOSED.add_rule(True, th.WEAK)
def corner_names_items_only(axes: Axes) -> bool:
    return axes.has_item_corner and not axes.has_numbered_headers


@TRANSPOSED.add_rule(True, th.STRONG)
def has_key_column(axes: Axes) -> bool:
    return axes.has_key_column


@TRANSPOSED.add_rule(True, th.STRONG)
def labels_name_items(axes: Axes) -> bool:
    return axes.has_item_labels and not axes.has_code_labels


@TRANSPOSED.add_rule(True, th.WEAK)
def labels_may_name_items(axes: Axes) -> bool:
    """`Q01`, `1a` and a sentence may also identify a person."""
    are_items = get_proportion(axes.labels, lambda t: is_sentence(t) or ITEM_PART.fullmatch(t)) >= th.HALF
    return axes.has_code_labels or (are_items and (axes.corner_role is None or axes.has_person_headers))


@TRANSPOSED.add_rule(True, th.WEAK)
def headers_may_name_persons(axes: Axes) -> bool:
    is_coded = axes.has_code_headers and axes.has_code_labels
    return axes.has_person_headers or (is_coded and not (axes.has_padded_labels and axes.corner_role))


@TRANSPOSED.add_rule(True, th.STRONG)
def headers_name_persons(axes: Axes) -> bool:
    return get_proportion(axes.headers, lambda t: is_numbered_person(t) or is_model_name(t)) >= th.HALF


@TRANSPOSED.add_rule(True, th.WEAK)
def only_labels_form_series(axes: Axes) -> bool:
    """Many unrelated one-word headers stand above labels such as `algebra_17`."""
    stems = {DIGITS.sub("#", header) for header in axes.headers if " " not in header}
    is_series = all(SERIES_LABEL.fullmatch(t) and not lexicon.PERSON.occurs_in(t) for t in axes.labels)
    return is_series and len(stems) > th.MAX_CATEGORY_TEXTS and axes.corner_role != "person"


def detect_orientation(table: Table, header_rows: list[int]) -> Decision[bool]:
    """Decide whether each column of `table` is a person."""
    axes = Axes(table, header_rows)
    return (
        TRANSPOSED.decide(axes, "orientation")
        if axes.labels or axes.has_key_column
        else Decision(False, th.DECISIVE, [])
    )


def find_first_transposed_row(table: Table, header_rows: list[int]) -> int:
    """Return the first header row, or a row just above that heads the item attributes, such as the key."""
    start = header_rows[0] if header_rows else 0
    leading = table.columns[: th.LABEL_COLUMNS]
    for row in range(start - 1, max(start - th.MAX_HEADER_ROWS, -1), -1):
        if sum(bool(column[row]) and not column[start] for column in leading) > 1:
            return row
    return start
