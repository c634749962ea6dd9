"""The tables of items and of models."""

from typing import Any

import pandas as pd

from ogive.data.fits import get_default_item_model, get_fit, rank_fits
from ogive.findings.condensation import list_flagged_items
from ogive.schemas.fit import Estimate, ItemEstimates
from ogive.schemas.models import EXTRA_PARAMETERS, LOGIT_PER_PROBIT, MODELS, ModelName
from ogive.schemas.quality import FitCheck, ItemFit, ItemStatistics
from ogive.schemas.result import Result


def build_item_table(
    result: Result, model: ModelName | None = None, check: FitCheck | None = None, *, scaled: bool = False
) -> pd.DataFrame:
    """Return each item's classical statistics, its parameters under `model` and its fit in `check`.

    `scaled` adds a logit slope divided by 1.702, the `a` of P = logistic(1.702 · a · (ability − difficulty)).
    """
    rows: list[dict[str, Any]] = [
        {
            "name": item.name,
            "key": _format_key(item),
            **item.model_dump(exclude={"name", "key", "version_keys", "marks", "options"}),
        }
        for item in result.item_statistics
    ]
    if model := model or get_default_item_model(result):
        fit = get_fit(result, model)
        step_count = max(len(item.intercepts or []) for item in fit.items)
        for row, item in zip(rows, fit.items, strict=True):
            row |= {"model": model, "converged": fit.convergence.converged}
            row |= _build_parameter_columns(item, step_count, scaled and MODELS[model].link == "logit")
    if check:
        for row, item_fit in zip(rows, check.items, strict=True):
            row |= _build_item_fit_columns(item_fit)
    codes_by_item: dict[str, list[str]] = {}
    for finding in result.findings:
        for name in list_flagged_items(finding):
            codes_by_item.setdefault(name, []).append(finding.code)
    table = pd.DataFrame(rows).dropna(axis="columns", how="all").round(6)
    return table.assign(findings=[" ".join(codes_by_item.get(row["name"], [])) for row in rows])


def _format_key(item: ItemStatistics) -> str:
    by_version = (f"{version}: {' | '.join(key)}" for version, key in item.version_keys.items())
    return " | ".join(item.key) or "; ".join(by_version)


def _build_parameter_columns(item: ItemEstimates, step_count: int, scaled: bool) -> dict[str, float | None]:
    columns = build_estimate_columns("slope", item.slope) if item.slope else {"slope": 1.0}
    if scaled:
        columns |= {
            name.replace("slope", "slope_over_1.702"): (value or 0) / LOGIT_PER_PROBIT
            for name, value in columns.items()
        }
    columns |= build_estimate_columns("intercept", item.intercept)
    intercepts = dict(enumerate(item.intercepts or []))
    for step in range(step_count):
        columns |= build_estimate_columns(f"intercept_{step + 1}", intercepts.get(step))
    # A ratio of draws has long tails, so its median is the point estimate.
    return (
        columns
        | build_estimate_columns("difficulty", item.difficulty, "median")
        | {
            column: value
            for name in ("guessing", *EXTRA_PARAMETERS)
            for column, value in build_estimate_columns(name, getattr(item, name)).items()
        }
    )


def build_estimate_columns(
    name: str, estimate: Estimate | None, statistic: str = "mean"
) -> dict[str, float | None]:
    """Return the columns of `estimate`: `statistic` under `name`, then its SD and interval."""
    attributes = {name: statistic, f"{name}_sd": "sd", f"{name}_lower": "lower", f"{name}_upper": "upper"}
    return {column: getattr(estimate, attribute, None) for column, attribute in attributes.items()}


def _build_item_fit_columns(item: ItemFit) -> dict[str, float | None]:
    columns = {
        "s_x2": item.s_x2.statistic if item.s_x2 else None,
        "s_x2_df": item.s_x2.df if item.s_x2 else None,
        "s_x2_p": item.s_x2.p_value if item.s_x2 else None,
        "rmsd": item.rmsd,
    }
    for name, value in (("band_x2", item.band_x2), ("infit", item.infit), ("outfit", item.outfit)):
        columns |= {
            name: value.observed if value else None,
            f"{name}_expected": value.expected if value else None,
            f"{name}_p": value.p_value if value else None,
        }
    return columns


def build_comparison_table(result: Result) -> pd.DataFrame:
    """Return each fit's criteria and convergence, best first."""
    rows = [
        {
            "model": fit.model,
            "recommended": fit.model == result.recommended,
            "partial_credit": fit.partial_credit,
            "parameters": fit.parameters,
            **fit.criteria.model_dump(exclude_none=True),
            **fit.convergence.model_dump(),
            "cpu_seconds": fit.cpu_seconds,
        }
        for fit in rank_fits(result)
    ]
    return pd.DataFrame(rows or {"model": []}).round(4)
