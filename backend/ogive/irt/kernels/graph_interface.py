"""How a compiled graph is called, and what it may call."""

from typing import Any

from llvmlite import ir
from numba import float64

from ogive.irt.kernels import likelihood, response_functions
from ogive.irt.kernels.arguments import FIELD_TYPES

GRAPH_ARGUMENT_TYPES = (float64[::1], float64[::1], *FIELD_TYPES)  # the gradient and the point come first
GRAPH_KERNELS = {
    likelihood.accumulate_draws: likelihood.ACCUMULATE_DRAWS_SIGNATURE,
    response_functions.write_response_functions: response_functions.SIGNATURE,
}
"""The numba functions that a graph may call, with their signatures."""


def build_graph_function_type(context: Any) -> ir.FunctionType:
    """Return the type of a compiled graph, which returns the log-density and writes its gradient."""
    return ir.FunctionType(ir.DoubleType(), list(map(context.get_value_type, GRAPH_ARGUMENT_TYPES)))
