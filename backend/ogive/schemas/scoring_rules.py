"""The rules by which an analysis scored its class, stored so that later students are scored alike.

The rules are the importer's conclusions, never its evidence: they hold no ID, name, count or row of a person.
"""

from collections.abc import Mapping
from typing import Any, Literal, Self

from ogive.schemas.base import Document
from ogive.schemas.reading import Blanks, ColumnReading, Meaning, RowRole


class AnswerFormat(Document):
    """Which spellings are the same answer, apart from case and spacing."""

    has_option_text: bool = False
    """`B. Oslo` is the option `B`."""
    is_letter_set: bool = False
    """`DB` and `B, D` are the same two options."""
    is_digit_set: bool = False
    """`3;1` and `1, 3` are the same two options."""
    is_free_text: bool = False
    """`None` and `absent` are answers, not codes for no answer."""


class ItemRules(Document):
    """How an item's cells become points, and the points a category of the model."""

    is_excluded: bool = False
    """The item counts towards no score. An answer to it still shows that the student was present."""
    version: str | None = None
    """Set where each version has its own items. The item's name then ends in this label, in parentheses."""

    source: Literal["key", "points", "none"] = "points"
    """`key`: the answer is compared with the key. `points`: the file's points count, and the key applies
    only where a file has none. `none`: an excluded item that was never scored."""
    key: list[str] = []
    """The accepted answers, after any correction. With the source `key`, it outranks `version_keys`."""
    version_keys: dict[str, list[str]] = {}
    """The accepted answers by version. With neither kind of key, a row's own key cell applies."""
    keyed_versions: list[str] = []
    """The versions whose key came from a key row or from the user, and so outranks a row's own cells."""
    key_cells: dict[str, list[str]] = {}
    """The answers that a row's own key cell accepts, where its text is ambiguous, as `BD` is."""
    answer_format: AnswerFormat | None = None
    """Null where the analysed file held no answers to this item."""
    literal_answers: list[str] = []
    """Texts such as `1` and `true` that are answers to this item, and so never taken for points."""

    codes: dict[str, Meaning] = {}
    """Texts with a special meaning in this item, such as `9` for missing."""
    text_points: dict[str, float] = {}
    """Texts that stand for a number, such as the words of a rating scale."""
    rewards_speed: bool = False
    """Any points above 0 mean a right answer, as in a quiz game."""
    was_presented: bool = True
    """False where the whole class had nothing for this item. An empty cell is then not presented."""

    max_points: float = 1
    """What full credit counts in the total."""
    weight: float = 1
    """The factor from the points in a file to the points in the total."""
    is_max_declared: bool = False
    """The file or the user gave the maximum. Otherwise it is the highest seen."""
    keeps_extra_credit: bool = False
    """Points above a declared maximum count in the total. Otherwise that maximum caps them."""
    file_max_points: float | None = None
    """The maximum that the analysed file declared. Points out of another maximum are rescaled to it."""
    category_points: list[float] = [0, 1]
    """The points at which each of the model's categories starts."""
    tolerance: float = 0.0101
    """Points this far below a category reach it, since exports round a third of a point to 0.33."""
    is_banded: bool = False
    """The class had too many distinct scores, so each category is a range of them. Totals stay exact."""
    is_rating: bool = False
    """The numbers are ratings, so a blank that counts as wrong is the lowest rating and not 0."""

    @property
    def unweighted_max_points(self) -> float:
        return round(self.max_points / self.weight, 10)

    @property
    def has_partial_credit(self) -> bool:
        return len(self.category_points) > 2

    def get_source_name(self, item_name: str) -> str:
        """Return the name that a file uses for the item `item_name` in all versions."""
        return item_name.removesuffix(f" ({self.version})") if self.version else item_name


class LayoutRules(Document):
    """The analysed table. A later file's columns get the roles of those with the same header."""

    encoding: str | None = None
    is_transposed: bool = False
    header_row_digests: list[str] = []
    """Identifies the header rows. A digest is the first 16 hex digits of the SHA-256 of a row's non-empty
    cells, joined by tabs."""
    row_roles_by_digest: dict[str, RowRole] = {}
    """Identifies rows such as "Class average" by the digest of their label: the cells that are neither
    numbers nor an item's. A row that looks like a student's is never listed."""
    versions: list[str] = []
    """The labels in the version column, including any that has no key."""
    headers: list[str]
    columns: dict[int, ColumnReading] = {}
    """By index from 0. Any other column holds the responses to the item that its header names."""

    def list_columns(self) -> list[ColumnReading]:
        return [
            self.columns.get(index) or ColumnReading(role="response", item=header)
            for index, header in enumerate(self.headers)
        ]


class ScoringRules(Document):
    """All that is needed to turn one row of responses into scores."""

    format: Literal[1] = 1
    """The version of this document."""
    item_names: list[str]
    """Those that are not excluded are the analysis's items, in the same order."""
    rule_indices: list[int]
    """For each item, an index into `item_rules`."""
    item_rules: list[ItemRules]
    """Items with equal rules share an entry."""
    blanks: Blanks
    not_presented: Blanks = "missing"
    absent: Blanks = "missing"
    meanings: dict[str, Meaning] = {}
    """What the user said that a cell's text stands for, in any item. It outranks an item's `codes`."""
    layout: LayoutRules | None = None
    """Null where the analysed table is not known."""

    @property
    def items(self) -> dict[str, ItemRules]:
        """The rules by item name. Each access builds the dict anew."""
        return dict(zip(self.item_names, map(self.item_rules.__getitem__, self.rule_indices), strict=True))

    @classmethod
    def from_items(cls, items: Mapping[str, ItemRules], **fields: Any) -> Self:
        """Build the rules from those of each item, by name. `fields` are the other fields."""
        indices: dict[str, int] = {}
        by_id = {id(rules): rules for rules in items.values()}
        index_by_id = {
            key: indices.setdefault(each.model_dump_json(), len(indices)) for key, each in by_id.items()
        }
        return cls(
            item_names=list(items),
            rule_indices=[index_by_id[id(rules)] for rules in items.values()],
            item_rules=list({index: by_id[key] for key, index in index_by_id.items()}.values()),
            **fields,
        )

    def replace_items(self, items: Mapping[str, ItemRules]) -> Self:
        """Return a copy with `items` as its items."""
        item_fields = ("item_names", "rule_indices", "item_rules")
        return self.from_items(items, **{name: value for name, value in self if name not in item_fields})
