"""The `ogive backup` and `ogive restore` commands."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from ogive.cli.server import data_dir_option, open_database
from ogive.errors import InputError


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Copy everything to FILE, or with - to standard output. The server can keep running."""
    from ogive.server.store.backup import back_up

    to_stdout = str(file) == "-"
    database = open_database(data_dir, must_exist=True)
    # FILE is replaced atomically, so a failure never replaces a good backup.
    with (
        _convert_storage_errors(),
        tempfile.TemporaryDirectory(dir=None if to_stdout else file.parent) as directory,
    ):
        back_up(database, temporary_path := Path(directory, "backup.sqlite"))
        if to_stdout:
            with temporary_path.open("rb") as backup_file:
                shutil.copyfileobj(backup_file, sys.stdout.buffer)
        else:
            temporary_path.replace(file)


@click.command()
@click.argument("file", type=click.File("rb"))
@data_dir_option
def restore(file: BinaryIO, data_dir: Path | None) -> None:
    """Fill an empty database from a backup FILE, or with - from standard input."""
    from ogive.server.store import backup

    with _convert_storage_errors():
        backup.restore(open_database(data_dir), file)


@contextmanager
def _convert_storage_errors() -> Iterator[None]:
    """Re-raise file and database errors as `InputError`."""
    from sqlalchemy.exc import DBAPIError

    try:
        yield
    except OSError as error:
        raise InputError(f"Nothing was written: {error.strerror}.") from error
    except DBAPIError as error:
        raise InputError(f"Nothing was written: {error.orig}") from error
