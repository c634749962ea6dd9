"""The rule for the evenly spaced grid over which ability is integrated."""

import numpy as np
from scipy.special import ndtri

from ogive.irt.kernels.simd import LANES
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.tuning import GRID

_INFORMATION_ABILITIES = np.linspace(-4, 4, 33)


def build_grid(
    parameters: ModelParameters,
    max_responses_per_person: int | None,
    person_count: int,
    margin: float = 0.0,
    refinement: float = 1.0,
    max_spacing: float = np.inf,
) -> np.ndarray:
    """Return nodes that cover `person_count` persons plus `margin`, `refinement` times finer than needed."""
    mean, sd = (values.mean(axis=0) for values in parameters.compute_group_moments())
    half_width = -ndtri(GRID.persons_beyond_range / max(person_count, GRID.min_person_count)) * sd + margin
    spacing = min(compute_spacing(parameters, max_responses_per_person) / refinement, max_spacing)
    return _build_nodes((mean - half_width).min(), (mean + half_width).max(), spacing)


def build_scoring_grid(
    parameters: ModelParameters,
    max_responses_per_person: int | None,
    refinement: float = 1.0,
    max_spacing: float = np.inf,
) -> np.ndarray:
    """Return nodes for any person: a new one may lie far beyond those that the items were fitted to."""
    refinement *= GRID.scoring_refinement
    return build_grid(
        parameters,
        max_responses_per_person,
        GRID.scoring_person_count,
        GRID.scoring_margin,
        refinement,
        max_spacing,
    )


def refine_grid(nodes: np.ndarray, factor: float, margin: float = 0.0) -> np.ndarray:
    """Return `nodes` with the spacing divided by `factor`, and extended by `margin` at either end."""
    return _build_nodes(nodes[0] - margin, nodes[-1] + margin, (nodes[1] - nodes[0]) / factor)


def compute_spacing(parameters: ModelParameters, max_responses_per_person: int | None) -> float:
    """Return the spacing that resolves both the narrowest ability posterior and the steepest item."""
    information = parameters.thin(GRID.information_draw_count).compute_information(_INFORMATION_ABILITIES)
    best_items = np.sort(information, axis=1)[:, -(max_responses_per_person or 0) :]
    precision = best_items.sum(axis=1).max() + parameters.compute_group_moments()[1].min() ** -2
    steepness = compute_steepness(parameters)
    return min(
        GRID.spacing_in_sds / precision**0.5, GRID.spacing_times_slope / np.median(steepness.max(axis=1))
    )


def compute_steepness(parameters: ModelParameters) -> np.ndarray:
    """Return the slope of the logistic step that is as hard to integrate as each [draw, item]."""
    link_factor = 2 if parameters.spec.link == "probit" else 1
    return parameters.slope * (parameters.category_counts - 1) ** 0.5 * link_factor


def _build_nodes(low: float, high: float, max_spacing: float) -> np.ndarray:
    """Return evenly spaced nodes that fill whole SIMD vectors."""
    node_count = int(np.ceil(((high - low) / max_spacing + 1) / LANES)) * LANES
    return np.linspace(low, high, min(node_count, GRID.max_node_count))
