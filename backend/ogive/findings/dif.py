"""The findings and summary of a group comparison."""

from math import log

import numpy as np
from scipy.special import ndtr, ndtri

from ogive.findings.formatting import format_count, format_quoted_list, quote_text
from ogive.findings.groups import describe_ability_gap
from ogive.schemas.groups import Group, GroupComparison, ItemContrast
from ogive.schemas.quality import Finding
from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS
from ogive.statistics.dif.mantel_haenszel import compute_false_positive_rate
from ogive.statistics.dif.purification import is_flagged
from ogive.statistics.linking.drift import MIN_SLOPE_RATIO
from ogive.statistics.multiplicity import SIGNIFICANCE_LEVEL, adjust_p_values

_MAX_DESCRIBED_GROUPS = 4  # groups, each in a sentence of its own
_ADVISED_GROUP_SIZE = 200  # ETS asks for this many in the smaller group


def build_dif_findings(comparison: GroupComparison) -> list[Finding]:
    """Return one finding for each item that is flagged for some group, the largest difference first."""
    flags: dict[str, list[tuple[Group, ItemContrast]]] = {}
    for group, item in sorted(_collect_flags(comparison.groups), key=lambda flag: -abs(_get_delta(flag[1]))):
        flags.setdefault(item.name, []).append((group, item))
    return [_build_finding(name, flagged, comparison.reference) for name, flagged in flags.items()]


def _collect_flags(groups: list[Group]) -> list[tuple[Group, ItemContrast]]:
    return [
        (group, item)
        for group in groups
        for item in group.items
        if is_flagged(item.mantel_haenszel, item.adjusted_p_value)
    ]


def _get_delta(item: ItemContrast) -> float:
    return item.mantel_haenszel.delta if item.mantel_haenszel else 0


def _build_finding(name: str, flagged: list[tuple[Group, ItemContrast]], reference: str) -> Finding:
    first_clause, *other_clauses = (
        _describe_contrast(group, item, reference) for group, item in flagged[:_MAX_DESCRIBED_GROUPS]
    )
    sentences = [f"Among students who did equally well on the exam, it was {first_clause}"]
    sentences += [f"It was {clause}" for clause in other_clauses]
    if other_names := [group.name for group, _ in flagged[_MAX_DESCRIBED_GROUPS:]]:
        sentences.append(f"It also works differently for {format_quoted_list(other_names)}.")
    is_unconfirmed = all(
        item.difference and item.difference.lower < 0 < item.difference.upper for _, item in flagged
    )
    if is_unconfirmed:
        sentences.append(
            "The model, which matches students on ability and not on marks, does not confirm it."
        )
    return Finding(
        code="dif",
        severity="note" if is_unconfirmed else "warning",
        item=name,
        title="Works differently between groups",
        message=" ".join(sentences),
        advice="Read the question for wording, examples or background knowledge that one group knows better. "
        "If that is not what the exam is meant to measure, reword or drop it.",
    )


def _describe_contrast(group: Group, item: ItemContrast, reference: str) -> str:
    test = item.mantel_haenszel
    assert test
    difficulty, direction = ("harder", "lower") if test.gap < 0 else ("easier", "higher")
    point_count = round(100 * abs(test.gap))
    points = format_count(point_count, "percentage point") if point_count else "under 1 percentage point"
    label = test.ets_class if test.effect_size is None else 2 * test.ets_class
    size = f"{'large' if test.ets_class == 'C' else 'moderate'} difference (ETS class {label})"
    return (
        f"{difficulty} for {quote_text(group.name)} than for {quote_text(reference)}: they scored {points} "
        f"{direction} on it, a {size}."
    )


def _describe_abilities(groups: list[Group]) -> list[str]:
    """Describe each group against `groups[0]`; of many groups, only the clearest significant differences."""
    reference = quote_text(groups[0].name)
    estimated = [(group.name, group.mean, group.sd) for group in groups[1:] if group.mean and group.sd]
    estimated.sort(key=lambda estimate: -abs(estimate[1].mean) / estimate[1].sd)
    sentences = [describe_ability_gap(quote_text(name), reference, mean, sd) for name, mean, sd in estimated]
    if len(estimated) <= _MAX_DESCRIBED_GROUPS:
        return sentences
    p_values = adjust_p_values(np.array([2 * ndtr(-abs(mean.mean) / mean.sd) for _, mean, _ in estimated]))
    significant_count = int(np.sum(p_values < SIGNIFICANCE_LEVEL))
    overview = (
        f"Of the {len(estimated)} groups compared with {reference}, {significant_count or 'none'} "
        f"{'differ' if significant_count > 1 else 'differs'} from it in average ability by more than chance "
        "explains among so many."
    )
    if significant_count > _MAX_DESCRIBED_GROUPS:
        overview += f" The clearest {_MAX_DESCRIBED_GROUPS} follow."
    return [overview, *sentences[: min(significant_count, _MAX_DESCRIBED_GROUPS)]]


