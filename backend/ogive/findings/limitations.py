"""Findings on what an exam has too few persons or items to show. Disconnected forms are judged separately."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ogive.findings.formatting import format_count, format_form_numbers
from ogive.findings.items import MIN_INFORMATIVE_RESPONSES, SMALL_SAMPLE_SIZE
from ogive.schemas.quality import Finding
from ogive.statistics.classical.item_analysis import ClassicalAnalysis

_MIN_EXAM_LENGTH = 10
# The consequence of a response count below each bound, in ascending order.
_SAMPLE_SIZE_CONSEQUENCES = {
    MIN_INFORMATIVE_RESPONSES: "the checks can hardly tell a faulty question from a sound one",
    50: "a wrong key often goes unnoticed, and weak or linked questions nearly always do",
    SMALL_SAMPLE_SIZE: "a wrong key can go unnoticed, and weak or linked questions often do",
}


def find_size_limitations(classical: ClassicalAnalysis) -> Iterator[Finding]:
    """Yield at most one `small_class` and one `short_exam` finding."""
    if sentences := _describe_small_samples(classical):
        yield Finding(
            code="small_class",
            severity="note",
            item=None,
            title="What so few answers cannot show",
            message=" ".join([*sentences, "A question with no finding has not been shown to be sound."]),
            advice="Check the key yourself, starting with the hardest questions. "
            "Adding other classes that took the same exam makes every check sharper.",
        )
    lengths = {
        number: round(length)
        for number, form in enumerate(classical.totals.forms, 1)
        if (length := classical.response_counts[form.item_indices].sum() / len(form.person_indices))
        < _MIN_EXAM_LENGTH
    }
    if lengths:
        yield Finding(
            code="short_exam",
            severity="note",
            item=None,
            title="What so few questions cannot show",
            message=f"With {_format_count_range(lengths, 'question')} for each student"
            f"{_format_scope(classical, lengths)}, a single answer moves "
            "a score a long way, and there is little to compare each question with.",
            advice="Treat scores as rough, and base no important decision on this exam alone.",
        )


def _describe_small_samples(classical: ClassicalAnalysis) -> list[str]:
    """Return one sentence per consequence that applies to a form, the most serious first."""
    counts_by_bound: dict[int, dict[int, int]] = defaultdict(dict)
    incomplete_numbers = set()
    for number, form in enumerate(classical.totals.forms, 1):
        response_counts = classical.response_counts[form.item_indices]
        # The lower median is the count of an actual item, even if the counts fall into two clusters.
        median = int(np.quantile(response_counts, 0.5, method="lower"))
        if median < SMALL_SAMPLE_SIZE:
            bound = next(bound for bound in _SAMPLE_SIZE_CONSEQUENCES if median < bound)
            counts_by_bound[bound][number] = median
        if response_counts.min() < len(form.person_indices):
            incomplete_numbers.add(number)

    sentences = []
    for bound, counts in sorted(counts_by_bound.items()):
        if incomplete_numbers.isdisjoint(counts):
            sample = _format_count_range(counts, "student") + " each" * (len(counts) > 1)
        else:
            sample = f"{_format_count_range(counts, 'answer')} to a typical question"
        sentences.append(
            f"With {sample}{_format_scope(classical, counts)}, {_SAMPLE_SIZE_CONSEQUENCES[bound]}."
        )
    return sentences


def _format_count_range(counts_by_form: dict[int, int], noun: str) -> str:
    low, high = min(counts_by_form.values()), max(counts_by_form.values())
    return format_count(high, noun) if low == high else f"{low} to {format_count(high, noun)}"


def _format_scope(classical: ClassicalAnalysis, counts_by_form: dict[int, int]) -> str:
    """Return the phrase that names the forms in `counts_by_form`, or "" if the exam has only one form."""
    return f" in {format_form_numbers(list(counts_by_form))}" if len(classical.totals.forms) > 1 else ""
