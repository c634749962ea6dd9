"""One rule for each PyTensor Op that the models use. A rule maps the inputs of a node to its outputs."""

from collections.abc import Sequence
from functools import singledispatch
from itertools import accumulate
from typing import Any

from llvmlite import ir
from pytensor.compile.ops import ViewOp
from pytensor.graph.basic import Apply
from pytensor.raise_op import CheckAndRaise
from pytensor.scalar.basic import Add, Second, add
from pytensor.tensor import basic, subtensor
from pytensor.tensor.elemwise import CAReduce, DimShuffle, Elemwise
from pytensor.tensor.extra_ops import CumOp
from pytensor.tensor.shape import Reshape, Shape_i, SpecifyShape
from pytensor.tensor.shape import Shape as ShapeOp

from ogive.irt.kernels.codegen.indexing import Selection, broadcast_shapes, build_selection
from ogive.irt.kernels.codegen.loops import (
    FLOAT,
    INTEGER,
    ONE,
    ZERO,
    Index,
    LoopBuilder,
    Shape,
    Tensor,
    get_constant,
)
from ogive.irt.kernels.codegen.scalars import convert_value, get_element_type, get_scalar_rule


@singledispatch
def lower_node(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor | list[Tensor]:
    raise NotImplementedError(f"lower_node has no rule for the Op {type(op).__name__}.")


def reads_elements(node: Apply, input_index: int) -> bool:
    """Return False if `node` needs at most the shape of that input."""
    if isinstance(node.op, CheckAndRaise):
        return input_index == 0
    is_fill = isinstance(node.op, Elemwise) and isinstance(node.op.scalar_op, Second)
    return not (isinstance(node.op, ShapeOp | Shape_i) or (is_fill and input_index == 0))


def build_uniform(value: ir.Value, extents: Shape = ()) -> Tensor:
    return Tensor(extents, value.type, lambda index: value)


def _broadcast(loops: LoopBuilder, tensor: Tensor, extents: Shape) -> Tensor:
    return Tensor(extents, tensor.element_type, lambda index: loops.read(tensor, index), tensor.cost)


def _select(loops: LoopBuilder, tensor: Tensor, selection: Selection) -> Tensor:
    def emit_element(index: Index) -> ir.Value:
        return loops.read(tensor, selection.map_index(index))

    return Tensor(selection.shape, tensor.element_type, emit_element, tensor.cost)


def _select_span(
    loops: LoopBuilder, extents: Shape, axis: int, start: ir.Value, length: ir.Value
) -> Selection:
    return Selection(
        (*extents[:axis], length, *extents[axis + 1 :]),
        lambda index: (*index[:axis], loops.add(start, index[axis]), *index[axis + 1 :]),
    )


def _update(loops: LoopBuilder, target: Tensor, selection: Selection, values: Tensor, scalar_op: Any) -> None:
    """Combine the selection of `target` with `values` by `scalar_op`, or replace it if that is None."""
    with loops.iterate(selection.shape) as index:
        target_index = selection.map_index(index)
        value = convert_value(loops, loops.read(values, index), target.element_type)
        if scalar_op is not None:
            value = get_scalar_rule(scalar_op).emit(loops, target.emit_element(target_index), value)
            if isinstance(scalar_op, Add) and value.type == FLOAT:
                value.flags.append("reassoc")  # allows a vectorised sum
        loops.write(target, target_index, value)


def _read_vector(loops: LoopBuilder, vector: Tensor, length: int) -> Shape:
    return tuple(loops.read(vector, (INTEGER(position),)) for position in range(length))


def _count_dynamic_axes(extents: Shape) -> int:
    return sum(get_constant(extent) != 1 for extent in extents)


@lower_node.register(basic.ScalarFromTensor | basic.TensorFromScalar | SpecifyShape | ViewOp)
@lower_node.register(CheckAndRaise)  # the options' schema has validated the priors
def _lower_identity(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    return inputs[0]


@lower_node.register(Elemwise)
def _lower_elemwise(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    extents = broadcast_shapes([tensor.shape for tensor in inputs])
    if isinstance(op.scalar_op, Second):
        return _broadcast(loops, inputs[1], extents)
    rule, element_type = get_scalar_rule(op.scalar_op), get_element_type(node.outputs[0])
    operand_type = FLOAT if FLOAT in (element_type, *(tensor.element_type for tensor in inputs)) else INTEGER
    # A broadcast operand would otherwise be computed again for each repetition.
    operands = [
        loops.store(tensor)
        if tensor.cost and _count_dynamic_axes(tensor.shape) < _count_dynamic_axes(extents)
        else tensor
        for tensor in inputs
    ]

    def emit_element(index: Index) -> ir.Value:
        values = (convert_value(loops, loops.read(tensor, index), operand_type) for tensor in operands)
        return convert_value(loops, rule.emit(loops, *values), element_type)

    return Tensor(extents, element_type, emit_element, rule.cost + sum(tensor.cost for tensor in operands))


@lower_node.register(CAReduce)
def _lower_reduction(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    [source], element_type = inputs, get_element_type(node.outputs[0])
    kept = [axis for axis in range(len(source.shape)) if op.axis is not None and axis not in op.axis]
    initial = convert_value(loops, FLOAT(float(op.scalar_op.identity)), element_type)
    result = loops.copy(build_uniform(initial, tuple(source.shape[axis] for axis in kept)))
    selection = Selection(source.shape, lambda index: tuple(index[axis] for axis in kept))
    _update(loops, result, selection, source, op.scalar_op)
    return result


@lower_node.register(CumOp)
def _lower_cumulative_sum(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    if op.mode != "add":
        raise NotImplementedError(f"CumOp's mode must be 'add', but is {op.mode!r}.")
    result = loops.copy(inputs[0])
    length = loops.add(result.shape[op.axis], INTEGER(-1))
    previous, following = (_select_span(loops, result.shape, op.axis, start, length) for start in (ZERO, ONE))
    _update(loops, result, following, _select(loops, result, previous), add)
    return result


@lower_node.register(DimShuffle)
def _lower_dimension_shuffle(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    [source], order = inputs, list(op.new_order)
    selection = Selection(
        tuple(ONE if axis == "x" else source.shape[axis] for axis in order),
        lambda index: tuple(
            index[order.index(axis)] if axis in order else ZERO for axis in range(op.input_ndim)
        ),
    )
    if source.data is not None and not op.is_transpose and op.shuffle == sorted(op.shuffle):
        return loops.view_memory(source.data, selection.shape, source.element_type)
    return _select(loops, source, selection)


@lower_node.register(Reshape)
def _lower_reshape(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    builder, source, extents = loops.builder, loops.store(inputs[0]), _read_vector(loops, inputs[1], op.ndim)
    # An extent of −1 makes the product negative.
    divisor = loops.call("llvm.smax.i64", INTEGER, builder.neg(loops.compute_size(extents)), ONE)
    inferred = builder.sdiv(loops.compute_size(source.shape), divisor)
    extents = tuple(
        builder.select(builder.icmp_signed("<", extent, ZERO), inferred, extent) for extent in extents
    )
    return loops.view_memory(source.data, extents, source.element_type)


@lower_node.register(ShapeOp)
def _lower_shape(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    return loops.build_vector(inputs[0].shape, INTEGER)


@lower_node.register(Shape_i)
def _lower_extent(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    return build_uniform(inputs[0].shape[op.i])


@lower_node.register(basic.MakeVector)
def _lower_vector(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    element_type = get_element_type(node.outputs[0])
    values = [convert_value(loops, loops.read_scalar(tensor), element_type) for tensor in inputs]
    return loops.build_vector(values, element_type)


@lower_node.register(basic.Alloc)
def _lower_allocation(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    return _broadcast(loops, inputs[0], tuple(map(loops.read_scalar, inputs[1:])))


@lower_node.register(basic.AllocEmpty)
def _lower_empty(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    return build_uniform(
        get_element_type(node.outputs[0])(ir.Undefined), tuple(map(loops.read_scalar, inputs))
    )


@lower_node.register(basic.Join)
def _lower_join(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    starts = _accumulate_lengths(loops, [part.shape[op.axis] for part in inputs])
    extents = _select_span(loops, inputs[0].shape, op.axis, ZERO, starts[-1]).shape
    result = loops.allocate(extents, get_element_type(node.outputs[0]))
    for part, start in zip(inputs, starts, strict=False):
        _update(loops, result, _select_span(loops, extents, op.axis, start, part.shape[op.axis]), part, None)
    return result


@lower_node.register(basic.Split)
def _lower_split(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> list[Tensor]:
    source, lengths = inputs[0], _read_vector(loops, inputs[1], op.len_splits)
    return [
        _select(loops, source, _select_span(loops, source.shape, op.axis, start, length))
        for start, length in zip(_accumulate_lengths(loops, lengths), lengths, strict=False)
    ]


def _accumulate_lengths(loops: LoopBuilder, lengths: Sequence[ir.Value]) -> list[ir.Value]:
    return list(accumulate(lengths, loops.add, initial=ZERO))


@lower_node.register(subtensor.Subtensor | subtensor.AdvancedSubtensor)
def _lower_subtensor(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    keys = subtensor.unflatten_index_variables(inputs[1:], op.idx_list)
    return _select(loops, inputs[0], build_selection(loops, inputs[0].shape, keys))


@lower_node.register(subtensor.IncSubtensor | subtensor.AdvancedIncSubtensor)
def _lower_increment(op: Any, node: Apply, loops: LoopBuilder, inputs: list[Tensor]) -> Tensor:
    result, keys = loops.copy(inputs[0]), subtensor.unflatten_index_variables(inputs[2:], op.idx_list)
    selection = build_selection(loops, result.shape, keys)
    _update(loops, result, selection, inputs[1], None if op.set_instead_of_inc else add)
    return result
