"""The neural estimators for Python programs. `ogive` exports these names."""

import logging
from os import PathLike
from typing import Any

from ogive.errors import InputError
from ogive.library.loading import load_matrix
from ogive.neural.estimator import TrainedEstimator
from ogive.pipeline import neural
from ogive.pipeline.neural_comparison import compare_with_bayesian
from ogive.schemas.base import validate_document
from ogive.schemas.neural import Design
from ogive.schemas.neural_estimate import NeuralComparison, NeuralEstimate
from ogive.schemas.progress import ProgressCallback, ignore_progress
from ogive.schemas.reading import Codes, Reading
from ogive.schemas.study import StudyOptions, StudyResult

logger = logging.getLogger("ogive")
load_estimator = TrainedEstimator.load


def train_estimator(
    persons: int, items: int, *, progress: ProgressCallback = ignore_progress, **design: Any
) -> TrainedEstimator:
    """Train a neural estimator on simulated exams.

    Parameters
    ----------
    persons : int
        The number of persons in the exams that it is for, from 10 to 2,000,000.
    items : int
        The number of items, from 3 to 2,000.
    progress : callable, optional
        Called with the name of the current stage and the fraction that is done.
    **design
        `method` ("refined", "classical" or "transformed"), `model` ("2pl", or "3pl" with "refined"),
        `network` ("backprop", or "radial" with the other two methods), `missing` (the proportion of missing
        responses, up to 0.99), `exams` (the maximum number of simulated exams) and `seed`.

    Returns
    -------
    TrainedEstimator
        Its `summary` holds the design and the held-out errors, and `save(path)` writes it to a file.

    Raises
    ------
    InputError
        If an option is unknown, out of range or incompatible with `method`.
    """
    return neural.train_estimator(
        validate_document(Design, {"persons": persons, "items": items, **design}), progress
    )


def neural_estimate(
    data: Any,
    using: TrainedEstimator | str | PathLike[str] | None = None,
    *,
    key: Any = None,
    codes: Codes | None = None,
    reading: Reading | None = None,
    progress: ProgressCallback = ignore_progress,
) -> NeuralEstimate:
    """Estimate item parameters and abilities with a neural estimator.

    Parameters
    ----------
    data : str, path-like, DataFrame or array
        The responses. Only full credit counts as correct.
    using : TrainedEstimator, str or path-like, optional
        An estimator or its file. By default a `refined` 2PL estimator is trained for the size of `data`.
    key : str, path-like, list or dict, optional
        The correct answers: a key file, a list in item order, or a dict by item name.
    codes : {"ratings", "options", "wrong-right", "right-wrong", "marks"}, optional
        What whole numbers in `data` mean, where that is ambiguous.
    reading : Reading, optional
        How to read `data`. Fields that it leaves open are detected.
    progress : callable, optional
        Called with the name of the current stage and the fraction that is done.

    Returns
    -------
    NeuralEstimate
        The means `a`, `b`, `c` (None in the 2PL) and `theta`, in file order; `intervals`, from the `refined`
        method; and `warnings` where `data` is unlike the training exams. The warnings are also logged.

    Raises
    ------
    InputError
        If `data` or `using` cannot be read, or `data` has too few persons or items.
    """
    matrix = load_matrix(data, key, codes, reading)
    if using is None:
        using = neural.get_or_train_estimator(matrix, [], progress)
    estimate = neural.apply_estimator(
        using if isinstance(using, TrainedEstimator) else TrainedEstimator.load(using), matrix
    )
    for warning in estimate.warnings:
        logger.warning("%s", warning)
    return estimate


def neural_comparison(
    data: Any,
    estimate: NeuralEstimate,
    *,
    key: Any = None,
    codes: Codes | None = None,
    reading: Reading | None = None,
    progress: ProgressCallback = ignore_progress,
) -> NeuralComparison:
    """Fit the matching Bayesian model, and compare it with a neural estimate.

    Parameters
    ----------
    data : str, path-like, DataFrame or array
        The responses that `estimate` was computed from.
    estimate : NeuralEstimate
        From `neural_estimate`. The Bayesian model is the 3PL if it has `c`, and otherwise the 2PL.
    key : str, path-like, list or dict, optional
        The correct answers: a key file, a list in item order, or a dict by item name.
    codes : {"ratings", "options", "wrong-right", "right-wrong", "marks"}, optional
        What whole numbers in `data` mean, where that is ambiguous.
    reading : Reading, optional
        How to read `data`. Fields that it leaves open are detected.
    progress : callable, optional
        Called with the name of the current stage and the fraction that is done.

    Returns
    -------
    NeuralComparison
        The Bayesian `items` on the neural scale, and the `agreement` of each parameter.

    Raises
    ------
    InputError
        If `data` cannot be read, or its item names or person count differ from those of `estimate`.
    """
    matrix = load_matrix(data, key, codes, reading)
    if [item.name for item in matrix.items] != estimate.items or len(matrix.ids) != len(estimate.theta):
        raise InputError("This estimate is of another exam.")
    return compare_with_bayesian(estimate, matrix, progress)


def neural_study(
    *, workers: int = 1, progress: ProgressCallback = ignore_progress, **options: Any
) -> StudyResult:
    """Run the simulation study of Liu, Bian, Chen and Yang.

    Parameters
    ----------
    workers : int, default 1
        The number of processes. The result does not depend on it.
    progress : callable, optional
        Called with the name of the current stage and the fraction that is done.
    **options
        `preset` ("paper" or "quick"), `training_items`, `repetitions`, `training_persons`, `test_persons`,
        `test_items`, `radial`, `references`, `least_biserial` and `seed`. The defaults are the paper's.

    Returns
    -------
    StudyResult
        The tables `mab`, `rmse` and `conditions`, and a verdict on each of the paper's `findings`.

    Raises
    ------
    InputError
        If `workers` is less than 1, or an option is unknown or out of range.
    """
    if workers < 1:
        raise InputError("workers: There must be at least one.")
    return neural.run_study(validate_document(StudyOptions, options), workers, progress)
