"""Findings on single items that need no model."""

from collections.abc import Iterator
from functools import partial
from math import log

import numpy as np

from ogive.findings.formatting import (
    format_count,
    format_percent,
    format_quoted_list,
    join_phrases,
    quote_text,
)
from ogive.schemas.quality import Finding
from ogive.statistics.classical import flags
from ogive.statistics.classical.item_analysis import ClassicalAnalysis
from ogive.statistics.classical.reliability import MIN_PERSONS
from ogive.statistics.multiplicity import SIGNIFICANCE_LEVEL

# With fewer responses than this, a wrong key is missed more than once in twenty times.
SMALL_SAMPLE_SIZE = 200
# With fewer responses than this, sound items often have constant scores.
MIN_INFORMATIVE_RESPONSES = 10
_MIN_SOUND_PASS_RATE = 0.03


def find_constant_items(classical: ClassicalAnalysis) -> Iterator[Finding]:
    # A constant column is read as binary, even among ratings or essay scores.
    is_polytomous_exam = (
        2 * np.count_nonzero(classical.max_scores[classical.has_variance] > 1) > classical.has_variance.sum()
    )
    person_count, is_distractor = (
        int(np.count_nonzero(classical.max_raw_score)),
        classical.select_slots("distractor"),
    )
    constant_indices = np.flatnonzero(~classical.has_variance)
    if classical.is_long_exam:  # only the first are listed: the hardest, with the most responses
        sort_keys = -classical.response_counts, np.nan_to_num(classical.pass_rate, nan=2)
        constant_indices = constant_indices[np.lexsort([keys[constant_indices] for keys in sort_keys])]
    for index in constant_indices.tolist():
        item = classical.items[index]
        is_binary = item.categories == 2 and (bool(item.key) or not is_polytomous_exam)
        yield _build_constant_item_finding(classical, index, is_binary, person_count, is_distractor[index])


def _count_informative_responses(classical: ClassicalAnalysis) -> float:
    """Return the number of responses from which sound items seldom have constant scores."""
    if not classical.is_long_exam:
        return MIN_INFORMATIVE_RESPONSES
    # Among so many items, the hardest sound ones must be unlikely to have no correct response at all.
    return log(SIGNIFICANCE_LEVEL / len(classical.items)) / log(1 - _MIN_SOUND_PASS_RATE)


def _build_constant_item_finding(
    classical: ClassicalAnalysis, index: int, is_binary: bool, person_count: int, is_distractor: np.ndarray
) -> Finding:
    item, response_count = classical.items[index], int(classical.response_counts[index])
    pass_rate = classical.pass_rate[index]
    build_note = partial(Finding, code="no_variance", severity="note", item=item.name)
    consequence = "so this question carries no information about who knows more."
    if response_count < 2:
        title = "Only one student answered" if response_count else "Nobody answered"
        return build_note(
            title=title, message=f"{title}, {consequence}", advice="Check that it was part of the exam."
        )

    is_informative = response_count >= _count_informative_responses(classical)
    subject = "Both students" if response_count == 2 else f"All {response_count:,} students"
    if response_count < person_count:
        subject += " who had it"
    advice = (
        "Keep it only if it serves another purpose."
        if is_informative
        else "Nothing yet: with so few students this happens to sound questions too."
    )
    suggested_key = {}
    if pass_rate == 0:
        title = "Nobody got it right" if is_binary else "Nobody scored on it"
        outcome = "missed it" if is_binary else "got the lowest score"
        advice = f"Check {'the key and ' * is_binary}the marking, and whether the topic was taught."
        counts = classical.slot_counts[index] * is_distractor
        if counts.max() > response_count / 2:
            modal_answer = classical.slots.by_item[index][counts.argmax()].label
            advice = (
                f"Check the key: {counts.max():,} of {response_count:,} students "
                f"chose {quote_text(modal_answer)}."
            )
            suggested_key = {item.name: modal_answer}
    elif pass_rate == 1 and is_binary:
        title, outcome = "Everyone got it right", "got it right"
    else:
        title, outcome = "Everyone scored the same", "got the same score"
    return build_note(
        severity="warning" if pass_rate == 0 and is_informative else "note",
        title=title,
        message=f"{subject} {outcome}, {consequence}",
        advice=advice,
        suggested_key=suggested_key,
    )


def _name_scoring_rule(classical: ClassicalAnalysis, index: int) -> str:
    """Return what a teacher checks if the item's scores look wrong. A polytomous item has no key."""
    return "the key" if classical.max_scores[index] == 1 else "the marking"


def find_weak_items(classical: ClassicalAnalysis) -> Iterator[Finding]:
    """Yield the findings on low discrimination, by ascending item-rest correlation."""
    flagged_indices = np.flatnonzero(flags.flag_weak_items(classical))
    for index in flagged_indices[np.argsort(classical.rest_correlation[flagged_indices])]:
        low_credit, high_credit = map(format_percent, _compute_tercile_credit(classical, index))
        message = (
            f"Among the third who did best on the other questions, {high_credit} got it right, "
            f"against {low_credit} among the third who did worst."
            if classical.max_scores[index] == 1
            else f"The third who did best on the other questions earned {high_credit} of its marks, "
            f"and the third who did worst earned {low_credit}."
        )
        message += _describe_reliability_gain(classical, index)
        yield Finding(
            code="weak_discrimination",
            severity="warning",
            item=classical.items[index].name,
            title="Does not separate strong from weak students",
            message=message,
            advice=f"Check {_name_scoring_rule(classical, index)}, then look for unclear wording or a topic "
            "that was not taught. Rewrite or replace it before you use it again.",
        )


