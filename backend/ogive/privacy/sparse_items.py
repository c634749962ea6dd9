"""Suppression of the items that few persons were given, and of every value that pools their responses.

A pooled value minus the public items' contribution describes the suppressed responses, and in a small class
rounding does not prevent that. So each pooled value is withheld, or recomputed from public values alone.
"""

import re
from collections.abc import Iterable

from ogive.privacy.groups import restrict_groups
from ogive.privacy.thresholds import MIN_GROUP_SIZE
from ogive.schemas.fit import ItemEstimates
from ogive.schemas.groups import GroupComparison, ItemContrast
from ogive.schemas.quality import ExamForm, ExamSummary, Finding, FindingCode, ItemStatistics
from ogive.schemas.result import Result

_RELIABILITY_TEXT = (
    f"Some figures are left out here, because some questions were given to fewer than {MIN_GROUP_SIZE} "
    "students. The owner of this analysis can see them all."
)
_COVERAGE_TEXT = " The average and the number of students leave out what is not shown."
# The stored messages of these findings quote counts that include the suppressed responses.
_MESSAGES_WITHOUT_COUNTS: dict[FindingCode, str] = {
    "disconnected_design": "The exam falls into forms with no question in common, so stronger students "
    "cannot be told from easier questions. Scores, abilities and difficulties compare only within a form.",
    "small_class": "With so few answers to a typical question, faults can go unnoticed. "
    "A question with no finding has not been shown to be sound.",
    "short_exam": "With so few questions for each student, a single answer moves a score a long way.",
}
# Any other finding about the whole exam is dropped: one about the key, for example, quotes the mean score.
_CODES_WITHOUT_FIGURES: frozenset[FindingCode] = frozenset({"adaptive", "unchecked", "second_dimension"})
_RELIABILITY_GAIN_SENTENCE = re.compile(r" Without it, .*")


def find_sparse_items(result: Result) -> set[str]:
    """Return the names of the items that some persons were given, but fewer than `MIN_GROUP_SIZE`."""
    return {item.name for item in result.item_statistics if 0 < item.answered < MIN_GROUP_SIZE}


def suppress_sparse_items(result: Result, names: set[str]) -> Result:
    """Return `result` without any value that describes or pools the responses to the items in `names`."""
    items = [_suppress_statistics(item, names) for item in result.item_statistics]
    exam = _suppress_exam_summary(result.exam, items, names)
    excluded_count = result.exam.scored - exam.scored
    if excluded_count:
        # The groups' sizes add up to the true number of persons.
        result = restrict_groups(result, ())
    findings = (_suppress_finding(finding, names) for finding in result.findings)
    return result.model_copy(
        update={
            "persons": result.persons - excluded_count,
            "exam": exam,
            "item_statistics": items,
            "fits": [
                fit.model_copy(update={"items": suppress_estimates(fit.items, names)}) for fit in result.fits
            ],
            "findings": list(filter(None, findings)),
            "groups": result.groups and _suppress_group_values(result.groups, names),
        }
    )


def _suppress_statistics(item: ItemStatistics, names: set[str]) -> ItemStatistics:
    if item.name not in names:
        return item.model_copy(update={"alpha_without": None, "reliability_without": None})
    # The importer can infer the maximum, the marks and the key from the responses.
    return ItemStatistics(
        name=item.name,
        max_score=1,
        marks=[],
        key=[],
        answered=0,
        pass_rate=None,
        sd=None,
        item_rest_correlation=None,
        alpha_without=None,
        options=[],
    )


def suppress_estimates(items: list[ItemEstimates], names: set[str]) -> list[ItemEstimates]:
    return [
        ItemEstimates(name=item.name, slope=None, intercept=None, difficulty=None, guessing=None)
        if item.name in names
        else item
        for item in items
    ]


