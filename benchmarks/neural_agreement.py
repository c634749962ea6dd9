"""`refined` on real exams, against the Bayesian 2PL and against MCMC under the estimator's own prior."""

import sys

import numpy as np

import ogive
from ogive.library.loading import load_matrix
from ogive.neural.bayes_risk import compute_bayes_estimates
from ogive.reports.neural import format_agreement

if __name__ == "__main__":
    for path in sys.argv[1:]:
        matrix = load_matrix(path)
        estimate = ogive.neural_estimate(matrix)
        print(path, format_agreement(ogive.neural_comparison(matrix, estimate)))
        _, medians = compute_bayes_estimates(
            matrix.dichotomize_scores()[None], False, 6000, np.random.default_rng(1)
        )
        for name, (expected,) in medians.items():
            difference = np.nanmean(abs(np.array(estimate.intervals[name].median, float) - expected))
            print(f"{name}: {difference:.3f} from the posterior medians under its own prior")
