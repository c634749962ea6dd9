"""Detection of wrong keys, from the responses alone.

A fitted slope cannot be negative, so under a model a miskeyed item only has a flat curve. Here each option is
a hypothesis for the correct one: its proportion must then increase with the rest score as on the exam's other
items, while the remaining options divide the rest. The posterior odds compare each hypothesis with the key.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ogive.statistics.classical.item_analysis import ClassicalAnalysis
from ogive.statistics.classical.key_evidence import compute_log_bayes_factors
from ogive.statistics.numerics import divide_or_nan

# Odds of 1 would flag a tenth of small classes on exams with weak items.
_MIN_ODDS = 1.5
# A candidate's correlation with the rest score must exceed the key's by this much.
_MIN_CORRELATION_GAP = 0.1
# The prior expects one wrong key per exam, on any item and any distractor, with these limits on the counts.
_MIN_PRIOR_ITEM_COUNT = 15
_MAX_PRIOR_DISTRACTOR_COUNT = 4
# Avoids overflow.
_MAX_LOG_BAYES_FACTOR = 500
# A fault of the whole key is tested only from these sizes.
_MIN_FAULT_ITEM_COUNT = 5
_MIN_FAULT_RESPONSE_COUNT = 5
# Without options, the scores count as guesses within these limits.
_MAX_GUESSING_PASS_RATE = 0.33
_MAX_GUESSING_ALPHA = 0.4
_MIN_GUESSING_ITEM_COUNT = 8
# Agreement is the proportion of items whose modal option is the key.
_MAX_SHIFT = 5
_MIN_SHIFTED_AGREEMENT = 0.65
_MIN_AGREEMENT_GAIN = 0.3
# No shift is reported if the key is the most discriminating option on this proportion of items.
_MAX_KEY_LEAD_PROPORTION = 0.75
# A pass rate is near guessing within this proportion of the range above the guessing probability.
_GUESSING_MARGIN = 0.18
# From this sum of the agreement and the key lead proportion, the exam is hard and its key correct.
_MIN_KEY_SUPPORT = 0.9


@dataclass(frozen=True)
class SuspectKey:
    item_index: int
    slot_index: int | None
    """The likely key. None if the file has only scores, which then appear reversed."""
    odds: float


@dataclass(frozen=True)
class KeyFault:
    """Evidence that the key of the whole exam does not match the responses."""

    guessing_probability: float | None  # None if the file has only scores
    shift: int
    """If not zero, the modal option of item i is the key of item i + `shift`."""
    shifted_key: dict[str, str]


def find_suspect_keys(classical: ClassicalAnalysis) -> list[SuspectKey]:
    """Return the items on which another option has posterior odds above `_MIN_ODDS` against the key."""
    is_usable = np.isfinite(classical.slot_correlation).any(axis=1)
    if is_usable.sum() < 3:
        return []
    is_key = classical.select_slots("key")
    is_keyed = is_key.any(axis=1, keepdims=True)
    # Option 0 is the key, and option s + 1 is slot s. Without a key, the scores above the item's mean count
    # as the key, and the others together as slot 0.
    credit, slot_counts = classical.slot_credit, classical.slot_counts
    mean_credit = divide_or_nan((credit * slot_counts).sum(axis=1), slot_counts.sum(axis=1))
    is_correct = np.where(is_keyed, is_key, credit > mean_credit[:, None])
    is_first = np.arange(is_key.shape[1]) == 0
    is_other = np.where(is_keyed, ~is_key & (classical.slots.kinds != ""), is_first)
    key_counts = np.einsum("is,isl->il", is_correct, classical.level_counts)
    counts = np.concatenate([key_counts[:, None], classical.level_counts * is_other[..., None]], axis=1)
    is_unkeyed = ~is_keyed[:, 0]
    counts[is_unkeyed, 1] = (classical.level_counts.sum(axis=1) - key_counts)[is_unkeyed]
    is_candidate = np.where(
        is_keyed,
        _select_candidate_slots(classical, is_key),
        is_first & _select_backward_items(classical)[:, None],
    )

    indices = np.flatnonzero(is_usable & is_other.any(axis=1))
    if not is_candidate[indices].any():
        return []
    log_factors = compute_log_bayes_factors(
        counts[indices],
        np.insert(is_other[indices], 0, True, axis=1),
        np.insert(is_candidate[indices], 0, False, axis=1),
    )[:, 1:]
    prior_odds = 1 / (
        max(is_usable.sum(), _MIN_PRIOR_ITEM_COUNT)
        * np.minimum(is_other[indices].sum(axis=1), _MAX_PRIOR_DISTRACTOR_COUNT)
    )
    odds = prior_odds * np.exp(np.minimum(log_factors.max(axis=1), _MAX_LOG_BAYES_FACTOR))
    return [
        SuspectKey(
            int(indices[row]),
            None if is_unkeyed[indices[row]] else int(log_factors[row].argmax()),
            float(odds[row]),
        )
        for row in np.flatnonzero(odds > _MIN_ODDS)
    ]


def _select_candidate_slots(classical: ClassicalAnalysis, is_key: np.ndarray) -> np.ndarray:
    """Return the [item, slot] mask of the distractors that abler persons choose rather than the key."""
    min_correlation = np.maximum(np.nan_to_num(classical.rest_correlation) + _MIN_CORRELATION_GAP, 0)
    key_counts = classical.slot_counts * is_key
    key_mean_rest = divide_or_nan(
        np.nansum(key_counts * classical.slot_mean_rest, axis=1), key_counts.sum(axis=1)
    )
    return (
        classical.select_slots("distractor")
        & ~(classical.slot_mean_rest <= key_mean_rest[:, None])
        & (classical.slot_correlation > min_correlation[:, None])
    )


def _select_backward_items(classical: ClassicalAnalysis) -> np.ndarray:
    """Return the [item] mask of the items whose scores decrease with the rest score."""
    # An item can be reversed only if the other items define a direction: their alpha is significant.
    has_direction = classical.alpha_without > 2 * np.sqrt(divide_or_nan(2, classical.response_counts))
    return has_direction & (-2 * classical.rest_correlation > _MIN_CORRELATION_GAP)


def detect_key_fault(classical: ClassicalAnalysis) -> KeyFault | None:
    """Return the fault if the whole key is shifted or gives scores near guessing, and else None."""
    has_responses = classical.response_counts > 0
    if (
        has_responses.sum() < _MIN_FAULT_ITEM_COUNT
        or classical.response_counts.max() < _MIN_FAULT_RESPONSE_COUNT
    ):
        return None
    keyed_indices = np.flatnonzero(has_responses & classical.select_slots("key").any(axis=1))
    if len(keyed_indices) < max(_MIN_FAULT_ITEM_COUNT, has_responses.sum() / 2):
        # Scores alone cannot distinguish a wrong key from a hard exam, unless alpha is low too.
        is_guessable = all(item.choices != 0 and item.categories == 2 for item in classical.items)
        is_low = (
            np.mean(classical.pass_rate[has_responses]) < _MAX_GUESSING_PASS_RATE
            and not classical.alpha > _MAX_GUESSING_ALPHA
        )
        return (
            KeyFault(None, 0, {})
            if is_guessable and is_low and has_responses.sum() >= _MIN_GUESSING_ITEM_COUNT
            else None
        )

    items = [classical.items[index] for index in keyed_indices]
    counts = np.where(classical.select_slots("key", "distractor"), classical.slot_counts, -1)
    modal_options = [classical.slots.by_item[index][counts[index].argmax()].label for index in keyed_indices]
    guessing_probability = float(
        np.mean([len(item.key) / max(item.choices or len(item.options), 2) for item in items])
    )

    @cache
    def compute_agreement(shift: int) -> float:
        keys = [items[(index + shift) % len(items)].key for index in range(len(items))]
        return float(np.mean([option in key for option, key in zip(modal_options, keys, strict=True)]))

    # On a hard exam the key is still the most discriminating option, even if it is not the modal one.
    best_slot_indices = np.nan_to_num(classical.slot_correlation[keyed_indices], nan=-1).argmax(axis=1)
    key_lead_proportion = classical.select_slots("key")[keyed_indices, best_slot_indices].mean()
    max_shift = min(_MAX_SHIFT, len(items) // 2)
    shift = max(sorted(range(-max_shift, max_shift + 1), key=abs), key=compute_agreement)
    if (
        compute_agreement(shift) >= max(_MIN_SHIFTED_AGREEMENT, compute_agreement(0) + _MIN_AGREEMENT_GAIN)
        and key_lead_proportion < _MAX_KEY_LEAD_PROPORTION
    ):
        # Items whose shifted index is out of range get their modal option.
        shifted_options = {
            item.name: items[index + shift].key[0]
            for index, item in enumerate(items)
            if 0 <= index + shift < len(items)
        }
        key = {
            item.name: shifted_options.get(item.name, option)
            for item, option in zip(items, modal_options, strict=True)
        }
        return KeyFault(guessing_probability, shift, key)
    guessing_limit = guessing_probability + _GUESSING_MARGIN * (1 - guessing_probability)
    is_near_guessing = np.mean(classical.pass_rate[keyed_indices]) < guessing_limit
    is_key_supported = compute_agreement(0) + key_lead_proportion >= _MIN_KEY_SUPPORT
    return KeyFault(guessing_probability, 0, {}) if is_near_guessing and not is_key_supported else None
