"""The documents of a group comparison, from the statistics of `ogive.statistics.dif`."""

from collections.abc import Mapping

import numpy as np

from ogive.irt.models.parameters import ModelParameters
from ogive.schemas.groups import GroupCurve, GroupCurves, ItemGroupCurves, MantelHaenszel
from ogive.statistics.dif.group_curves import CURVE_ABILITIES, compute_item_curves
from ogive.statistics.dif.mantel_haenszel import MantelHaenszelTest


def build_mantel_haenszel(test: MantelHaenszelTest | None) -> MantelHaenszel | None:
    return MantelHaenszel(**vars(test)) if test else None


def build_group_curves(
    item_names: list[str], groups: Mapping[str, tuple[ModelParameters, np.ndarray]]
) -> GroupCurves:
    """Build the curves. `groups` holds each group's parameters on the common scale, and its item mask."""
    curves: list[list[GroupCurve]] = [[] for _ in item_names]
    for group_name, (parameters, item_mask) in groups.items():
        indices = np.flatnonzero(item_mask).tolist()
        values = compute_item_curves(parameters, indices).round(3).tolist()
        for index, (mean, lower, upper) in zip(indices, values, strict=True):
            curves[index].append(GroupCurve(group=group_name, mean=mean, lower=lower, upper=upper))
    items = [ItemGroupCurves(name=name, curves=curves[index]) for index, name in enumerate(item_names)]
    return GroupCurves(abilities=CURVE_ABILITIES.tolist(), items=items)
