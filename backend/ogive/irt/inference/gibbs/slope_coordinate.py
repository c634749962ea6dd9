"""The coordinate x of a free slope: slope = y · (1 + y · `_GROWTH`), where y = knee · softplus(x).

The likelihood is nearly normal in y, whereas in the log slope a weak item has a long flat tail. Below the
knee the prior dominates, and x becomes a logarithm.
"""

import numpy as np

from ogive.irt.conditional import vector
from ogive.irt.conditional.vector import Operand

_GROWTH = 1 / 3  # a steeper slope has a larger standard error
_MIN_SOFTPLUS = 1e-6


def evaluate_slope(coordinate: Operand, knee: Operand) -> tuple[Operand, Operand]:
    """Return the slope, and its derivative in `coordinate`."""
    complement, sigmoid = vector.evaluate_link(coordinate, is_probit=False)
    # softplus(x) = max(x, 0) − log sigmoid(|x|), which does not underflow.
    y = knee * (vector.maximum(coordinate, 0) - vector.log(vector.maximum(sigmoid, complement)))
    return y * (1 + _GROWTH * y), knee * sigmoid * (1 + 2 * _GROWTH * y)


def compute_slope_coordinate(slope: Operand, knee: Operand) -> Operand:
    root = vector.exp(vector.log(1 + 4 * _GROWTH * slope) / 2)
    softplus = vector.maximum(2 * slope / ((1 + root) * knee), _MIN_SOFTPLUS)
    return softplus + vector.log(1 - vector.exp(-softplus))


def compute_log_slope_derivatives(slope: np.ndarray, knee: np.ndarray) -> np.ndarray:
    """Return the derivative of the log slope in its coordinate."""
    root = np.sqrt(1 + 4 * _GROWTH * slope)
    return -np.expm1(-2 * slope / ((1 + root) * knee)) * knee * root / slope
