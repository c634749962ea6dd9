"""The persons of a table, and an item's cells for each of them."""

from dataclasses import dataclass, field, replace

import numpy as np

from ogive.data.matrix import TEXT
from ogive.importing.detection.profile import Profile
from ogive.importing.formats.table import Column, Rows
from ogive.importing.grid import Grid
from ogive.importing.values import deduplicate_names
from ogive.schemas.reading import ColumnRole


@dataclass(frozen=True, eq=False)
class Roster:
    """One entry for each person, or for each attempt where there are several."""

    grid: Grid
    rows: np.ndarray  # [entry]: its first row in the table

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, entries: Rows) -> Roster:
        return replace(self, rows=self.rows[entries])

    def get_cells(self, profile: Profile) -> Column:
        if self.rows is self.grid.person_rows:
            return profile.column
        return self.grid.table.columns[profile.index].take(self.rows)

    def get_columns(self, *roles: ColumnRole) -> list[Column]:
        return [self.get_cells(profile) for profile in self.grid.get_profiles(*roles)]

    def get_ids(self) -> np.ndarray:
        numbers = np.arange(1, len(self) + 1)
        if not (columns := self.get_columns("id")):
            return numbers.astype(TEXT)
        ids = _join_texts(columns)
        ids[ids == ""] = [f"row {row + 1}" for row in self.rows[ids == ""].tolist()]
        return ids

    def lacks_identity(self) -> np.ndarray:
        """[entry]: the file has IDs or names, and this entry has neither."""
        columns = self.get_columns("id", "name")
        return (
            np.all([column.codes == 0 for column in columns], axis=0)
            if columns
            else np.zeros(len(self), bool)
        )

    def get_names(self) -> np.ndarray | None:
        columns = self.get_columns("name")
        return _join_texts(columns) if columns else None

    def get_covariates(self) -> dict[str, Column]:
        profiles = self.grid.get_profiles("covariate", "version")
        profiles += [
            profile for profile in self.grid.get_profiles("attempt") if profile.column.distinct_count > 1
        ]
        names = deduplicate_names([profile.header or f"Column {profile.index + 1}" for profile in profiles])
        return {name: self.get_cells(profile) for name, profile in zip(names, profiles, strict=True)}


@dataclass(frozen=True, eq=False)
class ItemCells:
    name: str
    parts: dict[ColumnRole, Column]  # one cell for each entry of the roster
    maximum: float | None = None
    keys: list[str] = field(default_factory=list)
    """Its cells in the key rows."""
    original: str | None = None
    """Its name before the exam's versions were set apart."""
    version_keys: dict[str, str] = field(default_factory=dict)
    """Its key by version, where the `key` part was made from these."""


def _join_texts(columns: list[Column]) -> np.ndarray:
    texts = columns[0].get_texts()
    for column in columns[1:]:
        texts = np.strings.strip(texts + " " + column.get_texts())
    return texts
