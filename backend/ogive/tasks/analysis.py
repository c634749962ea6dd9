"""Tasks that fit one model, and build the analysis result from all fits."""

from typing import Any

from pydantic import BaseModel

from ogive.data.arrays import ArrayRecord
from ogive.data.matrix import ResponseMatrix
from ogive.data.records import FitRecord
from ogive.pipeline import result
from ogive.pipeline.fitting import fit_model, list_marginal_models
from ogive.schemas.fit import Curves
from ogive.schemas.models import ModelName
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.result import FailedFit
from ogive.tasks.run import TaskContext
from ogive.tasks.warm_up import ensure_compiled


def decode_responses(
    matrix_blob: bytes, options_json: dict[str, Any]
) -> tuple[ResponseMatrix, AnalysisOptions]:
    """Decode the response matrix and the options, and group the persons if the options ask for it."""
    options = AnalysisOptions.model_validate(options_json)
    responses = ResponseMatrix.from_bytes(matrix_blob)
    return responses.with_covariate(options.group) if options.group else responses, options


def run_fit(
    context: TaskContext, matrix_blob: bytes, options_json: dict[str, Any], model: ModelName
) -> dict[str, bytes]:
    responses, options = decode_responses(matrix_blob, options_json)
    ensure_compiled(
        model,
        list_marginal_models(responses, options),
        bool(options.group),
        context.report_progress,
    )
    record = fit_model(
        responses, model, options, progress=context.report_progress, threads=context.thread_count
    )
    return record.to_blobs()


def build_result(
    context: TaskContext,
    matrix_blob: bytes,
    options_json: dict[str, Any],
    models: list[ModelName],
    fit_blobs: dict[str, bytes],
    failure_reasons: dict[ModelName, str],
) -> dict[str, bytes]:
    responses, options = decode_responses(matrix_blob, options_json)
    fit_records = [_pop_record(fit_blobs, model) for model in models if model not in failure_reasons]
    failed_fits = [
        FailedFit(model=model, reason=failure_reasons[model]) for model in models if model in failure_reasons
    ]
    record = result.build_analysis_result(
        responses, fit_records, failed_fits, options, context.report_progress, context.thread_count
    )
    return {
        "result": _encode_blob(record.result),
        "recommended": (record.result.recommended or "").encode(),
        "distributions": _encode_blob(record.distributions),
        "students": _encode_blob(record.students),
        **({"group-curves": _encode_blob(record.group_curves)} if record.group_curves else {}),
        **{f"check/{model}": _encode_blob(check) for model, check in record.checks.items()},
    }


def _encode_blob(value: BaseModel | ArrayRecord) -> bytes:
    return value.model_dump_json().encode() if isinstance(value, BaseModel) else value.to_bytes()


def _pop_record(fit_blobs: dict[str, bytes], model: ModelName) -> FitRecord:
    """Decode a fit's blobs, removing each from `fit_blobs` to free its memory.

    The result needs no curves, which are the largest document, so the record's are empty.
    """
    curves = Curves(model=model, abilities=[], items=[], information=[], expected_score=[])
    fit_blobs[f"{model}/curves"] = _encode_blob(curves)
    return FitRecord.from_blobs(lambda name: fit_blobs.pop(f"{model}/{name}"))
