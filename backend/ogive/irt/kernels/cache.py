"""numba's disk cache, changed so that its damage or absence costs only time."""

import logging
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from pickle import loads
from typing import Any

from numba.core import caching, config
from numba.core.runtime import rtsys

logger = logging.getLogger(__name__)

_CHECKSUM_BYTES = 4
# That module chooses the optimisation passes, and so shapes all machine code.
_PIPELINE_VERSION = zlib.crc32(Path(__file__).with_name("linking.py").read_bytes())


class _CheckedCacheFile(caching.IndexDataCacheFile):
    """Treats a damaged file as a cache miss, so that the next save replaces it.

    The checksum follows the pickle, where numba's own reader ignores it.
    """

    def _dump(self, value: Any) -> bytes:
        payload = super()._dump(value)
        return payload + zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES)

    def _load_data(self, name: str) -> Any:
        content = Path(self._data_path(name)).read_bytes()
        payload, checksum = content[:-_CHECKSUM_BYTES], content[-_CHECKSUM_BYTES:]
        return loads(payload) if payload and zlib.crc32(payload) == int.from_bytes(checksum) else None

    def _load_index(self) -> dict:
        try:
            return super()._load_index()
        except Exception:  # Unpickling arbitrary bytes can raise any exception.
            return {}


class _ReadOnlyLocator(caching.UserProvidedCacheLocator):
    """Reads the cache where numba finds no directory to write to, as on a read-only file system."""

    @classmethod
    def from_function(cls, function: Callable, source_path: str) -> Any:
        locator = cls if config.CACHE_DIR else caching.InTreeCacheLocator  # type: ignore[attr-defined]
        return locator(function, source_path)


class _FunctionImplementation(caching.CompileResultCacheImpl):
    _locator_classes = [*caching.CacheImpl._locator_classes, _ReadOnlyLocator]

    def reduce(self, compile_result: Any) -> tuple:
        """Omit the callees' environments, which only object mode uses and which import their modules."""
        *fields, _ = super().reduce(compile_result)
        return *fields, ()


class _LibraryImplementation(caching.CodeLibraryCacheImpl):
    _locator_classes = _FunctionImplementation._locator_classes
    _filename_prefix: Any = "library"


class _RecoveringCache(caching.Cache):
    def __init__(self, function: Callable) -> None:
        super().__init__(function)
        source_stamp = self._impl.locator.get_source_stamp(), _PIPELINE_VERSION
        self._cache_file = _CheckedCacheFile(self.cache_path, self._impl.filename_base, source_stamp)

    def contains(self, signature: Any, context: Any) -> bool:
        return self._cache_file.load(self._index_key(signature, context.codegen())) is not None

    def load_overload(self, signature: Any, context: Any) -> Any:
        # The base class first imports all of numba's implementations, which only compilation needs.
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compile_result: Any) -> None:
        try:
            super().save_overload(signature, compile_result)
        except OSError as error:
            _warn_once(error.strerror)


class FunctionCache(_RecoveringCache):
    _impl_class: Any = _FunctionImplementation


class LibraryCache(_RecoveringCache):
    _impl_class: Any = _LibraryImplementation


@cache
def _warn_once(reason: str) -> None:
    logger.warning(
        "Compiled code cannot be saved (%s), so the next start compiles it again. "
        "Set NUMBA_CACHE_DIR to a writable directory.",
        reason,
    )
