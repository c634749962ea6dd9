"""Limits how many files are parsed at once. Parsing takes memory in proportion to the cell count."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ogive.data.limits import check_byte_count, observe_cell_counts

MAX_SMALL_CELL_COUNT = 1 << 20

# Separate slots, so that small files never queue behind a large one.
_small_slots = threading.Semaphore(4)
# A thread rather than a lock: glibc keeps freed memory by thread, so only the same thread reuses it.
_large_slot = ThreadPoolExecutor(1, thread_name_prefix="parse")


class _TooManyCells(BaseException):
    """Aborts a parse in a small slot. It is no `Exception`, so that no handler in the importer catches it."""


def run_in_parse_slot[T](byte_count: int, parse: Callable[[], T]) -> T:
    """Call `parse` once a slot is free. Raise `InputError` if `byte_count` exceeds the file size limit.

    A few bytes can expand to millions of cells. So `parse` is aborted, and called again in the large slot,
    when the importer is about to allocate over `MAX_SMALL_CELL_COUNT` cells.
    """
    check_byte_count(byte_count)
    if byte_count <= MAX_SMALL_CELL_COUNT:
        with suppress(_TooManyCells), _small_slots, observe_cell_counts(_require_small_cell_count):
            return parse()
    return _large_slot.submit(parse).result()


def _require_small_cell_count(cell_count: int) -> None:
    if cell_count > MAX_SMALL_CELL_COUNT:
        raise _TooManyCells
