"""An uploaded file, independent of the web framework, and the check that it holds an exam."""

from dataclasses import dataclass
from typing import Any, BinaryIO

from ogive.data.validation import require_analysable
from ogive.errors import InputError
from ogive.importing.joining.reader import read_files
from ogive.importing.joining.sources import Source, is_key_file
from ogive.importing.reader import ImportResult
from ogive.schemas.reading import Reading


@dataclass(frozen=True)
class Upload:
    """The content stays in `stream`, a spooled temporary file, until the size has been checked."""

    file_name: str
    byte_count: int
    stream: BinaryIO

    def read_content(self) -> bytes:
        self.stream.seek(0)
        return self.stream.read()


def read_upload(sources: list[Source], keys: list[Any], reading: Reading) -> ImportResult:
    """Import `sources`. Raise `InputError` if there is nothing to analyse, whatever the user would choose."""
    try:
        import_result = read_files(sources, keys, reading)
        _require_exam(import_result)
    except InputError as error:
        if keys == [None] and is_key_file(sources[0], [], reading):
            raise InputError(f"{error} If it is a key, upload it together with the answers.") from error
        raise
    needs_key = any(item.needs_key for item in import_result.preview.item_details)
    if needs_key and keys == [None] and is_key_file(sources[0], [], reading):
        raise InputError("This file holds only a key. Upload it together with the students’ answers.")
    return import_result


def _require_exam(import_result: ImportResult) -> None:
    preview = import_result.preview
    is_unsettled = any(prompt.code in ("orientation", "roles") for prompt in preview.questions)
    if preview.files or len(preview.sheets) > 1 or is_unsettled:
        return
    if preview.persons < 2:
        raise InputError("The file has the answers of only one student. An analysis needs at least two.")
    if preview.items < 2:
        # Another role can turn a column into an item.
        if sum(column.role in ("covariate", "ignored") for column in preview.columns) < 2:
            raise InputError("The file has the answers to only one question. An analysis needs at least two.")
    elif import_result.matrix is not None:
        require_analysable(import_result.matrix)
