"""Effective draws per CPU-second of one tool on one exam. Measured in worker processes."""

import os
import time
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import Queue, get_context
from typing import NamedTuple

import numpy as np
from arviz_stats.base import array_stats

from ogive.schemas.models import MODELS, ModelName

OGIVE_SEED_COUNT = 5


class SamplingTask(NamedTuple):
    tool: str  # "numpyro", "pymc", or one of Ogive's prior sets
    model: ModelName
    scores: np.ndarray
    draw_count: int
    seed: int


class SamplingRate(NamedTuple):
    ess: float
    seconds: float
    summary_seconds: float = 0
    lpml_mcse: float = 0

    @property
    def ess_per_second(self) -> float:
        return self.ess / self.seconds


def compute_min_ess(draws: Mapping[str, np.ndarray]) -> float:
    """Return the minimum bulk or tail ESS over the parameters, computed by ArviZ for every tool."""
    values = np.concatenate([array.reshape(*array.shape[:2], -1) for array in draws.values()], axis=2)
    values = np.moveaxis(values, 2, 0).astype(float)
    values = values[values.std(axis=(1, 2)) > 0]
    tail_ess = array_stats.ess(values, method="tail", prob=(0.05, 0.95))
    return min(array_stats.ess(values, method="bulk").min(), tail_ess.min())


def measure_rate(task: SamplingTask) -> SamplingRate:
    if task.tool in ("numpyro", "pymc"):
        peer = import_module(f"benchmarks.peers.with_{task.tool}")
        draws, seconds = peer.sample_posterior(MODELS[task.model], task.scores, task.draw_count, task.seed)
        return SamplingRate(compute_min_ess(draws), seconds)

    from ogive.data.matrix import ResponseMatrix
    from ogive.pipeline.fitting import fit_model, warm_up
    from ogive.schemas.options import AnalysisOptions

    warm_up(task.model)
    rates = []
    for seed in range(task.seed, task.seed + OGIVE_SEED_COUNT):
        options = AnalysisOptions(priors=task.tool, seed=seed)
        record = fit_model(ResponseMatrix.from_scores(task.scores), task.model, options)
        fit = record.fit
        if not fit.convergence.converged:
            raise RuntimeError(f"{task.model} did not converge with seed {seed}.")
        ess = compute_min_ess(record.draws)
        rates.append(SamplingRate(ess, fit.cpu_seconds, fit.summary_cpu_seconds, fit.criteria.lpml_mcse))
    return SamplingRate(*np.mean(rates, axis=0))


def measure_rates_in_parallel(tasks: list[SamplingTask]) -> tuple[list[SamplingRate], float]:
    """Return the tasks' rates and the total wall time.

    Each process is pinned to one core, since spinning library threads would count as CPU time.
    """
    context, cores = get_context("spawn"), sorted(os.sched_getaffinity(0))
    free_cores = context.Queue()
    for core in cores:
        free_cores.put(core)
    start_time = time.perf_counter()
    with ProcessPoolExecutor(len(cores), context, _pin_to_core, (free_cores,)) as pool:
        return list(pool.map(measure_rate, tasks)), time.perf_counter() - start_time


def _pin_to_core(free_cores: Queue) -> None:
    os.sched_setaffinity(0, {free_cores.get()})
