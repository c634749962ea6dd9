"""Time a group comparison and a link, beside the 2PL fit that they follow."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

import ogive
from ogive.pipeline.fairness import compare_groups
from ogive.pipeline.fitting import fit_model
from ogive.schemas.options import AnalysisOptions
from tests.support.exams import apply_booklet_design
from tests.support.group_exams import ItemBank, build_form_matrix, build_grouped_matrix

# (persons, items, responses per person)
EXAM_SHAPES = [(120, 20, 20), (1000, 30, 30), (6000, 600, 60), (200_000, 50, 50)]
MODEL, THREAD_COUNT = "2pl-logit", 2


def time_call[T](function: Callable[[], T]) -> tuple[T, float]:
    start_time = time.perf_counter()
    return function(), time.perf_counter() - start_time


def measure_exam(person_count: int, item_count: int, response_count: int) -> str:
    rng = np.random.default_rng(person_count)
    bank, shifts = ItemBank.sample_items(item_count, rng), -1.5 * (np.arange(item_count) % 10 == 0)
    scores = {
        name: apply_booklet_design(
            bank.simulate_scores(rng.normal(mean, 1, person_count // 2), rng, shifts * group_index),
            response_count,
            group_index,
        )
        for name, mean, group_index in (("a", 0, 0), ("b", 0.5, 1))
    }
    matrix, options = build_grouped_matrix(scores), AnalysisOptions(group="group")
    record, fit_seconds = time_call(partial(fit_model, matrix, MODEL, options, threads=THREAD_COUNT))
    _, groups_seconds = time_call(
        partial(compare_groups, matrix, {MODEL: record}, MODEL, options, threads=THREAD_COUNT)
    )
    forms = [
        ogive.analyze(build_form_matrix(group_scores, np.arange(item_count)), models=MODEL)
        for group_scores in scores.values()
    ]
    _, link_seconds = time_call(partial(ogive.link, *forms, same_numbers=True))
    return (
        f"{person_count:,} × {item_count}: fit {fit_seconds:.2f} s, "
        f"groups {groups_seconds:.2f} s, link {link_seconds:.2f} s"
    )


if __name__ == "__main__":
    measure_exam(*EXAM_SHAPES[0])  # loads the compiled code
    for shape in EXAM_SHAPES:
        print(measure_exam(*shape), flush=True)
