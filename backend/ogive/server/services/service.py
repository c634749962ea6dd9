"""The state that all requests of a web server share."""

import threading
from collections.abc import Callable
from typing import Any, Protocol, Self
from weakref import WeakValueDictionary

from cachetools import LRUCache
from pydantic import BaseModel

from ogive.server.jobs.queue import JobQueue
from ogive.server.services.changes import ChangeNotifier
from ogive.server.store.accounts import has_accounts
from ogive.server.store.blobs import read_blob
from ogive.server.store.database import Database
from ogive.server.store.resources import Resource, get_owned_resource
from ogive.settings import Settings

MAX_CACHE_BYTES = 512 << 20
PARSED_BYTES_PER_JSON_BYTE = 8

type CacheKey = tuple[str, ...]


class Decodable(Protocol):
    @classmethod
    def from_bytes(cls, content: bytes) -> Self: ...


class Service:
    """The settings, database, job queue, change notifier and cache of decoded blobs."""

    def __init__(self, settings: Settings, database: Database, accounts_enabled: bool) -> None:
        self.settings = settings
        self.database = database
        self.accounts_enabled = accounts_enabled
        self.queue = JobQueue(settings, database)
        self.notifier = ChangeNotifier(database)
        # (resource ID, name, …) -> (value, estimated size in bytes)
        self._cache: LRUCache[CacheKey, tuple[Any, int]] = LRUCache(MAX_CACHE_BYTES, lambda entry: entry[1])
        self._cache_lock = threading.Lock()
        self._build_locks: WeakValueDictionary[CacheKey, threading.Lock] = WeakValueDictionary()

    def refresh_accounts_enabled(self) -> bool:
        """Update and return `accounts_enabled`. The command line can create the first account at any time."""
        with self.database.read() as session:
            self.accounts_enabled |= has_accounts(session)
        return self.accounts_enabled

    def load_document[D: BaseModel](self, document_type: type[D], resource_id: str, blob_name: str) -> D:
        """Return a parsed JSON blob, without checking ownership. Call it outside any transaction."""
        return self._load_blob(
            resource_id, blob_name, document_type.model_validate_json, PARSED_BYTES_PER_JSON_BYTE
        )

    def load_arrays[A: Decodable](self, arrays_type: type[A], resource_id: str, blob_name: str) -> A:
        """Return a decoded npz blob, without checking ownership. Call it outside any transaction."""
        return self._load_blob(resource_id, blob_name, arrays_type.from_bytes, size_factor=1)

    def delete_resource(self, resource_id: str) -> None:
        """Cancel a resource's jobs, and delete it with its descendants."""
        self.queue.delete(resource_id)
        self.purge_deleted_data()

    def purge_deleted_data(self) -> None:
        """Remove what remains of deleted rows from the database's files and from the cache."""
        self.database.truncate_write_ahead_log()
        with self._cache_lock:
            self._cache.clear()

    def get_or_build[T](self, key: CacheKey, build: Callable[[], tuple[T, int]]) -> T:
        """Return the cached value of `key`. Otherwise call `build`, which returns it with its size in bytes.

        Concurrent callers wait for one call. The value must depend only on immutable data, such as blobs.
        """
        with self._cache_lock:
            build_lock = self._build_locks.setdefault(key, threading.Lock())
        with build_lock:
            with self._cache_lock:
                if entry := self._cache.get(key):
                    return entry[0]
            value, size = build()
            if size <= MAX_CACHE_BYTES:
                with self._cache_lock:
                    self._cache[key] = value, size
            return value

    def _load_blob[T](
        self, resource_id: str, blob_name: str, decode: Callable[[bytes], T], size_factor: int
    ) -> T:
        def read_and_decode() -> tuple[T, int]:
            with self.database.read() as session:
                content = read_blob(session, resource_id, blob_name)
            return decode(content), size_factor * len(content)

        return self.get_or_build((resource_id, blob_name), read_and_decode)

    def require_owned_resource[R: Resource](self, table: type[R], resource_id: str, owner_id: str) -> R:
        """Return the row, or raise `NotFound` if it does not exist or has another owner."""
        with self.database.read() as session:
            return get_owned_resource(session, table, resource_id, owner_id)
