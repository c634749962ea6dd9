"""Ahead-of-time compilation. Processes divide the units by file locks, and share numba's disk cache."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from importlib import import_module

import platformdirs
from filelock import FileLock, Timeout

from ogive.logs import log
from ogive.pipeline import fitting, result
from ogive.schemas.models import MODELS, ModelName, list_default_models
from ogive.schemas.progress import ProgressCallback
from ogive.tasks.run import WARM_UP_STAGE, lower_cpu_priority

type CompilationUnits = dict[str, Callable[[], None]]
"""A function that compiles a unit or loads it from the cache, by the name of the unit's lock."""

POLL_INTERVAL_SECONDS = 0.05
BACKGROUND_NICENESS = 19
MAX_WAIT_SECONDS = 90
"""How long a job waits for another process, which may be hung, to compile its model."""

_finished_units: set[str] = set()


def compile_default_models() -> Iterator[bool]:
    """Compile the default models, yielding after each step so that a job can interrupt."""
    yield from _compile_stepwise(_list_units(list_default_models(False)))
    import_module("ogive.tasks.derived")


def compile_other_models() -> Iterator[bool]:
    """Compile the partial-credit, Gibbs and multi-group code, in a low-priority process that runs no jobs."""
    lower_cpu_priority(BACKGROUND_NICENESS)
    yield from _compile_stepwise(_list_units(list_default_models(True)) | _list_gibbs_units())
    for partial_credit in (False, True):
        yield from _compile_stepwise(_list_units(list_default_models(partial_credit), has_groups=True))


def compile_all_models() -> None:
    """Compile every model, for building an image. A failure raises."""
    units = _list_units(MODELS) | _list_units(MODELS, has_groups=True) | _list_gibbs_units()
    for compile_or_load in units.values():
        compile_or_load()


def ensure_compiled(
    model: ModelName, analysis_models: list[ModelName], has_groups: bool, progress: ProgressCallback
) -> None:
    """Compile pending units of `analysis_models` that no other process has locked.

    Return when none is left, or when the rest are locked and `model` is ready or the wait timed out.
    """
    units, deadline = _list_units(analysis_models, has_groups), time.monotonic() + MAX_WAIT_SECONDS
    while analysis_models and units.keys() - _finished_units:
        progress(WARM_UP_STAGE, 0)
        if not _compile_next_unit(units):
            if fitting.get_graph_key(model, has_groups) in _finished_units or time.monotonic() > deadline:
                return
            time.sleep(POLL_INTERVAL_SECONDS)


def _list_units(models: Iterable[ModelName], has_groups: bool = False) -> CompilationUnits:
    """Return the units of `models`. The result's comes second, as the first model compiles the kernels."""
    graphs: CompilationUnits = {}
    for model in models:
        graphs.setdefault(
            fitting.get_graph_key(model, has_groups), partial(fitting.warm_up, model, has_groups)
        )
    units = list(graphs.items())
    return dict([*units[:1], ("conclusion", result.warm_up), *units[1:]])


def _list_gibbs_units() -> CompilationUnits:
    """The Gibbs kernels of polytomous items depend on the category count, so they compile at first use."""
    return {
        f"gibbs_{model}": partial(fitting.warm_up, model, with_gibbs=True)
        for model in list_default_models(False)
    }


def _compile_stepwise(units: CompilationUnits) -> Iterator[bool]:
    while units.keys() - _finished_units:
        if not _compile_next_unit(units):
            time.sleep(POLL_INTERVAL_SECONDS)
        yield True


def _compile_next_unit(units: CompilationUnits) -> bool:
    """Compile one pending unit. Return False if other processes have locked all of them."""
    for name, compile_or_load in units.items():
        if name not in _finished_units and (lock := _try_lock(name)):
            try:
                with lock:
                    compile_or_load()
            except Exception as error:
                # The job that needs this unit fails too, and reports that to its user.
                log("warm-up failed", logging.ERROR, error, unit=name)
            _finished_units.add(name)
            return True
    return False


def _try_lock(name: str) -> AbstractContextManager | None:
    """Return the acquired lock of a unit, or None if another process holds it."""
    try:
        return FileLock(platformdirs.user_cache_path("ogive", appauthor=False) / f"{name}.lock").acquire(0)
    except Timeout:
        return None
    except OSError:  # The lock only prevents duplicate work.
        return nullcontext()
