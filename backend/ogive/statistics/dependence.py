"""Residual correlations between items: locally dependent pairs, and a second dimension."""

from dataclasses import dataclass

import numpy as np

from ogive.statistics.pairs import ItemPairs, PairSums, compute_critical_z

# Chen and Thissen's (1997) bound for Q3, here measured from the replicates' Q3 and not from zero.
_MIN_Q3_EXCESS = 0.2
_MIN_RELATIVE_LOADING = 0.5  # as a proportion of the largest


@dataclass(frozen=True)
class PairStatistics:
    """Values by [pair], NaN where a pair cannot be tested."""

    pairs: ItemPairs
    person_counts: np.ndarray
    q3: np.ndarray
    expected_q3: np.ndarray
    z: np.ndarray
    test_count: int  # includes the pairs that a screen left out

    @property
    def is_dependent(self) -> np.ndarray:
        """Whether Q3 exceeds its expectation significantly and by `_MIN_Q3_EXCESS`."""
        return (self.z > compute_critical_z(self.test_count)) & (self.q3 - self.expected_q3 >= _MIN_Q3_EXCESS)


def assess_pairs(
    observed_sums: PairSums, replicated_sums: PairSums, has_variance: np.ndarray
) -> PairStatistics:
    """Compare the Q3 of all pairs with that of the replicates."""
    observed, replicated = observed_sums.moments, replicated_sums.moments
    pairs = ItemPairs.list_all(len(has_variance))
    q3 = np.where(np.outer(has_variance, has_variance), observed.correlation, np.nan)[pairs]
    expected_q3 = replicated.correlation[pairs]
    z = (q3 - expected_q3) / np.sqrt(observed.variance + replicated.variance)[pairs]
    z[~observed.is_testable[pairs]] = np.nan
    return PairStatistics(pairs, observed.person_counts[pairs], q3, expected_q3, z, np.isfinite(z).sum())


def _normalize_columns(residuals: np.ndarray) -> np.ndarray:
    norms = np.sqrt(np.einsum("...pi,...pi->...i", residuals, residuals))
    return residuals / np.maximum(norms, 1e-6)[..., None, :]


def compute_largest_eigenvalues(residuals: np.ndarray) -> np.ndarray:
    """Return each exam's largest eigenvalue of the correlations of `residuals` [exam, person, item].

    Missing residuals count as zero.
    """
    columns = _normalize_columns(residuals)
    if columns.shape[1] < columns.shape[2]:
        columns = columns.mT
    return np.linalg.eigvalsh(columns.mT @ columns)[:, -1]


def compute_first_loadings(residuals: np.ndarray) -> np.ndarray:
    """Return the first component's loadings of `residuals` [person, item], with the largest positive."""
    columns = _normalize_columns(residuals)
    if len(columns) < columns.shape[1]:
        loadings = np.linalg.eigh(columns @ columns.T).eigenvectors[:, -1] @ columns
    else:
        eigenvalues, eigenvectors = np.linalg.eigh(columns.T @ columns)
        loadings = eigenvectors[:, -1] * np.sqrt(eigenvalues[-1])
    return loadings * np.sign(loadings[np.abs(loadings).argmax()])


def find_component_items(loadings: np.ndarray) -> np.ndarray:
    """Return a mask of the items that make up the component."""
    return loadings >= _MIN_RELATIVE_LOADING * loadings.max()
