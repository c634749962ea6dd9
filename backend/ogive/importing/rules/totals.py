"""Compares the scored totals with the file's own, and names the likely cause of a mismatch."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from ogive.importing import lexicon
from ogive.importing import thresholds as th
from ogive.importing.notes import build_choice, format_count, format_list, truncate
from ogive.importing.roster import Roster
from ogive.importing.rules.profiles import Exam
from ogive.importing.scoring.groups import count_items, list_names
from ogive.importing.scoring.matrix import stack_cells
from ogive.importing.scoring.scorer import ScoredGroup, State, select_counted
from ogive.importing.thresholds import EPSILON
from ogive.importing.values import parse_number
from ogive.schemas.reading import Choice

Cause = tuple[str, *tuple[Choice, ...]]  # a message, and any choice that removes the mismatch
OTHER_CAUSE = "It may count questions or points that are not in the file, or use other weights or keys."


class Comparison(NamedTuple):
    """A total column, on the persons for whom it has a number."""

    header: str
    exam: Exam
    groups: list[ScoredGroup]  # the items that count
    rows: np.ndarray
    total: np.ndarray  # [row]
    points: np.ndarray  # [item, row]
    noise: float  # the rounding error of a sum of the file's points

    def find_differences(self, sums: np.ndarray) -> np.ndarray:
        """Return [row]: `sums` and the total differ by more than rounding."""
        unit = next((unit for unit in (1, 0.5, 0.1, 0.01) if _is_multiple(self.total, unit)), 0)
        rounding = 0 if not unit or _is_multiple(sums, unit) else unit - 2 * EPSILON
        return np.abs(self.total - sums) > self.noise + rounding + EPSILON

    def mostly_equals(self, sums: np.ndarray) -> bool:
        return self.find_differences(sums)[(self.total != 0) | (sums != 0)].mean() < th.MINORITY

    def matches(self, sums: np.ndarray) -> bool:
        """Return whether the total is `sums` within limits, or a monotone function such as a percentage."""
        total, differs = self.total, self.find_differences(sums)
        # A total that mostly equals a sum is no other function of it.
        if self.mostly_equals(sums) or self.mostly_equals(self.points.sum(axis=0)):
            is_capped, cap = differs & (sums > total) & (total == total.max()), total.max()
            # One lowered top score is an error, unless it is the exam's maximum.
            is_capped &= is_capped.sum() > 1 or abs(cap - _sum_maxima(self.groups)) < EPSILON
            return bool(np.all(~differs | is_capped | ((sums < 0) & (total == 0))))
        unit = next((unit for unit in (1, 0.1) if _is_multiple(total, unit)), 0.01)
        tolerance = self.noise and 2 * self.noise * np.ptp(total) / max(np.ptp(sums), EPSILON) + unit
        orders = (signed[np.lexsort((-signed, sums.round(6)))] for signed in (total, -total))
        return any((np.maximum.accumulate(each) - each).max() <= tolerance + EPSILON for each in orders)


def _sum_maxima(groups: list[ScoredGroup]) -> float:
    return sum(each.rules.max_points * len(each.group) for each in groups)


def _is_multiple(values: np.ndarray, unit: float) -> bool:
    return bool(np.abs(values / unit - np.round(values / unit)).max() < EPSILON)


def _sum_points(groups: list[ScoredGroup], get_points: Callable, rows: np.ndarray) -> np.ndarray:
    return np.nansum(stack_cells(groups, get_points, rows), axis=0, dtype=float)


def _get_file_points(scored: ScoredGroup) -> np.ndarray:
    """Return [case]: the points without the user's weights."""
    rules = scored.rules
    maximum = rules.file_max_points or (1 if scored.scorer.uses_key else rules.unweighted_max_points)
    return scored.points * maximum / rules.max_points


def _get_written_points(scored: ScoredGroup) -> np.ndarray:
    """Return [case]: the number in the file, where that is not the score: negative, capped or coded."""
    values = np.array([parse_number(scored.scorer.get_points_cell(case)) for case in scored.group.cases])
    return np.where(np.isnan(values) | scored.scorer.uses_key, scored.points / scored.rules.weight, values)


