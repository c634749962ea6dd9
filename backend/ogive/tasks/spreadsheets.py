"""Tables as CSV or XLSX files. The web server encodes small ones, and a fit process large ones."""

from typing import Literal

import pandas as pd

from ogive.data.arrays import Abilities, StudentScores
from ogive.reports.spreadsheets import to_csv, to_xlsx
from ogive.reports.students import build_student_table
from ogive.tasks.run import TaskContext

TableFormat = Literal["csv", "xlsx"]


def encode_table(table: pd.DataFrame, title: str, format: TableFormat) -> bytes:
    return to_csv(table, for_excel=True) if format == "csv" else to_xlsx(table, title)


def export_person_table(
    context: TaskContext, scores_blob: bytes, format: TableFormat, abilities_blob: bytes | None = None
) -> dict[str, bytes]:
    abilities = None if abilities_blob is None else Abilities.from_bytes(abilities_blob)
    return {
        "file": encode_table(
            build_student_table(StudentScores.from_bytes(scores_blob), abilities), "Students", format
        )
    }
