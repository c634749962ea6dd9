"""The minimum input of an analysis."""

import numpy as np

from ogive.data.matrix import ResponseMatrix
from ogive.errors import InputError


def require_analysable(matrix: ResponseMatrix) -> None:
    """Raise `InputError` unless at least two persons and two items have responses."""
    for axis, subject in ((1, "student"), (0, "question")):
        count = np.count_nonzero(matrix.scores.max(axis=axis, initial=-1) >= 0)
        if count == 0:
            raise InputError("There is nothing to analyse: no student answered any question.")
        if count == 1:
            raise InputError(
                f"Only one {subject} has any answers. An analysis compares {subject}s, "
                "so it needs at least two."
            )
