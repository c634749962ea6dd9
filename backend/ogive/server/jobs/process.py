"""The parent's handle on a fit process. It is reused, as importing PyMC takes longer than a small fit."""

import multiprocessing
import signal
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from ctypes import c_bool
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from time import monotonic
from typing import Any

import psutil

from ogive.tasks.run import COOLDOWN_SECONDS, OUT_OF_MEMORY_MESSAGE, WARM_UP_STAGE, run_process_loop

CHECK_INTERVAL_SECONDS = 0.25
STOP_TIMEOUT_SECONDS = 0.6
"""How long a cancelled job has to stop cooperatively before its process is killed."""

EXIT_TIMEOUT_SECONDS = 1

type ArgumentUpdate = tuple[str, dict[str, bytes]]
"""A keyword whose argument is a dict, and entries to add to it."""

_spawn_context = multiprocessing.get_context("spawn")


class JobFailed(Exception):
    """An attempt failed. `reason` is shown to the user, and `trace` is logged."""

    def __init__(
        self,
        reason: str,
        is_retryable: bool = False,
        is_input_error: bool = False,
        trace: dict[str, Any] | None = None,
    ) -> None:
        self.reason = reason
        self.is_retryable = is_retryable
        self.is_input_error = is_input_error
        self.trace = trace or {}


class FitProcess:
    def __init__(self, warm_up: str | None = None) -> None:
        """`warm_up` names the function in `ogive.tasks.warm_up` that the process runs when idle."""
        self._warm_up = warm_up
        self._process: BaseProcess | None = None
        self._pipe: Connection
        self._warm_flag = _spawn_context.RawValue(c_bool, False)
        self._last_alive_time = -float(COOLDOWN_SECONDS)
        self._is_closed = False
        self.last_used = 0.0
        """When it last finished a job, whose modules it thus has imported. Zero if it has finished none."""
        self._lifecycle_lock = threading.RLock()

    @property
    def warm(self) -> bool:
        return self._warm_flag.value

    @property
    def memory_bytes(self) -> int:
        try:
            return psutil.Process(self._process.pid).memory_info().rss if self._process else 0
        except psutil.Error:
            return 0

    def start(self, after_cooldown: bool = False) -> None:
        """Start the process unless it is running or, with `after_cooldown`, exited recently."""
        with self._lifecycle_lock:
            if self._process and self._process.is_alive():
                self._last_alive_time = monotonic()
                return
            self._warm_flag.value = False
            if self._is_closed or (after_cooldown and monotonic() - self._last_alive_time < COOLDOWN_SECONDS):
                return
            self._pipe, child_pipe = _spawn_context.Pipe()
            process = _spawn_context.Process(
                target=run_process_loop, args=(child_pipe, self._warm_flag, self._warm_up)
            )
            with child_pipe:
                process.start()
            self._process, self._last_alive_time = process, monotonic()

    def kill(self, permanently: bool = False) -> None:
        with self._lifecycle_lock:
            self._is_closed |= permanently
            self.last_used = 0
            self._warm_flag.value = False
            if self._process:
                self._process.kill()
                self._process.join()
                self._last_alive_time = monotonic()

    def run_task(
        self,
        function: str,
        arguments: dict[str, Any],
        argument_updates: Iterable[ArgumentUpdate],
        thread_count: int,
        report_progress: Callable[[dict[str, Any]], None],
        check_job: Callable[[], None],
    ) -> dict[str, bytes]:
        """Call the task `function` in the process, and return its output blobs.

        `check_job` is called every `CHECK_INTERVAL_SECONDS`, and stops the task by raising.
        """
        try:
            self.start()
            if not self.warm:
                report_progress({"stage": WARM_UP_STAGE})
            # Send the arguments only once the process is receiving: a large send blocks until it is read.
            self._pipe.send((function, thread_count))
            has_started, next_check_time = False, monotonic() + CHECK_INTERVAL_SECONDS
            while True:
                if monotonic() >= next_check_time:
                    self._check_or_stop(check_job, has_started)
                    next_check_time = monotonic() + CHECK_INTERVAL_SECONDS
                if not self._pipe.poll(CHECK_INTERVAL_SECONDS):
                    continue
                match self._pipe.recv():
                    case "started", _:
                        self._send_arguments(arguments, argument_updates)
                        has_started = True
                    case "progress", update:
                        report_progress(update)
                    case "done", outputs:
                        self.last_used = monotonic()
                        return outputs
                    case "refused", reason:
                        raise JobFailed(reason, is_input_error=True)
                    case "crashed", (reason, trace):
                        self.kill()
                        raise JobFailed(reason, is_retryable=True, trace=trace)
        except EOFError, OSError:
            raise JobFailed(self._describe_exit(), is_retryable=True) from None

    def _send_arguments(self, arguments: dict[str, Any], updates: Iterable[ArgumentUpdate]) -> None:
        self._pipe.send(arguments)
        arguments.clear()
        try:
            for update in updates:
                self._pipe.send(update)
        except OSError:
            raise
        except BaseException:
            self.kill()  # It would wait for the remaining updates.
            raise
        self._pipe.send(None)

    def _check_or_stop(self, check_job: Callable[[], None], has_started: bool) -> None:
        try:
            check_job()
        except BaseException:
            if not (has_started and self._request_stop()):
                self.kill()
            raise

    def _request_stop(self) -> bool:
        """Ask the task to stop. Return True if it did so in time and left the process idle."""
        deadline = monotonic() + STOP_TIMEOUT_SECONDS
        with suppress(EOFError, OSError):
            self._pipe.send(None)
            while (remaining := deadline - monotonic()) > 0 and self._pipe.poll(remaining):
                message_type, payload = self._pipe.recv()
                if message_type != "progress":
                    return message_type == "done" or (message_type == "stopped" and payload)
        return False

    def _describe_exit(self) -> str:
        if self._process is None:
            return "Its process could not be started."
        self._process.join(EXIT_TIMEOUT_SECONDS)
        exit_code = self._process.exitcode
        self.kill()
        if exit_code == -getattr(signal, "SIGKILL", 9):
            return f"Its process was killed. The usual cause: {OUT_OF_MEMORY_MESSAGE.lower()}"
        return f"Its process crashed (exit status {exit_code})."
