"""Kernels that a Python function generates: their arguments, loops, local variables and compilation.

A generator runs once, inside numba's compiler, and the machine code goes to numba's disk cache. With no type
inference over its body, a kernel compiles in a fraction of the time of the same loops in numba.
"""

import inspect
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ogive.irt.conditional.vector import BUILDER, FLOATS, INTEGERS, Mask, Operand, Vector, to_ir
from ogive.irt.kernels.compilation import jit
from ogive.irt.kernels.simd import LANES

_INDEX_TYPE = ir.IntType(64)
_ENGINE_DIRECTORY = Path(__file__).parents[1]
_intrinsic: Any = intrinsic  # its type hints count the typing context as an argument
_generators: dict[str, Callable[..., None]] = {}


class Index:
    """A symbolic integer."""

    def __init__(self, value: ir.Value) -> None:
        self.value = value

    def __add__(self, other: Index | int) -> Index:
        return Index(BUILDER.get().add(self.value, _to_index(other)))

    def __sub__(self, other: Index | int) -> Index:
        return Index(BUILDER.get().sub(self.value, _to_index(other)))

    def __mul__(self, other: Index | int) -> Index:
        return Index(BUILDER.get().mul(self.value, _to_index(other)))

    def __divmod__(self, other: Index | int) -> tuple[Index, Index]:
        quotient = Index(BUILDER.get().udiv(self.value, _to_index(other)))
        return quotient, self - quotient * other

    def equals(self, other: Index | int) -> Mask:
        return BUILDER.get().icmp_signed("==", self.value, _to_index(other))

    def to_vector(self) -> Vector:
        return Vector(_broadcast(BUILDER.get().sitofp(self.value, ir.FloatType())))


def _to_index(index: Index | int) -> ir.Value:
    return index.value if isinstance(index, Index) else _INDEX_TYPE(index)


def _broadcast(scalar: ir.Value) -> ir.Value:
    builder, undefined = BUILDER.get(), ir.VectorType(scalar.type, LANES)(ir.Undefined)
    first = builder.insert_element(undefined, scalar, ir.IntType(32)(0))
    return builder.shuffle_vector(first, undefined, INTEGERS([0] * LANES))


class Buffer:
    """An array argument, without bounds checks. Lanes run along its last axis, which must be contiguous."""

    def __init__(self, context: Any, array_type: types.Array, value: ir.Value) -> None:
        if array_type.layout != "C":
            raise TypeError(f"A kernel's arrays must be C-contiguous, but one has the type {array_type}.")
        array = context.make_array(array_type)(context, BUILDER.get(), value)
        self._data, self._element_type = array.data, context.get_data_type(array_type.dtype)
        self.shape = [Index(extent) for extent in cgutils.unpack_tuple(BUILDER.get(), array.shape)]

    def _get_address(self, indices: Sequence[Index | int]) -> ir.Value:
        offset = Index(_INDEX_TYPE(0))
        for extent, index in zip(self.shape, indices, strict=True):
            offset = offset * extent + index
        return BUILDER.get().gep(self._data, [offset.value])

    def _get_vector_address(self, indices: Sequence[Index | int]) -> ir.Value:
        pointer_type = ir.VectorType(self._element_type, LANES).as_pointer()
        return BUILDER.get().bitcast(self._get_address(indices), pointer_type)

    def read_index(self, *indices: Index | int) -> Index:
        """Return one element of an int64 array."""
        return Index(BUILDER.get().load(self._get_address(indices)))

    def broadcast(self, *indices: Index | int) -> Vector:
        """Return one element of a float32 array in every lane."""
        return Vector(_broadcast(BUILDER.get().load(self._get_address(indices))))

    def load(self, *indices: Index | int) -> Vector:
        return Vector(BUILDER.get().load(self._get_vector_address(indices), align=1))

    def store(self, values: Operand, *indices: Index | int) -> None:
        BUILDER.get().store(to_ir(values), self._get_vector_address(indices), align=1)

    def compare(self, value: int, *indices: Index | int) -> Mask:
        """Return which lanes of an integer array equal `value`."""
        loaded = self.load(*indices).value
        return BUILDER.get().icmp_signed("==", loaded, loaded.type([value] * LANES))

    def gather(self, row: Sequence[Index | int], columns: Buffer, *indices: Index | int) -> Vector:
        """Return the elements of `row` whose columns are the lanes of the int32 `columns` at `indices`."""
        builder, row_address, result = BUILDER.get(), self._get_address([*row, 0]), FLOATS(ir.Undefined)
        # Scalar loads are as quick as a gather instruction, and every processor has them.
        for lane in range(LANES):
            column = builder.load(builder.gep(columns._get_address(indices), [_INDEX_TYPE(lane)]))
            element = builder.load(builder.gep(row_address, [builder.zext(column, _INDEX_TYPE)]))
            result = builder.insert_element(result, element, ir.IntType(32)(lane))
        return Vector(result)


