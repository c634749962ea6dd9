"""Small numerical helpers for statistics that the data may leave undefined."""

import numpy as np
from numpy.typing import ArrayLike


def divide_or_nan(numerator: ArrayLike, denominator: ArrayLike, min_denominator: float = 1e-12) -> np.ndarray:
    """Return the quotient, or NaN where `denominator` is at most `min_denominator`."""
    return np.divide(numerator, np.where(np.greater(denominator, min_denominator), denominator, np.nan))


def correlate_from_sums(
    count: np.ndarray,
    sum_x: np.ndarray,
    sum_y: np.ndarray,
    sum_xx: np.ndarray,
    sum_yy: np.ndarray,
    sum_xy: np.ndarray,
) -> np.ndarray:
    """Return Pearson's correlation from sums and sums of products; NaN if a variable is constant."""
    scatter_x, scatter_y = count * sum_xx - sum_x * sum_x, count * sum_yy - sum_y * sum_y
    has_variance = (scatter_x > 1e-6 * count * sum_xx + 1e-18) & (scatter_y > 1e-6 * count * sum_yy + 1e-18)
    return np.clip(
        (count * sum_xy - sum_x * sum_y) / np.sqrt(np.where(has_variance, scatter_x * scatter_y, np.nan)),
        -1,
        1,
    )


def round_or_none(value: float | np.ndarray, digits: int = 6) -> float | None:
    """Return `value` rounded to `digits` decimals, or None if it is not finite."""
    return round(float(value), digits) if np.isfinite(value) else None


def round_to_list(values: np.ndarray, digits: int = 6) -> list:
    """Return `values` as nested lists, rounded to `digits` decimals and with None where not finite."""
    return np.where(np.isfinite(values), np.round(values, digits).astype(object), np.array(None)).tolist()
