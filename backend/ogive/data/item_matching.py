"""Matching of two exams' items by name, and of two readings' items by column."""

from collections import Counter
from collections.abc import Sequence

from ogive.data.item_numbering import find_numbered_names
from ogive.schemas.linking import NameMatch
from ogive.schemas.reading import Reading


class NameIndex:
    """Looks up a name exactly, or else ignoring case and spacing if that is unambiguous."""

    def __init__(self, names: Sequence[str]) -> None:
        self._exact = {name: index for index, name in enumerate(names)}
        counts = Counter(map(_normalize_name, names))
        self._normalized = {
            key: index for index, key in enumerate(map(_normalize_name, names)) if counts[key] == 1
        }

    def find_index(self, name: str) -> int | None:
        return self._exact.get(name, self._normalized.get(_normalize_name(name)))


def _normalize_name(name: str) -> str:
    return " ".join(name.casefold().split())


def match_names(names: Sequence[str], earlier_names: Sequence[str]) -> list[NameMatch]:
    """Match items that have the same name in both exams, in the order of `names`."""
    lookup = NameIndex(earlier_names)
    matches = {name: earlier_names[index] for name in names if (index := lookup.find_index(name)) is not None}
    # If two names match one earlier item, only the exact match is kept.
    use_counts = Counter(matches.values())
    numbered_names = find_numbered_names(names, earlier_names)
    return [
        NameMatch(name=name, earlier_name=earlier_name, numbered=name in numbered_names)
        for name, earlier_name in matches.items()
        if use_counts[earlier_name] == 1 or earlier_name == name
    ]


def has_same_items(reading: Reading, other: Reading) -> bool:
    """Return True if an item name denotes the same cells in these two readings of one file."""
    if reading.files and other.files:
        return reading.match == other.match and all(
            map(has_same_items, reading.files, other.files, strict=True)
        )
    if (reading.sheet, bool(reading.transposed)) != (other.sheet, bool(other.transposed)):
        return False
    if reading.header_rows and other.header_rows:
        return True
    # Without a header the reader numbers the response columns, so a changed role renames later items.
    return _get_response_indices(reading) == _get_response_indices(other)


def _get_response_indices(reading: Reading) -> list[int]:
    return [index for index, column in enumerate(reading.columns or []) if column.role == "response"]
