"""Estimation error on simulated exams."""

import numpy as np

from ogive.neural.estimates import EstimatesByParameter, ParameterEstimates
from ogive.neural.inputs import compute_classical_statistics
from ogive.neural.paper import PaperNetworks
from ogive.neural.refined import RefinedNetworks
from ogive.neural.simulation_plan import compute_batch_sizes
from ogive.schemas.neural import Errors


def estimate_exams(networks: PaperNetworks | RefinedNetworks, scores: np.ndarray) -> EstimatesByParameter:
    """Apply `networks` to `scores` [exam, person, item], one batch of exams at a time."""
    batches = np.split(scores, np.cumsum(compute_batch_sizes(*scores.shape))[:-1])
    results = [networks.estimate_parameters(batch, compute_classical_statistics(batch)) for batch in batches]
    return {
        name: ParameterEstimates(
            *np.concatenate([list(vars(result[name]).values()) for result in results], 1)
        )
        for name in results[0]
    }


def compute_mab(values: np.ndarray, true_values: np.ndarray, axis: int | None = None) -> np.ndarray:
    """Return the mean absolute error, which the paper calls the mean absolute bias."""
    return np.abs(values - true_values).mean(axis, float)


def compute_rmse(values: np.ndarray, true_values: np.ndarray, axis: int | None = None) -> np.ndarray:
    return np.sqrt(((values - true_values) ** 2).mean(axis, float))


def compute_pooled_errors(estimates: ParameterEstimates, true_values: np.ndarray) -> Errors:
    """Return the MAB of the medians, the RMSE of the means and the interval coverage over all exams."""
    is_covered = (estimates.lower <= true_values) & (true_values <= estimates.upper)
    return Errors(
        mab=float(compute_mab(estimates.median, true_values)),
        rmse=float(compute_rmse(estimates.mean, true_values)),
        coverage=None if np.isnan(estimates.lower).all() else float(is_covered.mean()),
    )
