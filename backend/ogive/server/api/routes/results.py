"""The parts of a result that have their own URLs."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from ogive.schemas.fit import Curves, Fit
from ogive.schemas.models import ModelName
from ogive.schemas.quality import Distributions, FitCheck, ItemTraces
from ogive.schemas.students import StudentPage
from ogive.server.api.dependencies import ItemSelection, OwnedOutputs, StudentQueryDep
from ogive.server.api.file_responses import build_json_response
from ogive.server.services import preliminary, results
from ogive.server.services.preliminary import PreliminaryResult

router = APIRouter(prefix="/analyses/{analysis_id}", tags=["Results"])


@router.get("/preliminary", name="get_preliminary_result")
def get_preliminary_result(outputs: OwnedOutputs) -> PreliminaryResult:
    """What needs no model. It waits for no job, and is there whatever the analysis's status."""
    return preliminary.read_preliminary_result(outputs)


@router.get("/preliminary/students", name="list_preliminary_students")
def list_preliminary_students(
    outputs: OwnedOutputs, query: StudentQueryDep, model: ModelName | None = None
) -> StudentPage:
    """Students' totals, whatever the analysis's status. `model` adds the abilities of a finished fit."""
    return preliminary.list_preliminary_students(outputs, query, model)


@router.get("/distributions", name="get_distributions")
def get_distributions(outputs: OwnedOutputs) -> Distributions:
    """The score distribution, and who chose which option."""
    return outputs.load_distributions()


@router.get("/students", name="list_students")
def list_students(
    outputs: OwnedOutputs, query: StudentQueryDep, model: ModelName | None = None
) -> StudentPage:
    """Students' marks and abilities, by the result's `scoring_model` unless another is named."""
    return results.list_students(outputs, query, model)


@router.get("/fits/{model}", name="get_fit", response_model=Fit)
def get_fit(outputs: OwnedOutputs, model: ModelName, selection: ItemSelection) -> Response:
    """One fit, as soon as it is done. Only the analysis's result compares it with the others."""
    return build_json_response(outputs.open_fit(model).dump_json(selection))


@router.get("/fits/{model}/curves", name="get_curves", response_model=Curves)
def get_curves(outputs: OwnedOutputs, model: ModelName, selection: ItemSelection) -> Response:
    return build_json_response(outputs.open_curves(model).dump_json(selection))


@router.get("/fits/{model}/students", name="list_students_of_fit")
def list_students_of_fit(outputs: OwnedOutputs, query: StudentQueryDep, model: ModelName) -> StudentPage:
    return results.list_students(outputs, query, model)


@router.get("/fits/{model}/check", name="get_check", response_model=FitCheck)
def get_fit_check(outputs: OwnedOutputs, model: ModelName, selection: ItemSelection) -> Response:
    """Item fit, dependence, dimensionality and posterior predictive checks."""
    return build_json_response(outputs.open_fit_check(model).dump_json(selection))


@router.get("/fits/{model}/traces", name="get_traces")
def get_traces(
    outputs: OwnedOutputs,
    model: ModelName,
    item: Annotated[int, Query(ge=0, description="Counted from 0.")] = 0,
) -> ItemTraces:
    return results.read_item_traces(outputs, model, item)
