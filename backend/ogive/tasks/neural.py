"""Tasks that train, validate and apply a neural estimator, and run the simulation study."""

from time import perf_counter
from typing import Any

from ogive.data.matrix import ResponseMatrix
from ogive.neural.estimator import TrainedEstimator
from ogive.pipeline import neural
from ogive.pipeline.neural_comparison import compare_with_bayesian
from ogive.reports.neural import build_ability_table, build_item_table
from ogive.reports.spreadsheets import to_csv
from ogive.schemas.neural import Design, LossCurve
from ogive.schemas.neural_estimate import NeuralEstimate, NeuralItems
from ogive.schemas.study import StudyOptions, StudyPart
from ogive.tasks.run import TaskContext


def train_estimator(context: TaskContext, design_json: dict[str, Any]) -> dict[str, bytes]:
    detail: dict[str, Any] = {}

    def record_loss_curves(curves: list[LossCurve]) -> None:
        detail["loss_curves"] = [curve.model_dump() for curve in curves]

    design = Design.model_validate(design_json)
    return _encode_estimator(
        neural.train_estimator(
            design,
            lambda stage, proportion: context.report_progress(stage, proportion, detail),
            record_loss_curves,
        )
    )


def validate_estimator(context: TaskContext, estimator_blob: bytes, file_name: str) -> dict[str, bytes]:
    return _encode_estimator(TrainedEstimator.from_bytes(estimator_blob, file_name))


def _encode_estimator(estimator: TrainedEstimator) -> dict[str, bytes]:
    return {"file": estimator.to_bytes(), "summary": estimator.summary.model_dump_json().encode()}


def apply_estimator(context: TaskContext, matrix_blob: bytes, estimator_blob: bytes) -> dict[str, bytes]:
    context.report_progress("Applying the estimator", 0)
    responses = ResponseMatrix.from_bytes(matrix_blob)
    estimator = TrainedEstimator.from_bytes(estimator_blob, "The estimator")
    start_time = perf_counter()
    estimate = neural.apply_estimator(estimator, responses)
    seconds = perf_counter() - start_time
    items = NeuralItems(items=estimate.build_item_parameters(), warnings=estimate.warnings, seconds=seconds)
    return {
        "estimate": estimate.model_dump_json().encode(),
        "result": items.model_dump_json().encode(),
        "items.csv": to_csv(build_item_table(estimate), for_excel=True),
        "students.csv": to_csv(build_ability_table(estimate, responses), for_excel=True),
    }


def compare_estimate(context: TaskContext, matrix_blob: bytes, estimate_blob: bytes) -> dict[str, bytes]:
    estimate = NeuralEstimate.model_validate_json(estimate_blob)
    responses = ResponseMatrix.from_bytes(matrix_blob)
    comparison = compare_with_bayesian(estimate, responses, context.report_progress, context.thread_count)
    return {"result": comparison.model_dump_json().encode()}


def run_study_part(context: TaskContext, options_json: dict[str, Any], part_index: int) -> dict[str, bytes]:
    rows = neural.run_study_part(
        StudyOptions.model_validate(options_json), part_index, context.report_progress
    )
    return {"rows": rows.model_dump_json().encode()}


def build_study_tables(
    context: TaskContext, options_json: dict[str, Any], part_blobs: list[bytes]
) -> dict[str, bytes]:
    parts = [StudyPart.model_validate_json(part) for part in part_blobs]
    result = neural.build_study_result(StudyOptions.model_validate(options_json), parts)
    return {"result": result.model_dump_json().encode()}
