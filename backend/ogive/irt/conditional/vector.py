"""Symbolic float32 vectors. Arithmetic on them emits LLVM instructions, and can be differentiated.

Operations on Python numbers are folded, so a parameter that a model fixes at 0 or 1 costs nothing.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils
from scipy.special import erfcx

from ogive.irt.kernels.simd import LANES

FLOATS = ir.VectorType(ir.FloatType(), LANES)
INTEGERS = ir.VectorType(ir.IntType(32), LANES)
BUILDER: ContextVar[ir.IRBuilder] = ContextVar("builder")
"""The builder of the kernel that is being generated."""

type Operand = Any
"""A `Vector` or a number."""
type Mask = ir.Value

_MAX_EXPONENT = 60.0
_MANTISSA_BITS, _EXPONENT_BIAS = 23, 127
_creation_counter = itertools.count()


def _define_operator(method: Callable) -> Any:
    """Leave an array operand to NumPy, which applies the operator to each element."""

    @wraps(method)
    def apply(self: Vector, other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        return method(self, other if isinstance(other, Vector) else float(other))

    return apply


class Vector:
    """`LANES` values. Each of `parents` is an operand, with a function from this adjoint to its share."""

    def __init__(self, value: ir.Value, *parents: tuple[Operand, Callable[[Operand], Operand]]) -> None:
        self.value, self.creation_index = value, next(_creation_counter)
        self.parents = [parent for parent in parents if isinstance(parent[0], Vector)]

    @_define_operator
    def __add__(self, other: Operand) -> Operand:
        if other == 0:
            return self
        return Vector(_emit("fadd", self, other), (self, _identity), (other, _identity))

    @_define_operator
    def __mul__(self, other: Operand) -> Operand:
        if other in (0, 1):
            return self if other else 0.0
        return Vector(_emit("fmul", self, other), (self, lambda a: a * other), (other, lambda a: a * self))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Vector:
        return Vector(BUILDER.get().fneg(self.value), (self, lambda adjoint: -adjoint))

    @_define_operator
    def __sub__(self, other: Operand) -> Operand:
        return self + -other

    @_define_operator
    def __rsub__(self, other: Operand) -> Operand:
        return -self + other

    @_define_operator
    def __truediv__(self, other: Operand) -> Operand:
        return self * (1 / other)

    @_define_operator
    def __rtruediv__(self, other: Operand) -> Operand:
        inverse: Vector = Vector(_emit("fdiv", 1, self), (self, lambda adjoint: -adjoint * inverse * inverse))
        return inverse * other

    def __pow__(self, exponent: int) -> Operand:
        return math.prod([self] * exponent)


def _identity(adjoint: Operand) -> Operand:
    return adjoint


def to_ir(operand: Operand) -> ir.Value:
    return operand.value if isinstance(operand, Vector) else FLOATS([float(operand)] * LANES)


def _emit(instruction: str, left: Operand, right: Operand) -> ir.Value:
    return getattr(BUILDER.get(), instruction)(to_ir(left), to_ir(right), flags=("contract", "nsz"))


def _call_intrinsic(name: str, operand: Vector) -> Vector:
    builder, signature = BUILDER.get(), ir.FunctionType(FLOATS, [FLOATS])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{LANES}f32")
    return Vector(builder.call(function, [operand.value]))


def _build_integers(value: int) -> ir.Constant:
    return INTEGERS([value] * LANES)


def detach(operand: Operand) -> Vector:
    """Return the same values as a new independent variable."""
    return Vector(to_ir(operand))


def differentiate(output: Operand, inputs: Sequence[Vector]) -> list[Operand]:
    """Return the gradient of `output` in each lane, by reverse accumulation."""
    adjoints: dict[Vector, Operand] = {}
    pending: dict[Vector, Operand] = {output: 1.0} if isinstance(output, Vector) else {}
    while pending:
        node = max(pending, key=lambda vector: vector.creation_index)
        adjoints[node] = pending.pop(node)
        for parent, propagate in node.parents:
            pending[parent] = pending.get(parent, 0.0) + propagate(adjoints[node])
    return [adjoints.get(vector, 0.0) for vector in inputs]


def is_greater(left: Operand, right: Operand) -> Mask:
    """Return `left` > `right`, which is false for NaN."""
    return BUILDER.get().fcmp_ordered(">", to_ir(left), to_ir(right))


def select(mask: Mask, if_true: Operand, if_false: Operand) -> Vector:
    return Vector(
        BUILDER.get().select(mask, to_ir(if_true), to_ir(if_false)),
        (if_true, lambda adjoint: select(mask, adjoint, 0)),
        (if_false, lambda adjoint: select(mask, 0, adjoint)),
    )


def maximum(left: Operand, right: Operand) -> Vector:
    return select(is_greater(left, right), left, right)


def minimum(left: Operand, right: Operand) -> Vector:
    return select(is_greater(right, left), left, right)


@cache
def _fit_polynomial(function: Callable, degree: int, low: float, high: float) -> list[float]:
    fitted = np.polynomial.Chebyshev.interpolate(function, degree, (low, high))
    return fitted.convert(kind=np.polynomial.Polynomial).coef[::-1].tolist()


def _evaluate_polynomial(coefficients: list[float], x: Vector) -> Vector:
    value: Operand = 0.0
    for coefficient in coefficients:
        value = value * x + coefficient
    return value


def _exp_without_overflow(x: Vector) -> Vector:
    """Return e^x for x ≤ `_MAX_EXPONENT`, floored to avoid denormal numbers. It has no derivative."""
    builder, base2_exponent = BUILDER.get(), maximum(x, -_MAX_EXPONENT) * math.log2(math.e)
    integer_part = _call_intrinsic("rint", base2_exponent)
    power = _evaluate_polynomial(_fit_polynomial(np.exp2, 5, -0.5, 0.5), base2_exponent - integer_part)
    shift = builder.shl(builder.fptosi(integer_part.value, INTEGERS), _build_integers(_MANTISSA_BITS))
    return Vector(builder.bitcast(builder.add(builder.bitcast(power.value, INTEGERS), shift), FLOATS))


def exp(x: Operand) -> Operand:
    if not isinstance(x, Vector):
        return math.exp(x)
    result: Vector = Vector(_exp_without_overflow(minimum(x, _MAX_EXPONENT)).value, (x, lambda a: a * result))
    return result


def split_exponent(x: Vector) -> tuple[Vector, Vector]:
    """Return the whole number e and m in [1, 2) with x = m · 2^e, for a positive x."""
    builder = BUILDER.get()
    bits = builder.bitcast(x.value, INTEGERS)
    exponent = builder.sitofp(builder.lshr(bits, _build_integers(_MANTISSA_BITS)), FLOATS)
    fraction = builder.and_(bits, _build_integers(2**_MANTISSA_BITS - 1))
    mantissa = builder.or_(fraction, _build_integers(_EXPONENT_BIAS << _MANTISSA_BITS))
    return Vector(exponent) - _EXPONENT_BIAS, Vector(builder.bitcast(mantissa, FLOATS))


def _compute_log_ratio(x: np.ndarray) -> np.ndarray:
    return np.log1p(x) / x


def log(x: Operand) -> Operand:
    """Return ln x for x > 0."""
    if not isinstance(x, Vector):
        return math.log(x)
    exponent, mantissa = split_exponent(x * math.sqrt(2))
    offset = mantissa * math.sqrt(0.5) - 1
    coefficients = _fit_polynomial(_compute_log_ratio, 7, math.sqrt(0.5) - 1, math.sqrt(2) - 1)
    result = exponent * math.log(2) + offset * _evaluate_polynomial(coefficients, offset)
    return Vector(result.value, (x, lambda adjoint: adjoint / x))


def _compute_normal_tail_factor(t: np.ndarray) -> np.ndarray:
    """Φ(−x) = exp(−x²/2) · t · this, which is smooth in t = 3 / (3 + x)."""
    return erfcx((3 / t - 3) / 2**0.5) / (2 * t)


def evaluate_link(linear: Vector, is_probit: bool) -> tuple[Vector, Vector]:
    """Return 1 − F and F, each with full relative precision in its tail."""
    distance = _call_intrinsic("fabs", linear)
    if is_probit:
        t, gaussian = 3 / (3 + distance), _exp_without_overflow(-0.5 * distance * distance)
        factor = _evaluate_polynomial(_fit_polynomial(_compute_normal_tail_factor, 8, 0.2, 1), t)
        tail, density = gaussian * t * factor, gaussian * (2 * math.pi) ** -0.5
        bulk = 1 - tail
    else:
        odds = _exp_without_overflow(-distance)
        bulk = 1 / (1 + odds)
        tail = odds * bulk
        density = tail * bulk
    is_positive = is_greater(linear, 0)
    # Both results share one node, so that the density multiplies their combined adjoint once.
    cumulative = Vector(select(is_positive, bulk, tail).value, (linear, lambda adjoint: adjoint * density))
    return Vector(select(is_positive, tail, bulk).value, (cumulative, lambda adjoint: -adjoint)), cumulative
