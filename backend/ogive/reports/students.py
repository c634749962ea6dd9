"""The table of students, and pages of it."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa

from ogive.data.arrays import Abilities, StudentScores
from ogive.data.identities import unpack_identities
from ogive.data.student_query import get_form_numbers, get_ranks, query_students
from ogive.findings.student_notes import ABSENT_NOTE, NO_ABILITIES_NOTE, UNUSUAL_PATTERN_NOTE
from ogive.schemas.models import ModelName
from ogive.schemas.students import Student, StudentOrder, StudentPage

# A header that CSV needs no quotes for, and that a spreadsheet does not run as a formula.
_SAFE_HEADER = re.compile(r"\w[\w .()/-]*")
_RANK_COLUMNS = ("rank", "rank_lower", "rank_upper")
_OPTIONAL_COLUMNS = ("name", "group", "form", "points", "max_points", *_RANK_COLUMNS)


def build_student_table(students: StudentScores, abilities: Abilities | None) -> pd.DataFrame:
    """Return every student, in the file's order. Optional columns are left out if they are empty.

    The group column has its name in the file, or `group` if that name is taken or unsafe as a header.
    """
    table = _build_rows(students, abilities, slice(None)).drop(columns="row")
    header = students.group_column.item()
    header = header if _SAFE_HEADER.fullmatch(header) and header.casefold() not in table else "group"
    table = table.drop(columns=[name for name in _OPTIONAL_COLUMNS if table[name].isna().all()])
    return table.rename(columns={"group": header})


def build_student_page(
    students: StudentScores,
    model: ModelName | None,
    abilities: Abilities | None,
    *,
    search: str = "",
    order: StudentOrder = "row",
    descending: bool = False,
    unusual_only: bool = False,
    with_groups: bool = False,
    offset: int = 0,
    limit: int = 50,
) -> StudentPage:
    """Return one page of the students that `query_students` selects.

    A group can identify a student as a name does, so the page holds groups only if `with_groups` is True.
    """
    person_indices, match_count = query_students(
        students,
        abilities,
        search=search,
        order=order,
        descending=descending,
        unusual_only=unusual_only,
        offset=offset,
        limit=limit,
    )
    page = _build_rows(students, abilities, person_indices)
    if not with_groups:
        page = page.drop(columns="group")
    return StudentPage(
        model=model,
        scoring_note=dict(students.scoring_notes.tolist()).get(model or "", NO_ABILITIES_NOTE),
        total=match_count,
        offset=offset,
        limit=limit,
        items=[Student(**row) for row in pa.Table.from_pandas(page, preserve_index=False).to_pylist()],
    )


def _build_rows(
    students: StudentScores, abilities: Abilities | None, person_indices: np.ndarray | slice
) -> pd.DataFrame:
    row_numbers = np.arange(1, len(students.raw_score) + 1)[person_indices]
    identities = unpack_identities(students).take(row_numbers - 1)
    is_absent = np.isnan(students.raw_score[person_indices])

    def select_rounded(values: np.ndarray | None, decimals: int) -> np.ndarray:
        return (
            np.full(len(row_numbers), np.nan)
            if values is None
            else values[person_indices].astype(float).round(decimals) + 0.0
        )

    ranks = get_ranks(students, abilities)[:, person_indices]
    notes = pa.array([None, UNUSUAL_PATTERN_NOTE, ABSENT_NOTE]).take(
        np.where(is_absent, 2, students.unusual[person_indices])
    )
    return pd.DataFrame(
        {
            "row": row_numbers,
            "id": identities["id"].to_pandas(),
            "name": identities["name"].to_pandas(),
            "group": identities["group"].to_pandas(),
            "form": pd.array(get_form_numbers(students)[person_indices], "Int64"),
            "raw_score": select_rounded(students.raw_score, 3),
            "max_score": select_rounded(students.max_score, 3),
            "points": select_rounded(students.points[0], 3),
            "max_points": select_rounded(students.points[1], 3),
            "percentile": select_rounded(students.percentile, 1),
            "ability": select_rounded(abilities.mean if abilities else None, 4),
            "ability_sd": select_rounded(abilities.sd if abilities else None, 4),
            "ability_lower": select_rounded(abilities.lower if abilities else None, 4),
            "ability_upper": select_rounded(abilities.upper if abilities else None, 4),
            "person_fit": select_rounded(students.person_fit, 2),
            "note": notes.to_pandas(),
            **{name: pd.array(values, "Int64") for name, values in zip(_RANK_COLUMNS, ranks, strict=True)},
        }
    )
