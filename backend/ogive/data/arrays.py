"""Per-person results that are too large for JSON, and their stored form."""

from dataclasses import MISSING, dataclass, field, fields
from io import BytesIO
from typing import Any, Self

import numpy as np


def declare_stored_field(key: str, default: Any = MISSING) -> Any:
    """Declare a field with its `key` in stored files, which never changes. Older files get `default`."""
    return field(default_factory=MISSING if default is MISSING else lambda: default, metadata={"key": key})


@dataclass(frozen=True)
class ArrayRecord:
    """A dataclass of NumPy arrays, stored as an npz file without pickles. Each field declares its key."""

    def to_bytes(self) -> bytes:
        buffer = BytesIO()
        np.savez(
            buffer,
            **{
                record_field.metadata["key"]: getattr(self, record_field.name)
                for record_field in fields(self)
            },
        )
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        names_by_key = {record_field.metadata["key"]: record_field.name for record_field in fields(cls)}
        with np.load(BytesIO(content)) as arrays:
            return cls(**{names_by_key[key]: values for key, values in arrays.items()})


@dataclass(frozen=True)
class Abilities(ArrayRecord):
    """One value per person, in the file's order; NaN for a person without responses."""

    mean: np.ndarray = declare_stored_field("mean")
    sd: np.ndarray = declare_stored_field("sd")
    lower: np.ndarray = declare_stored_field("lower")  # the central 95%
    upper: np.ndarray = declare_stored_field("upper")
    # [median, lower and upper; person], where 1 is the highest ability. Empty if ranks were not computed.
    ranks: np.ndarray = declare_stored_field("ranks", default=np.zeros((3, 0)))


@dataclass(frozen=True)
class Pointwise(ArrayRecord):
    """One value per person, in the file's order."""

    lpml: np.ndarray = declare_stored_field("lpml")  # log CPO; 0 for a person without responses
    pareto_k: np.ndarray = declare_stored_field("pareto_k")  # NaN where the weights needed no smoothing
    # Where responses are left out, `lpml` is the sum over a person's, `pareto_k` their largest, and:
    item_lpml: np.ndarray = declare_stored_field("item_lpml", default=np.zeros(0))  # the sum by item
    response_count: np.ndarray = declare_stored_field("response_count", default=np.array(0))


@dataclass(frozen=True)
class StudentScores(ArrayRecord):
    """Per-person values that are the same under every fit. Scores are NaN for a person without responses."""

    ids: np.ndarray = declare_stored_field(
        "ids"
    )  # the bytes of an Arrow file: `id`, `name` and perhaps `group`
    raw_score: np.ndarray = declare_stored_field("raw_score")
    max_score: np.ndarray = declare_stored_field("max_score")  # over the items that the person was offered
    # [earned and possible, person], in the file's own points; NaN where they equal the raw score
    points: np.ndarray = declare_stored_field("points")
    percentile: np.ndarray = declare_stored_field("percentile")
    person_fit: np.ndarray = declare_stored_field("person_fit")  # lz* under the checked model
    unusual: np.ndarray = declare_stored_field("unusual")
    # text [fit, its model and how its abilities relate to scores]; the model is "" if none was fitted
    scoring_notes: np.ndarray = declare_stored_field("scoring_notes")
    # [person], 0 for a person on no form; empty unless the design is disconnected
    form_numbers: np.ndarray = declare_stored_field("form_numbers", default=np.zeros(0, np.int32))
    group_column: np.ndarray = declare_stored_field("group_column", default=np.array(""))  # text scalar
