"""The jobs that train a neural estimator, apply one, and run the simulation study."""

from typing import Any

from sqlalchemy.orm import Session

from ogive.errors import InputError
from ogive.schemas.neural import Design
from ogive.schemas.study import StudyOptions
from ogive.server.jobs.kind import JobKind, create_blob_loader
from ogive.server.store.blobs import read_blobs
from ogive.server.store.jobs import Job, list_jobs
from ogive.server.store.neural import BAYESIAN_JOB, NEURAL_JOB, TABLES_JOB, TRAINING_JOB, EstimateRow


def build_training_job(design: Design) -> Job:
    return Job(kind="train", name=TRAINING_JOB, parameters={"design": design.model_dump()})


def build_estimate_jobs(estimate: EstimateRow, compare: bool) -> list[Job]:
    matrix_input = {"matrix": [estimate.parent_id, "matrix"]}
    neural_job = Job(
        kind="estimate",
        name=NEURAL_JOB,
        blobs=matrix_input | {"estimator": [estimate.estimator_id, f"{TRAINING_JOB}/file"]},
        waits_for=estimate.estimator_id,
    )
    bayesian_job = Job(
        kind="compare-estimate",
        name=BAYESIAN_JOB,
        blobs=matrix_input | {"estimate": [estimate.id, f"{NEURAL_JOB}/estimate"]},
        phase=1,
    )
    return [neural_job, bayesian_job] if compare else [neural_job]


def build_study_jobs(options: StudyOptions) -> list[Job]:
    parameters = {"options": options.model_dump()}
    return [
        *(
            Job(kind="study-part", name=name, parameters=parameters | {"part": index})
            for index, name in enumerate(options.parts)
        ),
        Job(kind="study-tables", name=TABLES_JOB, parameters=parameters, phase=1),
    ]


def _load_study_parts(session: Session, job: Job) -> dict[str, Any]:
    part_jobs = [part for part in list_jobs(session, job.subject_id) if part.kind == "study-part"]
    if any(part.status != "done" for part in part_jobs):
        raise InputError("The tables need every part of the study.")
    rows = read_blobs(session, job.subject_id, *(f"{part.name}/rows" for part in part_jobs))
    return {"parts": list(rows.values())}


JOB_KINDS = {
    "train": JobKind("ogive.tasks.neural:train_estimator", {"design": "design_json"}),
    "check-estimator": JobKind(
        "ogive.tasks.neural:validate_estimator", {"file": "estimator_blob", "name": "file_name"}
    ),
    "estimate": JobKind(
        "ogive.tasks.neural:apply_estimator",
        {"matrix": "matrix_blob", "estimator": "estimator_blob"},
        create_blob_loader("The estimator was deleted, or its training did not finish."),
    ),
    "compare-estimate": JobKind(
        "ogive.tasks.neural:compare_estimate",
        {"matrix": "matrix_blob", "estimate": "estimate_blob"},
        create_blob_loader("There is no neural estimate to compare with."),
    ),
    "study-part": JobKind(
        "ogive.tasks.neural:run_study_part", {"options": "options_json", "part": "part_index"}
    ),
    "study-tables": JobKind(
        "ogive.tasks.neural:build_study_tables",
        {"options": "options_json", "parts": "part_blobs"},
        _load_study_parts,
    ),
}
