"""Pooling of the wrong answers that so few persons typed that the text may identify them."""

import numpy as np

from ogive.privacy.thresholds import MIN_CELL_COUNT
from ogive.schemas.quality import Distributions, Finding, ItemStatistics, OptionCurves, OptionStatistics
from ogive.schemas.result import Result

_QUOTED_PREFIX_LENGTH = 20  # findings truncate a long answer


def pool_rare_answers(result: Result, distributions: Distributions) -> tuple[Result, Distributions]:
    """Move each rare typed answer into "Other answers", and drop the findings that quote one."""
    pooled = [_pool_item(*pair) for pair in zip(result.item_statistics, distributions.options, strict=True)]
    rare_labels = {
        item.name: [option.label for option in item.options if _is_rare_typed_answer(option)]
        for item in result.item_statistics
    }
    findings = [
        # The likely keys of a pooled finding can be rare answers too.
        finding.model_copy(update={"suggested_key": {}}) if finding.is_pooled else finding
        for finding in result.findings
        if not _quotes_answer(finding, rare_labels)
    ]
    return (
        result.model_copy(update={"item_statistics": [item for item, _ in pooled], "findings": findings}),
        distributions.model_copy(update={"options": [curves for _, curves in pooled]}),
    )


def _quotes_answer(finding: Finding, labels_by_item: dict[str, list[str]]) -> bool:
    text = finding.title + finding.message + finding.advice
    return any(
        f"“{label[:_QUOTED_PREFIX_LENGTH]}" in text or finding.suggested_key.get(finding.item or "") == label
        for label in labels_by_item.get(finding.item or "", ())
    )


def _pool_item(item: ItemStatistics, curves: OptionCurves) -> tuple[ItemStatistics, OptionCurves]:
    if not any(map(_is_rare_typed_answer, item.options)):
        return item, curves
    is_pooled = np.array([_is_rare_typed_answer(option) or option.kind == "other" for option in item.options])
    others = OptionStatistics(
        label="Other answers",
        kind="other",
        count=int(is_pooled @ [option.count for option in item.options]),
        share=round(is_pooled @ [option.share for option in item.options], 6),
        rest_correlation=None,
    )
    options = [option for option, pooled in zip(item.options, is_pooled, strict=True) if not pooled]
    proportions = np.array(curves.shares)
    proportions = np.vstack([proportions[~is_pooled], is_pooled @ proportions])
    return (
        item.model_copy(update={"options": [*options, others]}),
        curves.model_copy(update={"shares": proportions.round(4).tolist()}),
    )


def _is_rare_typed_answer(option: OptionStatistics) -> bool:
    """A one-character label is an option's letter, which identifies nobody."""
    return option.kind == "distractor" and 0 < option.count < MIN_CELL_COUNT and len(option.label) > 1
