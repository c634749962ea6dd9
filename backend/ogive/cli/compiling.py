"""Parallel compilation for the first analysis on a computer."""

import signal
from contextlib import suppress

from ogive.gc_tuning import SHORT_PROCESS_THRESHOLD, reduce_gc_frequency
from ogive.pipeline import result
from ogive.pipeline.fitting import compile_graph, is_model_compiled
from ogive.schemas.models import ModelName
from ogive.schemas.progress import ProgressCallback
from ogive.system_limits import get_cpu_limit


def compile_in_parallel(models: list[ModelName], progress: ProgressCallback) -> None:
    """If none of `models` is cached, start a process that compiles what the analysis needs later.

    Nothing waits for it: whatever is not yet in the disk cache when it is needed, this process compiles.
    """
    if not models or any(map(is_model_compiled, models)) or get_cpu_limit() == 1:
        return
    from multiprocessing import get_context

    progress("Compiling the models for this computer, which happens only once", 0)
    get_context("spawn").Process(target=_compile_ahead, args=(models,), daemon=True).start()


def _compile_ahead(models: list[ModelName]) -> None:
    """Compile the graphs, then the checks, while the parent compiles the kernels and samples."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    reduce_gc_frequency(SHORT_PROCESS_THRESHOLD)
    with suppress(Exception):  # the parent meets the same error, and reports it
        for model in models:
            compile_graph(model)
        result.warm_up()
