"""Each person's total, which is what the teacher grades by: the file's points, or else the raw score."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ogive.data.matrix import Item, ResponseMatrix
from ogive.importing.scoring.categories import restore_fractions
from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS, iterate_row_blocks, iterate_tiles, look_up_scores
from ogive.statistics.classical.design import ConnectedForm, find_forms
from ogive.statistics.classical.reliability import (
    ReliabilityEstimate,
    estimate_long_exam_reliability,
    estimate_reliability,
)
from ogive.statistics.pairs import ItemPairs, label_components
from ogive.statistics.scores import build_raw_score_table, tabulate_category_points

_CELLS_PER_CHUNK = 250_000
# Exemptions are rare. Beyond these proportions of a form's persons and of a person's items, cells that the
# file declares missing are taken for omissions.
_MAX_EXEMPT_PERSONS, _MAX_EXEMPT_ITEMS = 0.2, 0.25


@dataclass(frozen=True)
class ScoreSums:
    """One value per person. The maxima are over the items that the person was offered."""

    raw_score: np.ndarray
    max_raw_score: np.ndarray
    total: np.ndarray
    max_total: np.ndarray
    in_points: bool  # whether `total` is in the file's points, which differ from `raw_score`


@dataclass(frozen=True)
class Totals:
    sums: ScoreSums
    forms: list[ConnectedForm]
    reliabilities: list[ReliabilityEstimate | None]  # [form]; None unless the form has common items
    allows_exemptions: list[bool]  # [form]

    @property
    def is_common(self) -> bool:
        """Whether all persons were offered the same items."""
        return len(self.forms) == 1 and self.forms[0].has_common_items


def compute_totals(matrix: ResponseMatrix, duplicates: ItemPairs | None = None) -> Totals:
    """Infer the design, then sum each person's scores and estimate the reliability of that sum.

    On a long form, each set of `duplicates` counts as one item. A short form finds its own.
    """
    duplicate_labels = label_components(len(matrix.items), *(duplicates or ItemPairs.list_all(0)))
    are_omissions_scored = _are_omissions_scored(matrix)
    forms, offered = find_forms(matrix.scores), matrix.scores >= 0
    reliabilities: list[ReliabilityEstimate | None] = [None] * len(forms)
    allows_exemptions = [False] * len(forms)
    for index, form in enumerate(forms):
        if not form.has_common_items:
            continue
        answered = offered[form.person_indices]
        is_incomplete = answered.sum(axis=1) < len(form.item_indices)
        allows_exemptions[index] = are_omissions_scored and bool(is_incomplete.mean() <= _MAX_EXEMPT_PERSONS)
        item_mask = np.isin(np.arange(len(matrix.items)), form.item_indices)
        offered[form.person_indices] = find_offered_items(answered, item_mask, allows_exemptions[index])
        reliabilities[index] = _estimate_form_reliability(matrix, form, offered, duplicate_labels)
    return Totals(sum_scores(matrix, offered), forms, reliabilities, allows_exemptions)


def find_offered_items(answered: np.ndarray, item_mask: np.ndarray, allows_exemptions: bool) -> np.ndarray:
    """Return [person, item]: what counts in the maximum of persons on a form with the common `item_mask`.

    That is every item of the form, except for a person who was exempt from a few.
    """
    is_exempt = allows_exemptions & (
        (item_mask & ~answered).sum(axis=1) <= _MAX_EXEMPT_ITEMS * item_mask.sum()
    )
    return answered | (item_mask & ~is_exempt[:, None])


def _are_omissions_scored(matrix: ResponseMatrix) -> bool:
    """Return True if omissions were scored as wrong, so that a missing cell is excused or not presented."""
    rules = matrix.scoring_rules
    if rules is None or rules.blanks == "missing":
        return False
    code_tables = [rules.meanings, *(item.codes for item in rules.item_rules)]
    return not any("missing" in table.values() for table in code_tables)


def sum_scores(matrix: ResponseMatrix, offered: np.ndarray) -> ScoreSums:
    """Sum each person's scores. A missing response earns 0, and counts in the maxima where `offered`."""
    raw_table, point_table = (
        restore_fractions(build_raw_score_table(matrix.items)),
        build_point_table(matrix.items),
    )

    raw_score, max_raw_score = _sum_rows(raw_table, matrix.scores, offered).round(6)
    in_points = not np.array_equal(raw_table, point_table)
    total, max_total = raw_score, max_raw_score
    if in_points:
        total, max_total = _sum_rows(point_table, matrix.scores, offered).round(6)
    if matrix.extra_points:
        extra_points = sum(matrix.extra_points.values())
        total = np.round(total + extra_points, 6)
        # Without partial credit, a raw score counts right answers whatever their points.
        if matrix.has_partial_credit or not in_points:
            raw_score = np.round(raw_score + extra_points, 6)
    return ScoreSums(raw_score, max_raw_score, total, max_total, in_points)


def build_point_table(items: list[Item]) -> np.ndarray:
    """Return the points of `tabulate_category_points`, with simple fractions exact."""
    return restore_fractions(tabulate_category_points(items))


def prorate_totals(total: np.ndarray, max_total: np.ndarray, form_max_total: float) -> np.ndarray:
    """Scale the totals of persons who were exempt from some items to the maximum of the whole form."""
    return np.round(total * form_max_total / max_total, 6)


def _estimate_form_reliability(
    matrix: ResponseMatrix, form: ConnectedForm, offered: np.ndarray, duplicate_labels: np.ndarray
) -> ReliabilityEstimate:
    """Estimate the total's reliability from the persons who were offered all the form's items."""
    items = [matrix.items[index] for index in form.item_indices]
    person_indices = form.person_indices[offered[form.person_indices].sum(axis=1) == len(items)]
    table = build_point_table(items)
    extra_points = {
        column: matrix.extra_points[item.name]
        for column, item in enumerate(items)
        if item.name in matrix.extra_points
    }

    def get_points(indices: np.ndarray) -> np.ndarray:
        points = look_up_scores(table, matrix.scores[indices].take(form.item_indices, axis=1))
        for column, values in extra_points.items():
            points[:, column] += values[indices]
        return points

    def iterate_points() -> Iterator[np.ndarray]:
        # Subtracting the first person's points gives a constant item a variance of exactly 0.
        origin = get_points(person_indices[:1])
        for block in iterate_row_blocks(len(person_indices), len(items), _CELLS_PER_CHUNK):
            yield get_points(person_indices[block]) - origin

    if len(items) > MAX_SHORT_EXAM_ITEMS:
        return estimate_long_exam_reliability(iterate_points, duplicate_labels[form.item_indices])
    sums, products = np.zeros(len(items)), np.zeros((len(items), len(items)))
    for points in iterate_points():
        sums += np.ones(len(points)) @ points
        products += points.T @ points
    person_count = len(person_indices)
    means = sums / person_count
    is_binary = np.array([item.categories == 2 and item.name not in matrix.extra_points for item in items])
    binary_ranges = np.where(is_binary, np.ptp(table, axis=1), np.nan)
    return estimate_reliability(products / person_count - np.outer(means, means), person_count, binary_ranges)


def _sum_rows(table: np.ndarray, scores: np.ndarray, offered: np.ndarray) -> np.ndarray:
    """Return [sum and maximum, person], by `table` [item, category]."""
    sums, max_points = np.zeros((2, len(scores))), table[:, -1].copy()
    for persons, items in iterate_tiles(*scores.shape):
        sums[0, persons] += np.einsum("pi->p", look_up_scores(table[items], scores[persons, items]))
        sums[1, persons] += offered[persons, items].astype(float) @ max_points[items]
    return sums
