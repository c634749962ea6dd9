"""Scores persons whose answers come as JSON records rather than as a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ogive.data.matrix import TEXT, ResponseMatrix
from ogive.errors import InputError
from ogive.importing.formats.convert import format_cell
from ogive.importing.formats.table import Column, Table
from ogive.importing.grid import apply
from ogive.importing.loaded_sheet import LoadedSheet
from ogive.importing.notes import Notes, format_list
from ogive.importing.rules.late_file import describe_unmatched_items, score_late_file
from ogive.importing.rules.layout import index_items_by_file_name
from ogive.importing.scoring.scorer import CellMode
from ogive.schemas.reading import ColumnReading, Reading
from ogive.schemas.scoring_rules import ScoringRules


def read_records(students: Sequence[Mapping[str, Any]], rules: ScoringRules) -> ResponseMatrix:
    """Score records with the fields `id`, `version`, `answers` and `points`, the last two by item name.

    An item that is absent or None was not shown, and an empty text is a blank. Raises `InputError` for an
    unknown item, a value that the rules cannot score, or records without any answer.
    """
    records, known = [*map(_merge_cells, students)], index_items_by_file_name(rules.items)
    names = dict.fromkeys(name for record in records for name in record)
    fitted = [name for name, each in rules.items.items() if not each.is_excluded]
    describe_unmatched_items(sorted(names.keys() - known), fitted)
    answered = (name for record in records for name, (text, _) in record.items() if text)
    if all(known[name].is_excluded for name in answered):
        raise InputError("There is nothing to score: no question was answered.")
    ids = [str(student.get("id") or number) for number, student in enumerate(students, start=1)]
    versions = [str(student.get("version") or "") for student in students]
    if any(versions) and not all(versions):
        raise InputError("`version` is given for some students only. Give it for all of them or for none.")
    roles = [ColumnReading(role="id"), *[ColumnReading(role="version")] * any(versions)]
    columns, modes = [[text.strip() or "?" for text in ids], versions][: len(roles)], {}
    for name in names:
        texts, item_modes = zip(*(each.get(name, ("", CellMode.NOT_SHOWN)) for each in records), strict=True)
        roles.append(ColumnReading(role="response", item=name))
        columns.append([*texts])
        modes[name] = Column.from_texts(item_modes)
    reading = Reading(transposed=False, header_rows=[], rows={}, columns=roles)
    sheet = LoadedSheet(apply(Table([*map(Column.from_texts, columns)]), reading), reading, None, [], True)
    _, preview, matrix = score_late_file(sheet, rules, Notes(), modes)
    if matrix is None:
        raise InputError(" ".join(prompt.message for prompt in preview.questions))
    return replace(matrix, ids=np.array(ids, TEXT))


def _merge_cells(student: Mapping[str, Any]) -> dict[str, tuple[str, CellMode]]:
    answers, points = (
        {name: (format_cell(cell), mode) for name, cell in student.get(field, {}).items() if cell is not None}
        for field, mode in (("answers", CellMode.AS_IN_FILE), ("points", CellMode.POINTS))
    )
    if both := sorted(answers.keys() & points.keys()):
        raise InputError(f"`answers` and `points` both have {format_list(both)}. Give one or the other.")
    return answers | points
