"""The checks of one fit on a long exam, in time and memory that are linear in the cells.

They condition on one draw of each person's ability. Responses are then independent, so the item statistics
have known means and variances and need no replicates, and no grid has to resolve a narrow posterior.
"""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple, Self

import numpy as np

from ogive.irt.models.parameters import ModelParameters
from ogive.statistics import dependence
from ogive.statistics.blocks import iterate_row_blocks
from ogive.statistics.dependence import PairStatistics
from ogive.statistics.fit.evaluator import ObservedResponses
from ogive.statistics.fit.item_fit import ItemSums, NullMoments, assess_item_fit_by_moments, count_bands
from ogive.statistics.fit.long_person_fit import (
    NODE_SPACING,
    align_draws,
    build_nodes,
    compare_within_class,
    compute_long_person_fit,
)
from ogive.statistics.fit.predictive_checks import PredictiveCheck, ResidualComponent, assess_component
from ogive.statistics.fit.replicates import choose_sample_size
from ogive.statistics.fit.residuals import MAX_BANDS, MIN_VARIANCE
from ogive.statistics.numerics import divide_or_nan
from ogive.statistics.pairs import ItemPairs, compute_pair_moments

DRAW_COUNT = 4
_SCORE_REPLICATES, _EIGENVALUE_REPLICATES = 100, 15
_MIN_ABILITY_RANGE = 4  # of the tables, on either side of 0
# The eigenvalue's sample of persons has about this many cells, within these numbers of persons.
_EIGENVALUE_CELLS, _MIN_EIGENVALUE_PERSONS, _MAX_EIGENVALUE_PERSONS = 2_000_000, 200, 600
# A second dimension must add this much per item, which a tenth of the items on a related skill does,
# and this proportion to the expected eigenvalue.
_MIN_EXCESS_PER_ITEM, _MIN_RELATIVE_EXCESS = 0.003, 0.15
# Of the polynomial in ability that is projected out of each item's residuals.
_MAX_CURVE_DEGREE, _PERSONS_PER_DEGREE = 4, 8
_CELLS_PER_BLOCK = 100_000


class _ScoreMoments(NamedTuple):
    """The moments of each item's score by [item, node], in float32."""

    mean: np.ndarray
    variance: np.ndarray
    square_variance: np.ndarray  # the variance of the squared residual

    @classmethod
    def tabulate(cls, parameters: ModelParameters, nodes: np.ndarray) -> Self:
        moments = np.empty((3, len(parameters.category_counts), len(nodes)), np.float32)
        for items, probabilities in _iterate_probabilities(parameters, nodes):
            categories = np.arange(probabilities.shape[1], dtype=np.float32)[:, None]
            mean = (probabilities * categories).sum(axis=1)
            squares = (categories - mean[:, None]) ** 2
            variance = (probabilities * squares).sum(axis=1)
            moments[:, items] = (
                mean,
                variance,
                (probabilities * (squares - variance[:, None]) ** 2).sum(axis=1),
            )
        return cls(*moments)


class _NodePositions(NamedTuple):
    """Each person's ability, as the node below it and the fraction of the way to the next."""

    indices: np.ndarray
    fractions: np.ndarray

    @classmethod
    def locate(cls, abilities: np.ndarray, nodes: np.ndarray) -> Self:
        positions = np.clip((abilities - nodes[0]) / NODE_SPACING, 0, len(nodes) - 1.001)
        return cls(positions.astype(np.int64), (positions % 1).astype(np.float32))

    def interpolate(self, table: np.ndarray) -> np.ndarray:
        """Map [..., node] to [..., person]."""
        values = np.diff(table).take(self.indices, axis=-1, mode="clip")
        values *= self.fractions
        values += table.take(self.indices, axis=-1, mode="clip")
        return values


