"""Posterior predictive checks of one fit.

Every statistic is computed at the posterior means of the item parameters, for the observed data and for each
replicate alike, so its bias on a short test is the same in both.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ogive.irt.models.parameters import ModelParameters
from ogive.statistics import dependence
from ogive.statistics.dependence import PairStatistics
from ogive.statistics.fit.evaluator import FitStatisticEvaluator, ObservedResponses
from ogive.statistics.fit.item_fit import ItemFitStatistics, ItemSums, assess_item_fit
from ogive.statistics.fit.replicates import (
    MAX_REPLICATES,
    MIN_REPLICATES,
    ReplicateComparison,
    ReplicationDesign,
    choose_sample_size,
    compare_with_replicates,
    simulate_replicates,
)
from ogive.statistics.pairs import PairSums

_UNUSUAL_PROPORTION = 0.01
_MAX_UNUSUAL_LZ_STAR = -2
_MIN_EIGENVALUE_EXCESS = 0.5
_MIN_EIGENVALUE_Z = 3
_MIN_ITEMS_IN_DIMENSION = 4
_THOROUGH_RESPONSE_BUDGET = 1_000_000
_MAX_REPLICATED_PERSON_FITS = 20_000
_PAIR_OPERATION_BUDGET = 10_000_000_000
_MIN_PAIR_REPLICATES = 15
_ADDED_BIN_COUNT = 0.5  # keeps the χ² distance finite in an empty bin


class ResidualComponent(NamedTuple):
    """The first principal component of the residuals."""

    eigenvalue: ReplicateComparison
    loadings: np.ndarray  # [item]
    is_second_dimension: bool


@dataclass(frozen=True)
class PredictiveCheck:
    """The statistics of one fit. `sampled` persons are those that each replicate simulates."""

    items: ItemFitStatistics
    pairs: PairStatistics
    component: ResidualComponent | None
    person_fit: np.ndarray  # [person]: lz*
    is_unusual: np.ndarray  # [person]
    max_raw_scores: np.ndarray  # [sampled person]
    raw_scores: np.ndarray  # [sampled person]
    replicated_raw_scores: np.ndarray  # [replicate, sampled person]
    ability_sds: np.ndarray  # [person]; on a long exam, without the uncertainty of the scale


def run_predictive_check(
    evaluator: FitStatisticEvaluator,
    posterior: ModelParameters,
    ability_means: np.ndarray,
    ability_sds: np.ndarray,
    rng: np.random.Generator,
    thorough: bool,
    threads: int,
) -> PredictiveCheck:
    """Compare the statistics of `evaluator.responses` with those of replicates drawn from `posterior`.

    `ability_means` and `ability_sds` are [person]. If not `thorough`, use only `MIN_REPLICATES` replicates.
    """
    responses = evaluator.responses
    observed_sums, observed_pair_sums, person_fit = evaluator.compute_observed_statistics(threads)

    design = _sample_design(responses, ability_means, ability_sds, rng)
    affordable_count = thorough * _THOROUGH_RESPONSE_BUDGET // np.count_nonzero(design.scores >= 0)
    draws = posterior.thin(int(np.clip(affordable_count, MIN_REPLICATES, MAX_REPLICATES)))

    replicated_pair_sums = PairSums(responses.scores.shape[1])
    score_blocks = simulate_replicates(draws, design, evaluator.nodes, rng)
    statistic_blocks = _evaluate_replicates(evaluator, design, score_blocks, replicated_pair_sums)
    square_sums, band_sums, replicated_raw_scores, eigenvalues, replicated_person_fit = map(
        np.concatenate, zip(*statistic_blocks, strict=True)
    )

    # lz* is skewed on a short test, so the threshold for an unusual pattern comes from the replicates too.
    threshold = -np.inf
    if len(replicated_person_fit):
        threshold = min(np.quantile(replicated_person_fit, _UNUSUAL_PROPORTION), _MAX_UNUSUAL_LZ_STAR)
    replicated_sums = ItemSums(square_sums, band_sums)
    return PredictiveCheck(
        items=assess_item_fit(evaluator.max_scores, responses.has_variance, observed_sums, replicated_sums),
        pairs=dependence.assess_pairs(observed_pair_sums, replicated_pair_sums, responses.has_variance),
        component=_assess_dimensionality(evaluator, design, eigenvalues),
        person_fit=person_fit,
        is_unusual=person_fit < threshold,
        max_raw_scores=(design.scores >= 0) @ evaluator.max_scores,
        raw_scores=_sum_raw_scores(design.scores),
        replicated_raw_scores=replicated_raw_scores,
        ability_sds=ability_sds,
    )


def compute_histogram_p_value(observed_counts: np.ndarray, replicated_counts: np.ndarray) -> float:
    """Return the predictive p-value of `observed_counts` [bin], given `replicated_counts` [exam, bin]."""
    counts = np.vstack([observed_counts, replicated_counts])
    # The mean includes the observed counts, so that all distances are exchangeable.
    mean_counts = counts.mean(axis=0)
    distances = ((counts - mean_counts) ** 2 / (mean_counts + _ADDED_BIN_COUNT)).sum(axis=1)
    return np.mean(distances >= distances[0])


def _sample_design(
    responses: ObservedResponses, ability_means: np.ndarray, ability_sds: np.ndarray, rng: np.random.Generator
) -> ReplicationDesign:
    person_count, item_count = responses.scores.shape
    sample_size = choose_sample_size(person_count, responses.response_counts.sum(), item_count)
    indices = np.sort(rng.choice(person_count, sample_size, replace=False))
    ability_moments = None if responses.is_complete else (ability_means[indices], ability_sds[indices])
    return ReplicationDesign(responses.scores[indices], responses.groups[indices], ability_moments)


def _evaluate_replicates(
    evaluator: FitStatisticEvaluator,
    design: ReplicationDesign,
    score_blocks: Iterator[np.ndarray],
    pair_sums: PairSums,
) -> Iterator[tuple[np.ndarray, ...]]:
    """Yield each block's square sums, band sums, raw scores, eigenvalues and lz*, and add to `pair_sums`."""
    remaining_person_fits = _MAX_REPLICATED_PERSON_FITS
    # The cost of pair statistics is quadratic in the item count, so a large bank uses fewer replicates.
    operations_per_replicate = design.scores.size * design.scores.shape[1]
    remaining_pair_replicates = max(_PAIR_OPERATION_BUDGET // operations_per_replicate, _MIN_PAIR_REPLICATES)
    for scores in score_blocks:
        statistics = evaluator.compute_residual_statistics(scores, design.groups)
        eigenvalues = np.empty(0)
        if remaining_pair_replicates > 0:
            pair_sums.add(statistics.residuals, scores)
            residuals = _mask_constant_items(evaluator.responses, statistics.residuals)
            eigenvalues = dependence.compute_largest_eigenvalues(residuals)
            remaining_pair_replicates -= len(scores)
        patterns = scores.reshape(-1, scores.shape[2])[:remaining_person_fits]
        person_fit = evaluator.person_fit.compute_lz_star(patterns, statistics.abilities.ravel())
        remaining_person_fits -= len(patterns)
        yield (
            statistics.square_sums,
            statistics.band_sums,
            _sum_raw_scores(scores),
            eigenvalues,
            person_fit[np.isfinite(person_fit)],
        )


def _mask_constant_items(responses: ObservedResponses, residuals: np.ndarray) -> np.ndarray:
    return residuals if responses.has_variance.all() else residuals * responses.has_variance


def _sum_raw_scores(scores: np.ndarray) -> np.ndarray:
    return np.einsum("...i->...", np.maximum(scores, 0), dtype=np.int32)


def _assess_dimensionality(
    evaluator: FitStatisticEvaluator, design: ReplicationDesign, replicated_eigenvalues: np.ndarray
) -> ResidualComponent | None:
    if evaluator.responses.has_variance.sum() < _MIN_ITEMS_IN_DIMENSION:
        return None
    residuals = evaluator.compute_residual_statistics(design.scores[None], design.groups).residuals[0]
    residuals = _mask_constant_items(evaluator.responses, residuals)
    loadings = dependence.compute_first_loadings(residuals).astype(float)
    return assess_component(loadings, replicated_eigenvalues, _MIN_EIGENVALUE_EXCESS)


def assess_component(
    loadings: np.ndarray, replicated_eigenvalues: np.ndarray, min_excess: float
) -> ResidualComponent | None:
    """Take the component as a second dimension if it exceeds the replicates' clearly, and by `min_excess`."""
    eigenvalue = (loadings**2).sum()
    [comparison] = compare_with_replicates(np.array([eigenvalue]), replicated_eigenvalues[:, None])
    if comparison is None:
        return None
    # A dependent pair or triple also makes a component, and has a finding of its own.
    has_enough_items = dependence.find_component_items(loadings).sum() >= _MIN_ITEMS_IN_DIMENSION
    min_excess = max(min_excess, _MIN_EIGENVALUE_Z * replicated_eigenvalues.std())
    is_second_dimension = bool(eigenvalue - comparison.expected > min_excess and has_enough_items)
    return ResidualComponent(comparison, loadings, is_second_dimension)
