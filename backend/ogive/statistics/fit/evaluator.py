"""Fit statistics of response data at one set of item parameters."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Self

import numpy as np

from ogive.irt.models.parameters import ModelParameters
from ogive.irt.quadrature.grid import build_scoring_grid
from ogive.statistics.fit.item_fit import ItemSums, assign_ability_bands
from ogive.statistics.fit.person_fit import PersonFit
from ogive.statistics.fit.replicates import MAX_BLOCK_CELLS
from ogive.statistics.fit.residuals import (
    FINE_GRID,
    KernelTables,
    ResidualStatistics,
    compute_residual_statistics,
)
from ogive.statistics.fit.summed_score import ChiSquareTest, compute_s_x2_tests
from ogive.statistics.pairs import PairSums

_MAX_SPACING = 0.27  # replicates round each ability to a node, which must add a negligible variance
_MAX_S_X2_RAW_SCORE = 1_000  # the cost of the recursion is more than quadratic in it
_GRID_SAMPLE_SIZE = 5000  # persons whose response counts determine the grid


@dataclass(frozen=True)
class ObservedResponses:
    """The scores of the persons with at least one response, as one family of models scores them."""

    person_indices: np.ndarray  # [person]: indices in the response matrix
    scores: np.ndarray  # [person, item]
    groups: np.ndarray  # [person]
    response_counts: np.ndarray  # [item]
    has_variance: np.ndarray  # [item]

    @classmethod
    def from_scores(cls, scores: np.ndarray, groups: np.ndarray | None = None) -> Self:
        """Select the rows of `scores` [person, item] and of `groups` that have a response."""
        indices = np.flatnonzero(scores.max(axis=1) >= 0)
        kept_scores = np.ascontiguousarray(scores if len(indices) == len(scores) else scores[indices])
        # As unsigned bytes, missing responses are the largest values.
        has_variance = kept_scores.max(axis=0) > kept_scores.view(np.uint8).min(axis=0)
        kept_groups = np.zeros(len(indices), np.int64) if groups is None else groups[indices].astype(np.int64)
        return cls(
            indices, kept_scores, kept_groups, np.count_nonzero(kept_scores >= 0, axis=0), has_variance
        )

    @property
    def is_complete(self) -> bool:
        """Whether every item has a response from all persons or from none."""
        return bool((self.response_counts[self.response_counts > 0] == len(self.scores)).all())


class FitStatisticEvaluator:
    """Computes the fit statistics of observed and replicated scores at one draw of the parameters."""

    def __init__(
        self, parameters: ModelParameters, responses: ObservedResponses, abilities: np.ndarray
    ) -> None:
        self.responses, self.max_scores = responses, parameters.category_counts - 1
        max_response_count = np.count_nonzero(responses.scores[:_GRID_SAMPLE_SIZE] >= 0, axis=1).max()
        self.nodes = build_scoring_grid(parameters, max_response_count, max_spacing=_MAX_SPACING)
        self.parameters, probabilities = parameters, parameters.compute_probabilities(self.nodes)[0]
        fine_probabilities = parameters.compute_probabilities(FINE_GRID)[0]
        self.tables = KernelTables.build(parameters, probabilities, fine_probabilities, self.nodes)
        self.person_fit = PersonFit.from_probabilities(fine_probabilities)
        self.band_indices = assign_ability_bands(abilities, responses.response_counts)

    def compute_residual_statistics(self, scores: np.ndarray, groups: np.ndarray) -> ResidualStatistics:
        """Evaluate `scores` [exam, person, item], whose persons belong to `groups`."""
        return compute_residual_statistics(scores, groups, self.tables, self.band_indices)

    def compute_observed_statistics(self, threads: int = 1) -> tuple[ItemSums, PairSums, np.ndarray]:
        """Return the observed item sums, pair sums and lz*, holding one block of residuals per thread."""
        scores, groups, item_count = self.responses.scores, self.responses.groups, len(self.max_scores)
        block_size = max(MAX_BLOCK_CELLS // item_count, 1)

        def evaluate_block(start: int) -> tuple[np.ndarray, ...]:
            block, block_pair_sums = scores[start : start + block_size], PairSums(item_count)
            statistics = self.compute_residual_statistics(block[None], groups[start : start + block_size])
            block_pair_sums.add(statistics.residuals, block)
            lz_star = self.person_fit.compute_lz_star(block, statistics.abilities[0])
            return statistics.square_sums, statistics.band_sums, block_pair_sums.sums, lz_star

        square_sums, band_sums, pair_sums, lz_star_blocks = np.zeros(1), np.zeros(1), PairSums(item_count), []
        with ThreadPoolExecutor(threads) as pool:
            for squares, bands, pairs, lz_star in pool.map(evaluate_block, range(0, len(scores), block_size)):
                square_sums, band_sums = square_sums + squares, band_sums + bands
                pair_sums.sums += pairs
                lz_star_blocks.append(lz_star)
        return ItemSums(square_sums, band_sums), pair_sums, np.concatenate(lz_star_blocks)

    def compute_s_x2(self, parameter_counts: np.ndarray) -> list[ChiSquareTest | None]:
        return _test_summed_scores(self.responses, self.parameters, self.nodes, parameter_counts)


def compute_long_exam_s_x2(
    responses: ObservedResponses, parameters: ModelParameters, parameter_counts: np.ndarray
) -> list[ChiSquareTest | None]:
    """Return each item's S-X² test, or None for all if the raw scores outnumber the persons or the limit."""
    max_raw_score = (parameters.category_counts - 1).sum()
    if not responses.is_complete or max_raw_score > min(len(responses.scores), _MAX_S_X2_RAW_SCORE):
        return [None] * len(parameter_counts)
    return _test_summed_scores(responses, parameters, build_scoring_grid(parameters, None), parameter_counts)


def _test_summed_scores(
    responses: ObservedResponses, parameters: ModelParameters, nodes: np.ndarray, parameter_counts: np.ndarray
) -> list[ChiSquareTest | None]:
    """Return each item's S-X² test. All are None if any response is missing."""
    is_answered = responses.response_counts > 0
    if not responses.is_complete:
        return [None] * len(is_answered)
    weights = np.exp(parameters.compute_log_weights(nodes)[0])
    tests = iter(
        compute_s_x2_tests(
            responses.scores if is_answered.all() else responses.scores.compress(is_answered, axis=1),
            parameters.compute_probabilities(nodes)[0, is_answered],
            np.bincount(responses.groups, minlength=len(weights)) @ weights,
            parameters.category_counts[is_answered] - 1,
            parameter_counts[is_answered].tolist(),
        )
    )
    return [next(tests) if has_test else None for has_test in is_answered]
