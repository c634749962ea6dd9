"""Sixteen float32 lanes as a numba value.

A grid has a few dozen nodes, and LLVM leaves loops that short unvectorised. These operations are
plain LLVM vector instructions, so they compile for any processor.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

LANES = 16
type Lanes = Any
_intrinsic: Any = intrinsic  # its type hints count the typing context as an argument
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTEGERS = ir.VectorType(ir.IntType(32), LANES)
_EXP2_POLYNOMIAL = np.polynomial.Chebyshev.interpolate(np.exp2, 5, (-0.5, 0.5)).convert(
    kind=np.polynomial.Polynomial
)


class LanesType(types.Type):
    pass


lanes_type = LanesType("ogive.Lanes")


@register_model(LanesType)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: LanesType) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _define_intrinsic(result: Any, *arguments: Any) -> Callable[[Callable], Any]:
    """Convert a function that emits instructions for one or two values into a numba intrinsic."""

    def decorate(emit: Callable) -> Any:
        typed = result(*arguments), lambda context, builder, signature, values: emit(builder, *values)
        if len(arguments) == 1:
            return intrinsic(lambda typing_context, value: typed)
        return intrinsic(lambda typing_context, left, right: typed)

    return decorate


def _build_constant(value: float) -> ir.Constant:
    return _FLOATS([float(value)] * LANES)


def _emit_call(builder: ir.IRBuilder, name: str, *values: ir.Value) -> ir.Value:
    function_type = ir.FunctionType(_FLOATS, [_FLOATS] * len(values))
    return builder.call(
        cgutils.get_or_insert_function(builder.module, function_type, f"llvm.{name}.v{LANES}f32"), values
    )


def _emit_maximum(builder: ir.IRBuilder, left: ir.Value, right: ir.Value) -> ir.Value:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def _emit_reduction(builder: ir.IRBuilder, values: ir.Value, combine: Callable) -> ir.Value:
    distance = LANES // 2
    while distance:
        partners = _INTEGERS([lane ^ distance for lane in range(LANES)])
        values = combine(builder, values, builder.shuffle_vector(values, values, partners))
        distance //= 2
    return builder.extract_element(values, ir.IntType(32)(0))


def _emit_address(context: Any, builder: ir.IRBuilder, signature: Any, values: list) -> ir.Value:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), _FLOATS.as_pointer())


@_intrinsic
def load(typing_context: Any, array: Any, offset: Any) -> Any:
    """Load the lanes at a flat `offset` into a C-ordered float32 array, without a bounds check."""
    return lanes_type(array, types.intp), lambda *call: call[1].load(_emit_address(*call), align=4)


@_intrinsic
def store(typing_context: Any, array: Any, offset: Any, values: Any) -> Any:
    def emit(context: Any, builder: ir.IRBuilder, signature: Any, values: list) -> None:
        builder.store(values[2], _emit_address(context, builder, signature, values), align=4)

    return types.void(array, types.intp, lanes_type), emit


@_define_intrinsic(lanes_type, types.float32)
def broadcast(builder: ir.IRBuilder, value: ir.Value) -> ir.Value:
    first = builder.insert_element(_build_constant(0), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _INTEGERS([0] * LANES))


@_define_intrinsic(lanes_type, lanes_type)
def exp(builder: ir.IRBuilder, exponent: ir.Value) -> ir.Value:
    """Return e^x for x ≤ 0, floored at e^−40 to avoid denormal numbers, which are slow."""
    base2_exponent = builder.fmul(
        _emit_maximum(builder, exponent, _build_constant(-40)), _build_constant(np.log2(np.e))
    )
    integer_part = _emit_call(builder, "rint", base2_exponent)
    fraction = builder.fsub(base2_exponent, integer_part)
    power = _build_constant(_EXP2_POLYNOMIAL.coef[-1])
    for coefficient in _EXP2_POLYNOMIAL.coef[-2::-1]:
        power = _emit_call(builder, "fmuladd", power, fraction, _build_constant(coefficient))
    shift = builder.shl(builder.fptosi(integer_part, _INTEGERS), _INTEGERS([23] * LANES))
    return builder.bitcast(builder.add(builder.bitcast(power, _INTEGERS), shift), _FLOATS)


@_define_intrinsic(types.boolean, lanes_type, lanes_type)
def any_above(builder: ir.IRBuilder, values: ir.Value, bounds: ir.Value) -> ir.Value:
    mask = builder.bitcast(builder.fcmp_ordered(">", values, bounds), ir.IntType(LANES))
    return builder.icmp_unsigned("!=", mask, mask.type(0))


maximum = _define_intrinsic(lanes_type, lanes_type, lanes_type)(_emit_maximum)
reduce_max = _define_intrinsic(types.float32, lanes_type)(
    lambda builder, values: _emit_reduction(builder, values, _emit_maximum)
)
reduce_sum = _define_intrinsic(types.float32, lanes_type)(
    lambda builder, values: _emit_reduction(builder, values, ir.IRBuilder.fadd)
)


def _overload_operator(python_operator: Callable, instruction: Callable) -> None:
    @infer_global(python_operator)
    class _(ConcreteTemplate):
        cases = [lanes_type(lanes_type, lanes_type)]

    lower_builtin(python_operator, LanesType, LanesType)(
        lambda context, builder, signature, values: instruction(builder, *values)
    )


_overload_operator(operator.add, ir.IRBuilder.fadd)
_overload_operator(operator.sub, ir.IRBuilder.fsub)
_overload_operator(operator.mul, ir.IRBuilder.fmul)
