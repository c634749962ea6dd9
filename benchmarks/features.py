"""Time every feature through REST, the command line and Python. Write three tables of docs/performance.md."""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import ogive
from benchmarks.commands import OGIVE_EXECUTABLE, measure_command
from benchmarks.tables import publish_table
from tests.support.exams import apply_booklet_design, simulate_scores, write_csv
from tests.support.stack import Installation, wait_until

# (persons, items, responses per person)
EXAM_SHAPES = [(30, 20, 20), (2000, 50, 50), (20_000, 50, 50), (200_000, 50, 50), (5000, 600, 60)]
MODEL = "2pl-logit"
SEED = 909
WARM_UP_SHAPE = (120, 10, 10)
TIMEOUT_SECONDS = 600

type TableColumn = dict[str, str]


def write_exam(directory: Path, person_count: int, item_count: int, response_count: int) -> Path:
    path = write_csv(
        apply_booklet_design(simulate_scores(person_count, item_count, SEED), response_count, SEED),
        directory / "exam.csv",
    )
    table = pd.read_csv(path, dtype=str)
    table.insert(0, "class", np.resize(["north", "south"], person_count))
    table.insert(0, "id", [f"s{person}" for person in range(person_count)])
    table.to_csv(path, index=False)
    return path


@contextmanager
def record_time(column: TableColumn, feature: str) -> Iterator[None]:
    """Store the wall time of the `with` block in `column[feature]`."""
    start_time = time.perf_counter()
    yield
    column[feature] = f"{time.perf_counter() - start_time:.2f}"


def measure_rest(server: Installation, exam_path: Path) -> TableColumn:
    client = server.create_client()
    column: TableColumn = {}
    with record_time(column, "upload and preview"):
        dataset = client.upload(exam_path.read_bytes())
    with record_time(column, "analysis, seven models"):
        analysis = client.analyse(dataset)
    for fit in analysis["result"]["fits"]:
        suffix = "" if fit["convergence"]["converged"] else ", not converged"
        column[f"`{fit['model']}`, CPU"] = (
            f"{fit['cpu_seconds']:.2f} + {fit['summary_cpu_seconds']:.2f}{suffix}"
        )
    path, fit_path = f"/analyses/{analysis['id']}", f"/analyses/{analysis['id']}/fits/{MODEL}"
    for feature, url_path in {
        "result": path,
        "curves": f"{fit_path}/curves",
        "students, searched": f"{path}/students?search=s17",
        "item and person fit": f"{fit_path}/check",
        "items, xlsx": f"{path}/downloads/items?format=xlsx",
        "students, CSV": f"{path}/downloads/students",
        "students, xlsx": f"{path}/downloads/students?format=xlsx",
        "draws": f"{fit_path}/draws",
        "plausible values": f"{fit_path}/plausible-values",
        "report": f"{path}/downloads/report",
    }.items():
        with record_time(column, feature):
            byte_count = len(client.get(url_path).raise_for_status().content)
        column[feature] += f" ({byte_count / 1e6:.2g} MB)"
    with record_time(column, "scoring the same file"):
        client.request_json("POST", f"{path}/scorings", files={"file": ("exam.csv", exam_path.read_bytes())})
    with record_time(column, "analysis with groups, 2PL"):
        grouped_analysis = client.analyse(dataset, models=[MODEL], group="class")
    with record_time(column, "linking"):
        client.request_json(
            "PUT",
            f"/analyses/{grouped_analysis['id']}/linking",
            json={"earlier_id": analysis["id"], "model": MODEL},
        )
    for feature in ("neural training and estimate", "neural estimate"):
        with record_time(column, feature):
            estimate = client.request_json(
                "POST", "/estimates", json={"dataset_id": dataset["id"], "compare": False}
            )
            status = client.request_json(
                "GET", f"/estimates/{estimate['id']}", params={"wait": TIMEOUT_SECONDS}
            )["status"]
        if status != "done":
            raise RuntimeError(f"{feature}: status is {status!r}, expected 'done'.")
    estimator = client.get(f"/estimators/{estimate['estimator_id']}/file").raise_for_status()
    exam_path.with_name("estimator").write_bytes(estimator.content)
    processes = [server.web.process, *server.web.list_fit_processes()]
    column["largest process afterwards, GB"] = (
        f"{max(process.memory_info().rss for process in processes) / 1e9:.2f}"
    )
    return column


def measure_command_line(exam_path: Path) -> TableColumn:
    output_directory, estimator_path = exam_path.with_name("results"), exam_path.with_name("estimator")
    commands: dict[str, list[str | Path]] = {
        "`--help`": ["--help"],
        "`read`": ["read", exam_path],
        "`analyze --out`, 2PL": ["analyze", exam_path, "--models", MODEL, "--out", output_directory],
        "`score`": ["score", exam_path, "--fit", output_directory],
        "`link`": ["link", exam_path, "--fit", output_directory, "--same-numbers"],
        "`neural estimate`": ["neural", "estimate", exam_path, "--using", estimator_path, "--json"],
    }
    measurements = {
        feature: measure_command(OGIVE_EXECUTABLE, *arguments) for feature, arguments in commands.items()
    }
    return {
        feature: f"{measurement.seconds:.1f} ({measurement.peak_gigabytes:.2f} GB)"
        for feature, measurement in measurements.items()
    }


def measure_python(exam_path: Path) -> TableColumn:
    column: TableColumn = {}
    frame = pd.read_csv(exam_path)
    with record_time(column, "`analyze` a DataFrame, 2PL"):
        analysis = ogive.analyze(frame, models=[MODEL])
    steps: dict[str, Callable[[], object]] = {
        "`build_student_table`": analysis.student_table,
        "`draws`": lambda: analysis.draws[MODEL],
        "`save`": partial(analysis.save, exam_path.with_name("saved")),
        "`score`": partial(ogive.score, frame, analysis),
        "`link`": partial(ogive.link, analysis, analysis, same_numbers=True),
    }
    for feature, step in steps.items():
        with record_time(column, feature):
            step()
    return column


def run_benchmark(directory: Path) -> None:
    tables: dict[str, dict[str, TableColumn]] = {"rest": {}, "command": {}, "python": {}}
    with Installation(directory, warm_up=1) as server:
        client = server.ensure_running().create_client()
        wait_until(lambda: client.request_json("GET", "/ready")["warm"], TIMEOUT_SECONDS)
        # WARM_UP_SHAPE triggers the remaining imports and compilation. Its timings are not published.
        for shape in [WARM_UP_SHAPE, *EXAM_SHAPES]:
            label = f"{shape[0]:,} × {shape[1]}" + (f", {shape[2]} each" if shape[2] < shape[1] else "")
            exam_path = write_exam(Path(tempfile.mkdtemp(dir=directory)), *shape)
            for marker, measure_interface in (
                ("rest", partial(measure_rest, server)),
                ("command", measure_command_line),
                ("python", measure_python),
            ):
                column = measure_interface(exam_path)
                print(label, column, file=sys.stderr)
                if shape in EXAM_SHAPES:
                    tables[marker][label] = column
    for marker, columns in tables.items():
        rows = pd.DataFrame(columns).rename_axis("seconds").reset_index().to_dict("records")
        publish_table("performance.md", marker, rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        run_benchmark(Path(temporary_directory))
