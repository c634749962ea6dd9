"""The compiled density is the stated model: its likelihood, its priors, its Jacobian and its gradient."""

import numpy as np
import pytensor
import pytest
from scipy import stats
from scipy.special import logit

from ogive.irt.models.graph import build_log_density_graph
from ogive.irt.models.model import Model
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.models.posterior import Posterior
from ogive.irt.models.response_data import ResponseData
from ogive.irt.quadrature.integration import compute_person_log_likelihood
from ogive.schemas.models import MODELS, ModelSpec
from ogive.schemas.priors import PRIOR_SETS
from tests.support import reference
from tests.support.exams import simulate_scores

NODES = np.linspace(-8, 8, 96)
OPTION_COUNTS = [4, None, 0, 5, None, None]


def build_posterior(spec, priors="pooled", has_groups=False, item_population="auto"):
    scores = simulate_scores(40, 6, seed=1)
    if spec.partial_credit:
        scores[:, 1] = simulate_scores(40, 1, 2, category_count=4)[:, 0]
        scores[:, 4] = simulate_scores(40, 1, 3, category_count=3)[:, 0]
    scores[np.random.default_rng(0).random(scores.shape) < 0.15] = -1
    data = ResponseData(
        scores, scores.max(axis=0) + 1, OPTION_COUNTS, np.arange(40) % 3 if has_groups else None
    )
    prior_values = PRIOR_SETS[priors].model_copy(update={"item_population": item_population})
    return Posterior(Model.build(spec, prior_values, data), NODES)


def perturb_posterior(posterior, rng):
    """Return the posterior with a random transport map, and a random point."""
    if (identity := posterior.model.constants.get("transport_map")) is not None:
        posterior = posterior.with_constants(transport_map=identity + rng.uniform(-0.3, 0.3, identity.shape))
    layout = posterior.model.layout
    return posterior, layout.start + layout.scale * rng.normal(size=layout.size)


def compute_documented_prior(priors, parameters):
    """Return the values that the documentation puts priors on, and their log-density."""
    spec, is_pooled, is_dichotomous = parameters.spec, priors == "pooled", parameters.category_counts == 2
    link_scale = 1 / 1.702 if spec.link == "probit" and is_pooled else 1
    log_slope, intercept = np.log(parameters.slope[0]), parameters.intercepts[0, is_dichotomous, 0]

    def build_exchangeable(values, mean, sd, shared_sd):
        return values, stats.multivariate_normal(
            values * 0 + mean, sd**2 * np.eye(len(values)) + shared_sd**2
        )

    intercept_sds = (
        (3, 0) if spec.partial_credit else (1.5 * link_scale, 2 * link_scale) if is_pooled else (1, 0)
    )
    members = [build_exchangeable(intercept, 0, *intercept_sds)]
    owners = [np.flatnonzero(is_dichotomous)]
    for item in np.flatnonzero(~is_dichotomous):
        intercepts = parameters.intercepts[0, item, : parameters.category_counts[item] - 1]
        steps = np.diff(intercepts, prepend=0) if spec.partial_credit == "adjacent" else intercepts
        members.append((steps, stats.norm(0, 3)))
        owners.append(np.full(len(steps), item))
    locations = np.concatenate([values for values, _ in members])
    if spec.slopes == "free":
        members.append(
            build_exchangeable(log_slope, np.log(link_scale), *((0.5, 0.5) if is_pooled else (1, 0)))
        )
    if "item_population" in parameters.arrays:
        hyperparameters, log_density = reference.compute_learned_population_prior(
            spec, parameters["item_population"][0], log_slope, locations, np.concatenate(owners)
        )
    else:
        hyperparameters, log_density = [], sum(prior.logpdf(values).sum() for values, prior in members)
    terms = []
    if spec.slopes == "common":
        terms.append((log_slope[:1], stats.norm(0, 0.5)))
    for item in np.flatnonzero(is_dichotomous) if spec.guessing else []:
        option_count = OPTION_COUNTS[item] if is_pooled else None
        if option_count != 0:
            shapes = (16 / option_count, 16 - 16 / option_count) if option_count else (4, 12)
            terms.append((parameters["guessing"][0, [item]], stats.beta(*shapes)))
    terms += [
        (parameters[extra.name][0, is_dichotomous], reference.EXTRA_PRIORS[extra.name])
        for extra in spec.extra_parameters
    ]
    terms.append((parameters["group_mean"][0, 1:], stats.norm(0, 2)))
    terms.append((np.log(parameters["group_sd"][0, 1:]), stats.norm(0, 0.5)))
    log_density += sum(distribution.logpdf(values).sum() for values, distribution in terms)
    return np.concatenate([hyperparameters, *(values for values, _ in members + terms)]), log_density


