"""The notable items to which the report of a long exam is limited."""

from typing import Any

from pydantic import BaseModel

from ogive.findings.condensation import list_flagged_items
from ogive.schemas.quality import FitCheck
from ogive.schemas.report import Report
from ogive.schemas.result import Result

MAX_COMPLETE_REPORT_ITEMS = 200
_NOTABLE_ITEM_COUNT = 100
_MAX_PARTNERS_PER_FINDING = 2


def select_report_items(result: Result) -> list[int]:
    """Return the ascending indices of the items in the report. This does not read `result.fits`.

    A long exam keeps the items with a finding of their own, worst first, then the least discriminating.
    """
    statistics = result.item_statistics
    if len(statistics) <= MAX_COMPLETE_REPORT_ITEMS:
        return list(range(len(statistics)))
    single_findings = [finding for finding in result.findings if finding.item]
    names = [
        name
        for finding in single_findings
        for name in list_flagged_items(finding)[: 1 + _MAX_PARTNERS_PER_FINDING]
    ]
    correlations = {
        item.name: item.item_rest_correlation for item in statistics if item.item_rest_correlation is not None
    }
    names += [*sorted(correlations, key=correlations.__getitem__), *(item.name for item in statistics)]
    selected = set(list(dict.fromkeys(names))[:_NOTABLE_ITEM_COUNT])
    return [index for index, item in enumerate(statistics) if item.name in selected]


def limit_to_notable_items(report: Report) -> Report:
    """Filter every list by item in `report` by name, so that lists which are filtered already stay so."""
    result = report.result
    if result.items <= MAX_COMPLETE_REPORT_ITEMS:
        return report
    names = {result.item_statistics[index].name for index in select_report_items(result)}

    def limit[D: BaseModel](document: D, *fields: str, **update: Any) -> D:
        lists = {field: [item for item in getattr(document, field) if item.name in names] for field in fields}
        return document.model_copy(update=lists | update)

    def limit_check(check: FitCheck) -> FitCheck:
        if not check.dimensionality:
            return limit(check, "items")
        by_item = zip(check.items, check.dimensionality.loadings, strict=True)
        loadings = [loading for item, loading in by_item if item.name in names]
        return limit(check, "items", dimensionality=limit(check.dimensionality, loadings=loadings))

    groups = result.groups and limit(
        result.groups, groups=[limit(group, "items") for group in result.groups.groups]
    )
    fits = [limit(fit, "items") for fit in result.fits]
    return limit(
        report,
        result=limit(result, "item_statistics", fits=fits, groups=groups, scoring_rules=None),
        distributions=limit(report.distributions, "options"),
        curves=[limit(curves, "items") for curves in report.curves],
        checks=list(map(limit_check, report.checks)),
        group_curves=report.group_curves and limit(report.group_curves, "items"),
        linking=report.linking and limit(report.linking, "items", "shared"),
    )
