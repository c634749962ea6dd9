"""Responses whose content is already encoded: files that the client saves, and large JSON documents."""

import re
from typing import Any
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse

MEDIA_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "tex": "application/x-tex",
    "nc": "application/x-netcdf",
    "html": "text/html",
    "json": "application/json",
    "bin": "application/octet-stream",
}
CHUNK_BYTES = 1 << 20


def build_json_response(content: bytes, status_code: int = 200) -> Response:
    """Return JSON as it is. The route declares its type as `response_model`."""
    return Response(content, status_code, media_type=MEDIA_TYPES["json"])


def build_file_response(content: bytes, file_name: str, format: str | None = None) -> Response:
    """Return `content` as an attachment. `format` defaults to the extension of `file_name`."""
    chunks = (content[start : start + CHUNK_BYTES] for start in range(0, len(content), CHUNK_BYTES))
    # curl and wget read only `filename`, not `filename*`.
    ascii_name = re.sub(r"[^\w .()-]", "_", file_name, flags=re.ASCII)
    encoded_name = quote(file_name, safe="")
    headers = {
        "Content-Disposition": f"attachment; filename=\"{ascii_name}\"; filename*=UTF-8''{encoded_name}",
        "Content-Length": str(len(content)),
    }
    media_type = MEDIA_TYPES[format or file_name.rpartition(".")[2]]
    return StreamingResponse(chunks, headers=headers, media_type=media_type)


def describe_file_response(*formats: str) -> dict[str, Any]:
    """Return the decorator arguments of a route that returns a file in one of `formats`."""
    content: dict[str, Any] = {MEDIA_TYPES[format]: {} for format in formats}
    return {"response_class": Response, "responses": {200: {"description": "The file.", "content": content}}}
