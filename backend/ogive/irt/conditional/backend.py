"""The `xp` backend with which a family's own code generates a kernel, on object arrays of `Vector`."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from ogive.irt.conditional import vector
from ogive.irt.conditional.vector import Operand


def build_array(values: Sequence[Operand], *shape: int) -> np.ndarray:
    return np.array(values, object).reshape(shape)


def compute_sigmoid(x: Operand) -> Operand:
    return vector.evaluate_link(x, is_probit=False)[1]


class VectorBackend:
    concatenate, cumsum, where, zeros = np.concatenate, np.cumsum, np.where, np.zeros
    exp, log = np.frompyfunc(vector.exp, 1, 1), np.frompyfunc(vector.log, 1, 1)
    sigmoid = np.frompyfunc(compute_sigmoid, 1, 1)

    @staticmethod
    def softmax(x: np.ndarray, axis: int) -> np.ndarray:
        def normalize(logits: np.ndarray) -> np.ndarray:
            peak = vector.detach(reduce(vector.maximum, logits))
            weights = VectorBackend.exp(logits - peak)
            return weights * (1 / weights.sum())

        return np.apply_along_axis(normalize, axis, x)

    @staticmethod
    def compute_response_functions(
        slope: np.ndarray, intercept: np.ndarray, guessing: np.ndarray, nodes: np.ndarray, is_probit: Any
    ) -> np.ndarray:
        """Return P(incorrect) and P(correct) as [2, *intercept.shape, node]."""
        evaluate = np.frompyfunc(lambda linear: vector.evaluate_link(linear, bool(is_probit)), 1, 2)
        below, above = evaluate(slope[..., None] * nodes + intercept[..., None])
        guessed = guessing[..., None] * below
        return np.stack([below - guessed, above + guessed])
