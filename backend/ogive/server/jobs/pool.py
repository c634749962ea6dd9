"""A worker's fit processes: one per slot, and spares for the jobs that are dispatched beyond the slots."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from ogive.server.jobs.dispatch import MAX_EXTRA_SLOTS
from ogive.server.jobs.process import FitProcess

MAX_IDLE_MEMORY_BYTES = 1536 << 20
"""A process whose resident memory exceeds this after a job is replaced."""
STARTED_PROCESS_WAIT_SECONDS = 1.5
"""How long a job waits for a started process, because starting a spare takes longer than most fits."""
SPARE_IDLE_TIMEOUT_SECONDS = 300

DEFAULT_MODELS_WARM_UP = "compile_default_models"
OTHER_MODELS_WARM_UP = "compile_other_models"
"""Names of functions in `ogive.tasks.warm_up`, which only fit processes import."""


class FitProcessPool:
    def __init__(self, slot_count: int, warm_up: bool) -> None:
        for library in ("OPENBLAS", "MKL", "OMP"):
            os.environ[f"{library}_NUM_THREADS"] = "1"
        self._slot_processes = [
            FitProcess(DEFAULT_MODELS_WARM_UP if warm_up else None) for _ in range(slot_count)
        ]
        self._compiler = FitProcess(OTHER_MODELS_WARM_UP)
        self._is_compilation_pending = warm_up
        self._spares = [FitProcess() for _ in range(MAX_EXTRA_SLOTS)]
        self._busy: set[FitProcess] = set()
        self._process_released = threading.Condition()

    @property
    def warm(self) -> bool:
        return all(process.warm for process in self._slot_processes)

    def maintain_processes(self) -> None:
        """Restart dead processes, kill idle spares, and run the background compiler process once."""
        with self._process_released:
            for process in self._filter_idle(self._slot_processes):
                process.start(after_cooldown=True)
            for process in self._filter_idle(self._spares):
                if monotonic() - process.last_used > SPARE_IDLE_TIMEOUT_SECONDS:
                    process.kill()
        if self._compiler.warm:
            self._compiler.kill(permanently=True)
        elif self._is_compilation_pending and self.warm:
            self._is_compilation_pending = False
            self._compiler.start()

    @contextmanager
    def acquire_process(self) -> Iterator[FitProcess]:
        """Yield an idle process for one job, preferring a warm one."""

        def list_started_idle() -> list[FitProcess]:
            return self._filter_idle(
                [*self._slot_processes, *(spare for spare in self._spares if spare.last_used)]
            )

        with self._process_released:
            candidates = self._process_released.wait_for(
                list_started_idle, STARTED_PROCESS_WAIT_SECONDS
            ) or self._process_released.wait_for(
                lambda: self._filter_idle([*self._slot_processes, *self._spares])
            )
            process = max(
                candidates, key=lambda idle: (idle.warm, idle in self._slot_processes, idle.last_used)
            )
            self._busy.add(process)
        try:
            yield process
        finally:
            if process.memory_bytes > MAX_IDLE_MEMORY_BYTES:
                process.kill()
            with self._process_released:
                self._busy.remove(process)
                self._process_released.notify_all()

    def close(self) -> None:
        for process in (*self._slot_processes, *self._spares, self._compiler):
            process.kill(permanently=True)

    def _filter_idle(self, processes: list[FitProcess]) -> list[FitProcess]:
        return [process for process in processes if process not in self._busy]
