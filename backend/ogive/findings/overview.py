"""The sentences of the printed summary that state a result. This module must not import the engine."""

from ogive.schemas.quality import ExamSummary, Finding
from ogive.schemas.result import Result

_MAX_LISTED_NAMES = 20


def join_truncated(names: list[str]) -> str:
    """Join the first `_MAX_LISTED_NAMES` of `names` with commas, and count the remainder."""
    omitted_count = len(names) - _MAX_LISTED_NAMES
    return ", ".join(names[:_MAX_LISTED_NAMES]) + (
        f" and {omitted_count:,} more" if omitted_count > 0 else ""
    )


def describe_exam(result: Result) -> str:
    """Return the numbers of students and questions, and the mean score."""
    absent_count = result.persons - result.exam.scored
    absent = f" ({absent_count:,} without answers)" if absent_count > 0 else ""
    mean = _format_mean(result.exam)
    return f"{result.persons:,} students{absent}, {result.items:,} questions, mean score {mean}"


def describe_alpha(exam: ExamSummary) -> str | None:
    """Return the sentence on Cronbach's alpha, or None if alpha does not apply to `exam`."""
    if exam.reliability is None or exam.alpha is None or exam.adaptive:
        return None
    error = "" if exam.score_error is None else f"; standard error of a score {exam.score_error:.2f}"
    return f"Cronbach's alpha {exam.alpha:z.2f}{error}."


def describe_absence_of_faults(notes: list[Finding]) -> str:
    """Return the sentence for a result whose only findings are `notes`."""
    is_small_class = any(finding.code == "small_class" for finding in notes)
    caveat = ", but so few answers can hide one" if is_small_class else ""
    return f"No check found a question that needs attention{caveat}."


def _format_mean(exam: ExamSummary) -> str:
    if len(exam.forms) > 1:
        return join_truncated([f"{form.mean_share:.0%} in form {form.number}" for form in exam.forms])
    if not exam.complete:
        return f"{exam.mean_share:.0%}"
    return f"{exam.mean_score:.1f} of {exam.max_score:g}{' points' * exam.in_points}"
