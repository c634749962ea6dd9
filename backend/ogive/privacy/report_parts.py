"""Removal of the data of a report's optional parts. `frontend/src/report` renders those parts."""

from collections.abc import Collection
from typing import Any

from ogive.privacy.answers import pool_rare_answers
from ogive.privacy.groups import restrict_groups, select_large_groups, select_public_groups
from ogive.schemas.report import Report, ReportPart

type JsonObject = dict[str, Any]


def remove_students(report: Report) -> Report:
    """Remove the student table, and what else can name a person: small groups and rare typed answers."""
    result, distributions = pool_rare_answers(report.result, report.distributions)
    large_groups = select_large_groups(result)
    is_subtractable = select_public_groups(result) != large_groups
    result = restrict_groups(result, large_groups)
    if result.groups and is_subtractable:
        # The class's mean minus these means would give that of the removed groups.
        groups = [group.model_copy(update={"mean_share": None}) for group in result.groups.groups]
        result = result.model_copy(update={"groups": result.groups.model_copy(update={"groups": groups})})
    # A percentile table lists every total that occurred.
    forms = [form.model_copy(update={"percentile_table": None}) for form in result.exam.forms]
    # A class's label comes from a file name, which may be a person's.
    items = [item.model_copy(update={"version_keys": {}}) for item in result.item_statistics]
    exam = result.exam.model_copy(update={"forms": forms})
    result = result.model_copy(update={"exam": exam, "item_statistics": items})
    return report.model_copy(
        update={"result": result, "distributions": distributions, "students": [], "scoring_note": ""}
    )


def dump_report(report: Report, omitted: Collection[ReportPart]) -> JsonObject:
    """Return the JSON data to embed in the file, without the values that only the `omitted` parts show.

    Such values are absent even where the schema of `Report` requires them. The added key `omitted` tells
    the page which parts it cannot render.
    """
    if "students" in omitted:
        report = remove_students(report)
    data = report.model_dump(mode="json")
    if omitted:
        # No part shows the rules, and they repeat the key.
        del data["result"]["scoring_rules"]
    if "questions" in omitted:
        _remove_item_table(data)
    if "charts" in omitted:
        _remove_item_charts(data)
    if "models" in omitted:
        _remove_models(data, keep_difficulties="precision" not in omitted)
    if "precision" in omitted:
        for curves in data["curves"]:
            del curves["expected_score"]
    return data | {"omitted": sorted(set(omitted))}


def _keep_keys(data: JsonObject, *keys: str) -> None:
    for key in data.keys() - keys:
        del data[key]


def _remove_item_table(data: JsonObject) -> None:
    """Keep what the question map and the option charts plot."""
    for item in data["result"]["item_statistics"]:
        _keep_keys(item, "name", "max_score", "marks", "pass_rate", "item_rest_correlation", "options")
        item["key"], item["version_keys"] = [], {}


def _remove_item_charts(data: JsonObject) -> None:
    """Keep the options of the items that need attention, whose findings are shown with an option chart."""
    result = data["result"]
    flagged_names = {finding["item"] for finding in result["findings"] if finding["severity"] != "note"}
    for index, item in enumerate(result["item_statistics"]):
        if item["name"] not in flagged_names:
            item["options"], data["distributions"]["options"][index] = [], None
    for curves in data["curves"]:
        curves["items"] = []


def _remove_models(data: JsonObject, *, keep_difficulties: bool) -> None:
    """Keep the convergence warnings and the ability histograms, and optionally what the Wright map plots."""
    result = data["result"]
    del result["comparison"], result["failed"], result["options"]
    charted_models = {curves["model"] for curves in data["curves"]}
    result["fits"] = [fit for fit in result["fits"] if fit["model"] in charted_models]
    for fit in result["fits"]:
        if not (keep_difficulties and fit["model"] == result["scoring_model"]):
            fit["items"] = []
        _keep_keys(fit, "model", "partial_credit", "convergence", "items")
        for item in fit["items"]:
            _keep_keys(item, "name", "difficulty")
    for check in data["checks"]:
        _keep_keys(check, "model", "abilities")
