"""The Celery broker, which only carries a job's ID to the worker that the job is assigned to."""

import socket
import threading
from queue import Empty
from time import monotonic
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from celery import Celery
from kombu.transport import memory

from ogive.settings import Settings

RUN_JOB_TASK = "ogive.run_job"

_message_arrived = threading.Condition()


class _NotifyingChannel(memory.Channel):
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:
        with _message_arrived:
            super()._put(queue, message, **kwargs)
            _message_arrived.notify_all()


class MemoryTransport(memory.Transport):
    """Celery's in-memory transport, woken by each message instead of polling once a second."""

    Channel = _NotifyingChannel
    cycle: Any

    def drain_events(self, connection: Any, timeout: float = 1, **_: Any) -> None:
        deadline = monotonic() + timeout
        with _message_arrived:
            while True:
                try:
                    self.cycle.get(self._deliver)
                    return
                except Empty:
                    if not _message_arrived.wait(deadline - monotonic()):
                        raise socket.timeout from None  # noqa: UP041


def create_celery_app(settings: Settings) -> Celery:
    app, url = Celery("ogive", set_as_current=False), _build_broker_url(settings)
    app.conf.update(
        # Unlike `broker_url`, these take precedence over a CELERY_BROKER_URL set for another program.
        broker_read_url=url,
        broker_write_url=url,
        broker_transport=None if settings.broker_url else f"{__name__}:MemoryTransport",
        broker_password=settings.broker_password,
        broker_connection_max_retries=None,
        # Otherwise an error reply from Redis, such as after a failover, terminates the worker.
        broker_channel_error_retry=True,
        # Publishing fails fast, because the sweeper resends unclaimed jobs.
        task_publish_retry=False,
        broker_transport_options={"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 3},
        accept_content=["json"],
        task_ignore_result=True,
        # No prefetch limit: the dispatcher never exceeds a worker's capacity.
        worker_prefetch_multiplier=0,
        worker_enable_remote_control=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
    )
    return app


def _build_broker_url(settings: Settings) -> str:
    """Return the broker URL, with certificate verification for `rediss://`, which kombu omits by default.

    The options go into the query, because any `ssl_` parameter there makes kombu ignore `broker_use_ssl`.
    """
    url = settings.broker_url or "memory://localhost"
    if not url.startswith("rediss://"):
        return url
    parts = urlsplit(url)
    options = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"} | dict(parse_qsl(parts.query))
    if settings.broker_ca_file:
        options["ssl_ca_certs"] = str(settings.broker_ca_file)
    return parts._replace(query=urlencode(options)).geturl()


def get_queue_name(worker_id: str) -> str:
    return f"ogive.{worker_id}"