def _describe_reliability_gain(classical: ClassicalAnalysis, index: int) -> str:
    """Return a sentence on the exam's reliability without the item, or "" unless it is defined and higher."""
    totals = classical.totals
    form, estimate = totals.forms[0], totals.reliabilities[0]
    if not (totals.is_common and estimate) or len(form.person_indices) < MIN_PERSONS:
        return ""
    reliability_without = estimate.congeneric_without[np.searchsorted(form.item_indices, index)]
    before, after = np.round([estimate.congeneric, reliability_without], 2)
    return (
        f" Without it, reliability would rise from {before:.2f} to {after:.2f}." if after > before > 0 else ""
    )


def _compute_tercile_credit(classical: ClassicalAnalysis, item_index: int) -> tuple[float, float]:
    """Return the item's mean credit in the lowest and in the highest tercile of the rest score."""
    level_counts = classical.level_counts[item_index]
    cumulative_counts = np.r_[0, np.cumsum(level_counts.sum(axis=0))]
    cumulative_credit = np.r_[0, np.cumsum(classical.slot_credit[item_index] @ level_counts)]
    tercile_size = cumulative_counts[-1] / 3
    low, high = np.interp([tercile_size, 2 * tercile_size], cumulative_counts, cumulative_credit)
    return low / tercile_size, (cumulative_credit[-1] - high) / tercile_size


def find_extreme_items(classical: ClassicalAnalysis) -> Iterator[Finding]:
    """Yield the findings on very easy and very hard items, the most extreme first."""
    is_easy, is_hard = flags.flag_easy_items(classical), flags.flag_hard_items(classical)
    flagged_indices = np.flatnonzero(is_easy | is_hard)
    for index in flagged_indices[
        np.argsort(-np.abs(classical.pass_rate[flagged_indices] - 0.5), kind="stable")
    ]:
        item, pass_rate_text = classical.items[index], format_percent(classical.pass_rate[index])
        observation = f"Students earned {pass_rate_text} of its marks"
        if item.categories == 2:
            persons = format_count(classical.response_counts[index], "student")
            observation = f"Of {persons}, {pass_rate_text} got it right"
        build_note = partial(Finding, severity="note", item=item.name)
        if is_easy[index]:
            yield build_note(
                code="too_easy",
                title="Very easy",
                message=f"{observation}, so it tells few students apart.",
                advice="Keep it as a warm-up or a check of the basics. Otherwise make it harder.",
            )
        else:
            yield build_note(
                code="too_hard",
                title="Very hard",
                message=f"{observation}, so it says little about most of the class.",
                advice=f"Check {_name_scoring_rule(classical, index)} and whether the topic was taught. "
                "Keep it if it is meant for the very best.",
            )


def find_distractor_faults(classical: ClassicalAnalysis) -> Iterator[Finding]:
    def iterate_flagged_slots(mask: np.ndarray) -> Iterator[tuple[int, list[str], np.ndarray]]:
        """Yield the item index, labels and counts of the slots in `mask` [item, slot], item by item."""
        for index in np.flatnonzero(mask.any(axis=1)).tolist():
            slots = np.flatnonzero(mask[index])
            labels = [classical.slots.by_item[index][slot].label for slot in slots]
            yield index, labels, classical.slot_counts[index, slots]

    for index, labels, counts in iterate_flagged_slots(flags.flag_attractive_distractors(classical)):
        yield Finding(
            code="attractive_distractor",
            severity="warning",
            item=classical.items[index].name,
            title="A wrong answer draws strong students",
            message=f"The {format_count(counts.sum(), 'student')} who chose "
            f"{format_quoted_list(labels, 'or')} "
            "did better on the other questions than the rest of the class.",
            advice="See whether that answer can be defended. If so, accept it too; if not, "
            "go over it in class.",
        )
    is_small_sample = ((classical.response_counts > 1) & (classical.response_counts < SMALL_SAMPLE_SIZE))[
        :, None
    ]
    for index, labels, counts in iterate_flagged_slots(
        flags.flag_distractors_above_key(classical) & is_small_sample
    ):
        item = classical.items[index]
        key_count = round(classical.pass_rate[index] * classical.response_counts[index])
        choices_text = join_phrases(
            [
                f"{counts[position]} chose {quote_text(labels[position])}"
                for position in np.argsort(-counts, kind="stable")
            ]
        )
        yield Finding(
            code="distractor_outdrew_key",
            severity="note",
            item=item.name,
            title="A wrong answer was more popular than the key",
            message=f"Of {format_count(classical.response_counts[index], 'student')}, {choices_text}, "
            f"while {key_count or 'none'} chose the key, {format_quoted_list(item.key, 'or')}.",
            advice="Check the key yourself. Both a wrong key and a hard question can cause this.",
        )
    for index, labels, counts in iterate_flagged_slots(flags.flag_unused_distractors(classical)):
        subject = f"Only {counts.sum():,}" if counts.any() else "None"
        yield Finding(
            code="unused_distractor",
            severity="note",
            item=classical.items[index].name,
            title="A wrong answer that hardly anyone picks",
            message=f"{subject} of {format_count(classical.response_counts[index], 'student')} "
            f"chose {format_quoted_list(labels, 'or')}, so guessing is easier than it looks.",
            advice="Replace it with a mistake that students really make.",
        )
