"""A model in PyMC, and the graph of its log-density and gradient."""

from typing import Any

import pymc as pm
import pytensor.tensor as pt
from pytensor.graph.replace import graph_replace
from pytensor.graph.traversal import ancestors, applys_between
from pytensor.scalar.math import GammaLn

from ogive.irt.kernels.arguments import FIELD_TYPES
from ogive.irt.models.backend import Tensor, Tensors
from ogive.irt.models.layout import Prior
from ogive.irt.models.model import Model
from ogive.irt.models.ops import PyTensorBackend, compute_log_likelihood
from ogive.irt.models.population import compute_item_log_prior, list_member_blocks
from ogive.irt.models.slopes import expand_slopes


def build_pymc_model(model: Model, constants: Tensors, data_arguments: list[Tensor]) -> pm.Model:
    """Return the priors, and the likelihood of a table of probabilities by category, item and node."""
    nodes, log_weights, *pattern_arguments = data_arguments
    offsets, members = constants["block_offsets"], list_member_blocks(model.layout.blocks)
    with pm.Model() as pymc_model:
        variables = {}
        for index, (name, block) in enumerate(model.layout.blocks.items()):
            shape = (offsets[index + 1] - offsets[index],)
            variables[name] = (
                pm.Flat(name, shape=shape)
                if name in members
                else _add_prior(name, block.prior, constants[f"{name}_prior"], shape)
            )
        slope = expand_slopes(PyTensorBackend, model.spec.slopes, constants, variables)
        pm.Potential("item_population", compute_item_log_prior(PyTensorBackend, constants, variables, slope))
        item_parameters = model.expand_items(PyTensorBackend, constants, variables)
        tables = [
            family.compute_probabilities(PyTensorBackend, parameters, nodes, constants["is_probit"])
            for (family, _), parameters in zip(model.families, item_parameters, strict=True)
        ]
        table = pt.concatenate([table.reshape((-1, nodes.size)) for table in tables])
        if latent_parameters := model.latent.expand(PyTensorBackend, constants, variables):
            log_weights = model.latent.compute_log_weights(PyTensorBackend, latent_parameters, nodes)
        pm.Potential("responses", compute_log_likelihood(table, log_weights, *pattern_arguments))
    return pymc_model


def _add_prior(name: str, prior: Prior, parameters: Tensor, shape: tuple[Tensor]) -> Tensor:
    arguments = [parameters[index] for index in range(len(prior.parameters))]
    return getattr(pm, prior.distribution)(name, *arguments, shape=shape, default_transform=None)


def build_log_density_graph(model: Model) -> tuple[list[Tensor], list[Tensor]]:
    """Return the inputs (point, data arguments, constants) and the outputs (log-density, gradient)."""
    point = pt.vector("point")
    data_arguments = [_build_input(array_type) for array_type in FIELD_TYPES.data_fields]
    constants = {name: _build_input(values) for name, values in model.constants.items()}
    pymc_model = build_pymc_model(model, constants, data_arguments)
    variables, log_jacobian = model.constrain(PyTensorBackend, constants, point)
    replacements = {pymc_model.rvs_to_values[pymc_model[name]]: value for name, value in variables.items()}
    log_density = _drop_normalizers(graph_replace(pymc_model.logp(), replacements), point) + log_jacobian
    return [point, *data_arguments, *constants.values()], [log_density, pt.grad(log_density, point)]


def _drop_normalizers(log_density: Tensor, point: Tensor) -> Tensor:
    """Remove the log-gamma terms of the priors' constant parameters, which only add a constant."""
    constant_terms = [
        node.outputs[0]
        for node in applys_between([], [log_density])
        if isinstance(getattr(node.op, "scalar_op", None), GammaLn) and point not in ancestors(node.inputs)
    ]
    return graph_replace(log_density, {term: pt.zeros_like(term) for term in constant_terms}, strict=False)


def _build_input(example: Any) -> Tensor:
    """Return a variable with the dtype and dimension count of an array or a numba array type."""
    return pt.tensor(dtype=example.dtype.name.removesuffix("_"), shape=(None,) * example.ndim)
