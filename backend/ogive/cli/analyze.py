"""The `ogive analyze` command."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ogive.cli.files import ExamFile, add_class_files_options
from ogive.cli.progress import display_progress
from ogive.errors import InputError

if TYPE_CHECKING:
    from ogive.schemas.priors import PriorSet

_MAX_WIDTH = 100
_OUTPUT_OPTION_NAMES = ("with_names", "xlsx", "log_likelihood", "plausible_values")


@click.command()
@add_class_files_options
@click.option(
    "--models", metavar="A,B", help="The models to fit, such as rasch,2pl-logit. By default, all that suit."
)
@click.option("--priors", type=click.Choice(["pooled", "paper"]), default="pooled", show_default=True)
@click.option(
    "--prior",
    "prior_overrides",
    multiple=True,
    metavar="NAME=VALUE",
    help="Change one number, as in intercept_sd=2.",
)
@click.option("--group", metavar="COLUMN", help="A column that sorts the students into groups.")
@click.option("--reference-group", metavar="NAME", help="The group to compare with.  [default: the largest]")
@click.option("--seed", type=int, help="The same seed gives the same result.  [default: 1]")
@click.option(
    "--sampler",
    type=click.Choice(["auto", "gibbs", "marginal", "nuts"]),
    help="All give the same posterior.  [default: auto, the quickest for the exam's shape]",
)
@click.option("--min-ess", type=int, help="The effective sample size to reach.  [default: 400]")
@click.option("--max-draws", type=int, help="The budget, in draws per chain.")
@click.option("--harmonic-lpml", is_flag=True, help="Also give the harmonic-mean LPML of published tables.")
@click.option("--threads", type=click.IntRange(1, 256), help="By default, one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON, in place of the summary.")
@click.option(
    "--out",
    "output_directory",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write result.json, items.csv, students.csv, report.html and draws/ to this folder.",
)
@click.option("--names", "with_names", is_flag=True, help="Put students' names in report.html.")
@click.option("--xlsx", is_flag=True, help="Also write the tables as Excel workbooks.")
@click.option(
    "--log-likelihood", is_flag=True, help="Put each student's log-likelihood in draws/, for arviz.loo."
)
@click.option(
    "--plausible-values",
    type=click.IntRange(1, 50),
    metavar="N",
    help="Also write N of them for each student.",
)
def analyze(
    exam: ExamFile,
    priors: PriorSet,
    prior_overrides: tuple[str, ...],
    min_ess: int | None,
    max_draws: int | None,
    threads: int | None,
    as_json: bool,
    output_directory: Path | None,
    **option_values: Any,
) -> None:
    """Fit and compare the models, and say which questions need attention.

    Several FILES are joined as the classes of one exam. A key among them is recognised by its content.
    """
    from ogive.cli.compiling import compile_in_parallel
    from ogive.pipeline.analysis import parse_analysis_options, run_analysis
    from ogive.pipeline.fitting import list_marginal_models
    from ogive.reports.text import render_text_summary
    from ogive.schemas.priors import PRIOR_SETS

    output_options = {name: option_values.pop(name) for name in _OUTPUT_OPTION_NAMES}
    if any(output_options.values()) and not output_directory:
        raise InputError("--names, --xlsx, --log-likelihood and --plausible-values need --out.")
    prior_values = dict(PRIOR_SETS[priors]) | dict(
        override.partition("=")[::2] for override in prior_overrides
    )
    sampling = {"min_ess": min_ess, "max_draws": max_draws}
    options = parse_analysis_options(
        priors=prior_values if prior_overrides else priors,
        sampling={name: value for name, value in sampling.items() if value is not None},
        **option_values,
    )
    matrix = exam.read_matrix(options.group)
    if output_directory:
        from ogive.pipeline.output_directory import (
            OutputOptions,
            create_output_directory,
            write_output_directory,
        )

        create_output_directory(output_directory)
    with display_progress() as progress:
        if threads != 1 and not options.group:
            compile_in_parallel(list_marginal_models(matrix, options), progress)
        analysis_record, fit_records = run_analysis(matrix, options, progress, threads)
    if as_json:
        sys.stdout.buffer.write(analysis_record.result.model_dump_json().encode() + b"\n")
    else:
        click.echo(
            render_text_summary(
                analysis_record.result, min(shutil.get_terminal_size((_MAX_WIDTH, 0)).columns, _MAX_WIDTH)
            )
        )
    if output_directory:
        write_output_directory(
            output_directory,
            exam.title,
            matrix,
            analysis_record,
            fit_records,
            OutputOptions(**output_options),
        )
        click.echo(f"Wrote the tables, draws and report.html to {output_directory}", err=True)
    if not fit_records:
        raise click.ClickException("No model could be fitted.")
