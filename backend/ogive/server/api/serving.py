"""Runs the web server, with an embedded worker unless a broker is configured."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable
from types import FrameType

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from ogive.errors import InputError
from ogive.logs import configure_logging, log
from ogive.server.api.app import create_app
from ogive.server.api.peer import Peer
from ogive.server.api.security import SecurityMiddleware, is_loopback
from ogive.server.jobs.worker import Worker
from ogive.server.services.service import Service
from ogive.server.store.accounts import FIRST_USER_ID, has_accounts
from ogive.server.store.database import AdvisoryLock, Database
from ogive.server.store.migrate import migrate
from ogive.server.store.users import create_password_link
from ogive.settings import Settings

SHUTDOWN_TIMEOUT_SECONDS = 2


class _HttpProtocol(H11Protocol):
    """Gives all requests of a connection the same `request.state.peer`, so that it is inspected once."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app_state = self.app_state | {"peer": Peer(self.client, self.server)}


class _Server(uvicorn.Server):
    def __init__(self, service: Service, on_ready: Callable[[], None]) -> None:
        app = SecurityMiddleware(create_app(service), service)
        config = uvicorn.Config(
            app,
            http=_HttpProtocol,
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=SHUTDOWN_TIMEOUT_SECONDS,
        )
        super().__init__(config)
        self._service, self._on_ready = service, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._service.notifier.close()
        super().handle_exit(sig, frame)


def serve(settings: Settings, host: str, port: int, echo: Callable[[str], None]) -> None:
    """Migrate the database and serve until SIGINT or SIGTERM. `echo` receives the start-up message."""
    listener = _create_listener(host, port)
    bound_host, port = listener.getsockname()[:2]
    database = Database.open(settings)
    migrate(database)
    with database.read() as session:
        has_first_account = has_accounts(session)
    accounts_enabled = (
        has_first_account
        or settings.accounts
        or settings.public_url is not None
        or not is_loopback(bound_host)
    )
    configure_logging(settings.log_level or ("info" if accounts_enabled else "warning"))

    display_host = {"0.0.0.0": "localhost", "::": "localhost"}.get(host or bound_host, host)
    local_url = f"http://[{display_host}]:{port}" if ":" in display_host else f"http://{display_host}:{port}"
    base_url = str(settings.public_url or local_url).rstrip("/")
    if accounts_enabled and not has_first_account:
        with database.write(AdvisoryLock.ACCOUNTS) as session:
            link = base_url + create_password_link(session, FIRST_USER_ID)
        log("Open this link to make the first administrator", logging.CRITICAL, link=link)

    service = Service(settings, database, accounts_enabled)
    worker = None if settings.broker_url else Worker(service.queue)
    # uvicorn raises its signal again after shutting down.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if worker:
            worker.start()
        _Server(service, lambda: echo(f"Ogive is running at {base_url}")).run([listener])
    except KeyboardInterrupt:
        pass
    finally:
        if worker:
            worker.stop()
        database.close()


def _create_listener(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise InputError(
            f"Cannot listen on {host} port {port}: {cause}. Try another --host or --port."
        ) from error
    # asyncio sets this only on sockets that it creates. Without it, each response waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
