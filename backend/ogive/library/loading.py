"""Conversion of the Python API's input to a response matrix."""

import logging
from os import PathLike
from pathlib import Path
from typing import Any

from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError
from ogive.importing.joining.reader import read_exam
from ogive.importing.joining.sources import build_title, list_sources
from ogive.importing.notes import ReadingError
from ogive.schemas.base import validate_document
from ogive.schemas.reading import Codes, Match, Reading
from ogive.schemas.scoring_rules import ScoringRules

logger = logging.getLogger("ogive")


def build_exam_title(data: Any) -> str:
    if isinstance(data, str | PathLike):
        return Path(data).stem
    return build_title([source.name for source in sources]) if (sources := list_sources(data)) else "Exam"


def load_matrix(
    data: Any,
    key: Any = None,
    codes: Codes | None = None,
    reading: Reading | None = None,
    group: str | None = None,
    rules: ScoringRules | None = None,
    match: Match | None = None,
) -> ResponseMatrix:
    """Import `data` and log the importer's assumptions. Raise `InputError` if a prompt is unresolved."""
    if isinstance(data, ResponseMatrix):
        return data.with_covariate(group) if group else data
    if fields := {name: value for name, value in (("codes", codes), ("match", match)) if value}:
        reading = validate_document(Reading, dict(reading or Reading()) | fields)
    try:
        import_result = read_exam(data, key=key, reading=reading, group=group, rules=rules)
        for assumption in import_result.preview.assumptions:
            logger.log(logging.WARNING if assumption.warning else logging.INFO, "%s", assumption.message)
        return import_result.require_matrix()
    except ReadingError as error:
        advice = (f"Set “{field}” in the reading." for field in error.fields)
        raise InputError(" ".join([str(error), *advice])) from None
