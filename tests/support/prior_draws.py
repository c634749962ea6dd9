"""Draws from the documented priors, and responses given them, sharing no code with the engine."""

import numpy as np

from ogive.irt.models.parameters import ModelParameters
from ogive.schemas.models import ModelSpec
from ogive.schemas.priors import Priors
from tests.support.reference import EXTRA_PRIORS, compute_item_probabilities

LOGIT_PER_PROBIT = 1.702
SD_PRIOR_DEGREES = 4


def sample_prior(
    spec: ModelSpec,
    priors: Priors,
    category_counts: np.ndarray,
    draw_count: int,
    rng: np.random.Generator,
    group_count: int = 1,
    slope_weights: np.ndarray | float = 1.0,
) -> ModelParameters:
    """Return draws in which the item population is learned only if `priors` says "learned"."""
    shape, is_learned = (draw_count, len(category_counts)), priors.item_population == "learned"
    unit = 1 / LOGIT_PER_PROBIT if spec.link == "probit" and priors.rescale_probit else 1

    def sample_shared(mean: float, sd: float) -> np.ndarray:
        return rng.normal(mean, sd, (draw_count, 1))

    def sample_sd(scale: float) -> np.ndarray | float:
        return (
            scale * np.sqrt(SD_PRIOR_DEGREES / rng.chisquare(SD_PRIOR_DEGREES, (draw_count, 1)))
            if is_learned
            else scale
        )

    slope = np.ones(shape)
    if spec.slopes == "common":
        slope *= slope_weights * np.exp(sample_shared(priors.log_slope_mean, priors.common_log_slope_sd))
    elif spec.slopes == "free":
        mean = sample_shared(priors.log_slope_mean, priors.log_slope_shared_sd)
        slope *= unit * rng.lognormal(mean, sample_sd(priors.log_slope_sd), shape)

    if spec.partial_credit:
        mean, sd = sample_shared(0, priors.intercept_shared_sd * is_learned), sample_sd(priors.step_sd)
    else:
        mean = unit * sample_shared(priors.intercept_mean, priors.intercept_shared_sd)
        sd = unit * sample_sd(priors.intercept_sd)
    if is_learned and np.ptp(slope[0]):
        mean = mean + sample_shared(0, 1) * slope
    steps = np.stack([rng.normal(mean, sd, shape) for _ in range(category_counts.max() - 1)], axis=2)
    steps[:, np.arange(steps.shape[2]) >= category_counts[:, None] - 1] = np.nan
    if is_learned and spec.partial_credit:
        deviations = np.where(np.isnan(steps), np.nan, rng.normal(0, priors.step_sd, steps.shape))
        steps = steps[..., :1] + deviations - np.nanmean(deviations, axis=2, keepdims=True)
    intercepts = steps.cumsum(axis=2) if spec.partial_credit == "adjacent" else -np.sort(-steps)

    is_guessable = (category_counts == 2) * spec.guessing
    others = {
        "guessing": rng.beta(priors.guessing_alpha, priors.guessing_beta, shape) * is_guessable,
        **{
            extra.name: EXTRA_PRIORS[extra.name].rvs(shape, random_state=rng)
            for extra in spec.extra_parameters
        },
        "group_mean": np.insert(rng.normal(0, 2, (draw_count, group_count - 1)), 0, 0, axis=1),
        "group_sd": np.insert(rng.lognormal(0, 0.5, (draw_count, group_count - 1)), 0, 1, axis=1),
    }
    return ModelParameters.from_arrays(spec, slope, intercepts, **others)


def sample_abilities(parameters: ModelParameters, groups: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return [draw, person]."""
    return rng.normal(parameters["group_mean"][:, groups], parameters["group_sd"][:, groups])


def compute_paired_probabilities(parameters: ModelParameters, item: int, abilities: np.ndarray) -> np.ndarray:
    """Return the probabilities by [category, index], where `abilities` and the draws broadcast together."""
    values = {name: parameters[name][:, item] for name in parameters.spec.item_parameter_names}
    intercepts = parameters.intercepts[:, item, : parameters.category_counts[item] - 1].T
    return compute_item_probabilities(parameters.spec, abilities, intercepts=intercepts, **values)


def sample_scores(one_draw: ModelParameters, abilities: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return [person, item]."""
    cumulative = (
        compute_paired_probabilities(one_draw, item, abilities).cumsum(axis=0)[:-1]
        for item in range(len(one_draw.category_counts))
    )
    return np.column_stack(
        [(rng.random(len(abilities)) > bounds).sum(axis=0) for bounds in cumulative]
    ).astype(np.int8)
