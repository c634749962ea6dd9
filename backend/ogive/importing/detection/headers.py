"""Detects the header: the row whose cells differ most from the cells below them."""

from collections import Counter
from itertools import accumulate
from string import ascii_lowercase

import numpy as np

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.detection.labels import classify_label, get_proportion
from ogive.importing.detection.sample import Sample
from ogive.importing.evidence import Decision, RuleSet
from ogive.importing.formats.table import Table, factorize_rows
from ogive.importing.values import CellType, get_cell_type, is_item_name, strip_markup


class HeaderSearch(Sample):
    """The first filled rows of a table. `best` indexes the one that is most like a header."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, np.flatnonzero(table.filled_counts), 2 * th.SEARCHED_ROWS)
        self.texts = self.block.values[self.block.codes.T[: th.SEARCHED_ROWS]].tolist()
        self.is_filled = self.types != CellType.BLANK
        pairs, _ = factorize_rows([np.repeat(np.arange(len(self.indices)), len(self.rows)), self.cells])
        is_repeated = self.reshape(np.bincount(pairs)[pairs] > 1)
        is_text = self.types == CellType.TEXT
        above_codes, above_repeats = self._is_above(~is_text), self._is_above(is_repeated)
        above_points = self._is_above(self.types == CellType.NUMBER) | self._is_above(
            self.types == CellType.VERDICT
        )
        # [row, column]: the cell is unlike the rest of its column.
        self.is_outlier = is_text & (above_codes | (above_repeats & ~is_repeated))
        self.is_outlier |= (self.types == CellType.LETTERS) & above_points
        for index in range(min(th.SEARCHED_ROWS, len(self.rows) - 1)):
            if _numbers_items(self.numbers[index], self.numbers[index + 1 :]):
                self.is_outlier[index] |= self.types[index] == CellType.NUMBER
        self.is_regular = (above_codes | above_repeats)[0]  # [column]: an outlier can be recognised
        self.scores = self._score_rows()
        self.best = self._skip_statistics(int(np.argmax(self.scores)))
        self.scores[self.best] = max(self.scores)

    def _skip_statistics(self, start: int) -> int:
        """Return the persons' header where row `start` heads item statistics above it, and else `start`."""
        header = self.texts[start]
        for index, cells in enumerate(self.texts[start + 1 :], start + 1):
            is_repeat = _is_identity_header(cells[0]) and np.equal(header, cells).mean() >= th.MAJORITY
            if is_repeat and not _is_identity_header(header[0]):
                labels = [row[0] for row in self.texts[start + 1 : index]]
                has_statistics = get_proportion(labels, classify_label) >= th.SOME
                return index if has_statistics and len(labels) >= th.MIN_STATISTIC_ROWS else start
        return start

    def _is_above(self, mask: np.ndarray) -> np.ndarray:
        """[row, column]: `mask` holds for most of the filled cells below."""
        matching, filled = (
            np.cumsum(m[::-1], axis=0)[::-1] - m for m in (mask & self.is_filled, self.is_filled)
        )
        return matching / np.maximum(filled, 1) >= th.MAJORITY

    def _score_rows(self) -> list[int]:
        """Return the number of distinct header-like texts in each row."""
        widths = np.count_nonzero(self.block.codes, axis=0)
        usual_width, scores, person_count = np.median(widths), [], 0
        for cells, is_outlier, types, width in zip(
            self.texts, self.is_outlier, self.types, widths, strict=False
        ):
            outliers = {cell for cell, flag in zip(cells, is_outlier.tolist(), strict=True) if flag}
            outliers |= {
                c for c in cells[: th.LABEL_COLUMNS] if _is_identity_header(c) and cells.count(c) == 1
            }
            is_title = _is_title(cells, width, usual_width)
            # Below ordinary rows an unusual one is a person, and the rows above it are no titles.
            has_text = CellType.TEXT in map(get_cell_type, outliers)
            is_late = person_count > (th.MAX_TITLE_LIKE_PERSONS if has_text else 0)
            is_labelled = _has_row_label(cells)
            scores.append(0 if is_title or is_late or is_labelled else len(outliers))
            code_count = np.count_nonzero((types != CellType.BLANK) & (types != CellType.TEXT))
            person_count += bool(
                not outliers and not is_labelled and code_count >= max(2, th.MAJORITY * usual_width)
            )
        return scores

    def get_header_rows(self) -> list[int]:
        """Return the best row with the adjacent rows that belong to the same header."""
        first = last = self.best
        while last + 1 < min(first + th.MAX_HEADER_ROWS, len(self.scores) - 1) and self._continues_header(
            last + 1
        ):
            last += 1
        if first and self.rows[first - 1] + 1 == self.rows[first]:
            first -= _completes_header(self.texts[first - 1], self.texts[first])
        return self.rows[first : last + 1].tolist()

    def _continues_header(self, index: int) -> bool:
        is_outlier = self.is_outlier[index, self.is_filled[index] & self.is_regular]
        is_adjacent = self.rows[index] == self.rows[index - 1] + 1
        return (
            is_adjacent
            and self.scores[index] > 0
            and len(is_outlier) > 1
            and is_outlier.mean() >= th.NEARLY_ALL
        )

    def get_leading_letters(self) -> str:
        """Return the first row if it is `a,b,c…` in either case, and else an empty string."""
        letters = "".join(cell for cell in self.texts[0] if len(cell) == 1)
        is_whole = len(letters) >= max(th.MIN_SERIES_LENGTH, len(self.texts[0]) - 1)
        return letters if is_whole and not self.best and ascii_lowercase.startswith(letters.lower()) else ""


