"""Explains the two reversed findings: the lower bound on the biserial for b, and extreme scores for θ."""

from itertools import product

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ogive.neural.inputs import compute_classical_statistics, compute_paper_inputs
from ogive.neural.network_fitting import fit_paper_network
from ogive.neural.simulation import simulate_exams

TRAINING_ITEM_COUNTS = (20, 100, 300, 600)
NETWORK_COUNT = 15
TEST_EXAMS = simulate_exams(np.random.default_rng(1), 200, 100, 20)
TEST_STATISTICS = compute_classical_statistics(TEST_EXAMS.scores)


def compute_errors(name, method, item_count, min_biserial=0.05):
    """Return [network, exam, item or person]. Every method is trained on the same exams."""
    rng, errors = np.random.default_rng(item_count), []
    for seed in range(NETWORK_COUNT):
        exam = simulate_exams(rng, 1, 100, item_count)
        (inputs,) = compute_paper_inputs(compute_classical_statistics(exam.scores), method, min_biserial)[
            name
        ]
        network = fit_paper_network(inputs, exam.parameters[name][0], seed)
        errors.append(
            network(compute_paper_inputs(TEST_STATISTICS, method, min_biserial)[name][None])[0]
            - TEST_EXAMS.parameters[name]
        )
    return np.array(errors)


def compute_rms(values):
    return np.sqrt((values**2).mean())


def measure_difficulty_errors():
    for method, min_biserial in (("classical", 0.05), *product(["transformed"], (0.05, 0.01, 0.001))):
        rmse_by_item_count = {
            item_count: compute_rms(compute_errors("b", method, item_count, min_biserial))
            for item_count in TRAINING_ITEM_COUNTS
        }
        yield {"method": method, "minimum biserial": min_biserial, **rmse_by_item_count}


def measure_ability_errors():
    is_extreme = np.isin(TEST_STATISTICS.persons.proportion_correct, (0, 1))
    print(f"Zero or perfect scores: {is_extreme.mean():.1%} of the students")
    for item_count, method in product(TRAINING_ITEM_COUNTS, ("classical", "transformed")):
        errors = compute_errors("theta", method, item_count)
        yield {
            "training items": item_count,
            "method": method,
            "all": compute_rms(errors),
            "extreme scores": compute_rms(errors[:, is_extreme]),
            "others": compute_rms(errors[:, ~is_extreme]),
        }


if __name__ == "__main__":
    with threadpool_limits(1):
        for title, rows in (
            ("RMSE of b by training items", measure_difficulty_errors()),
            ("RMSE of θ", measure_ability_errors()),
        ):
            print(title, pd.DataFrame(rows).to_string(index=False, float_format="%.3f"), sep="\n")
