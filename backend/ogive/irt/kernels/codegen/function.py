"""The graph of a log-density as one LLVM function."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from llvmlite import ir
from numba import types
from pytensor.compile.builders import OpFromGraph
from pytensor.graph.basic import Apply, Constant, Variable
from pytensor.graph.fg import FunctionGraph
from pytensor.graph.op import Op
from pytensor.graph.rewriting.basic import MergeOptimizer
from pytensor.graph.traversal import toposort

from ogive.irt.kernels.arguments import LogDensityArguments
from ogive.irt.kernels.codegen.loops import FLOAT, INTEGER, LoopBuilder, Tensor, is_scalar
from ogive.irt.kernels.codegen.rules import build_uniform, lower_node, reads_elements
from ogive.irt.kernels.codegen.scalars import get_element_type
from ogive.irt.kernels.graph_interface import GRAPH_ARGUMENT_TYPES, GRAPH_KERNELS, build_graph_function_type

_MAX_REPEATED_COST = 3  # an element that costs more is stored for its several readers


class KernelOp(Op):
    """Calls one of `GRAPH_KERNELS`, which updates its last `output_count` arguments.

    The inputs are all its arguments, and the outputs are updated copies of those last ones.
    """

    __props__ = ()
    kernel: Any
    output_count: int

    def make_node(self, *inputs: Any) -> Apply:
        return Apply(self, inputs, [variable.type() for variable in inputs[-self.output_count :]])

    def perform(self, node: Apply, inputs: Sequence[Any], output_storage: list) -> None:
        outputs = [values.copy() for values in inputs[-self.output_count :]]
        type(self).kernel(*(values.copy() for values in inputs[: -self.output_count]), *outputs)
        for storage, values in zip(output_storage, outputs, strict=True):
            storage[0] = values


def emit_graph_function(
    context: Any, module: ir.Module, name: str, inputs: list[Variable], outputs: list[Variable]
) -> None:
    """Add the function `name` of `build_graph_function_type` to `module`.

    `inputs` are the point, the data fields of `LogDensityArguments` and the constants. `outputs` are the
    log-density and its gradient.
    """
    graph = FunctionGraph(inputs, outputs, clone=False)
    MergeOptimizer().rewrite(graph)
    function = ir.Function(module, build_graph_function_type(context), name)
    emitter = _FunctionEmitter(context, function, graph)
    builder, loops = emitter.loops.builder, emitter.loops

    log_density = loops.read_scalar(emitter.emit_variable(graph.outputs[0]))
    with builder.if_then(builder.not_(emitter.emit_gradient_flag())):
        loops.free_buffers()
        builder.ret(log_density)
    loops.assign(emitter.gradient, emitter.emit_variable(graph.outputs[1]))
    loops.free_buffers()
    builder.ret(log_density)


class _FunctionEmitter:
    def __init__(self, context: Any, function: ir.Function, graph: FunctionGraph) -> None:
        self._context, self._graph = context, graph
        entry, body = function.append_basic_block("entry"), function.append_basic_block("body")
        ir.IRBuilder(entry).branch(body)
        self.loops = LoopBuilder(ir.IRBuilder(body))
        self.gradient, point, *fields = map(
            self._view_array, GRAPH_ARGUMENT_TYPES, function.args, strict=True
        )
        self._arguments: Any = LogDensityArguments._make(fields)
        data = [point, *self._arguments.data_fields]
        constants = [
            self._view_constant(index, variable) for index, variable in enumerate(graph.inputs[len(data) :])
        ]
        self._tensors: dict[Variable, Tensor] = dict(zip(graph.inputs, data + constants, strict=True))

    def emit_variable(self, variable: Variable) -> Tensor:
        """Emit the nodes that `variable` needs and that are not yet emitted."""
        self._emit_nodes(toposort([variable], blockers=self._tensors), self._graph)
        return self._tensors[variable]

    def emit_gradient_flag(self) -> ir.Value:
        flag = self.loops.builder.load(self._arguments.with_gradient.data)
        return self.loops.builder.icmp_unsigned("!=", flag, flag.type(0))

    def _emit_nodes(self, nodes: Iterable[Apply], graph: Any) -> None:
        for node in list(nodes):
            inputs = [self._get_tensor(variable) for variable in node.inputs]
            if isinstance(node.op, KernelOp):
                outputs = self._call_kernel(node, inputs)
            elif isinstance(node.op, OpFromGraph):
                outputs = self._inline_graph(node.op.fgraph, inputs)
            else:
                result = lower_node(node.op, node, self.loops, inputs)
                outputs = result if isinstance(result, list) else [result]
            for variable, tensor in zip(node.outputs, outputs, strict=True):
                reader_count = sum(reads_elements(*client) for client in graph.clients[variable])
                self._tensors[variable] = self._finish_tensor(variable, tensor, reader_count)

    def _finish_tensor(self, variable: Any, tensor: Tensor, reader_count: int) -> Tensor:
        """Return `tensor` with its static extents, evaluated if it is a scalar or costly to read again."""
        static_shape = getattr(variable.type, "shape", ())
        shape = tuple(
            extent if static is None else INTEGER(static)
            for extent, static in zip(tensor.shape, static_shape, strict=True)
        )
        tensor = replace(tensor, shape=shape)
        if is_scalar(shape):
            return build_uniform(self.loops.read_scalar(tensor), shape)
        return self.loops.store(tensor) if reader_count > 1 and tensor.cost > _MAX_REPEATED_COST else tensor

    def _get_tensor(self, variable: Variable) -> Tensor:
        if not isinstance(variable, Constant):
            return self._tensors[variable]
        element_type = get_element_type(variable)
        convert = float if element_type == FLOAT else int
        values = [element_type(convert(value)) for value in variable.data.flat]
        shape = tuple(map(INTEGER, variable.data.shape))
        if len(values) == 1:
            return build_uniform(values[0], shape)
        return self.loops.view_memory(self.loops.build_vector(values, element_type).data, shape, element_type)

    def _inline_graph(self, graph: Any, inputs: list[Tensor]) -> list[Tensor]:
        self._tensors.update(zip(graph.inputs, inputs, strict=True))
        self._emit_nodes(graph.toposort(), graph)
        return [self._tensors[variable] for variable in graph.outputs]

    def _call_kernel(self, node: Any, inputs: list[Tensor]) -> list[Tensor]:
        loops, context, kernel = self.loops, self._context, type(node.op).kernel
        signature, output_count = GRAPH_KERNELS[kernel], node.op.output_count
        given = [(variable.type.dtype, variable.type.ndim) for variable in node.inputs]
        expected = [(str(array_type.dtype), array_type.ndim) for array_type in signature.args]
        if given != expected:
            raise TypeError(f"{kernel.__name__} takes arrays of {expected}, but got {given}.")
        outputs = [loops.copy(tensor) for tensor in inputs[-output_count:]]
        tensors = [*map(loops.store, inputs[:-output_count]), *outputs]
        address = loops.read(self._arguments.addresses, (INTEGER(1 + list(GRAPH_KERNELS).index(kernel)),))
        function_type = context.call_conv.get_function_type(signature.return_type, signature.args)
        # The kernels raise nothing, so their status is not read.
        context.call_conv.call_function(
            loops.builder,
            loops.builder.inttoptr(address, function_type.as_pointer()),
            signature.return_type,
            signature.args,
            list(map(self._build_array, signature.args, tensors, strict=True)),
        )
        return outputs

    def _view_array(self, array_type: types.Array, value: ir.Value) -> Tensor:
        builder = self.loops.builder
        array = self._context.make_array(array_type)(self._context, builder, value)
        shape = tuple(builder.extract_value(array.shape, axis) for axis in range(array_type.ndim))
        return self.loops.view_memory(array.data, shape, array.data.type.pointee)

    def _view_constant(self, index: int, variable: Any) -> Tensor:
        """Return the array that `pack_constants` packed at `index`."""
        loops, arguments, element_type = self.loops, self._arguments, get_element_type(variable)
        offset, *extents = (
            loops.read(arguments.constant_descriptors, (INTEGER(index), INTEGER(field)))
            for field in range(1 + variable.type.ndim)
        )
        buffer = arguments.float_constants if element_type == FLOAT else arguments.integer_constants
        return loops.view_memory(loops.get_address(buffer, (offset,)), tuple(extents), element_type)

    def _build_array(self, array_type: types.Array, tensor: Tensor) -> ir.Value:
        """Return `tensor` as a numba array without a reference count."""
        loops, context = self.loops, self._context
        item_size = INTEGER(context.get_abi_sizeof(context.get_data_type(array_type.dtype)))
        array = context.make_array(array_type)(context, loops.builder)
        context.populate_array(
            array,
            data=loops.builder.bitcast(tensor.data, array.data.type),
            shape=list(tensor.shape),
            strides=[
                loops.compute_size((item_size, *tensor.shape[axis + 1 :])) for axis in range(array_type.ndim)
            ],
            itemsize=item_size,
            meminfo=None,
        )
        return array._getvalue()
