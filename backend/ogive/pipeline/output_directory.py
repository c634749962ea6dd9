"""Writing an analysis to an output directory, and reading a fit from one."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ogive.data.draws import Draws
from ogive.data.fits import get_default_item_model, select_fit
from ogive.data.matrix import ResponseMatrix
from ogive.data.records import AnalysisRecord, FitRecord, LinkRecord
from ogive.errors import InputError
from ogive.pipeline.derived import build_plausible_value_table, export_netcdf_with_log_likelihood
from ogive.reports.groups import build_dif_table, build_group_table
from ogive.reports.html import build_report, render_html_report
from ogive.reports.latex import render_comparison_latex
from ogive.reports.linking import build_score_table
from ogive.reports.netcdf import build_draws_tree, read_draws, to_netcdf
from ogive.reports.spreadsheets import to_csv, to_xlsx
from ogive.reports.students import build_student_table
from ogive.reports.tables import build_comparison_table, build_item_table
from ogive.schemas.fit import Fit
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.result import Result
from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS

LINKING_FILE = "linking.json"
LINKED_DRAWS_FILE = "draws/linked.npz"


class OutputOptions(NamedTuple):
    """The outputs that are written only on request."""

    with_names: bool = False
    xlsx: bool = False
    log_likelihood: bool = False
    plausible_values: int | None = None


def create_output_directory(output_directory: Path) -> None:
    try:
        (output_directory / "draws").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {output_directory}: {error.strerror}.") from error


def write_output_directory(
    output_directory: Path,
    title: str,
    matrix: ResponseMatrix,
    analysis_record: AnalysisRecord,
    fit_records: Mapping[ModelName, FitRecord],
    extras: OutputOptions,
    link_record: LinkRecord | None = None,
) -> None:
    """Write the result, tables, draws and report. Raise `InputError` if a file cannot be written."""

    def write_file(name: str, content: bytes | None) -> None:
        """Write `content`, or delete the file if it is None, so that no earlier analysis's file remains."""
        try:
            if content is None:
                (output_directory / name).unlink(missing_ok=True)
            else:
                (output_directory / name).write_bytes(content)
        except OSError as error:
            raise InputError(f"Cannot write {output_directory / name}: {error.strerror}.") from error

    def write_table(name: str, table: pd.DataFrame | None) -> None:
        write_file(f"{name}.csv", None if table is None else to_csv(table, for_excel=True))
        write_file(
            f"{name}.xlsx", to_xlsx(table, name.title()) if extras.xlsx and table is not None else None
        )

    create_output_directory(output_directory)
    result = analysis_record.result
    item_model = get_default_item_model(result)
    abilities = fit_records[result.scoring_model].abilities if result.scoring_model else None
    indent = 1 if result.items <= MAX_SHORT_EXAM_ITEMS else None
    write_file("result.json", result.model_dump_json(indent=indent).encode())
    for model in MODELS:
        record = fit_records.get(model)
        write_file(
            f"draws/{model}.nc", to_netcdf(build_draws_tree(record.fit, record.draws)) if record else None
        )
    write_table(
        "items",
        build_item_table(
            result, item_model, analysis_record.checks[item_model] if item_model else None, scaled=True
        ),
    )
    write_table("students", build_student_table(analysis_record.students, abilities))
    write_table("comparison", build_comparison_table(result))
    write_file("comparison.tex", render_comparison_latex(result).encode())
    write_table("groups", build_group_table(result) if result.groups else None)
    write_table("dif", build_dif_table(result) if result.groups else None)
    linking = link_record.linking if link_record else None
    write_file(LINKING_FILE, linking.model_dump_json(indent=indent).encode() if linking else None)
    write_file(LINKED_DRAWS_FILE, link_record.draws.to_bytes() if link_record else None)
    write_table("linked_scores", build_score_table(linking) if linking else None)
    write_table(
        "linked_students",
        build_student_table(analysis_record.students, link_record.abilities) if link_record else None,
    )
    plausible_values = None
    if item_model and extras.plausible_values is not None:
        fit, draws = fit_records[item_model].fit, fit_records[item_model].draws
        plausible_values = build_plausible_value_table(
            matrix, fit, draws, result.options, extras.plausible_values
        )
    write_table("plausible_values", plausible_values)
    curves = {model: record.curves for model, record in fit_records.items()}
    report = build_report(
        title, analysis_record, curves, abilities, with_names=extras.with_names, linking=linking
    )
    write_file("report.html", render_html_report(report).encode())
    # Last, so that exceeding the size limit loses no other file.
    for model, record in fit_records.items() if extras.log_likelihood else ():
        write_file(
            f"draws/{model}.nc",
            export_netcdf_with_log_likelihood(matrix, record.fit, record.draws, result.options),
        )


def read_fit(output_directory: Path, model: str | None) -> tuple[Result, Fit, Draws]:
    """Return the result, and the fit and draws of `model` or else of the scoring model."""
    advice = "Give the folder that `ogive analyze --out` wrote."
    path = output_directory / "result.json"
    try:
        result = Result.model_validate_json(path.read_bytes())
        fit = select_fit(result, model)
        path = output_directory / "draws" / f"{fit.model}.nc"
        return result, fit, read_draws(path, fit)
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f"There is no {path}. {advice}") from error
    except (OSError, ValueError, KeyError) as error:
        raise InputError(
            f"{path} is damaged, or from another analysis or a newer release. {advice}"
        ) from error