def compute_documented_density(model, priors, point):
    def compute_prior(point):
        return compute_documented_prior(priors, model.compute_parameters(point[None]))

    steps = 1e-6 * np.eye(len(point))
    jacobian = [(compute_prior(point + step)[0] - compute_prior(point - step)[0]) / 2e-6 for step in steps]
    groups = 0 if model.data.groups is None else model.data.groups
    log_likelihood = reference.compute_marginal_log_likelihood(
        model.compute_parameters(point[None]), 0, model.data.scores, groups
    )
    return log_likelihood.sum() + compute_prior(point)[1] + np.linalg.slogdet(jacobian)[1]


def assert_density_matches(posterior, priors):
    rng = np.random.default_rng(5)
    cases = [perturb_posterior(posterior, rng) for _ in range(3)]
    errors = [
        case.evaluate(point)[0] - compute_documented_density(case.model, priors, point)
        for case, point in cases
    ]
    assert np.ptp(errors) < 1e-3  # they may differ by a constant

    case, point = cases[0]
    steps = 1e-2 * np.eye(len(point))
    differences = [(case.evaluate(point + step)[0] - case.evaluate(point - step)[0]) / 2e-2 for step in steps]
    np.testing.assert_allclose(case.evaluate(point)[1], differences, atol=5e-3, rtol=2e-3)


@pytest.mark.parametrize("priors", PRIOR_SETS)
@pytest.mark.parametrize("model", [name for name, spec in MODELS.items() if spec.is_default])
def test_compiled_density_and_gradient(model, priors):
    assert_density_matches(build_posterior(MODELS[model], priors), priors)


@pytest.mark.parametrize("model", ["rasch", "1pl-probit", "2pl-probit", "3pl-logit", "gpcm", "graded"])
def test_learned_population_density_and_gradient(model):
    posterior = build_posterior(MODELS[model], item_population="learned")
    assert posterior.model.population.is_learned
    assert_density_matches(posterior, "pooled")


@pytest.mark.parametrize(
    ("priors", "item_count", "hyperparameter_count"),
    [("pooled", 100, 0), ("pooled", 101, 5), ("paper", 50_000, 0)],
)
def test_population_is_learned_for_many_items_under_pooled_priors(priors, item_count, hyperparameter_count):
    data = ResponseData(simulate_scores(4, item_count, seed=1), np.full(item_count, 2))
    model = Model.build(MODELS["3pl-logit"], PRIOR_SETS[priors], data)
    estimated = model.layout.select_estimated(model.compute_parameters(model.layout.start[None]).arrays)
    assert len(estimated) == model.layout.size == 3 * item_count + hyperparameter_count


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
def test_density_and_gradient_with_groups(model):
    assert_density_matches(build_posterior(MODELS[model], has_groups=True), "pooled")


@pytest.mark.parametrize("model", ["3pl-probit", "graded"])
def test_compiled_graph_matches_pytensor_interpreter(model):
    posterior = build_posterior(MODELS[model], item_population="learned")
    posterior, point = perturb_posterior(posterior, np.random.default_rng(0))
    mode = pytensor.Mode(linker="py", optimizer=None)
    function = pytensor.function(
        *build_log_density_graph(posterior.model), mode=mode, on_unused_input="ignore"
    )
    value, gradient = function(point, *posterior.arguments.data_fields, *posterior.model.constants.values())
    assert (
        posterior.evaluate(point)[0]
        == posterior.evaluate_log_density(point)
        == pytest.approx(value, abs=1e-5)
    )
    np.testing.assert_allclose(posterior.evaluate(point)[1], gradient, atol=1e-5)


@pytest.mark.parametrize("model", MODELS)
def test_layout_masks_match_registry_row(model):
    spec = MODELS[model]
    definition = build_posterior(spec, has_groups=True).model
    points = definition.layout.start + np.random.default_rng(0).normal(size=(3, definition.layout.size))
    parameters = definition.compute_parameters(points)
    estimated = definition.layout.select_estimated(parameters.arrays)
    varying = reference.stack_parameters(parameters)
    varying = varying[np.ptp(varying, axis=1) > 0]
    assert len(estimated) == definition.layout.size
    assert set(estimated[:, 0]) == set(varying[:, 0])
    assert spec.guessing == ("guessing" in definition.layout.blocks)
    assert set(parameters.arrays) == {*spec.item_parameter_names, "intercepts", "group_mean", "group_sd"}


