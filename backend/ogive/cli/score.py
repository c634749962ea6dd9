"""The `ogive score` command."""

import sys
from pathlib import Path

import click

from ogive.cli.files import ExamFile, add_exam_file_options

fit_directory_option = click.option(
    "--fit",
    "fit_directory",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that `ogive analyze --out` wrote.",
)


@click.command()
@add_exam_file_options
@fit_directory_option
@click.option("--model", help="By default, the model that scored the students of that analysis.")
def score(exam: ExamFile, fit_directory: Path, model: str | None) -> None:
    """Print the abilities of new students as CSV. Questions are matched by name.

    Each row is scored by the analysis's own key and rules, unless an option overrides them.
    """
    from ogive.findings.student_notes import describe_scoring
    from ogive.pipeline.output_directory import read_fit
    from ogive.pipeline.scoring import score_new_persons
    from ogive.pipeline.scoring_rules import resolve_scoring_rules
    from ogive.reports.spreadsheets import to_csv
    from ogive.reports.students import build_student_table

    result, fit, draws = read_fit(fit_directory, model)
    matrix = exam.read_matrix(rules=resolve_scoring_rules(result))
    table = build_student_table(*score_new_persons(matrix, result, fit.model, draws))
    click.echo(f"Note: {describe_scoring(result, fit.model)}", err=True)
    sys.stdout.buffer.write(to_csv(table))
