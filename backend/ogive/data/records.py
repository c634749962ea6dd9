"""The complete output of a fit, an analysis and a link: documents together with their arrays."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from ogive.data.arrays import Abilities, Pointwise, StudentScores
from ogive.data.draws import Draws
from ogive.schemas.fit import Curves, Fit
from ogive.schemas.groups import GroupCurves
from ogive.schemas.linking import Linking
from ogive.schemas.models import ModelName
from ogive.schemas.quality import Distributions, FitCheck
from ogive.schemas.result import Result

FIT_BLOB_NAMES = ("fit", "curves", "draws", "abilities", "pointwise")
"""The names under which the parts of a `FitRecord` are stored."""


@dataclass(frozen=True)
class FitRecord:
    fit: Fit
    curves: Curves
    draws: Draws
    abilities: Abilities
    pointwise: Pointwise

    def to_blobs(self) -> dict[str, bytes]:
        documents = (document.model_dump_json().encode() for document in (self.fit, self.curves))
        arrays = (record.to_bytes() for record in (self.draws, self.abilities, self.pointwise))
        return dict(zip(FIT_BLOB_NAMES, (*documents, *arrays), strict=True))

    @classmethod
    def from_blobs(cls, read_blob: Callable[[str], bytes]) -> Self:
        return cls(
            Fit.model_validate_json(read_blob("fit")),
            Curves.model_validate_json(read_blob("curves")),
            Draws.from_bytes(read_blob("draws")),
            Abilities.from_bytes(read_blob("abilities")),
            Pointwise.from_bytes(read_blob("pointwise")),
        )


@dataclass(frozen=True)
class AnalysisRecord:
    """The result, and the resources that are too large to be part of it."""

    result: Result
    distributions: Distributions
    checks: dict[ModelName, FitCheck]
    students: StudentScores
    group_curves: GroupCurves | None = None


@dataclass(frozen=True)
class LinkRecord:
    linking: Linking
    draws: Draws  # of the new exam on the common scale; its persons are the only group
    abilities: Abilities
