"""Entry points to the neural estimators, for the command line, Python and the workers.

Training imports are local to their functions, so that applying an estimator loads no scikit-learn.
"""

from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController, threadpool_limits

from ogive.data.matrix import MISSING, ResponseMatrix
from ogive.errors import InputError
from ogive.findings.neural import PARTIAL_CREDIT_WARNING, describe_distribution_shift
from ogive.neural.accuracy import compute_pooled_errors, estimate_exams
from ogive.neural.distribution_shift import FeatureRanges, compute_exam_features, detect_distribution_shift
from ogive.neural.estimator import TrainedEstimator
from ogive.neural.inputs import compute_classical_statistics
from ogive.neural.refined import RefinedNetworks
from ogive.neural.simulation import concatenate_batches
from ogive.neural.simulation_plan import plan_test_set, plan_training_set, simulate_batches
from ogive.schemas.neural import (
    Design,
    EstimatorSummary,
    LossCallback,
    ParameterName,
    Recipe,
    check_neural_item_count,
)
from ogive.schemas.neural_estimate import NeuralEstimate, Spread
from ogive.schemas.progress import ProgressCallback, ignore_progress
from ogive.schemas.study import StudyOptions, StudyPart, StudyResult

ESTIMATE_DECIMALS = 6


def train_estimator(
    design: Design, progress: ProgressCallback = ignore_progress, on_loss: LossCallback | None = None
) -> TrainedEstimator:
    """Train an estimator for `design`, and measure its error on held-out simulated exams."""
    from ogive.neural.training import TrainingMonitor, train_networks

    training_plan, monitor = plan_training_set(design), TrainingMonitor(progress, on_loss)
    test_plan = plan_test_set(training_plan)
    training_rng, test_rng = np.random.default_rng(design.seed).spawn(2)
    with threadpool_limits(1):  # the products are small, and the weights must not depend on the core count
        progress("Simulating exams", 0)
        networks = train_networks(design, training_plan, training_rng, monitor)
        progress("Testing on new simulated exams", 0.92)
        test_batches = simulate_batches(test_plan, design.model == "3pl", test_rng, vary_response_rate=False)
        estimates = estimate_exams(networks, np.concatenate([batch.scores for batch in test_batches]))
        features = [compute_exam_features(compute_classical_statistics(b.scores)) for b in test_batches]
        feature_ranges = FeatureRanges.from_features(concatenate_batches(features))
    true_values = concatenate_batches([batch.parameters for batch in test_batches])
    summary = EstimatorSummary(
        design=design,
        trained_on=training_plan,
        tested_on=test_plan,
        errors={name: compute_pooled_errors(values, true_values[name]) for name, values in estimates.items()},
        loss_curves=monitor.loss_curves,
    )
    return TrainedEstimator(summary=summary, usual=feature_ranges, networks=networks)


def get_or_train_estimator(
    matrix: ResponseMatrix, estimators: list[TrainedEstimator], progress: ProgressCallback
) -> TrainedEstimator:
    """Return a `refined` estimator for `matrix` from `estimators`, appending a new one if needed."""
    design = Design.from_scores(Recipe(), matrix.scores)
    for estimator in estimators:
        if estimator.summary.design.is_reusable_for(design):
            return estimator
    estimators.append(train_estimator(design, progress))
    return estimators[-1]


@cache
def _get_thread_pool_controller() -> ThreadpoolController:
    """Return a cached controller, because scanning the loaded libraries takes longer than an estimate."""
    return ThreadpoolController()


def apply_estimator(estimator: TrainedEstimator, matrix: ResponseMatrix) -> NeuralEstimate:
    """Estimate the parameters of `matrix`. Persons and items without any response get None."""
    scores = matrix.dichotomize_scores()
    is_answered = scores != MISSING
    person_mask, item_mask = is_answered.any(1), is_answered.any(0)
    if person_mask.sum() < 2 or item_mask.sum() < 2:
        raise InputError("A neural estimate needs answers from at least two students to two questions.")
    check_neural_item_count(int(item_mask.sum()))
    scores = (
        scores[None] if person_mask.all() and item_mask.all() else scores[person_mask][:, item_mask][None]
    )
    with _get_thread_pool_controller().limit(limits=1):
        statistics = compute_classical_statistics(scores)
        estimates = estimator.networks.estimate_parameters(scores, statistics)

    item_names = [item.name for item in matrix.items]
    answered_item_names = [item_names[index] for index in np.flatnonzero(item_mask)]
    shift = detect_distribution_shift(estimator.summary, estimator.usual, statistics)
    warnings = describe_distribution_shift(shift, estimator.summary, answered_item_names)
    if matrix.has_partial_credit:
        warnings.append(PARTIAL_CREDIT_WARNING)

    def get_values(name: ParameterName, field: str) -> list[float | None]:
        mask = person_mask if name == "theta" else item_mask
        return _scatter_values(getattr(estimates[name], field)[0], mask)

    return NeuralEstimate(
        method=estimator.summary.design.method,
        items=item_names,
        a=get_values("a", "mean"),
        b=get_values("b", "mean"),
        c=get_values("c", "mean") if "c" in estimates else None,
        theta=get_values("theta", "mean"),
        intervals={
            name: Spread(**{field: get_values(name, field) for field in Spread.model_fields})
            for name in estimates
        }
        if isinstance(estimator.networks, RefinedNetworks)
        else None,
        warnings=warnings,
    )


def _scatter_values(values: np.ndarray, mask: np.ndarray) -> list[float | None]:
    """Return the rounded `values` where `mask` is true, and None elsewhere."""
    values = values.astype(float).round(ESTIMATE_DECIMALS)
    if mask.all():
        return values.tolist()
    padded = np.full(len(mask), None)
    padded[mask] = values
    return padded.tolist()


def run_study_part(
    options: StudyOptions, part_index: int, progress: ProgressCallback = ignore_progress
) -> StudyPart:
    """Run one of `options.parts` on a single thread."""
    from ogive.neural.study import run_part

    with threadpool_limits(1):
        return run_part(options, part_index, progress)


def build_study_result(options: StudyOptions, parts: list[StudyPart]) -> StudyResult:
    """Aggregate the finished `parts`, in any order, into the study's tables."""
    from ogive.neural.study_tables import summarise_study

    return summarise_study(options, parts)


def run_study(
    options: StudyOptions, worker_count: int | None, progress: ProgressCallback = ignore_progress
) -> StudyResult:
    """Run every part. The result does not depend on `worker_count`; None means one worker per core."""
    from joblib import Parallel, delayed

    pool = Parallel(worker_count or -1, return_as="generator_unordered", batch_size=1)
    parts: list[StudyPart] = []
    part_count = len(options.parts)
    progress(f"Running {part_count} parts", 0)
    for part in pool(delayed(run_study_part)(options, index) for index in range(part_count)):
        parts.append(part)
        progress(f"Finished {len(parts)} of {part_count} parts", len(parts) / part_count)
    return build_study_result(options, parts)
