"""Renders the simulation study as files and as text."""

from collections.abc import Sequence
from typing import Literal

import pandas as pd

from ogive.reports.study_plot import render_error_plot
from ogive.schemas.base import Document
from ogive.schemas.study import StudyFinding, StudyResult

StudyTable = Literal["mab", "rmse", "conditions", "findings"]
STUDY_TABLES: tuple[StudyTable, ...] = ("mab", "rmse", "conditions", "findings")


def build_study_table(result: StudyResult, name: StudyTable) -> pd.DataFrame:
    rows: Sequence[Document] = getattr(result, name)
    return pd.DataFrame([row.model_dump() for row in rows])


def render_study_csv(result: StudyResult, name: StudyTable) -> bytes:
    return (
        build_study_table(result, name).to_csv(index=False, float_format="%.6g", lineterminator="\n").encode()
    )


def render_study_files(result: StudyResult) -> dict[str, bytes]:
    return {
        "study.json": result.model_dump_json().encode(),
        **{f"{name}.csv": render_study_csv(result, name) for name in STUDY_TABLES},
        "errors.svg": render_error_plot(result).encode(),
    }


def format_study(result: StudyResult) -> str:
    condition_count = len(result.options.training_items)
    tables = [
        f"{name.upper()} over {condition_count} conditions of {result.options.repetitions} repetitions\n"
        + build_study_table(result, name).to_string(index=False, float_format="%.3f")
        for name in STUDY_TABLES[:2]
    ]
    findings = "\n".join(format_finding(finding, condition_count) for finding in result.findings)
    return "\n\n".join([*tables, f"The paper's findings\n{findings}"])


def format_finding(finding: StudyFinding, condition_count: int) -> str:
    return (
        f"{finding.paper_prefers} is better for {finding.parameter} ({finding.measure.upper()}, "
        f"{finding.network}): {finding.verdict}. Its advantage is {finding.advantage:+.3f} ± "
        f"{finding.standard_error:.3f}, and it wins {finding.conditions_won} of {condition_count} conditions."
    )
