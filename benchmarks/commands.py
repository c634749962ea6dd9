"""Wall time and peak memory of a command."""

import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

OGIVE_EXECUTABLE = Path(sys.executable).with_name("ogive")
# A child inherits its parent's peak RSS, so a minimal intermediate process launches the command.
_LAUNCHER_SOURCE = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"
)


class CommandMeasurement(NamedTuple):
    seconds: float
    peak_gigabytes: float
    stdout: str


def measure_command(*command: object) -> CommandMeasurement:
    """Run `command`. Raise RuntimeError with its stderr if it fails."""
    start_time = time.perf_counter()
    completed = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER_SOURCE, *map(str, command)], capture_output=True, text=True
    )
    if completed.returncode:
        raise RuntimeError(f"{command} exited with status {completed.returncode}:\n{completed.stderr}")
    return CommandMeasurement(
        time.perf_counter() - start_time, int(completed.stderr.split()[-1]) * 1024 / 1e9, completed.stdout
    )
