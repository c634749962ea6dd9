"""The documents that are derived from an analysis's outputs on request."""

from ogive.data.records import AnalysisRecord
from ogive.privacy.report_parts import remove_students
from ogive.reports.groups import NO_GROUPS_MESSAGE
from ogive.reports.html import build_report, list_report_models
from ogive.reports.item_selection import select_report_items
from ogive.schemas.models import MODELS, ModelName
from ogive.schemas.quality import FitCheck, ItemTraces
from ogive.schemas.report import Report
from ogive.schemas.students import StudentPage
from ogive.server.services.outdated import is_outdated
from ogive.server.services.outputs import Outputs
from ogive.server.services.students import StudentQuery, query_students
from ogive.server.store.errors import NotFound


def list_students(outputs: Outputs, query: StudentQuery, model: ModelName | None) -> StudentPage:
    """Return a page of students, with abilities from `model` or else the result's `scoring_model`."""
    model = model or outputs.load_outline().scoring_model
    return query_students(outputs.load_student_scores(), model, outputs.load_abilities(model), query)


def read_item_traces(outputs: Outputs, model: ModelName, item_index: int) -> ItemTraces:
    from ogive.reports.traces import build_item_traces  # ArviZ would add a second to the server's start.

    fit = outputs.open_fit(model)
    if item_index >= fit.count_items():
        raise NotFound(f"The exam has {fit.count_items()} items, counted from 0.")
    [item] = fit.read_items([item_index])
    return build_item_traces(model, item, outputs.load_draws(model), item_index)


def require_groups(outputs: Outputs) -> None:
    """Raise `NotFound` unless the analysis compares groups."""
    if outputs.load_outline().groups is None:
        raise NotFound(NO_GROUPS_MESSAGE)


def assemble_report(outputs: Outputs, include_names: bool, include_students: bool = True) -> Report:
    item_indices = select_report_items(outputs.load_outline())
    result = outputs.load_result(MODELS, item_indices)
    models = list_report_models(result)
    checks = {model: _read_fit_check(outputs, model, item_indices) for model in models}
    group_curves = outputs.open_group_curves().read_document(item_indices) if result.groups else None
    record = AnalysisRecord(
        result, outputs.load_distributions(), checks, outputs.load_student_scores(), group_curves
    )
    curves = {model: outputs.open_curves(model).read_document(item_indices) for model in models}
    abilities = outputs.load_abilities(result.scoring_model)
    linking_row = outputs.find_linking_row()
    linking = outputs.load_linking(linking_row) if linking_row else None
    with outputs.service.database.read() as session:
        outdated = is_outdated(session, outputs.analysis)
    report = build_report(
        outputs.title, record, curves, abilities, with_names=include_names, linking=linking, outdated=outdated
    )
    return report if include_students else remove_students(report)


def _read_fit_check(outputs: Outputs, model: ModelName, item_indices: list[int]) -> FitCheck:
    check = outputs.open_fit_check(model).read_document(item_indices)
    if not check.dimensionality:
        return check
    loadings = [check.dimensionality.loadings[index] for index in item_indices]
    return check.model_copy(
        update={"dimensionality": check.dimensionality.model_copy(update={"loadings": loadings})}
    )
