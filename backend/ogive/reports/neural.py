"""Neural estimators and their estimates as tables."""

from collections.abc import Iterable
from itertools import product

import numpy as np
import pandas as pd

from ogive.data.matrix import ResponseMatrix
from ogive.findings.neural import describe_comparison, describe_estimator
from ogive.schemas.neural import EstimatorSummary, ParameterName
from ogive.schemas.neural_estimate import Interval, NeuralComparison, NeuralEstimate


def build_parameter_columns(
    estimate: NeuralEstimate, names: Iterable[ParameterName]
) -> dict[str, np.ndarray]:
    columns: dict[str, list[float | None]] = {}
    for name in names:
        if (means := getattr(estimate, name)) is not None:
            quantiles = dict(estimate.intervals[name]) if estimate.intervals else {}
            columns |= {name: means} | {f"{name}_{field}": values for field, values in quantiles.items()}
    return {name: np.array(values, float) for name, values in columns.items()}


def build_item_table(estimate: NeuralEstimate) -> pd.DataFrame:
    return pd.DataFrame({"item": estimate.items, **build_parameter_columns(estimate, ("a", "b", "c"))})


def build_ability_table(estimate: NeuralEstimate, matrix: ResponseMatrix) -> pd.DataFrame:
    names = {} if matrix.names is None else {"name": matrix.names.tolist()}
    return pd.DataFrame({"id": matrix.ids.tolist(), **names, **build_parameter_columns(estimate, ("theta",))})


def build_bayesian_columns(comparison: NeuralComparison) -> dict[str, np.ndarray]:
    """Return the Bayesian estimates as extra columns for the item table."""
    columns = {}
    for name, field in product(("a", "b", "c"), Interval.model_fields):
        if name in comparison.agreement:
            values = [getattr(getattr(item, name), field, None) for item in comparison.items]
            columns[f"bayesian_{name}_{field}".removesuffix("_mean")] = np.array(values, float)
    return columns


def format_agreement(comparison: NeuralComparison) -> str:
    table = pd.DataFrame({name: dict(row) for name, row in comparison.agreement.items()}, dtype=float).T
    return f"{describe_comparison(comparison)}\n{table.to_string(float_format='%.3f')}"


def format_estimator_summary(summary: EstimatorSummary) -> str:
    table = pd.DataFrame({name: dict(row) for name, row in summary.errors.items()}, dtype=float).T
    return f"{describe_estimator(summary)}\n{table.dropna(axis=1).to_string(float_format='%.3f')}"
