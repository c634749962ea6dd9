"""The `ogive` command. Commands defer their imports, so that `--help` is fast."""

import os
import sys
from io import TextIOWrapper
from typing import Any

import click

from ogive.cli import accounts, backup, server
from ogive.cli.analyze import analyze
from ogive.cli.link import link
from ogive.cli.neural import neural
from ogive.cli.read import read
from ogive.cli.score import score
from ogive.errors import InputError
from ogive.gc_tuning import SHORT_PROCESS_THRESHOLD, reduce_gc_frequency


class InvalidInput(click.ClickException):
    exit_code = 2


class InputErrorGroup(click.Group):
    """A command group that reports an `InputError` as a message with exit status 2."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise InvalidInput(str(error)) from error


@click.group(cls=InputErrorGroup)
@click.version_option(package_name="ogive")
@click.pass_context
def main(context: click.Context) -> None:
    """Item response theory: which questions worked, and how each student did."""
    for stream in (sys.stdout, sys.stderr):
        # Windows redirects output in a code page, which lacks most characters.
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    # Idle BLAS threads otherwise spin for 2²⁸ cycles each time, starting when NumPy and SciPy are imported.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    if context.invoked_subcommand == "analyze":
        reduce_gc_frequency(SHORT_PROCESS_THRESHOLD)
    elif context.invoked_subcommand not in ("serve", "worker"):
        reduce_gc_frequency()


main.add_command(server.serve)
main.add_command(server.worker)
main.add_command(server.migrate)
main.add_command(server.openapi)
main.add_command(accounts.accounts)
main.add_command(backup.backup)
main.add_command(backup.restore)
main.add_command(read)
main.add_command(analyze)
main.add_command(score)
main.add_command(link)
main.add_command(neural)
