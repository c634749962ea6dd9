"""Infit, outfit, and the residuals of observed against predicted scores in bands of ability.

A band holds the persons whose *other* responses imply a similar ability, and their prediction comes from
those responses too. Under the model each band's residual then has mean zero and a known variance, whichever
items a person saw.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, chdtri, ndtr

from ogive.statistics.fit.replicates import (
    ReplicateComparison,
    compare_with_gamma,
    compare_with_replicates,
    compute_gamma_p_values,
)
from ogive.statistics.fit.residuals import FINE_GRID, MAX_BANDS
from ogive.statistics.numerics import divide_or_nan

# Above the RMSD that unmodelled guessing causes, and about the smallest that is visible in a plot.
_MIN_MISFIT_RMSD = 0.06
# False positive rates per exam. Positive curvature is mostly guessing, which is no fault of the item.
_BAND_X2_ALPHA, _NEGATIVE_CURVATURE_ALPHA, _POSITIVE_CURVATURE_ALPHA = 0.02, 0.019, 0.001
_REPLICATED_MAX_QUANTILE = 0.9
_PERSONS_PER_BAND = 25
_MIN_BANDS = 3
_MIN_RESPONSES_FOR_CURVATURE = 150
# Keeps one wrong response, in a band that predicts none, from counting as misfit.
_ADDED_VARIANCE = 0.5


@dataclass(frozen=True)
class ItemSums:
    """The two arrays of `ResidualStatistics` that are sums over persons."""

    square_sums: np.ndarray
    band_sums: np.ndarray

    @property
    def response_counts(self) -> np.ndarray:
        return self.band_sums[0, ..., 0].sum(axis=-1)

    @property
    def infit(self) -> np.ndarray:
        return divide_or_nan(self.square_sums[..., 0], self.square_sums[..., 1])

    @property
    def outfit(self) -> np.ndarray:
        return divide_or_nan(self.square_sums[..., 2], self.response_counts)

    @property
    def rmsd(self) -> np.ndarray:
        person_counts, residuals, variances = np.moveaxis(self.band_sums[0], -1, 0)
        excess = ((residuals**2 - variances) / np.maximum(person_counts, 1)).sum(axis=-1)
        return np.sqrt(divide_or_nan(np.maximum(excess, 0), self.response_counts))

    def compute_band_x2(self, added_variance: np.ndarray) -> np.ndarray:
        """Return [exam, item]: the sum over bands of the squared standardised residuals."""
        _, residuals, variances = np.moveaxis(self.band_sums, -1, 0)
        return (residuals**2 / (variances + added_variance[:, None])).sum(axis=-1)

    def compute_curvature_z(self, added_variance: np.ndarray) -> np.ndarray:
        """Return [exam, item]: z of the outer against the middle bands, which has more power than χ²."""
        person_counts, residuals, variances = np.moveaxis(self.band_sums, -1, 0)
        variances = variances + added_variance[:, None] * (person_counts > 0)
        proportions = divide_or_nan(person_counts, person_counts.sum(axis=-1, keepdims=True))
        quadratic = (np.cumsum(proportions, axis=-1) - proportions / 2 - 0.5) ** 2
        contrast = (
            quadratic - divide_or_nan((quadratic * variances).sum(axis=-1), variances.sum(axis=-1))[..., None]
        )
        return np.nan_to_num(
            divide_or_nan(np.vecdot(contrast, residuals), np.sqrt(np.vecdot(contrast**2, variances)))
        )


@dataclass(frozen=True)
class ItemFitStatistics:
    """Values by item. None or NaN where an item has no variance or no response in the replicates."""

    band_x2: list[ReplicateComparison | None]
    infit: list[ReplicateComparison | None]
    outfit: list[ReplicateComparison | None]
    rmsd: np.ndarray  # as a proportion of the maximum score
    is_misfit: np.ndarray


class NullMoments(NamedTuple):
    """What the model implies for `ItemSums` at known abilities. A pair is the mean and variance by [item]."""

    infit: tuple[np.ndarray, np.ndarray]
    outfit: tuple[np.ndarray, np.ndarray]
    band_cumulants: np.ndarray  # [item, band]: the fourth cumulant of the band's residual


def count_bands(response_counts: np.ndarray) -> np.ndarray:
    return np.clip(response_counts // _PERSONS_PER_BAND, _MIN_BANDS, MAX_BANDS)


def assign_ability_bands(abilities: np.ndarray, response_counts: np.ndarray) -> np.ndarray:
    """Return the band index of each [item, fine node]. An item's bands hold about equally many persons."""
    ranks = np.searchsorted(np.sort(abilities), FINE_GRID) / (len(abilities) + 1)
    return (ranks * count_bands(response_counts)[:, None]).astype(np.int8)


