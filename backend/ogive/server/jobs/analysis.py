"""The job kinds of an analysis, and those that derive outputs from a finished analysis."""

from typing import Any

from sqlalchemy.orm import Session

from ogive.data.records import FIT_BLOB_NAMES
from ogive.schemas.models import MODELS, ModelName
from ogive.server.jobs.kind import JobKind, StreamedBlobs, create_blob_loader
from ogive.server.store.analyses import RESULT_JOB, AnalysisRow
from ogive.server.store.blobs import read_blob
from ogive.server.store.datasets import ReadingRow
from ogive.server.store.errors import NotFound
from ogive.server.store.jobs import Job, list_jobs

# A generous estimate of a fit process's peak memory. One 2PL fit of 24 × 14,000 reaches 740 MB.
BASE_BYTES, BYTES_PER_CELL, BYTES_PER_ITEM = 600 << 20, 20, 40_000


def build_analysis_jobs(models: list[ModelName]) -> list[Job]:
    """Return an analysis's jobs, slowest model first, so that all cores finish at about the same time."""
    ordered_models = sorted(
        models, key=lambda name: (not MODELS[name].guessing, MODELS[name].slopes != "free")
    )
    return [
        *(Job(kind="fit", name=model, parameters={"model": model}) for model in ordered_models),
        Job(kind="conclude", name=RESULT_JOB, parameters={"models": models}, phase=1),
    ]


def _get_analysis(session: Session, job: Job) -> AnalysisRow:
    analysis = session.get(AnalysisRow, job.subject_id)
    if analysis is None:
        raise NotFound
    return analysis


def _estimate_memory(session: Session, job: Job) -> int:
    reading = session.get(ReadingRow, _get_analysis(session, job).parent_id)
    if reading is None:
        raise NotFound
    fit_count = len(job.parameters["models"]) if job.kind == "conclude" else 1
    person_count, item_count = reading.summary["persons"], reading.summary["items"]
    return BASE_BYTES + item_count * (BYTES_PER_CELL * person_count + BYTES_PER_ITEM * fit_count)


def _load_responses(session: Session, job: Job) -> dict[str, Any]:
    analysis = _get_analysis(session, job)
    return {"matrix": read_blob(session, str(analysis.parent_id), "matrix"), "options": analysis.options}


def _load_responses_and_fits(session: Session, job: Job) -> dict[str, Any]:
    fit_jobs = [fit for fit in list_jobs(session, job.subject_id) if fit.kind == "fit"]
    blob_names = [f"{fit.name}/{part}" for fit in fit_jobs for part in FIT_BLOB_NAMES if part != "curves"]
    return _load_responses(session, job) | {
        "outputs": StreamedBlobs(job.subject_id, blob_names),
        "failures": {fit.name: fit.error for fit in fit_jobs if fit.status == "failed"},
    }


_RESPONSE_KEYWORDS = {"matrix": "matrix_blob", "options": "options_json"}
_FIT_KEYWORDS = _RESPONSE_KEYWORDS | {"fit": "fit_blob", "draws": "draws_blob"}
_SCORING_KEYWORDS = {
    "result": "result",
    "draws": "draws",
    "model": "model",
    "class_file": "class_file",
    "class_reading": "class_reading",
}

JOB_KINDS = {
    "fit": JobKind(
        "ogive.tasks.analysis:run_fit",
        _RESPONSE_KEYWORDS | {"model": "model"},
        _load_responses,
        _estimate_memory,
    ),
    "conclude": JobKind(
        "ogive.tasks.analysis:build_result",
        _RESPONSE_KEYWORDS | {"models": "models", "outputs": "fit_blobs", "failures": "failure_reasons"},
        _load_responses_and_fits,
        _estimate_memory,
    ),
    "draws": JobKind("ogive.tasks.derived:export_draws", _FIT_KEYWORDS),
    "plausible-values": JobKind(
        "ogive.tasks.derived:export_plausible_values", _FIT_KEYWORDS | {"count": "value_count"}
    ),
    "score-file": JobKind(
        "ogive.tasks.derived:score_file",
        _SCORING_KEYWORDS | {"file": "file", "file_name": "file_name", "reading": "reading", "key": "key"},
    ),
    "score-answers": JobKind(
        "ogive.tasks.derived:score_answers", _SCORING_KEYWORDS | {"students": "students"}
    ),
    "link": JobKind(
        "ogive.tasks.linking:link_analyses",
        {
            "title": "title",
            "matrix": "matrix_blob",
            "result": "result_blob",
            "earlier_title": "earlier_title",
            "earlier_result": "earlier_result_blob",
            "earlier_model": "earlier_model",
            "earlier_draws": "earlier_draws_blob",
            "shared": "anchor_names",
            "same_numbers": "same_numbers",
            "carried": "is_carried",
            "draws": "draws_blob",
            "earlier_matrix": "earlier_matrix_blob",
            "earlier_linking": "earlier_linking_blob",
        },
        create_blob_loader("The analysis lacks a result that the link needs."),
    ),
    "students-file": JobKind(
        "ogive.tasks.spreadsheets:export_person_table",
        {"students": "scores_blob", "format": "format", "abilities": "abilities_blob"},
    ),
}
