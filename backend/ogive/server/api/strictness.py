"""Rejects undeclared input. FastAPI ignores it, so a misspelt option would silently change the result."""

from contextlib import suppress
from json import JSONDecodeError

from fastapi import HTTPException, Request, params
from fastapi.dependencies.utils import get_flat_params

from ogive.errors import InputError
from ogive.schemas.validation_errors import format_unknown_name
from ogive.server.api.validation import require_valid_text

FORM_MEDIA_TYPE = "multipart/form-data"
MAX_QUOTED_NAME_LENGTH = 100


async def reject_unexpected_input(request: Request) -> None:
    """Raise on an unknown query parameter or form field, a wrong media type, or invalid text."""
    route = request.scope["route"]
    require_valid_text(request.path_params)
    if request.query_params:
        fields = get_flat_params(route.dependant)
        known_names = [field.alias for field in fields if isinstance(field.field_info, params.Query)]
        _require_known_names("parameter", list(request.query_params), known_names)
        require_valid_text(dict(request.query_params))
    if route.body_field is None:
        return
    body, media_type = route.body_field.field_info, request.headers.get("content-type", "").lower()
    if not isinstance(body, params.Form):
        if "json" not in media_type and await request.body():
            raise HTTPException(415, "Send a JSON body, with the header Content-Type: application/json.")
        # FastAPI has parsed a JSON body by now, and reports an empty or differently typed one itself.
        with suppress(JSONDecodeError, UnicodeDecodeError, RecursionError):
            require_valid_text(await request.json())
    elif media_type.startswith(FORM_MEDIA_TYPE):
        form = await request.form()
        _require_known_names("field", list(form), list(body.annotation.model_fields))  # type: ignore[union-attr]
        for name, value in form.multi_items():
            require_valid_text(value if isinstance(value, str) else value.filename, name)
    else:
        raise HTTPException(
            415, "Send the file in a multipart form, as curl does with --form file=@exam.csv."
        )


def _require_known_names(noun: str, names: list[str], known_names: list[str]) -> None:
    for name in names:
        if name not in known_names:
            raise InputError(f"{name[:MAX_QUOTED_NAME_LENGTH]}: {format_unknown_name(noun, known_names)}.")
