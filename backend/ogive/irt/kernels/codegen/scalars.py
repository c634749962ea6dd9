"""PyTensor's scalar Ops as LLVM instructions. Booleans are the integers 0 and 1."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NamedTuple

from llvmlite import ir
from pytensor.scalar import basic
from pytensor.scalar.math import GammaLn, Sigmoid, Softplus

from ogive.irt.kernels.codegen.loops import FLOAT, INTEGER, ZERO, LoopBuilder

_FLAGS = ("contract", "nsz")
_DIVISION_COST, _CALL_COST = 4, 20


class ScalarRule(NamedTuple):
    emit: Callable[..., ir.Value]  # from the `LoopBuilder` and operands of one type
    cost: int = 1


def get_element_type(variable: Any) -> ir.Type:
    return FLOAT if variable.type.dtype.startswith("float") else INTEGER


def convert_value(loops: LoopBuilder, value: ir.Value, element_type: ir.Type) -> ir.Value:
    if value.type == element_type:
        return value
    if isinstance(value, ir.Constant):
        return FLOAT(float(value.constant)) if element_type == FLOAT else INTEGER(int(value.constant))
    return (loops.builder.sitofp if element_type == FLOAT else loops.builder.fptosi)(value, element_type)


def _emit_arithmetic(name: str, loops: LoopBuilder, *values: ir.Value) -> ir.Value:
    if values[0].type == FLOAT:
        return reduce(partial(getattr(loops.builder, f"f{name}"), flags=_FLAGS), values)
    return reduce(getattr(loops.builder, name), values)


def _emit_predicate(operator: str, loops: LoopBuilder, left: ir.Value, right: ir.Value) -> ir.Value:
    if left.type == INTEGER:
        return loops.builder.icmp_signed(operator, left, right)
    compare = loops.builder.fcmp_unordered if operator == "!=" else loops.builder.fcmp_ordered
    return compare(operator, left, right)


def _emit_comparison(operator: str, loops: LoopBuilder, left: ir.Value, right: ir.Value) -> ir.Value:
    return loops.builder.zext(_emit_predicate(operator, loops, left, right), INTEGER)


def _emit_extremum(operator: str, loops: LoopBuilder, left: ir.Value, right: ir.Value) -> ir.Value:
    return loops.builder.select(_emit_predicate(operator, loops, left, right), left, right)


def _emit_switch(loops: LoopBuilder, condition: ir.Value, chosen: ir.Value, other: ir.Value) -> ir.Value:
    zero = convert_value(loops, ZERO, condition.type)
    return loops.builder.select(_emit_predicate("!=", loops, condition, zero), chosen, other)


def _emit_negation(loops: LoopBuilder, value: ir.Value) -> ir.Value:
    return loops.builder.fneg(value) if value.type == FLOAT else loops.builder.neg(value)


def _emit_function(name: str, loops: LoopBuilder, *values: ir.Value) -> ir.Value:
    result = loops.call(name, FLOAT, *(convert_value(loops, value, FLOAT) for value in values))
    result.callee.attributes.add("readnone")  # nothing reads errno, so unused and repeated calls may go
    return result


def _emit_power(loops: LoopBuilder, base: ir.Value, exponent: ir.Value) -> ir.Value:
    result = _emit_function("llvm.pow.f64", loops, base, exponent)
    result.fastmath.update(("afn", "reassoc"))  # a constant integer exponent becomes multiplications
    return result


def _emit_sigmoid(loops: LoopBuilder, value: ir.Value) -> ir.Value:
    odds = _emit_function("llvm.exp.f64", loops, loops.builder.fneg(value))
    return loops.builder.fdiv(FLOAT(1), loops.builder.fadd(FLOAT(1), odds))


def _emit_softplus(loops: LoopBuilder, value: ir.Value) -> ir.Value:
    magnitude = _emit_function("llvm.fabs.f64", loops, value)
    odds = _emit_function("llvm.exp.f64", loops, loops.builder.fneg(magnitude))
    return loops.builder.fadd(
        _emit_function("log1p", loops, odds), _emit_extremum(">", loops, value, FLOAT(0))
    )


_ARITHMETIC = {basic.Add: "add", basic.Sub: "sub", basic.Mul: "mul", basic.AND: "and_", basic.OR: "or_"}
_COMPARISONS = {basic.EQ: "==", basic.NEQ: "!=", basic.LT: "<", basic.LE: "<=", basic.GT: ">", basic.GE: ">="}
_FUNCTIONS = {
    basic.Exp: "llvm.exp.f64",
    basic.Log: "llvm.log.f64",
    basic.Log1p: "log1p",
    basic.Expm1: "expm1",
    basic.Sinh: "sinh",
    basic.Cosh: "cosh",
    GammaLn: "lgamma",
}
SCALAR_RULES: dict[type, ScalarRule] = {
    **{op: ScalarRule(partial(_emit_arithmetic, name)) for op, name in _ARITHMETIC.items()},
    **{op: ScalarRule(partial(_emit_comparison, operator)) for op, operator in _COMPARISONS.items()},
    **{op: ScalarRule(partial(_emit_function, name), _CALL_COST) for op, name in _FUNCTIONS.items()},
    basic.Cast: ScalarRule(lambda loops, value: value, 0),
    basic.Neg: ScalarRule(_emit_negation),
    basic.Maximum: ScalarRule(partial(_emit_extremum, ">")),
    basic.Minimum: ScalarRule(partial(_emit_extremum, "<")),
    basic.Switch: ScalarRule(_emit_switch),
    basic.TrueDiv: ScalarRule(partial(_emit_arithmetic, "div"), _DIVISION_COST),
    basic.Reciprocal: ScalarRule(lambda loops, value: loops.builder.fdiv(FLOAT(1), value), _DIVISION_COST),
    basic.Sqrt: ScalarRule(partial(_emit_function, "llvm.sqrt.f64"), _DIVISION_COST),
    basic.Pow: ScalarRule(_emit_power, _DIVISION_COST),
    Sigmoid: ScalarRule(_emit_sigmoid, _CALL_COST),
    Softplus: ScalarRule(_emit_softplus, _CALL_COST),
}


def get_scalar_rule(scalar_op: Any) -> ScalarRule:
    if type(scalar_op) not in SCALAR_RULES:
        raise NotImplementedError(f"SCALAR_RULES has no entry for {type(scalar_op).__name__}.")
    return SCALAR_RULES[type(scalar_op)]
