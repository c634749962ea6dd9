"""Compare every reference fit with its tolerances, over many seeds. Exit with 1 if any is outside.

python -m benchmarks.references SHARED_DIRECTORY [SEED_COUNT]
"""

import sys
from pathlib import Path

from benchmarks.tables import publish_table
from tests.support.reference import fit_scores, load_scores
from tests.support.reference_posteriors import REFERENCE_CASES, compute_error_ratios, load_references

DEFAULT_SEED_COUNT = 50


def main(shared: Path, seed_count: int) -> bool:
    rows, failure_count = [], 0
    for priors, dataset_name in REFERENCE_CASES:
        scores, ratios = load_scores(shared, dataset_name), []
        for model, reference in load_references(shared, priors, dataset_name).items():
            for seed in range(seed_count):
                record = fit_scores(scores, model, priors=priors, seed=seed)
                ratios.append(compute_error_ratios(record, reference))
                if max(ratios[-1].values()) >= 1 or not record.fit.convergence.converged:
                    failure_count += 1
                    print(f"{priors} {dataset_name} {model} seed={seed}: {ratios[-1]}", flush=True)
        worst = {f"`{name}`": f"{max(fit[name] for fit in ratios):.2f}" for name in ratios[0]}
        rows.append({"data": f"`{dataset_name}`", "priors": f"`{priors}`", "fits": str(len(ratios)), **worst})
    publish_table("validation.md", "references", rows)
    return not failure_count


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else DEFAULT_SEED_COUNT))
