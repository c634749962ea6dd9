"""The choice between the inference paths, by a model of their costs. It is the same for all item models."""

from typing import NamedTuple, Self

import numpy as np

from ogive.irt.tuning import CONDITIONAL, COSTS, SAMPLER


class ExamShape(NamedTuple):
    person_count: int
    item_count: int
    response_count: int
    is_irregular: bool = False
    """Whether persons miss items in so many ways that they share few runs of responses."""

    @classmethod
    def from_scores(cls, scores: np.ndarray) -> Self:
        is_observed = scores >= 0
        sample = is_observed[:: len(scores) // COSTS.design_sample_size + 1]
        design_count = len({row.tobytes() for row in np.packbits(sample, axis=1)})
        is_irregular = design_count > len(sample) / 2 and sample.mean() < COSTS.max_irregular_density
        return cls(len(scores), scores.shape[1], int(np.count_nonzero(is_observed)), bool(is_irregular))


def uses_gibbs(shape: ExamShape, is_population_learned: bool, choice: str) -> bool:
    """Return True if the user's `choice` of sampler means the Gibbs sampler for this exam."""
    if choice != "auto":
        return choice == "gibbs"
    if is_population_learned:
        return True  # the SDs form a funnel, in which the marginal path needs many steps
    return shape.item_count > COSTS.max_ordinary_item_count and _estimate_gibbs_seconds(
        shape
    ) < _estimate_marginal_seconds(shape)


def _estimate_gibbs_seconds(shape: ExamShape) -> float:
    is_sparse = shape.response_count < CONDITIONAL.max_sparse_density * shape.person_count * shape.item_count
    response_seconds = COSTS.gibbs_response_seconds[is_sparse]
    return (
        COSTS.gibbs_fixed_seconds
        + response_seconds * shape.response_count
        + COSTS.gibbs_person_seconds * shape.person_count
    )


def _estimate_marginal_seconds(shape: ExamShape) -> float:
    person_count, item_count, response_count, is_irregular = shape
    node_count = (
        COSTS.min_node_count + COSTS.nodes_per_root_response * (response_count / max(person_count, 1)) ** 0.5
    )
    parameter_count = 2 * item_count
    gradient_seconds = (
        node_count
        * (response_count * COSTS.response_node_seconds[is_irregular] + item_count * COSTS.item_node_seconds)
        + parameter_count**2 * COSTS.matrix_cell_seconds
    )
    # With few responses to an item the posterior is far from Gaussian, and a draw takes more steps.
    step_ratio = 1 + COSTS.gaussian_response_count * item_count / max(response_count, 1)
    gradient_count = COSTS.gradient_counts[parameter_count > SAMPLER.max_size_without_gradients]
    return (gradient_count * step_ratio + parameter_count) * gradient_seconds
