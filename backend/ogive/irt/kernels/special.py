"""Exponential, logarithm and link functions, accurate to about 1e-11.

They are polynomials without branches, so that loops over them vectorise. The C library's versions
cost five to twenty times as much, which would be most of a small exam's gradient.
"""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import erfcx

from ogive.irt.kernels.compilation import jit

jit_inline = jit(error_model="numpy", fastmath={"contract"}, forceinline=True)
_SOURCE_VERSION = sha256(
    b"".join(Path(__file__).with_name(name).read_bytes() for name in ("simd.py", "special.py"))
).hexdigest()[:8]


def add_source_version(function: Any) -> Any:
    """Add a hash of this module and `simd` to a caller's name, so that edits invalidate its cache."""
    function.__qualname__ += f"_{_SOURCE_VERSION}"
    return function


def jit_kernel(function: Any) -> Any:
    return jit(error_model="numpy", fastmath={"contract"}, nogil=True)(add_source_version(function))


def _fit_polynomial(function: Callable, degree: int, low: float, high: float) -> Callable[[float], float]:
    fitted = np.polynomial.Chebyshev.interpolate(function, degree, (low, high))
    coefficients = fitted.convert(kind=np.polynomial.Polynomial).coef[::-1].copy()

    @jit_inline
    def evaluate(x: float) -> float:
        value = coefficients[0]
        for index in range(1, degree + 1):
            value = value * x + coefficients[index]
        return value

    return evaluate


_LOG_2 = np.log(2)
_SQRT_HALF_BITS = np.sqrt(0.5).view(np.int64)
_exp2 = _fit_polynomial(np.exp2, 9, -0.5, 0.5)
_arctanh_ratio = _fit_polynomial(lambda square: np.arctanh(square**0.5) / square**0.5, 5, 0, 0.03)
# Φ(−x) = exp(−x²/2) · t · this, which is smooth in t = 4 / (4 + x).
_normal_tail = _fit_polynomial(lambda t: erfcx((4 / t - 4) / 2**0.5) / (2 * t), 15, 0, 1)


@jit_inline
def exp(x: float) -> float:
    """Return e^x for x ≤ 0, floored at e^−200 so that no probability is zero."""
    exponent = (x if x > -200 else -200) * (1 / _LOG_2)
    integer_part = np.rint(exponent)
    return _exp2(exponent - integer_part) * np.int64((np.int32(integer_part) + 1023) << 52).view(np.float64)


@jit_inline
def log(x: float) -> float:
    """Return ln x for x > 0."""
    bits = np.float64(x).view(np.int64)
    exponent = (bits - _SQRT_HALF_BITS) >> 52
    mantissa = np.int64(bits - (exponent << 52)).view(np.float64)
    ratio = (mantissa - 1) / (mantissa + 1)
    return np.int32(exponent) * _LOG_2 + 2 * ratio * _arctanh_ratio(ratio * ratio)


@jit_inline
def evaluate_link(linear: float, is_probit: bool) -> tuple[float, float, float]:
    """Return 1 − F and F, each with full relative precision in its tail, and the density F′."""
    if is_probit:
        t = 4 / (4 + abs(linear))
        gaussian = exp(-0.5 * linear * linear)
        tail, density = gaussian * t * _normal_tail(t), gaussian * (2 * np.pi) ** -0.5
    else:
        odds = exp(-abs(linear))
        tail = odds / (1 + odds)
        density = tail * (1 - tail)
    return (tail, 1 - tail, density) if linear > 0 else (1 - tail, tail, density)
