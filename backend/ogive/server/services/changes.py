"""Notifies waiting requests when a resource's jobs change, in this process or, on PostgreSQL, in any."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast

from sqlalchemy.exc import SQLAlchemyError

from ogive.logs import log
from ogive.server.store.database import CHANGES_CHANNEL, Database
from ogive.server.store.errors import is_transient_error

RECONNECT_INTERVAL_SECONDS = 1


class ChangeNotifier:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiters: dict[str, set[asyncio.Event]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self.closed = threading.Event()

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._database.listeners.append(self._notify_waiters)
        if not self._database.is_sqlite:
            threading.Thread(target=self._listen_for_notifications, name="changes", daemon=True).start()

    def close(self) -> None:
        """Wake all waiters, which would otherwise delay the server's shutdown."""
        self.closed.set()
        for resource_id in list(self._waiters):
            self._notify_waiters(resource_id)

    @contextmanager
    def watch_resource(self, resource_id: str) -> Iterator[asyncio.Event]:
        """Yield an event that is set whenever the jobs of `resource_id` change."""
        changed = asyncio.Event()
        self._waiters.setdefault(resource_id, set()).add(changed)
        try:
            yield changed
        finally:
            self._waiters[resource_id].remove(changed)
            if not self._waiters[resource_id]:
                del self._waiters[resource_id]

    def _notify_waiters(self, resource_id: str) -> None:
        if self._loop and resource_id in self._waiters:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._set_events, resource_id)

    def _set_events(self, resource_id: str) -> None:
        for changed in self._waiters.get(resource_id, ()):
            changed.set()

    def _listen_for_notifications(self) -> None:
        import psycopg  # A server on SQLite starts without it.

        while not self.closed.is_set():
            try:
                # The engine's own connection has timeouts and keepalives, so a dead one is detected.
                with self._database.engine.connect() as connection:
                    driver = cast(psycopg.Connection, connection.connection.driver_connection)
                    connection.detach()
                    driver.autocommit = True
                    driver.execute(f"LISTEN {CHANGES_CHANNEL}")
                    while not self.closed.is_set():
                        for notification in driver.notifies(timeout=RECONNECT_INTERVAL_SECONDS):
                            self._notify_waiters(notification.payload)
            except (psycopg.Error, SQLAlchemyError) as error:
                # Waiting requests poll in the meantime.
                if not (isinstance(error, psycopg.OperationalError) or is_transient_error(error)):
                    log("change listener failed", logging.ERROR, error)
            self.closed.wait(RECONNECT_INTERVAL_SECONDS)