def _get_scored_numbers(scored: ScoredGroup) -> np.ndarray:
    return _get_written_points(scored) * (scored.states == State.SCORED)


def _list_sums(groups: list[ScoredGroup], rows: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the sums that a file may rightly call a total."""
    yield (sums := _sum_points(groups, lambda each: each.points, rows))
    yield _sum_points(groups, _get_file_points, rows)
    yield _sum_points(groups, _get_scored_numbers, rows)
    yield _sum_points(groups, lambda each: each.points >= each.rules.max_points - each.rules.tolerance, rows)
    for state in (State.OMITTED, State.SCORED):  # a percentage of the presented or the answered items
        maxima = _sum_points(groups, lambda e, last=state: (e.states <= last) * e.rules.max_points, rows)
        yield 100 * sums / np.maximum(maxima, EPSILON)


def _is_explained(comparison: Comparison, scored: list[ScoredGroup], others: list[np.ndarray]) -> bool:
    """Accept a function of a sum, or a sum with manual points from `others`. `scored` has all items."""
    rows, groups = comparison.rows, comparison.groups
    others = [each[rows] for each in others if not np.array_equal(each[rows], comparison.total)]
    adjustments = [sign * each for each in [*others, sum(others)] for sign in (1, -1)]
    return any(
        comparison.matches(sums) or any(not comparison.find_differences(sums + a).any() for a in adjustments)
        for sums in chain(_list_sums(groups, rows), _list_sums(scored, rows) if scored != groups else ())
    )


def _list_subtotals(points: np.ndarray, total: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the sum of the first or last items that is closest to `total`, and of those that predict it."""
    sums = np.concatenate([points.cumsum(axis=0), points[::-1].cumsum(axis=0)])
    scaled = sums * total.sum() / np.maximum(sums.sum(axis=1, keepdims=True), EPSILON)
    yield sums[np.abs(scaled - total).sum(axis=1).argmin()]
    if len(points) < len(total):
        weights = np.abs(np.linalg.lstsq((points.T - points.mean(axis=1)), total - total.mean())[0])
        yield points[weights > weights.max() / 2].sum(axis=0)


def _read_totals(roster: Roster) -> list[tuple[str, np.ndarray]]:
    """Return the header and the numbers of each total column, or else of each percentage."""
    grid = roster.grid
    percentages = [each for each in grid.get_profiles("ignored") if lexicon.PERCENT.matches(each.name)]
    return [
        (profile.name, column.map(parse_number))
        for profile in (grid.get_profiles("total") or percentages)[: th.MAX_TOTALS]
        # In a long file, a total that changes within a person is a running one.
        if (column := roster.get_cells(profile)).distinct_count == profile.column.distinct_count
        or not grid.is_long
    ]


def _read_adjustments(roster: Roster, scored: list[ScoredGroup]) -> list[np.ndarray]:
    """Return the columns that may hold manual points: any with numbers, but for the scored items'."""
    grid = roster.grid
    names = {each.rules.get_source_name(name) for each in scored for name in each.group.names}
    ungraded = [p for p in grid.get_profiles("points", "response") if grid.get_item_name(p) not in names]
    profiles = [*grid.get_profiles("ignored", "covariate", "total"), *ungraded][: th.SAMPLE_LABELS]
    return [np.nan_to_num(roster.get_cells(each).map(parse_number)) for each in profiles if each.holds_points]


def _is_other_test(comparison: Comparison) -> bool:
    """Return whether a column such as `Reading score` names something else, and hardly follows the sums."""
    sums, words = comparison.points.sum(axis=0), set(lexicon.fold_text(comparison.header).split())
    qualifiers = words - lexicon.TOTAL.words - lexicon.PERCENT.words - lexicon.GRADE.words
    is_comparable = qualifiers and "total" not in words and np.ptp(sums)
    return bool(is_comparable and np.corrcoef(sums, comparison.total)[0, 1] < th.VAST_MAJORITY)


def check_totals(exam: Exam, roster: Roster, scored: list[ScoredGroup], is_absent: np.ndarray) -> bool:
    """Return whether a total column matches the scores. If there are some and none does, add a prompt."""
    if not (totals := _read_totals(roster)):
        return False
    groups, others = select_counted(scored), _read_adjustments(roster, scored)
    step = 1 + len(roster) * count_items(scored) // th.MAX_COMPARED_CELLS
    rounded = (e for e in groups if not _is_multiple(np.nan_to_num(e.points / e.rules.weight), 0.25))
    noise = th.ROUNDING_TOLERANCE * count_items(rounded)
    # Beside a column that is as large as the sum of the items, a subtotal proves nothing.
    mean_sum = sum(np.nan_to_num(e.points) @ e.group.case_counts for e in groups) / max((~is_absent).sum(), 1)
    has_grand_total = any(abs(np.nan_to_num(t).mean() - mean_sum) < th.FEW * mean_sum for _, t in totals)
    may_be_parts = not has_grand_total and (len(totals) > 1 or lexicon.PART.occurs_in(totals[0][0]))
    totals += [(" + ".join(dict(totals)), np.sum([each for _, each in totals], axis=0))] * (len(totals) > 1)
    mismatches, present = [], np.flatnonzero(~is_absent)[::step]
    for header, total in totals:
        rows = present[np.isfinite(total[present])]
        if len(rows) and np.ptp(total[rows]):
            points = stack_cells(groups, lambda each: np.nan_to_num(each.points), rows)
            comparison = Comparison(header, exam, groups, rows, total[rows], points, noise)
            subtotals = _list_subtotals(points, total[rows]) if may_be_parts else ()
            if _is_explained(comparison, scored, others) or any(map(comparison.matches, subtotals)):
                return True
            mismatches += [] if _is_other_test(comparison) else [comparison]
    if mismatches:
        _prompt_for_total(roster, min(mismatches, key=lambda each: abs(each.total.mean() - mean_sum)))
    return False


def _prompt_for_total(roster: Roster, comparison: Comparison) -> None:
    sums, shown, max_total = comparison.points.sum(axis=0), comparison.total, _sum_maxima(comparison.groups)
    error, percent_error = (abs(shown.mean() * factor - sums.mean()) for factor in (1, max_total / 100))
    if percent_error < min(error, th.SOME * sums.mean()):
        total, noise = (shown * max_total / 100).round(6), comparison.noise + max_total / 200
        comparison = comparison._replace(total=total, noise=noise)
    # Rows that differ only by negative or capped marks are not the cause.
    written = _sum_points(comparison.groups, _get_scored_numbers, comparison.rows)
    sums = min(sums, written, key=lambda each: comparison.find_differences(each).sum())
    differing = np.flatnonzero(comparison.find_differences(sums)).tolist() or [0]
    row_numbers, first = (roster.rows[comparison.rows[differing]] + 1).tolist(), differing[0]
    cause, *choices = (
        _explain_by_codes(comparison)
        or _explain_by_typos(comparison, row_numbers)
        or _explain_by_keys(comparison)
        or _explain_by_weights(comparison)
        or (OTHER_CAUSE,)
    )
    comparison.exam.notes.add_prompt(
        "total",
        f"The column “{truncate(comparison.header)}” differs from the sum of the questions for "
        f"{format_count(len(differing), 'student')}: row {row_numbers[0]:,} has {shown[first]:g}, and its "
        f"questions give {sums[first]:g} of {max_total:g}. {cause}",
        *choices,
        build_choice("Keep the sum of the questions", file_totals="ignore"),
    )


def _explain_by_codes(comparison: Comparison) -> Cause | None:
    values = np.concatenate([_get_written_points(e)[e.states == State.MISSING] for e in comparison.groups])
    codes = sorted({f"{value:g}" for value in values[np.isfinite(values)]})
    sums = _sum_points(comparison.groups, _get_written_points, comparison.rows)
    if not codes or not comparison.matches(sums):
        return None
    cause = f"It adds up the cells with {format_list(codes)}, which were taken as codes for a missing answer."
    return cause, comparison.exam.offer_meanings("Take them as marks", dict.fromkeys(codes, "value"))


def _explain_by_typos(comparison: Comparison, row_numbers: list[int]) -> Cause | None:
    if len(row_numbers) > max(1, th.FEW * len(comparison.rows)):
        return None
    subject = f"A mark or the total in row {format_list(row_numbers)}"
    return (f"{subject} was probably mistyped or changed by hand. If a mark is wrong, correct the file.",)


def _list_key_changes(comparison: Comparison) -> Iterator[tuple[str, list[str], np.ndarray]]:
    """Yield an item's name, another key for it or none to drop it, and the change in each row's points."""
    for each in comparison.groups:
        points, key, counts = np.nan_to_num(each.points), each.rules.key, each.answer_counts
        labels = np.array([answer and counts.get_label(answer) for answer in each.answers])
        changes: list[tuple[list[str], np.ndarray]] = [([], -points)]
        for label in [*map(counts.get_label, counts.counts)][: 8 * bool(key and each.scorer.uses_key)]:
            earned = (labels == label) * each.rules.max_points
            changes += [([label], earned - points), ([*key, label], np.maximum(earned - points, 0))]
        for accepted, change in changes:
            for name, cells in zip(each.group.names, each.group.expand(change, comparison.rows), strict=True):
                yield name, accepted, cells


def _explain_by_keys(comparison: Comparison) -> Cause | None:
    """Search greedily for a few items that the total scores by another key, or leaves out."""
    if len(comparison.points) > th.SAMPLE_COLUMNS or len(comparison.rows) < th.MIN_SAMPLE_SIZE:
        return None
    sums, changes = comparison.points.sum(axis=0), [*_list_key_changes(comparison)]
    chosen = dict[str, list[str]]()
    while changes and len(chosen) < th.MAX_KEY_CHANGES and not comparison.matches(sums):
        name, accepted, change = min(changes, key=lambda each: np.var(comparison.total - sums - each[2]))
        chosen[name] = accepted
        sums, changes = sums + change, [each for each in changes if each[0] != name]
    if not comparison.matches(sums):
        return None
    reading, key = comparison.exam.reading, {name: accepted for name, accepted in chosen.items() if accepted}
    parts = (f"{name}: {' or '.join(accepted) or 'left out'}" for name, accepted in chosen.items())
    dropped = [*reading.dropped, *sorted(chosen.keys() - key.keys())]
    choice = build_choice("Score as the file does", key=reading.key | key, dropped=dropped)
    return f"The totals agree with these changes to the key: {format_list(parts)}.", choice


def _explain_by_weights(comparison: Comparison) -> Cause | None:
    points, reading = comparison.points, comparison.exam.reading
    if len(points) > min(len(comparison.rows) - th.MIN_SCORE_GAP, th.SAMPLE_COLUMNS):
        return None
    weights = (1 + np.linalg.lstsq(points.T, comparison.total - points.sum(axis=0))[0]).round(2)
    if weights.min() < 0 or comparison.find_differences(weights @ points).any():
        return None
    rules = {name: each.rules for each in comparison.groups for name in each.group.names}
    by_name = zip(list_names(comparison.groups), weights.tolist(), strict=True)
    maxima = {name: round(weight * rules[name].max_points, 4) for name, weight in by_name if weight != 1}
    out_of = {name: rules[name].unweighted_max_points for name in maxima if rules[name].source == "points"}
    change = {"maxima": reading.maxima | maxima, "marked_out_of": reading.marked_out_of | out_of}
    shown = format_list(f"{name}: {value:g}" for name, value in maxima.items())
    choice = build_choice("Use those full marks", **change)
    return f"It gives the questions other full marks: {shown}.", choice
