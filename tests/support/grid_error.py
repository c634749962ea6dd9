"""Measure a fit's quadrature error by importance-reweighting its draws to a finer grid."""

import numpy as np
from scipy.special import softmax

from ogive.data.records import FitRecord
from ogive.irt.kernels.likelihood import accumulate_draws
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.models.response_data import ResponseData
from tests.support.reference import stack_parameters

NODE_MULTIPLE = 16  # the kernel requires a multiple of this many nodes
REWEIGHTED_DRAW_COUNT = 1200


def build_nodes(record: FitRecord, refinement: int = 1, margin: float = 0) -> np.ndarray:
    """Return the fit's grid, its spacing divided by `refinement` and each end extended by `margin` SDs."""
    node_count, spacing = record.fit.method.grid_nodes, record.fit.method.grid_spacing
    added_count = NODE_MULTIPLE * int(np.ceil(2 * margin / spacing / NODE_MULTIPLE))
    node_count = refinement * (node_count + added_count)
    return (np.arange(node_count) - (node_count - 1) / 2) * spacing / refinement


def build_refined_nodes(record: FitRecord) -> np.ndarray:
    """Return a grid with half the fit's spacing that extends at least one SD further."""
    return build_nodes(record, refinement=2, margin=1)


def compute_kernel_log_likelihood(
    parameters: ModelParameters, scores: np.ndarray, nodes: np.ndarray
) -> np.ndarray:
    """Return each draw's marginal log-likelihood, computed by the engine's float32 kernel."""
    patterns = ResponseData(scores, parameters.category_counts).patterns
    unused = np.empty((0, 0)), np.empty((1, 0), np.float32), np.empty((0, 0), np.float32)
    totals = np.zeros((len(parameters), 2))
    for index in range(len(parameters)):
        draw = parameters.select_draws(slice(index, index + 1))
        tables = draw.compute_table(nodes), draw.compute_log_weights(nodes)
        accumulate_draws(*tables, *patterns, np.array([False]), *unused, totals[index])
    return totals[:, 0]


def compute_max_shift(parameters: ModelParameters, log_ratios: np.ndarray) -> float:
    """Return the largest change of a posterior mean under the weights `log_ratios`, in posterior SDs."""
    values = stack_parameters(parameters)
    values = values[np.ptp(values, axis=1) > 0]
    return float((np.abs(values @ softmax(log_ratios) - values.mean(axis=1)) / values.std(axis=1)).max())


def compute_grid_error(record: FitRecord, scores: np.ndarray) -> float:
    """Return the largest change of a posterior mean on the refined grid, in posterior SDs."""
    parameters = ModelParameters.from_draws(record.fit.model, record.draws, REWEIGHTED_DRAW_COUNT)
    refined, fitted = (
        compute_kernel_log_likelihood(parameters, scores, nodes)
        for nodes in (build_refined_nodes(record), build_nodes(record))
    )
    return compute_max_shift(parameters, refined - fitted)
