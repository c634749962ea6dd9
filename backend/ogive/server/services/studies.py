"""Starts and reads simulation studies of the neural estimators."""

from sqlalchemy.orm import Session

from ogive.reports.study import StudyTable, render_study_csv
from ogive.schemas.study import StudyOptions, StudyResult
from ogive.server.jobs.neural import build_study_jobs
from ogive.server.services.paging import Page, Paging
from ogive.server.services.service import Service
from ogive.server.services.states import JobState, Work, WorkReader, WorkRecord, build_job_states
from ogive.server.services.submission import Submission
from ogive.server.store.errors import Conflict
from ogive.server.store.neural import TABLES_JOB, StudyRow


class StudySummary(Work):
    options: StudyOptions


class Study(StudySummary):
    jobs: list[JobState]
    """`refined` if there are references, one for each condition, then `tables`."""
    result: StudyResult | None


def start_study(service: Service, owner_id: str, options: StudyOptions, idempotency_key: str | None) -> Study:
    submission = Submission(service, owner_id, idempotency_key, "study", options)
    row = StudyRow(options=options.model_dump())
    study_id = submission.find_existing_id() or submission.start_jobs(row, build_study_jobs(options))
    return read_study(service, owner_id, study_id)


def list_studies(service: Service, owner_id: str, paging: Paging) -> Page[StudySummary]:
    return _READER.list_summaries(service, owner_id, paging)


def read_study(service: Service, owner_id: str, study_id: str) -> Study:
    summary, jobs = _READER.read_summary_and_jobs(service, owner_id, study_id)
    result = (
        service.load_document(StudyResult, study_id, f"{TABLES_JOB}/result")
        if summary.status == "done"
        else None
    )
    return Study(**dict(summary), jobs=build_job_states(jobs), result=result)


def export_study_table(service: Service, owner_id: str, study_id: str, table: StudyTable) -> bytes:
    if (result := read_study(service, owner_id, study_id).result) is None:
        raise Conflict("The study has not finished.")
    return render_study_csv(result, table)


def _build_summaries(session: Session, records: list[WorkRecord[StudyRow]]) -> list[StudySummary]:
    return [StudySummary(**record.fields, options=record.row.options) for record in records]


_READER = WorkReader(StudyRow, _build_summaries)
