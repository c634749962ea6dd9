"""Compare Ogive's speed with NumPyro, PyMC and mirt. Write the tables of docs/performance.md.

    python -m benchmarks.speed [small] [medium] [partial] [wide] [large] [booklets]

It needs the `peers` extra, and for `large` an Rscript with mirt, on PATH or in OGIVE_RSCRIPT.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np

from benchmarks.commands import OGIVE_EXECUTABLE, measure_command
from benchmarks.rates import SamplingRate, SamplingTask, measure_rates_in_parallel
from benchmarks.tables import publish_table
from ogive.schemas.models import MODELS, ModelName
from tests.support.exams import apply_booklet_design, simulate_scores, write_csv
from tests.support.stack import Installation, wait_until

DOCS_PAGE = "performance.md"
SEED = 2027  # no constant of the engine was chosen on these exams
HTTP_RUN_COUNT = 7
WARM_UP_TIMEOUT_SECONDS = 600
PAPER_MODELS: list[ModelName] = [
    "1pl-logit",
    "2pl-logit",
    "3pl-logit",
    "1pl-probit",
    "2pl-probit",
    "3pl-probit",
]


def measure_tool(
    tool: str, exams: dict[ModelName, np.ndarray], draw_count: int
) -> tuple[list[SamplingRate], float]:
    return measure_rates_in_parallel(
        [SamplingTask(tool, model, scores, draw_count, SEED) for model, scores in exams.items()]
    )


def compare_tools(
    marker: str, exams: dict[ModelName, np.ndarray], draw_count: int, with_pymc: bool = False
) -> float:
    """Publish effective draws per CPU-second at `marker`, and return NumPyro's wall time."""
    numpyro, numpyro_wall_seconds = measure_tool("numpyro", exams, draw_count)
    paper, pooled = (measure_tool(priors, exams, draw_count)[0] for priors in ("paper", "pooled"))
    columns = {"Ogive": paper, "Ogive, default priors": pooled, "NumPyro": numpyro}
    if with_pymc:
        columns["PyMC, nutpie"] = measure_tool("pymc", exams, draw_count)[0]
    values = {label: [rate.ess_per_second for rate in column] for label, column in columns.items()}
    values["Ogive ÷ NumPyro"] = np.divide(values["Ogive"], values["NumPyro"]).tolist()
    labels = [*(MODELS[model].label for model in exams), "geometric mean"]
    cells = {label: [*column, geometric_mean(column)] for label, column in values.items()}
    rows = [
        {"model": label}
        | {tool: f"{column[row]:,.{int(column[row] < 20)}f}" for tool, column in cells.items()}
        for row, label in enumerate(labels)
    ]
    publish_table(DOCS_PAGE, marker, rows)
    if with_pymc:
        summary_rows = [
            {
                "priors": priors,
                "sampling": f"{sum(rate.seconds for rate in column):.2f} s",
                "diagnostics, criteria, abilities, curves": (
                    f"{sum(rate.summary_seconds for rate in column):.2f} s"
                ),
                "largest Monte Carlo error of LPML": f"{max(rate.lpml_mcse for rate in column):.2f}",
            }
            for priors, column in (("paper", paper), ("pooled", pooled))
        ]
        publish_table(DOCS_PAGE, "summaries", summary_rows)
    return numpyro_wall_seconds


def measure_small(directory: Path) -> None:
    scores = simulate_scores(548, 16, SEED)
    numpyro_wall_seconds = compare_tools("small", dict.fromkeys(PAPER_MODELS, scores), 1000, with_pymc=True)
    exam, durations = write_csv(scores, directory / "small.csv").read_bytes(), []
    with Installation(directory, warm_up=1) as server:
        client = server.ensure_running().create_client()
        wait_until(lambda: client.request_json("GET", "/ready")["warm"], WARM_UP_TIMEOUT_SECONDS)
        for _ in range(HTTP_RUN_COUNT):
            start_time = time.perf_counter()
            client.analyse(client.upload(exam), models=PAPER_MODELS, priors="paper")
            durations.append(time.perf_counter() - start_time)
    row = {
        "Ogive, upload to comparison": f"{median(durations):.2f} s",
        "NumPyro, draws only": f"{numpyro_wall_seconds:.1f} s",
        "ratio": f"{numpyro_wall_seconds / median(durations):.0f}",
    }
    publish_table(DOCS_PAGE, "http", [row])


