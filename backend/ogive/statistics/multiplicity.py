"""Correction of p-values for multiple comparisons."""

import numpy as np

SIGNIFICANCE_LEVEL = 0.05


def adjust_p_values(p_values: np.ndarray) -> np.ndarray:
    """Return the Benjamini-Hochberg adjustment of a vector. NaN entries stay NaN and count as no test."""
    test_count = np.count_nonzero(~np.isnan(p_values))
    order = np.argsort(p_values)[:test_count]
    scaled = p_values[order] * test_count / np.arange(1, test_count + 1)
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return adjusted
