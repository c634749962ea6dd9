"""The paper's simulation study, in independent parts that can run in any process and order.

Every repetition draws a new training exam, new initial weights and a new test exam, which all methods share.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ogive.neural.accuracy import compute_mab, compute_rmse, estimate_exams
from ogive.neural.bayes_risk import compute_bayes_estimates
from ogive.neural.inputs import compute_classical_statistics
from ogive.neural.simulation import ExamBatch, ParameterArrays, concatenate_batches, simulate_exams
from ogive.neural.simulation_plan import plan_training_set
from ogive.neural.study_tables import PAPER_METHODS, PREFERRED_METHODS, get_series_name
from ogive.neural.training import TrainingMonitor, train_networks, train_paper_networks
from ogive.schemas.neural import Design
from ogive.schemas.progress import ProgressCallback, ignore_progress
from ogive.schemas.study import Repetitions, Series, StudyOptions, StudyPart

BAYES_RISK_ITERATIONS = 4000  # with fewer, Monte Carlo error lets `refined` beat the Bayes estimates
TEST_STREAM, TRAINING_STREAM, BAYES_RISK_STREAM, REFINED_STREAM = range(4)
TRAINING_PROGRESS_FRACTION = 0.7
TRAINING_EXAMS_PER_TEST_EXAM = 15
TRAINING_EXAM_COUNT_RANGE = (500, 20_000)


def run_part(
    options: StudyOptions, part_index: int, progress: ProgressCallback = ignore_progress
) -> StudyPart:
    """Run the part of the study that `options.parts[part_index]` names."""
    if options.references and part_index == 0:
        return StudyPart(rows=list(evaluate_refined_method(options, progress)))
    training_item_count = options.training_items[part_index - options.references]
    return StudyPart(rows=list(run_condition(options, training_item_count, progress)))


def create_rng(options: StudyOptions, stream: int, training_item_count: int = 0) -> np.random.Generator:
    return np.random.default_rng([options.seed, stream, training_item_count])


def simulate_test_exams(options: StudyOptions, training_item_count: int) -> ExamBatch:
    rng = create_rng(options, TEST_STREAM, training_item_count)
    return simulate_exams(rng, options.repetitions, options.test_persons, options.test_items)


def run_condition(
    options: StudyOptions, training_item_count: int, progress: ProgressCallback
) -> Iterator[Repetitions]:
    """Yield the errors of the paper's methods and, with `options.references`, of the Bayes estimates."""
    test_exams = simulate_test_exams(options, training_item_count)
    rng = create_rng(options, TRAINING_STREAM, training_item_count)
    means_by_series: dict[Series, list[ParameterArrays]] = {}
    for repetition, scores in enumerate(test_exams.scores[:, None]):
        fraction_done = TRAINING_PROGRESS_FRACTION * repetition / options.repetitions
        progress(f"Training on {training_item_count} items", fraction_done)
        training_exams = [simulate_exams(rng, 1, options.training_persons, training_item_count)]
        seed = int(rng.integers(2**30))
        statistics = compute_classical_statistics(scores)
        for network_kind, method in product(options.networks, PAPER_METHODS):
            networks = train_paper_networks(
                training_exams, method, network_kind, seed, TrainingMonitor(), options.least_biserial
            )
            estimates = networks.estimate_parameters(scores, statistics)
            means = {name: estimate.mean for name, estimate in estimates.items()}
            means_by_series.setdefault(get_series_name(method, network_kind), []).append(means)
    for series, batches in means_by_series.items():
        means = concatenate_batches(batches)
        yield from measure_errors(training_item_count, series, test_exams, means, means)
    if options.references:
        progress("Sampling the posterior for the floor", TRAINING_PROGRESS_FRACTION)
        rng = create_rng(options, BAYES_RISK_STREAM, training_item_count)
        means, medians = compute_bayes_estimates(test_exams.scores, False, BAYES_RISK_ITERATIONS, rng)
        yield from measure_errors(training_item_count, "floor", test_exams, means, medians)


def evaluate_refined_method(options: StudyOptions, progress: ProgressCallback) -> Iterator[Repetitions]:
    """Train one estimator at the size of the test exams, and yield its errors in every condition."""
    test_exam_count = len(options.training_items) * options.repetitions
    exam_count = int(np.clip(TRAINING_EXAMS_PER_TEST_EXAM * test_exam_count, *TRAINING_EXAM_COUNT_RANGE))
    design = Design(
        persons=options.test_persons, items=options.test_items, exams=exam_count, seed=options.seed
    )
    rng = create_rng(options, REFINED_STREAM)
    networks = train_networks(design, plan_training_set(design), rng, TrainingMonitor(progress))
    for training_item_count in options.training_items:
        test_exams = simulate_test_exams(options, training_item_count)
        estimates = estimate_exams(networks, test_exams.scores)
        means = {name: estimate.mean for name, estimate in estimates.items()}
        medians = {name: estimate.median for name, estimate in estimates.items()}
        yield from measure_errors(training_item_count, "refined", test_exams, means, medians)


def measure_errors(
    training_item_count: int,
    series: Series,
    test_exams: ExamBatch,
    means: ParameterArrays,
    medians: ParameterArrays,
) -> Iterator[Repetitions]:
    """Yield each parameter's MAB of `medians` and RMSE of `means`, per test exam."""
    for name in PREFERRED_METHODS:
        yield Repetitions(
            training_items=training_item_count,
            series=series,
            parameter=name,
            mab=compute_mab(medians[name], test_exams.parameters[name], 1).tolist(),
            rmse=compute_rmse(means[name], test_exams.parameters[name], 1).tolist(),
        )
