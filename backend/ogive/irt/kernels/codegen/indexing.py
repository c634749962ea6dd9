"""NumPy's indexing, as a map from the indices of a selection to those of the indexed array."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from llvmlite import ir

from ogive.irt.kernels.codegen.loops import INTEGER, ZERO, Index, LoopBuilder, Shape, Tensor, get_constant


class Selection(NamedTuple):
    shape: Shape
    map_index: Callable[[Index], Index]


class _Range(NamedTuple):
    start: ir.Value
    length: ir.Value
    step: int


def broadcast_shapes(shapes: Sequence[Shape]) -> Shape:
    """PyTensor broadcasts only along axes whose extent is statically 1."""
    rank = max(map(len, shapes))
    padded = [(INTEGER(1),) * (rank - len(shape)) + shape for shape in shapes]
    return tuple(
        next((extent for extent in extents if get_constant(extent) != 1), extents[0])
        for extents in zip(*padded, strict=True)
    )


def build_selection(loops: LoopBuilder, shape: Shape, keys: Sequence[slice | Tensor]) -> Selection:
    """Return `array[keys]` for an array of `shape`. Integer indices are not checked against the bounds."""
    keys = [*keys, *[slice(None)] * (len(shape) - len(keys))]
    ranges = {
        axis: _build_range(loops, shape[axis], key) for axis, key in enumerate(keys) if isinstance(key, slice)
    }
    arrays = {axis: key for axis, key in enumerate(keys) if isinstance(key, Tensor)}
    array_shape = broadcast_shapes([(), *(array.shape for array in arrays.values())])
    # The axes of adjacent integer indices stay in their position; otherwise they come first.
    first = min(arrays) if arrays and max(arrays) - min(arrays) < len(arrays) else 0
    last = first + len(array_shape)
    lengths = [axis_range.length for axis_range in ranges.values()]

    def map_index(index: Index) -> Index:
        mapped = {
            axis: _wrap_negative(loops, loops.read(array, index[first:last]), shape[axis])
            for axis, array in arrays.items()
        }
        for (axis, (start, _, step)), position in zip(
            ranges.items(), index[:first] + index[last:], strict=True
        ):
            mapped[axis] = loops.add(start, loops.multiply(position, INTEGER(step)))
        return tuple(mapped[axis] for axis in range(len(shape)))

    return Selection((*lengths[:first], *array_shape, *lengths[first:]), map_index)


def _build_range(loops: LoopBuilder, extent: ir.Value, key: slice) -> _Range:
    if key.step is not None:
        if get_constant(loops.read_scalar(key.step)) != -1 or key.start or key.stop:
            raise NotImplementedError("A slice's step must be None, or −1 with no start and stop.")
        return _Range(loops.add(extent, INTEGER(-1)), extent, -1)
    if key.start is None and key.stop is None:
        return _Range(ZERO, extent, 1)

    def clip_bound(bound: Tensor, minimum: ir.Value) -> ir.Value:
        position = _wrap_negative(loops, loops.read_scalar(bound), extent)
        return loops.call(
            "llvm.smin.i64", INTEGER, loops.call("llvm.smax.i64", INTEGER, position, minimum), extent
        )

    start = ZERO if key.start is None else clip_bound(key.start, ZERO)
    stop = extent if key.stop is None else clip_bound(key.stop, start)
    return _Range(start, loops.builder.sub(stop, start), 1)


def _wrap_negative(loops: LoopBuilder, position: ir.Value, extent: ir.Value) -> ir.Value:
    if (constant := get_constant(position)) is not None:
        return loops.add(position, extent) if constant < 0 else position
    is_negative = loops.builder.icmp_signed("<", position, ZERO)
    return loops.builder.select(is_negative, loops.add(position, extent), position)
