"""Rules that tell persons from titles, keys, maxima, summaries and footnotes."""

import re
from functools import partial
from statistics import median

import numpy as np

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.labels import Label, classify_label, get_proportion, is_text
from ogive.importing.detection.row_features import Body, Row, are_varied
from ogive.importing.evidence import Decision, RuleSet
from ogive.importing.formats.table import Table
from ogive.importing.values import MISSING_CODES, CellType, get_cell_type, parse_number
from ogive.schemas.reading import RowRole

NOTE = re.compile(r"^[#*(※]|^//|[:：=©]|(\S+\s+){4}\S")
NO_ID = re.compile(r"|0{4,}|9{4,}")  # A scanner's key sheet has all zeros or all nines.
POINTS_WITH_UNIT = re.compile(r"[\d.,]+ ?(?i:pts?|points?|marks?)")
CLASS_NAME = re.compile(r"\d\d?[ .-]?[A-Za-z]\d?")
SEPARATOR_LINE = re.compile(r":?[-_=*~][-_=*~+]{2,}:?|```\w*")
DASHES = re.compile(r":?[-–—_=]+:?")

# A label decides where there is one. The cells are tested only before the first person and after the last.
BY_LABEL = RuleSet[Row, RowRole](default="student")
BY_CELLS = RuleSet[Row, RowRole](default="student")


def _is_prose(text: str) -> bool:
    return bool(NOTE.search(text[:200]) or SEPARATOR_LINE.fullmatch(text))


def _is_class_name(text: str) -> bool:
    is_numbered = re.search(r"\d|\b\w$", text) and lexicon.COVARIATE.occurs_in(text)
    return bool(is_numbered or lexicon.COVARIATE.matches(text) or CLASS_NAME.fullmatch(text))


@BY_LABEL.add_rule("key", th.STRONG)
def has_key_label(row: Row) -> bool:
    if not row.label or row.label.role != "key":
        return False
    is_first = row.position == "top" and "key" not in row.body.roles.values()
    is_unusual = row.position != "inner" and row.is_unlike_names(row.label_column)
    return row.label.is_certain or is_first or is_unusual


@BY_LABEL.add_rule("ignored", th.DECISIVE)
def counts_correct_answers(row: Row) -> bool:
    """`Correct` labels counts, and not a key."""
    is_labelled = row.label == Label("key", is_certain=False) and row.position != "inner"
    return is_labelled and row.get_proportion_above(row.get_quantiles(1)) > th.HALF


@BY_LABEL.add_rule("maximum", th.STRONG)
def has_maximum_label(row: Row) -> bool:
    if not (row.label and row.label.role == "maximum" and row.has_non_person_label):
        return False
    is_high = row.numbers[0] >= row.get_quantiles(th.NEARLY_ALL)
    is_numeric = get_proportion(row.texts, lambda text: parse_number(text) > 0) >= th.HALF
    # Below a key the persons' numbers are options, which a weight need not reach.
    is_weight = row.position == "top" and row.label.is_certain and "key" in row.body.roles.values()
    return is_numeric and (is_weight or int(is_high.sum()) >= th.NEARLY_ALL * len(is_high))


@BY_LABEL.add_rule("ignored", th.DECISIVE)
def has_observed_maximum_label(row: Row) -> bool:
    """Below the persons, `Max` is the highest score and `Points` may be a sum."""
    if row.position != "bottom" or not row.has_non_person_label:
        return False
    words = set(lexicon.fold_text(row.cells[row.label_column]).split()) - lexicon.JOINING.words
    is_sum = row.get_proportion_above(2 * np.maximum(row.get_quantiles(th.NEARLY_ALL), 1)) > th.HALF
    return is_sum or (words <= lexicon.MAXIMUM_SEEN.words and has_maximum_label(row))


@BY_LABEL.add_rule("ignored", th.STRONG)
def has_summary_label(row: Row) -> bool:
    if not (row.label and row.has_non_person_label) or has_maximum_label(row):
        return False
    return row.label.role == "ignored" or row.is_separated or row.is_anonymous


