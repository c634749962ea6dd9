"""Replaces the class labels of a joined exam, which come from file names, with numbers."""

import re
from typing import Any

from ogive.schemas.result import Result


def number_classes(result: Result, labels: list[str], are_groups: bool) -> Result:
    """Return `result` with "Class 1", "Class 2" and so on in place of `labels`.

    They are replaced where a sentence quotes them, and if `are_groups` also as the names of groups.
    """
    numbered = {" ".join(label.split()): f"Class {number}" for number, label in enumerate(labels, 1)}
    quoted_label = re.compile(f"(?<=“)(?:{'|'.join(map(re.escape, numbered))})(?=[”,])")

    def replace_labels(value: Any, path: tuple[str, ...]) -> Any:
        if isinstance(value, dict):
            return {name: replace_labels(each, (*path[-1:], name)) for name, each in value.items()}
        if isinstance(value, list):
            return [replace_labels(each, path) for each in value]
        if not isinstance(value, str):
            return value
        if are_groups and path in (("groups", "name"), ("groups", "reference")):
            return numbered.get(value, value)
        return quoted_label.sub(lambda match: numbered[match[0]], value)

    document = replace_labels(result.model_dump(), ())
    if are_groups and result.options.reference_group:
        document["options"]["reference_group"] = document["groups"]["reference"]
    return Result.model_validate(document)
