"""Finds columns that are computed from other columns."""

from itertools import combinations

import numpy as np

from ogive.importing import thresholds as th
from ogive.importing.detection.profile import Profile


def stack_points(total: Profile, others: list[Profile]) -> tuple[np.ndarray, np.ndarray]:
    """Return `total` [row] and `others` [row, column] in some of the rows where `total` is a number."""
    rows = np.flatnonzero(~np.isnan(total.sample_points))
    rows = rows[:: max(1, len(rows) // th.SUMMED_ROWS)]
    points = np.array([other.sample_points for other in others]).reshape(len(others), len(total.sample))
    return total.sample_points[rows], np.nan_to_num(points[:, rows].T)


def _compute_agreement(points: np.ndarray, sums: np.ndarray, total: np.ndarray) -> np.ndarray:
    """Return the proportion of rows in which each column of `sums` equals `total`, up to rounding."""
    tolerance = th.TOTAL_TOLERANCE + th.ROUNDING_TOLERANCE * np.count_nonzero((points % 0.25).any(axis=0))
    return np.mean(np.abs(sums - total[:, None]) < tolerance, axis=0)


def _list_subsets(count: int) -> np.ndarray:
    """Return masks [subset, column]: all columns first, then runs, and all but one or two."""
    indices, trims = np.arange(count), range(min(count - 1, th.LABEL_COLUMNS))
    masks = [(indices >= left) & (indices < count - right) for left in trims for right in trims]
    if count <= th.SAMPLE_COLUMNS:
        masks += [indices != index for index in indices]
        masks += [*(indices < index for index in indices[2:]), *(indices >= index for index in indices[:-1])]
    if count <= th.SAMPLE_LABELS:
        masks += [(indices != first) & (indices != second) for first, second in combinations(indices, 2)]
    return np.array(masks)


def find_summands(total: Profile, candidates: list[Profile]) -> list[Profile]:
    """Return the `candidates` whose plain or weighted sum is `total`; an empty list if there are none."""
    target, points = stack_points(total, candidates)
    if len(target) < th.MIN_COMPARED_ROWS or len(candidates) <= 1 or len(total.points) < th.MIN_SERIES_LENGTH:
        return []
    masks = _list_subsets(len(candidates))
    agreement = _compute_agreement(points, points @ masks.T, target)
    best = int(np.argmax(agreement))
    # A few addition errors are no reason to exclude a column.
    if agreement[best] < 1 and (agreement[best] - agreement[0]) * len(target) < th.MAX_ADDITION_ERRORS:
        best = 0
    is_summand = masks[best]
    if agreement[best] < th.MIN_TOTAL_AGREEMENT:
        if len(target) < len(candidates) + th.MIN_COMPARED_ROWS:
            return []
        weights = np.linalg.lstsq(points, target)[0]
        if (
            _compute_agreement(points, (points @ weights)[:, None], target)[0] < 1
            or weights.min() < -th.MIN_WEIGHT
        ):
            return []
        is_summand = (weights > th.MIN_WEIGHT) | (points == points[0]).all(axis=0)
    # An item on which nobody scored fits any total.
    return [candidates[index] for index in np.flatnonzero(is_summand | ~points.any(axis=0))]


def is_sum_of_run(total: Profile, others: list[Profile]) -> bool:
    """Return whether `total` is the sum of consecutive `others` that adjoin it or start a series."""
    target, points = stack_points(total, others)
    if len(target) and len(others) >= th.MIN_SERIES_LENGTH and total.maximum:
        # Declared maxima that add up confirm what a few rows cannot.
        errors = [sum(other.maximum or 0 for other in others) - total.maximum, *(points.sum(axis=1) - target)]
        if np.abs(errors).max() < th.MIN_WEIGHT * total.maximum:
            return True
    if len(target) < th.MIN_COMPARED_ROWS or len(total.points) < th.MIN_SERIES_LENGTH:
        return False
    split, is_large = sum(other.index < total.index for other in others), len(target) > th.SMALL_CLASS_SIZE
    starts = {other.prefix: index for index, other in reversed([*enumerate(others)])} if is_large else {}
    runs = [
        points[:, :split][:, ::-1],
        *(points[:, start:] for start in [split, *sorted(starts.values())[: th.MAX_TOTALS]]),
    ]
    agreements = (_compute_agreement(run, run.cumsum(axis=1)[:, 1:], target).max(initial=0) for run in runs)
    return max(agreements) >= (th.NEARLY_ALL if is_large else 1)


def find_topic_totals(columns: list[Profile]) -> list[Profile]:
    """Return the last few `columns` if they are fewer than the others and partition their points."""
    if columns[-1].weight <= min(column.weight for column in columns):
        return []
    sums = stack_points(columns[-1], columns)[1].cumsum(axis=1)
    for count in range(2, min(th.MAX_TOTALS, (len(columns) - 1) // 2) + 1):
        total, is_used = sums[:, -count - 1], all(column.max_points for column in columns[-count:])
        is_varied = len(total) >= th.MIN_STATISTIC_ROWS and len(set(total)) >= th.MIN_SERIES_LENGTH
        if is_used and is_varied and np.allclose(sums[:, -1], 2 * total):
            return columns[-count:]
    return []


def find_unnamed_totals(candidates: list[Profile]) -> list[Profile]:
    """Return the `candidates` that are sums of others."""
    columns = [profile for profile in candidates if profile.holds_points or profile.key]
    if len(columns) < th.MIN_SERIES_LENGTH:
        return []
    usual_weight = float(np.median([profile.weight for profile in columns]))
    heavy = sorted((p for p in columns if p.weight > usual_weight and not p.key), key=lambda p: p.weight)
    # In a small class or a large item bank, an item equals the sum of two others by chance.
    is_risky = len(columns[0].column) < th.SMALL_CLASS_SIZE or len(columns) > th.SAMPLE_COLUMNS
    totals: list[Profile] = []
    for profile in heavy[-th.MAX_TOTALS :]:
        lower = [other for other in columns if other.weight < profile.weight and other not in totals]
        is_in_series = profile.stem is not None and sum(other.stem == profile.stem for other in lower) > 1
        is_heaviest = profile in heavy[-3:] and profile.weight >= 2 * usual_weight
        is_grand_total = is_heaviest and len(find_summands(profile, lower)) > max(2, (len(lower) - 1) / 2)
        if is_grand_total or (not (is_risky and is_in_series) and is_sum_of_run(profile, lower)):
            totals.append(profile)
    return totals + find_topic_totals([profile for profile in columns if profile not in totals])


def is_monotonic_in_total(column: Profile, items: list[Profile]) -> bool:
    """Return whether `column` is monotonic in the sum of `items`, as a percentage or a rank is."""
    values, points = stack_points(column, items)
    if len(values) < th.MIN_MONOTONIC_ROWS or len(column.points) <= 1 or not items:
        return False
    return any(
        np.all(np.diff(signed[np.lexsort((signed, points.sum(axis=1)))]) >= 0) for signed in (values, -values)
    )


def compute_correlation(column: Profile, items: list[Profile]) -> float:
    """Return the correlation of `column` with the sum of `items`; 0 if there are too few rows to tell."""
    values, points = stack_points(column, items[: th.SAMPLE_COLUMNS])
    is_defined = len(values) >= th.SMALL_CLASS_SIZE and np.ptp(values) and np.ptp(points.sum(axis=1))
    return np.corrcoef(values, points.sum(axis=1))[0, 1] if is_defined else 0
