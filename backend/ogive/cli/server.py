"""The commands that run a server."""

import json
import os
import signal
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from ogive.errors import InputError

if TYPE_CHECKING:
    from ogive.server.store.database import Database

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where SQLite keeps uploads and results. Default: your data folder.",
)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Beyond loopback, accounts are on.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one."
)
@data_dir_option
def serve(host: str, port: int, data_dir: Path | None) -> None:
    """Run the web application."""
    from ogive.server.api import serving
    from ogive.settings import load_settings

    serving.serve(load_settings(data_dir=data_dir), host, port, click.echo)
    _exit_immediately(0)


@click.command()
@click.option("--concurrency", type=click.IntRange(1, 1024), help="Fits at once. Default: one per core.")
@click.option(
    "--check", is_flag=True, help="Only tell, by exit status, whether a worker on this host is alive."
)
@data_dir_option
def worker(concurrency: int | None, check: bool, data_dir: Path | None) -> None:
    """Run fits for the server that has the same OGIVE_DATABASE_URL and OGIVE_BROKER_URL."""
    from ogive.server.store.database import Database
    from ogive.server.store.jobs import has_live_local_worker
    from ogive.settings import load_settings

    settings = load_settings(concurrency=concurrency, data_dir=data_dir)
    if settings.broker_url is None:
        raise InputError("A worker needs OGIVE_BROKER_URL. Without it, `ogive serve` runs its own.")
    database = Database.open(settings)
    if check:
        sys.exit(0 if has_live_local_worker(database, settings.lease_seconds) else 1)

    from ogive.logs import configure_logging
    from ogive.server.jobs.queue import JobQueue
    from ogive.server.jobs.worker import Worker
    from ogive.server.store.migrate import migrate

    configure_logging(settings.log_level or "info")
    migrate(database)
    job_worker = Worker(JobQueue(settings, database))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    exit_status = 1
    try:
        job_worker.start()
        while job_worker.is_alive:
            time.sleep(1)
    except KeyboardInterrupt:
        exit_status = 0
    finally:
        job_worker.stop()
    _exit_immediately(exit_status)


@click.command()
@data_dir_option
def migrate(data_dir: Path | None) -> None:
    """Bring the database up to this release. `serve` and `worker` also do so when they start."""
    open_database(data_dir).close()


@click.command()
def openapi() -> None:
    """Print the OpenAPI document of the REST API."""
    from ogive.server.api.app import create_app

    click.echo(json.dumps(create_app(None).openapi(), indent=2))


def open_database(data_dir: Path | None, must_exist: bool = False) -> Database:
    """Open and migrate the database. With `must_exist`, raise `InputError` if SQLite has no file."""
    from ogive.server.store.database import Database
    from ogive.server.store.migrate import migrate
    from ogive.settings import load_settings

    settings = load_settings(data_dir=data_dir)
    if must_exist and not settings.database_url and not settings.database_file.exists():
        raise InputError(f"There is no Ogive database in {settings.data_dir}.")
    database = Database.open(settings)
    migrate(database)
    return database


def _exit_immediately(exit_status: int) -> NoReturn:
    """Exit without joining threads, which may be blocked on a file or the database."""
    sys.stdout.flush()
    os._exit(exit_status)
