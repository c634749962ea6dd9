"""Stored job names, and functions that are named in strings, still resolve to the current code."""

import inspect
import re
from dataclasses import replace
from pkgutil import resolve_name

import pytest

from ogive.server.jobs.kinds import JOB_KINDS
from ogive.server.jobs.pool import DEFAULT_MODELS_WARM_UP, OTHER_MODELS_WARM_UP
from ogive.server.store.jobs import Job
from ogive.tasks.run import resolve_warm_up
from tests.support.stack import ROOT

# The required and the optional stored names of each kind, as of commit 3376f6b. Never edit an entry.
RELEASED_NAMES = {
    "fit": ("matrix options model", ""),
    "conclude": ("matrix options models outputs failures", ""),
    "draws": ("matrix options fit draws", ""),
    "plausible-values": ("matrix options fit draws count", ""),
    "score-file": ("file file_name reading result draws model", "key"),
    "score-answers": ("students result draws model", ""),
    "link": (
        "title matrix result earlier_title earlier_result earlier_model earlier_draws shared",
        "draws earlier_linking",
    ),
    "students-file": ("students format", "abilities"),
    "train": ("design", ""),
    "check-estimator": ("file name", ""),
    "estimate": ("matrix estimator", ""),
    "compare-estimate": ("matrix estimate", ""),
    "study-part": ("options part", ""),
    "study-tables": ("options parts", ""),
}


@pytest.mark.parametrize("kind_name", JOB_KINDS)
def test_keywords_match_task_parameters(kind_name):
    kind = JOB_KINDS[kind_name]
    _context, *parameter_names = inspect.signature(resolve_name(kind.function)).parameters
    assert sorted(kind.keywords.values()) == sorted(parameter_names)


@pytest.mark.parametrize("kind_name", RELEASED_NAMES)
def test_task_accepts_job_of_released_version(kind_name):
    kind = replace(JOB_KINDS[kind_name], load_inputs=lambda session, job: {})
    signature = inspect.signature(resolve_name(kind.function))
    required, optional = map(str.split, RELEASED_NAMES[kind_name])
    for stored_names in (required, required + optional):
        arguments = kind.load_arguments(None, Job(parameters={name: name for name in stored_names}))
        signature.bind(None, **arguments)  # Raises TypeError for an unknown or a missing argument.
        assert sorted(arguments.values()) == sorted(stored_names)


@pytest.mark.parametrize("name", [DEFAULT_MODELS_WARM_UP, OTHER_MODELS_WARM_UP])
def test_warm_up_name_resolves_to_generator_function(name):
    assert inspect.isgeneratorfunction(resolve_warm_up(name))


def test_dockerfile_warm_up_resolves():
    command = re.search(r'python -c "from (\S+) import (\w+); \2\(\)"', (ROOT / "Dockerfile").read_text())
    assert not inspect.signature(resolve_name(f"{command[1]}:{command[2]}")).parameters