class Variables:
    """Mutable vectors, which carry values between the iterations of a loop."""

    def __init__(self, initial_values: Sequence[Operand]) -> None:
        self._count = len(initial_values)
        self._address = cgutils.alloca_once(BUILDER.get(), ir.ArrayType(FLOATS, self._count))
        self.write(initial_values)

    def _get_address(self, index: Index | int) -> ir.Value:
        return BUILDER.get().gep(self._address, [_INDEX_TYPE(0), _to_index(index)], inbounds=True)

    def __getitem__(self, index: Index | int) -> Vector:
        return Vector(BUILDER.get().load(self._get_address(index)))

    def __setitem__(self, index: Index | int, value: Operand) -> None:
        BUILDER.get().store(to_ir(value), self._get_address(index))

    def read(self) -> list[Vector]:
        return [self[index] for index in range(self._count)]

    def write(self, values: Sequence[Operand]) -> None:
        for index, value in enumerate(values):
            self[index] = value

    def add(self, increments: Sequence[Operand]) -> None:
        self.write([total + increment for total, increment in zip(self.read(), increments, strict=True)])


@contextmanager
def emit_loop(start: Index | int, stop: Index | int) -> Iterator[Index]:
    with cgutils.for_range(BUILDER.get(), _to_index(stop), start=_to_index(start)) as loop:
        yield Index(loop.index)


def round_up_to_lanes(count: int) -> int:
    return math.ceil(count / LANES) * LANES


def _wrap_argument(context: Any, numba_type: Any, value: ir.Value) -> Any:
    if isinstance(numba_type, types.Array):
        return Buffer(context, numba_type, value)
    tuple_type: Any = numba_type  # its type hints lack the fields
    if isinstance(numba_type, types.BaseTuple):
        fields = [
            _wrap_argument(context, field_type, BUILDER.get().extract_value(value, index))
            for index, field_type in enumerate(tuple_type)
        ]
        return tuple_type.instance_class(*fields) if isinstance(numba_type, types.BaseNamedTuple) else fields
    return None if numba_type == types.none else Index(value)


@_intrinsic(prefer_literal=True)
def _generate_body(typing_context: Any, key: Any, arguments: Any) -> Any:
    if not isinstance(key, types.StringLiteral):
        return None

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, values: list) -> Any:
        with BUILDER.set(builder):
            _generators[key.literal_value](*_wrap_argument(context, arguments, values[1]))
        return context.get_dummy_value()

    return types.none(key, arguments), emit


@cache
def _compute_source_fingerprint(generator_path: str) -> str:
    """numba detects edits to this file only, so all other source of a kernel is part of its name."""
    directories = _ENGINE_DIRECTORY / "conditional", _ENGINE_DIRECTORY / "models" / "items"
    paths = (
        path for directory in (*directories, Path(generator_path).parent) for path in directory.glob("*.py")
    )
    return sha256(b"".join(path.read_bytes() for path in sorted(set(paths)))).hexdigest()


@cache
def build_kernel(generator: Callable[..., None], *structure: Hashable) -> Any:
    """Return a function that runs without the GIL, and compiles at its first call.

    `generator` receives `structure`, whose `repr` must identify it, and then the call's arguments: an array
    as a `Buffer`, an integer as an `Index`, and tuples of them.
    """
    identity = _compute_source_fingerprint(inspect.getfile(generator)) + repr(structure)
    key = f"{generator.__name__}_{sha256(identity.encode()).hexdigest()[:16]}"
    _generators[key] = partial(generator, *structure)

    def run_kernel(*arguments: Any) -> None:
        _generate_body(key, arguments)

    run_kernel.__qualname__ = key
    return jit(nogil=True)(run_kernel)
