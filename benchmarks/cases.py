"""The command line shared by the simulation benchmarks: `[--runs N] [CASE...]`."""

import argparse
from collections.abc import Callable

import pandas as pd

DEFAULT_RUN_COUNT = 200


def run_cases[Case](
    description: str, cases: dict[str, Case], measure_case: Callable[[Case, int], dict[str, float]]
) -> None:
    """Print the metrics of each requested case, averaged over one `measure_case` call per seed."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("cases", nargs="*", choices=list(cases))
    parser.add_argument("--runs", type=int, default=DEFAULT_RUN_COUNT)
    arguments = parser.parse_args()
    for name in arguments.cases or cases:
        metrics = pd.DataFrame(measure_case(cases[name], seed) for seed in range(arguments.runs))
        means = metrics.astype(float).mean().dropna()
        summary = ", ".join(f"{metric} {value:.3f}" for metric, value in means.items())
        print(f"{name}, {arguments.runs} runs: {summary}", flush=True)
