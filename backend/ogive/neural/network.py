"""A trained network's weights and its forward pass, in NumPy alone."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from ogive.schemas.base import Document


def compute_radial_activations(distances: np.ndarray) -> np.ndarray:
    """Return the Gaussian activations of `distances` [unit, row], normalised to sum to 1 over units."""
    squares = distances**2
    units = np.exp((squares.min(0) - squares) / 2)
    return units / units.sum(0)


Activation = Literal["tanh", "relu", "gaussian"]
ACTIVATIONS: dict[Activation, Callable[[np.ndarray], np.ndarray]] = {
    "tanh": np.tanh,
    "relu": lambda x: np.maximum(x, 0, out=x),
    "gaussian": compute_radial_activations,
}
Vector = Annotated[list[Annotated[float, Field(ge=-1e9, le=1e9)]], Field(min_length=1)]


class Layer(Document):
    weights: list[Vector]
    """[input, unit]"""
    biases: Vector


class Network(Document):
    """Dense layers, the last one linear. The weights include the scaling of inputs and outputs.

    The field names are keys of the estimator file.
    """

    activation: Activation
    layers: Annotated[list[Layer], Field(min_length=1)]
    input_range: tuple[Vector, Vector] | None = None
    """Inputs are clipped to these bounds, so that the network never extrapolates."""

    @model_validator(mode="after")
    def _check_shapes(self) -> Self:
        input_size = self.input_size
        if any(len(bound) != input_size for bound in self.input_range or ()):
            raise ValueError(f"Each bound of input_range must have {input_size} values.")
        for index, layer in enumerate(self.layers):
            output_size = len(layer.biases)
            if len(layer.weights) != input_size or any(len(row) != output_size for row in layer.weights):
                raise ValueError(f"layers[{index}].weights must have shape ({input_size}, {output_size}).")
            input_size = output_size
        return self

    @property
    def input_size(self) -> int:
        return len(self.layers[0].weights)

    @property
    def output_size(self) -> int:
        return len(self.layers[-1].biases)

    @cached_property
    def _layer_arrays(self) -> list[tuple[np.ndarray, np.ndarray]]:
        return [
            (np.array(layer.weights, np.float32).T, np.array(layer.biases, np.float32)[:, None])
            for layer in self.layers
        ]

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        """Map `inputs` [input, ...] to [output, ...]."""
        values = inputs.reshape(self.input_size, -1).astype(np.float32)
        if self.input_range:
            np.clip(values, *np.array(self.input_range, np.float32)[..., None], out=values)
        for layer_index, (weights, biases) in enumerate(self._layer_arrays):
            values = weights @ (ACTIVATIONS[self.activation](values) if layer_index else values)
            values += biases
        return values.reshape(self.output_size, *inputs.shape[1:])
