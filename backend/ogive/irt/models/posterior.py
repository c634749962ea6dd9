"""A model's compiled log-density, bound to its data and a quadrature grid."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ogive.irt.kernels.arguments import LogDensityArguments, pack_constants
from ogive.irt.kernels.compilation import get_compiled_entry_point
from ogive.irt.kernels.log_density import compile_graph, compile_kernels, get_evaluator
from ogive.irt.models.backend import NumpyBackend
from ogive.irt.models.model import Model

# The cost of one evaluation beyond its responses, in table rows.
_WORK_PER_COORDINATE = 60
_MATRIX_CELLS_PER_ROW = 25


def compile_model_graph(model: Model) -> int:
    """Compile or load the graph of `model`, and return its address."""

    def build_graph() -> tuple[list[Any], list[Any]]:
        from ogive.irt.models.graph import build_log_density_graph  # imports PyMC

        return build_log_density_graph(model)

    return compile_graph(model.graph_key, build_graph)


def compile_model(model: Model) -> np.ndarray:
    """Compile or load the log-density of `model`, and return `LogDensityArguments.addresses`."""
    kernel_addresses = compile_kernels()  # first, since another process may be compiling the graph
    get_evaluator()
    return np.array([compile_model_graph(model), *kernel_addresses], np.int64)


@dataclass(frozen=True)
class Posterior:
    model: Model
    nodes: np.ndarray

    @cached_property
    def function(self) -> Any:
        """The numba function of `LOG_DENSITY_SIGNATURE`."""
        return get_evaluator()

    @cached_property
    def arguments(self) -> LogDensityArguments:
        latent = self.model.latent
        reference_group = {name: np.array([value]) for name, value in latent.defaults.items()}
        log_weights = latent.compute_log_weights(NumpyBackend, reference_group, self.nodes)
        constants = pack_constants(self.model.constants)
        return LogDensityArguments(
            compile_model(self.model),
            *constants,
            self.nodes,
            log_weights,
            *self.model.data.patterns,
            np.array([True]),
        )

    @cached_property
    def value_arguments(self) -> LogDensityArguments:
        """The arguments that skip the gradient."""
        return self.arguments._replace(with_gradient=np.array([False]))

    @property
    def size(self) -> int:
        return self.model.layout.size

    @property
    def work(self) -> int:
        """The cost of one evaluation, in table rows."""
        row_count = len(self.model.data.patterns.rows)
        return row_count + _WORK_PER_COORDINATE * self.size + self.size**2 // _MATRIX_CELLS_PER_ROW

    def with_nodes(self, nodes: np.ndarray) -> Self:
        return replace(self, nodes=nodes)

    def with_constants(self, **constants: np.ndarray) -> Self:
        return replace(self, model=replace(self.model, constants={**self.model.constants, **constants}))

    def evaluate(self, point: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the log-density and its gradient."""
        return get_compiled_entry_point(self.function)(point, self.arguments)

    def evaluate_log_density(self, point: np.ndarray) -> float:
        return get_compiled_entry_point(self.function)(point, self.value_arguments)[0]

    def evaluate_prior(self, point: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the log-density and its gradient without any responses."""
        return get_compiled_entry_point(self.function)(
            point, self.arguments._replace(frequencies=np.empty(0))
        )
