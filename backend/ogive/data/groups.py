"""Assignment of persons to groups by a column of the file."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError
from ogive.schemas.options import AnalysisOptions

MAX_GROUPS = 100
NOT_GIVEN = "(not given)"
# The spellings of a missing value in R, pandas, databases and typed files.
_MISSING_LABELS = {"", "na", "n/a", "#n/a", "nan", "<na>", "null", "-", "?", ".", NOT_GIVEN}


class Groups(NamedTuple):
    names: list[str]  # the reference group, which defines the scale; then by descending respondent count
    group_indices: np.ndarray  # [person]: an index into `names`


def _normalize_label(text: str) -> str:
    """Return the text that all spellings of one group share, or "" for no group."""
    folded = " ".join(text.split()).casefold()
    return "" if folded in _MISSING_LABELS else folded


def can_define_groups(texts: Iterable[str]) -> bool:
    """Return True if a column with the distinct `texts` has as many groups as can be compared."""
    labels = set()
    for label in filter(None, map(_normalize_label, texts)):
        labels.add(label)
        if len(labels) > MAX_GROUPS:
            return False
    return len(labels) > 1


def assign_groups(matrix: ResponseMatrix, options: AnalysisOptions) -> Groups:
    """Return the groups that the column `options.group` defines.

    Labels are compared ignoring case and spacing. Persons with an empty cell form the last group.
    """
    column = options.group or ""
    matrix = matrix.with_covariate(column)
    distinct_texts, text_indices = np.unique(matrix.covariates[column], return_inverse=True)
    respondent_counts = np.bincount(text_indices, matrix.scores.max(axis=1, initial=-1) >= 0)
    labels = [" ".join(text.split()) for text in distinct_texts]
    spellings: dict[str, list[int]] = {}
    for index in np.argsort(-respondent_counts, kind="stable").tolist():
        spellings.setdefault(_normalize_label(labels[index]), []).append(index)
    group_count = len(spellings.keys() - {""})
    if not 2 <= group_count <= MAX_GROUPS:
        raise InputError(
            f"Column “{column}” has {group_count:,} different value{'s' * (group_count != 1)}. "
            f"Groups can be compared when there are 2 to {MAX_GROUPS}."
        )
    order = sorted(spellings, key=lambda name: (not name, -respondent_counts[spellings[name]].sum(), name))
    if options.reference_group:
        reference = " ".join(options.reference_group.split()).casefold()
        if not reference or reference not in order:
            known_names = ", ".join(labels[spellings[name][0]] for name in order if name)
            raise InputError(
                f"Column “{column}” has no group “{options.reference_group}”. It has {known_names}."
            )
        order.sort(key=lambda name: name != reference)
    group_by_text = np.empty(len(distinct_texts), np.int64)
    for group, name in enumerate(order):
        group_by_text[spellings[name]] = group
    groups = Groups(
        [labels[spellings[name][0]] if name else NOT_GIVEN for name in order], group_by_text[text_indices]
    )
    _require_common_items(matrix.scores, groups)
    return groups


def _require_common_items(scores: np.ndarray, groups: Groups) -> None:
    """Raise `InputError` unless common items connect every group to the reference group.

    Without a connection, a difference in ability is confounded with a difference in item difficulty.
    """
    if scores.min(initial=0) >= 0:
        return
    group_scores = (scores[groups.group_indices == group] for group in range(len(groups.names)))
    is_answered = np.stack([member_scores.max(axis=0) >= 0 for member_scores in group_scores])
    is_reachable = is_answered[0]  # [item]
    for _ in is_answered:
        is_reachable = is_answered[(is_answered & is_reachable).any(axis=1)].any(axis=0)
    if (is_disconnected := (is_answered & ~is_reachable).any(axis=1)).any():
        raise InputError(
            f"Groups “{groups.names[0]}” and “{groups.names[is_disconnected.argmax()]}” answered "
            "no question in common, so they cannot be compared. Analyse each group's exam on its own."
        )