@BY_LABEL.add_rule("ignored", th.STRONG)
def is_section_title(row: Row) -> bool:
    """A comment, or `Period 2`, `Girls` or `9B`, is alone in its row."""
    others = row.body.columns[row.first_column].count_texts(th.SEARCHED_ROWS)
    is_class = _is_class_name(row.texts[0]) and get_proportion(others, _is_class_name) < th.HALF
    return row.filled_count == 1 and (is_class or bool(re.match(r"#(?!\d)", row.cells[0])))


@BY_CELLS.add_rule("ignored", th.DECISIVE)
def is_in_footer(row: Row) -> bool:
    return row.index in row.body.footer_rows


@BY_CELLS.add_rule("ignored", th.DECISIVE)
def is_note(row: Row) -> bool:
    body, text = row.body, row.texts[0]
    if body.identity_columns and all(map(DASHES.fullmatch, row.cells)):
        return True
    is_short = th.MAX_NOTE_CELLS >= row.filled_count < np.median(body.source.filled_counts[body.rows])
    if not is_short or get_cell_type(text) != CellType.TEXT:
        return all(map(SEPARATOR_LINE.fullmatch, row.texts))
    others = body.columns[row.first_column].count_texts(th.MAX_CATEGORY_TEXTS).keys() - {text}
    is_among_codes = get_proportion(others, is_text) < 1 - th.VAST_MAJORITY
    is_prose = _is_prose(text) and get_proportion(others, _is_prose) < th.MINORITY
    is_title = row.index == body.all_rows[0] and not any(body.headers)
    is_separate = row.follows_gap and (row.index in body.source.widths or row.is_anonymous)
    return is_among_codes or is_prose or (row.filled_count == 1 and (is_title or is_separate))


@BY_CELLS.add_rule("ignored", th.STRONG)
def is_lower_name_header(row: Row) -> bool:
    """The names' header is in a row below the items' headers."""
    return row.has_name_header and row.filled_count <= th.MIN_SERIES_LENGTH < len(row.cells)


@BY_CELLS.add_rule("ignored", th.STRONG)
def describes_items(row: Row) -> bool:
    """A leading row without an identity has text, such as item types or units, where persons have codes."""
    modes = [mode for text, mode in zip(row.cells, row.body.modes, strict=True) if text]
    is_above_codes = all(map(is_text, row.texts)) and get_proportion(modes[1:], is_text) <= th.FEW
    is_unnamed = row.position == "top" and not row.body.identity_columns and len(set(row.texts)) > 1
    return is_above_codes and (is_unnamed or _lacks_identity(row, "student"))


@BY_CELLS.add_rule("ignored", th.STRONG)
def holds_statistics(row: Row) -> bool:
    """The numbers are the columns' means or sums, or most are impossible as scores."""
    values, others = row.numbers
    is_identified = row.has_numeric_id and not row.is_anonymous
    if is_identified or len(values) <= 1 or set(values) <= {0, 1} or len(others) + 1 < th.MIN_COMPARED_ROWS:
        return False
    is_unusual = (values % 0.5 != 0) | (values > 2 * np.maximum(row.get_quantiles(th.VAST_MAJORITY), 1))
    is_unusual &= ((others == values).sum(axis=0) <= 1) & ~np.isin(values, (9, 99, 999))
    is_categorical = (np.diff(np.sort(others, axis=0), axis=0) > 0).sum(axis=0) <= th.MIN_SERIES_LENGTH
    is_impossible = (is_unusual & is_categorical).sum() >= max(
        th.MIN_SERIES_LENGTH, th.MAJORITY * len(values)
    )
    tolerance = th.MEAN_RELATIVE_TOLERANCE * np.nanmax(others, axis=0) + th.ROUNDING_TOLERANCE
    means = (np.nanmean(others, axis=0), np.nan_to_num(others).mean(axis=0))
    is_mean = any(np.mean(np.abs(values - mean) <= tolerance) >= th.VAST_MAJORITY for mean in means)
    return (
        (is_impossible and len(others) >= th.MIN_STATISTIC_ROWS and len(set(values)) > 1)
        or (is_mean and is_unusual.mean() >= th.SOME)
        or (is_unusual.any() and np.array_equal(values, np.nansum(others, axis=0)))
    )


