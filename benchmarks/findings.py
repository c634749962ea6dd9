"""How often each finding is raised on clean exams, and on exams with its fault injected."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import click
import numpy as np
import pandas as pd

from ogive.data.matrix import ResponseMatrix
from ogive.findings.collection import collect_findings
from ogive.pipeline.analysis import parse_analysis_options, run_analysis
from ogive.statistics.classical.item_analysis import compute_classical_analysis
from tests.support.faulty_exams import FAULT_ITEM_INDICES, simulate_four_option_exam

DESCRIPTIVE_CODES = [
    "weak_discrimination",
    "attractive_distractor",
    "too_easy",
    "too_hard",
    "unused_distractor",
]
MODEL_BASED_CODES = ["misfit", "dependence", "second_dimension"]
SERIOUS_CODES = {"suspect_key", "misfit", "dependence"}
ANY_SERIOUS_ROW = "any of suspect_key, misfit, dependence"
POPULATION_SIZE = 25_000
DIFFICULTY_SHIFT = 1.5  # in SDs of ability
FAULTY_SEED_OFFSET = 10**6
REVERSED_COUNT = 12
MAX_FALSE_POSITIVE_RATE = 0.1
MIN_KEY_DETECTION_RATES = {25: 0.25, 100: 0.7, 300: 0.95}

Outcome = tuple[str, str, int, bool]  # table, row, person count, and whether the finding was raised


def _get_guessing(run_index: int) -> float:
    return 0.2 * (run_index % 2)


def _collect_finding_keys(matrix: ResponseMatrix, models: str | None = None) -> set[tuple[str, str | None]]:
    if models is None:
        findings = collect_findings(compute_classical_analysis(matrix))
    else:
        options = parse_analysis_options(None if models == "all" else models, None, None)
        result = run_analysis(matrix, options, threads=1)[0].result
        if result.checked_model is None:
            raise click.ClickException(f"No fit converged, so nothing was checked. {result.failed}")
        findings = result.findings
    return {(finding.code, finding.item) for finding in findings}


def _measure_detections(
    faults: list[str], person_count: int, run_index: int, models: str | None = None
) -> Iterator[Outcome]:
    finding_keys = _collect_finding_keys(
        simulate_four_option_exam(
            person_count, FAULTY_SEED_OFFSET + run_index, faults, guessing=_get_guessing(run_index)
        ),
        models,
    )
    for fault in faults:
        item = None if FAULT_ITEM_INDICES[fault] is None else f"Q{FAULT_ITEM_INDICES[fault] + 1}"
        yield "Detection", fault, person_count, (fault, item) in finding_keys


def measure_without_fits(person_counts: list[int], run_index: int) -> Iterator[Outcome]:
    """Yield the model-free outcomes. A descriptive finding is false only if the population lacks it."""
    population = simulate_four_option_exam(POPULATION_SIZE, run_index, guessing=_get_guessing(run_index))
    population_keys = _collect_finding_keys(population)
    for person_count in person_counts:
        rows = {name: getattr(population, name)[:person_count] for name in ("scores", "answers", "ids")}
        finding_keys = _collect_finding_keys(replace(population, **rows))
        yield "False alarms", "suspect_key", person_count, "suspect_key" in {code for code, _ in finding_keys}
        if person_count < POPULATION_SIZE:
            false_positive_codes = {code for code, _ in finding_keys - population_keys}
            yield from (
                ("False alarms", code, person_count, code in false_positive_codes)
                for code in DESCRIPTIVE_CODES
            )
            yield from _measure_detections(["suspect_key"], person_count, run_index)
            yield from _measure_detections(DESCRIPTIVE_CODES, person_count, run_index)
            yield from measure_hard_exams(person_count, run_index)
            yield from measure_reversed_items(person_count, run_index)


def measure_hard_exams(person_count: int, run_index: int) -> Iterator[Outcome]:
    """Count only findings on single items: scores near guessing also raise one on the whole key."""
    clean, faulty = (
        _collect_finding_keys(
            simulate_four_option_exam(
                person_count,
                seed,
                faults,
                guessing=_get_guessing(run_index),
                difficulty_shift=DIFFICULTY_SHIFT,
            )
        )
        for seed, faults in ((run_index, []), (FAULTY_SEED_OFFSET + run_index, ["suspect_key"]))
    )
    row = "suspect_key, hard exam"
    yield "False alarms", row, person_count, any(code == "suspect_key" and item for code, item in clean)
    yield "Detection", row, person_count, ("suspect_key", "Q1") in faulty


def measure_reversed_items(person_count: int, run_index: int) -> Iterator[Outcome]:
    """Reverse the last `REVERSED_COUNT` items of a file of scores, and yield one detection per such item."""
    scores = simulate_four_option_exam(
        person_count, FAULTY_SEED_OFFSET + run_index, guessing=_get_guessing(run_index)
    ).scores
    scores[:, -REVERSED_COUNT:] = 1 - scores[:, -REVERSED_COUNT:]
    matrix = ResponseMatrix.from_scores(scores)
    finding_keys = _collect_finding_keys(matrix)
    is_reported = [("suspect_key", item.name) in finding_keys for item in matrix.items]
    row = f"suspect_key, {REVERSED_COUNT} reversed"
    yield "False alarms", row, person_count, any(is_reported[:-REVERSED_COUNT])
    yield from (
        ("Detection", row, person_count, is_detected) for is_detected in is_reported[-REVERSED_COUNT:]
    )


def measure_with_fits(person_count: int, run_index: int, models: str) -> Iterator[Outcome]:
    codes = {
        code
        for code, _ in _collect_finding_keys(
            simulate_four_option_exam(person_count, run_index, guessing=_get_guessing(run_index)), models
        )
    }
    yield from (("False alarms", code, person_count, code in codes) for code in MODEL_BASED_CODES)
    yield "False alarms", ANY_SERIOUS_ROW, person_count, bool(codes & SERIOUS_CODES)
    if run_index % 4 < 2 and person_count < POPULATION_SIZE:
        yield from _measure_detections(["misfit", "dependence"], person_count, run_index, models)
        yield from _measure_detections(["second_dimension"], person_count, run_index, models)


@click.command(help=__doc__)
@click.option(
    "--runs", "run_count", default=400, show_default=True, help="Exams for the findings that need no fit."
)
@click.option(
    "--fits",
    "fit_count",
    default=100,
    show_default=True,
    help="Clean exams to fit; a quarter as many if large.",
)
@click.option("--models", default="2pl-logit", show_default=True, help="A list, or all.")
@click.option(
    "--students", "person_counts", type=int, multiple=True, default=[25, 100, 300, 2000, POPULATION_SIZE]
)
def main(run_count: int, fit_count: int, models: str, person_counts: list[int]) -> None:
    outcomes = [
        outcome
        for run_index in range(run_count)
        for outcome in measure_without_fits(person_counts, run_index)
    ]
    for person_count in person_counts:
        for run_index in range(fit_count if person_count < 1000 else fit_count // 4):
            outcomes += measure_with_fits(person_count, run_index, models)
    raised = defaultdict(list)
    for *cell, was_raised in outcomes:
        raised[tuple(cell)].append(was_raised)
    rates = {cell: np.mean(values) for cell, values in raised.items()}
    cells = pd.Series({cell: f"{rates[cell]:.1%} of {len(raised[cell])}" for cell in raised})
    for table in ("False alarms", "Detection"):
        click.echo(f"{table}, by number of students\n{cells[table].unstack(fill_value='').to_string()}\n")

    failures = [
        f"{table} of {row} with {person_count} students: {rate:.1%}"
        for (table, row, person_count), rate in rates.items()
        if (row == ANY_SERIOUS_ROW and rate >= MAX_FALSE_POSITIVE_RATE)
        or (
            (table, row) == ("Detection", "suspect_key")
            and rate < MIN_KEY_DETECTION_RATES.get(person_count, 0)
        )
    ]
    if failures:
        raise click.ClickException("Targets missed. " + "; ".join(failures))


if __name__ == "__main__":
    main()
