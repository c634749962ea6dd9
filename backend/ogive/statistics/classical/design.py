"""The design of an exam, inferred from its missing responses: which persons were offered which items."""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtr

from ogive.statistics.pairs import label_components

# Persons beyond this number are subsampled for the tests of the missingness pattern.
_MAX_SAMPLE_SIZE = 20_000
# With omissions alone, the 95th percentile of the response rate per person exceeds this value.
_MIN_COMMON_COVERAGE = 0.75
# From this response rate up to a person's last response, their missingness counts as dropout.
_MIN_PREFIX_DENSITY = 0.8
_MAX_DISPERSION_RATIO, _DISPERSION_P_VALUE = 0.35, 1e-4
_CANDIDATE_PATTERN_COUNT = 20
_MIN_BLOCK_ITEMS, _MIN_BLOCK_PERSONS, _MIN_BLOCK_PROPORTION = 3, 5, 0.1
# A time limit also causes a missing trailing block, so the minimum proportion of persons is higher.
_MIN_TRAILING_BLOCK_PROPORTION = 1 / 3
_MAX_PARTIAL_BLOCK_RATIO = 0.2


@dataclass(frozen=True)
class ConnectedForm:
    """A connected component of the graph in which each response joins a person and an item."""

    person_indices: np.ndarray
    item_indices: np.ndarray
    has_common_items: bool  # False for booklets, versions, item banks and adaptive exams


def find_forms(scores: np.ndarray) -> list[ConnectedForm]:
    """Return the connected components of `scores` [person, item], ordered by their first item.

    Persons and items without a response belong to none.
    """
    person_roots, item_roots = _label_forms(scores >= 0)
    forms = []
    for root in np.unique(person_roots[person_roots >= 0]):
        person_indices = np.flatnonzero(person_roots == root)
        item_indices = np.flatnonzero(item_roots == root)
        sample = person_indices
        if len(sample) > _MAX_SAMPLE_SIZE:
            sample = np.random.default_rng(0).choice(sample, _MAX_SAMPLE_SIZE, replace=False)
        answered = scores[sample].take(item_indices, axis=1) >= 0
        forms.append(ConnectedForm(person_indices, item_indices, not _is_missing_by_design(answered)))
    return forms


def _is_missing_by_design(answered: np.ndarray) -> bool:
    if answered.all():
        return False
    return _is_sparse(answered) or _has_fixed_length(answered) or _has_unadministered_block(answered)


def _is_sparse(answered: np.ndarray) -> bool:
    """Return True if nearly all persons have a low response rate that dropout does not explain."""
    item_count, response_counts = answered.shape[1], answered.sum(axis=1)
    reached_counts = item_count - answered[:, ::-1].argmax(axis=1)
    return bool(
        np.quantile(response_counts, 0.95) < _MIN_COMMON_COVERAGE * item_count
        and np.quantile(response_counts / reached_counts, 0.25) < _MIN_PREFIX_DENSITY
    )


def _has_fixed_length(answered: np.ndarray) -> bool:
    """Return True if the number of responses per person varies far less than independent omissions allow.

    The tenth of persons with the fewest responses is excluded, because dropouts inflate the variance.
    """
    trimmed = answered[np.argsort(answered.sum(axis=1), kind="stable")[len(answered) // 10 :]]
    response_rates = trimmed.mean(axis=0)
    independent_variance = response_rates @ (1 - response_rates)
    if independent_variance == 0:
        return False
    dispersion = trimmed.sum(axis=1).var() / independent_variance
    # Counts are discrete, so a few persons can tie by chance: a variance below 1 / persons is not resolved.
    statistic = len(trimmed) * dispersion + 1
    return bool(
        dispersion < _MAX_DISPERSION_RATIO and chdtr(len(trimmed) - 1, statistic) < _DISPERSION_P_VALUE
    )


def _has_unadministered_block(answered: np.ndarray) -> bool:
    """Return True if one block of items is entirely missing for many persons, and partly for few."""
    person_count, item_count = answered.shape
    missing = ~answered
    missing_counts = missing.sum(axis=1)
    min_block_size = max(_MIN_BLOCK_ITEMS, _MIN_BLOCK_PROPORTION * item_count)
    candidates = np.ascontiguousarray(np.packbits(missing[missing_counts >= min_block_size], axis=1))
    patterns, counts = np.unique(candidates.view(f"V{candidates.shape[1]}"), return_counts=True)
    for pattern in patterns[np.argsort(-counts, kind="stable")[:_CANDIDATE_PATTERN_COUNT]]:
        block = np.unpackbits(np.frombuffer(pattern, np.uint8), count=item_count).astype(bool)
        block_size, missing_in_block = block.sum(), missing[:, block].sum(axis=1)
        has_remaining_items = missing_counts - missing_in_block <= _MIN_BLOCK_PROPORTION * (
            item_count - block_size
        )
        is_block_missing = has_remaining_items & (missing_in_block == block_size)
        is_block_partly_missing = (
            has_remaining_items & (missing_in_block > block_size / 2) & ~is_block_missing
        )
        is_trailing = block[-block_size:].all()
        min_proportion = _MIN_TRAILING_BLOCK_PROPORTION if is_trailing else _MIN_BLOCK_PROPORTION
        if (
            is_block_missing.sum() >= max(_MIN_BLOCK_PERSONS, min_proportion * person_count)
            and is_block_partly_missing.sum() <= _MAX_PARTIAL_BLOCK_RATIO * is_block_missing.sum()
            and not (is_trailing and _has_varied_last_items(answered, item_count - block_size))
        ):
            return True
    return False


def _has_varied_last_items(answered: np.ndarray, form_length: int) -> bool:
    """Return True if many dropouts have their last response at another item than `form_length`."""
    item_count = answered.shape[1]
    reached_counts = item_count - answered[:, ::-1].argmax(axis=1)
    # A last response one item early is an ordinary omission.
    dropout_lengths = reached_counts[reached_counts < item_count - 1]
    return bool(np.mean(~np.isin(dropout_lengths, [form_length - 1, form_length])) > _MAX_PARTIAL_BLOCK_RATIO)


def _label_forms(answered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Label persons and items with their component's lowest item index; −1 for a person with no response."""
    first_items = answered.argmax(axis=1)
    has_response = answered[np.arange(len(answered)), first_items]
    # A person joins their first item to all their others, so persons with the same first item are merged.
    order = np.flatnonzero(has_response)[np.argsort(first_items[has_response], kind="stable")]
    hub_items, start_indices = np.unique(first_items[order], return_index=True)
    neighbors = np.bitwise_or.reduceat(np.packbits(answered, axis=1)[order], start_indices)
    hub_indices, neighbor_items = np.nonzero(np.unpackbits(neighbors, axis=1))
    item_roots = label_components(answered.shape[1], hub_items[hub_indices], neighbor_items)
    return np.where(has_response, item_roots[first_items], -1), item_roots