def run_long_exam_check(
    responses: ObservedResponses,
    posterior_mean: ModelParameters,
    draws: ModelParameters,
    ability_moments: tuple[np.ndarray, np.ndarray],
    pairs: ItemPairs,
    rng: np.random.Generator,
) -> PredictiveCheck:
    """Check a fit, given `DRAW_COUNT` of its `draws` and the posterior mean and SD of each ability.

    Q3 is computed for `pairs` only, and tested as if for all.
    """
    scores, (ability_means, ability_sds) = np.ascontiguousarray(responses.scores.T), ability_moments
    draws = align_draws(draws, posterior_mean)
    person_fit = compute_long_person_fit(draws, scores, ability_means, were_fitted=True)
    lz_star, is_unusual = compare_within_class(person_fit.lz_star)
    # The SD given the items leaves out the uncertainty of the scale, which the items share.
    ability_sds = np.minimum(ability_sds, (1 + person_fit.information) ** -0.5)
    abilities = rng.normal(ability_means, ability_sds)
    nodes = build_nodes(min(abilities.min(), -_MIN_ABILITY_RANGE), max(abilities.max(), _MIN_ABILITY_RANGE))
    moments, positions = (
        _ScoreMoments.tabulate(posterior_mean, nodes),
        _NodePositions.locate(abilities, nodes),
    )
    item_sums, null_moments, total_moments = _sum_residuals(scores, responses, moments, positions, abilities)

    max_scores = posterior_mean.category_counts - 1
    sample_size = choose_sample_size(len(abilities), responses.response_counts.sum(), len(scores))
    sample = rng.choice(len(abilities), sample_size, replace=False)
    sampled_scores = responses.scores[sample]
    max_raw_scores = np.einsum("pi,i->p", sampled_scores >= 0, max_scores)
    if responses.is_complete:
        groups = np.tile(responses.groups[sample], _SCORE_REPLICATES)
        new_abilities = posterior_mean.latent.sample(posterior_mean.arrays, groups, rng).reshape(
            -1, sample_size
        )
        test_moments = (responses.response_counts > 0).astype(np.float32) @ np.stack(moments[:2])
        total_mean, total_variance = _NodePositions.locate(new_abilities, nodes).interpolate(test_moments)
    else:
        total_mean, total_variance = total_moments[:, sample]
    # A sum over so many items is close to normal.
    replicated_totals = rng.normal(total_mean, np.sqrt(total_variance), (_SCORE_REPLICATES, sample_size))

    eigenvalue_size = np.clip(
        _EIGENVALUE_CELLS // len(scores), _MIN_EIGENVALUE_PERSONS, _MAX_EIGENVALUE_PERSONS
    )
    return PredictiveCheck(
        items=assess_item_fit_by_moments(max_scores, responses.has_variance, item_sums, null_moments),
        pairs=_assess_pairs(scores, responses.has_variance, pairs, moments, positions),
        component=_assess_dimensionality(
            np.where(responses.has_variance, sampled_scores[:eigenvalue_size], -1).T,
            draws.thin(1),
            abilities[sample[:eigenvalue_size]],
            nodes,
            rng,
        ),
        person_fit=lz_star,
        is_unusual=is_unusual,
        max_raw_scores=max_raw_scores,
        raw_scores=np.maximum(sampled_scores, 0).sum(axis=1),
        replicated_raw_scores=np.rint(replicated_totals).clip(0, max_raw_scores),
        ability_sds=ability_sds,
    )


def _iterate_probabilities(
    parameters: ModelParameters, nodes: np.ndarray
) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield slices of items with their probabilities [item, category, node] under the first draw."""
    for items in iterate_row_blocks(len(parameters.category_counts), len(nodes)):
        yield items, parameters.select_items(items).compute_probabilities(nodes)[0].astype(np.float32)


def _sum_residuals(
    scores: np.ndarray,
    responses: ObservedResponses,
    moments: _ScoreMoments,
    positions: _NodePositions,
    abilities: np.ndarray,
) -> tuple[ItemSums, NullMoments, np.ndarray]:
    """Return the item sums of `scores` [item, person], their moments, and those of each person's total."""
    item_count, person_count = scores.shape
    order = np.argsort(abilities)
    positions = _NodePositions(positions.indices[order], positions.fractions[order])
    band_counts = count_bands(responses.response_counts).clip(max=person_count)
    band_sums, item_sums = np.zeros((4, item_count, MAX_BANDS)), np.zeros((8, item_count))
    total_moments = np.zeros((2, person_count))
    for band_count in np.unique(band_counts):
        band_starts = np.arange(band_count) * person_count // band_count
        similar_items = np.flatnonzero(band_counts == band_count)
        for block in iterate_row_blocks(len(similar_items), person_count, _CELLS_PER_BLOCK):
            items = similar_items[block]
            block_scores = scores[items].take(order, axis=1)
            is_answered = (block_scores >= 0).astype(np.float32)
            mean, variance, square_variance = (
                positions.interpolate(table[items]) * is_answered for table in moments
            )
            residuals = np.maximum(block_scores, 0) - mean
            for index, values in enumerate(
                (is_answered, residuals, variance, square_variance - 2 * variance**2)
            ):
                band_sums[index, items, :band_count] = np.add.reduceat(values, band_starts, axis=1)
            floored = np.maximum(variance, np.float32(MIN_VARIANCE))
            weights, squares = 1 / floored, residuals**2
            factors = [(squares, is_answered), (floored, is_answered), (squares, weights)]
            factors += [(variance, is_answered), (square_variance, is_answered)]
            factors += [(variance, weights), (square_variance, weights**2), (is_answered, is_answered)]
            item_sums[:, items] = [np.vecdot(left, right) for left, right in factors]
            total_moments += mean.sum(axis=0), variance.sum(axis=0)
    infit_scale, outfit_scale = divide_or_nan(1, item_sums[[1, 7]])
    null_moments = NullMoments(
        infit=(item_sums[3] * infit_scale, item_sums[4] * infit_scale**2),
        outfit=(item_sums[5] * outfit_scale, item_sums[6] * outfit_scale**2),
        band_cumulants=band_sums[3],
    )
    sums = ItemSums(item_sums[:3].T[None], np.moveaxis(band_sums[:3], 0, 2)[None])
    return sums, null_moments, total_moments[:, np.argsort(order)]


