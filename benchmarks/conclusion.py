"""CPU seconds for the checks, findings and output directory, beside those of the fits, in a warm process."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ogive.data.matrix import ResponseMatrix
from ogive.pipeline.fitting import fit_model
from ogive.pipeline.output_directory import OutputOptions, write_output_directory
from ogive.pipeline.result import build_analysis_result
from ogive.schemas.options import AnalysisOptions
from tests.support.exams import apply_booklet_design, simulate_scores

DEFAULT_MODELS, SINGLE_MODEL = AnalysisOptions(), AnalysisOptions(models=["2pl-logit"])
# Person count, item count, responses per person, and options
CASES = [
    (30, 20, 20, DEFAULT_MODELS),
    (548, 16, 16, DEFAULT_MODELS),
    (2000, 50, 50, DEFAULT_MODELS),
    (200_000, 50, 50, SINGLE_MODEL),
    (3000, 600, 60, SINGLE_MODEL),
]


def call_with_timing(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start_time = time.process_time()
    return function(*arguments), time.process_time() - start_time


def measure_case(person_count: int, item_count: int, response_count: int, options: AnalysisOptions) -> str:
    scores = simulate_scores(person_count, item_count, seed=7)
    matrix = ResponseMatrix.from_scores(
        apply_booklet_design(scores, response_count, seed=7) if response_count < item_count else scores
    )
    models = options.resolve_models(False)
    records, fit_seconds = call_with_timing(
        lambda: {model: fit_model(matrix, model, options) for model in models}
    )
    analysis_record, result_seconds = call_with_timing(
        build_analysis_result, matrix, list(records.values()), [], options
    )
    with tempfile.TemporaryDirectory() as output_directory:
        _, write_seconds = call_with_timing(
            write_output_directory,
            Path(output_directory),
            "Exam",
            matrix,
            analysis_record,
            records,
            OutputOptions(),
        )
    shape = f"{person_count:,} × {item_count}" + (
        f", {response_count} answers each" if response_count < item_count else ""
    )
    figures = (
        f"{fit_seconds:.2f} | {result_seconds:.2f} | {result_seconds / fit_seconds:.0%} | {write_seconds:.2f}"
    )
    return f"| {shape} | {len(models)} | {figures} |"


if __name__ == "__main__":
    measure_case(100, 10, 10, DEFAULT_MODELS)
    measure_case(100, 100, 10, SINGLE_MODEL)
    click.echo("| exam | models | fits | checks and findings | added | `--out` |\n|---|---|---|---|---|---|")
    for case in CASES:
        click.echo(measure_case(*case))
