"""From a file to a reading, a preview and a response matrix."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from ogive.data import limits
from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError
from ogive.importing.adapters import reshape_table
from ogive.importing.evidence import Evidence
from ogive.importing.grid import require_items
from ogive.importing.keys.parsing import Key, parse_key_file, parse_key_values
from ogive.importing.loaded_sheet import LoadedSheet
from ogive.importing.notes import STRUCTURAL_PROMPTS, Notes, ReadingError
from ogive.importing.preview import note_layout
from ogive.importing.rules.class_file import score_class_file
from ogive.importing.rules.late_file import score_late_file
from ogive.importing.sheets import detect_structure, open_file
from ogive.schemas.reading import Preview, Reading
from ogive.schemas.scoring_rules import ScoringRules


@dataclass(frozen=True)
class ImportResult:
    reading: Reading
    """Complete unless a structural prompt is open. It gives the same matrix again, with no key file."""
    preview: Preview
    matrix: ResponseMatrix | None
    """None while a prompt is open."""
    evidence: list[Evidence] = field(default_factory=list)
    """The detection rules that applied."""

    def require_matrix(self) -> ResponseMatrix:
        if self.matrix is None:
            questions = self.preview.questions
            message = " ".join(question.message for question in questions)
            raise ReadingError(message, (question.settled_by for question in questions))
        return self.matrix


def read_bytes(
    content: bytes,
    *,
    key: bytes | Key | None = None,
    reading: Reading | None = None,
    group: str | None = None,
    rules: ScoringRules | None = None,
    is_stored_reading: bool = False,
) -> ImportResult:
    """Import a file of any supported format.

    `group` names a covariate column. `rules` are those of an earlier analysis, and score each row
    by itself. Pass `is_stored_reading` to rebuild an existing analysis's matrix: its key then applies even
    where a new reading's would be refused for replacing the keys of several versions.
    """
    key = parse_key_file(key) if isinstance(key, bytes) else key
    notes = Notes()
    sheet = open_file(content, reading or Reading(), key, notes, rules, group)
    try:
        return _score_sheet(sheet, group, rules, notes, is_stored_reading)
    except InputError as error:
        if sheet.grid.transposed is None:
            raise ReadingError(f"{error} Is each column a student?", ["transposed"]) from error
        raise


def read(
    source: Any,
    *,
    key: Any = None,
    reading: Reading | None = None,
    group: str | None = None,
    rules: ScoringRules | None = None,
) -> ImportResult:
    """Import a path, a DataFrame or an array. `key` is a path, a list in item order, or a dict."""
    if key is not None:
        key = parse_key_file(_read_file(key)) if isinstance(key, str | PathLike) else parse_key_values(key)
    if isinstance(source, str | PathLike):
        return read_bytes(_read_file(source), key=key, reading=reading, group=group, rules=rules)
    from ogive.importing.formats.frames import build_frame_table  # A file is read without pandas.

    table, reading = reshape_table(build_frame_table(source), reading or Reading())
    if not reading.transposed:
        reading = reading.replace_fields(transposed=False, header_rows=[1])
    if not table.filled_counts[0] and not reading.transposed and reading.columns is None:
        # An array has no headers, so every column is an item.
        columns = [{"role": "response", "item": f"Q{index + 1}"} for index in range(len(table.columns))]
        reading = reading.replace_fields(columns=columns, rows=reading.rows or {})
    reading, grid, notes = detect_structure(table, reading, key, rules, group)
    return _score_sheet(LoadedSheet(grid, reading, key, [], keeps_empty_rows=True), group, rules, notes)


def _read_file(path: str | PathLike[str]) -> bytes:
    try:
        limits.check_byte_count(Path(path).stat().st_size)
        with Path(path).open("rb") as file:
            return file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error


def _score_sheet(
    sheet: LoadedSheet,
    group: str | None,
    rules: ScoringRules | None,
    notes: Notes,
    is_stored_reading: bool = False,
) -> ImportResult:
    require_items(sheet.grid)
    note_layout(sheet.grid, notes)
    if rules:
        return ImportResult(*score_late_file(sheet, rules, notes))
    reading, preview, matrix = score_class_file(sheet, notes, is_stored_reading)
    # A provisional structure is not stored, so that its prompt stays open when another field changes.
    undecided = [name for prompt in notes.prompts for name in STRUCTURAL_PROMPTS.get(prompt.code, ())]
    matrix = matrix.with_covariate(group) if matrix and group else matrix
    return ImportResult(reading.model_copy(update=dict.fromkeys(undecided)), preview, matrix, notes.evidence)
