"""Thread parallelism. Work is partitioned alike for any thread count, so a seed gives one result."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

import scipy.linalg  # noqa: F401  # its BLAS must be loaded before the controller looks for it
from scipy.special import log_softmax
from threadpoolctl import ThreadpoolController

type ParallelMap = Callable[[Callable[[Any], Any], Iterable[Any]], list[Any]]

_get_controller = cache(ThreadpoolController)


def map_serially(function: Callable[[Any], Any], values: Iterable[Any]) -> list[Any]:
    return [function(value) for value in values]


@contextmanager
def open_thread_pool(thread_count: int) -> Iterator[ParallelMap]:
    """Yield a map over `thread_count` threads. BLAS gets one thread, since its idle threads spin."""
    if thread_count > 1:
        # ArviZ leaves an installed JAX lazily imported, and SciPy's first access to it is not thread-safe.
        log_softmax([0.0])
    with _get_controller().limit(limits=1), ThreadPoolExecutor(thread_count) as pool:
        yield map_serially if thread_count == 1 else lambda function, values: list(pool.map(function, values))
