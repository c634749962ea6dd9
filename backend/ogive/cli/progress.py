"""Progress on standard error."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from ogive.schemas.progress import ProgressCallback

_LOGGED_STEP_COUNT = 10
_CLEAR_LINE = "\r\x1b[K"


@contextmanager
def display_progress() -> Iterator[ProgressCallback]:
    """Yield a callback that rewrites one line on a terminal, and otherwise prints a line per 10%."""
    is_terminal, logged_step = sys.stderr.isatty(), -1

    def print_progress(stage: str, proportion: float) -> None:
        nonlocal logged_step
        line = f"{proportion:4.0%} {stage}"
        if is_terminal:
            click.echo(_CLEAR_LINE + line[: shutil.get_terminal_size().columns - 1], err=True, nl=False)
        elif int(_LOGGED_STEP_COUNT * proportion) > logged_step:
            logged_step = int(_LOGGED_STEP_COUNT * proportion)
            click.echo(line, err=True)

    try:
        yield print_progress
    finally:
        if is_terminal:
            click.echo(_CLEAR_LINE, err=True, nl=False)
