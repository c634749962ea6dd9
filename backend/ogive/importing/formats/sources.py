"""Identifies a file's format from its signature, and extracts its sheets."""

import bz2
import gzip
import io
import lzma
import marshal
import os
import re
import signal
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from ogive.data import limits
from ogive.errors import InputError
from ogive.importing import thresholds
from ogive.importing.formats import convert, delimited
from ogive.importing.formats.decoding import decode_text
from ogive.importing.formats.spaced import parse_undelimited
from ogive.importing.formats.strings import expand_string_column
from ogive.importing.formats.table import Table

SUPPORTED_FORMATS = (
    "Ogive reads CSV and other separated text, Excel, OpenDocument, SPSS, Stata, R and Parquet files, "
    "py-irt's JSON Lines, and a zip of one."
)
TABLE_NAME = re.compile(
    r"(?i)[^.~].*\.(csv|tsv|txt|dat|tab|con|xls[xmb]?|ods|z?sav|dta|rds|rda|rdata|parquet|jsonl|jsonlines)"
)
WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
PY_IRT_SIGNATURE = re.compile(rb'(\xef\xbb\xbf)?\s*\{[^\n]{0,1000}"(subject_id|responses)"\s*:\s*[{"\d]')
UNSUPPORTED_SIGNATURES = {
    "a PDF document": rb"%PDF",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "an archive other than zip": rb"7z\xbc\xaf|Rar!|(?s:.{257})ustar[\0 ]",
    "a web page or XML": rb"(\xef\xbb\xbf)?\s*<(?i:!doctype|html|\?xml|table|head|meta)",
    "JSON": rb"\s*(\{\s*\"|\[\s*[\[{])",
    "a text document": rb"\{\\rtf",
}
# By key of `convert.READERS`.
BINARY_SIGNATURES = {
    "workbook": rb"\xd0\xcf\x11\xe0",
    "SPSS file": rb"\$FL[23]",
    "Stata file": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01",
    "Parquet file": rb"PAR1\x15",
    "R file": rb"RD[XAB][23]\n|X\n\0\0\0|A\r?\n[23]\r?\n\d{6}\r?\n",
}
DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
ARCHIVE_ERRORS = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, MemoryError,
    NotImplementedError, OSError, ValueError,
)  # fmt: skip
SIGNATURE_BYTES, DECOMPRESSED_CHUNK_BYTES = 2000, 2**20


@dataclass(frozen=True)
class Sheet:
    name: str
    content: bytes
    is_converted: bool = False
    """The content is UTF-8 CSV that `convert` wrote."""

    def decode(self, encoding: str | None = None) -> tuple[bytes, str | None]:
        """Return the content as UTF-8, and the encoding that it had."""
        return (self.content, None) if self.is_converted else decode_text(self.content, encoding)

    def parse(self, text: bytes, separator: str | None = None) -> tuple[Table, str | None]:
        """Return the table in the decoded `text`, and its separator."""
        if self.is_converted:
            table = delimited.parse_delimited(text, ",", is_complete=True)
            if len(table.columns) > 1:
                return expand_string_column(table), None
        text = delimited.unquote_lines(text)
        separator = separator or delimited.find_separator(text)
        if separator == " ":
            return parse_undelimited(text), separator
        return expand_string_column(delimited.parse_delimited(text, separator)), separator


def extract_sheets(content: bytes, is_archived: bool = False) -> list[Sheet]:
    """Return the sheets of a file. `is_archived` declares that it came from a zip or compressed file."""
    limits.check_byte_count(len(content))
    if not content or content.isspace():
        raise InputError("The file is empty.")
    head = content[:SIGNATURE_BYTES]
    for kind, signature in BINARY_SIGNATURES.items():
        if re.match(signature, head):
            return _convert_sheets(content, kind)
    for kind, signature in UNSUPPORTED_SIGNATURES.items():
        if re.match(signature, head) and not PY_IRT_SIGNATURE.match(head):
            advice = " If a spreadsheet program opens it, save it from there as xlsx." * ("XML" in kind)
            raise InputError(f"This file is {kind}, not a table. {SUPPORTED_FORMATS}{advice}")
    try:
        if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return _extract_zip(content, is_archived)
        return _extract_stream(content)
    except InputError:
        raise
    except ARCHIVE_ERRORS as error:
        raise InputError("The compressed file or workbook is damaged or cut off. Export it again.") from error


