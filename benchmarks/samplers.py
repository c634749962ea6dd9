"""CPU time of a whole 2PL fit on each inference path, near the boundary between them.

python -m benchmarks.samplers

Compare the last column with the times after a change to either path or to `CostModel` in ogive/irt/tuning.py.
"""

import time

import numpy as np

from ogive.irt.inference.selection import ExamShape, uses_gibbs
from tests.support.exams import simulate_scores
from tests.support.reference import fit_scores

SEED = 1
SHAPES = ((300, 20, 0), (30, 100, 0), (1000, 200, 0), (2000, 400, 0), (5000, 500, 0.95))
SAMPLERS = ("marginal", "gibbs")


def measure_shape(person_count: int, item_count: int, missing_proportion: float) -> dict[str, str]:
    scores = simulate_scores(person_count, item_count, SEED)
    scores[np.random.default_rng(SEED + 1).random(scores.shape) < missing_proportion] = -1
    row = {"persons × items": f"{person_count:,} × {item_count:,}", "missing": f"{missing_proportion:.0%}"}
    for sampler in SAMPLERS:
        start_time = time.process_time()
        fit_scores(scores, "2pl-logit", sampler=sampler)
        row[sampler] = f"{time.process_time() - start_time:.1f} s"
    return row | {"auto": SAMPLERS[uses_gibbs(ExamShape.from_scores(scores), False, "auto")]}


if __name__ == "__main__":
    for name in SAMPLERS:  # loads the machine code
        fit_scores(simulate_scores(100, 10, SEED), "2pl-logit", sampler=name)
    for shape in SHAPES:
        print("; ".join(f"{name} {value}" for name, value in measure_shape(*shape).items()), flush=True)