def _suppress_finding(finding: Finding, names: set[str]) -> Finding | None:
    if finding.is_pooled and names.isdisjoint(finding.related_items):
        return finding
    if not names.isdisjoint([finding.item, *finding.related_items]):
        return None
    if finding.code in _MESSAGES_WITHOUT_COUNTS:
        return finding.model_copy(update={"message": _MESSAGES_WITHOUT_COUNTS[finding.code]})
    if finding.code == "weak_discrimination":
        return finding.model_copy(update={"message": _RELIABILITY_GAIN_SENTENCE.sub("", finding.message)})
    return finding if finding.item or finding.code in _CODES_WITHOUT_FIGURES else None


def _suppress_group_values(comparison: GroupComparison, names: set[str]) -> GroupComparison:
    def suppress_contrast(item: ItemContrast) -> ItemContrast:
        if item.name not in names:
            return item
        return ItemContrast(
            name=item.name,
            answered=0,
            reference_answered=0,
            anchor=False,
            mantel_haenszel=None,
            unpurified=None,
            difference=None,
            slope_ratio=None,
        )

    groups = [
        group.model_copy(update={"mean_share": None, "items": list(map(suppress_contrast, group.items))})
        for group in comparison.groups
    ]
    return comparison.model_copy(update={"groups": groups})


def _suppress_exam_summary(exam: ExamSummary, items: list[ItemStatistics], names: set[str]) -> ExamSummary:
    """Withhold the spread and the reliabilities, and recompute the means from the public `items`."""
    person_count = _count_public_persons(exam, items)
    means = _compute_public_means(items, person_count, is_complete=exam.complete)
    has_small_form = any(form.persons < MIN_GROUP_SIZE for form in exam.forms)
    forms = [] if has_small_form else [_suppress_form(form, items, names) for form in exam.forms]
    withheld = dict.fromkeys(["alpha", "ability_reliability", "reliability", "score_error", "targeting_text"])
    return exam.model_copy(
        update={
            **means,
            **withheld,
            "scored": person_count,
            "sd_score": 0.0,  # the schema does not allow null
            "share_counts": [],
            "reliability_text": _RELIABILITY_TEXT + (_COVERAGE_TEXT if means else ""),
            "forms": forms,
        }
    )


def _suppress_form(form: ExamForm, items: list[ItemStatistics], names: set[str]) -> ExamForm:
    if names.isdisjoint(form.items):
        return form
    form_names = set(form.items)
    form_items = (item for item in items if item.name in form_names)
    means = _compute_public_means(form_items, form.persons, is_complete=form.ranked_by == "total")
    means.pop("mean_score", None)
    return form.model_copy(update={**means, "reliability": None, "score_error": None})


def _count_public_persons(exam: ExamSummary, items: list[ItemStatistics]) -> int:
    """Return the number of persons outside the small forms, whose size subtraction would otherwise give."""
    if exam.forms:
        return sum(form.persons for form in exam.forms if form.persons >= MIN_GROUP_SIZE) or exam.scored
    # Results of release 0.1.0 do not list their forms.
    max_answer_count = max(item.answered for item in items)
    if exam.scored - max_answer_count < MIN_GROUP_SIZE:
        return max_answer_count
    return exam.scored - exam.scored % MIN_GROUP_SIZE


def _compute_public_means(
    items: Iterable[ItemStatistics], person_count: int, *, is_complete: bool
) -> dict[str, float]:
    """Return `max_score`, `mean_score` and `mean_share` over the `items` that have a pass rate.

    If none has, return an empty dict: the stored means can stay, since nothing can be subtracted from them.
    """
    earned_points = possible_points = max_score = 0.0
    for item in items:
        if item.pass_rate is not None:
            max_points = item.marks[-1] - item.marks[0] if item.marks else item.max_score
            max_score += max_points
            earned_points += max_points * item.answered * item.pass_rate
            possible_points += max_points * (person_count if is_complete else item.answered)
    if not possible_points:
        return {}
    return {
        "max_score": round(max_score, 4),
        "mean_score": round(earned_points / person_count, 4),
        "mean_share": round(earned_points / possible_points, 4),
    }
