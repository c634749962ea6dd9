"""Admission of a worker's jobs by their estimated memory, so that large ones run one after another."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

BYTES_PER_SLOT = 3 << 29
"""The memory that a job may use without waiting. Each slot's process uses about 0.5 GB when idle."""
CHECK_INTERVAL_SECONDS = 0.25


class MemoryBudget:
    def __init__(self, total_bytes: int) -> None:
        self._total_bytes = total_bytes
        self._reservations: dict[object, int] = {}  # of running and waiting jobs, in order of arrival
        self._released = threading.Condition()

    @contextmanager
    def reserve(self, byte_count: int, on_wait: Callable[[], None]) -> Iterator[None]:
        """Wait until `byte_count` and all earlier reservations fit the budget, or none is earlier.

        At most `BYTES_PER_SLOT` is admitted at once. `on_wait` is called periodically, and may raise.
        """
        if byte_count <= BYTES_PER_SLOT:
            yield
            return
        token = object()

        def is_admitted() -> bool:
            earlier_count = list(self._reservations).index(token)
            earlier_bytes = sum(list(self._reservations.values())[:earlier_count])
            return not earlier_count or earlier_bytes + byte_count <= self._total_bytes

        def wait_for_admission(timeout_seconds: float) -> bool:
            with self._released:
                return self._released.wait_for(is_admitted, timeout_seconds)

        with self._released:
            self._reservations[token] = byte_count
        try:
            while not wait_for_admission(CHECK_INTERVAL_SECONDS):
                on_wait()
            yield
        finally:
            with self._released:
                del self._reservations[token]
                self._released.notify_all()
