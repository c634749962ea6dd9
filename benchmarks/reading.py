"""Measure the CPU time of the importer against pandas.read_csv, on several layouts and sizes."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from ogive.importing.reader import read
from tests.support.exams import apply_booklet_design, simulate_scores, write_csv


def measure_min_seconds(function: Callable[[], object], run_count: int) -> float:
    def time_call() -> float:
        start_time = time.process_time()
        function()
        return time.process_time() - start_time

    return min(time_call() for _ in range(run_count))


def build_roster(person_count: int) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Student ID": [f"{index:07}" for index in range(person_count)],
            "Name": [f"Student {index}" for index in range(person_count)],
        }
    )


def build_option_letters(scores: np.ndarray) -> pd.DataFrame:
    distractors = np.random.default_rng(0).integers(1, 4, scores.shape)
    cells = np.array([*"ABCD"])[np.where(scores == 1, 0, distractors)]
    return pd.DataFrame(cells).add_prefix("Q")


def write_plain(scores: np.ndarray, path: Path) -> None:
    write_csv(scores, path)


def write_ids_and_blanks(scores: np.ndarray, path: Path) -> None:
    scores[np.random.default_rng(0).random(scores.shape) < 0.05] = -1
    table = pd.DataFrame(scores).add_prefix("Q").astype("Int8")
    table.mask(table < 0).rename(index="S{}".format).to_csv(path, index_label="id")


def write_keyed(scores: np.ndarray, path: Path) -> None:
    table = build_roster(len(scores) + 1).join(
        build_option_letters(np.vstack([np.ones_like(scores[:1]), scores]))
    )
    table.iloc[0, :2] = ["", "KEY"]
    table.to_csv(path, index=False)


def write_answers_and_points(scores: np.ndarray, path: Path) -> None:
    points = pd.DataFrame(scores).add_prefix("Points ")
    build_roster(len(scores)).join(
        [build_option_letters(scores).rename(columns=lambda name: f"Answer {name[1:]}"), points]
    ).to_csv(path, index=False)


def write_long(scores: np.ndarray, path: Path) -> None:
    person_indices, item_indices = np.nonzero(scores >= 0)
    pd.DataFrame(
        {"id": person_indices + 1, "item": item_indices + 1, "resp": scores[person_indices, item_indices]}
    ).to_csv(path, index=False)


WRITERS_BY_LAYOUT = {
    "plain": write_plain,
    "ids and blanks": write_ids_and_blanks,
    "keyed": write_keyed,
    "answers and points": write_answers_and_points,
    "long": write_long,
}
# (layout, persons, items)
CASES = [
    ("plain", 30, 20), ("plain", 10_000, 60), ("plain", 100_000, 60), ("plain", 1_000_000, 60),
    ("plain", 20_000, 600), ("ids and blanks", 100_000, 60), ("keyed", 200_000, 50),
    ("answers and points", 100_000, 50), ("long", 100_000, 50), ("long", 20_000, 600),
    ("plain", 200, 14_000),
]  # fmt: skip


def run_benchmark() -> None:
    print(
        "| layout | students × questions | MB | Ogive, s | pandas.read_csv, s | ratio "
        "|\n|---|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory) / "exam.csv"
        for layout, person_count, item_count in CASES:
            scores = simulate_scores(person_count, item_count, seed=1)
            scores = apply_booklet_design(scores, 60, seed=1) if item_count == 600 else scores
            WRITERS_BY_LAYOUT[layout](scores, path)
            imported_scores = read(path).require_matrix().scores
            assert np.array_equal(np.sort(imported_scores, axis=1), np.sort(scores, axis=1))
            run_count = 7 if person_count * item_count < 10**7 else 3
            ogive_seconds, pandas_seconds = (
                measure_min_seconds(lambda: read(path), run_count),
                measure_min_seconds(lambda: pd.read_csv(path), run_count),
            )
            megabytes = path.stat().st_size / 1e6
            print(
                f"| {layout} | {person_count:,} × {item_count:,} | {megabytes:.1f} | "
                f"{ogive_seconds:.3f} | {pandas_seconds:.3f} | {ogive_seconds / pandas_seconds:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    run_benchmark()
