"""Formatting of Pydantic's validation errors for users."""

from collections.abc import Iterable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel

_MAX_REPORTED_ERRORS = 10


def format_validation_errors(errors: Iterable[Mapping[str, Any]], annotation: Any = None, *root: str) -> str:
    """Return one message for the `errors` from validating the type `annotation` at the path `root`."""
    messages: dict[tuple[str, ...], str] = {}
    for error in errors:
        field_path, document_type = locate_field(annotation, error["loc"])
        message = error["msg"].removeprefix("Value error, ").replace(" after validation", "").rstrip(".")
        if error["type"] == "extra_forbidden" and document_type:
            message = format_unknown_name("field", document_type.model_fields)
        messages.setdefault(root + field_path, message)
    # Each member of a union reports an error. The deepest path belongs to the intended member.
    parent_paths = {field_path[:length] for field_path in messages for length in range(len(field_path))}
    sentences = [
        f"{'.'.join(field_path)}: {message}." if field_path else f"{message}."
        for field_path, message in messages.items()
        if field_path not in parent_paths
    ]
    return " ".join(sentences[:_MAX_REPORTED_ERRORS])


def format_unknown_name(noun: str, known_names: Iterable[str]) -> str:
    names = ", ".join(known_names)
    return f"There is no such {noun}. " + (f"Choose from {names}" if names else "None is expected")


def locate_field(
    annotation: Any, path: Sequence[str | int]
) -> tuple[tuple[str, ...], type[BaseModel] | None]:
    """Return `path` without Pydantic's labels for union members, and the last document type along it."""
    field_path, document_type = [], None
    for segment in path:
        members = _flatten_union(annotation)
        if len(members) > 1:
            annotation = next(
                (argument for argument in members if getattr(argument, "__name__", None) == segment), None
            )
            continue
        field_path.append(str(segment))
        if isinstance(members[0], type) and issubclass(members[0], BaseModel):
            document_type = members[0]
            annotation = getattr(document_type.model_fields.get(str(segment)), "annotation", None)
        else:
            annotation = (None, *get_args(members[0]))[-1]  # the values of a list or a dict
    return tuple(field_path), document_type


def _flatten_union(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Annotated:
        return _flatten_union(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [
            member
            for argument in get_args(annotation)
            if argument is not NoneType
            for member in _flatten_union(argument)
        ]
    return [annotation]