def _lacks_identity(row: Row, role: RowRole) -> bool:
    """Return whether `row` is a leading row without ID or name, and no other row has `role`."""
    identity = [row.cells[index] for index in row.body.identity_columns]
    is_leading = row.position == "top" and len(row.body.all_rows) >= th.MIN_COMPARED_ROWS
    return (
        is_leading and role not in row.body.roles.values() and get_proportion(identity, NO_ID.fullmatch) == 1
    )


@BY_CELLS.add_rule("key", th.STRONG)
def holds_modal_answers(row: Row) -> bool:
    return not row.body.has_key and _lacks_identity(row, "key") and _matches_modes(row)


@BY_CELLS.add_rule("key", th.STRONG)
def has_key_word_as_id(row: Row) -> bool:
    """A teacher submits the key through the students' form, with `ANSWER` as the ID."""
    body = row.body
    ids = [row.cells[i] for i in body.identity_columns if lexicon.get_header_role(body.headers[i]) == "id"]
    labels = filter(None, map(classify_label, ids))
    return row.position == "top" and any(label.role == "key" for label in labels)


def _matches_modes(row: Row) -> bool:
    """Return whether `row` has a letter for almost every item, and most are the most frequent answers."""
    modes = {i: mode for i, mode in enumerate(row.body.modes) if get_cell_type(mode) == CellType.LETTERS}
    indices = [index for index in modes if row.body.columns[index].distinct_count > 1]
    matches = [
        row.cells[index].casefold() == modes[index].casefold() for index in indices if row.cells[index]
    ]
    is_complete = len(matches) >= max(th.MIN_SERIES_LENGTH, th.VAST_MAJORITY * len(indices))
    return is_complete and sum(matches) >= th.MAJORITY * len(matches)


@BY_CELLS.add_rule("maximum", th.STRONG)
def holds_highest_points(row: Row) -> bool:
    if _lacks_identity(row, "maximum") and all(map(POINTS_WITH_UNIT.fullmatch, row.texts)):
        return True
    body, is_top, values = row.body, row.position == "top", row.numbers[0]
    is_labelled = row.first_column in body.identity_columns and (is_top or row.follows_gap)
    is_unnamed = is_top and row.is_anonymous and len(body.all_rows) >= th.MIN_COMPARED_ROWS
    if not ((is_labelled or is_unnamed) and row.has_unknown_label) or "maximum" in body.roles.values():
        return False
    return len(values) >= th.MIN_SERIES_LENGTH and median(values) > 1 and all(values >= row.get_quantiles(1))


@BY_CELLS.add_rule("ignored", th.STRONG)
def holds_foreign_values(row: Row) -> bool:
    """An unknown label precedes cells that no person has, such as topics."""
    if not row.has_unknown_label or holds_highest_points(row):
        return False
    others = np.setdiff1d(row.body.rows, [row.index, *row.body.roles])
    persons = others[2:] if row.position == "top" else others[:-2]  # Adjacent rows may be no persons either.
    return are_varied(*row.body.find_foreign_cells([row.index], persons))


@BY_CELLS.add_rule("ignored", th.WEAK)
def exceeds_all_persons(row: Row) -> bool:
    """As a person, this last row would raise the maximum of most items."""
    values, others = row.numbers
    if row.position != "bottom" or len(others) < th.MIN_STATISTIC_ROWS or row.has_numeric_id:
        return False
    count = np.count_nonzero((values > row.get_quantiles(1)) & ~np.isin(values, [*MISSING_CODES]))
    return (
        int(count) > th.VAST_MAJORITY * len(values) and row.has_rare_numbers and not holds_highest_points(row)
    )


