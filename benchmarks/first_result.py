"""The cost of a first result: `ogive analyze` with empty and with warm caches, and on a small exam.

Run `python -m benchmarks.first_result`. It takes three minutes, and rewrites a table in docs/performance.md.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.commands import OGIVE_EXECUTABLE
from benchmarks.tables import publish_table
from tests.support.exams import simulate_scores, write_csv

MAX_COLD_RATIO = 4
WARM_RUN_COUNT = 3


class Timing(NamedTuple):
    cpu_seconds: float
    wall_seconds: float

    def describe(self) -> str:
        return f"{self.cpu_seconds:.1f} ({self.wall_seconds:.1f})"


def time_analysis(cache_directory: Path, *arguments: object) -> Timing:
    """Run `ogive analyze` with the caches in `cache_directory`. CPU time includes its child processes."""
    environment = os.environ | {
        "NUMBA_CACHE_DIR": str(cache_directory / "numba"),
        "PYTENSOR_FLAGS": f"base_compiledir={cache_directory / 'pytensor'}",
    }
    start_usage, start_time = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [OGIVE_EXECUTABLE, "analyze", *map(str, arguments)]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    wall_seconds, usage = time.perf_counter() - start_time, resource.getrusage(resource.RUSAGE_CHILDREN)
    return Timing(usage.ru_utime + usage.ru_stime - start_usage.ru_utime - start_usage.ru_stime, wall_seconds)


def measure_case(cache_directory: Path, *arguments: object) -> tuple[Timing, Timing]:
    """Return the time of the first run, and the median of the following ones."""
    first = time_analysis(cache_directory, *arguments)
    warm_runs = sorted(time_analysis(cache_directory, *arguments) for _ in range(WARM_RUN_COUNT))
    return first, warm_runs[WARM_RUN_COUNT // 2]


def main() -> None:
    cases = {
        "2,000 × 50, seven models": (simulate_scores(2000, 50, 1), []),
        "2,000 × 20 with four categories, three models": (simulate_scores(2000, 20, 1, category_count=4), []),
        "28 × 28, seven models": (simulate_scores(28, 28, 1), []),
        "28 × 28, `rasch`": (simulate_scores(28, 28, 1), ["--models", "rasch"]),
    }
    rows, ratios = [], []
    for label, (scores, options) in cases.items():
        with tempfile.TemporaryDirectory() as directory:
            cold, warm = measure_case(
                Path(directory), write_csv(scores, Path(directory, "exam.csv")), *options
            )
        ratios.append(cold.cpu_seconds / warm.cpu_seconds)
        rows.append(
            {
                "CPU-seconds (wall)": label,
                "empty caches": cold.describe(),
                "warm": warm.describe(),
                "ratio": f"{ratios[-1]:.1f} ({cold.wall_seconds / warm.wall_seconds:.1f})",
            }
        )
    publish_table("performance.md", "first-result", rows)
    if ratios[0] > MAX_COLD_RATIO:
        sys.exit(f"The first case's ratio is {ratios[0]:.1f}, but must be at most {MAX_COLD_RATIO}.")


if __name__ == "__main__":
    main()
