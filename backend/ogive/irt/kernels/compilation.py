"""Compilation with numba, through the recovering disk cache and without repeated work."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from numba import types
from numba.core.registry import CPUDispatcher
from numba.core.sigutils import normalize_signature

from ogive.irt.kernels.cache import FunctionCache
from ogive.irt.kernels.linking import optimize_entry_points_only


class _CalleeDispatcher(CPUDispatcher):
    """Compiles a function for calls from compiled code: without wrappers, and once for all literal values."""

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        return super().get_call_template(tuple(map(types.unliteral, arguments)), keywords)


class _EntryPointDispatcher(CPUDispatcher):
    """Compiles a function for calls from Python."""

    @cached_property
    def _callee(self) -> Any:
        options = self.targetoptions | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
        return _CalleeDispatcher(self.py_func, targetoptions=options)

    @property
    def _numba_type_(self) -> types.Dispatcher:
        # A function with a C wrapper is passed by its address, which a callee lacks.
        return types.Dispatcher(self._callee if self.targetoptions["no_cfunc_wrapper"] else self)

    def compile(self, signature: Any) -> Any:
        with optimize_entry_points_only():
            return super().compile(signature)


def jit(signature: Any = None, **options: Any) -> Callable[[Callable], Any]:
    """Return a decorator like `numba.njit(signature, cache=True, **options)`.

    A function that is passed to another as a `FunctionType` needs `no_cfunc_wrapper=False`.
    """

    def decorate(function: Callable) -> Any:
        compiled: Any = _EntryPointDispatcher(
            function, targetoptions={"nopython": True, "no_cfunc_wrapper": True} | options
        )
        compiled._cache = FunctionCache(function)
        if signature is not None:
            compiled.compile(signature)
            compiled.disable_compile()
        return compiled

    return decorate


@cache
def prepare_pytensor_directory() -> None:
    """Call before importing PyTensor, which raises if it cannot create its cache in the home directory."""
    if not os.access(Path("~").expanduser(), os.W_OK):
        directory = tempfile.mkdtemp(prefix="ogive-")
        atexit.register(shutil.rmtree, directory, ignore_errors=True)
        # A later flag overrides an earlier one, so the user's own setting wins.
        os.environ["PYTENSOR_FLAGS"] = f"base_compiledir={directory},{os.environ.get('PYTENSOR_FLAGS', '')}"


def is_cached(function: Any, signature: Any) -> bool:
    """Return True if `function` is compiled for `signature`, in memory or on disk for this processor."""
    is_loaded = normalize_signature(signature)[0] in function.overloads
    return is_loaded or function._cache.contains(signature, function.targetctx)


@cache
def get_native_address(function: Any, signature: Any) -> int:
    """Return the address of `function` for `signature`, under numba's own calling convention."""
    function.compile(signature.args)
    result = function.overloads[signature.args]
    return result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


@cache
def get_compiled_entry_point(function: Any) -> Any:
    """Return the only overload of `function`, bypassing a type dispatch that costs ten gradients."""
    [overload] = function.overloads.values()
    return overload.entry_point