def detect_rows(
    table: Table, header_rows: list[int], headers: list[str], has_key: bool
) -> tuple[dict[int, RowRole], dict[int, Decision[RowRole]]]:
    """Return the role of each filled row that is no person, and the decisions that had evidence."""
    filled = np.flatnonzero(table.filled_counts)
    above, rows = np.split(filled, [np.searchsorted(filled, max(header_rows, default=-1) + 1)])
    roles = {row: _classify_title(table, row) for row in np.setdiff1d(above, header_rows).tolist()}
    roles |= {repeat: "ignored" for row in header_rows for repeat in _find_repeated_headers(table, row, rows)}
    if not len(rows):
        return roles, {}
    body, decisions = Body(table, headers, rows, has_key), dict[int, Decision[RowRole]]()
    body.roles = roles
    for index in above[-2:-1].tolist():  # An unlabelled key may be just above the header.
        if roles.get(index) == "ignored" and not has_key and _matches_modes(Row(body, index, "top")):
            roles[index] = "key"

    classify = partial(_classify_row, decisions=decisions)
    for index in body.footer_rows:
        classify(Row(body, index, "bottom"))
    for index in rows[: th.EDGE_ROWS].tolist():
        if not classify(Row(body, index, "top")):
            break
    for index in rows[::-1][: th.SEARCHED_ROWS].tolist():
        if not classify(Row(body, index, "bottom")):
            break
    for index in _find_inner_candidates(body):
        classify(Row(body, index, "inner"))
    return roles, decisions


def _classify_row(row: Row, decisions: dict[int, Decision[RowRole]]) -> bool:
    """Decide the role of `row` unless it has one. Return whether it is no person."""
    if row.index in row.body.roles:
        return True
    decision = BY_LABEL.decide(row, f"row {row.index + 1}")
    if not decision.evidence and row.position != "inner":
        decision = BY_CELLS.decide(row, f"row {row.index + 1}")
    if decision.evidence:
        decisions[row.index] = decision
    if decision.value != "student":
        row.body.roles[row.index] = decision.value
    return decision.value != "student"


def find_rows(table: Table, header_rows: list[int], headers: list[str], has_key: bool) -> dict[int, RowRole]:
    return detect_rows(table, header_rows, headers, has_key)[0]


def _classify_title(table: Table, row: int) -> RowRole:
    label = classify_label(next(column[row] for column in table.columns if column.codes[row]))
    return label.role if label and table.filled_counts[row] > max(2, len(table.columns) / 4) else "ignored"


def _find_repeated_headers(table: Table, header_row: int, rows: np.ndarray) -> list[int]:
    """Each class may repeat the header, with its own name in the first cell."""
    for column in table.columns[1 : th.SAMPLE_COLUMNS]:
        rows = rows[column.codes[rows] == column.codes[header_row]]
    is_same = table.columns[0].codes[rows] == table.columns[0].codes[header_row]
    starts_block = (table.filled_counts[rows - 1] <= 1) & (
        table.filled_counts[header_row] > th.MIN_SERIES_LENGTH
    )
    return rows[is_same | starts_block].tolist()


def _find_inner_candidates(body: Body) -> list[int]:
    """Return the rows that may hold a label. In a long table these are the rows without an identity."""
    rows, columns = body.all_rows, body.table.columns
    is_candidate = body.source.filled_counts[rows] == 1
    if len(rows) <= th.SAMPLE_ROWS:
        for index in body.label_columns:
            is_candidate |= body.columns[index].map(lambda text: classify_label(text) is not None, bool)
    else:
        for index in body.identity_columns:
            is_candidate |= columns[index].codes[rows] == 0
    return rows[is_candidate][: th.SAMPLE_ROWS].tolist()
