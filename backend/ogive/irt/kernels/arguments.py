"""The arguments of a compiled log-density.

Data, sizes and priors are arguments, so one compiled model serves every exam. All models share one signature,
so a sampler is compiled once and finds the model at an address in the arguments.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numba import boolean, float64, int32, int64, types


class LogDensityArguments(NamedTuple):
    addresses: np.ndarray  # of the compiled graph, then of the kernels that it calls
    # The model's named constants, from `pack_constants`.
    float_constants: np.ndarray
    integer_constants: np.ndarray
    constant_descriptors: np.ndarray  # [constant, offset and two extents]
    # The quadrature grid.
    nodes: np.ndarray
    log_weights: np.ndarray  # [group, node]; used where the latent distribution has no free parameter
    # The fields of `Patterns`.
    shared_rows: np.ndarray
    row_offsets: np.ndarray
    rows: np.ndarray
    frequencies: np.ndarray
    with_gradient: np.ndarray  # [1]

    @property
    def data_fields(self) -> tuple[Any, ...]:
        """The fields that are inputs of the graph as they are."""
        return self[self._fields.index("nodes") :]


FIELD_TYPES: Any = LogDensityArguments._make(
    (
        int64[::1],
        *(float64[::1], int64[::1], int64[:, ::1]),
        *(float64[::1], float64[:, ::1]),
        *(int32[:, ::1], int32[::1], int32[::1], float64[::1]),
        boolean[::1],
    )
)
ARGUMENTS_TYPE = types.NamedTuple(FIELD_TYPES, LogDensityArguments)
LOG_DENSITY_SIGNATURE = types.Tuple((float64, float64[::1]))(float64[::1], ARGUMENTS_TYPE)


def pack_constants(constants: Mapping[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the float buffer, the integer buffer, and each constant's offset and shape."""
    buffers: dict[str, list[np.ndarray]] = {"float64": [np.empty(0)], "int64": [np.empty(0, np.int64)]}
    descriptors = []
    for name, values in constants.items():
        if values.dtype.name not in buffers or values.ndim > 2:
            raise TypeError(
                f"constants[{name!r}] must be float64 or int64 with at most 2 dimensions, "
                f"but is {values.dtype} with {values.ndim}."
            )
        parts = buffers[values.dtype.name]
        descriptors.append([sum(map(len, parts)), *values.shape, 1, 1][:3])
        parts.append(values.ravel())
    return (
        np.concatenate(buffers["float64"]),
        np.concatenate(buffers["int64"]),
        np.array(descriptors, np.int64),
    )
