"""Maps points to the ordered categories that the models use."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ogive.importing import thresholds as th
from ogive.schemas.scoring_rules import ItemRules

# `Item.marks` are stored to four decimals. Restoring thirds and sixths makes equal totals tie.
_DENOMINATOR, _STORAGE_TOLERANCE = 720, 5.1e-5


@dataclass(frozen=True)
class Scale:
    points: np.ndarray  # [category], ascending; the last is full credit
    tolerance: float  # as in `ItemRules`
    is_banded: bool = False

    @classmethod
    def from_rules(cls, rules: ItemRules) -> Self:
        return cls(np.array(rules.category_points), rules.tolerance, rules.is_banded)

    def categorize(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the highest category that each of `points` reaches, and its excess over that category."""
        categories = np.maximum(np.searchsorted(self.points, points + self.tolerance, side="right") - 1, 0)
        excess = points - restore_fractions(self.points.round(4))[categories]
        min_excess = th.EPSILON if self.is_banded else self.tolerance
        return categories, np.where(np.abs(excess) > min_excess, excess, 0)

    def get_rule_fields(self, weight: float = 1) -> dict[str, object]:
        """Return the fields of `ItemRules` that store this scale, multiplied by `weight`."""
        points, tolerance = (self.points * weight).tolist(), self.tolerance * weight
        return {"category_points": points, "tolerance": tolerance, "is_banded": self.is_banded}


def restore_fractions(points: np.ndarray) -> np.ndarray:
    """Undo the rounding of simple fractions in `points` to four decimals."""
    fractions = np.round(points * _DENOMINATOR) / _DENOMINATOR
    return np.where(np.abs(fractions - points) < _STORAGE_TOLERANCE, fractions, points)


def compute_tolerance(max_points: float) -> float:
    return min(th.POINTS_TOLERANCE, max_points / 50)


def build_scale(observed: np.ndarray, min_points: float, max_points: float) -> Scale:
    """Return equal steps if half of them are `observed`, else the observed points, or bands if too many."""
    tolerance = compute_tolerance(max_points)
    remaining = partial = np.unique(observed[observed < max_points - tolerance])
    reached: list[float] = []
    while len(remaining) and len(reached) < th.MAX_CATEGORIES:
        reached.append(remaining[0])
        remaining = remaining[remaining - reached[-1] > tolerance]
    for step_count in range(max(len(reached), 1), min(2 * len(reached) + 2, th.MAX_CATEGORIES)):
        grid = np.linspace(min_points, max_points, step_count + 1)
        if np.all(np.abs(grid - np.array(reached)[:, None]).min(axis=1) <= tolerance):
            return Scale(grid, tolerance)
    # Points with many decimals are measurements: no two are the same step, and no export rounded them.
    is_continuous = np.count_nonzero(partial.round(2) != partial) >= th.MAX_CATEGORIES
    if len(reached) < th.MAX_CATEGORIES and not is_continuous:
        return Scale(np.append(reached, max_points), tolerance)
    edges = np.linspace(min_points, max_points, th.BAND_COUNT + 1)
    bands = Scale(edges, th.EPSILON if is_continuous and max_points == 1 else tolerance)
    reached_edges = edges[np.unique(bands.categorize(observed)[0])]
    return Scale(np.union1d(reached_edges, max_points), bands.tolerance, is_banded=True)
