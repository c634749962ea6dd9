"""Converts every error to an RFC 9457 problem details response."""

import logging
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from ogive.data.limits import MAX_BYTES
from ogive.errors import InputError
from ogive.logs import get_error_code, log
from ogive.schemas.base import Document
from ogive.server.api.validation import FieldError, InvalidFieldsError, replace_surrogates
from ogive.server.services.errors import AuthenticationFailed, Forbidden, JobFailed, RateLimited, Unavailable
from ogive.server.store.errors import (
    DISK_FULL_MESSAGE,
    Conflict,
    NotFound,
    is_concurrent_delete,
    is_disk_full,
    is_transient_error,
    is_unique_violation,
)

PROBLEM_MEDIA_TYPE = "application/problem+json"
TOO_LARGE_MESSAGE = f"The request is too large. A file may have at most {MAX_BYTES >> 20} MB, and JSON 4 MB."


class Problem(Document):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    """What went wrong and what to change, for a person to read."""
    errors: list[FieldError]
    """The invalid fields of a request that failed validation (422). Otherwise empty."""


PROBLEM_RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"description": description, "model": Problem}
    for status, description in (
        ("4XX", "The request was refused."),
        ("5XX", "The server could not do it now."),
    )
}


def build_problem_response(
    status: int, detail: str, headers: Mapping[str, str] | None = None, errors: Sequence[FieldError] = ()
) -> Response:
    body = Problem(
        title=HTTPStatus(status).phrase, status=status, detail=replace_surrogates(detail), errors=list(errors)
    )
    return Response(body.model_dump_json(), status, headers, PROBLEM_MEDIA_TYPE)


def build_error_response(error: Exception) -> Response:
    """Map `error` to its status and message. An unexpected error is logged and becomes a 500."""
    if is_disk_full(error):
        log("disk full", logging.ERROR)
        return build_problem_response(507, DISK_FULL_MESSAGE)
    match error:
        case HTTPException(status_code=404 | 405) if error.detail == HTTPStatus(error.status_code).phrase:
            reason = "There is no such route" if error.status_code == 404 else "This route has no such method"
            return build_problem_response(
                error.status_code, f"{reason}. /api/docs lists them all.", error.headers
            )
        case HTTPException():
            return build_problem_response(error.status_code, error.detail, error.headers)
        case InvalidFieldsError():
            return build_problem_response(422, str(error), errors=error.field_errors)
        case InputError():
            return build_problem_response(422, str(error))
        case AuthenticationFailed():
            return build_problem_response(401, str(error))
        case Forbidden():
            return build_problem_response(403, str(error))
        case NotFound():
            return build_problem_response(404, str(error))
        case Conflict():
            return build_problem_response(409, str(error))
        case RateLimited():
            return build_problem_response(429, str(error), {"Retry-After": str(error.retry_after_seconds)})
        case JobFailed():
            return build_problem_response(507 if str(error) == DISK_FULL_MESSAGE else 500, str(error))
        case Unavailable():
            return build_problem_response(503, str(error))
    if is_concurrent_delete(error) or is_unique_violation(error):
        return build_problem_response(
            409, "Something that this request needs was changed or deleted meanwhile."
        )
    if is_transient_error(error):
        log("database unreachable", logging.WARNING, code=get_error_code(error))
        return build_problem_response(
            503, "The database is not answering. Try again in a moment.", {"Retry-After": "2"}
        )
    log("request crashed", logging.ERROR, error)
    return build_problem_response(
        500, "Ogive ran into an error of its own. The server's log has the details."
    )


def _build_validation_response(request: Request, error: RequestValidationError) -> Response:
    first_error, body_field = error.errors()[0], request.scope["route"].body_field
    if first_error["type"] == "json_invalid":
        return build_problem_response(
            400,
            f"The body is not JSON. {first_error['ctx']['error']}, at character {first_error['loc'][-1]}.",
        )
    if first_error["type"] == "missing" and first_error["loc"] == ("body",):
        return build_problem_response(422, "This request needs a JSON body.")
    if first_error["msg"].startswith("Value error, Expected UploadFile"):
        return build_problem_response(
            422, f"{first_error['loc'][-1]}: Send a file, not text. With curl, put @ before its name."
        )
    field_errors = [field_error | {"loc": field_error["loc"][1:]} for field_error in error.errors()]
    return build_error_response(
        InvalidFieldsError(field_errors, body_field and body_field.field_info.annotation)
    )


def register_error_handlers(app: FastAPI) -> None:
    async def handle_error(request: Request, error: Exception) -> Response:
        if isinstance(error, RequestValidationError):
            return _build_validation_response(request, error)
        return build_error_response(error)

    for error_type in (HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(error_type, handle_error)


def set_problem_media_types(document: dict[str, Any]) -> None:
    """Set the media type of the error responses in the OpenAPI `document`, where FastAPI puts the route's."""
    for path in document["paths"].values():
        for operation in path.values():
            for status in PROBLEM_RESPONSES:
                schema = {"$ref": "#/components/schemas/Problem"}
                operation["responses"][status]["content"] = {PROBLEM_MEDIA_TYPE: {"schema": schema}}
