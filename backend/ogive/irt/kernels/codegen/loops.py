"""Tensors as LLVM values, and the loops that compute them. Floats are float64; all others are int64."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import reduce

from llvmlite import ir
from numba.core import cgutils

INTEGER, FLOAT = ir.IntType(64), ir.DoubleType()
ZERO, ONE = INTEGER(0), INTEGER(1)
CELL_BYTES = 8

type Index = tuple[ir.Value, ...]
type Shape = tuple[ir.Value, ...]
type ElementFunction = Callable[[Index], ir.Value]


@dataclass(frozen=True, eq=False)
class Tensor:
    """An array whose elements are emitted where they are read, which fuses its loop into its reader's."""

    shape: Shape
    element_type: ir.Type
    emit_element: ElementFunction
    cost: int = 0  # of emitting an element, in arithmetic instructions
    data: ir.Value | None = None  # the pointer to its elements in C order, if it is stored


def get_constant(value: ir.Value) -> int | None:
    return value.constant if isinstance(value, ir.Constant) else None


def is_scalar(shape: Shape) -> bool:
    return all(get_constant(extent) == 1 for extent in shape)


class LoopBuilder:
    """Appends loops to one function. Buffers live until `free_buffers`."""

    def __init__(self, builder: ir.IRBuilder) -> None:
        self.builder = builder
        self._heap_buffers: list[ir.Value] = []
        self._elements: dict[tuple[Tensor, tuple[int, ...]], tuple[ir.Value, Index]] = {}

    def read(self, tensor: Tensor, index: Index) -> ir.Value:
        """Return an element, emitted once in each loop body. Leading axes and those of extent 1 broadcast."""
        index = tuple(
            ZERO if get_constant(extent) == 1 else position
            for extent, position in zip(tensor.shape, index[len(index) - len(tensor.shape) :], strict=True)
        )
        key = tensor, tuple(map(id, index))
        if key not in self._elements:
            self._elements[key] = tensor.emit_element(index), index  # the reference keeps the IDs unique
        return self._elements[key][0]

    def read_scalar(self, tensor: Tensor) -> ir.Value:
        return self.read(tensor, (ZERO,) * len(tensor.shape))

    @contextmanager
    def iterate(self, shape: Shape) -> Iterator[Index]:
        """Yield the index inside a nest of loops over `shape`."""
        # Only tables by item and node are long enough to repay the compilation of vector code.
        is_table = sum(get_constant(extent) != 1 for extent in shape) > 1
        self._elements = {}
        with ExitStack() as loops:
            yield tuple(
                ZERO if get_constant(extent) == 1 else loops.enter_context(self._count(extent, is_table))
                for extent in shape
            )
        self._elements = {}

    def view_memory(self, data: ir.Value, shape: Shape, element_type: ir.Type) -> Tensor:
        """Return the C-ordered array at `data`."""

        def load(index: Index) -> ir.Value:
            return self.builder.load(self.get_address(tensor, index), typ=element_type)

        tensor = Tensor(shape, element_type, load, data=data)
        return tensor

    def allocate(self, shape: Shape, element_type: ir.Type) -> Tensor:
        """Return an uninitialised array, which is on the stack if its size is static."""
        size = self.compute_size(shape)
        if get_constant(size) is not None:
            with self.builder.goto_entry_block():
                data = self.builder.alloca(ir.ArrayType(element_type, size.constant))
        else:
            data = self.call("malloc", cgutils.voidptr_t, self.multiply(size, INTEGER(CELL_BYTES)))
            self._heap_buffers.append(data)
        return self.view_memory(self.builder.bitcast(data, element_type.as_pointer()), shape, element_type)

    def free_buffers(self) -> None:
        """Emit the release of all buffers so far. Call before each return."""
        for data in reversed(self._heap_buffers):
            self.call("free", ir.VoidType(), data)

    def write(self, target: Tensor, index: Index, value: ir.Value) -> None:
        self.builder.store(value, self.get_address(target, index))

    def assign(self, target: Tensor, source: Tensor) -> Tensor:
        """Write `source` to all of `target`, and return `target`."""
        with self.iterate(target.shape) as index:
            self.write(target, index, self.read(source, index))
        return target

    def copy(self, tensor: Tensor) -> Tensor:
        return self.assign(self.allocate(tensor.shape, tensor.element_type), tensor)

    def store(self, tensor: Tensor) -> Tensor:
        """Return `tensor` in memory."""
        return self.copy(tensor) if tensor.data is None else tensor

    def build_vector(self, values: Sequence[ir.Value], element_type: ir.Type) -> Tensor:
        vector = self.allocate((INTEGER(len(values)),), element_type)
        for position, value in enumerate(values):
            self.write(vector, (INTEGER(position),), value)
        return vector

    def get_address(self, tensor: Tensor, index: Index) -> ir.Value:
        offset = ZERO
        for extent, position in zip(tensor.shape, index, strict=True):
            offset = self.add(self.multiply(offset, extent), position)
        return self.builder.gep(tensor.data, [offset], inbounds=True)

    def compute_size(self, shape: Shape) -> ir.Value:
        return reduce(self.multiply, shape, ONE)

    def add(self, left: ir.Value, right: ir.Value) -> ir.Value:
        """Return the sum of two integers, which is a constant if they are."""
        if get_constant(left) is not None and get_constant(right) is not None:
            return INTEGER(left.constant + right.constant)
        if 0 in (get_constant(left), get_constant(right)):
            return right if get_constant(left) == 0 else left
        return self.builder.add(left, right, flags=["nsw"])

    def multiply(self, left: ir.Value, right: ir.Value) -> ir.Value:
        """Return the product of two integers, which is a constant if they are."""
        if get_constant(left) is not None and get_constant(right) is not None:
            return INTEGER(left.constant * right.constant)
        if 0 in (get_constant(left), get_constant(right)):
            return ZERO
        if 1 in (get_constant(left), get_constant(right)):
            return right if get_constant(left) == 1 else left
        return self.builder.mul(left, right, flags=["nsw"])

    def call(self, name: str, return_type: ir.Type, *arguments: ir.Value) -> ir.Value:
        """Call the function `name` of the C library or of LLVM."""
        function_type = ir.FunctionType(return_type, [argument.type for argument in arguments])
        return self.builder.call(
            cgutils.get_or_insert_function(self.builder.module, function_type, name), arguments
        )

    @contextmanager
    def _count(self, extent: ir.Value, may_vectorize: bool) -> Iterator[ir.Value]:
        builder, preheader = self.builder, self.builder.block
        body, end = builder.append_basic_block("loop"), builder.append_basic_block("end")
        builder.cbranch(builder.icmp_signed(">", extent, ZERO), body, end)
        builder.position_at_end(body)
        position = builder.phi(INTEGER)
        position.add_incoming(ZERO, preheader)
        yield position
        following = self.add(position, ONE)
        position.add_incoming(following, builder.block)
        branch = builder.cbranch(builder.icmp_signed("<", following, extent), body, end)
        if not may_vectorize:
            # A loop's metadata must be unique and must refer to itself.
            identifier = builder.module.add_metadata([body.name])
            identifier.operands = identifier, builder.module.add_metadata(["llvm.loop.isvectorized", ONE])
            branch.set_metadata("llvm.loop", identifier)
        builder.position_at_end(end)