@pytest.mark.parametrize("model", MODELS)
def test_rescaling_keeps_probabilities(model):
    definition = build_posterior(MODELS[model]).model
    parameters, z = definition.compute_parameters(definition.layout.start[None]), np.linspace(-2, 2, 5)
    rescaled = parameters.rescale(np.array([[0.7]]), np.array([[1.3]]))
    np.testing.assert_allclose(
        rescaled.compute_probabilities(z), parameters.compute_probabilities(0.7 + 1.3 * z), atol=1e-9
    )
    np.testing.assert_allclose(rescaled.compute_difficulty(), (parameters.compute_difficulty() - 0.7) / 1.3)


@pytest.mark.parametrize(
    ("model", "changes", "message"),
    [
        ("3pl-logit", {"slopes": "common"}, "slopes='common'.*'three_parameter' supports only 'free'"),
        ("3pl-logit", {"slopes": "fixed"}, "slopes='fixed'.*'three_parameter' supports only 'free'"),
        ("graded", {"link": "probit"}, "link='probit'.*'cumulative' supports only 'logit'"),
        ("gpcm", {"link": "probit"}, "link='probit'.*'adjacent' supports only 'logit'"),
        ("rasch", {"guessing": True}, "guessing=True, but formula"),
    ],
)
def test_unsupported_combination_raises(model, changes, message):
    with pytest.raises(ValueError, match=message):
        build_posterior(ModelSpec(**dict(MODELS[model]) | changes))


def test_dichotomous_model_refuses_polytomous_items():
    data = build_posterior(MODELS["gpcm"]).model.data
    with pytest.raises(ValueError, match=r"category_counts\[1\] is 4"):
        Model.build(MODELS["2pl-logit"], PRIOR_SETS["pooled"], data)


# From the documentation of the R packages mirt and ltm.
PUBLISHED_FITS = [
    (
        "lsat7",
        "2pl-logit",
        -2658.805,
        [0.988, 1.081, 1.706, 0.765, 0.736],
        [1.856, 0.808, 1.804, 0.486, 1.855],
    ),
    ("lsat6", "rasch", -2466.938, [0.7551] * 5, [2.730, 0.999, 0.240, 1.307, 2.100]),
    (
        "science",
        "graded",
        -1608.870,
        [1.041, 1.226, 2.296, 1.095],
        [(4.864, 2.640, -1.466), (2.924, 0.901, -2.266), (5.238, 2.216, -1.965), (3.348, 0.992, -1.688)],
    ),
    (
        "science",
        "gpcm",
        -1612.683,
        [0.865, 0.841, 2.204, 0.724],
        [(2.831, 5.324, 3.998), (1.711, 2.578, 0.848), (4.601, 6.759, 4.918), (2.099, 2.899, 1.721)],
    ),
]


@pytest.mark.parametrize(("dataset_name", "model", "expected", "slopes", "intercepts"), PUBLISHED_FITS)
def test_published_log_likelihood(shared, dataset_name, model, expected, slopes, intercepts):
    parameters = ModelParameters.from_arrays(
        MODELS[model], [slopes], np.reshape(intercepts, (1, len(slopes), -1))
    )
    total = compute_person_log_likelihood(parameters, reference.load_scores(shared, dataset_name)).sum(
        dtype=float
    )
    assert total == pytest.approx(expected, abs=0.01)


def test_information_matches_textbook_formula():
    slope, intercept, guessing, abilities = 1.3, 0.4, 0.2, np.linspace(-3, 3, 7)
    parameters = ModelParameters.from_arrays(
        MODELS["3pl-logit"], [[slope]], [[[intercept]]], guessing=[[guessing]]
    )
    correct = parameters.compute_probabilities(abilities)[0, 0, 1]
    curve = (correct - guessing) / (1 - guessing)
    np.testing.assert_allclose(logit(curve), slope * abilities + intercept, atol=1e-8)
    expected = slope**2 * (1 - correct) / correct * curve**2
    np.testing.assert_allclose(parameters.compute_information(abilities)[0, 0], expected, rtol=1e-5)