def _extract_stream(content: bytes) -> list[Sheet]:
    """Return the sheets of a gzip, bzip2 or xz stream, or `content` itself as the only sheet."""
    open_stream = _find_decompressor(content)
    if open_stream is None:
        return [Sheet("", content)]
    buffer = io.BytesIO()
    with open_stream(io.BytesIO(content)) as stream:
        # These formats declare no reliable size, so the limit applies while they expand.
        while buffer.write(stream.read(DECOMPRESSED_CHUNK_BYTES)):
            limits.check_byte_count(buffer.tell(), "Unpacked, the file")
    if _find_decompressor(buffer.getvalue()):
        raise InputError(f"This file is compressed twice. {SUPPORTED_FORMATS}")
    return extract_sheets(buffer.getvalue(), is_archived=True)


def _find_decompressor(content: bytes) -> Callable[..., Any] | None:
    return next((opener for signature, opener in DECOMPRESSORS.items() if re.match(signature, content)), None)


def _extract_zip(content: bytes, is_archived: bool) -> list[Sheet]:
    if content.count(b"PK\x01\x02") > thresholds.MAX_ZIP_MEMBERS:
        raise InputError("The zip holds thousands of files. Upload the one with the answers.")
    archive = zipfile.ZipFile(io.BytesIO(content))
    limits.check_byte_count(sum(member.file_size for member in archive.infolist()), "Unpacked, the file")
    if WORKBOOK_MEMBERS & set(archive.namelist()):
        return _convert_sheets(content, "workbook")
    members = [m for m in archive.infolist() if TABLE_NAME.fullmatch(PurePosixPath(m.filename).name)]
    if is_archived or not members:
        raise InputError(f"This file holds no table. {SUPPORTED_FORMATS}")
    if len(members) > thresholds.MAX_ZIP_TABLES:
        raise InputError(f"The zip holds {len(members):,} tables. Upload the one with the answers.")
    sheets: list[Sheet] = []
    for member in members:
        if member.flag_bits & 1:
            raise InputError("The zip is protected by a password. Unpack it and upload the file inside.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("The zip is packed in an unusual way. Unpack it and upload the file inside.")
        with archive.open(member) as stream:
            # The read is bounded because the declared size may be false.
            extracted = extract_sheets(stream.read(member.file_size + 1), is_archived=True)
        prefix = member.filename if len(members) > 1 else ""
        sheets += [replace(s, name=": ".join(filter(None, [prefix, s.name]))) for s in extracted]
        limits.check_byte_count(sum(len(sheet.content) for sheet in sheets), "Unpacked, the file")
    return sheets


def _convert_sheets(content: bytes, kind: str) -> list[Sheet]:
    size_error = InputError(
        f"The {kind} is too large to open: the limits are 100 million cells and 200 MB unpacked. "
        "If it holds less, delete stray cells far from the table, or save it as CSV."
    )
    command = [
        sys.executable,
        "-P",
        convert.__file__,
        kind,
        str(limits.MAX_TABLE_CELLS),
        str(limits.MAX_BYTES),
    ]
    # Thread stacks and Arrow's own allocator reserve address space, which counts against the memory limit.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
    timeout = thresholds.CONVERSION_TIMEOUT_SECONDS
    try:
        process = subprocess.run(
            command, input=content, capture_output=True, timeout=timeout, env=environment
        )
    except subprocess.TimeoutExpired as error:
        raise size_error from error
    if process.returncode in (convert.EXIT_TOO_LARGE, -signal.SIGABRT):
        raise size_error
    if process.returncode:
        raise InputError(
            f"The {kind} cannot be opened: it is damaged, cut off, protected by a password or not a table."
        )
    sheets = [Sheet(name, text, is_converted=True) for name, text in marshal.loads(process.stdout).items()]
    if not sheets:
        raise InputError(f"The {kind} is empty: it holds no table.")
    if len(sheets) > thresholds.MAX_SHEETS:
        raise InputError(f"The {kind} has {len(sheets):,} sheets. The limit is {thresholds.MAX_SHEETS}.")
    return sheets
