"""The base class of all documents."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from ogive.errors import InputError
from ogive.schemas.validation_errors import format_validation_errors


def _strip_numpydoc_sections(schema: dict[str, Any]) -> None:
    """Keep only the summary of a class's docstring, since the JSON schema describes each field itself."""
    if "description" in schema:
        schema["description"] = schema["description"].partition("\n\nParameters\n---")[0]


class Document(BaseModel):
    """Immutable JSON data. Unknown fields are refused, so a misspelt option is never ignored."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        json_schema_extra=_strip_numpydoc_sections,
        json_schema_serialization_defaults_required=True,
    )


def validate_document[D: Document](document_type: type[D], values: dict[str, Any]) -> D:
    """Build a document from user input, in which None selects a field's default. Raise `InputError`."""
    try:
        return document_type.model_validate(
            {name: value for name, value in values.items() if value is not None}
        )
    except ValidationError as error:
        raise InputError(format_validation_errors(error.errors(), document_type)) from None
