"""The main loop of a fit process: it warms up, then runs tasks for its worker one at a time."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import psutil

from ogive.errors import InputError
from ogive.gc_tuning import collect_and_freeze, reduce_gc_frequency
from ogive.logs import configure_logging, describe_error

WARM_UP_STAGE = (
    "Getting ready: Ogive is loading and compiling its models. "
    "That takes about a minute after installing, and a few seconds after a restart"
)
NICENESS = 5
REPORT_INTERVAL_SECONDS = 0.1
WARM_UP_DELAY_SECONDS = 0.5
COOLDOWN_SECONDS = 5
"""How long warm-up is deferred after a job is stopped or a process is killed, to leave the CPU free."""
IDLE_SAMPLE_SECONDS = 0.1
MAX_IDLE_CPU_SECONDS = 0.005
OUT_OF_MEMORY_MESSAGE = "It ran out of memory."


class TaskStopped(BaseException):
    """The worker asked the task to stop."""


@dataclass
class TaskContext:
    """The thread budget and the progress channel of a running task."""

    thread_count: int
    """The number of cores that the task may use."""
    _pipe: Connection
    _send_lock: threading.Lock = field(default_factory=threading.Lock)
    _stage: str | None = None
    _proportion: float = 0
    _next_report_time: float = 0

    def report_progress(self, stage: str, proportion: float, detail: dict[str, Any] | None = None) -> None:
        """Send progress to the worker. Raise `TaskStopped` if it asked to stop, which avoids a kill."""
        with self._send_lock:
            # A sampler may return to warm-up, but the reported proportion never falls.
            self._proportion = min(max(self._proportion, float(proportion)), 1.0)
            report = {"stage": stage, "progress": self._proportion}
            if stage == self._stage and time.monotonic() < self._next_report_time:
                return
            self._stage, self._next_report_time = stage, time.monotonic() + REPORT_INTERVAL_SECONDS
            if self._pipe.poll():
                raise TaskStopped
            self._pipe.send(("progress", report if detail is None else report | {"detail": detail}))


def run_process_loop(pipe: Connection, warm_flag: Any, warm_up: str | None) -> None:
    """Run tasks received on `pipe` until it closes. Set `warm_flag` once `warm_up` has finished."""
    _configure_child_process()
    reduce_gc_frequency()
    configure_logging("error")
    warm_up_steps = _iterate_warm_up(warm_up)
    warm_up_delay = 0.0
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.poll(warm_up_delay)
            while not pipe.poll() and next(warm_up_steps, False):
                collect_and_freeze()
            if not pipe.poll():
                warm_flag.value = True
            if request := pipe.recv():
                pipe.send(("started", None))
                message_type, payload = _run_task(pipe, *request)
                pipe.send((message_type, payload))
                # Another job usually follows, and must not have to wait for a warm-up step.
                warm_up_delay = COOLDOWN_SECONDS if message_type == "stopped" else WARM_UP_DELAY_SECONDS
                del payload
                collect_and_freeze()


def resolve_warm_up(name: str) -> Callable[[], Iterator[bool]]:
    return resolve_name(f"ogive.tasks.warm_up:{name}")


def _iterate_warm_up(warm_up: str | None) -> Iterator[bool]:
    if warm_up:
        with suppress(Exception):  # The first job reports the error.
            yield from resolve_warm_up(warm_up)()


def _run_task(pipe: Connection, function: str, thread_count: int) -> tuple[str, Any]:
    arguments = pipe.recv()
    while update := pipe.recv():
        arguments[update[0]] |= update[1]
    try:
        return "done", resolve_name(function)(TaskContext(thread_count, pipe), **arguments)
    except TaskStopped:
        return "stopped", _is_idle()
    except InputError as error:
        return "refused", str(error)
    except MemoryError as error:
        return "crashed", (OUT_OF_MEMORY_MESSAGE, describe_error(error))
    except Exception as error:
        return "crashed", (
            f"It stopped on an error in Ogive ({type(error).__name__}).",
            describe_error(error),
        )


def _is_idle() -> bool:
    """Return True if no thread of a stopped task is still using the CPU."""
    start_cpu_time = time.process_time()
    time.sleep(IDLE_SAMPLE_SECONDS)
    return time.process_time() - start_cpu_time < MAX_IDLE_CPU_SECONDS


def _configure_child_process() -> None:
    """Ignore SIGINT, exit with the parent, and rank below the web server for CPU and memory."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    lower_cpu_priority(NICENESS)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def lower_cpu_priority(niceness: int) -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
