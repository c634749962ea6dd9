"""Classical test statistics, in a few passes over the responses.

With missing responses, a person's rest score is their summed deviation from the means of the other items
that they answered, over the maximum on those items. With none missing, every statistic is the textbook one.
These statistics serve the findings; the `totals` field holds those of the total that is graded.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ogive.data.matrix import Item, ResponseMatrix
from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS, index_cells, iterate_tiles, look_up_scores
from ogive.statistics.classical.long_exam import compute_long_exam_statistics
from ogive.statistics.classical.options import SlotKind, Slots, assign_slots
from ogive.statistics.classical.redundant_pairs import InterItemStatistics, compute_inter_item_statistics
from ogive.statistics.classical.totals import Totals, build_point_table, compute_totals
from ogive.statistics.numerics import correlate_from_sums, divide_or_nan
from ogive.statistics.scores import build_raw_score_table

# Rest scores are counted at these levels, in standard deviations.
REST_SCORE_LEVELS = np.linspace(-3, 3, 31)
_MIN_TOTAL_VARIANCE, _MIN_REST_SCORE_SD = 1e-6, 1e-9


@dataclass(frozen=True)
class ClassicalAnalysis:
    """The statistics of persons, items, slots and item pairs that need no model. NaN where undefined."""

    items: list[Item]
    slots: Slots
    raw_score: np.ndarray  # [person]
    max_raw_score: np.ndarray  # [person]
    response_counts: np.ndarray  # [item]
    has_variance: np.ndarray  # [item]
    pass_rate: np.ndarray  # [item]
    sd: np.ndarray  # [item]
    rest_correlation: np.ndarray  # [item]
    alpha: float
    alpha_without: np.ndarray  # [item]
    level_counts: np.ndarray  # [item, slot, level]
    slot_mean_rest: np.ndarray  # [item, slot]: the mean rest score of the persons in the slot
    slot_correlation: np.ndarray  # [item, slot]
    inter_item: InterItemStatistics
    totals: Totals

    @cached_property
    def max_scores(self) -> np.ndarray:
        """[item]: the index of the highest category."""
        return np.array([item.categories - 1 for item in self.items])

    @cached_property
    def slot_credit(self) -> np.ndarray:
        """[item, slot]: the slot's category as a proportion of the item's highest."""
        steps = np.arange(self.slots.max_slot_count) / self.max_scores[:, None]
        return np.where(self.select_slots("mark"), steps, self.select_slots("key"))

    @cached_property
    def slot_counts(self) -> np.ndarray:
        return self.level_counts.sum(axis=2)

    def select_slots(self, *kinds: SlotKind) -> np.ndarray:
        """Return the [item, slot] mask of the slots whose kind is in `kinds`."""
        return np.isin(self.slots.kinds, kinds)

    @property
    def is_long_exam(self) -> bool:
        return len(self.items) > MAX_SHORT_EXAM_ITEMS


def compute_classical_analysis(matrix: ResponseMatrix) -> ClassicalAnalysis:
    """Compute the classical statistics of `matrix`."""
    scores, category_scores = matrix.scores, build_raw_score_table(matrix.items)
    category_counts = _count_categories(scores, category_scores.shape[1])
    response_counts, score_sums, score_squares = (
        (category_counts * category_scores**power).sum(axis=1) for power in range(3)
    )
    item_means = np.nan_to_num(divide_or_nan(score_sums, response_counts))
    raw_score, max_raw_score, answered_item_counts, deviation_sums, square_sums = _sum_by_person(
        scores, item_means, category_scores
    )
    is_scored = answered_item_counts > 0
    rest_sd = np.sqrt(np.mean((deviation_sums[is_scored] / max_raw_score[is_scored]) ** 2))

    slots = assign_slots(matrix)
    level_counts = np.zeros((len(category_scores), slots.max_slot_count, len(REST_SCORE_LEVELS)), np.int64)
    slot_rest_sums = np.zeros(level_counts.shape[:2])
    rest_squares, products, covariance_change, variance_change = _accumulate_rest_sums(
        matrix,
        slots,
        (item_means, category_scores),
        (max_raw_score, answered_item_counts, deviation_sums, square_sums),
        max(rest_sd, _MIN_REST_SCORE_SD),
        level_counts,
        slot_rest_sums,
    )

    # Alpha is the sum of the covariances between items, times k / (k − 1), over the variance of the total.
    has_several = answered_item_counts > 1
    covariance = np.sum(
        ((deviation_sums**2 - square_sums) * answered_item_counts)[has_several]
        / (answered_item_counts[has_several] - 1)
    )
    variance = np.sum(deviation_sums[has_several] ** 2)
    rest_sums, slot_counts = slot_rest_sums.sum(axis=1), level_counts.sum(axis=2)
    squared_deviations = (category_counts * (category_scores - item_means[:, None]) ** 2).sum(axis=1)
    for index, item in enumerate(matrix.items):
        if item.name in matrix.extra_points and matrix.has_partial_credit:
            points = category_scores[index, scores[:, index]] + matrix.extra_points[item.name]
            points = points[scores[:, index] >= 0]
            squared_deviations[index] = points.var() * len(points)
    if len(matrix.items) > MAX_SHORT_EXAM_ITEMS:
        inter_item = compute_long_exam_statistics(scores)
    else:
        category_sums = category_counts @ np.arange(category_scores.shape[1])
        inter_item = compute_inter_item_statistics(scores, category_sums / np.maximum(response_counts, 1))
    return ClassicalAnalysis(
        items=matrix.items,
        slots=slots,
        raw_score=raw_score,
        max_raw_score=max_raw_score,
        response_counts=response_counts,
        has_variance=np.count_nonzero(category_counts, axis=1) > 1,
        pass_rate=_compute_pass_rates(matrix, category_counts),
        sd=np.sqrt(divide_or_nan(squared_deviations, response_counts - 1)),
        rest_correlation=correlate_from_sums(
            response_counts, score_sums, rest_sums, score_squares, rest_squares, products
        ),
        alpha=float(divide_or_nan(covariance, variance, _MIN_TOTAL_VARIANCE)),
        alpha_without=divide_or_nan(
            covariance + covariance_change, variance + variance_change, _MIN_TOTAL_VARIANCE
        ),
        level_counts=level_counts,
        inter_item=inter_item,
        slot_mean_rest=divide_or_nan(slot_rest_sums, slot_counts),
        slot_correlation=correlate_from_sums(
            response_counts[:, None],
            slot_counts,
            rest_sums[:, None],
            slot_counts,
            rest_squares[:, None],
            slot_rest_sums,
        ),
        totals=compute_totals(matrix, inter_item.pairs.select(inter_item.is_duplicate)),
    )


def _compute_pass_rates(matrix: ResponseMatrix, category_counts: np.ndarray) -> np.ndarray:
    """Return each item's mean points over its maximum. Ratings and negative points count from the minimum.

    Without scoring rules, the items count as ratings if all their categories have positive points.
    """
    points = build_point_table(matrix.items)
    if matrix.scoring_rules:
        rating_names = {name for name, rules in matrix.scoring_rules.items.items() if rules.is_rating}
        is_rating = np.array([item.name in rating_names for item in matrix.items])
    else:
        is_rating = np.full(len(points), np.all(points[:, 0] > 0))
    points -= np.where(is_rating, points[:, 0], np.minimum(points[:, 0], 0))[:, None]
    extra_points = [
        matrix.extra_points[item.name].sum() if item.name in matrix.extra_points else 0
        for item in matrix.items
    ]
    mean = divide_or_nan((category_counts * points).sum(axis=1) + extra_points, category_counts.sum(axis=1))
    return np.round(mean / points[:, -1], 12)


def _count_categories(scores: np.ndarray, category_count: int) -> np.ndarray:
    """Return the [item, category] counts of responses."""
    counts = np.zeros((scores.shape[1], category_count + 1))
    for persons, items in iterate_tiles(*scores.shape):
        _add_to_bins(counts[items], index_cells(scores[persons, items], category_count))
    return counts[:, 1:]


def _add_to_bins(totals: np.ndarray, flat_indices: np.ndarray, weights: np.ndarray | None = None) -> None:
    """Add `weights`, or 1 for each index, to `totals` in place. Indices past its end are ignored."""
    sums = np.bincount(flat_indices.ravel(), None if weights is None else weights.ravel(), totals.size)
    totals += sums[: totals.size].reshape(totals.shape)


def _sum_by_person(scores: np.ndarray, item_means: np.ndarray, category_scores: np.ndarray) -> np.ndarray:
    """Return [statistic, person]: raw score, its maximum, item count, Σ deviation and Σ deviation²."""
    sums = np.zeros((5, len(scores)))
    item_terms = np.stack([item_means, category_scores[:, -1], np.ones(len(item_means))])
    for persons, items in iterate_tiles(*scores.shape):
        tile = scores[persons, items]
        deviations = look_up_scores(category_scores[items] - item_means[items, None], tile)
        sums[:3, persons] += item_terms[:, items] @ (tile >= 0).astype(float).T
        sums[3, persons] += deviations @ item_terms[2, items]
        sums[4, persons] += np.einsum("pi,pi->p", deviations, deviations)
    sums[0] = np.round(sums[0] + sums[3], 8)
    return sums


def _accumulate_rest_sums(
    matrix: ResponseMatrix,
    slots: Slots,
    item_terms: tuple[np.ndarray, ...],
    person_terms: tuple[np.ndarray, ...],
    rest_sd: float,
    level_counts: np.ndarray,
    slot_rest_sums: np.ndarray,
) -> np.ndarray:
    """Add to `level_counts` and `slot_rest_sums` in place, and return sums by [statistic, item].

    They are Σ rest², Σ score · rest, and the changes in alpha's numerator and denominator without the item.
    """
    item_means, category_scores = item_terms
    max_raw_score, item_counts, deviation_sums, square_sums = person_terms
    # A person's terms of alpha without an item are quadratic in that item's deviation: [power, term, person].
    has_two, has_three = item_counts > 1, item_counts > 2
    factor = has_three * (item_counts - 1) / np.maximum(item_counts - 2, 1)
    full_factor = has_two * item_counts / np.maximum(item_counts - 1, 1)
    coefficients = np.array(
        [
            [
                (deviation_sums**2 - square_sums) * (factor - full_factor),
                -(deviation_sums**2) * (item_counts == 2),
            ],
            [-2 * deviation_sums * factor, -2 * deviation_sums * has_three],
            [2 * factor, has_three],
        ]
    )
    # An infinite maximum gives a rest score of 0 to a person with one response.
    scaled_max = np.where(has_two, rest_sd * max_raw_score, np.inf)
    min_level, max_level = REST_SCORE_LEVELS[0], REST_SCORE_LEVELS[-1]
    levels_per_sd = 1 / (REST_SCORE_LEVELS[1] - REST_SCORE_LEVELS[0])
    sums = np.zeros((4, len(item_means)))
    for persons, items in iterate_tiles(*matrix.scores.shape):
        tile = matrix.scores[persons, items]
        is_answered = (tile >= 0).astype(float)
        deviations = look_up_scores(category_scores[items] - item_means[items, None], tile)
        for coefficient, power in zip(coefficients, (is_answered, deviations, deviations**2), strict=True):
            sums[2:, items] += coefficient[:, persons] @ power
        rest = deviation_sums[persons, None] - deviations
        rest *= is_answered
        rest /= scaled_max[persons, None] - rest_sd * category_scores[items, -1] * is_answered
        sums[0, items] += np.einsum("pi,pi->i", rest, rest)
        sums[1, items] += np.einsum("pi,pi->i", rest, deviations)

        slot_count = slot_rest_sums[items].size
        slot_indices = slots.locate_responses(matrix, persons, items)
        slot_indices = slot_indices + np.arange(0, slot_count, slots.max_slot_count)
        np.maximum(slot_indices, (tile < 0) * slot_count, out=slot_indices)
        _add_to_bins(slot_rest_sums[items], slot_indices, rest)
        levels = ((rest.clip(min_level, max_level) - min_level) * levels_per_sd + 0.5).astype(np.int64)
        _add_to_bins(level_counts[items], slot_indices * len(REST_SCORE_LEVELS) + levels)
    sums[1] += item_means * slot_rest_sums.sum(axis=1)
    return sums
