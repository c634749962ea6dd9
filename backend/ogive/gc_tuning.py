"""Garbage collector settings that avoid repeated traversal of the imported libraries.

That traversal is a fifth of a short command's time. Only Ogive's own processes call this, not the library.
"""

import atexit
import gc

ALLOCATION_THRESHOLD = 50_000
SHORT_PROCESS_THRESHOLD = 3_000_000
"""More objects than the imports and a first compilation leave behind, so that those cause no collection."""


def reduce_gc_frequency(threshold: int = ALLOCATION_THRESHOLD) -> None:
    """Raise the collection threshold, and skip the collection at exit."""
    gc.set_threshold(threshold)
    atexit.register(gc.freeze)


def collect_and_freeze() -> None:
    """Collect, then exclude the survivors (code and caches) from later collections. Call when idle."""
    gc.collect()
    gc.freeze()
