"""The error of `refined` against the floor: that of MCMC under the true prior on the same exams."""

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

import ogive
from ogive.neural.accuracy import compute_pooled_errors, estimate_exams
from ogive.neural.bayes_risk import compute_bayes_estimates
from ogive.neural.simulation import simulate_exams

ITERATION_COUNT = 6000
CASES = [  # persons, items, model, proportion missing, test exams
    (100, 20, "2pl", 0, 300),
    (30, 10, "2pl", 0, 1000),
    (1000, 40, "2pl", 0, 40),
    (100, 20, "2pl", 0.4, 100),
    (100, 20, "3pl", 0, 100),
]


def measure_errors(person_count, item_count, model, missing, exam_count):
    estimator = ogive.train_estimator(person_count, item_count, model=model, missing=missing)
    rng = np.random.default_rng(2026)
    test_exams = simulate_exams(rng, exam_count, person_count, item_count, model == "3pl", missing)
    means, medians = compute_bayes_estimates(test_exams.scores, model == "3pl", ITERATION_COUNT, rng)
    for name, estimates in estimate_exams(estimator.networks, test_exams.scores).items():
        true_values = test_exams.parameters[name]
        errors = compute_pooled_errors(estimates, true_values)
        mab, rmse = (
            abs(medians[name] - true_values).mean(),
            np.sqrt(((means[name] - true_values) ** 2).mean()),
        )
        yield {
            "parameter": name,
            "MAB": errors.mab,
            "floor's MAB": mab,
            "MAB ratio": errors.mab / mab,
            "RMSE": errors.rmse,
            "floor's RMSE": rmse,
            "RMSE ratio": errors.rmse / rmse,
            "coverage": errors.coverage,
        }


if __name__ == "__main__":
    with threadpool_limits(1):
        for case in CASES:
            print("{} × {}, {}, {:.0%} missing, {} exams".format(*case))
            print(pd.DataFrame(measure_errors(*case)).to_string(index=False, float_format="%.3f"), flush=True)
