"""The definition of a job kind: its task function, its stored argument names and its input loader."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy.orm import Session

from ogive.errors import InputError
from ogive.server.store.blobs import read_blob
from ogive.server.store.errors import NotFound
from ogive.server.store.jobs import Job


@dataclass(frozen=True)
class StreamedBlobs:
    """An input whose blobs are read and sent one at a time, so that the worker never holds them all.

    The task receives a `dict[str, bytes]` of those that exist.
    """

    resource_id: str
    names: list[str]


def load_named_blobs(session: Session, job: Job) -> dict[str, Any]:
    return {stored_name: read_blob(session, *address) for stored_name, address in job.blobs.items()}


def create_blob_loader(message: str) -> Callable[[Session, Job], dict[str, Any]]:
    """Return a loader of the named blobs that fails the job with `message` if one is missing."""

    def load_blobs(session: Session, job: Job) -> dict[str, Any]:
        try:
            return load_named_blobs(session, job)
        except NotFound:
            raise InputError(message) from None

    return load_blobs


@dataclass(frozen=True)
class JobKind:
    function: str
    """The task function as `module:name`, so that only fit processes import it.

    It takes a `TaskContext` and keyword arguments, and returns its output blobs as `dict[str, bytes]`.
    An `InputError` fails the job with its message; other errors are retried.
    """
    keywords: Mapping[str, str]
    """The function's parameter name for each stored name.

    Stored names are the keys of `Job.parameters`, `Job.blobs` and the result of `load_inputs`. They never
    change, because a job that an earlier release queued must still run.
    """
    load_inputs: Callable[[Session, Job], dict[str, Any]] = load_named_blobs
    """Loads the inputs from the database, which fit processes never access. By default, `Job.blobs`."""
    estimate_memory: Callable[[Session, Job], int] = lambda session, job: 0
    """Returns the job's peak memory in bytes, where that can exceed `memory.BYTES_PER_SLOT`."""

    def load_arguments(self, session: Session, job: Job) -> dict[str, Any]:
        """Return the keyword arguments of `function` for `job`."""
        stored = job.parameters | self.load_inputs(session, job)
        return {self.keywords[name]: value for name, value in stored.items()}
