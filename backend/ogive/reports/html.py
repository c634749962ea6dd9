"""The self-contained report: the front end's template, with the data of one analysis inside."""

import re
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from importlib.resources import files

from pydantic_core import to_json

from ogive.data.arrays import Abilities
from ogive.data.records import AnalysisRecord
from ogive.errors import InputError
from ogive.findings.student_notes import describe_scoring
from ogive.privacy.report_parts import dump_report
from ogive.reports.item_selection import MAX_COMPLETE_REPORT_ITEMS, limit_to_notable_items
from ogive.reports.students import build_student_page
from ogive.schemas.fit import Curves
from ogive.schemas.linking import Linking
from ogive.schemas.models import ModelName
from ogive.schemas.report import Report, ReportPart
from ogive.schemas.result import Result
from ogive.schemas.students import Student

MAX_LISTED_STUDENTS = 2_000
TEMPLATE = files("ogive") / "web" / "report.html"
_PLACEHOLDER = "__OGIVE_REPORT_DATA__"
# Many files use a name or an e-mail address as the ID. A number with a short prefix is neither.
_ANONYMOUS_ID = re.compile(r"[A-Za-z]{0,2}[-_]?\d[\d\-_./]*[A-Za-z]?")


def list_report_models(result: Result) -> list[ModelName]:
    """Return the distinct scoring, recommended and checked models, in that order."""
    models = (result.scoring_model, result.recommended, result.checked_model)
    return [model for model in dict.fromkeys(models) if model]


def build_report(
    title: str,
    analysis_record: AnalysisRecord,
    curves: Mapping[ModelName, Curves],
    abilities: Abilities | None,
    *,
    with_names: bool = False,
    linking: Linking | None = None,
    outdated: bool = False,
) -> Report:
    """Return the data of the report. Students are anonymized unless `with_names` is True."""
    result, students = analysis_record.result, []
    if result.persons <= MAX_LISTED_STUDENTS:
        students = build_student_page(
            analysis_record.students,
            result.scoring_model,
            abilities,
            limit=MAX_LISTED_STUDENTS,
            with_groups=with_names,
        ).items
    if result.items <= MAX_COMPLETE_REPORT_ITEMS:
        scoring_note = describe_scoring(result, result.scoring_model)
    else:  # The caller may have removed items that the note depends on.
        scoring_note = dict(analysis_record.students.scoring_notes.tolist())[result.scoring_model or ""]
    report = Report(
        title=title,
        created=datetime.now(UTC),
        result=result,
        distributions=analysis_record.distributions,
        curves=[curves[model] for model in list_report_models(result)],
        checks=[analysis_record.checks[model] for model in list_report_models(result)],
        scoring_note=scoring_note,
        students=students if with_names else _anonymize_students(students),
        group_curves=analysis_record.group_curves,
        linking=linking,
        outdated=outdated,
    )
    return limit_to_notable_items(report)


def render_html_report(report: Report, omitted: Collection[ReportPart] = ()) -> str:
    """Return the report as one HTML page, which holds no data of the `omitted` parts."""
    if not TEMPLATE.is_file():
        raise InputError("The report's template has not been built. Run `npm run build` in frontend/.")
    # With no "<" in the data, no text can end the script element that holds it.
    data = to_json(dump_report(report, omitted)).decode().replace("<", "\\u003c")
    return TEMPLATE.read_text(encoding="utf-8").replace(_PLACEHOLDER, data, 1)


def _anonymize_students(students: list[Student]) -> list[Student]:
    """Remove the names, and replace all IDs with row numbers if any ID could be a name."""
    keep_ids = all(_ANONYMOUS_ID.fullmatch(student.id) for student in students)
    return [
        student.model_copy(update={"name": None, "id": student.id if keep_ids else str(student.row)})
        for student in students
    ]
