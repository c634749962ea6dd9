"""The array functions that model code calls through its `xp` argument.

Model code is written once. It runs on NumPy arrays with `NumpyBackend`, and builds the PyMC graph with
`ogive.irt.models.ops.PyTensorBackend`. NumPy arrays may have a leading draw axis, so index with `...`.
"""

from typing import Any

import numpy as np
from scipy.special import expit, softmax

from ogive.irt.kernels.response_functions import write_response_functions

type Backend = Any
type Tensor = Any
"""A NumPy array or a PyTensor variable."""
type Tensors = dict[str, Tensor]


class NumpyBackend:
    exp, log, sqrt, sinh, sigmoid = np.exp, np.log, np.sqrt, np.sinh, expit
    concatenate, cumsum, where, zeros, softmax = np.concatenate, np.cumsum, np.where, np.zeros, softmax

    @staticmethod
    def softplus(x: np.ndarray) -> np.ndarray:
        return np.log1p(np.exp(-abs(x))) + np.maximum(x, 0)

    @staticmethod
    def compute_response_functions(
        slope: Tensor, intercept: Tensor, guessing: Tensor, nodes: Tensor, is_probit: Tensor
    ) -> np.ndarray:
        """Return P(incorrect) and P(correct) as [2, *intercept.shape, node]."""
        flat = (np.broadcast_to(values, intercept.shape).flatten() for values in (slope, intercept, guessing))
        probabilities, densities = (
            np.empty((2, intercept.size, len(nodes))),
            np.empty((intercept.size, len(nodes))),
        )
        write_response_functions(
            *flat, np.array(nodes), np.array([is_probit], np.int64), probabilities, densities
        )
        return probabilities.reshape(2, *intercept.shape, len(nodes))


def build_zero_column(xp: Backend, values: Tensor) -> Tensor:
    """Return zeros in the shape of `values[..., :1]`."""
    return xp.zeros((*(values.shape[axis] for axis in range(values.ndim - 1)), 1))


def take_or_zero(xp: Backend, values: Tensor, indices: Tensor) -> Tensor:
    """Return `values[..., indices]`, where the index one past the end gives 0."""
    return xp.concatenate([values, build_zero_column(xp, values)], axis=-1)[..., indices]


def invert_indices(indices: np.ndarray, size: int) -> np.ndarray:
    """Return the indices with which `take_or_zero` scatters values to `indices` of a vector of `size`."""
    inverse = np.full(size, len(indices), np.int64)
    inverse[indices] = np.arange(len(indices))
    return inverse
