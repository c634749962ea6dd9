"""False alarms and detection rates of the findings on long exams.

python -m benchmarks.long_findings [--runs N] [--fits N]
"""

from collections import defaultdict

import click
import numpy as np

from ogive.data.matrix import ResponseMatrix
from ogive.findings.condensation import list_flagged_items
from ogive.pipeline.analysis import run_analysis
from ogive.pipeline.preliminary import build_preliminary_record
from ogive.schemas.options import AnalysisOptions
from ogive.schemas.quality import Finding
from tests.support.exams import simulate_scores

SHAPES = ((10, 3_000), (40, 900), (100, 1_400), (200, 1_400))
SERIOUS_CODES = {"suspect_key", "dependence", "misfit", "second_dimension"}
PLANTED_COUNT = 10  # of reversed items, and of copied ones
MAX_FALSE_POSITIVE_RATE = 0.1


def list_findings(scores: np.ndarray, with_fit: bool = False) -> list[Finding]:
    matrix, options = ResponseMatrix.from_scores(scores), AnalysisOptions(models=["2pl-logit"])
    record = run_analysis(matrix, options)[0] if with_fit else build_preliminary_record(matrix, options)
    return record.result.findings


def has_serious_finding(findings: list[Finding]) -> bool:
    return any(finding.code in SERIOUS_CODES for finding in findings)


def measure_detection(scores: np.ndarray) -> dict[str, float]:
    """Reverse the first items of `scores` and copy as many others, and return the proportions found."""
    scores, first, second = scores.copy(), slice(PLANTED_COUNT), slice(PLANTED_COUNT, 2 * PLANTED_COUNT)
    scores[:, first], scores[:, second] = 1 - scores[:, first], scores[:, -PLANTED_COUNT:]
    flags = {
        (finding.code, name) for finding in list_findings(scores) for name in list_flagged_items(finding)
    }
    names = [f"Q{number + 1}" for number in range(scores.shape[1])]
    return {
        "reversed items found": np.mean([("suspect_key", name) in flags for name in names[first]]),
        "copied items found": np.mean([("dependence", name) in flags for name in names[second]]),
    }


@click.command()
@click.option("--runs", "run_count", default=40, help="Exams of each shape without a fit.")
@click.option("--fits", "fit_count", default=0, help="Clean exams of each shape with a fit.")
def main(run_count: int, fit_count: int) -> None:
    max_false_positive_rate = 0.0
    for person_count, item_count in SHAPES:
        outcomes = defaultdict(list)
        for seed in range(run_count):
            scores = simulate_scores(person_count, item_count, seed, guessing=0.2 * (seed % 2))
            outcomes["false alarms"].append(has_serious_finding(list_findings(scores)))
            if seed < fit_count:
                outcomes["false alarms with a fit"].append(has_serious_finding(list_findings(scores, True)))
            for name, proportion in measure_detection(scores).items():
                outcomes[name].append(proportion)
        rates = {name: float(np.mean(values)) for name, values in outcomes.items()}
        max_false_positive_rate = max(max_false_positive_rate, rates["false alarms"])
        click.echo(
            f"{person_count} × {item_count}: "
            + "; ".join(f"{name} {rate:.1%}" for name, rate in rates.items())
        )
    if max_false_positive_rate >= MAX_FALSE_POSITIVE_RATE:
        raise click.ClickException(
            f"A clean exam has a false alarm in {max_false_positive_rate:.0%} of runs."
        )


if __name__ == "__main__":
    main()
