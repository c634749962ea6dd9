"""Response strings: one character per item, in lines of text or in a column of a table."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from statistics import fmean

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing import lexicon, thresholds
from ogive.importing.formats.table import Block, Column, Table
from ogive.importing.values import CellType, get_cell_type, is_item_name

RESPONSES = re.compile(r"[0-9A-Ha-hxX.*?_ -]+|[TFtfYNyn.*?_ -]+")
OMISSION_CODES = set(" .*?_-x9")
YEAR_OR_DATE = re.compile(r"20\d\d(-[\d-]+)?")
END_OF_COMMANDS = re.compile(r"^[ \t]*(?:&END|END NAMES|END LABELS)[ \t]*\n", re.IGNORECASE | re.MULTILINE)
KEY_COMMAND = re.compile(r"^[ \t]*KEY1?[ \t]*[=:][ \t]*\"?(\w+)\"?.*$", re.IGNORECASE | re.MULTILINE)
NO_TABLE_MESSAGE = "No table of answers was found in this file. It needs a row or a line for each student."
Span = tuple[int, int]
StringTest = Callable[[str], object]


def parse_response_strings(
    text: str, is_typical: StringTest = RESPONSES.fullmatch, is_response: StringTest = RESPONSES.fullmatch
) -> Table:
    """Parse lines of a label and a response string, in either order. A space in the string is a blank.

    The strings are located where most lines satisfy `is_typical`; `is_response` then accepts each line's.
    """
    *commands, data = END_OF_COMMANDS.split(text)
    keys = KEY_COMMAND.findall(commands[0] if commands else data)
    lines = KEY_COMMAND.sub("", data).rstrip("\n\x1a").split("\n")
    sample = sample_evenly(lines)
    span = _find_declared_span("".join(commands[:1])) or find_response_span(sample, is_typical)
    length = span[1] - span[0] if span else _find_mode_length(_find_string_words(sample, is_typical))
    if length < thresholds.MIN_STRING_LENGTH:
        raise InputError(NO_TABLE_MESSAGE)
    limits.check_table_size(len(lines), length)
    allows_short = span is not None and any(" " in line[slice(*span)].strip() for line in sample[2:-2])
    rows = [_split_line(f"KEY {key}", None, length, False, is_response) for key in keys]
    rows += [_split_line(line, span, length, allows_short, is_response) for line in lines]
    if sum(bool(string.strip()) for _, string in rows) < len(sample) / 2:
        raise InputError(NO_TABLE_MESSAGE)
    labels = Column.from_texts(label for label, _ in rows)
    blank_rows = {row: 0 for row, (label, string) in enumerate(rows) if not (label + string).strip()}
    return Table([labels, *split_characters([string for _, string in rows], length)], blank_rows)


def split_characters(strings: list[str], length: int) -> list[Column]:
    """Return a column for each of the `length` characters of `strings`."""
    limits.check_table_size(len(strings), length)
    joined = "".join(string.ljust(length) for string in strings).encode("ascii", "replace")
    columns = [joined[index::length] for index in range(length)]
    if len(strings) > length:
        return [*map(Column.from_characters, columns)]
    return Block.from_cells(Column.from_characters(b"".join(columns)), length).split_columns()


def sample_evenly(lines: list[str]) -> list[str]:
    return [line for line in lines[:: max(1, len(lines) // thresholds.STRING_SAMPLE_LINES)] if line.strip()]


def get_alphabet(strings: Iterable[str]) -> set[str]:
    return set("".join(strings).lower()) - OMISSION_CODES


def _rank_strings(strings: list[str]) -> tuple[bool, int]:
    """Return a sort key that is lowest for responses, which use fewer digits than IDs do."""
    alphabet = get_alphabet(strings)
    digit_count = sum(map(str.isdigit, alphabet))
    return len(alphabet) <= 1, digit_count if digit_count > thresholds.BINARY_CODE_COUNT else 0


def _find_declared_span(commands: str) -> Span | None:
    """Return the span of a control block, for stored readings that name no adapter."""
    patterns = (rf"(?im)^[ \t]*{name}[ \t]*=[ \t]*(\d{{1,4}})" for name in ("ITEM1", "NI"))
    start, length = (re.search(pattern, commands) for pattern in patterns)
    return (int(start[1]) - 1, int(start[1]) - 1 + int(length[1])) if start and length else None


def find_response_span(lines: list[str], is_response: StringTest) -> Span | None:
    """Return the character range of the responses, if it is the same in nearly all `lines`."""
    lines = lines[min(thresholds.MAX_TITLE_LINES, len(lines) // 5) :]
    ranks = {
        (start, stop): (_rank_strings([line[start:stop] for line in lines]), start - stop)
        for start, stop in _find_candidate_spans(lines, is_response)
    }
    best = min(ranks, key=ranks.__getitem__, default=None)
    words = _find_string_words(lines, is_response)
    return None if best is None or (words and _rank_strings(words) < ranks[best][0]) else best


def _find_candidate_spans(lines: list[str], is_response: StringTest) -> Iterator[Span]:
    width = min(max(map(len, lines), default=0), limits.MAX_COLUMNS)
    columns = ["".join(cells) for cells in zip(*(line[:width].ljust(width) for line in lines), strict=True)]
    fill_rates = [1 - column.count(" ") / len(lines) for column in columns]
    for run in re.finditer(b"\1+", bytes(rate > thresholds.MIN_FIELD_FILL_RATE for rate in fill_rates)):
        start, stop = _skip_id_characters(columns, *run.span()), run.end()
        strings = (line[start:stop] for line in lines)
        if (
            stop - start >= thresholds.MIN_STRING_LENGTH
            and min(fill_rates[start:stop]) > thresholds.MIN_ITEM_FILL_RATE
            and fmean(not s or bool(is_response(s)) for s in strings) > thresholds.MIN_SPAN_MATCH_RATE
        ):
            yield start, stop


def _skip_id_characters(columns: list[str], start: int, stop: int) -> int:
    """Return the index of the first response, where no space need separate it from the ID."""
    last_third = (start + 2 * stop) // 3
    alphabet = get_alphabet(columns[last_third:stop])
    if len(alphabet) <= thresholds.MAX_UNDELIMITED_OPTIONS:
        for index in range(last_third - 1, start - 1, -1):
            if len(get_alphabet(columns[index]) - alphabet) >= thresholds.MIN_ID_CHARACTERS:
                return index + 1
    return start


def _find_string_words(lines: list[str], is_response: StringTest) -> list[str]:
    """Return the last or the first words of `lines`, whichever are more like response strings."""
    rows = [line.split() for line in lines]
    ends = ([row[index] for row in rows if is_response(row[index])] for index in (-1, 0))
    candidates = (words for words in ends if len(words) > len(lines) / 2)
    return min(candidates, key=lambda words: (_rank_strings(words), -len(words[-1])), default=[])


def _find_mode_length(strings: list[str]) -> int:
    return Counter(map(len, strings or [""])).most_common(1)[0][0]


def _split_line(
    line: str, span: Span | None, length: int, allows_short: bool, is_response: StringTest
) -> tuple[str, str]:
    """Return the label and responses of `line`. `allows_short` accepts stripped trailing blanks."""
    words = line.split()
    # A key line often has a shorter label than the other lines.
    is_shifted = span and len(line) < span[1] and words and len(words[-1]) == length and words[-1].isalpha()
    if span and not is_shifted and not line[span[1] : span[1] + 1].strip():
        string = line[slice(*span)]
        if is_response(string) and (len(string) == length or allows_short):
            return f"{line[: span[0]]} {line[span[1] :]}", string
    for test in (RESPONSES.fullmatch, is_response) if words else ():
        for index in (-1,) if span else (-1, 0):
            if len(words[index]) == length and test(words[index]):
                string = words.pop(index)
                return " ".join(words), string
    is_only_id = len(words) == 1 and span and span[0]
    word = words[0 if span and not span[0] else -1] if words and not is_only_id else ""
    if len(word) > length / 2 and is_response(word) and not YEAR_OR_DATE.fullmatch(word):
        raise InputError(f"The line “{line[:60]}” has {len(word)} answers, where the others have {length}.")
    return line, ""


def expand_string_column(table: Table, min_string_count: int = thresholds.MIN_STRING_COUNT) -> Table:
    """In a narrow table with a column of response strings, replace it with a column per character."""
    columns = table.columns
    if len(columns) > thresholds.MAX_STRING_TABLE_COLUMNS:
        return table
    coded_count = sum(1 < column.distinct_count <= thresholds.MAX_CODED_VALUES for column in columns)
    first_rows = map(table.get_row, range(min(thresholds.MAX_TITLE_LINES, table.row_count)))
    has_item_names = any(is_item_name(cell) for cells in first_rows for cell in cells[1:])
    if has_item_names or coded_count > thresholds.MAX_CODED_COLUMNS:
        return table
    for index, column in enumerate(columns):
        if length := _find_string_length(column, min_string_count):
            return Table(
                [*columns[:index], *_expand_strings(column, length), *columns[index + 1 :]], table.widths
            )
    return table


def _expand_strings(column: Column, length: int) -> list[Column]:
    texts = column.values[column.codes].tolist()
    strings = [text if RESPONSES.fullmatch(text) else "" for text in texts]
    for number, string in enumerate(strings, 1):
        if len(string) not in (0, length) and get_cell_type(string) != CellType.BLANK:
            raise InputError(f"Row {number:,} has {len(string)} answers, where the others have {length}.")
    items = split_characters([string if len(string) == length else "" for string in strings], length)
    # Long strings are often typed in groups, with a space after each.
    period = thresholds.STRING_GROUP_LENGTH + 1
    items = [item for number, item in enumerate(items, 1) if item.filled_count or number % period]
    first_row = next(row for row, string in enumerate(strings) if string)
    if header_rows := [row for row in range(first_row) if texts[row]]:
        return [item.replace_cells(header_rows[-1], f"Q{number}") for number, item in enumerate(items, 1)]
    return items


def _find_string_length(column: Column, min_string_count: int) -> int:
    """Return the length of the response strings in `column`, or 0 if it holds other text, such as IDs."""
    texts = column.take(slice(thresholds.STRING_SAMPLE_ROWS)).count_texts(thresholds.STRING_SAMPLE_ROWS)
    strings = [t for t in texts if len(t) > thresholds.MIN_STRING_LENGTH and RESPONSES.fullmatch(t)]
    # Among very few texts, the header is a large proportion.
    min_proportion = (
        thresholds.MIN_RESPONSE_PROPORTION if len(strings) >= thresholds.MIN_STRING_COUNT else 1 / 2
    )
    if len(strings) < max(min_string_count, min_proportion * len(texts)):
        return 0
    length, alphabet = _find_mode_length(strings), get_alphabet(strings)
    is_regular = fmean(len(string) == length for string in strings) >= thresholds.MIN_RESPONSE_PROPORTION
    is_decimal = all(get_cell_type(string) == CellType.NUMBER and "." in string for string in strings)
    has_header = any(map(lexicon.ANSWER.occurs_in, texts.keys() - strings))
    is_declared = has_header and len(alphabet) <= thresholds.MAX_STRING_OPTIONS
    has_usual_codes = alphabet == {"0", "1"} or alphabet <= set("abcdetfyn")
    return length if is_regular and not is_decimal and (has_usual_codes or is_declared) else 0
