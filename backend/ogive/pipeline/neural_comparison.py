"""Compares a neural estimate with the Bayesian fit of the same exam."""

from time import perf_counter

import numpy as np

from ogive.data.draws import Draws
from ogive.data.matrix import ResponseMatrix
from ogive.schemas.models import LOGIT_PER_PROBIT, ModelName
from ogive.schemas.neural import ParameterName
from ogive.schemas.neural_estimate import (
    AbilityPair,
    Agreement,
    Interval,
    ItemParameters,
    NeuralComparison,
    NeuralEstimate,
)
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.progress import ProgressCallback, ignore_progress

MAX_PLOTTED_PERSONS = 1000


def compare_with_bayesian(
    estimate: NeuralEstimate,
    matrix: ResponseMatrix,
    progress: ProgressCallback = ignore_progress,
    threads: int = 1,
) -> NeuralComparison:
    """Fit the 2PL or 3PL that matches `estimate` to `matrix`, and measure their agreement."""
    from ogive.pipeline.fitting import fit_model, warm_up

    model: ModelName = "3pl-logit" if estimate.c else "2pl-logit"
    progress("Preparing the Bayesian model", 0)
    warm_up(model)
    start_time = perf_counter()
    record = fit_model(matrix, model, AnalysisOptions(), progress, threads)
    seconds = perf_counter() - start_time

    draws = {
        name: values
        for name, values in convert_to_paper_scale(record.draws).items()
        if getattr(estimate, name)
    }
    neural_items = estimate.build_item_parameters()
    bayesian_items = [
        ItemParameters(
            name=item.name,
            **{name: summarise_draws(values[..., index]) for name, values in draws.items() if item.a},
        )
        for index, item in enumerate(neural_items)
    ]
    abilities = np.stack([np.array(estimate.theta, float), record.abilities.mean], 1)
    abilities = abilities[~np.isnan(abilities).any(1)]
    plotted = abilities[:: -(-len(abilities) // MAX_PLOTTED_PERSONS)].round(3)
    return NeuralComparison(
        bayesian_model=model,
        converged=record.fit.convergence.converged,
        items=bayesian_items,
        abilities=[AbilityPair(neural=neural, bayesian=bayesian) for neural, bayesian in plotted],
        agreement={
            name: measure_agreement(get_medians(neural_items, name), get_medians(bayesian_items, name))
            for name in draws
        }
        | {"theta": measure_agreement(*abilities.T)},
        seconds=seconds,
    )


def convert_to_paper_scale(draws: Draws) -> dict[ParameterName, np.ndarray]:
    """Return the draws of a, b and c in the parameterisation of the neural estimators."""
    return {
        "a": draws["slope"] / LOGIT_PER_PROBIT,
        "b": -draws["intercepts"][..., 0] / draws["slope"],
        "c": draws["guessing"],
    }


def summarise_draws(draws: np.ndarray) -> Interval:
    median, lower, upper = np.quantile(draws, [0.5, 0.05, 0.95])
    return Interval(mean=draws.mean(), median=median, lower=lower, upper=upper)


def get_medians(items: list[ItemParameters], name: ParameterName) -> np.ndarray:
    return np.array([getattr(item, name).median for item in items if item.a])


def measure_agreement(neural: np.ndarray, bayesian: np.ndarray) -> Agreement:
    has_variance = np.ptp(neural) > 0 and np.ptp(bayesian) > 0
    return Agreement(
        correlation=np.corrcoef(neural, bayesian)[0, 1] if has_variance else None,
        mean_absolute_difference=np.abs(neural - bayesian).mean(),
    )
