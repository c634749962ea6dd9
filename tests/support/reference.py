"""The models in float64 SciPy, sharing no code with the engine, and helpers to fit test data."""

import numpy as np
import pandas as pd
from scipy.special import expit, logsumexp, ndtr, softmax
from scipy.stats import beta, gamma, lognorm, norm

from ogive.data.matrix import ResponseMatrix
from ogive.pipeline.fitting import fit_model
from ogive.schemas.options import AnalysisOptions

NODES = np.linspace(-8, 8, 321)
EXTRA_PRIORS = {"upper_asymptote": beta(17, 3)}
INVERSE_LINKS = {"logit": expit, "probit": ndtr}


def compute_item_probabilities(spec, abilities, slope, intercepts, guessing=0, upper_asymptote=1):
    """Return one item's probabilities by [category, ability]. An unknown model or parameter raises."""
    if intercepts.ndim == 1:  # else they are [step, ability]
        intercepts = intercepts[np.isfinite(intercepts), None]
    linear, inverse_link = slope * abilities + intercepts, INVERSE_LINKS[spec.link]
    if len(intercepts) == 1:
        height = upper_asymptote - guessing
        return np.vstack(
            [1 - upper_asymptote + height * inverse_link(-linear), guessing + height * inverse_link(linear)]
        )
    if spec.partial_credit == "cumulative":
        return -np.diff(inverse_link(linear), axis=0, prepend=1, append=0)
    assert (spec.partial_credit, spec.link) == ("adjacent", "logit")
    categories = np.arange(len(intercepts) + 1)[:, None]
    return softmax(categories * slope * abilities + np.insert(intercepts, 0, 0, axis=0), axis=0)


def compute_probabilities(parameters, draw, item, abilities):
    values = {
        name: array[draw, item]
        for name, array in parameters.arrays.items()
        if not name.startswith("group_") and name != "item_population"
    }
    return compute_item_probabilities(parameters.spec, abilities, **values)


def compute_conditional_log_likelihood(parameters, draw, scores, abilities):
    """Return the log-likelihood by [person, ability]."""
    total = np.zeros((len(scores), len(abilities)))
    for item, responses in enumerate(scores.T):
        log_probabilities = np.log(
            np.maximum(compute_probabilities(parameters, draw, item, abilities), 1e-300)
        )
        total += np.where(responses[:, None] >= 0, log_probabilities[responses], 0)
    return total


def compute_joint_log_probability(parameters, draw, scores, groups=0):
    """Return the log-probability of the responses and of each node, by [person, node]."""
    mean, sd = parameters["group_mean"][draw, groups], parameters["group_sd"][draw, groups]
    prior = norm.logpdf(NODES, np.reshape(mean, (-1, 1)), np.reshape(sd, (-1, 1)))
    return (
        compute_conditional_log_likelihood(parameters, draw, scores, NODES)
        + prior
        + np.log(NODES[1] - NODES[0])
    )


def compute_marginal_log_likelihood(parameters, draw, scores, groups=0):
    return logsumexp(compute_joint_log_probability(parameters, draw, scores, groups), axis=1)


def compute_learned_population_prior(spec, hyperparameters, log_slopes, locations, owners):
    """Return the sampled hyperparameters, and their joint log-density with the items under `pooled` priors.

    `hyperparameters` is one draw of `item_population`. `locations` holds the intercepts and the steps, and
    `owners` the item of each. The hyperparameters are μ and 1 / τ², and with free slopes λ, β and 1 / σ².
    """
    log_slope_mean, log_slope_sd, location_mean, location_sd, correlation = hyperparameters
    unit = 1 / 1.702 if spec.link == "probit" else 1
    scale = 3 if spec.partial_credit else 1.5 * unit
    slope_distribution = lognorm(log_slope_sd, scale=np.exp(log_slope_mean))
    regression = correlation * location_sd / slope_distribution.std()
    offset = location_mean - regression * slope_distribution.mean()
    residual_sd = location_sd * np.sqrt(1 - correlation**2)
    terms = [(offset, norm(0, 2 * unit)), (residual_sd**-2, gamma(2, scale=1 / (2 * scale**2)))]
    means, log_density = offset + regression * np.exp(log_slopes[owners]), 0
    if spec.slopes == "free":
        terms += [
            (log_slope_mean, norm(np.log(unit), 0.5)),
            (regression, norm(0, 1)),
            (log_slope_sd**-2, gamma(2, scale=1 / (2 * 0.5**2))),
        ]
        log_density = norm.logpdf(log_slopes, log_slope_mean, log_slope_sd).sum()
    for item in np.unique(owners):
        steps = locations[owners == item]
        log_density += norm.logpdf(steps.mean(), means[owners == item][0], residual_sd)
        log_density += norm.logpdf(steps, steps.mean(), scale).sum()
    return np.array([value for value, _ in terms]), log_density + sum(
        prior.logpdf(value) for value, prior in terms
    )


def stack_parameters(parameters):
    """Return every value of `parameters` as [value, draw]."""
    return np.hstack([array.reshape(len(array), -1) for array in parameters.arrays.values()]).T


def load_scores(shared, name):
    table = pd.read_csv(shared / "data" / f"{name}.csv", skip_blank_lines=False)
    return (table - table.min().min()).fillna(-1).to_numpy(np.int8)


def fit_scores(scores, model, threads=1, **options):
    return fit_model(ResponseMatrix.from_scores(scores), model, AnalysisOptions(**options), threads=threads)