def assess_item_fit(
    max_scores: np.ndarray, has_variance: np.ndarray, observed: ItemSums, replicated: ItemSums
) -> ItemFitStatistics:
    """Compare `observed` with `replicated`, whose exams may hold only a sample of the persons."""
    sampling_fraction = divide_or_nan(replicated.response_counts, observed.response_counts)
    nan_mask = np.where(has_variance & (sampling_fraction > 0), 0, np.nan)
    added_variance = np.full(len(max_scores), _ADDED_VARIANCE)
    replicated_added_variance = _ADDED_VARIANCE * (sampling_fraction + nan_mask)

    band_x2 = observed.compute_band_x2(added_variance)[0] + nan_mask
    replicated_band_x2 = replicated.compute_band_x2(replicated_added_variance)
    band_counts = (observed.band_sums[0, ..., 0] > 0).sum(axis=1)
    is_misfit = _test_chi_square(band_x2, replicated_band_x2, band_counts, _BAND_X2_ALPHA)

    curvature, two_sided_alpha = _compute_curvature(observed, nan_mask)
    replicated_curvature = replicated.compute_curvature_z(replicated_added_variance / 2)
    is_misfit |= _test_chi_square(curvature**2, replicated_curvature**2, 1, two_sided_alpha)

    def shrink_to_full_sample(values: np.ndarray) -> np.ndarray:
        # A mean over more persons varies less, down to the error of the replicates' own mean.
        mean = values.mean(axis=0)
        return mean + (values - mean) * np.sqrt(sampling_fraction + (1 - sampling_fraction) / len(values))

    rmsd = observed.rmsd / max_scores + nan_mask
    return ItemFitStatistics(
        band_x2=compare_with_replicates(band_x2, replicated_band_x2),
        infit=compare_with_replicates(observed.infit[0] + nan_mask, shrink_to_full_sample(replicated.infit)),
        outfit=compare_with_replicates(
            observed.outfit[0] + nan_mask, shrink_to_full_sample(replicated.outfit)
        ),
        rmsd=rmsd,
        is_misfit=is_misfit & (rmsd >= _MIN_MISFIT_RMSD),
    )


def assess_item_fit_by_moments(
    max_scores: np.ndarray, has_variance: np.ndarray, observed: ItemSums, moments: NullMoments
) -> ItemFitStatistics:
    """Compare `observed` with the gamma distributions that have the statistics' null `moments`."""
    nan_mask, test_count = np.where(has_variance, 0, np.nan), max(has_variance.sum(), 1)
    band_x2 = observed.compute_band_x2(np.full(len(max_scores), _ADDED_VARIANCE))[0] + nan_mask
    person_counts, _, variances = np.moveaxis(observed.band_sums[0], -1, 0)
    scales = variances + _ADDED_VARIANCE
    band_moments = (
        (variances / scales).sum(axis=1),
        ((2 * variances**2 + moments.band_cumulants) / scales**2).sum(axis=1),
    )
    level = _BAND_X2_ALPHA / test_count
    is_misfit = compute_gamma_p_values(band_x2, *band_moments) < level
    is_misfit &= chdtrc((person_counts > 0).sum(axis=1), band_x2) < level
    curvature, two_sided_alpha = _compute_curvature(observed, nan_mask)
    is_misfit |= 2 * ndtr(-np.abs(curvature)) < two_sided_alpha / test_count
    rmsd = observed.rmsd / max_scores + nan_mask
    return ItemFitStatistics(
        band_x2=compare_with_gamma(band_x2, *band_moments),
        infit=compare_with_gamma(observed.infit[0] + nan_mask, *moments.infit),
        outfit=compare_with_gamma(observed.outfit[0] + nan_mask, *moments.outfit),
        rmsd=rmsd,
        is_misfit=is_misfit & (rmsd >= _MIN_MISFIT_RMSD),
    )


def _compute_curvature(observed: ItemSums, nan_mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each item's curvature z, NaN with too few responses, and the two-sided level for its sign."""
    curvature = observed.compute_curvature_z(np.full(len(nan_mask), _ADDED_VARIANCE / 2))[0] + nan_mask
    curvature[observed.response_counts < _MIN_RESPONSES_FOR_CURVATURE] = np.nan
    return curvature, 2 * np.where(curvature < 0, _NEGATIVE_CURVATURE_ALPHA, _POSITIVE_CURVATURE_ALPHA)


def _test_chi_square(
    observed: np.ndarray, replicated: np.ndarray, df: np.ndarray | int, alpha: np.ndarray | float
) -> np.ndarray:
    """Return [item]: whether `observed` exceeds both the replicated maxima and χ² at Bonferroni's `alpha`."""
    is_tested = np.isfinite(observed)
    if not is_tested.any():
        return is_tested
    mean = np.maximum(replicated.mean(axis=0), 1e-6)
    maxima = ((replicated - mean) / np.sqrt(mean))[:, is_tested].max(axis=1)
    threshold = mean + np.quantile(maxima, _REPLICATED_MAX_QUANTILE) * np.sqrt(mean)
    return (observed > threshold) & (observed > chdtri(df, alpha / is_tested.sum()))
