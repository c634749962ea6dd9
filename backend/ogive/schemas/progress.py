"""The callback through which long computations report their progress."""

from collections.abc import Callable

ProgressCallback = Callable[[str, float], None]
"""Receives the current stage as text for users, and the completed proportion of all work, from 0 to 1."""


def ignore_progress(stage: str, proportion: float) -> None:
    """Discard a progress report."""
