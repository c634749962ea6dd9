"""The `ogive` command with scripted fits, so that a test controls when and how a fit ends.

The script is the directory $SCRIPT, in which a file named after a model holds the action of that model's fit.
Fits return recorded outputs, or compute real ones while a file named `real` exists.
"""

import os
import pickle
import time
from dataclasses import replace
from pathlib import Path


def _get_script_path(name):
    return Path(os.environ["SCRIPT"], name)


def run_fit(context, model, **inputs):
    with _get_script_path("runs").open("a") as runs:
        print(model, os.getpid(), file=runs)
    allocations = []
    while action := _get_script_path(model).exists() and _get_script_path(model).read_text():
        match action:
            case "work":
                context.report_progress("Working", 0.5)
                sum(range(200_000))
            case "crash":
                os.abort()
            case "raise":
                raise ZeroDivisionError("Simulated Zq1")
            case "allocate":
                allocations.append(b"x" * (20 << 20) if len(allocations) < 5 else b"")
                time.sleep(0.01)
            case "hang":
                sum(range(200_000))
    return _get_outputs("run_fit", context, model=model, **inputs)


def build_result(context, **inputs):
    return _get_outputs("build_result", context, **inputs)


def _get_outputs(task_name, context, **inputs):
    if _get_script_path("real").exists():
        from ogive.tasks import analysis

        return getattr(analysis, task_name)(context, **inputs)
    return pickle.loads(_get_script_path("recording").read_bytes())[task_name]


if __name__ == "__main__":
    from ogive.cli import main
    from ogive.server.jobs.kinds import JOB_KINDS
    from ogive.server.jobs.queue import JobQueue

    def publish_job(*arguments, publish_once=JobQueue.publish_job):
        for _ in range(1 + _get_script_path("send-twice").exists()):
            publish_once(*arguments)

    JobQueue.publish_job = publish_job
    for kind, task in (("fit", run_fit), ("conclude", build_result)):
        JOB_KINDS[kind] = replace(JOB_KINDS[kind], function=f"tests.server.jobs.scripted:{task.__name__}")
    main()
