"""The comparison of groups as tables."""

from typing import Any

import pandas as pd

from ogive.errors import InputError
from ogive.reports.tables import build_estimate_columns
from ogive.schemas.groups import GroupComparison, MantelHaenszel
from ogive.schemas.result import Result

NO_GROUPS_MESSAGE = "This analysis has no groups. Analyse the exam again with a group column."


def _require_group_comparison(result: Result) -> GroupComparison:
    if result.groups is None:
        raise InputError(NO_GROUPS_MESSAGE)
    return result.groups


def build_group_table(result: Result) -> pd.DataFrame:
    """Return each group's size, mean score and ability distribution, the reference group first."""
    comparison = _require_group_comparison(result)
    table = pd.DataFrame(
        {
            "group": group.name,
            "persons": group.persons,
            "mean_share": group.mean_share,
            **build_estimate_columns("ability_mean", group.mean),
            **build_estimate_columns("ability_spread", group.sd),
            "note": group.note,
        }
        for group in comparison.groups
    )
    table.loc[0, ["ability_mean", "ability_spread"]] = 0.0, 1.0
    return table.infer_objects().round(6)


def build_dif_table(result: Result) -> pd.DataFrame:
    """Return one row for each item in each group that was compared with the reference group."""
    comparison = _require_group_comparison(result)
    rows = [
        {
            "item": item.name,
            "group": group.name,
            "reference": comparison.reference,
            **item.model_dump(include={"answered", "reference_answered", "anchor"}),
            **_build_mantel_haenszel_columns("", item.mantel_haenszel),
            **build_estimate_columns("difference", item.difference),
            **build_estimate_columns("slope_ratio", item.slope_ratio, "median"),
            **_build_mantel_haenszel_columns("unpurified_", item.unpurified),
            "adjusted_p_value": item.adjusted_p_value,
        }
        for group in comparison.groups
        for item in group.items
    ]
    return pd.DataFrame(rows or {"item": [], "group": []})


def _build_mantel_haenszel_columns(prefix: str, test: MantelHaenszel | None) -> dict[str, Any]:
    return {prefix + name: getattr(test, name, None) for name in MantelHaenszel.model_fields}
