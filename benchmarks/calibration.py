"""Simulation-based calibration (Talts et al. 2018; the log-likelihood as in Modrák et al. 2023).

    python -m benchmarks.calibration [RUNS] [marginal|gibbs]

Parameters come from the prior, responses from the model in tests/support/reference.py. If the
posterior is correct, the rank of each true value among the draws is uniform.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from scipy.stats import chisquare

from benchmarks.tables import publish_table
from ogive.data.matrix import Item, ResponseMatrix
from ogive.irt.models.parameters import ModelParameters
from ogive.irt.quadrature.integration import compute_person_log_likelihood
from ogive.pipeline.fitting import fit_model
from ogive.schemas.models import EXTRA_PARAMETERS, MODELS, ModelName
from ogive.schemas.options import AnalysisOptions, Sampling
from ogive.schemas.priors import PRIOR_SETS, Priors
from tests.support.prior_draws import sample_prior, sample_scores
from tests.support.reference import stack_parameters

DRAW_COUNT, BIN_COUNT = 99, 10
DEFAULT_RUN_COUNT = 200


class Design(NamedTuple):
    marker: str
    person_count: int
    item_repeat_count: int  # of 8 items
    missing_proportion: float
    priors: list[Priors]
    sampling: Sampling


DESIGNS = {
    "marginal": Design("calibration", 150, 1, 0, list(PRIOR_SETS.values()), Sampling()),
    # Its first draws must be right too, so the chains are short.
    "gibbs": Design(
        "gibbs-calibration",
        40,
        3,
        0.2,
        [*PRIOR_SETS.values(), Priors(item_population="learned")],
        Sampling(max_draws=100),
    ),
}


def run_replication(model: ModelName, sampler: str, seed: int) -> tuple[dict[str, int], dict[str, float]]:
    """Fit one simulated exam. Return the true values' ranks, and the coverage and convergence proportions.

    Only one parameter of each kind is ranked, since the ranks of one replication are not independent.
    """
    design, rng, spec = DESIGNS[sampler], np.random.default_rng([seed, *model.encode()]), MODELS[model]
    priors = design.priors[seed % len(design.priors)]
    category_counts = np.repeat(
        [2, 2, 2, 2, 3, 3, 4, 4] if spec.partial_credit else [2] * 8, design.item_repeat_count
    )
    truth, ability = sample_prior(spec, priors, category_counts, 1, rng), rng.normal(size=design.person_count)
    scores = sample_scores(truth, ability, rng)
    scores[rng.random(scores.shape) < design.missing_proportion] = -1
    items = [Item(name=str(item), categories=count) for item, count in enumerate(category_counts)]
    matrix = replace(ResponseMatrix.from_scores(scores), items=items)
    record = fit_model(
        matrix, model, AnalysisOptions(priors=priors, seed=seed, sampler=sampler, sampling=design.sampling)
    )

    def compute_quantities(parameters: ModelParameters) -> dict[str, np.ndarray]:
        return {
            "slope": parameters.slope[:, -1],
            "intercept": parameters.intercepts[:, -1, -1],
            "guessing": parameters["guessing"][:, 0],
            **{extra.name: parameters[extra.name][:, 0] for extra in parameters.spec.extra_parameters},
            "log-likelihood": compute_person_log_likelihood(parameters, matrix.scores).sum(axis=1),
        }

    posterior = ModelParameters.from_draws(model, record.draws)
    true_values, posterior_values = compute_quantities(truth), compute_quantities(posterior.thin(DRAW_COUNT))
    ranks = {
        name: int((values < true_values[name]).sum())
        for name, values in posterior_values.items()
        if np.ptp(values)
    }
    posterior = ModelParameters(spec, {name: posterior[name] for name in truth.arrays})
    is_estimated = np.ptp(stack_parameters(posterior), axis=1) > 0
    lower, upper = np.quantile(stack_parameters(posterior)[is_estimated], [0.025, 0.975], axis=1)
    values = stack_parameters(truth)[is_estimated, 0]
    return ranks, {
        "items covered": np.mean((lower < values) & (values < upper)),
        "abilities covered": np.mean((record.abilities.lower < ability) & (ability < record.abilities.upper)),
    } | ({"converged": record.fit.convergence.converged} if design.sampling == Sampling() else {})


def calibrate_model(model: ModelName, sampler: str, run_count: int) -> dict[str, str]:
    """Return the model's table row: p-values of uniform ranks, and mean proportions."""
    results = Parallel(-1)(delayed(run_replication)(model, sampler, seed) for seed in range(run_count))
    rank_counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(BIN_COUNT))
    for ranks, _ in results:
        for name, rank in ranks.items():
            rank_counts[name][rank * BIN_COUNT // (DRAW_COUNT + 1)] += 1
    row = {"model": f"`{model}`"}
    for name in ("slope", "intercept", "guessing", *EXTRA_PARAMETERS, "log-likelihood"):
        row[name] = f"{chisquare(rank_counts[name]).pvalue:.3f}" if name in rank_counts else ""
    row |= {
        name: f"{np.mean([proportions[name] for _, proportions in results]):.1%}" for name in results[0][1]
    }
    print(row, file=sys.stderr)
    return row


if __name__ == "__main__":
    run_count = int(sys.argv[1]) if sys.argv[1:] else DEFAULT_RUN_COUNT
    for sampler in sys.argv[2:] or DESIGNS:
        rows = [calibrate_model(model, sampler, run_count) for model in MODELS]
        publish_table("validation.md", DESIGNS[sampler].marker, rows)
