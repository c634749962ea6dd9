"""`ogive neural`: train an estimator, apply one, or run the simulation study."""

import os
from pathlib import Path
from typing import Any

import click

from ogive.cli.files import EXISTING_FILE, ExamFile, add_exam_files_options
from ogive.cli.progress import display_progress
from ogive.errors import InputError


class IntegerList(click.ParamType):
    name = "lengths"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> list[int]:
        return [click.INT.convert(part, param, ctx) for part in value.split(",")]


def prepare_output_directory(directory: Path) -> None:
    """Create `directory` and check that it is writable, so that a bad path fails before the computation."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"The folder {directory} cannot be made: {error.strerror}.") from error
    if not os.access(directory, os.W_OK):
        raise InputError(f"The folder {directory} cannot be written to.")


@click.group()
def neural() -> None:
    """Neural estimators of the 2PL and 3PL, on the scale a = slope / 1.702."""


@neural.command("train")
@click.option("--persons", type=int, required=True, help="Students in the exams it is for.")
@click.option("--items", type=int, required=True, help="Questions in the exams it is for.")
@click.option(
    "--method", type=click.Choice(["classical", "transformed", "refined"]), help="[default: refined]"
)
@click.option("--model", type=click.Choice(["2pl", "3pl"]), help="3pl needs refined.  [default: 2pl]")
@click.option("--network", type=click.Choice(["backprop", "radial"]), help="For classical and transformed.")
@click.option("--missing", type=float, help="The share of missing answers, from 0 to 0.99.  [default: 0]")
@click.option("--exams", type=int, help="Train on at most this many simulated exams. The paper uses 1.")
@click.option("--seed", type=int, help="[default: 1]")
@click.option("--out", type=click.Path(dir_okay=False, writable=True, path_type=Path), required=True)
def train_estimator(out: Path, **options: Any) -> None:
    """Train an estimator on simulated exams, and print its error on new ones."""
    from ogive.pipeline import neural
    from ogive.reports.neural import format_estimator_summary
    from ogive.schemas.base import validate_document
    from ogive.schemas.neural import Design

    design = validate_document(Design, options)
    prepare_output_directory(out.parent)
    with display_progress() as progress:
        estimator = neural.train_estimator(design, progress)
    estimator.save(out)
    click.echo(format_estimator_summary(estimator.summary))


@neural.command("show")
@click.argument("file", type=EXISTING_FILE)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the loss curves.")
def show_estimator(file: Path, as_json: bool) -> None:
    """Print what an estimator was trained on, and its error on held-out simulations."""
    from ogive.neural.estimator import TrainedEstimator
    from ogive.reports.neural import format_estimator_summary

    summary = TrainedEstimator.load(file).summary
    click.echo(summary.model_dump_json() if as_json else format_estimator_summary(summary))


@neural.command("estimate")
@click.option(
    "--using", type=EXISTING_FILE, help="An estimator's file.  [default: train refined for each size of exam]"
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, with one estimate for each file.")
@click.option("--students", is_flag=True, help="Print the students' abilities as CSV, not the items.")
@click.option("--compare", is_flag=True, help="Also fit the Bayesian model, and say how well the two agree.")
@add_exam_files_options
def estimate_files(
    exams: list[ExamFile], using: Path | None, as_json: bool, students: bool, compare: bool
) -> None:
    """Apply an estimator to each file, and print the item parameters as CSV."""
    import pandas as pd
    from pydantic_core import to_json

    from ogive.neural.estimator import TrainedEstimator
    from ogive.pipeline import neural
    from ogive.pipeline.neural_comparison import compare_with_bayesian
    from ogive.reports.neural import (
        build_ability_table,
        build_bayesian_columns,
        build_item_table,
        format_agreement,
    )
    from ogive.reports.spreadsheets import to_csv

    estimator = TrainedEstimator.load(using) if using else None
    trained_estimators: list[TrainedEstimator] = []
    documents, tables = [], []
    for exam in exams:
        try:
            matrix = exam.read_matrix()
            with display_progress() as progress:
                estimate = neural.apply_estimator(
                    estimator or neural.get_or_train_estimator(matrix, trained_estimators, progress), matrix
                )
                comparison = compare_with_bayesian(estimate, matrix, progress) if compare else None
        except InputError as error:
            raise InputError(f"{exam.path}: {error}") from error
        for warning in estimate.warnings:
            click.echo(f"Warning: {exam.path}: {warning}", err=True)
        if comparison:
            click.echo(f"{exam.path}: {format_agreement(comparison)}", err=True)
        if as_json:
            documents.append(
                estimate.model_dump() | ({"comparison": comparison.model_dump()} if comparison else {})
            )
        else:
            extra_columns = build_bayesian_columns(comparison) if comparison else {}
            tables.append(
                build_ability_table(estimate, matrix)
                if students
                else build_item_table(estimate).assign(**extra_columns)
            )
            tables[-1].insert(0, "file", str(exam.path))
    click.echo(to_json(documents) + b"\n" if as_json else to_csv(pd.concat(tables)), nl=False)


@neural.command("study")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Write JSON, CSV and the plots here."
)
@click.option("--quick", "preset", flag_value="quick", default=None, help="8 conditions of 8 repetitions.")
@click.option("--training-items", type=IntegerList(), help="Such as 10,20,50.  [default: 10,20,…,600]")
@click.option("--repetitions", type=int, help="[default: 30]")
@click.option("--training-persons", type=int, help="[default: 100]")
@click.option("--test-persons", type=int, help="[default: 100]")
@click.option("--test-items", type=int, help="[default: 20]")
@click.option("--radial", is_flag=True, help="Also run both methods with radial-basis networks.")
@click.option("--references/--no-references", default=True, help="Also run refined and the floor.")
@click.option("--least-biserial", type=float, help="The guard of the transformed inputs.  [default: 0.05]")
@click.option("--seed", type=int, help="[default: 1]")
@click.option("--workers", type=click.IntRange(1, 256), help="Processes.  [default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, not as tables.")
def run_study(out: Path | None, workers: int | None, as_json: bool, **options: Any) -> None:
    """Run the simulation study of Liu, Bian, Chen and Yang. In full it takes about 5 CPU-minutes."""
    from ogive.pipeline import neural
    from ogive.reports.study import format_study, render_study_files
    from ogive.schemas.base import validate_document
    from ogive.schemas.study import StudyOptions

    study_options = validate_document(StudyOptions, options)
    if out:
        prepare_output_directory(out)
    with display_progress() as progress:
        result = neural.run_study(study_options, workers, progress)
    if out:
        for name, content in render_study_files(result).items():
            (out / name).write_bytes(content)
    click.echo(result.model_dump_json() if as_json else format_study(result))
