"""A model's log-density as machine code, loaded from the disk cache where possible.

Importing PyMC and building the graph take longer than most fits, so both happen only on a cache miss. A graph
calls the kernels by their addresses, so that all models share one compiled copy of them.
"""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from itertools import starmap
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ogive.irt.kernels.arguments import LOG_DENSITY_SIGNATURE, LogDensityArguments
from ogive.irt.kernels.compilation import get_native_address, jit, prepare_pytensor_directory
from ogive.irt.kernels.graph_interface import GRAPH_KERNELS, build_graph_function_type
from ogive.irt.kernels.native_function import NativeFunction

_ENGINE_DIRECTORY = Path(__file__).parents[1]
_intrinsic: Any = intrinsic  # its type hints count the typing context as an argument

type GraphBuilder = Callable[[], tuple[list[Any], list[Any]]]
"""Returns the `inputs` and `outputs` of `ogive.irt.kernels.codegen.function.emit_graph_function`."""


@_intrinsic
def _call_graph(typing_context: Any, address: Any, gradient: Any, point: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: list) -> Any:
        function = builder.inttoptr(values[0], build_graph_function_type(context).as_pointer())
        return builder.call(function, [*values[1:3], *cgutils.unpack_tuple(builder, values[3])])

    return types.float64(address, gradient, point, arguments), emit


@jit(nogil=True, no_cfunc_wrapper=False)
def _evaluate_log_density(point: np.ndarray, arguments: LogDensityArguments) -> tuple[float, np.ndarray]:
    gradient = np.empty(len(point))
    return _call_graph(arguments.addresses[0], gradient, point, arguments), gradient


def get_evaluator() -> Any:
    """Return the numba function of `LOG_DENSITY_SIGNATURE`, which evaluates any model.

    The gradient that it returns is uninitialised unless `arguments.with_gradient` is set.
    """
    _evaluate_log_density.compile(LOG_DENSITY_SIGNATURE)
    return _evaluate_log_density


@cache
def _get_graph_function(key: str) -> NativeFunction:
    sources = sorted(
        path for package in ("kernels", "models") for path in (_ENGINE_DIRECTORY / package).rglob("*.py")
    )
    fingerprint = sha256(
        b"".join(map(Path.read_bytes, sources)) + (version("pymc") + version("pytensor")).encode()
    )
    return NativeFunction(f"{key}_{fingerprint.hexdigest()[:16]}")


def is_compiled(key: str) -> bool:
    """Return True if `compile_graph` would find the machine code for `key` in a cache."""
    return _get_graph_function(key).is_cached()


def compile_graph(key: str, build_graph: GraphBuilder) -> int:
    """Return the address of the machine code for the graph that `key` identifies."""

    def emit_function(context: Any, module: ir.Module, name: str) -> None:
        prepare_pytensor_directory()
        from ogive.irt.kernels.codegen.function import emit_graph_function  # imports PyTensor

        emit_graph_function(context, module, name, *build_graph())

    return _get_graph_function(key).get_address(emit_function)


def compile_kernels() -> list[int]:
    """Return the addresses of `GRAPH_KERNELS`."""
    return list(starmap(get_native_address, GRAPH_KERNELS.items()))
