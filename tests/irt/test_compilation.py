"""The disk cache of compiled code recovers from corruption, and compilation works without it."""

import runpy
from errno import EROFS

import numpy as np
import pytest
from numba import config, njit
from numba.core.caching import _CacheLocator

from ogive.irt.kernels.compilation import is_cached

SIGNATURE = "int64(int64)"
SOURCE = """
from ogive.irt.kernels.compilation import jit

@jit()
def scale(value):
    return {factor} * value
"""


@pytest.fixture
def load_function(tmp_path, monkeypatch):
    """Return a loader that gives a new dispatcher each time, as a new process would."""
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path / "cache"))

    def load(factor=2):
        (tmp_path / "kernel.py").write_text(SOURCE.format(factor=factor))
        return runpy.run_path(str(tmp_path / "kernel.py"), run_name="runpy")["scale"]

    return load


def compile_function(function):
    function.compile(SIGNATURE)
    return function


def zero_middle(content):
    return content[: len(content) // 2] + bytes(64) + content[len(content) // 2 + 64 :]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("corrupt", [lambda _: b"", lambda content: content[:-40], zero_middle])
def test_corrupt_cache_file_is_replaced(load_function, tmp_path, suffix, corrupt):
    compile_function(load_function())
    [path] = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(corrupt(path.read_bytes()))
    assert not is_cached(load_function(), SIGNATURE)
    assert compile_function(load_function())(21) == 42
    assert sum(compile_function(load_function()).stats.cache_hits.values()) == 1


def test_is_cached_follows_source_and_signature(load_function):
    assert not is_cached(load_function(), SIGNATURE)
    compile_function(load_function())
    assert is_cached(load_function(), SIGNATURE)
    assert not is_cached(load_function(), "float64(float64)")
    assert not is_cached(load_function(factor=30), SIGNATURE)


def test_read_only_cache_is_read_and_new_code_still_compiles(load_function, monkeypatch, caplog):
    def refuse_write(_):
        raise OSError(EROFS, "Read-only file system")

    compile_function(load_function())
    # Root ignores file permissions, so the failure is injected where numba tests each directory.
    monkeypatch.setattr(_CacheLocator, "ensure_cache_path", refuse_write)
    assert is_cached(load_function(), SIGNATURE)
    assert load_function(factor=30)(2) == 60
    assert "NUMBA_CACHE_DIR" in caplog.text


CALLER_SOURCE = """
import numpy as np
from ogive.irt.kernels.compilation import jit

@jit()
def fill(size, value):
    if size < 0:
        raise ValueError("size is negative")
    return np.full(size, value)

@jit()
def add_filled(size):
    return fill(size, 2)[0] + fill(size, 3)[0]
"""


def test_callee_compiles_once_and_stays_callable(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "kernels.py").write_text(CALLER_SOURCE)
    module = runpy.run_path(str(tmp_path / "kernels.py"), run_name="runpy")
    assert module["add_filled"](1) == 5
    assert len(module["fill"]._callee.overloads) == 1
    with pytest.raises(ValueError, match="size is negative"):
        module["add_filled"](-1)
    assert module["fill"](2, 7).tolist() == [7, 7]
    # A user's own numba code links the copy of `np.full` for which no machine code was generated.
    assert njit(lambda size: np.full(size, size))(2).tolist() == [2, 2]
