"""The simulation study of the neural estimators: its options and its results."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from ogive.schemas.base import Document
from ogive.schemas.neural import MIN_DESIGN_ITEMS, MIN_DESIGN_PERSONS, NetworkKind, ParameterName, Seed

Series = Literal["classical", "transformed", "classical-radial", "transformed-radial", "refined", "floor"]
Measure = Literal["mab", "rmse"]

PAPER_TRAINING_ITEMS = list(range(10, 601, 10))
QUICK_PRESET = {"training_items": [10, 20, 50, 100, 200, 300, 450, 600], "repetitions": 8}
MAX_REFERENCE_RESPONSES = 20_000_000


class StudyOptions(Document):
    """The defaults are the design of Liu, Bian, Chen and Yang."""

    preset: Literal["paper", "quick"] = "paper"
    """`quick` has 8 conditions of 8 repetitions, unless these are given."""
    training_items: Annotated[
        list[Annotated[int, Field(ge=MIN_DESIGN_ITEMS, le=1000)]], Field(min_length=1, max_length=100)
    ] = PAPER_TRAINING_ITEMS
    """One condition for each length of the training exam."""
    repetitions: Annotated[int, Field(ge=2, le=100)] = 30
    training_persons: Annotated[int, Field(ge=MIN_DESIGN_PERSONS, le=2000)] = 100
    test_persons: Annotated[int, Field(ge=MIN_DESIGN_PERSONS, le=2000)] = 100
    test_items: Annotated[int, Field(ge=MIN_DESIGN_ITEMS, le=100)] = 20
    radial: bool = False
    """Also run both methods with radial-basis networks."""
    references: bool = True
    """Also run `refined` and the floor on the same test exams."""
    least_biserial: Annotated[float, Field(ge=0.001, le=0.9)] = 0.05
    """The `transformed` inputs hold the biserial correlation at or above this."""
    seed: Seed = 1

    @model_validator(mode="before")
    @classmethod
    def _apply_preset(cls, data: Any) -> Any:
        return QUICK_PRESET | data if isinstance(data, dict) and data.get("preset") == "quick" else data

    @field_validator("training_items")
    @classmethod
    def _sort_training_items(cls, item_counts: list[int]) -> list[int]:
        return sorted(set(item_counts))

    @model_validator(mode="after")
    def _check_reference_size(self) -> Self:
        response_count = len(self.training_items) * self.repetitions * self.test_persons * self.test_items
        if self.references and response_count > MAX_REFERENCE_RESPONSES:
            raise ValueError(
                f"The test exams would hold {response_count:,} answers, and the floor is computed for at "
                f"most {MAX_REFERENCE_RESPONSES:,}. Use fewer or smaller exams, or leave out the "
                "references."
            )
        return self

    @property
    def networks(self) -> list[NetworkKind]:
        return ["backprop", "radial"] if self.radial else ["backprop"]

    @property
    def parts(self) -> list[str]:
        """The names of the independent parts: `refined`, which takes longest, then each condition."""
        return ["refined"] * self.references + [f"{item_count}-items" for item_count in self.training_items]


class Repetitions(Document):
    """One condition's errors on each of its test exams."""

    training_items: int
    series: Series
    parameter: ParameterName
    mab: list[float]
    rmse: list[float]


class StudyPart(Document):
    rows: list[Repetitions]


class ConditionRow(Document):
    """Means over a condition's repetitions."""

    training_items: int
    series: Series
    parameter: ParameterName
    mab: float
    rmse: float


class TableRow(Document):
    """One measure over the conditions."""

    parameter: ParameterName
    series: Series
    mean: float
    sd: float | None
    """Null with only one condition."""
    least: float
    greatest: float


class StudyFinding(Document):
    """One of the paper's three findings, put to the test."""

    parameter: ParameterName
    network: NetworkKind
    measure: Measure
    paper_prefers: Literal["classical", "transformed"]
    advantage: float
    """How much less error the paper's choice has than the other method. Negative where it has more."""
    standard_error: float
    """Over test exams, which both methods share."""
    conditions_won: int
    verdict: Literal["held", "reversed", "unclear"]
    """`unclear` where the advantage is within two standard errors of zero."""


class StudyResult(Document):
    options: StudyOptions
    mab: list[TableRow]
    rmse: list[TableRow]
    findings: list[StudyFinding]
    conditions: list[ConditionRow]
