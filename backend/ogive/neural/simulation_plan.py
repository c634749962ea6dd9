"""The number and size of the simulated exams for a design. The limits bound the training time."""

from math import ceil

import numpy as np

from ogive.neural.posterior import PERSON_BLOCK_SIZE
from ogive.neural.simulation import ExamBatch, simulate_exams
from ogive.schemas.neural import Design, Simulated

MAX_SIMULATED_ITEMS = 600
MAX_RESPONSES_PER_EXAM = 250_000
MAX_TRAINING_RESPONSES = 100_000_000
MAX_TEST_RESPONSES = MAX_TRAINING_RESPONSES // 5
# Items over all exams of a set.
TARGET_REFINED_ITEMS, TARGET_PAPER_ITEMS, TARGET_TEST_ITEMS = 80_000, 2_000, 20_000
REFINED_EXAM_COUNT_RANGE = (400, 10_000)
TEST_EXAM_COUNT_RANGE = (80, 1000)
RESPONSE_RATE_FACTOR_RANGE = (0.35, 1.3)  # a varied exam's response rate divided by the design's
VARIED_EXAM_PROPORTION = 0.5
MAX_BATCH_CELLS = 16_000


def plan_training_set(design: Design) -> Simulated:
    item_count = min(design.items, MAX_SIMULATED_ITEMS)
    person_count = min(design.persons, MAX_RESPONSES_PER_EXAM // item_count)
    missing = design.missing
    if item_count < design.items:  # Each person still answers as many items as in the design.
        missing = 1 - (1 - design.missing) * design.items / item_count
    if design.method == "refined":
        target_count = int(np.clip(TARGET_REFINED_ITEMS // item_count, *REFINED_EXAM_COUNT_RANGE))
    else:
        target_count = ceil(TARGET_PAPER_ITEMS / item_count)
    max_count = MAX_TRAINING_RESPONSES // (person_count * item_count)
    exam_count = min(target_count, max_count, design.exams or target_count)
    return Simulated(exams=exam_count, persons=person_count, items=item_count, missing=max(missing, 0))


def plan_test_set(training_plan: Simulated) -> Simulated:
    target_count = int(np.clip(TARGET_TEST_ITEMS // training_plan.items, *TEST_EXAM_COUNT_RANGE))
    max_count = MAX_TEST_RESPONSES // (training_plan.persons * training_plan.items)
    return training_plan.model_copy(update={"exams": min(target_count, max_count)})


def compute_batch_sizes(exam_count: int, person_count: int, item_count: int) -> list[int]:
    """Return the number of exams in each batch."""
    batch_size = max(1, MAX_BATCH_CELLS // (min(person_count, PERSON_BLOCK_SIZE) * item_count))
    return [min(batch_size, exam_count - start) for start in range(0, exam_count, batch_size)]


def simulate_batches(
    plan: Simulated, has_guessing: bool, rng: np.random.Generator, vary_response_rate: bool
) -> list[ExamBatch]:
    """Simulate the exams of `plan`.

    With `vary_response_rate`, some exams have more or fewer missing responses than planned, as real ones do.
    """
    batches = []
    for batch_size in compute_batch_sizes(plan.exams, plan.persons, plan.items):
        is_varied = vary_response_rate & (rng.random(batch_size) < VARIED_EXAM_PROPORTION)
        factors = np.where(is_varied, rng.uniform(*RESPONSE_RATE_FACTOR_RANGE, batch_size), 1)
        missing = np.maximum(1 - (1 - plan.missing) * factors, 0)
        batches.append(simulate_exams(rng, batch_size, plan.persons, plan.items, has_guessing, missing))
    return batches
