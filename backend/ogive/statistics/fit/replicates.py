"""Posterior predictive replicates: simulated scores with the observed groups and missingness pattern."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import gammaincc, gammaincinv

from ogive.irt.kernels.compilation import jit
from ogive.irt.models.parameters import ModelParameters
from ogive.statistics.numerics import divide_or_nan

MAX_BLOCK_CELLS = 2_000_000
MIN_REPLICATES, MAX_REPLICATES = 40, 200
INTERVAL_QUANTILES = 0.025, 0.975
_RESPONSES_PER_REPLICATE = 60_000
_MIN_RESPONSES_PER_ITEM = 200
_MIN_SUBSAMPLING_FACTOR = 1.5


def choose_sample_size(person_count: int, response_count: int, item_count: int) -> int:
    """Return the number of persons in a replicate: all, or a sample where more would only cost time."""
    target_count = max(_RESPONSES_PER_REPLICATE, _MIN_RESPONSES_PER_ITEM * item_count)
    return (
        person_count
        if response_count < _MIN_SUBSAMPLING_FACTOR * target_count
        else round(person_count * target_count / response_count)
    )


@dataclass(frozen=True)
class ReplicationDesign:
    """Missingness pattern, group indices and ability posteriors for a posterior predictive replicate."""

    scores: np.ndarray
    groups: np.ndarray
    ability_moments: tuple[np.ndarray, np.ndarray] | None
    """Posterior means and standard deviations, given where responses are missing: which items a person saw
    may then depend on their ability. If None, abilities are drawn from the latent distribution."""


def simulate_replicates(
    parameters: ModelParameters, design: ReplicationDesign, nodes: np.ndarray, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Yield one simulated exam for each draw of `parameters`, in blocks of [exam, person, item]."""
    table_cells = parameters.intercepts[0].size * 2 * len(nodes)
    block_size = max(1, MAX_BLOCK_CELLS // max(design.scores.size, table_cells))
    response_count = np.count_nonzero(design.scores >= 0)
    for start in range(0, len(parameters), block_size):
        block = parameters.select_draws(slice(start, start + block_size))
        if design.ability_moments:
            abilities = rng.normal(*design.ability_moments, size=(len(block), len(design.scores)))
        else:
            abilities = block.latent.sample(block.arrays, design.groups, rng)
        node_indices = np.clip(
            np.rint((abilities - nodes[0]) / (nodes[1] - nodes[0])), 0, len(nodes) - 1
        ).astype(int)
        probabilities = np.ascontiguousarray(
            block.compute_probabilities(nodes).transpose(0, 3, 1, 2), np.float32
        )
        uniforms = rng.random((len(block), response_count), np.float32)
        yield _sample_scores(design.scores, block.category_counts - 1, node_indices, probabilities, uniforms)


@jit(nogil=True)
def _sample_scores(
    observed_scores: np.ndarray,
    max_scores: np.ndarray,
    node_indices: np.ndarray,
    probabilities: np.ndarray,
    uniforms: np.ndarray,
) -> np.ndarray:
    """Sample by inverse CDF, with one of `uniforms` [exam, response] for each observed response."""
    scores = np.full((len(node_indices), *observed_scores.shape), -1, np.int8)
    for exam in range(len(node_indices)):
        response = 0
        for person in range(observed_scores.shape[0]):
            person_probabilities = probabilities[exam, node_indices[exam, person]]
            for item in range(observed_scores.shape[1]):
                if observed_scores[person, item] >= 0:
                    remainder, score = uniforms[exam, response], 0
                    response += 1
                    for category in range(max_scores[item]):
                        remainder -= person_probabilities[item, category]
                        score += remainder >= 0
                    scores[exam, person, item] = score
    return scores


class ReplicateComparison(NamedTuple):
    """An observed statistic, with the mean, central interval and upper tail of its replicated values."""

    observed: float
    expected: float
    lower: float
    upper: float
    p_value: float


def compare_with_replicates(observed: np.ndarray, replicated: np.ndarray) -> list[ReplicateComparison | None]:
    """Compare `observed` [statistic] with `replicated` [replicate, statistic]. None where not finite."""
    lower, upper = np.quantile(replicated, INTERVAL_QUANTILES, axis=0)
    p_value = ((replicated >= observed).sum(axis=0) + 1) / (len(replicated) + 1)
    return _build_comparisons(observed, replicated.mean(axis=0), lower, upper, p_value)


def compute_gamma_p_values(observed: np.ndarray, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """Return the upper tail at `observed` of the gamma distribution with `mean` and `variance`."""
    rate = divide_or_nan(mean, variance)
    return gammaincc(mean * rate, observed * rate)


def compare_with_gamma(
    observed: np.ndarray, mean: np.ndarray, variance: np.ndarray
) -> list[ReplicateComparison | None]:
    """Compare as `compare_with_replicates` does, with a gamma distribution in place of the replicates."""
    rate = divide_or_nan(mean, variance)
    lower, upper = (gammaincinv(mean * rate, level) / rate for level in INTERVAL_QUANTILES)
    return _build_comparisons(observed, mean, lower, upper, compute_gamma_p_values(observed, mean, variance))


def _build_comparisons(*columns: np.ndarray) -> list[ReplicateComparison | None]:
    rows = np.round(np.stack(columns, axis=1), 5)
    return [
        ReplicateComparison(*row) if is_finite else None
        for row, is_finite in zip(rows.tolist(), np.isfinite(rows).all(axis=1), strict=True)
    ]
