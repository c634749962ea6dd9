"""The assumptions, prompts and evidence of an import, and helpers for their messages."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ogive.errors import InputError
from ogive.importing.evidence import Decision, Evidence
from ogive.schemas.reading import Assumption, Choice, OpenQuestion, PromptCode, Reading

# The field of the reading that answers each prompt.
SETTLED_BY: dict[PromptCode, str] = {
    "join": "joined",
    "match": "match",
    "maxima": "maxima",
    "sheet": "sheet",
    "orientation": "transposed",
    "header": "header_rows",
    "rows": "rows",
    "roles": "columns",
    "columns": "extra_columns",
    "key": "key",
    "codes": "codes",
    "attempts": "attempts",
    "versions": "versions",
    "blanks": "blanks",
    "meaning": "meanings",
    "date_order": "date_order",
    "maximum": "marked_out_of",
    "total": "file_totals",
}
# In order of precedence, with the fields of the reading that stay null until each is answered.
STRUCTURAL_PROMPTS: dict[PromptCode, tuple[str, ...]] = {
    "sheet": ("sheet", "transposed", "header_rows", "rows", "columns"),
    "orientation": (),
    "header": ("header_rows", "rows", "columns"),
    "rows": ("rows", "columns"),
    "roles": ("columns",),
    "columns": ("columns",),
}
# What describes one table, and so is detected again for another.
TABLE_FIELD_DEFAULTS = Reading().model_dump(include={
    "adapter", "extra_columns", "marked_out_of", "header_rows", "rows", "columns", "key",
    "version_keys", "file_totals", "maxima", "dropped",
})  # fmt: skip


class ReadingError(InputError):
    """An error that the `fields` of the reading can resolve. Each interface adds how to set them."""

    def __init__(self, message: str, fields: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.fields = list(dict.fromkeys(fields))


@dataclass
class Notes:
    assumptions: list[Assumption] = field(default_factory=list)
    prompts: list[OpenQuestion] = field(default_factory=list)
    evidence: list[Evidence] = field(default_factory=list)

    def add_assumption(self, code: str, message: str, *choices: Choice) -> None:
        self.assumptions.append(Assumption(code=code, message=message, choices=list(choices)))

    def add_warning(self, code: str, message: str, *choices: Choice) -> None:
        self.assumptions.append(Assumption(code=code, message=message, choices=list(choices), warning=True))

    def add_prompt(self, code: PromptCode, message: str, *choices: Choice) -> None:
        self.prompts.append(
            OpenQuestion(code=code, message=message, settled_by=SETTLED_BY[code], choices=list(choices))
        )

    def extend(self, other: Notes) -> None:
        self.assumptions += other.assumptions
        self.prompts += other.prompts
        self.evidence += other.evidence

    def record_decision[Value](self, decision: Decision[Value]) -> Value | None:
        """Keep the evidence of `decision`. Return its value, or None if the caller must add a prompt."""
        self.evidence += decision.evidence
        return None if decision.is_narrow else decision.value


def build_choice(label: str, **change: Any) -> Choice:
    return Choice(label=label, change=change)


def truncate(text: str, max_length: int = 40) -> str:
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def format_list(entries: Iterable[object], max_count: int = 6) -> str:
    """Return an enumeration in which texts are quoted and numbers are not: “a”, “b” and 3 more."""
    values = list(entries)
    texts = [f"“{truncate(value)}”" if isinstance(value, str) else f"{value}" for value in values[:max_count]]
    if len(values) > max_count:
        texts.append(f"{len(values) - max_count:,} more")
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def format_count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
