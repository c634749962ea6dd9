"""The response matrix: the input of all computation on an exam."""

import io
import json
import zipfile
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from ogive.errors import InputError
from ogive.schemas.base import Document
from ogive.schemas.scoring_rules import ScoringRules

MISSING = -1
TEXT = np.dtypes.StringDType()
STORED_VERSION = 1


class Item(Document):
    name: str
    categories: int = 2
    """Scores run from 0 to `categories` − 1, which is full credit."""
    marks: list[float] = []
    """The mark or rating that each category stands for; empty where they are 0, 1, 2 and so on."""
    options: list[str] = []
    """The answers that could be given, as written; empty where the file holds only marks."""
    key: list[str] = []
    """The accepted answers among `options`."""
    choices: int | None = None
    """How many options a blind guess picks from: 0 for a free response, null where unknown."""


@dataclass(frozen=True)
class ResponseMatrix:
    """Scored responses. Persons and items keep the file's order and count."""

    items: list[Item]
    scores: np.ndarray  # int8 [person, item]: a category, or MISSING
    ids: np.ndarray  # text [person]; row numbers from 1 where the file has no IDs
    names: np.ndarray | None = None  # text [person]
    answers: np.ndarray | None = None  # int16 [person, item]: an index into the item's options, or MISSING
    covariates: dict[str, np.ndarray] = field(default_factory=dict)  # text [person], by column name
    scoring_rules: ScoringRules | None = None  # how the file was scored; None in matrices of release 0.1.0
    # float [person], by item name: points beyond the category's mark, 0 where missing. Only items with any.
    extra_points: dict[str, np.ndarray] = field(default_factory=dict)
    # Set only for persons who are scored after the analysis, and not stored:
    not_shown: np.ndarray | None = None  # bool [person, item]: missing, and no part of the maximum either

    @classmethod
    def from_scores(cls, scores: np.ndarray) -> Self:
        """Return a matrix of `scores` [person, item], with numbered persons and items."""
        max_scores = np.maximum(scores.max(axis=0), 1)
        items = [
            Item(name=f"Q{index + 1}", categories=int(max_score) + 1)
            for index, max_score in enumerate(max_scores)
        ]
        return cls(items, scores.astype(np.int8), np.arange(1, len(scores) + 1).astype(TEXT))

    @property
    def category_counts(self) -> np.ndarray:
        return np.array([item.categories for item in self.items])

    @property
    def has_partial_credit(self) -> bool:
        return any(item.categories > 2 for item in self.items)

    def dichotomize_scores(self) -> np.ndarray:
        """Return the scores that dichotomous models use: 1 for full credit, else 0 or `MISSING`."""
        if not self.has_partial_credit:
            return self.scores
        is_full_credit = (self.scores == self.category_counts - 1).view(np.int8)
        return np.where(self.scores == MISSING, np.int8(MISSING), is_full_credit)

    def with_covariate(self, column: str) -> Self:
        """Return the matrix with `column` among its covariates, removing any item of that name."""
        if column in self.covariates:
            return self
        names = [item.name for item in self.items]
        if column not in names:
            known_columns = ", ".join(self.covariates) or "none"
            raise InputError(
                f"The file has no column “{column}”. Columns that can group students: {known_columns}."
            )
        index = names.index(column)
        item = self.items[index]
        if item.options and self.answers is not None:
            labels, codes = item.options, self.answers[:, index]
        else:
            labels, codes = (
                [f"{points:g}" for points in item.marks or range(item.categories)],
                self.scores[:, index],
            )
        return replace(
            self,
            items=self.items[:index] + self.items[index + 1 :],
            scores=np.delete(self.scores, index, axis=1),
            answers=None if self.answers is None else np.delete(self.answers, index, axis=1),
            extra_points={name: points for name, points in self.extra_points.items() if name != column},
            not_shown=None if self.not_shown is None else np.delete(self.not_shown, index, axis=1),
            covariates=self.covariates | {column: np.array([*labels, ""], TEXT)[codes]},
        )

    def to_bytes(self) -> bytes:
        """Return a zip archive of one JSON document and arrays without pickles."""
        document = {
            "version": STORED_VERSION,
            "items": [item.model_dump() for item in self.items],
            "ids": self.ids.tolist(),
            "names": None if self.names is None else self.names.tolist(),
            "covariates": {name: values.tolist() for name, values in self.covariates.items()},
            "scoring_rules": self.scoring_rules and self.scoring_rules.model_dump(),
            "extra_point_items": list(self.extra_points),
        }
        arrays = {"scores": self.scores, "answers": self.answers}
        if self.extra_points:
            arrays["extra_points"] = np.stack([*self.extra_points.values()])
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("matrix.json", json.dumps(document))
            for name, array in arrays.items():
                if array is not None:
                    with archive.open(f"{name}.npy", "w") as member:
                        np.save(member, array, allow_pickle=False)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            document = json.loads(archive["matrix.json"])
            if document["version"] > STORED_VERSION:
                raise InputError("These responses were stored by a newer release of Ogive. Please upgrade.")
            rules = document.get("scoring_rules")
            return cls(
                items=[Item(**item) for item in document["items"]],
                scores=archive["scores"],
                ids=np.array(document["ids"], TEXT),
                names=None if document["names"] is None else np.array(document["names"], TEXT),
                answers=archive.get("answers"),
                covariates={name: np.array(values, TEXT) for name, values in document["covariates"].items()},
                scoring_rules=ScoringRules.model_validate(rules) if rules else None,
                extra_points=dict(
                    zip(document.get("extra_point_items", []), archive.get("extra_points", []), strict=True)
                ),
            )
