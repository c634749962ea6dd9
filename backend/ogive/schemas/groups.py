"""Groups of students compared: their abilities, and whether each question treats them alike."""

from typing import Literal

from ogive.schemas.base import Document
from ogive.schemas.fit import Estimate
from ogive.schemas.models import ModelName

EtsClass = Literal["A", "B", "C"]


class MantelHaenszel(Document):
    """With several marks: Mantel's test, and Liu and Agresti's cumulative odds ratio."""

    odds_ratio: float
    """The reference group's odds of success over this group's, at equal scores."""
    delta: float
    """ETS's MH D-DIF, −2.35 ln `odds_ratio`. Below zero, the item is harder for this group."""
    delta_se: float
    chi_square: float
    """With the continuity correction for a right-or-wrong item."""
    p_value: float
    ets_class: EtsClass
    """A is negligible, B moderate and C large. Where `effect_size` is given, these are ETS's classes AA, BB
    and CC for items with several marks. Otherwise the class comes from `delta`, which is ETS's rule only for
    a right-or-wrong item."""
    gap: float
    """This group's share of the item's marks, less that of reference students with equal scores."""
    effect_size: float | None = None
    """The standardised mean difference over the item's SD in both groups together. Null for a right-or-wrong
    item, and in results that were
    stored without it."""
    effect_size_se: float | None = None
    """The standard error of `effect_size` if the item is fair."""


class ItemContrast(Document):
    """One item in one group against the reference group. Null where too few answers compare."""

    name: str
    answered: int
    reference_answered: int
    anchor: bool
    """Whether the item counts towards the purified score on which students are matched."""
    mantel_haenszel: MantelHaenszel | None
    """Matched on the anchors and the item itself. Class B or C is a `dif` finding, unless
    `adjusted_p_value` is 0.05 or more."""
    unpurified: MantelHaenszel | None
    """Matched on all items, as most other programs do by default."""
    difference: Estimate | None
    """The log odds of success in this group less those in the reference group, at equal ability."""
    slope_ratio: Estimate | None
    """This group's slope over the reference group's."""
    adjusted_p_value: float | None = None
    """The p-value of `mantel_haenszel`, adjusted over the groups compared on this item (Benjamini-Hochberg).
    Above 200 items, it is adjusted over the items too. Null without a test, and in results that were
    stored without it."""


class Group(Document):
    name: str
    persons: int
    """Those who answered anything."""
    mean_share: float | None
    """The share of the possible marks that they earned. Null for a group that is too small."""
    mean: Estimate | None
    """Of ability, without the items flagged for this group. Null for the reference group, which is N(0, 1),
    and for a group that is too small or has all marks or none."""
    sd: Estimate | None
    note: str | None
    """What could not be judged for this group, and why."""
    items: list[ItemContrast]
    """In the exam's order. Empty for the reference group, and for a group that is too small."""


class GroupComparison(Document):
    column: str
    reference: str
    """The group with which each other is compared."""
    model: ModelName
    """The model behind the abilities, the Bayesian differences and the curves."""
    summary: list[str]
    """The comparison in plain sentences."""
    groups: list[Group]
    """The reference group first."""


class GroupCurve(Document):
    """The expected share of an item's marks at each of `GroupCurves.abilities`, with its 95% band."""

    group: str
    mean: list[float]
    lower: list[float]
    upper: list[float]


class ItemGroupCurves(Document):
    name: str
    curves: list[GroupCurve]


class GroupCurves(Document):
    """Each group's own curves, on the reference group's scale."""

    abilities: list[float]
    items: list[ItemGroupCurves]
