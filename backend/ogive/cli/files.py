"""The argument and options shared by every command that reads an exam."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ogive.errors import InputError

if TYPE_CHECKING:
    from ogive.data.matrix import ResponseMatrix
    from ogive.importing.reader import ImportResult
    from ogive.schemas.reading import Reading
    from ogive.schemas.scoring_rules import ScoringRules

_MAX_REPORTED_ERRORS = 3

Command = Callable[..., None]
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
READING_OPTIONS: dict[str, dict[str, Any]] = {
    "codes": {
        "type": click.Choice(["ratings", "options", "wrong-right", "right-wrong", "marks"]),
        "help": "What small whole numbers with no zero are.",
    },
    "blanks": {"type": click.Choice(["wrong", "missing"]), "help": "How an unanswered question counts."},
    "attempts": {
        "type": click.Choice(["first", "last", "best", "all"]),
        "help": "Which of a student's attempts counts.",
    },
    "versions": {
        "type": click.Choice(["same", "separate"]),
        "help": "Whether a column is the same question in every version of the exam.",
    },
    "date_order": {
        "type": click.Choice(["day-first", "month-first"]),
        "help": "How dates such as 03/04/2026 are read.",
    },
    "file_totals": {"type": click.Choice(["ignore"]), "help": "Accept totals that differ from the file's."},
    "match": {
        "type": click.Choice(["name", "position"]),
        "help": "How the questions of several files are paired, where their names differ.",
    },
    "extra_columns": {
        "type": click.Choice(["items", "covariates"]),
        "help": "What the columns are that are named or coded unlike the questions.",
    },
    "transposed": {"type": bool, "metavar": "yes|no", "help": "Whether each column is a student."},
    "sheet": {"metavar": "NAME", "help": "The sheet of a workbook."},
    "encoding": {"metavar": "NAME", "help": "The text's encoding, if it is misjudged."},
}
# The flags that set each field of the reading.
FLAGS_BY_FIELD = {
    "transposed": "--transposed yes or no",
    "sheet": "--sheet NAME",
    "header_rows": "--reading FILE with `header_rows`",
    "rows": "--reading FILE with `rows`",
    "extra_columns": "--extra-columns items or covariates",
    "columns": "--reading FILE, or head the two columns “id” and “item”",
    "key": "--key FILE, or --means TEXT=MEANING if the cells are marks",
    "codes": "--codes ratings, options, wrong-right or marks, or --key FILE",
    "attempts": "--attempts first, last, best or all",
    "versions": "--versions same or separate",
    "blanks": "--blanks wrong or missing",
    "meanings": "--means TEXT=right, wrong, blank, missing, absent or value",
    "encoding": "--encoding NAME",
    "match": "--match name or position, or analyse each file by itself",
    "maxima": "--reading FILE with `maxima` to rescale the marks, or with `marked_out_of` to keep them",
    "date_order": "--date-order day-first or month-first",
    "file_totals": "--file-totals ignore to keep these scores",
    "marked_out_of": "--reading FILE with `marked_out_of`",
}


@contextmanager
def add_flag_advice() -> Iterator[None]:
    """Re-raise a `ReadingError` with the flags that resolve it."""
    from ogive.importing.notes import ReadingError

    try:
        yield
    except ReadingError as error:
        advice = (f"Use {FLAGS_BY_FIELD[field]}." for field in error.fields)
        raise InputError(" ".join([str(error), *advice])) from error


@dataclass(frozen=True)
class ExamFile:
    """An exam's paths with the command-line options that control its import."""

    paths: tuple[Path, ...]
    key: Path | None
    reading_path: Path | None
    means: tuple[str, ...]
    fields: dict[str, str | bool]

    @property
    def path(self) -> Path:
        return self.paths[0]

    @property
    def title(self) -> str:
        from ogive.importing.joining.sources import build_title

        return build_title([path.name for path in self.paths])

    def import_file(self, group: str | None = None, rules: ScoringRules | None = None) -> ImportResult:
        from ogive.importing.joining.reader import read_exam

        data = self.path if len(self.paths) == 1 else self.paths
        with add_flag_advice():
            return read_exam(data, key=self.key, reading=self._build_reading(), group=group, rules=rules)

    def read_matrix(self, group: str | None = None, rules: ScoringRules | None = None) -> ResponseMatrix:
        return require_matrix(self.import_file(group, rules))

    def _build_reading(self) -> Reading:
        from pydantic import ValidationError

        from ogive.schemas.reading import Reading

        try:
            reading = Reading.model_validate_json(
                self.reading_path.read_bytes() if self.reading_path else "{}"
            )
            meanings = dict(pair.rpartition("=")[::2] for pair in self.means)
            return reading.replace_fields(**self.fields, meanings=reading.meanings | meanings)
        except ValidationError as error:
            messages = (
                ": ".join([*map(str, detail["loc"]), detail["msg"]])
                for detail in error.errors()[:_MAX_REPORTED_ERRORS]
            )
            raise InputError(f"The reading cannot be used. {'; '.join(messages)}.") from error


def require_matrix(import_result: ImportResult) -> ResponseMatrix:
    """Return the matrix and print the assumptions. Raise `InputError` if a prompt is unresolved."""
    with add_flag_advice():
        matrix = import_result.require_matrix()
    for assumption in import_result.preview.assumptions:
        click.echo(f"{'Warning' if assumption.warning else 'Note'}: {assumption.message}", err=True)
    return matrix


def add_exam_file_options(command: Command) -> Command:
    """Add FILE and the reading options to a command, which receives them as `exam: ExamFile`."""
    return click.argument("file", type=EXISTING_FILE)(_add_reading_options(command))


def add_class_files_options(command: Command) -> Command:
    """Like `add_exam_file_options`, for FILES...: the classes of one exam, and any key files."""
    return click.argument("files", type=EXISTING_FILE, nargs=-1, required=True)(_add_reading_options(command))


def add_exam_files_options(command: Command) -> Command:
    """Add DATA... and the reading options to a command, which receives them as `exams: list[ExamFile]`."""
    return click.argument("data", type=EXISTING_FILE, nargs=-1, required=True)(_add_reading_options(command))


def _add_reading_options(command: Command) -> Command:
    @functools.wraps(command)
    def invoke_with_exam(
        key: Path | None, reading: Path | None, means: tuple[str, ...], **arguments: Any
    ) -> None:
        fields = {name: value for name in READING_OPTIONS if (value := arguments.pop(name)) is not None}
        build_exam_file = functools.partial(
            ExamFile, key=key, reading_path=reading, means=means, fields=fields
        )
        if "data" in arguments:
            command(exams=[build_exam_file((path,)) for path in arguments.pop("data")], **arguments)
        else:
            paths = arguments.pop("files") if "files" in arguments else (arguments.pop("file"),)
            command(exam=build_exam_file(paths), **arguments)

    options = [
        click.option("--key", type=EXISTING_FILE, help="The answer key: one row, or the columns item,key."),
        *(click.option(f"--{name.replace('_', '-')}", **each) for name, each in READING_OPTIONS.items()),
        click.option(
            "--means",
            multiple=True,
            metavar="TEXT=MEANING",
            help="What a cell's text stands for: right, wrong, blank, missing, absent or value.",
        ),
        click.option(
            "--reading", type=EXISTING_FILE, help="A reading as JSON, as `ogive read --show-reading` prints."
        ),
    ]
    return functools.reduce(lambda inner, option: option(inner), reversed(options), invoke_with_exam)
