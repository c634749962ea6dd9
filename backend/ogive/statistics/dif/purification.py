"""Mantel-Haenszel for every item, with the flagged items removed from the matching score."""

from typing import NamedTuple, Protocol

import numpy as np

from ogive.irt.models.parameters import ModelParameters
from ogive.statistics.blocks import MAX_SHORT_EXAM_ITEMS, iterate_row_blocks
from ogive.statistics.dif.mantel_haenszel import DifClass, MantelHaenszelTest, compute_mantel_haenszel
from ogive.statistics.dif.sample_sizes import MIN_RESPONSES_PER_ITEM
from ogive.statistics.multiplicity import SIGNIFICANCE_LEVEL, adjust_p_values

_MAX_ROUNDS = 10
_ABILITIES = np.linspace(-6, 6, 49)
_MAX_BLOCK_CELLS = 2_000_000
# On a long exam few persons share a raw score, so strata are quantiles with this many responses to an item.
_RESPONSES_PER_STRATUM, _MIN_STRATA, _MAX_STRATA = 12, 8, 100


class PurificationResult(NamedTuple):
    initial: list[MantelHaenszelTest | None]  # matched on all items
    final: list[MantelHaenszelTest | None]
    anchors: np.ndarray  # [item]: the items in the matching score of `final`

    @property
    def flagged(self) -> np.ndarray:
        return np.array([is_flagged(test) for test in self.final])


class ClassifiedTest(Protocol):
    """A `MantelHaenszelTest`, or the document that stores one."""

    @property
    def ets_class(self) -> DifClass: ...


def is_flagged(test: ClassifiedTest | None, adjusted_p_value: float | None = None) -> bool:
    """Return True if `test` has class B or C and `adjusted_p_value`, where given, is significant."""
    return test is not None and test.ets_class != "A" and (adjusted_p_value or 0) < SIGNIFICANCE_LEVEL


def adjust_over_groups(results: list[PurificationResult]) -> np.ndarray:
    """Return the [group, item] p-values, adjusted within each item. NaN where there is no test.

    A fair item is then flagged no more often with many groups than with two. A long exam's p-values are
    adjusted over the items too, since chance would otherwise flag dozens.
    """
    p_values = np.array([_get_p_values(result.final) for result in results])
    if results and p_values.shape[1] > MAX_SHORT_EXAM_ITEMS:
        return adjust_p_values(p_values.ravel()).reshape(p_values.shape)
    return np.apply_along_axis(adjust_p_values, 0, p_values) if results else p_values


def _get_p_values(tests: list[MantelHaenszelTest | None]) -> np.ndarray:
    return np.array([test.p_value if test else np.nan for test in tests])


