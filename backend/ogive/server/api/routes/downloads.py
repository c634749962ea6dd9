"""The report, and the files exported from an analysis."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from ogive.schemas.models import ModelName
from ogive.schemas.report import Report, ReportPart
from ogive.server.api.dependencies import JobWaiterDep, OwnedOutputs
from ogive.server.api.file_responses import build_file_response, describe_file_response
from ogive.server.services import exports, results
from ogive.tasks.spreadsheets import TableFormat

router = APIRouter(prefix="/analyses/{analysis_id}", tags=["Downloads"])
IncludeNames = Annotated[bool, Query(description="Include students' names.")]


@router.get("/downloads/result", name="download_result", **describe_file_response("json"))
def download_result(outputs: OwnedOutputs) -> Response:
    return build_file_response(exports.export_result(outputs), f"{outputs.title} result.json")


@router.get("/report", name="get_report")
def get_report(
    outputs: OwnedOutputs,
    names: IncludeNames = False,
    students: Annotated[
        bool, Query(description="False: no students, groups under 10 or rare typed answers.")
    ] = True,
) -> Report:
    """All that the report shows."""
    return results.assemble_report(outputs, include_names=names, include_students=students)


@router.get("/downloads/report", name="download_report", **describe_file_response("html"))
def download_report(
    outputs: OwnedOutputs,
    names: IncludeNames = False,
    omit: Annotated[
        tuple[ReportPart, ...], Query(description="The parts to leave out of the page and of its data.")
    ] = (),
) -> Response:
    """One page that opens offline and prints well."""
    return build_file_response(exports.export_report(outputs, names, omit), f"{outputs.title} report.html")


@router.get(
    "/downloads/comparison", name="download_comparison", **describe_file_response("csv", "xlsx", "tex")
)
def download_comparison(outputs: OwnedOutputs, format: Literal["csv", "xlsx", "tex"] = "csv") -> Response:
    content = exports.export_comparison(outputs, format)
    return build_file_response(content, f"{outputs.title} comparison.{format}")


@router.get("/downloads/items", name="download_items", **describe_file_response("csv", "xlsx"))
def download_items(
    outputs: OwnedOutputs,
    format: TableFormat = "csv",
    model: ModelName | None = None,
    scaled: Annotated[bool, Query(description="Divide logit slopes by 1.702.")] = False,
) -> Response:
    """Classical statistics with the parameters of one fit, by default the recommended one."""
    content = exports.export_items(outputs, model, scaled, format)
    return build_file_response(content, f"{outputs.title} items.{format}")


@router.get("/downloads/students", name="download_students", **describe_file_response("csv", "xlsx"))
async def download_students(
    waiter: JobWaiterDep, outputs: OwnedOutputs, format: TableFormat = "csv", model: ModelName | None = None
) -> Response:
    content = await exports.export_students(waiter, outputs, model, format)
    return build_file_response(content, f"{outputs.title} students.{format}")


@router.get("/fits/{model}/draws", name="download_draws", **describe_file_response("nc"))
async def download_draws(
    waiter: JobWaiterDep,
    outputs: OwnedOutputs,
    model: ModelName,
    log_likelihood: Annotated[bool, Query(description="Add each student's, for `arviz.loo`.")] = False,
) -> Response:
    """The posterior draws as netCDF, for ArviZ."""
    content = await exports.export_draws(waiter, outputs, model, log_likelihood)
    return build_file_response(content, f"{outputs.title} {model}.nc")


@router.get(
    "/fits/{model}/plausible-values", name="download_plausible_values", **describe_file_response("csv")
)
async def download_plausible_values(
    waiter: JobWaiterDep,
    outputs: OwnedOutputs,
    model: ModelName,
    count: Annotated[int, Query(ge=1, le=50)] = 10,
) -> Response:
    content = await exports.export_plausible_values(waiter, outputs, model, count)
    return build_file_response(content, f"{outputs.title} {model} plausible values.csv")