def _assess_pairs(
    scores: np.ndarray,
    has_variance: np.ndarray,
    pairs: ItemPairs,
    moments: _ScoreMoments,
    positions: _NodePositions,
) -> PairStatistics:
    pairs = pairs.select(has_variance[pairs.later] & has_variance[pairs.earlier])
    observed = compute_pair_moments(
        pairs, scores, lambda items: scores[items] - positions.interpolate(moments.mean[items])
    )
    q3 = observed.correlation
    z = np.where(observed.is_testable, q3 / np.sqrt(observed.variance), np.nan)
    return PairStatistics(
        pairs, observed.person_counts, q3, np.zeros(len(q3)), z, comb(int(has_variance.sum()), 2)
    )


def _assess_dimensionality(
    scores: np.ndarray,
    draw: ModelParameters,
    abilities: np.ndarray,
    nodes: np.ndarray,
    rng: np.random.Generator,
) -> ResidualComponent | None:
    """Compare the residuals of `scores` [item, person] under one posterior `draw` with its replicates'."""
    if not (is_answered := scores >= 0).any():
        return None
    positions = _NodePositions.locate(abilities, nodes)
    degree = min(_MAX_CURVE_DEGREE, len(abilities) // _PERSONS_PER_DEGREE)
    basis = np.linalg.qr(np.vander(np.tanh(abilities / 2), degree + 1)).Q.astype(np.float32)

    def isolate_covariation(residuals: np.ndarray) -> np.ndarray:
        """Return [person, item] without what is no dimension: curves' misfit, and one person's variance."""
        residuals -= residuals @ basis @ basis.T * is_answered
        residuals /= np.sqrt(np.maximum(np.einsum("ip,ip->p", residuals, residuals), 1e-12))
        return residuals.T

    # [step, item, person]: the probability of a higher score, and 0 where missing.
    exceedance = np.zeros((draw.category_counts.max() - 1, *scores.shape), np.float32)
    for items, probabilities in _iterate_probabilities(draw, nodes):
        upper_tail = np.zeros_like(probabilities[:, 0])
        for step in reversed(range(probabilities.shape[1] - 1)):
            upper_tail += probabilities[:, step + 1]
            exceedance[step, items] = positions.interpolate(upper_tail) * is_answered[items]
    mean, eigenvalues = exceedance.sum(axis=0), np.empty(_EIGENVALUE_REPLICATES)
    for replicate in range(_EIGENVALUE_REPLICATES):
        uniforms, residuals = rng.random(scores.shape, np.float32), -mean
        for step_exceedance in exceedance:
            residuals += uniforms < step_exceedance
        [eigenvalues[replicate]] = dependence.compute_largest_eigenvalues(
            isolate_covariation(residuals)[None]
        )
    loadings = dependence.compute_first_loadings(isolate_covariation(np.maximum(scores, 0) - mean))
    min_excess = max(_MIN_EXCESS_PER_ITEM * len(scores), _MIN_RELATIVE_EXCESS * eigenvalues.mean())
    return assess_component(loadings.astype(float), eigenvalues, min_excess)