HEADER = RuleSet[HeaderSearch, bool](default=False)


@HEADER.add_rule(True, th.STRONG)
def differs_from_cells_below(search: HeaderSearch) -> bool:
    regular_count = (search.is_filled[search.best] & search.is_regular).sum()
    return search.scores[search.best] > 0 and search.is_outlier[search.best].sum() >= th.SOME * regular_count


@HEADER.add_rule(True, th.STRONG)
def has_name_header(search: HeaderSearch) -> bool:
    is_complete = search.scores[search.best] > 0 and search.is_filled[search.best].mean() > th.NEARLY_ALL
    return is_complete and any(map(lexicon.NAME.matches, search.texts[search.best][:3]))


@HEADER.add_rule(True, th.WEAK)
def lists_alphabet(search: HeaderSearch) -> bool:
    """`A,B,C` may also be a person's answers."""
    return bool(search.get_leading_letters())


@HEADER.add_rule(True, th.WEAK)
def lists_unchosen_letters(search: HeaderSearch) -> bool:
    letters, below = search.get_leading_letters(), {cell for row in search.texts[1:] for cell in row}
    return len(letters) >= th.MIN_NUMBERED_HEADERS or not below >= set(letters)


def detect_header(table: Table) -> tuple[list[int], Decision[bool]]:
    """Return the indices of the rows that are most like a header, and whether they are one."""
    search = HeaderSearch(table)
    return search.get_header_rows(), HEADER.decide(search, "header")


def find_header_rows(table: Table) -> list[int]:
    rows, decision = detect_header(table)
    return rows if decision.value else []


def build_headers(table: Table, header_rows: list[int]) -> list[str]:
    """Return one header per column; an empty string where a column has none."""
    rows = [[*map(strip_markup, table.get_row(row))] for row in header_rows] or [[""] * len(table.columns)]
    if len(rows) == 1:
        # R writes no header cell for its row names.
        first, last = table.columns[0], table.columns[-1]
        is_short = header_rows and table.widths.get(header_rows[0]) == table.usual_width - 1
        has_row_names = is_short and last.filled_count and first.distinct_count == first.filled_count
        return ["", *rows[0][:-1]] if has_row_names else rows[0]
    main = max(rows, key=lambda cells: len(set(cells) - {""}) + sum(map(is_item_name, set(cells))))
    counts, merged = Counter(main), zip(*map(_forward_fill, rows[:-1]), rows[-1], strict=True)
    return [
        text
        if text and counts[text] == 1
        else " ".join(dict.fromkeys(filter(None, filled if cells[-1] else cells)))
        for text, cells, filled in zip(main, zip(*rows, strict=True), merged, strict=True)
    ]


def _numbers_items(row: np.ndarray, below: np.ndarray) -> bool:
    """Return whether the numbers in `row` count up, or exceed those `below`."""
    is_number = ~np.isnan(row)
    values = row[is_number]
    if len(values) <= 1 or len(np.unique(values)) < th.VAST_MAJORITY * len(values):
        return False
    highest = np.fmax.reduce(below[:, is_number], axis=0, initial=-np.inf)
    counts_up = values[0] <= 1 and np.all(np.diff(values[: th.SAMPLE_COLUMNS - th.LABEL_COLUMNS]) == 1)
    # The median discounts a column of IDs or totals.
    exceeds = np.mean(values > np.maximum(highest, np.median(highest))) >= th.MAJORITY
    return bool(
        exceeds or (counts_up and (len(values) >= th.MIN_NUMBERED_HEADERS or values[-1] > highest.max()))
    )


def _is_title(cells: list[str], width: int, usual_width: float) -> bool:
    """A short row is a title, unless it heads the persons' columns and leaves the items' without headers."""
    if width >= th.SOME * usual_width and not width == 1 < usual_width:
        return False
    roles = [lexicon.get_header_role(cell) for cell in cells[:width]]
    return width <= th.MIN_SERIES_LENGTH or get_proportion(roles, bool) < th.MAJORITY


def _is_identity_header(cell: str) -> bool:
    return len(cell) > 1 and any(
        words.matches(cell) for words in (lexicon.ID, lexicon.NAME, lexicon.STUDENT_ID)
    )


def _has_row_label(cells: list[str]) -> bool:
    first, labels = (
        next(filter(None, cells), ""),
        (lexicon.KEY, lexicon.KEY_ROW, lexicon.MAXIMUM, lexicon.SUMMARY),
    )
    return (
        any(words.matches(first) for words in labels)
        and [*map(get_cell_type, cells)].count(CellType.TEXT) <= th.MAX_NOTE_CELLS
    )


def _completes_header(upper: list[str], lower: list[str]) -> bool:
    """Return whether the row `upper` is a part of the header `lower`, and no title."""
    if sum(map(bool, upper)) <= 1 or _has_row_label(upper):
        return False
    fills_gap = any(above and not below for above, below in zip(upper, lower, strict=True))
    is_text = [*map(get_cell_type, upper)].count(CellType.TEXT) > th.VAST_MAJORITY * len(upper)
    pairs = [pair for pair in zip(_forward_fill(upper), lower, strict=True) if pair[1]]
    disambiguates = len(set(pairs)) == len(pairs) > len({below for _, below in pairs})
    return fills_gap or disambiguates or (is_text and len(set(upper)) == len(upper))


def _forward_fill(cells: list[str]) -> list[str]:
    """Repeat the text of a merged cell, which is stored only in its first column."""
    return [*accumulate(cells, lambda previous, cell: cell or previous, initial="")][1:]
