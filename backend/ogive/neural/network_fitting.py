"""Fits networks with scikit-learn, and exports their weights."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import RidgeCV
from sklearn.neural_network import MLPClassifier, MLPRegressor

from ogive.neural.cdf_network import CdfNetwork
from ogive.neural.network import Activation, Layer, Network, compute_radial_activations
from ogive.neural.simulation import logistic

PAPER_LAYER_SIZES = (10, 7, 3)
PAPER_WEIGHT_DECAY = 0.3
PAPER_ROUND_COUNT, PAPER_ITERATIONS_PER_ROUND = 5, 10

RADIAL_UNIT_COUNT = 10
RADIAL_INPUT_QUANTILES = (0.01, 0.99)
MIN_RADIAL_WIDTH = 0.05
RIDGE_PENALTIES = np.logspace(-2, 2, 9)

ADAM_LEARNING_RATES = (5e-3, 3e-3, 1.5e-3, 5e-4, 1e-4)
ADAM_WEIGHT_DECAY = 0.01
ADAM_INPUT_QUANTILES = (0.0002, 0.9998)
TARGET_BATCHES_PER_EPOCH = 200
BATCH_SIZE_RANGE = (32, 512)

CUT_LEVELS = logistic(np.linspace(-4.9, 4.9, 15))
MIN_SCALING_SD = 1e-4  # a column with a smaller SD is only centred

type EpochCallback = Callable[[int, float, float], None]
"""Receives the epoch count, the loss, and the fraction of this network's training that is done."""


class AdamSettings(NamedTuple):
    layer_size: int
    epochs_per_rate: int


class Scaling(NamedTuple):
    mean: np.ndarray
    sd: np.ndarray


def ignore_epoch(epoch: int, loss: float, fraction_done: float) -> None:
    """Do nothing: the default `EpochCallback`."""


def fit_paper_network(
    x: np.ndarray, y: np.ndarray, seed: int, on_epoch: EpochCallback = ignore_epoch
) -> Network:
    """Fit a 10-7-3-1 tanh network. L-BFGS runs in rounds, as scikit-learn reports only its final loss."""
    model = MLPRegressor(
        hidden_layer_sizes=PAPER_LAYER_SIZES,
        activation="tanh",
        solver="lbfgs",
        alpha=PAPER_WEIGHT_DECAY,
        max_iter=PAPER_ITERATIONS_PER_ROUND,
        tol=0,
        warm_start=True,
        random_state=seed,
    )
    inputs, input_scaling = standardise_columns(x[:, None])
    targets, output_scaling = standardise_columns(y[:, None])
    for round_number in range(1, PAPER_ROUND_COUNT + 1):
        fit_fixed_iterations(model, inputs.astype(float), targets[:, 0].astype(float))
        on_epoch(round_number * PAPER_ITERATIONS_PER_ROUND, model.loss_, round_number / PAPER_ROUND_COUNT)
    return export_network("tanh", model.coefs_, model.intercepts_, input_scaling, output_scaling)


def fit_radial_network(
    x: np.ndarray, y: np.ndarray, seed: int, on_epoch: EpochCallback = ignore_epoch
) -> Network:
    """Fit Gaussian units centred at quantiles of `x`, with widths of twice the spacing of the centres."""
    lower, upper = np.quantile(x, RADIAL_INPUT_QUANTILES)
    inputs, input_scaling = standardise_columns(x.clip(lower, upper)[:, None])
    targets, output_scaling = standardise_columns(y[:, None])
    centres = np.unique(np.quantile(inputs, np.linspace(0, 1, RADIAL_UNIT_COUNT)))
    widths = np.maximum(2 * np.gradient(centres), MIN_RADIAL_WIDTH) if len(centres) > 1 else np.ones(1)
    activations = compute_radial_activations(((inputs - centres) / widths).T).T
    model = RidgeCV(alphas=RIDGE_PENALTIES).fit(activations, targets[:, 0])
    on_epoch(1, float(np.mean((model.predict(activations) - targets[:, 0]) ** 2) / 2), 1)
    weights, biases = [1 / widths[None], model.coef_[:, None]], [-centres / widths, model.intercept_[None]]
    return export_network("gaussian", weights, biases, input_scaling, output_scaling, ([lower], [upper]))


