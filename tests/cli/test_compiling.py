import multiprocessing

import pytest

from ogive.cli import compiling
from ogive.schemas.progress import ignore_progress
from tests.support.stack import wait_until


@pytest.fixture
def start_compilation(monkeypatch, tmp_path):
    """Return a function that calls `compile_in_parallel`, and returns the processes that it started."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    earlier_processes = set(multiprocessing.active_children())

    def start(models, is_compiled, cpu_count):
        monkeypatch.setattr(compiling, "is_model_compiled", lambda model: is_compiled)
        monkeypatch.setattr(compiling, "get_cpu_limit", lambda: cpu_count)
        compiling.compile_in_parallel(models, ignore_progress)
        return set(multiprocessing.active_children()) - earlier_processes

    yield start
    for process in set(multiprocessing.active_children()) - earlier_processes:
        process.kill()
        process.join()


@pytest.mark.slow
def test_second_process_caches_the_graph(start_compilation, tmp_path):
    assert len(start_compilation(["1pl-logit"], is_compiled=False, cpu_count=2)) == 1
    wait_until(lambda: list(tmp_path.rglob("library-*fixed_two_parameter*.nbc")))
    assert not list(tmp_path.rglob("*accumulate_draws*.nbc"))  # the parent compiles the kernels


@pytest.mark.parametrize(
    ("models", "is_compiled", "cpu_count"), [(["rasch"], True, 2), (["rasch"], False, 1), ([], False, 2)]
)
def test_no_process_starts_where_it_would_not_help(start_compilation, models, is_compiled, cpu_count):
    assert not start_compilation(models, is_compiled, cpu_count)