def purify_matching_score(
    reference: np.ndarray, focal: np.ndarray, parameters: ModelParameters
) -> PurificationResult:
    """Test each item, removing flagged items from the matching score until the set of them repeats.

    `reference` and `focal` are scores by [person, item]. `parameters` only serve to match persons who saw
    different items.
    """
    scores = np.concatenate([reference, focal]).T.copy()
    is_focal = np.arange(scores.shape[1]) >= len(reference)
    category_counts = parameters.category_counts
    expected_scores = (
        np.arange(category_counts.max()) @ parameters.compute_mean().compute_probabilities(_ABILITIES)[0]
    )
    # Extend the curves to zero and to the maximum, so that every raw score can be interpolated.
    expected_scores = np.column_stack([np.zeros(len(category_counts)), expected_scores, category_counts - 1])

    def test_items(anchors: np.ndarray) -> list[MantelHaenszelTest | None]:
        matching_scores = compute_matching_scores(scores[anchors], expected_scores[anchors])
        if len(scores) <= MAX_SHORT_EXAM_ITEMS:
            # An item always counts in its own matching score, or abler groups would seem favoured.
            return _test_items(scores, category_counts, is_focal, matching_scores, ~anchors)
        strata = _assign_quantile_strata(matching_scores, int(np.count_nonzero(scores >= 0)) // len(scores))
        return _test_items(scores, category_counts, is_focal, strata, np.zeros_like(anchors))

    anchors = np.ones(len(category_counts), bool)
    initial = final = test_items(anchors)
    tried_anchor_sets = {anchors.tobytes()}
    while (
        len(tried_anchor_sets) < _MAX_ROUNDS
        and (unflagged := _select_anchors(final)).tobytes() not in tried_anchor_sets
    ):
        anchors, final = unflagged, test_items(unflagged)
        tried_anchor_sets.add(unflagged.tobytes())
    return PurificationResult(initial, final, anchors)


def _select_anchors(tests: list[MantelHaenszelTest | None]) -> np.ndarray:
    """Return a mask of the unflagged items, but at least half: DIF is identified only if most are fair."""
    chi_squares = np.array([test.chi_square if test and is_flagged(test) else 0.0 for test in tests])
    if len(tests) > MAX_SHORT_EXAM_ITEMS:
        chi_squares *= adjust_p_values(_get_p_values(tests)) < SIGNIFICANCE_LEVEL
    worst = np.argsort(-chi_squares, kind="stable")[: len(tests) // 2]
    anchors = np.ones(len(tests), bool)
    anchors[worst] = chi_squares[worst] == 0
    return anchors


def compute_matching_scores(scores: np.ndarray, expected_scores: np.ndarray) -> np.ndarray:
    """Return the raw scores of `scores` [item, person], and −1 for a person without a response.

    A person with missing responses gets the equivalent score on all items, by `expected_scores`
    [item, ability]. Scores are then scaled to the median person's maximum.
    """
    raw_scores = np.maximum(scores, 0).sum(axis=0, dtype=float)
    full_curve = expected_scores.sum(axis=0)
    max_raw_scores = np.full(len(raw_scores), full_curve[-1])
    incomplete = np.flatnonzero(scores.min(axis=0) < 0)
    for person_indices in np.array_split(incomplete, len(incomplete) * len(scores) // _MAX_BLOCK_CELLS + 1):
        person_curves = (scores[:, person_indices] >= 0).T @ expected_scores
        max_raw_scores[person_indices] = person_curves[:, -1]
        upper_index = np.clip(
            (person_curves < raw_scores[person_indices, None]).sum(axis=1), 1, len(full_curve) - 1
        )
        low, high = (
            person_curves[np.arange(len(person_indices)), index] for index in (upper_index - 1, upper_index)
        )
        fraction = (raw_scores[person_indices] - low) / np.maximum(high - low, 1e-12)
        raw_scores[person_indices] = full_curve[upper_index - 1] + fraction * (
            full_curve[upper_index] - full_curve[upper_index - 1]
        )
    median_max_score = np.median(max_raw_scores[max_raw_scores > 0]) if max_raw_scores.any() else 0
    return np.where(max_raw_scores > 0, np.rint(raw_scores * median_max_score / full_curve[-1]), -1).astype(
        np.int32
    )


def _assign_quantile_strata(matching_scores: np.ndarray, responses_per_item: int) -> np.ndarray:
    """Merge `matching_scores` into strata of about equal size. −1 stays."""
    stratum_count = np.clip(responses_per_item // _RESPONSES_PER_STRATUM, _MIN_STRATA, _MAX_STRATA)
    ordered = np.sort(matching_scores[matching_scores >= 0])
    strata = np.searchsorted(ordered, matching_scores) * stratum_count // max(len(ordered), 1)
    return np.where(matching_scores >= 0, strata, -1)


def _test_items(
    scores: np.ndarray,
    category_counts: np.ndarray,
    is_focal: np.ndarray,
    strata: np.ndarray,
    adds_own_score: np.ndarray,
) -> list[MantelHaenszelTest | None]:
    """Test `scores` [item, person] within `strata` [person], plus the item's score if `adds_own_score`."""
    tests: list[MantelHaenszelTest | None] = [None] * len(scores)
    for category_count in np.unique(category_counts).tolist():
        similar_items = np.flatnonzero(category_counts == category_count)
        table_shape = 2, strata.max(initial=0) + category_count, category_count
        table_size = np.prod(table_shape)
        person_cells = (is_focal * table_shape[1] + strata) * category_count
        for block in iterate_row_blocks(len(similar_items), max(len(strata), table_size)):
            items = similar_items[block]
            cells = person_cells + scores[items] * (1 + category_count * adds_own_score[items, None])
            cells += table_size * np.arange(len(items))[:, None]
            flat_counts = np.bincount(
                cells[(scores[items] >= 0) & (strata >= 0)], minlength=len(items) * table_size
            )
            counts = flat_counts.reshape(-1, *table_shape)
            has_enough = counts.sum(axis=(2, 3)).min(axis=1) >= MIN_RESPONSES_PER_ITEM
            for item, test in zip(
                items[has_enough], compute_mantel_haenszel(counts[has_enough]), strict=True
            ):
                tests[item] = test
    return tests