def fit_mean_network(
    x: np.ndarray, y: np.ndarray, settings: AdamSettings, seed: int, on_epoch: EpochCallback
) -> Network:
    """Fit the conditional mean of `y` [output, row] given `x` [input, row]."""
    return fit_relu_network(MLPRegressor, x, y.T.astype(np.float32), settings, seed, on_epoch)


def fit_cdf_network(
    x: np.ndarray, y: np.ndarray, settings: AdamSettings, seed: int, on_epoch: EpochCallback
) -> CdfNetwork:
    """Fit the conditional CDF of `y` [parameter, row] given `x` [input, row]: one binary output per cut."""
    cuts = np.quantile(y, CUT_LEVELS, axis=1).T
    is_below = (y[:, None] <= cuts[..., None]).reshape(cuts.size, -1)
    bin_starts = np.rint(CUT_LEVELS * y.shape[1]).astype(int)
    centres = [[float(part.mean()) for part in np.split(np.sort(values), bin_starts)] for values in y]
    network = fit_relu_network(MLPClassifier, x, np.ascontiguousarray(is_below.T), settings, seed, on_epoch)
    return CdfNetwork(network=network, cuts=cuts.tolist(), centres=centres)


def fit_relu_network(
    model_class: type,
    x: np.ndarray,
    targets: np.ndarray,
    settings: AdamSettings,
    seed: int,
    on_epoch: EpochCallback,
) -> Network:
    """Fit two hidden ReLU layers with Adam, at each of `ADAM_LEARNING_RATES` in turn."""
    layer_size, epochs_per_rate = settings
    lower, upper = np.quantile(x, ADAM_INPUT_QUANTILES, axis=1)
    inputs, input_scaling = standardise_columns(np.clip(x.T, lower, upper).astype(np.float32, order="C"))
    model = model_class(
        hidden_layer_sizes=(layer_size, layer_size),
        alpha=ADAM_WEIGHT_DECAY,
        batch_size=int(np.clip(len(inputs) // TARGET_BATCHES_PER_EPOCH, *BATCH_SIZE_RANGE)),
        max_iter=epochs_per_rate,
        n_iter_no_change=epochs_per_rate * len(ADAM_LEARNING_RATES),
        warm_start=True,
        random_state=np.random.RandomState(seed),
    )
    for stage, learning_rate in enumerate(ADAM_LEARNING_RATES, 1):
        fit_fixed_iterations(model.set_params(learning_rate_init=learning_rate), inputs, targets)
        for epoch in range((stage - 1) * epochs_per_rate, stage * epochs_per_rate):
            on_epoch(epoch + 1, float(model.loss_curve_[epoch]), stage / len(ADAM_LEARNING_RATES))
    input_range = lower.tolist(), upper.tolist()
    return export_network("relu", model.coefs_, model.intercepts_, input_scaling, input_range=input_range)


def fit_fixed_iterations(
    model: MLPRegressor | MLPClassifier, inputs: np.ndarray, targets: np.ndarray
) -> None:
    """Fit `model` without `ConvergenceWarning`, because stopping at `max_iter` is intended."""
    with (
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        config_context(assume_finite=True, skip_parameter_validation=True),
    ):
        model.fit(inputs, targets)


def standardise_columns(values: np.ndarray) -> tuple[np.ndarray, Scaling]:
    mean, sd = values.mean(0, float), values.std(0, float)
    sd = np.where(sd > MIN_SCALING_SD, sd, 1)
    return ((values - mean) / sd).astype(values.dtype), Scaling(mean, sd)


def export_network(
    activation: Activation,
    weights: list[np.ndarray],
    biases: list[np.ndarray],
    input_scaling: Scaling,
    output_scaling: Scaling | None = None,
    input_range: tuple[list[float], list[float]] | None = None,
) -> Network:
    """Return a network with `input_scaling` folded into its first layer and `output_scaling` its last."""
    weights, biases = list(weights), list(biases)
    weights[0] = weights[0] / input_scaling.sd[:, None]
    biases[0] = biases[0] - input_scaling.mean @ weights[0]
    if output_scaling:
        weights[-1] = weights[-1] * output_scaling.sd
        biases[-1] = biases[-1] * output_scaling.sd + output_scaling.mean
    layers = [Layer(weights=w.tolist(), biases=b.tolist()) for w, b in zip(weights, biases, strict=True)]
    return Network(activation=activation, layers=layers, input_range=input_range)
