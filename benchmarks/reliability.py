"""The headline reliability and alpha against the correlation of totals on parallel forms.

python -m benchmarks.reliability [--exams 300] [--publish]
"""

import argparse
import sys

import numpy as np

from benchmarks.tables import publish_table
from tests.support.reliability_scenarios import SCENARIOS, get_bias_limit, simulate_scenario

CLASS_SIZES = (25, 100, 1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exams", type=int, default=300)
    parser.add_argument("--publish", action="store_true", help="write the table to docs/validation.md")
    arguments = parser.parse_args()
    rows, failures = [], []
    for scenario in SCENARIOS:
        results = simulate_scenario(scenario, arguments.exams, CLASS_SIZES)
        row = {"exam": scenario, "truth": f"{results[0, :, 0].mean():z.2f}"}
        for class_size, (truth, headline, _) in zip(CLASS_SIZES, results.mT, strict=True):
            errors = headline - truth
            row[f"{class_size:,} students"] = f"{errors.mean():+z.3f} ({np.sqrt(np.mean(errors**2)):.2f})"
            if not abs(errors.mean()) <= get_bias_limit(scenario, class_size):
                failures.append(f"{scenario}, {class_size} persons: mean error {errors.mean():+.3f}")
        rows.append(row | {"alpha": f"{np.mean(results[-1, :, 2] - results[-1, :, 0]):+z.3f}"})
    if arguments.publish:
        publish_table("validation.md", "reliability", rows)
    else:
        for cells in [rows[0].keys(), *(row.values() for row in rows)]:
            print(f"| {' | '.join(cells)} |")
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
