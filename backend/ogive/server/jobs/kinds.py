"""The registry of job kinds. `Job.kind` stores a key of `JOB_KINDS`."""

from ogive.server.jobs import analysis, neural
from ogive.server.jobs.kind import JobKind

JOB_KINDS: dict[str, JobKind] = {
    **analysis.JOB_KINDS,
    **neural.JOB_KINDS,
}
