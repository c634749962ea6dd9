"""A function that is written in LLVM IR, compiled by numba's engine and kept in numba's disk cache."""

from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from ogive.irt.kernels.cache import LibraryCache

type FunctionEmitter = Callable[[Any, ir.Module, str], None]
"""Adds a function of the given name to the module, using numba's target context."""


class _LoopLibrary(JITCodeLibrary):
    """Optimises once and without unrolling, since its code is loops over a few dozen elements."""

    def _optimize_functions(self, module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        options = binding.create_pipeline_tuning_options(speed_level=2)
        options.loop_unrolling = options.loop_interleaving = options.slp_vectorization = False
        builder = binding.create_pass_builder(self.codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class NativeFunction:
    """`name` must change with the function's code, since it is the key in the cache."""

    def __init__(self, name: str) -> None:
        def placeholder() -> None:
            """numba names and locates cache files after a Python function."""

        placeholder.__qualname__ = self._name = name
        self._cache = LibraryCache(placeholder)
        self._context = cpu_target.target_context
        self._library: Any = None

    def is_cached(self) -> bool:
        return self._library is not None or self._cache.contains(self._name, self._context)

    def get_address(self, emit_function: FunctionEmitter) -> int:
        """Return the address of the machine code. `emit_function` runs only on a cache miss."""
        with global_compiler_lock:
            self._library = (
                self._library
                or self._cache.load_overload(self._name, self._context)
                or self._compile(emit_function)
            )
            return self._library.get_pointer_to_function(self._name)

    def _compile(self, emit_function: FunctionEmitter) -> Any:
        self._context.refresh()
        library = _LoopLibrary(self._context.codegen(), self._name)
        library.enable_object_caching()
        module = library.create_ir_module(self._name)
        emit_function(self._context, module, self._name)
        library.add_ir_module(module)
        library.finalize()
        self._cache.save_overload(self._name, library)
        return library
