"""The contents of an analysis's downloadable files."""

from typing import Literal

from anyio import to_thread

from ogive.reports.groups import build_dif_table, build_group_table
from ogive.reports.html import render_html_report
from ogive.reports.latex import render_comparison_latex
from ogive.reports.netcdf import build_draws_tree, to_netcdf
from ogive.reports.tables import build_comparison_table, build_item_table
from ogive.schemas.models import ModelName
from ogive.schemas.report import ReportPart
from ogive.server.services.item_documents import defer_fit_items, dump_with_items
from ogive.server.services.outputs import Outputs
from ogive.server.services.results import assemble_report
from ogive.server.services.students import export_student_table
from ogive.server.services.waiting import JobWaiter
from ogive.server.store.analyses import RESULT_JOB
from ogive.server.store.jobs import Job
from ogive.tasks.spreadsheets import TableFormat, encode_table


def export_result(outputs: Outputs) -> bytes:
    document = outputs.open_result()
    return dump_with_items(defer_fit_items(document.outline), document.iterate_lists(), indent=2)


def export_report(outputs: Outputs, include_names: bool, omitted_parts: tuple[ReportPart, ...]) -> bytes:
    return render_html_report(assemble_report(outputs, include_names), omitted_parts).encode()


def export_comparison(outputs: Outputs, format: TableFormat | Literal["tex"]) -> bytes:
    result = outputs.load_outline()
    if format == "tex":
        return render_comparison_latex(result).encode()
    return encode_table(build_comparison_table(result), "Comparison", format)


def export_items(outputs: Outputs, model: ModelName | None, scaled: bool, format: TableFormat) -> bytes:
    outline = outputs.load_outline()
    model = model or outline.recommended or outline.scoring_model
    check = outputs.open_fit_check(model).read_document() if model else None
    table = build_item_table(outputs.load_result([model]), model, check, scaled=scaled)
    return encode_table(table, "Items", format)


def export_groups(outputs: Outputs, format: TableFormat) -> bytes:
    return encode_table(build_group_table(outputs.load_outline()), "Groups", format)


def export_dif(outputs: Outputs, format: TableFormat) -> bytes:
    return encode_table(build_dif_table(outputs.load_outline()), "DIF", format)


async def export_students(
    waiter: JobWaiter, outputs: Outputs, model: ModelName | None, format: TableFormat
) -> bytes:
    result = await to_thread.run_sync(outputs.load_outline)
    model = model or result.scoring_model
    blobs = {"students": outputs.get_address(RESULT_JOB, "students")}
    if model:
        blobs["abilities"] = outputs.get_address(model, "abilities")
    return await export_student_table(waiter, outputs.analysis, result.persons, blobs, format)


async def export_draws(
    waiter: JobWaiter, outputs: Outputs, model: ModelName, include_log_likelihood: bool
) -> bytes:
    """Return the draws as netCDF. The log-likelihood needs the engine, so a fit process computes it."""
    if include_log_likelihood:
        return await _run_export_job(waiter, outputs, model, "draws", {})
    return await to_thread.run_sync(
        lambda: to_netcdf(
            build_draws_tree(outputs.open_fit(model).read_document(), outputs.load_draws(model))
        )
    )


async def export_plausible_values(waiter: JobWaiter, outputs: Outputs, model: ModelName, count: int) -> bytes:
    return await _run_export_job(waiter, outputs, model, "plausible-values", {"count": count})


async def _run_export_job(
    waiter: JobWaiter, outputs: Outputs, model: ModelName, job_kind: str, parameters: dict[str, int]
) -> bytes:
    analysis = outputs.analysis
    job = Job(
        kind=job_kind,
        parameters={"options": analysis.options, **parameters},
        blobs={
            "matrix": (analysis.parent_id, "matrix"),
            "fit": outputs.get_address(model, "fit"),
            "draws": outputs.get_address(model, "draws"),
        },
    )
    return (await waiter.run_urgent_job(analysis, job, "file"))[0]
