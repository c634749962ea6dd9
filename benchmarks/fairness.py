"""Power and false-positive rate of DIF detection.

    python -m benchmarks.fairness [--runs N] [CASE...]

The focal group has a mean ability 0.5 SD lower. Of 30 items, 3 with slope 1 are 0.8 logits harder for it.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.cases import run_cases
from ogive.findings.dif import build_dif_findings
from ogive.pipeline.fairness import compare_groups
from ogive.schemas.options import AnalysisOptions
from ogive.statistics.classical.totals import compute_totals
from tests.support.exams import apply_booklet_design
from tests.support.group_exams import ItemBank, build_grouped_matrix


class DifCase(NamedTuple):
    person_count: int = 500  # per group
    focal_mean: float = -0.5
    biased_count: int = 3
    category_count: int = 2
    response_count: int = 30  # per person
    extra_group_count: int = 0  # like the reference group, with no biased item


CASES = {
    "standard": DifCase(),
    "wide-gap": DifCase(focal_mean=-1, biased_count=0),
    "many-biased": DifCase(biased_count=9),
    "small": DifCase(person_count=100),
    "partial-credit": DifCase(category_count=4),
    "booklets": DifCase(person_count=750, response_count=20),
    "many-groups": DifCase(person_count=100, extra_group_count=18),
}
ITEM_COUNT, INTERCEPT_SHIFT = 30, -0.8


def measure_case(case: DifCase, seed: int) -> dict[str, float]:
    rng = np.random.default_rng([seed, 1])
    bank = ItemBank.sample_items(ITEM_COUNT, rng, case.category_count)
    is_biased = rng.permutation(ITEM_COUNT) < case.biased_count
    bank.slopes[is_biased] = 1
    shifts = INTERCEPT_SHIFT * is_biased
    scores = {
        "a": bank.simulate_scores(rng.normal(size=case.person_count), rng),
        "b": bank.simulate_scores(rng.normal(case.focal_mean, 1, case.person_count), rng, shifts),
    }
    for index in range(case.extra_group_count):
        scores[f"c{index}"] = bank.simulate_scores(rng.normal(size=case.person_count), rng)
    matrix = build_grouped_matrix(
        {
            name: apply_booklet_design(group_scores, case.response_count, seed)
            for name, group_scores in scores.items()
        }
    )
    comparison, _ = compare_groups(
        matrix, compute_totals(matrix).sums, {}, None, AnalysisOptions(group="group", seed=seed)
    )
    flagged_names = {finding.item for finding in build_dif_findings(comparison)}
    is_flagged = np.array([item.name in flagged_names for item in matrix.items])
    focal = comparison.groups[1]
    differences = pd.DataFrame(dict(item.difference) for item in focal.items)
    is_covered = (differences.lower < shifts) & (shifts < differences.upper)
    return {
        "found": is_flagged[is_biased].mean() if case.biased_count else np.nan,
        "fair flagged": is_flagged[~is_biased].mean(),
        "difference": differences["mean"][is_biased].mean(),
        "difference covered": is_covered.mean(),
        "mean bias": focal.mean.mean - case.focal_mean,
        "mean covered": focal.mean.lower < case.focal_mean < focal.mean.upper,
        "sd bias": focal.sd.mean - 1,
    }


if __name__ == "__main__":
    run_cases(__doc__, CASES, measure_case)
