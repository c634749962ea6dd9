"""Optimisation and code generation for entry points only.

numba optimises every function that a kernel calls, down to `min` and `np.empty`, and generates its machine
code. It then links a copy into each caller and does both again. Only the copies in an entry point ever run.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding, ir
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.cpu import CPUContext

_PYTHON_WRAPPER_MODULE, _PYTHON_WRAPPER_PREFIX = "wrapper", "_ZN7cpython"
_ENVIRONMENT_PREFIX = "_ZN08NumbaEnv"
_create_cfunc_wrapper = CPUContext.create_cfunc_wrapper


class _DeferringLibrary(JITCodeLibrary):
    """Without a Python wrapper, it keeps its IR for linking and generates no code."""

    is_entry_point = False

    def add_ir_module(self, module: ir.Module) -> None:
        if module.name == _PYTHON_WRAPPER_MODULE:
            self.is_entry_point = True
            # It only converts the arguments, but is often longer than the function that it wraps.
            for function in module.functions:
                if not function.is_declaration and function.name.startswith(_PYTHON_WRAPPER_PREFIX):
                    function.attributes.add("noinline")
                    function.attributes.add("optnone")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout

    def _optimize_final_module(self) -> None:
        if not self.is_entry_point:
            return
        # Reference counts are pruned before the full pipeline, since they keep loops from vectorising.
        passes, builder = binding.create_new_module_pass_manager(), self.codegen._pass_builder()
        passes.add_always_inliner_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.add_refprune_pass()
        passes.run(self._final_module, builder)
        passes, builder = self.codegen._module_pass_manager()
        passes.run(self._final_module, builder)

    def _finalize_final_module(self) -> None:
        if self.is_entry_point or self._disable_inspection:  # the latter is set by a load from the cache
            super()._finalize_final_module()
            return
        self._finalize_dynamic_globals()
        self._finalized = True
        # numba writes to a function's environment pointer, so that variable must exist.
        variables = self._final_module.global_variables
        stub = binding.parse_assembly(
            "".join(
                f'@"{variable.name}" = common global ptr null\n'
                for variable in variables
                if variable.name.startswith(_ENVIRONMENT_PREFIX)
            )
        )
        self.codegen._add_module(stub)


def _create_entry_point_cfunc_wrapper(context: Any, library: Any, *arguments: Any, **keywords: Any) -> None:
    if library.is_entry_point:
        _create_cfunc_wrapper(context, library, *arguments, **keywords)


@contextmanager
def optimize_entry_points_only() -> Iterator[None]:
    """Apply to all that numba compiles inside the block. Other threads wait for the compiler's lock."""
    codegen: Any = JITCPUCodegen
    context: Any = CPUContext
    with global_compiler_lock:
        originals = codegen._library_class, context.create_cfunc_wrapper
        codegen._library_class, context.create_cfunc_wrapper = (
            _DeferringLibrary,
            _create_entry_point_cfunc_wrapper,
        )
        try:
            yield
        finally:
            codegen._library_class, context.create_cfunc_wrapper = originals
