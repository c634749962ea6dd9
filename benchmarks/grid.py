"""Measure the error from the quadrature grid and from float32, by reweighting a fit's draws.

python -m benchmarks.grid [spacing] [precision]
"""

import sys

import numpy as np
from scipy.special import logsumexp

from benchmarks.tables import publish_table
from ogive.data.matrix import ResponseMatrix
from ogive.irt.models.parameters import ModelParameters
from ogive.pipeline.fitting import fit_model
from ogive.schemas.options import AnalysisOptions
from tests.support.exams import apply_booklet_design, simulate_scores
from tests.support.grid_error import (
    build_nodes,
    build_refined_nodes,
    compute_grid_error,
    compute_kernel_log_likelihood,
    compute_max_shift,
)

SEED = 11
FLOAT64_BLOCK_PERSONS = 2000


def compute_float64_log_likelihood(
    parameters: ModelParameters, scores: np.ndarray, nodes: np.ndarray
) -> np.ndarray:
    """Return each draw's marginal log-likelihood of complete dichotomous `scores`, computed in NumPy."""
    log_incorrect, log_correct = np.moveaxis(np.log(parameters.compute_probabilities(nodes)), 2, 0)
    base = log_incorrect.sum(axis=1, keepdims=True) + parameters.compute_log_weights(nodes)
    blocks = np.array_split(scores, len(scores) // FLOAT64_BLOCK_PERSONS)
    return sum(
        logsumexp(block.astype(float) @ (log_correct - log_incorrect) + base, axis=2).sum(axis=1)
        for block in blocks
    )


def measure_spacing_error() -> None:
    exams = {
        "548 × 16": simulate_scores(548, 16, SEED),
        "30 × 20": simulate_scores(30, 20, SEED),
        "1,000 × 20, slopes 1 to 6": simulate_scores(1000, 20, SEED, slopes=np.linspace(1, 6, 20)),
        "20,000 × 12, slopes 4 to 6": simulate_scores(20_000, 12, SEED, slopes=np.linspace(4, 6, 12)),
        "1,000 × 300": simulate_scores(1000, 300, SEED),
        "5,000 × 200, 30 answers each": apply_booklet_design(simulate_scores(5000, 200, SEED), 30, SEED),
    }
    rows = []
    for label, scores in exams.items():
        row = {"exam": label}
        for model in ("rasch", "2pl-logit", "2pl-probit", "3pl-logit"):
            record = fit_model(ResponseMatrix.from_scores(scores), model, AnalysisOptions(priors="paper"))
            suffix = "" if record.fit.convergence.converged else ", not converged"
            row[model] = f"{compute_grid_error(record, scores):.4f} ({record.fit.method.grid_nodes}{suffix})"
        print(row, file=sys.stderr)
        rows.append(row)
    publish_table("validation.md", "spacing", rows)


def measure_precision_error() -> None:
    scores = simulate_scores(1_000_000, 60, SEED)
    record = fit_model(ResponseMatrix.from_scores(scores), "2pl-logit", AnalysisOptions(), threads=2)
    parameters, nodes = ModelParameters.from_draws("2pl-logit", record.draws, 100), build_nodes(record)
    baseline = compute_kernel_log_likelihood(parameters, scores, nodes)
    refined = compute_kernel_log_likelihood(parameters, scores, build_refined_nodes(record))
    log_ratios_by_change = {
        "float64 for float32": compute_float64_log_likelihood(parameters, scores, nodes) - baseline,
        "half the spacing": refined - baseline,
    }
    rows = [
        {
            "change": name,
            "largest shift": f"{compute_max_shift(parameters, log_ratios):.4f}",
            "bound": f"{log_ratios.std():.4f}",
        }
        for name, log_ratios in log_ratios_by_change.items()
    ]
    publish_table("validation.md", "precision", rows)


SUBCOMMANDS = {"spacing": measure_spacing_error, "precision": measure_precision_error}

if __name__ == "__main__":
    for name in sys.argv[1:] or SUBCOMMANDS:
        SUBCOMMANDS[name]()
