"""Verification of the quadrature grid at posterior draws."""

import numpy as np

from ogive.irt.models.posterior import Posterior
from ogive.irt.parallel import ParallelMap
from ogive.irt.quadrature.grid import refine_grid
from ogive.irt.tuning import GRID


def refine_until_accurate(
    posterior: Posterior, points: np.ndarray, tolerance: float, parallel_map: ParallelMap
) -> Posterior:
    """Return `posterior` on a grid that agrees with a finer and wider one at `points`; itself if it does."""

    def evaluate_on(nodes: np.ndarray) -> np.ndarray:
        return np.array(parallel_map(posterior.with_nodes(nodes).evaluate_log_density, points))

    tolerance = np.hypot(tolerance, GRID.rounding_per_person * len(posterior.model.data.scores))
    nodes = posterior.nodes
    while len(nodes) < GRID.max_node_count:
        current = evaluate_on(nodes)
        if _is_negligible(
            evaluate_on(refine_grid(nodes, GRID.check_refinement, GRID.check_margin)) - current, tolerance
        ):
            break
        if _is_negligible(
            evaluate_on(np.linspace(nodes[0], nodes[-1], 2 * len(nodes))) - current, tolerance / 2
        ):
            nodes = refine_grid(nodes, 1, GRID.margin_step)
        else:
            nodes = refine_grid(nodes, GRID.refinement_step)
    return posterior if nodes is posterior.nodes else posterior.with_nodes(nodes)


def _is_negligible(errors: np.ndarray, tolerance: float) -> bool:
    """The SD of the log-density's errors biases the estimates, and their mean biases the criteria."""
    return bool(errors.std() < tolerance and abs(errors.mean()) < GRID.mean_tolerance_factor * tolerance)
