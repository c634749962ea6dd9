"""Formatting of numbers and lists for sentences."""

from collections.abc import Iterable, Sequence
from itertools import islice

_MAX_LIST_LENGTH = 6
_MAX_QUOTE_LENGTH = 60


def format_percent(proportion: float) -> str:
    """Return `proportion` as a whole percentage. Only 0 and 1 give 0% and 100%."""
    if 0 < proportion < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= proportion < 1 else f"{proportion:.0%}"


def format_count(count: float, noun: str) -> str:
    """Return `count` followed by `noun`, in the plural unless `count` is 1."""
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def quote_text(text: str) -> str:
    """Return `text` in quotation marks, truncated to `_MAX_QUOTE_LENGTH` characters."""
    return f"“{text}”" if len(text) <= _MAX_QUOTE_LENGTH else f"“{text[: _MAX_QUOTE_LENGTH - 1]}…”"


def format_quoted_list(texts: Iterable[str], conjunction: str = "and", count: int | None = None) -> str:
    """Quote and join `texts`. A list longer than `_MAX_LIST_LENGTH` ends with the count of the rest.

    Given their `count`, only the first of `texts` are read.
    """
    quoted = [quote_text(text) for text in islice(texts, None if count is None else _MAX_LIST_LENGTH)]
    return join_phrases(_truncate_list(quoted, count), conjunction)


def format_form_numbers(numbers: Sequence[int]) -> str:
    """Return a phrase such as "form 2" or "forms 1 and 3"."""
    return (
        f"form{'s' * (len(numbers) > 1)} {join_phrases(_truncate_list([str(number) for number in numbers]))}"
    )


def _truncate_list(parts: list[str], count: int | None = None) -> list[str]:
    if (count := count or len(parts)) <= _MAX_LIST_LENGTH:
        return parts
    return [*parts[: _MAX_LIST_LENGTH - 1], f"{count - _MAX_LIST_LENGTH + 1:,} more"]


def join_phrases(parts: Sequence[str], conjunction: str = "and") -> str:
    """Join `parts` with commas, and with `conjunction` before the last."""
    return f"{', '.join(parts[:-1])} {conjunction} {parts[-1]}" if len(parts) > 1 else "".join(parts)
