"""CPU time per response and peak memory of a warm `ogive analyze`, over a grid of shapes.

python -m benchmarks.shapes [--max-cells N] [--model M] [--publish] [PERSONSxITEMS ...]

Each shape runs complete and, where enough responses remain, with 90% missing at random. `--publish` writes
the table to docs/performance.md.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.commands import measure_command
from benchmarks.tables import publish_table
from ogive.data.limits import MAX_CELLS
from tests.support.exams import simulate_scores

PERSON_COUNTS = (10, 100, 1_000, 10_000, 100_000, 1_000_000)
ITEM_COUNTS = (5, 50, 500, 5_000, 50_000)
# The shapes of the speed targets, and the corners of the limit on cells.
OTHER_SHAPES = ((5_000, 56), (40, 900), (200, 1_400), (200, 14_000), (5_000, 2_000), (2_000, 50_000))
MISSING_PROPORTION = 0.9
MIN_SPARSE_SIDE = 50  # leaves five responses to a person and to an item
SEED = 3


def write_exam(path: Path, person_count: int, item_count: int, missing_proportion: float) -> int:
    """Write a simulated 2PL exam as CSV, and return its number of responses."""
    cells = np.full((person_count, 2 * item_count), ord(","), np.uint8)
    cells[:, ::2] = simulate_scores(person_count, item_count, SEED) + ord("0")
    cells[:, -1] = ord("\n")
    is_missing = np.random.default_rng(SEED + 1).random(cells[:, ::2].shape, np.float32) < missing_proportion
    cells[:, ::2][is_missing] = 0
    header = ",".join(f"Q{item + 1}" for item in range(item_count))
    path.write_bytes(f"{header}\n".encode() + cells[cells > 0].tobytes())
    return is_missing.size - int(is_missing.sum())


def measure_shape(
    path: Path, person_count: int, item_count: int, missing_proportion: float, model: str
) -> dict[str, str]:
    response_count = write_exam(path, person_count, item_count, missing_proportion)
    command = measure_command(
        sys.executable, "-m", "benchmarks.stages", "analyze", path, "--models", model, "--blanks", "missing"
    )
    stages = json.loads(command.stdout)
    total_seconds = sum(stages["seconds"].values())
    return {
        "persons": f"{person_count:,}",
        "items": f"{item_count:,}",
        "missing": f"{missing_proportion:.0%}",
        "CPU s": f"{total_seconds:.1f}",
        **{f"{stage} s": f"{seconds:.2f}" for stage, seconds in stages["seconds"].items()},
        "µs a response": f"{1e6 * total_seconds / response_count:,.2f}",
        "peak GB": f"{command.peak_gigabytes:.2f}",
        "converged": "no" if "did not converge" in stages["output"] else "yes",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", type=lambda text: tuple(map(int, text.split("x"))))
    parser.add_argument("--max-cells", type=float, default=MAX_CELLS)
    parser.add_argument("--model", default="2pl-logit")
    parser.add_argument("--publish", action="store_true")
    arguments = parser.parse_args()
    grid = [(persons, items) for persons in PERSON_COUNTS for items in ITEM_COUNTS]
    shapes = [
        shape
        for shape in arguments.shapes or sorted([*grid, *OTHER_SHAPES])
        if np.prod(shape) <= arguments.max_cells
    ]
    rows, failures = [], []
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory) / "exam.csv"
        for persons, items in ((300, 10), (20, 300)):  # compiles both samplers
            measure_shape(path, persons, items, 0, arguments.model)
        for persons, items in shapes:
            for missing in (0, MISSING_PROPORTION) if min(persons, items) >= MIN_SPARSE_SIDE else (0,):
                try:
                    rows.append(measure_shape(path, persons, items, missing, arguments.model))
                except RuntimeError as error:  # The other shapes still run, and the exit status reports it.
                    failures.append(f"{persons} × {items} with {missing:.0%} missing: {error}")
                    continue
                print("; ".join(f"{name} {value}" for name, value in rows[-1].items()), flush=True)
    if arguments.publish:
        publish_table("performance.md", "shapes", rows)
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
