"""The items that two exams share, and which of them can be anchors."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ogive.data.item_matching import NameIndex, match_names
from ogive.errors import InputError
from ogive.findings.formatting import format_quoted_list
from ogive.findings.linking import NO_COMMON_SPLIT_NOTE, NO_VARIANCE_NOTE, TOO_FEW_RESPONSES_NOTE
from ogive.schemas.quality import ItemStatistics
from ogive.statistics.linking.drift import MIN_ANCHOR_RESPONSES, MIN_ANCHORS


class ItemIndexPair(NamedTuple):
    """An item's index in each exam."""

    new: int
    earlier: int


class Pairing(NamedTuple):
    pairs: list[ItemIndexPair]
    unconfirmed_names: list[str]  # numbered alike in both exams, and therefore not paired
    matches_every_name: bool  # of one exam, by name: so do any two exams that count from Q1


def pair_items(
    names: Sequence[str],
    earlier_names: Sequence[str],
    shared: Mapping[str, str] | None = None,
    same_numbers: bool = False,
    option_prefix: str = "",
) -> Pairing:
    """Pair the items that two exams share. This needs no fit, so callers run it first.

    Parameters
    ----------
    names, earlier_names
        All item names of the new and the earlier exam.
    shared
        Earlier names by new name. If None, items are matched by name.
    same_numbers
        Whether matching by name includes names that are only numbers.
    option_prefix
        "--" to name command-line flags in the error message.

    Raises
    ------
    InputError
        If `shared` has an unknown or repeated name, or there are fewer than `MIN_ANCHORS` pairs.
    """
    unconfirmed_names, matches_every_name = [], False
    if shared is None:
        matches = match_names(names, earlier_names)
        unconfirmed_names = [match.name for match in matches if match.numbered and not same_numbers]
        shared = {match.name: match.earlier_name for match in matches if same_numbers or not match.numbered}
        matches_every_name = len(shared) == min(len(names), len(earlier_names))
        if len(shared) < MIN_ANCHORS <= len(matches):
            confirmation = "--same-numbers" if option_prefix else "same_numbers"
            raise InputError(
                f"The exams number their questions alike ({format_quoted_list(unconfirmed_names)}), "
                f"which does not show "
                f"that they are the same questions. If the same numbers are the same questions, confirm "
                f"that with `{confirmation}`. Otherwise pair them with `{option_prefix}shared`."
            )
        shared_names = [match.name for match in matches]
    else:
        shared_names = list(shared)
    indices = _find_indices(list(shared), names, "new")
    earlier_indices = _find_indices(list(shared.values()), earlier_names, "earlier")
    if len(indices) < MIN_ANCHORS:
        listing = f" ({format_quoted_list(shared_names)})" if shared_names else ""
        raise InputError(
            f"Too few shared questions: the exams share {len(shared_names) or 'none'}{listing}, and a link "
            f"needs at least {MIN_ANCHORS}. If others are the same under different names, pair them."
        )
    pairs = sorted(map(ItemIndexPair, indices, earlier_indices, strict=True))
    return Pairing(pairs, unconfirmed_names, matches_every_name)


def _find_indices(requested_names: list[str], names: Sequence[str], role: str) -> list[int]:
    lookup = NameIndex(names)
    if unknown := [name for name in requested_names if lookup.find_index(name) is None]:
        raise InputError(
            f"The {role} exam has no question {format_quoted_list(unknown, 'or')}. It has "
            f"{format_quoted_list(names)}."
        )
    indices = [index for name in requested_names if (index := lookup.find_index(name)) is not None]
    if repeated := [names[index] for index, count in Counter(indices).items() if count > 1]:
        raise InputError(
            f"A question can be paired only once, but the {role} exam's {format_quoted_list(repeated)} "
            f"is not."
        )
    return indices


def find_common_splits(new: Sequence[float], earlier: Sequence[float]) -> list[tuple[int, int]]:
    """Return the pairs of categories above the lowest that match, given one item's points in each exam."""
    same_categories = [(category, category) for category in range(1, len(new))]
    if new == earlier:
        return same_categories
    proportions = [
        (np.array(item_points) - item_points[0]) / (item_points[-1] - item_points[0])
        for item_points in (new, earlier)
    ]
    if len(new) == len(earlier) and np.allclose(*proportions):
        return same_categories
    return [(new.index(points), earlier.index(points)) for points in new[1:] if points in earlier[1:]]


def get_anchor_exclusion_reason(
    new: ItemStatistics, earlier: ItemStatistics, splits: list[tuple[int, int]]
) -> str | None:
    """Return the reason why a shared item cannot be compared, or None."""
    if min(new.answered, earlier.answered) < MIN_ANCHOR_RESPONSES:
        return TOO_FEW_RESPONSES_NOTE
    if not new.sd and not earlier.sd:
        return NO_VARIANCE_NOTE
    return None if splits else NO_COMMON_SPLIT_NOTE
