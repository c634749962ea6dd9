"""Invalid request fields, and the `errors` list of the 422 response that reports them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from ogive.errors import InputError
from ogive.schemas.base import Document
from ogive.schemas.validation_errors import format_validation_errors, locate_field

MAX_FIELD_ERRORS = 50
MAX_JSON_DEPTH = 100
CONSTRAINT_KEYS = frozenset(
    (
        "gt",
        "ge",
        "lt",
        "le",
        "multiple_of",
        "min_length",
        "max_length",
        "pattern",
        "expected",
        "expected_tags",
    )
)
"""The keys of Pydantic's `ctx` that come from the schema. The others, such as `tag`, can quote the input."""

_INVALID_CHARACTER = re.compile(r"[\x00\ud800-\udfff]")


class FieldError(Document):
    field: str
    """The dotted path in the body, or the parameter's name. Empty if the error is about the whole body."""
    type: str
    """Pydantic's error type, such as `less_than_equal` or `missing`."""
    message: str
    limits: dict[str, int | float | str]
    """The violated constraint, such as `{"le": 20}` or `{"max_length": 200}`."""


class InvalidFieldsError(InputError):
    """Pydantic's `errors` from validating the type `annotation`, which is at the path `root`."""

    def __init__(self, errors: Sequence[Mapping[str, Any]], annotation: Any, *root: str) -> None:
        super().__init__(format_validation_errors(errors, annotation, *root))
        by_path: dict[tuple[str, ...], Mapping[str, Any]] = {}
        for error in errors:
            by_path.setdefault(root + locate_field(annotation, error["loc"])[0], error)
        # Each member of a union reports an error. As in the message, only the deepest is kept.
        parent_paths = {path[:length] for path in by_path for length in range(len(path))}
        leaf_paths = [path for path in by_path if path not in parent_paths][:MAX_FIELD_ERRORS]
        self.field_errors = [_build_field_error(path, by_path[path]) for path in leaf_paths]


def require_valid_text(document: Any, *root: str) -> None:
    """Raise `InvalidFieldsError` if a key or string in the JSON value `document` has NUL or a lone surrogate.

    UTF-8 cannot encode a surrogate, and PostgreSQL cannot store NUL. `root` is the path of `document`.
    """
    if invalid := _find_invalid_character(document):
        path, character = invalid
        message = f"The text contains U+{ord(character):04X}, which is not a valid character"
        raise InvalidFieldsError([{"loc": path, "type": "string_unicode", "msg": message}], None, *root)


def _find_invalid_character(value: Any, depth: int = 0) -> tuple[tuple[str | int, ...], str] | None:
    """Return the path and the first invalid character in `value`. A key has the path of its object."""
    if isinstance(value, str):
        match = _INVALID_CHARACTER.search(value)
        return ((), match[0]) if match else None
    if isinstance(value, (dict, list)):
        if depth > MAX_JSON_DEPTH:
            raise InputError(f"The JSON is nested more than {MAX_JSON_DEPTH} levels deep.")
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            if invalid := _find_invalid_character(key):
                return invalid
            if invalid := _find_invalid_character(child, depth + 1):
                return (key, *invalid[0]), invalid[1]
    return None


def _build_field_error(path: tuple[str, ...], error: Mapping[str, Any]) -> FieldError:
    limits = {key: value for key, value in error.get("ctx", {}).items() if key in CONSTRAINT_KEYS}
    return FieldError(
        field=replace_surrogates(".".join(path)),
        type=error["type"],
        message=replace_surrogates(format_validation_errors([{**error, "loc": ()}])),
        limits=to_jsonable_python(limits, fallback=str),
    )


def replace_surrogates(text: str) -> str:
    """Replace each lone surrogate, which UTF-8 cannot encode, with `?`."""
    return text.encode(errors="replace").decode()
