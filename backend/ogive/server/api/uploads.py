"""Multipart uploads: size limit, truncation check and form fields."""

from pathlib import PureWindowsPath
from typing import Annotated, Any

from fastapi import Depends, File, Form, HTTPException, Query, Request, UploadFile
from pydantic import ValidationError
from python_multipart.multipart import parse_options_header
from starlette.datastructures import UploadFile as FormFile
from starlette.requests import HTTPConnection
from starlette.types import Message, Receive

from ogive.data.limits import MAX_BYTES, MAX_FILES
from ogive.schemas.reading import Codes, Reading
from ogive.server.api.validation import InvalidFieldsError, require_valid_text
from ogive.server.services.uploads import Upload

UPLOAD_ROUTE_OPTIONS: dict[str, Any] = {"max_body_size": MAX_BYTES + (8 << 20)}
"""The decorator arguments of a route that takes a file. The limit allows for a key file and form fields."""
READING_ROUTE_OPTIONS: dict[str, Any] = {"max_body_size": 32 << 20}
"""Those of the route that takes a reading, which has an entry for each of up to 50,000 items."""
BODY_TAIL_BYTES = 1024
MAX_FILE_NAME_LENGTH = 200

KeyFile = Annotated[UploadFile | None, File(description="The answer key, where it is a file of its own.")]
FileIndex = Annotated[int, Query(ge=0, lt=MAX_FILES, description="Which of the dataset's files, from 0.")]


def reject_truncated_forms(request: HTTPConnection, receive: Receive) -> Receive:
    """Wrap `receive` so that it raises a 400 if a multipart body lacks its closing boundary.

    The form parser silently drops an unterminated last part, which may be the answer key.
    """
    boundary = parse_options_header(request.headers.get("content-type"))[1].get(b"boundary")
    tail = b""

    async def receive_and_check() -> Message:
        nonlocal tail
        message = await receive()
        if boundary and message["type"] == "http.request":
            tail = (tail + message.get("body", b"")[-BODY_TAIL_BYTES:])[-BODY_TAIL_BYTES:]
            if not message.get("more_body") and tail and b"--%s--" % boundary not in tail:
                raise HTTPException(400, "The upload was cut off, so nothing was stored. Send it again.")
        return message

    return receive_and_check


def convert_upload(file: FormFile) -> Upload:
    """Return `file` as an `Upload`, without directories or unprintable characters in its name."""
    name = "".join(filter(str.isprintable, PureWindowsPath(file.filename or "").name)).strip()
    return Upload(name[-MAX_FILE_NAME_LENGTH:] or "Untitled", file.size or 0, file.file)


def convert_optional_upload(file: UploadFile | None) -> Upload | None:
    # A browser sends an empty file field as a part with no file name and no content.
    return convert_upload(file) if file and (file.filename or file.size) else None


async def _collect_files(
    request: Request,
    file: UploadFile,
    files: Annotated[
        list[UploadFile] | None,
        File(description="Further files, told apart by their content. Repeating `file` does the same."),
    ] = None,
) -> list[Upload]:
    repeated = [each for each in (await request.form()).getlist("file") if not isinstance(each, str)]
    further = filter(None, map(convert_optional_upload, files or []))
    return [*map(convert_upload, repeated), *further]


UploadedFiles = Annotated[list[Upload], Depends(_collect_files)]


async def _parse_requested_reading(
    reading: Annotated[
        str | None, Form(description="A `Reading` as JSON. What it omits is proposed.")
    ] = None,
    codes: Annotated[Codes | None, Form(description="Short for the reading's field of this name.")] = None,
) -> Reading:
    try:
        requested = Reading.model_validate_json(reading or "{}")
    except ValidationError as error:
        raise InvalidFieldsError(error.errors(), Reading, "reading") from None
    require_valid_text(requested.model_dump(mode="json"), "reading")
    return requested.replace_fields(codes=codes) if codes else requested


RequestedReading = Annotated[Reading, Depends(_parse_requested_reading)]
