"""Findings on misfit and on dependence between items."""

from collections.abc import Iterator

import numpy as np

from ogive.findings.formatting import format_quoted_list
from ogive.schemas.models import MODELS
from ogive.schemas.quality import Finding, FitCheck
from ogive.statistics.classical.item_analysis import ClassicalAnalysis
from ogive.statistics.dependence import find_component_items
from ogive.statistics.pairs import label_components

# Two items of one dimension exceed their expected Q3 by less than this.
_MAX_DIMENSION_Q3_EXCESS = 0.35
# Redundant pairs distort a fit, which then leaves residual correlations between other items. So a pair's
# model-free partial correlation must confirm it.
_MIN_PARTIAL_CORRELATION = 0.12
_MAX_TESTLET_SIZE = 5


def find_misfits(check: FitCheck) -> Iterator[Finding]:
    """Yield one finding for each misfitting item, the largest RMSD first."""
    spec = MODELS[check.model]
    advice = "Look at its curve. A trick, a misleading clue or two ways to read the question can cause this."
    if spec.slopes != "free":
        advice += " This model gives all questions one slope, so also try one that does not."
    for item in sorted((item for item in check.items if item.misfit), key=lambda item: -(item.rmsd or 0)):
        yield Finding(
            code="misfit",
            severity="warning",
            item=item.name,
            title="Does not behave like the other questions",
            message="Success on it does not rise with ability in the usual way: at a given ability, "
            "results are "
            f"about {100 * (item.rmsd or 0):.0f} percentage points from what the {spec.label} model expects.",
            advice=advice,
        )


def find_dependences(
    classical: ClassicalAnalysis, check: FitCheck | None, excluded: set[str], dimension_items: list[str]
) -> Iterator[Finding]:
    """Yield one finding per cluster of dependent items. Mild pairs in `dimension_items` are skipped."""
    names, inter_item = [item.name for item in classical.items], classical.inter_item
    indices_by_name = {name: index for index, name in enumerate(names)}
    dimension_names = set(dimension_items)
    pairs = np.column_stack(inter_item.pairs.select(inter_item.is_redundant)).tolist()
    for pair in (pair for pair in check.pairs if pair.dependent) if check else []:
        earlier, later = indices_by_name[pair.first], indices_by_name[pair.second]
        is_pair = (inter_item.pairs.later == later) & (inter_item.pairs.earlier == earlier)
        is_unconfirmed = (inter_item.partial_correlation[is_pair] < _MIN_PARTIAL_CORRELATION).any()
        is_mild = pair.q3 - pair.expected < _MAX_DIMENSION_Q3_EXCESS
        if not is_unconfirmed and not (is_mild and {pair.first, pair.second} <= dimension_names):
            pairs.append([later, earlier])
    pairs = [indices for indices in pairs if excluded.isdisjoint(names[index] for index in indices)]
    labels = label_components(len(names), *np.array(pairs, int).reshape(-1, 2).T).tolist()
    clusters: dict[int, set[int]] = {}
    for later, earlier in pairs:
        clusters.setdefault(labels[later], set()).update((later, earlier))
    duplicates: dict[int, set[int]] = {}  # by the earlier item
    for later, earlier in np.column_stack(inter_item.pairs.select(inter_item.is_duplicate)).tolist():
        duplicates.setdefault(earlier, set()).add(later)
    ordered = list(clusters.values())
    for cluster in sorted(ordered, key=len, reverse=True) if classical.is_long_exam else ordered:
        has_duplicates = any(not cluster.isdisjoint(duplicates.get(index, ())) for index in cluster)
        # A cluster that makes up most of the second dimension is already reported as that dimension.
        is_dimension = (
            all(names[index] in dimension_names for index in cluster)
            and 2 * len(cluster) > len(dimension_items) > _MAX_TESTLET_SIZE
        )
        if has_duplicates or not is_dimension:
            indices = sorted(cluster)
            are_copies = duplicates.get(indices[0], set()).issuperset(indices[1:])
            yield _build_dependence_finding(classical, indices, are_copies)


def _build_dependence_finding(classical: ClassicalAnalysis, indices: list[int], are_copies: bool) -> Finding:
    first, *others = (classical.items[index].name for index in indices)
    is_pair = len(others) == 1
    subject = "Two questions" if is_pair else f"{len(indices):,} questions"
    if are_copies:
        title = f"{subject} give the same results"
        message = (
            f"Students' scores on this question are the same, or almost, as on "
            f"{format_quoted_list(others)}. A column "
            "may have been copied in the file, or the questions may ask the same thing."
        )
        advice = (
            f"Check the file, and keep one of them. As they stand, one result counts "
            f"{'twice' if is_pair else f'{len(indices)} times'}, and reliability looks higher than it is."
        )
    else:
        title = f"{subject} go together"
        message = (
            "More often than their ability explains, students who did well on this question also did well "
            f"on {format_quoted_list(others)}. One may give {'the other' if is_pair else 'another'} "
            f"away, or they may "
            "ask the same thing."
        )
        advice = (
            f"Reword or drop {'one' if is_pair else 'all but one'}, or mark them as one question. "
            "As they stand, one skill counts more than once."
        )
    return Finding(
        code="dependence",
        severity="warning",
        item=first,
        title=title,
        message=message,
        advice=advice,
        related_items=others,
    )


def find_second_dimension(check: FitCheck | None, excluded: set[str]) -> Finding | None:
    """Return the finding of a second dimension, unless half or more of its items are `excluded`."""
    if not (check and check.dimensionality and check.dimensionality.second_dimension):
        return None
    is_member = find_component_items(np.array(check.dimensionality.loadings))
    members = [check.items[item].name for item in np.flatnonzero(is_member)]
    if len(set(members) - excluded) <= len(members) / 2:
        return None
    message = (
        "On one set of questions, some students did better than their other answers would suggest, and "
        f"others did worse. The set is {format_quoted_list(members)}."
    )
    advice = (
        "See what these questions share, such as a topic, a text or a place near the end. "
        "If it is a skill of its own, give it a score of its own."
    )
    # Constant items have a loading of zero, and are no contrast to the members.
    if len(members) == np.count_nonzero(check.dimensionality.loadings):
        message = (
            "Students' answers have more in common than the model's one ability explains. "
            "This runs through all the questions, so no set of them can be named."
        )
        advice = (
            "Look for something that affects a student's whole paper, such as running out of time or copying."
        )
    return Finding(
        code="second_dimension",
        severity="warning",
        item=None,
        title="The exam may measure more than one thing",
        message=message,
        advice=advice,
        related_items=members,
    )
