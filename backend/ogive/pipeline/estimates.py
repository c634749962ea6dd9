"""Posterior summaries, as the `Estimate` documents of a fit."""

import numpy as np

from ogive.irt.models import population
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.quadrature.abilities import INTERVAL_LEVELS
from ogive.irt.tuning import SUMMARY
from ogive.schemas.fit import Estimate, Fit, GroupEstimates, ItemEstimates, ItemPopulation
from ogive.schemas.models import MODELS


def summarize_draws(draws: np.ndarray) -> list[Estimate | None]:
    """Return one estimate per column of [draw, parameter]; None for a column that is constant or NaN."""
    return [
        estimate
        for columns in _partition_columns(draws)
        for estimate in _summarize_columns(draws[:, columns])
    ]


def _partition_columns(draws: np.ndarray) -> list[slice]:
    stride = SUMMARY.chunk_cells // len(draws) + 1
    return [slice(start, start + stride) for start in range(0, draws.shape[1], stride)]


def _summarize_columns(draws: np.ndarray) -> list[Estimate | None]:
    if not draws.strides[0]:  # a default that is broadcast over the draws
        return [None] * draws.shape[1]
    ordered = draws.T.copy()
    ordered.sort()
    positions = np.array([0.5, *INTERVAL_LEVELS]) * (len(draws) - 1)
    below = positions.astype(int)
    quantiles = ordered[:, below] + (positions - below) * (ordered[:, below + 1] - ordered[:, below])
    table = np.column_stack([ordered.mean(axis=1), ordered.std(axis=1, ddof=1), quantiles])
    return [
        Estimate(mean=mean, sd=sd, median=median, lower=lower, upper=upper) if varies else None
        for (mean, sd, median, lower, upper), varies in zip(
            table.tolist(), ordered[:, 0] < ordered[:, -1], strict=True
        )
    ]


def build_item_estimates(parameters: ModelParameters, names: list[str]) -> list[ItemEstimates]:
    estimates = {name: summarize_draws(parameters[name]) for name in parameters.spec.item_parameter_names}
    estimates["difficulty"] = [
        estimate
        for items in _partition_columns(parameters.slope)
        for estimate in _summarize_columns(parameters.select_items(items).compute_difficulty())
    ]
    steps = [summarize_draws(draws) for draws in np.moveaxis(parameters.intercepts, 2, 0)]
    return [
        ItemEstimates(
            name=name,
            intercept=steps[0][item] if category_count == 2 else None,
            intercepts=[estimate for step in steps if (estimate := step[item])]
            if category_count > 2
            else None,
            **{parameter: values[item] for parameter, values in estimates.items()},
        )
        for item, (name, category_count) in enumerate(zip(names, parameters.category_counts, strict=True))
    ]


def build_group_estimates(
    parameters: ModelParameters, names: list[str], groups: np.ndarray
) -> list[GroupEstimates]:
    means, sds = map(summarize_draws, parameters.compute_group_moments())
    return [
        GroupEstimates(name=name, persons=person_count, mean=mean, sd=sd)
        for name, person_count, mean, sd in zip(names, np.bincount(groups).tolist(), means, sds, strict=True)
    ]


def build_population_estimates(parameters: ModelParameters) -> ItemPopulation | None:
    if population.PARAMETER not in parameters.arrays:
        return None
    estimates = summarize_draws(parameters[population.PARAMETER])
    return ItemPopulation(**dict(zip(population.HYPERPARAMETER_NAMES, estimates, strict=True)))


def build_posterior_means(fit: Fit) -> ModelParameters:
    """Return one draw that holds the posterior means of the item parameters in `fit`."""
    steps = [[step.mean for step in (item.intercept, *(item.intercepts or ())) if step] for item in fit.items]
    intercepts = np.full((1, len(steps), max(map(len, steps))), np.nan)
    for item, means in enumerate(steps):
        intercepts[0, item, : len(means)] = means
    parameters = ModelParameters.from_arrays(MODELS[fit.model], np.ones((1, len(steps))), intercepts)
    arrays = {name: parameters[name].copy() for name in parameters.spec.item_parameter_names}
    for name, values in arrays.items():
        for item, estimates in enumerate(fit.items):
            if estimate := getattr(estimates, name):
                values[0, item] = estimate.mean
    return parameters.replace(**arrays)
