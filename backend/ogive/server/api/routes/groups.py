"""The parts of a comparison of groups that are not in the result."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from ogive.schemas.groups import GroupCurves
from ogive.server.api.dependencies import ItemSelection, OwnedOutputs
from ogive.server.api.file_responses import build_file_response, build_json_response, describe_file_response
from ogive.server.services import exports, results
from ogive.server.services.outputs import Outputs
from ogive.tasks.spreadsheets import TableFormat

router = APIRouter(prefix="/analyses/{analysis_id}", tags=["Groups"])


def _require_grouped_outputs(outputs: OwnedOutputs) -> Outputs:
    results.require_groups(outputs)
    return outputs


GroupedOutputs = Annotated[Outputs, Depends(_require_grouped_outputs)]


@router.get("/groups/curves", name="get_group_curves", response_model=GroupCurves)
def get_group_curves(outputs: GroupedOutputs, selection: ItemSelection) -> Response:
    """Each group's own item curves, on the reference group's scale."""
    return build_json_response(outputs.open_group_curves().dump_json(selection))


@router.get("/downloads/groups", name="download_groups", **describe_file_response("csv", "xlsx"))
def download_groups(outputs: GroupedOutputs, format: TableFormat = "csv") -> Response:
    """Each group's size, mean ability and spread."""
    return build_file_response(exports.export_groups(outputs, format), f"{outputs.title} groups.{format}")


@router.get("/downloads/dif", name="download_dif", **describe_file_response("csv", "xlsx"))
def download_dif(outputs: GroupedOutputs, format: TableFormat = "csv") -> Response:
    """Differential item functioning, by item and group."""
    return build_file_response(exports.export_dif(outputs, format), f"{outputs.title} DIF.{format}")
