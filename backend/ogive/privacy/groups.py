"""Suppression of the groups of `options.group` that have too few persons."""

from collections.abc import Collection

from ogive.privacy.thresholds import MIN_GROUP_SIZE
from ogive.schemas.result import Result

_RESTRICTED_SUMMARY = "Some groups are left out here, so that nothing can be learnt about a few students."


def get_group_sizes(result: Result) -> dict[str, int]:
    """Return the number of persons who answered anything by group name, the reference group first.

    `Fit.groups` is no source for this: it also counts the persons who answered nothing.
    """
    return {group.name: group.persons for group in result.groups.groups} if result.groups else {}


def select_large_groups(result: Result) -> list[str]:
    return [name for name, size in get_group_sizes(result).items() if size >= MIN_GROUP_SIZE]


def select_public_groups(result: Result) -> list[str]:
    """Return the names of the large groups, after complementary suppression.

    The class's totals minus those of the public groups describe the suppressed groups together. If those
    have fewer than `MIN_GROUP_SIZE` persons, the smallest large group is suppressed with them.
    """
    sizes, names = get_group_sizes(result), select_large_groups(result)
    suppressed_sizes = [size for name, size in sizes.items() if name not in names]
    if names and suppressed_sizes and sum(suppressed_sizes) < MIN_GROUP_SIZE:
        # Prefer to keep the reference group, without which no other group can be shown.
        names.remove(min(names[1:] or names, key=sizes.__getitem__))
    return names


def has_small_reference_group(result: Result) -> bool:
    """Return True if a small group defines the ability scale.

    Item parameters and curves then locate the class relative to that group, which gives the group's ability.
    """
    if not any(fit.groups for fit in result.fits):
        return False
    return result.groups is None or result.groups.reference not in select_large_groups(result)


def restrict_groups(result: Result, names: Collection[str]) -> Result:
    """Remove every group that is not in `names` from `result`.

    All are removed, with the column's name, unless `names` has the reference group and at least one other.
    """
    comparison, options = result.groups, result.options
    if comparison is None or comparison.reference not in names or len(names) < 2:
        comparison, names = None, ()
        options = options.model_copy(update={"group": None, "reference_group": None})
    elif len(names) < len(comparison.groups):
        groups = [group for group in comparison.groups if group.name in names]
        # The stored sentences name and count all groups.
        comparison = comparison.model_copy(update={"groups": groups, "summary": [_RESTRICTED_SUMMARY]})
    fits = [
        fit.model_copy(update={"groups": [group for group in fit.groups if group.name in names]})
        for fit in result.fits
    ]
    return result.model_copy(update={"options": options, "groups": comparison, "fits": fits})
