"""The `ogive link` command."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ogive.cli.files import ExamFile, add_class_files_options
from ogive.cli.progress import display_progress
from ogive.cli.score import fit_directory_option
from ogive.errors import InputError

if TYPE_CHECKING:
    from ogive.schemas.models import ModelName

_MAX_SUMMARY_WIDTH = 100


@click.command()
@add_class_files_options
@fit_directory_option
@click.option("--model", help="The earlier exam's fit whose scale is kept. By default, its recommended one.")
@click.option(
    "--shared",
    multiple=True,
    metavar="NEW=EARLIER,...",
    help="The questions that are the same, such as Q1=Q7,Q2,Q3=Q9. By default, those with equal names, "
    "unless the names are only numbers.",
)
@click.option(
    "--same-numbers",
    is_flag=True,
    help="Confirm that the same numbers (Q1, Item 2, 3a) are the same questions in both exams.",
)
@click.option("--group", metavar="COLUMN", help="A column that sorts the new students into groups.")
@click.option("--seed", type=int, help="The same seed gives the same result.  [default: 1]")
@click.option("--json", "as_json", is_flag=True, help="Print the link as JSON, in place of the summary.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the new exam's analysis, the link and its tables to this folder.",
)
@click.option("--names", "with_names", is_flag=True, help="Put students' names in report.html.")
def link(
    exam: ExamFile,
    fit_directory: Path,
    model: ModelName | None,
    shared: tuple[str, ...],
    same_numbers: bool,
    group: str | None,
    seed: int | None,
    as_json: bool,
    out: Path | None,
    with_names: bool,
) -> None:
    """Put a new exam on the ability scale of the earlier one in --fit, through the questions they share."""
    from ogive.library.linking import link_analysis, load_earlier_exam
    from ogive.pipeline.analysis import parse_analysis_options, run_analysis
    from ogive.pipeline.link_items import pair_items
    from ogive.pipeline.link_models import choose_matching_model
    from ogive.pipeline.linking import require_connected_design
    from ogive.pipeline.output_directory import OutputOptions, create_output_directory, write_output_directory
    from ogive.reports.linking import format_link_summary

    if out and out.resolve() == fit_directory.resolve():
        raise InputError("--out would overwrite the earlier exam's analysis. Choose another folder.")
    earlier, matrix = load_earlier_exam(fit_directory, model), exam.read_matrix(group)
    require_connected_design(matrix)
    names = [item.name for item in matrix.items]
    shared_pairs = _parse_shared_pairs(shared, names, earlier.item_names) if shared else None
    pairing = pair_items(names, earlier.item_names, shared_pairs, same_numbers, option_prefix="--")
    # Only the output directory's report needs the other models.
    models = (
        None if out else [choose_matching_model(earlier.result, earlier.model, matrix.has_partial_credit)]
    )
    earlier_options = earlier.result.options
    options = parse_analysis_options(
        models=models,
        group=group,
        seed=seed,
        priors=earlier_options.priors,
        sampling=earlier_options.sampling,
    )
    if out:
        create_output_directory(out)
    with display_progress() as progress:
        conclusion, records = run_analysis(matrix, options, progress)
        record = link_analysis(exam.title, matrix, conclusion.result, records, earlier, pairing)
    if as_json:
        sys.stdout.buffer.write(record.linking.model_dump_json().encode() + b"\n")
    else:
        terminal_width = shutil.get_terminal_size((_MAX_SUMMARY_WIDTH, 0)).columns
        click.echo(format_link_summary(record.linking, min(terminal_width, _MAX_SUMMARY_WIDTH)))
    if out:
        write_output_directory(
            out, exam.title, matrix, conclusion, records, OutputOptions(with_names), record
        )
        click.echo(
            f"Wrote the analysis, linked_students.csv, linked_scores.csv and report.html to {out}", err=True
        )


def _parse_shared_pairs(
    values: tuple[str, ...], new_names: list[str], earlier_names: list[str]
) -> dict[str, str]:
    """Return earlier names by new name, from the `values` of --shared.

    A name may contain a comma or an equals sign, so each value is first tried as one pair of known names.
    """

    def match_known_pair(text: str) -> tuple[str, str] | None:
        candidates = [
            (text, text),
            *((text[:index], text[index + 1 :]) for index, character in enumerate(text) if character == "="),
        ]
        return next(
            (
                (name, earlier_name)
                for name, earlier_name in candidates
                if name in new_names and earlier_name in earlier_names
            ),
            None,
        )

    shared_pairs: dict[str, str] = {}
    for value in values:
        for text in [value] if match_known_pair(value) else filter(None, map(str.strip, value.split(","))):
            name, earlier_name = match_known_pair(text) or (
                text.partition("=")[0].strip(),
                text.rpartition("=")[2].strip(),
            )
            if shared_pairs.setdefault(name, earlier_name) != earlier_name:
                raise InputError(f"A question can be paired only once, but --shared names “{name}” twice.")
    return shared_pairs
