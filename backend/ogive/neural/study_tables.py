"""Aggregates the study's errors into tables, and tests each of the paper's findings."""

from itertools import product
from typing import Literal, cast

import numpy as np

from ogive.schemas.neural import NetworkKind, NeuralMethod, ParameterName
from ogive.schemas.study import (
    ConditionRow,
    Measure,
    Series,
    StudyFinding,
    StudyOptions,
    StudyPart,
    StudyResult,
    TableRow,
)

PaperMethod = Literal["classical", "transformed"]
PAPER_METHODS: tuple[PaperMethod, ...] = ("classical", "transformed")
PREFERRED_METHODS: dict[ParameterName, PaperMethod] = {
    "a": "transformed",
    "b": "classical",
    "theta": "transformed",
}
MEASURES: tuple[Measure, ...] = ("mab", "rmse")
CRITICAL_Z_SCORE = 2  # of an advantage, for a verdict other than "unclear"


def get_series_name(method: NeuralMethod, network: NetworkKind) -> Series:
    return cast(Series, f"{method}-radial" if network == "radial" else method)


def summarise_study(options: StudyOptions, parts: list[StudyPart]) -> StudyResult:
    rows = {(row.parameter, row.series, row.training_items): row for part in parts for row in part.rows}
    series_names = [
        get_series_name(method, network) for network, method in product(options.networks, PAPER_METHODS)
    ]
    series_names += ["refined", "floor"] if options.references else []

    def get_errors(measure: Measure, name: ParameterName, series: Series) -> np.ndarray:
        """Return [condition, repetition]."""
        return np.array(
            [getattr(rows[name, series, item_count], measure) for item_count in options.training_items]
        )

    def build_table(measure: Measure) -> list[TableRow]:
        return [
            build_table_row(name, series, get_errors(measure, name, series).mean(1))
            for name, series in product(PREFERRED_METHODS, series_names)
        ]

    findings = []
    for network, name, measure in product(options.networks, PREFERRED_METHODS, MEASURES):
        classical, transformed = (
            get_errors(measure, name, get_series_name(method, network)) for method in PAPER_METHODS
        )
        sign = 1 if PREFERRED_METHODS[name] == "transformed" else -1
        findings.append(evaluate_finding(name, network, measure, sign * (classical - transformed)))
    conditions = [
        ConditionRow(
            training_items=item_count,
            series=series,
            parameter=name,
            mab=float(np.mean(rows[name, series, item_count].mab)),
            rmse=float(np.mean(rows[name, series, item_count].rmse)),
        )
        for item_count, name, series in product(options.training_items, PREFERRED_METHODS, series_names)
    ]
    return StudyResult(
        options=options,
        mab=build_table("mab"),
        rmse=build_table("rmse"),
        findings=findings,
        conditions=conditions,
    )


def build_table_row(name: ParameterName, series: Series, condition_means: np.ndarray) -> TableRow:
    return TableRow(
        parameter=name,
        series=series,
        mean=condition_means.mean(),
        sd=condition_means.std(ddof=1) if len(condition_means) > 1 else None,
        least=condition_means.min(),
        greatest=condition_means.max(),
    )


def evaluate_finding(
    name: ParameterName, network: NetworkKind, measure: Measure, advantages: np.ndarray
) -> StudyFinding:
    """Test whether the mean of `advantages` [condition, repetition] differs from zero.

    The conditions are fixed, so the standard error comes from the repetitions within them.
    """
    advantage = advantages.mean()
    standard_error = np.sqrt(advantages.var(1, ddof=1).mean() / advantages.size)
    is_significant = abs(advantage) > CRITICAL_Z_SCORE * standard_error
    return StudyFinding(
        parameter=name,
        network=network,
        measure=measure,
        paper_prefers=PREFERRED_METHODS[name],
        advantage=advantage,
        standard_error=standard_error,
        conditions_won=int((advantages.mean(1) > 0).sum()),
        verdict="unclear" if not is_significant else "held" if advantage > 0 else "reversed",
    )
