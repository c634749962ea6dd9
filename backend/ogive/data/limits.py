"""Input size limits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ogive.errors import InputError

MAX_BYTES = 200 * 2**20
MAX_PERSONS = 1_000_000
MAX_ITEMS = 50_000
MAX_CELLS = 100_000_000
MAX_COVARIATES = 30
MAX_FILES = 40
MAX_VERSIONS = 12
MAX_DISTINCT_CELLS = 500_000
MAX_KEY_BYTES = 2**20

# A source table also has header, key and footer rows and non-item columns. These three limits allow for
# them and apply before parsing; `check_exam_size` applies the exact limits once the roles are known.
MAX_LINES = MAX_PERSONS + 1_000
MAX_COLUMNS = MAX_ITEMS + 1_000
MAX_TABLE_CELLS = MAX_CELLS + MAX_CELLS // 10

_cell_count_observer: ContextVar[Callable[[int], object]] = ContextVar("observer", default=lambda _: None)


@contextmanager
def observe_cell_counts(observer: Callable[[int], object]) -> Iterator[None]:
    """Call `observer` with the cell count of each size check that passes in this context.

    The importer checks a size before it allocates for it, so a blocking `observer` bounds memory use, also
    for compressed, sparse and pattern-frequency files. A byte counts as one cell.
    """
    token = _cell_count_observer.set(observer)
    try:
        yield
    finally:
        _cell_count_observer.reset(token)


def check_byte_count(byte_count: int, subject: str = "The file") -> None:
    if byte_count > MAX_BYTES:
        raise InputError(f"{subject} is larger than the limit of {MAX_BYTES // 2**20} MB.")
    _cell_count_observer.get()(byte_count)


def check_table_size(row_count: int, column_count: int) -> None:
    """Check the shape of a source table, including its non-person rows and non-item columns."""
    if column_count > MAX_COLUMNS:
        raise InputError(
            f"The table has {column_count:,} columns. "
            f"The limit is {MAX_COLUMNS:,}, for {MAX_ITEMS:,} questions."
        )
    if row_count * column_count > MAX_TABLE_CELLS:
        raise InputError(
            f"The table has {row_count:,} rows of {column_count:,} cells. The limit is 100 million cells."
        )
    _cell_count_observer.get()(row_count * column_count)


def check_line_count(line_count: int) -> None:
    """Check the size of a text with one line per person, before it is split."""
    if line_count > MAX_LINES:
        raise InputError(f"The file has {line_count:,} lines. The limit is {MAX_PERSONS:,} students.")


def check_exam_size(person_count: int, item_count: int) -> None:
    """Check the shape of a response matrix. `person_count` excludes header, key and footer rows."""
    if person_count > MAX_PERSONS:
        raise InputError(f"The file has {person_count:,} students. The limit is {MAX_PERSONS:,}.")
    if item_count > MAX_ITEMS:
        raise InputError(f"The file has {item_count:,} questions. The limit is {MAX_ITEMS:,}.")
    if person_count * item_count > MAX_CELLS:
        raise InputError(
            f"{person_count:,} students by {item_count:,} questions is over the limit of 100 million cells."
        )
    _cell_count_observer.get()(person_count * item_count)
