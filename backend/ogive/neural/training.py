"""Trains either kind of estimator on simulated exams."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import logit

from ogive.neural import refined
from ogive.neural.inputs import MIN_BISERIAL, compute_classical_statistics, compute_paper_inputs
from ogive.neural.network_fitting import (
    AdamSettings,
    EpochCallback,
    fit_cdf_network,
    fit_mean_network,
    fit_paper_network,
    fit_radial_network,
)
from ogive.neural.paper import PaperNetworks
from ogive.neural.refined import Approximation, RefinedNetworks
from ogive.neural.simulation import ExamBatch, concatenate_batches
from ogive.neural.simulation_plan import simulate_batches
from ogive.schemas.neural import Design, LossCallback, LossCurve, NetworkKind, NeuralMethod, Simulated
from ogive.schemas.progress import ProgressCallback, ignore_progress

MAX_PAPER_EXAMPLES = 5_000
MAX_REFINED_EXAMPLES = 100_000
MIN_ABILITY_BATCHES = 200
PROGRESS_UPDATES_PER_STAGE = 10

INITIAL_NETWORK = AdamSettings(layer_size=32, epochs_per_rate=2)
CORRECTION_NETWORK = AdamSettings(layer_size=48, epochs_per_rate=2)
ITEM_NETWORK = AdamSettings(layer_size=48, epochs_per_rate=3)
ABILITY_NETWORK = AdamSettings(layer_size=24, epochs_per_rate=1)


class TrainingMonitor:
    """Collects the loss curves, and maps each stage's progress to `start`…`end` of the overall progress."""

    def __init__(
        self, progress: ProgressCallback = ignore_progress, on_loss: LossCallback | None = None
    ) -> None:
        self.progress, self.on_loss = progress, on_loss
        self.loss_curves: list[LossCurve] = []

    def start_network(self, name: str, start: float, end: float) -> EpochCallback:
        """Report that the network `name` starts training, and return the callback for its epochs."""
        stage = f"Training the network for {name}"
        self.progress(stage, start)
        curve_index, epochs, losses = len(self.loss_curves), list[int](), list[float]()

        def record_epoch(epoch: int, loss: float, fraction_done: float) -> None:
            epochs.append(epoch)
            losses.append(loss)
            self.loss_curves[curve_index:] = [LossCurve(network=name, steps=epochs, losses=losses)]
            if self.on_loss:
                self.on_loss(list(self.loss_curves))
            self.progress(stage, start + fraction_done * (end - start))

        return record_epoch

    def track_batches[T](self, stage: str, batches: Sequence[T], start: float, end: float) -> Iterable[T]:
        """Yield `batches`, reporting progress."""
        for index, batch in enumerate(batches):
            if index % max(1, len(batches) // PROGRESS_UPDATES_PER_STAGE) == 0:
                self.progress(stage, start + (end - start) * index / len(batches))
            yield batch


def train_networks(
    design: Design, plan: Simulated, rng: np.random.Generator, monitor: TrainingMonitor
) -> PaperNetworks | RefinedNetworks:
    batches = simulate_batches(
        plan, design.model == "3pl", rng, vary_response_rate=design.method == "refined"
    )
    if design.method == "refined":
        return train_refined_networks(batches, design.seed, monitor)
    return train_paper_networks(batches, design.method, design.network, design.seed, monitor)


def train_paper_networks(
    batches: list[ExamBatch],
    method: NeuralMethod,
    network_kind: NetworkKind,
    seed: int,
    monitor: TrainingMonitor,
    min_biserial: float = MIN_BISERIAL,
) -> PaperNetworks:
    inputs = concatenate_batches(
        [compute_paper_inputs(compute_classical_statistics(b.scores), method, min_biserial) for b in batches]
    )
    targets = concatenate_batches([batch.parameters for batch in batches])
    fit_network = fit_radial_network if network_kind == "radial" else fit_paper_network
    networks = {}
    for index, name in enumerate(inputs):
        x, y = (
            thin_columns(arrays[name].reshape(1, -1), MAX_PAPER_EXAMPLES)[0] for arrays in (inputs, targets)
        )
        on_epoch = monitor.start_network(name, 0.1 + index / 4, 0.35 + index / 4)
        networks[name] = fit_network(x, y, seed + index, on_epoch)
    return PaperNetworks(
        method=method, least_biserial=min_biserial, a=networks["a"], b=networks["b"], theta=networks["theta"]
    )


def train_refined_networks(batches: list[ExamBatch], seed: int, monitor: TrainingMonitor) -> RefinedNetworks:
    """Train the four networks in order, each on its predecessors' outputs for the same exams."""
    item_targets = [stack_item_parameters(batch) for batch in batches]
    indices = range(len(batches))
    stage = "Working out the exams' statistics"
    features = [
        refined.compute_classical_features(compute_classical_statistics(batch.scores))
        for batch in monitor.track_batches(stage, batches, 0.04, 0.08)
    ]
    on_epoch = monitor.start_network("the first guess", 0.08, 0.18)
    x, y = flatten_batches(features), flatten_batches(item_targets)
    initial_network = fit_mean_network(x, y, INITIAL_NETWORK, seed, on_epoch)

    items = [
        refined.approximate_items(
            batches[i].scores, features[i], refined.clip_item_estimates(initial_network(features[i]))
        )
        for i in monitor.track_batches(stage, indices, 0.18, 0.3)
    ]
    on_epoch = monitor.start_network("the correction", 0.3, 0.42)
    x, y = build_examples(items, item_targets)
    correction_network = fit_mean_network(x, y, CORRECTION_NETWORK, seed, on_epoch)

    items = [
        refined.approximate_items(
            batches[i].scores, features[i], refined.correct_items(correction_network, items[i])
        )
        for i in monitor.track_batches(stage, indices, 0.42, 0.54)
    ]
    on_epoch = monitor.start_network("the items", 0.54, 0.8)
    x, y = build_examples(items, item_targets)
    item_network = fit_cdf_network(x, y, ITEM_NETWORK, seed, on_epoch)

    # Persons outnumber items, so a subset of the batches gives enough examples.
    subset = indices[: max(MIN_ABILITY_BATCHES, MAX_REFINED_EXAMPLES // batches[0].parameters["theta"].size)]
    abilities = [
        refined.approximate_abilities(batches[i].scores, refined.compute_item_medians(item_network, items[i]))
        for i in monitor.track_batches(stage, subset, 0.8, 0.83)
    ]
    on_epoch = monitor.start_network("the abilities", 0.83, 0.92)
    x, y = build_examples(abilities, [batches[i].parameters["theta"][None] for i in subset])
    return RefinedNetworks(
        first=initial_network,
        second=correction_network,
        items=item_network,
        abilities=fit_cdf_network(x, y, ABILITY_NETWORK, seed, on_epoch),
        persons=batches[0].scores.shape[1],
    )


def stack_item_parameters(batch: ExamBatch) -> np.ndarray:
    """Return the true ln a, b and, in the 3PL, logit c, as [parameter, exam, item]."""
    logit_c = [logit(batch.parameters["c"])] if "c" in batch.parameters else []
    return np.stack([np.log(batch.parameters["a"]), batch.parameters["b"], *logit_c])


def build_examples(
    approximations: list[Approximation], targets: list[np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Return the network inputs [input, example] and the standardised errors [parameter, example]."""
    errors = [(target - each.value) / each.sd for each, target in zip(approximations, targets, strict=True)]
    return flatten_batches([each.inputs for each in approximations]), flatten_batches(errors)


def flatten_batches(batches: list[np.ndarray]) -> np.ndarray:
    """Concatenate arrays [variable, exam, row] into [variable, example], thinned to the example limit."""
    table = np.concatenate([batch.reshape(len(batch), -1) for batch in batches], 1)
    return thin_columns(table, MAX_REFINED_EXAMPLES)


def thin_columns(table: np.ndarray, max_count: int) -> np.ndarray:
    """Return at most `max_count` evenly spaced columns of `table`."""
    column_count = table.shape[1]
    return table if column_count <= max_count else table[:, np.arange(max_count) * column_count // max_count]
