"""Tasks on a finished analysis that need the model's likelihood: exports and scoring."""

from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from ogive.data.draws import Draws
from ogive.data.json_arrays import EACH_ELEMENT, index_arrays
from ogive.data.matrix import ResponseMatrix
from ogive.importing.reader import read_bytes
from ogive.importing.rules.records import read_records
from ogive.pipeline import derived, scoring, scoring_rules
from ogive.reports.spreadsheets import to_csv
from ogive.schemas.fit import Fit, ItemEstimates
from ogive.schemas.models import ModelName
from ogive.schemas.reading import Reading
from ogive.schemas.result import Result
from ogive.schemas.scoring_rules import ScoringRules
from ogive.tasks.analysis import decode_responses
from ogive.tasks.run import TaskContext

_ITEM_LIST = TypeAdapter(list[ItemEstimates])


def export_draws(
    context: TaskContext, matrix_blob: bytes, options_json: dict[str, Any], fit_blob: bytes, draws_blob: bytes
) -> dict[str, bytes]:
    """Return a NetCDF file of the draws with their pointwise log-likelihood."""
    responses, options = decode_responses(matrix_blob, options_json)
    fit, draws = Fit.model_validate_json(fit_blob), Draws.from_bytes(draws_blob)
    return {"file": derived.export_netcdf_with_log_likelihood(responses, fit, draws, options)}


def export_plausible_values(
    context: TaskContext,
    matrix_blob: bytes,
    options_json: dict[str, Any],
    fit_blob: bytes,
    draws_blob: bytes,
    value_count: int,
) -> dict[str, bytes]:
    responses, options = decode_responses(matrix_blob, options_json)
    fit, draws = Fit.model_validate_json(fit_blob), Draws.from_bytes(draws_blob)
    return {
        "file": to_csv(
            derived.build_plausible_value_table(responses, fit, draws, options, value_count), for_excel=True
        )
    }


def score_file(
    context: TaskContext,
    file: bytes,
    file_name: str,
    reading: bytes,
    result: bytes,
    draws: bytes,
    model: ModelName,
    key: bytes | None = None,
    class_file: bytes | None = None,
    class_reading: bytes | None = None,
) -> dict[str, bytes]:
    analysis_result = _parse_result(result, model)
    rules = _load_rules(analysis_result, class_file, class_reading)
    import_result = read_bytes(file, key=key, reading=Reading.model_validate_json(reading), rules=rules)
    matrix = import_result.require_matrix()
    summary = {
        "model": model,
        "file_name": file_name,
        "persons": len(matrix.ids),
        "assumptions": import_result.preview.assumptions,
    }
    return _score_persons(matrix, analysis_result, draws, model) | {"summary": to_json(summary)}


def score_answers(
    context: TaskContext,
    students: list[dict[str, Any]],
    result: bytes,
    draws: bytes,
    model: ModelName,
    class_file: bytes | None = None,
    class_reading: bytes | None = None,
) -> dict[str, bytes]:
    analysis_result = _parse_result(result, model)
    matrix = read_records(students, _load_rules(analysis_result, class_file, class_reading))
    return _score_persons(matrix, analysis_result, draws, model)


def _parse_result(content: bytes, model: ModelName) -> Result:
    """Parse a result with only the fits that scoring needs: those of `model` and of its `scoring_model`."""
    remainder, offsets_by_fit = index_arrays(content, ("fits", EACH_ELEMENT, "items"))
    outline = Result.model_validate_json(remainder)
    fits = [
        fit.model_copy(update={"items": _ITEM_LIST.validate_json(content[offsets[0] - 1 : offsets[-1]])})
        for fit, offsets in zip(outline.fits, offsets_by_fit, strict=True)
        if fit.model in (model, outline.scoring_model)
    ]
    return outline.model_copy(update={"fits": fits})


def _load_rules(result: Result, class_file: bytes | None, class_reading: bytes | None) -> ScoringRules:
    """Return the result's rules. For a result without any, rebuild them from its class's file and reading."""
    rebuilt_rules = None
    if class_file and class_reading:
        rebuilt_rules = (
            read_bytes(class_file, reading=Reading.model_validate_json(class_reading), is_stored_reading=True)
            .require_matrix()
            .scoring_rules
        )
    return scoring_rules.resolve_scoring_rules(result, rebuilt_rules)


def _score_persons(
    matrix: ResponseMatrix, result: Result, draws: bytes, model: ModelName
) -> dict[str, bytes]:
    students, abilities = scoring.score_new_persons(matrix, result, model, Draws.from_bytes(draws))
    return {"students": students.to_bytes(), "abilities": abilities.to_bytes()}
