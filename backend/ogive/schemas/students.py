"""One row per student, in the file's order."""

from typing import Literal

from ogive.schemas.base import Document
from ogive.schemas.models import ModelName

StudentOrder = Literal[
    "row", "id", "name", "group", "form", "raw_score", "points", "percentile", "ability", "rank", "person_fit"
]


class Student(Document):
    """Scores are null for a student who answered nothing, and abilities also where no model was fitted."""

    row: int
    """The place among the file's students, from 1."""
    id: str
    name: str | None
    group: str | None = None
    """The student's value in the column that `options.group` names."""
    form: int | None = None
    """The student's number in `exam.forms`, if there are several. Scores compare only within a form."""
    raw_score: float | None
    """The number right or, on an exam with partial credit, the sum of the marks. Ratings count from 0."""
    max_score: float
    """The marks that were possible on the items this student was offered, blank or not."""
    points: float | None = None
    max_points: float | None = None
    """The total in the file's own marks, where that is not the raw score."""
    percentile: float | None
    """Of the total within the student's form, or of the ability where students had different items.
    New students are placed in the class that was fitted."""
    ability: float | None
    ability_sd: float | None
    ability_lower: float | None
    ability_upper: float | None
    rank: int | None = None
    """The posterior median of the student's rank by ability, where 1 is the highest. Null above 2,000
    students, on disconnected forms, for students scored later, and in analyses of earlier releases."""
    rank_lower: int | None = None
    rank_upper: int | None = None
    """`rank_lower` and `rank_upper` bound the central 95%."""
    person_fit: float | None
    """lz*. Far below zero, the pattern of answers is unusual for the ability."""
    note: str | None


class StudentPage(Document):
    model: ModelName | None
    scoring_note: str
    """How abilities relate to marks under this model."""
    total: int
    """Students who match the search."""
    offset: int
    limit: int
    items: list[Student]
