"""S-X² (Orlando and Thissen 2000; Kang and Chen 2008 for polytomous items), for complete data."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from ogive.irt.kernels.compilation import jit

# Cells are pooled until each expects this many persons, which is also mirt's default.
_MIN_EXPECTED_COUNT = 1.0
_NEGLIGIBLE_PROBABILITY = 1e-40


class ChiSquareTest(NamedTuple):
    statistic: float
    df: int
    p_value: float


def compute_s_x2_tests(
    scores: np.ndarray,
    probabilities: np.ndarray,
    node_weights: np.ndarray,
    max_scores: np.ndarray,
    parameter_counts: list[int],
) -> list[ChiSquareTest | None]:
    """Return each item's test, or None where it has no degrees of freedom.

    `probabilities` is [item, category, node], and `parameter_counts` counts each item's estimated parameters.
    """
    probabilities_by_node = np.ascontiguousarray(probabilities.transpose(2, 0, 1))
    initial = np.zeros((len(node_weights), max_scores.sum() + 1))
    initial[:, 0] = node_weights

    def iterate_leave_one_out(rest_distribution: np.ndarray, start: int, stop: int) -> Iterator[np.ndarray]:
        # By bisection, each of the J items is convolved log J times instead of J times.
        if stop - start == 1:
            yield rest_distribution
            return
        middle = (start + stop) // 2
        yield from iterate_leave_one_out(
            convolve_items(rest_distribution, probabilities_by_node, max_scores, middle, stop), start, middle
        )
        yield from iterate_leave_one_out(
            convolve_items(rest_distribution, probabilities_by_node, max_scores, start, middle), middle, stop
        )

    observed = _count_by_score(scores, max_scores.sum(), max_scores.max())
    tests = []
    for item, rest_distribution in enumerate(iterate_leave_one_out(initial, 0, len(max_scores))):
        joint = probabilities[item, : max_scores[item] + 1] @ rest_distribution
        statistic, free_cell_count = _compute_pooled_chi_square(observed[:, item], joint)
        df = free_cell_count - parameter_counts[item]
        tests.append(ChiSquareTest(statistic, df, chdtrc(df, statistic)) if df > 0 else None)
    return tests


@jit(nogil=True)
def _count_by_score(scores: np.ndarray, max_raw_score: int, max_score: int) -> np.ndarray:
    """Return the number of persons by [raw score, item, category]."""
    counts = np.zeros((max_raw_score + 1, scores.shape[1], max_score + 1))
    for row in scores:
        raw_score = 0
        for score in row:
            raw_score += score
        for item in range(len(row)):
            counts[raw_score, item, row[item]] += 1
    return counts


@jit(nogil=True, fastmath=True)
def convolve_items(
    distribution: np.ndarray, probabilities_by_node: np.ndarray, max_scores: np.ndarray, start: int, stop: int
) -> np.ndarray:
    """Add the items from `start` to `stop` to `distribution` [node, raw score] (Lord and Wingersky)."""
    updated = np.zeros(distribution.shape)
    current, following = np.empty(distribution.shape[1]), np.empty(distribution.shape[1])
    for node in range(len(distribution)):
        low, high = 0, distribution.shape[1]
        for score in range(high):
            current[score] = distribution[node, score]
        for item in range(start, stop):
            while low < high and current[low] < _NEGLIGIBLE_PROBABILITY:
                low += 1
            while high > low and current[high - 1] < _NEGLIGIBLE_PROBABILITY:
                high -= 1
            if low == high:
                break
            following[low : high + max_scores[item]] = 0
            source = current[low:high]
            for category in range(max_scores[item] + 1):
                probability, target = probabilities_by_node[node, item, category], following[low + category :]
                for score in range(len(source)):
                    target[score] += probability * source[score]
            current, following, high = following, current, high + max_scores[item]
        for score in range(low, high):
            updated[node, score] = current[score]
    return updated


@jit(nogil=True, error_model="numpy")
def _compute_pooled_chi_square(counts: np.ndarray, joint: np.ndarray) -> tuple[float, int]:
    """Return χ² and the number of free cells.

    `counts` is [raw score, category], and `joint` is the probability of [category, score on the other items].
    """
    category_count, max_raw_score = len(joint), len(counts) - 1
    table = np.zeros((max_raw_score + 1, category_count, 2))  # observed, expected
    person_counts = np.zeros(max_raw_score + 1)
    row_count = 0
    for raw_score in range(1, max_raw_score):
        person_count = probability = 0.0
        for category in range(min(category_count, raw_score + 1)):
            person_count += counts[raw_score, category]
            probability += joint[category, raw_score - category]
        if probability > 0:
            person_counts[row_count] += person_count
            for category in range(min(category_count, raw_score + 1)):
                table[row_count, category, 0] += counts[raw_score, category]
                table[row_count, category, 1] += (
                    person_count * joint[category, raw_score - category] / probability
                )
        # The lowest and highest scores rule some categories out, so they are pooled with adjacent scores.
        if person_counts[row_count] > 1 and (
            category_count - 1 <= raw_score <= max_raw_score - category_count
            or raw_score == max_raw_score - 1
        ):
            row_count += 1
    if row_count and person_counts[row_count]:
        _pool_rows(table, person_counts, row_count - 1, row_count)
    for row in range(row_count):
        _pool_categories(table[row])

    kept_count = 0
    for row in range(row_count):
        _pool_rows(table, person_counts, kept_count, row)
        while (
            kept_count
            and _is_sparse(table[kept_count])
            and (row == row_count - 1 or person_counts[kept_count - 1] <= person_counts[row + 1])
        ):
            _pool_rows(table, person_counts, kept_count - 1, kept_count)
            kept_count -= 1
        kept_count += row == row_count - 1 or not _is_sparse(table[kept_count])

    statistic, cell_count = 0.0, 0
    for row in range(kept_count):
        for category in range(category_count):
            observed, expected = table[row, category, 0], table[row, category, 1]
            if expected > 0:
                statistic += (observed - expected) ** 2 / expected
                cell_count += 1
    return statistic, cell_count - kept_count


@jit()
def _pool_rows(table: np.ndarray, person_counts: np.ndarray, target: int, source: int) -> None:
    if target != source:
        person_counts[target], person_counts[source] = person_counts[target] + person_counts[source], 0
        for category in range(table.shape[1]):
            for kind in range(2):
                table[target, category, kind] += table[source, category, kind]
                table[source, category, kind] = 0


@jit()
def _is_sparse(cells: np.ndarray) -> bool:
    sparse = False
    for category in range(len(cells)):
        sparse |= 0 < cells[category, 1] < _MIN_EXPECTED_COUNT
    return sparse


@jit()
def _pool_categories(cells: np.ndarray) -> None:
    """Merge each sparse category into its rarer neighbour, down to two, and shift the rest left."""
    for category_count in range(len(cells), 2, -1):
        rarest = 0
        for category in range(category_count):
            if cells[category, 1] <= cells[rarest, 1]:
                rarest = category
        if cells[rarest, 1] >= _MIN_EXPECTED_COUNT:
            return
        merges_left = rarest == category_count - 1 or (
            rarest > 0 and cells[rarest - 1, 1] <= cells[rarest + 1, 1]
        )
        left = rarest - merges_left
        for kind in range(2):
            cells[left, kind] += cells[left + 1, kind]
            for category in range(left + 1, category_count - 1):
                cells[category, kind] = cells[category + 1, kind]
            cells[category_count - 1, kind] = 0
