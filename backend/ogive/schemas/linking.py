"""A new exam on the ability scale of an earlier one."""

from typing import Annotated

from pydantic import Field

from ogive.schemas.base import Document
from ogive.schemas.fit import Estimate, ItemEstimates
from ogive.schemas.models import ModelName


class LinkOptions(Document):
    model: ModelName | None = None
    """The earlier analysis's fit whose scale is kept. Null: its recommended one."""
    shared: Annotated[dict[str, str], Field(max_length=10_000)] | None = None
    """For each shared question, its name in the new exam and then in the earlier one. Null: equal names."""
    same_numbers: bool = False
    """Confirms that the same numbers are the same questions. Without it or `shared`, questions that are
    merely numbered alike (Q1, Item 2, 3a) are not paired."""


class NameMatch(Document):
    """A question that has the same name in both exams."""

    name: str
    earlier_name: str
    numbered: bool
    """Whether the name is only a number in the exam, so that pairing it needs `same_numbers`."""


class SharedItem(Document):
    name: str
    earlier_name: str
    anchor: bool
    """Whether the link rests on it."""
    drifted: bool
    drift: Estimate | None
    """The log odds of success now less those before, at equal ability. Above zero, it has become easier."""
    slope_ratio: Estimate | None
    """The slope now over the slope before. Null where the model gives all items one slope."""
    note: str | None
    """Why it is no anchor."""


class ScoreRow(Document):
    raw_score: float
    ability: float
    ability_sd: float
    ability_lower: float
    ability_upper: float
    equivalent: float
    """The expected score on the other form, at the ability whose expected score on this one is the same."""


class Form(Document):
    """One exam, and the students who took it, on the common scale."""

    title: str
    model: ModelName
    persons: int
    mean: Estimate | None
    """Of its students' abilities. Null where they define the scale, with mean 0 and SD 1."""
    sd: Estimate | None
    scores: list[ScoreRow]
    """From raw score to ability, for a student who saw every question."""


class Linking(Document):
    scale: str
    """The title of the exam whose students define the scale: the first in a chain of links."""
    summary: list[str]
    """The link in plain sentences."""
    new: Form
    earlier: Form
    shift: Estimate | None = None
    """The new class's mean less that of the whole earlier class, in SDs of the earlier class. It differs
    from `new.mean` only in a chain. Null in a link that was stored without it."""
    sd_ratio: Estimate | None = None
    """The new class's SD over that of the whole earlier class. Null like `shift`."""
    shared: list[SharedItem]
    items: list[ItemEstimates]
    """The new exam's items on the common scale."""
