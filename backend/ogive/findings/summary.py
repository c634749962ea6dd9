"""The sentences of an exam's summary."""

import numpy as np

from ogive.findings.formatting import format_count, format_form_numbers, join_phrases
from ogive.schemas.quality import ExamForm
from ogive.statistics.classical.reliability import MIN_PERSONS, ReliabilityEstimate

PENDING_COMPARISON = "The models are still being fitted."
PENDING_RELIABILITY = (
    "Students had different questions, so the reliability and their ranks come with the models."
)
_SMALL_CLASS_SIZE = 50
_SAME_ORDER = "Another exam like it would put students in much the same order."
_SUPPORTS_DECISIONS = "Scores are steady enough for decisions about single students."
# The customary interpretations of a reliability, from the highest bound down.
_RELIABILITY_LEVELS = [
    (0.9, "very high", _SUPPORTS_DECISIONS),
    (0.8, "high", _SAME_ORDER),
    (0.7, "fair", "That is usual for a classroom exam, but small gaps between students mean little."),
    (0.5, "low", "Use the scores together with other evidence."),
    (0, "very low", "Much of the difference between students' scores may be chance."),
]
# Standard errors within this ratio of each other count as equal.
_NOTICEABLE_ERROR_RATIO = 1.2
_MAX_LISTED_FORMS = 6


def describe_reliability(
    form: ExamForm, estimate: ReliabilityEstimate | None, total: np.ndarray, *, in_points: bool
) -> str:
    """Describe the reliability of an exam with one form, or say why there is none."""
    if form.reliability is None:
        return _describe_undefined_reliability(form, estimate, total)
    rounded = round(form.reliability, 2)
    level, meaning = next(
        (level, meaning) for bound, level, meaning in _RELIABILITY_LEVELS if rounded >= bound
    )
    is_small_class = form.persons < _SMALL_CLASS_SIZE
    if is_small_class and meaning == _SUPPORTS_DECISIONS:
        meaning = _SAME_ORDER
    sentences = [f"The exam's reliability is {level}: {rounded:.2f} on a scale from 0 to 1.", meaning]
    if form.score_error:
        margin = 2 * form.score_error
        amount = f"{margin:,.0f}" if margin >= 1 else f"{margin:.1g}"
        subject = "a student's points" if in_points else "a raw score"
        sentences.append(f"Luck alone can move {subject} by about {amount} either way.")
    if estimate and estimate.distinct_item_count < estimate.varying_item_count:
        sentences.append("Questions that repeat each other count as one in this figure.")
    if form.ranked_by == "ability":
        sentences.append("Students had different questions, so this figure and their ranks go by ability.")
    if is_small_class:
        sentences.append(f"With {format_count(form.persons, 'student')} these figures are rough.")
    return " ".join(sentences)


def _describe_undefined_reliability(
    form: ExamForm, estimate: ReliabilityEstimate | None, total: np.ndarray
) -> str:
    if form.persons < MIN_PERSONS:
        return (
            f"{format_count(form.persons, 'student')} are too few to say how reliable the exam is. "
            f"That takes at least {MIN_PERSONS}, and the figure is rough below {_SMALL_CLASS_SIZE}."
        )
    if estimate and np.ptp(total) == 0:
        outcome = {0: "scored zero", form.max_score: "got full marks"}.get(total[0], "got the same score")
        reason = f"Every student {outcome}, so the exam tells nobody apart."
    elif estimate and estimate.varying_item_count == 1:
        reason = "Only one question tells students apart, and it takes at least two."
    elif estimate and estimate.distinct_item_count == 1:
        reason = "The questions repeat each other, so together they say little more than one question does."
    else:
        reason = "It takes students who differ, on more than one question each."
    return f"Reliability cannot be worked out. {reason}"


def describe_disconnected_forms(forms: list[ExamForm]) -> str:
    """Say that there is no common scale, and give the reliability within each form."""
    text = (
        f"The exam's {len(forms)} forms share no question, so students on different forms cannot be "
        "compared. Each student is ranked within their own form."
    )
    defined_reliabilities = [
        (form.number, form.reliability) for form in forms if form.reliability is not None
    ]
    if len(defined_reliabilities) > _MAX_LISTED_FORMS:
        values = [reliability for _, reliability in defined_reliabilities]
        text += f" Reliability within a form runs from {min(values):.2f} to {max(values):.2f}."
    elif defined_reliabilities:
        figures = join_phrases(
            [f"{reliability:.2f} in form {number}" for number, reliability in defined_reliabilities]
        )
        text += f" Reliability is {figures}, on a scale from 0 to 1."
    undefined = [form for form in forms if form.reliability is None]
    if numbers := [form.number for form in undefined if form.persons < MIN_PERSONS]:
        text += f" There are too few students in {format_form_numbers(numbers)} to give a reliability."
    if numbers := [form.number for form in undefined if form.persons >= MIN_PERSONS]:
        text += (
            f" In {format_form_numbers(numbers)}, too few distinct questions tell students apart "
            "to give a reliability."
        )
    if any(MIN_PERSONS <= form.persons < _SMALL_CLASS_SIZE for form in forms):
        text += f" With under {_SMALL_CLASS_SIZE} students on a form, its figures are rough."
    return text


def describe_targeting(ability: np.ndarray, variance: np.ndarray) -> str | None:
    """Say whom the exam measures best, from each person's posterior mean and variance."""
    if np.ptp(ability) < 1e-6:
        return None
    low, high = np.quantile(ability, [0.2, 0.8])
    # Measured by the information in the responses: the prior's part would make a short exam look even.
    low_error, high_error, overall_error = (
        max(1 / variances.mean() - 1, 0.01) ** -0.5
        for variances in (variance[ability <= low], variance[ability >= high], variance)
    )
    if high_error > _NOTICEABLE_ERROR_RATIO * low_error:
        return (
            "It measures weaker students best. For the strongest it was easy, "
            "so it tells them apart less well; "
            "harder questions would help."
        )
    if low_error > _NOTICEABLE_ERROR_RATIO * high_error:
        return (
            "It measures stronger students best. For the weakest it was hard, "
            "so it tells them apart less well; "
            "easier questions would help."
        )
    if min(low_error, high_error) > np.sqrt(_NOTICEABLE_ERROR_RATIO) * overall_error:
        return "It measures students in the middle best, and the weakest and strongest less well."
    return "It measures weaker and stronger students about equally well."
