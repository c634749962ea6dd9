"""The finding that an exam's forms have no common scale."""

from ogive.findings.formatting import format_count, format_quoted_list
from ogive.schemas.quality import ExamForm, Finding

DISCONNECTED_GROUPS_NOTE = (
    "The forms share no question, so a gap in ability rests only on students who took the same form. "
    "Shares of the marks mix forms that may differ in difficulty."
)
_MAX_DESCRIBED_FORMS = 4


def find_disconnected_design(forms: list[ExamForm]) -> list[Finding]:
    """Return the `disconnected_design` finding if there are several `forms`, and else nothing."""
    if len(forms) < 2:
        return []
    descriptions = [
        f"Form {form.number} has {format_count(form.persons, 'student')} and "
        f"{format_quoted_list(form.items)}."
        for form in forms[:_MAX_DESCRIBED_FORMS]
    ]
    finding = Finding(
        code="disconnected_design",
        severity="problem",
        item=None,
        title="Students on different forms cannot be compared",
        message=f"The exam falls into {len(forms)} forms with no question in common, so stronger students "
        "cannot be told from easier questions. Percentiles are within each form. Scores, abilities and "
        f"difficulties compare only within a form. {' '.join(descriptions)}",
        advice="Grade each form on its own. If some questions are the same in several forms, give them the "
        "same name in the file. Next time, put a few common questions in every form.",
    )
    return [finding]
