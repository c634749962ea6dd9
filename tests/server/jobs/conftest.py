import pickle
import sys
import time
from collections import Counter
from types import SimpleNamespace

import pytest

from ogive.importing.reader import read_bytes
from ogive.tasks import analysis
from tests.support.stack import Installation, simulate_exam_csv, wait_until


class ScriptedInstallation(Installation):
    """An installation whose fits follow the script of `tests.server.jobs.scripted`."""

    command = (sys.executable, "-m", "tests.server.jobs.scripted")

    def __init__(self, directory, recording, **settings):
        super().__init__(directory, concurrency=2, lease_seconds=2, **settings)
        self.variables["SCRIPT"] = str(directory / "script")
        self.script = directory / "script"
        self.script.mkdir()
        (self.script / "recording").write_bytes(recording)
        self.api = self.create_client()

    def set_action(self, name, action="yes"):
        (self.script / "next").write_text(action)
        (self.script / "next").replace(self.script / name)

    def clear_script(self):
        for file in self.script.iterdir():
            if file.name != "recording":
                file.unlink()

    def list_runs(self):
        """Return the model and process ID of each fit that has started."""
        file = self.script / "runs"
        return [line.split() for line in file.read_text().splitlines()] if file.exists() else []

    def start_analysis(self, *models, **options):
        return self.api.start(self.api.upload(simulate_exam_csv()), models=models, **options)

    def start_blocked_analysis(self, *models, action="work"):
        """Start an analysis whose first fit runs until the script changes, and wait for that fit."""
        self.set_action(models[0], action)
        started = self.start_analysis(*models)
        wait_until(lambda: models[0] in dict(self.list_runs()))
        return started

    def assert_one_result(self, started):
        ended = self.api.wait_for_analysis(started)
        assert ended["status"] == "done", ended["jobs"]
        assert ended["result"]

        def count_completions():
            events = (event for program in self.programs for event in program.read_events("job done"))
            return Counter(event["job"] for event in events if event["subject"] == started["id"])

        job_count = len(ended["jobs"])
        completion_counts = wait_until(
            lambda: len(count_completions()) == job_count and count_completions(), 10
        )
        assert list(completion_counts.values()) == [1] * job_count
        return ended

    def is_computing(self):
        """Return True if any fit process uses CPU time during the next 0.25 s."""

        def get_cpu_seconds():
            return sum(sum(process.cpu_times()[:2]) for process in self.worker.list_fit_processes())

        before = get_cpu_seconds()
        time.sleep(0.25)
        return get_cpu_seconds() > before


@pytest.fixture(scope="session")
def recording():
    """The pickled outputs of a real fit and result, by task name."""
    context = SimpleNamespace(thread_count=1, report_progress=lambda *_: None)
    inputs = {
        "matrix_blob": read_bytes(simulate_exam_csv()).require_matrix().to_bytes(),
        "options_json": {"models": ["rasch"]},
    }
    fit = analysis.run_fit(context, model="rasch", **inputs)
    outputs = {f"rasch/{name}": data for name, data in fit.items()}
    return pickle.dumps(
        {
            "run_fit": fit,
            "build_result": analysis.build_result(
                context, models=["rasch"], fit_blobs=outputs, failure_reasons={}, **inputs
            ),
        }
    )


@pytest.fixture(scope="module")
def standalone(tmp_path_factory, recording):
    with ScriptedInstallation(tmp_path_factory.mktemp("standalone"), recording) as installation:
        yield installation


@pytest.fixture(scope="module")
def with_workers(tmp_path_factory, recording, postgres, redis):
    settings = {"database_url": postgres.create_database(), "broker_url": redis.url}
    with ScriptedInstallation(tmp_path_factory.mktemp("workers"), recording, **settings) as installation:
        yield installation


@pytest.fixture(params=["standalone", "with_workers"])
def ogive(request):
    """Both deployments: `ogive serve` alone, and with PostgreSQL, Redis and `ogive worker`."""
    installation = request.getfixturevalue(request.param)
    yield installation.ensure_running()
    installation.clear_script()
