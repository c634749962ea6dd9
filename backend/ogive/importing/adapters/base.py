"""The interface of an adapter: the declaration of one known file format."""

from dataclasses import dataclass, field

from ogive.importing.formats.table import Table
from ogive.schemas.reading import ColumnReading, Reading, RowRole


@dataclass(frozen=True)
class Proposal:
    """What an adapter knows of a table. The generic detector completes it."""

    reading: Reading
    """Any fields. Those that the user set outrank them."""
    columns: dict[int, ColumnReading] = field(default_factory=dict)
    """Roles by column index. If any has an item, the columns that are not listed are no items."""
    rows: dict[int, RowRole] = field(default_factory=dict)
    """Roles by row index from 0. They outrank the detected roles."""


class Adapter:
    """A known format. Each method returns None for a file that is not in this format."""

    name: str  # stored as `Reading.adapter`
    title: str  # completes "The file was recognised as …"

    def parse(self, text: bytes) -> Table | None:
        """Build the table from UTF-8 `text` that is not one delimited table."""
        return None

    def reshape(self, table: Table) -> Table | None:
        """Rearrange a table that no assignment of roles can describe."""
        return None

    def propose(self, table: Table) -> Proposal | None:
        """Describe `table`, which is the result of `parse` or `reshape` where they apply."""
        return None
