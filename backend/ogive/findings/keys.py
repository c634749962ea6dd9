"""Findings on wrong keys and reversed items."""

import numpy as np

from ogive.findings.formatting import format_count, format_percent, format_quoted_list, quote_text
from ogive.schemas.quality import Finding
from ogive.statistics.classical.item_analysis import ClassicalAnalysis
from ogive.statistics.classical.keys import KeyFault, SuspectKey

# Above these odds, a finding says "probably" instead of "may be".
_MIN_CERTAIN_ODDS = 50
# A proportion correct within this distance of the guessing probability is described as close to it.
_GUESSING_TOLERANCE = 0.05


def build_reversed_finding(classical: ClassicalAnalysis, index: int, *, is_certain: bool = True) -> Finding:
    """Return the finding for the item at `index`, whose scores decrease as the others' increase."""
    item, polarity = classical.items[index], classical.inter_item.polarity
    is_binary = item.categories == 2
    title = "Runs backwards" if is_certain else "May run backwards"
    outcome = "were more often marked wrong on this one" if is_binary else "scored lower on this one"
    message = f"Students who did well on most other questions {outcome}."
    suggested_key = {}
    if not is_binary:
        advice = "Check how it was marked. If it is a rating that is worded the other way round, reverse it."
    elif not item.key:
        advice = "Check its key. With a file of the answers themselves, Ogive can name the likely one."
    else:
        advice = "Read the question again. If its key is wrong, correct it and rescore."
        if len(item.options) == 2 and len(item.key) == 1:
            suggested_key = {item.name: next(option for option in item.options if option not in item.key)}

    if polarity.is_ambiguous[index]:
        is_opposite = polarity.is_ambiguous & ~(polarity.correlation < 0)
        opposite_indices = np.flatnonzero(is_opposite)
        opposite_names = (classical.items[other].name for other in opposite_indices)
        title = "Runs backwards, unless the others do"
        message = (
            "The exam falls into two sets of questions that run against each other, and the answers cannot "
            f"tell which set is the wrong way round. Students who did well on the other set {outcome}. "
            f"The other set is {format_quoted_list(opposite_names, count=len(opposite_indices))}."
        )
        advice = (
            f"Check the {'keys' if is_binary else 'marking or wording'} of both sets, and correct one of "
            "them. Until then they cancel out, so do not use the scores."
        )
        suggested_key = {}
    elif is_binary:
        title += ": the key is probably wrong" if is_certain else ": check the key"
    return Finding(
        code="suspect_key",
        severity="problem",
        item=item.name,
        title=title,
        message=message,
        advice=advice,
        suggested_key=suggested_key,
    )


def build_suspect_key_finding(classical: ClassicalAnalysis, suspect: SuspectKey) -> Finding:
    is_certain = suspect.odds > _MIN_CERTAIN_ODDS
    if suspect.slot_index is None:
        return build_reversed_finding(classical, suspect.item_index, is_certain=is_certain)
    item, response_count = classical.items[suspect.item_index], classical.response_counts[suspect.item_index]
    title = "The key is probably wrong" if is_certain else "The key may be wrong"
    likely_key = classical.slots.by_item[suspect.item_index][suspect.slot_index].label
    likely_key_count = classical.slot_counts[suspect.item_index, suspect.slot_index]
    key_count = round(classical.pass_rate[suspect.item_index] * response_count)
    comparison = (
        f"They did better on the other questions than the {key_count:,} who chose the key, "
        f"{format_quoted_list(item.key, 'or')}."
        if key_count
        else f"Nobody chose the key, {format_quoted_list(item.key, 'or')}."
    )
    return Finding(
        code="suspect_key",
        severity="problem",
        item=item.name,
        title=title,
        message=f"The likely answer is {quote_text(likely_key)}, "
        f"which {likely_key_count:,} of {format_count(response_count, 'student')} chose. "
        f"{comparison}",
        advice=f"Read the question again. If {quote_text(likely_key)} is right, correct the key and rescore.",
        suggested_key={item.name: likely_key},
    )


def build_key_fault_finding(classical: ClassicalAnalysis, fault: KeyFault) -> Finding:
    proportion_correct = np.sum(classical.raw_score) / np.sum(classical.max_raw_score)
    percent_correct, chance_percent = (
        format_percent(proportion_correct),
        format_percent(fault.guessing_probability or 0),
    )
    title = "Scores are at chance level: check the key"
    advice = "Compare the key with the exam, question by question. Do not use these scores until you have."
    if fault.shift:
        title = "The key seems to be shifted"
        direction = "later" if fault.shift > 0 else "earlier"
        message = (
            f"Students got {percent_correct} right, where chance alone gives about {chance_percent}. "
            f"Their commonest answers match the key of the question "
            f"{format_count(abs(fault.shift), 'place')} "
            f"{direction}, "
            "so the key seems to be shifted."
        )
    elif proportion_correct == 0:
        title = "Nobody got any question right"
        message = "Every score is zero. The key may be wrong, or the marks may be missing from the file."
        advice = "Compare the file and its key with the exam. Do not use these scores until you have."
    elif fault.guessing_probability:
        relation = "close to"
        if proportion_correct < fault.guessing_probability - _GUESSING_TOLERANCE:
            title, relation = "Scores are below chance level: check the key", "less than"
        elif proportion_correct > fault.guessing_probability + _GUESSING_TOLERANCE:
            title, relation = "Scores are near chance level: check the key", "not far above"
        message = (
            f"Students got {percent_correct} right, {relation} the {chance_percent} that chance alone "
            "gives. The key is probably shifted, or belongs to another version of the exam."
        )
    else:
        title = "Scores are no better than chance: check the key"
        message = (
            f"Students got {percent_correct} right, which guessing alone can reach on a multiple-choice "
            "exam, and doing well on one question says little about another. "
            "The exam may have been marked with the wrong key."
        )
    return Finding(
        code="suspect_key",
        severity="problem",
        item=None,
        title=title,
        message=message,
        advice=advice,
        suggested_key=fault.shifted_key,
    )
