"""The numba kernels as PyTensor Ops, with their derivatives."""

from collections.abc import Sequence
from typing import Any

import pytensor.tensor as pt
from pytensor.gradient import disconnected_type
from pytensor.graph.basic import Apply

from ogive.irt.kernels.codegen.function import KernelOp
from ogive.irt.kernels.likelihood import MIN_PROBABILITY, accumulate_draws
from ogive.irt.kernels.response_functions import write_response_functions


class _DifferentiableOp(KernelOp):
    """Output `differentiable_output` has gradients for the first `differentiable_input_count` inputs."""

    differentiable_input_count: int
    differentiable_output: int

    def compute_gradients(self, inputs: Sequence[Any], outputs: Sequence[Any], cotangent: Any) -> list[Any]:
        raise NotImplementedError

    def connection_pattern(self, node: Apply) -> list[list[bool]]:
        return [
            [
                source < self.differentiable_input_count and result == self.differentiable_output
                for result in range(len(node.outputs))
            ]
            for source in range(len(node.inputs))
        ]

    def pullback(self, inputs: Sequence[Any], outputs: Sequence[Any], cotangents: Sequence[Any]) -> list[Any]:
        return self.compute_gradients(inputs, outputs, cotangents[self.differentiable_output]) + [
            disconnected_type() for _ in inputs[self.differentiable_input_count :]
        ]


class ResponseFunctionsOp(_DifferentiableOp):
    kernel = write_response_functions
    output_count = 2
    differentiable_input_count, differentiable_output = 3, 0

    def compute_gradients(self, inputs: Sequence[Any], outputs: Sequence[Any], cotangent: Any) -> list[Any]:
        (probabilities, densities), (guessing, nodes) = outputs, inputs[2:4]
        difference, curve_range = cotangent[1] - cotangent[0], 1 - guessing
        return [
            curve_range * (difference * densities * nodes).sum(axis=1),
            curve_range * (difference * densities).sum(axis=1),
            (difference * probabilities[0]).sum(axis=1) / curve_range,
        ]


class LogLikelihoodOp(_DifferentiableOp):
    kernel = accumulate_draws
    output_count = 4
    differentiable_input_count, differentiable_output = 2, 3

    def compute_gradients(self, inputs: Sequence[Any], outputs: Sequence[Any], cotangent: Any) -> list[Any]:
        tables, counts = inputs[0], cotangent[0] * outputs[0][None]
        row_count = tables.shape[1]
        return [pt.where(tables > MIN_PROBABILITY, counts[:, :row_count] / tables, 0), counts[:, row_count:]]


def compute_log_likelihood(table: Any, log_weights: Any, *pattern_arguments: Any) -> Any:
    """Return the log-likelihood of `table` [row, node] and `log_weights` [group, node].

    `pattern_arguments` are the fields of `Patterns`, then `with_gradient`.
    """
    counts = pt.zeros((table.shape[0] + log_weights.shape[0], table.shape[1]))
    unused_outputs = pt.empty((1, 0), "float32"), pt.empty((0, 0), "float32")
    node: Any = LogLikelihoodOp().make_node(
        table[None], log_weights[None], *pattern_arguments, counts, *unused_outputs, pt.zeros(2)
    )
    return node.outputs[-1][0]


class PyTensorBackend:
    """The symbolic counterpart of `NumpyBackend`."""

    exp, log, sqrt, sinh, softplus, sigmoid = pt.exp, pt.log, pt.sqrt, pt.sinh, pt.softplus, pt.sigmoid
    concatenate, cumsum, where, zeros = pt.concatenate, pt.cumsum, pt.where, pt.zeros
    softmax = pt.special.softmax

    @staticmethod
    def compute_response_functions(
        slope: Any, intercept: Any, guessing: Any, nodes: Any, is_probit: Any
    ) -> Any:
        flat = (pt.broadcast_to(values, intercept.shape).ravel() for values in (slope, intercept, guessing))
        outputs = pt.empty((2, intercept.size, nodes.size)), pt.empty((intercept.size, nodes.size))
        probabilities: Any = (
            ResponseFunctionsOp().make_node(*flat, nodes, is_probit[None], *outputs).outputs[0]
        )
        return (
            probabilities if intercept.ndim == 1 else probabilities.reshape((2, *intercept.shape, nodes.size))
        )
