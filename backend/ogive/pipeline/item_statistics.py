"""The documents on each item's classical statistics."""

import numpy as np

from ogive.schemas.quality import ItemStatistics, OptionStatistics
from ogive.schemas.scoring_rules import ScoringRules
from ogive.statistics.classical.item_analysis import (
    ClassicalAnalysis,
)
from ogive.statistics.classical.reliability import MIN_PERSONS
from ogive.statistics.numerics import round_to_list

_POOLED_SLOT_LABELS = {"other": "Other answers", "omitted": "No answer"}


def build_item_statistics(
    classical: ClassicalAnalysis, rules: ScoringRules | None = None
) -> list[ItemStatistics]:
    """Return one document per item. Item-deleted reliabilities are those of the total on the item's form."""
    alpha_without, reliability_without = classical.alpha_without.copy(), np.full(len(classical.items), np.nan)
    for form, estimate in zip(classical.totals.forms, classical.totals.reliabilities, strict=True):
        if estimate:
            alpha_without[form.item_indices] = estimate.alpha_without
        if estimate and len(form.person_indices) >= MIN_PERSONS:
            reliability_without[form.item_indices] = estimate.congeneric_without
    columns = [
        classical.pass_rate,
        classical.sd,
        classical.rest_correlation,
        alpha_without,
        reliability_without,
    ]
    names = ["pass_rate", "sd", "item_rest_correlation", "alpha_without", "reliability_without"]
    version_keys = {name: each.version_keys for name, each in (rules.items if rules else {}).items()}
    return [
        ItemStatistics(
            name=item.name,
            max_score=item.categories - 1,
            marks=item.marks,
            key=item.key,
            version_keys={} if item.key else version_keys.get(item.name, {}),
            answered=int(response_count),
            options=options,
            **dict(zip(names, values, strict=True)),
        )
        for item, response_count, values, options in zip(
            classical.items,
            classical.response_counts.tolist(),
            round_to_list(np.column_stack(columns)),
            _build_option_statistics(classical),
            strict=True,
        )
    ]


def _build_option_statistics(classical: ClassicalAnalysis) -> list[list[OptionStatistics]]:
    counts = classical.slot_counts
    proportions = np.round(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1), 6)
    by_item = counts.tolist(), proportions.tolist(), round_to_list(classical.slot_correlation)
    return [
        [
            OptionStatistics(
                label=_POOLED_SLOT_LABELS.get(slot.kind, slot.label),
                kind=slot.kind,
                count=count,
                share=proportion,
                rest_correlation=correlation,
            )
            for slot, count, proportion, correlation in zip(slots, *values, strict=False)
        ]
        for slots, *values in zip(classical.slots.by_item, *by_item, strict=True)
    ]