def measure_medium(_: Path) -> None:
    exams: dict[ModelName, np.ndarray] = {
        "2pl-logit": simulate_scores(5000, 40, SEED),
        "3pl-logit": simulate_scores(5000, 40, SEED, guessing=0.2),
    }
    compare_tools("medium", exams, 500)


def measure_partial_credit(_: Path) -> None:
    compare_tools(
        "partial", dict.fromkeys(("gpcm", "graded"), simulate_scores(2000, 20, SEED, category_count=4)), 500
    )


def measure_wide(_: Path) -> None:
    compare_tools("wide", {"2pl-logit": simulate_scores(140, 500, SEED)}, 500)


def measure_analyze_command(label: str, path: Path) -> tuple[dict[str, str], float]:
    """Run `ogive analyze` with the 2PL on `path`. Return its table row and the sampling CPU seconds."""
    measurement = measure_command(OGIVE_EXECUTABLE, "analyze", path, "--models", "2pl-logit", "--json")
    (fit,) = json.loads(measurement.stdout)["fits"]
    if not fit["convergence"]["converged"]:
        raise RuntimeError(f"{label} did not converge.")
    row = {
        "run": label,
        "wall time": f"{measurement.seconds:.1f} s",
        "peak memory": f"{measurement.peak_gigabytes:.2f} GB",
    }
    return row, fit["cpu_seconds"]


def measure_large(directory: Path) -> None:
    measure_analyze_command("warm-up", write_csv(simulate_scores(2000, 60, SEED), directory / "exam.csv"))
    path = write_csv(simulate_scores(100_000, 60, SEED), directory / "exam.csv")
    script = Path(__file__).with_name("peers") / "with_mirt.R"
    mirt = measure_command(os.environ.get("OGIVE_RSCRIPT", "Rscript"), script, path)
    rows = [
        {
            "run": "mirt, 100,000 × 60, the fit alone",
            "wall time": f"{float(mirt.stdout):.1f} s",
            "peak memory": f"{mirt.peak_gigabytes:.2f} GB",
        },
        measure_analyze_command("Ogive, 100,000 × 60", path)[0],
        measure_analyze_command(
            "Ogive, 1,000,000 × 60", write_csv(simulate_scores(1_000_000, 60, SEED), path)
        )[0],
    ]
    publish_table(DOCS_PAGE, "large", rows)


def measure_booklets(directory: Path) -> None:
    rows = []
    for item_count, response_count in ((30, 30), (100, 30), (300, 30), (300, 300)):
        scores = apply_booklet_design(simulate_scores(20_000, item_count, SEED), response_count, SEED)
        label = f"20,000 × {item_count}, {response_count} answers each"
        row, sampling_seconds = measure_analyze_command(label, write_csv(scores, directory / "exam.csv"))
        rows.append(row | {"sampling, CPU": f"{sampling_seconds:.1f} s"})
    publish_table(DOCS_PAGE, "booklets", rows)


SUBCOMMANDS: dict[str, Callable[[Path], None]] = {
    "small": measure_small,
    "medium": measure_medium,
    "partial": measure_partial_credit,
    "wide": measure_wide,
    "large": measure_large,
    "booklets": measure_booklets,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or SUBCOMMANDS:
        with tempfile.TemporaryDirectory() as temporary_directory:
            SUBCOMMANDS[name](Path(temporary_directory))