def summarize_groups(groups: list[Group]) -> list[str]:
    """Return the summary's sentences. `groups[0]` is the reference group."""
    sentences = _describe_abilities(groups)
    if tested_groups := [group for group in groups[1:] if any(item.mantel_haenszel for item in group.items)]:
        sentences += _describe_items(tested_groups, groups[0])
    notes: dict[str, list[str]] = {}
    for group in groups:
        if group.note:
            notes.setdefault(group.note, []).append(group.name)
    return sentences + [f"{format_quoted_list(names)}: {note}" for note, names in notes.items()]


def _find_crossing_items(tested_groups: list[Group]) -> list[str]:
    """Return the items whose slopes differ, which Mantel-Haenszel misses, at a familywise rate of 5%."""
    ratios = [
        (item.name, item.slope_ratio) for group in tested_groups for item in group.items if item.slope_ratio
    ]
    bonferroni_factor = ndtri(SIGNIFICANCE_LEVEL / 2 / max(len(ratios), 1)) / ndtri(SIGNIFICANCE_LEVEL / 2)
    return list(
        dict.fromkeys(
            name
            for name, ratio in ratios
            if abs(log(ratio.median))
            > max(log(MIN_SLOPE_RATIO), bonferroni_factor * log(ratio.upper / ratio.lower) / 2)
        )
    )


def _compute_item_false_positive_rates(tested_groups: list[Group]) -> list[float]:
    """Return, for each tested item, the approximate probability of a flag in any group if it is fair."""
    rates = []
    for contrasts in zip(*(group.items for group in tested_groups), strict=True):
        if tests := [item.mantel_haenszel for item in contrasts if item.mantel_haenszel]:
            level = SIGNIFICANCE_LEVEL / len(tests)
            rates.append(
                sum(compute_false_positive_rate(test.delta_se, test.effect_size_se, level) for test in tests)
            )
    return rates


def _describe_items(tested_groups: list[Group], reference: Group) -> list[str]:
    flagged = list(dict.fromkeys(item.name for _, item in _collect_flags(tested_groups)))
    sentences = ["No question was found to favour a group among students who did equally well."]
    if flagged:
        verb = "works" if len(flagged) == 1 else "work"
        sentences = [
            f"{format_count(len(flagged), 'question')} {verb} differently between groups among students "
            f"who did "
            f"equally well: {format_quoted_list(flagged)}."
        ]
        rates = _compute_item_false_positive_rates(tested_groups)
        if len(tested_groups[0].items) > MAX_SHORT_EXAM_ITEMS:
            sentences[0] += " The tests allow for the number of questions: about 1 flag in 20 may be chance."
        elif expected_count := round(sum(rates)):
            sentences[0] += (
                f" On a fair exam, chance alone would flag about {expected_count} of the "
                f"{format_count(len(rates), 'question')}."
            )
    if crossing_items := _find_crossing_items(tested_groups):
        sentences.append(
            f"The curves of {format_quoted_list(crossing_items)} are clearly steeper in one group than "
            f"in another, "
            "which can favour its strong students and hold back its weak ones."
        )
    if heavily_flagged := [
        group.name for group in tested_groups if 3 * len(_collect_flags([group])) > len(group.items)
    ]:
        sentences.append(
            f"Over a third of the questions are flagged for {format_quoted_list(heavily_flagged)}, so "
            f"the exam may "
            "measure something else in that group, and its abilities cannot be compared safely."
        )
    if min(group.persons for group in (reference, *tested_groups)) < _ADVISED_GROUP_SIZE:
        sentences.append(
            f"With fewer than {_ADVISED_GROUP_SIZE} students in a group, an unfair question is often missed."
        )
    return sentences
