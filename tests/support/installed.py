"""Smoke test of an installed `ogive`, run by `.ci/newcomer`: python -m tests.support.installed PATH."""

import json
import re
import sys
import tempfile
import time

from tests.support.stack import Installation, simulate_exam_csv


def run_smoke_test(ogive):
    def run_command(*arguments):
        completed = ogive.run(*map(str, arguments))
        assert completed.returncode == 0, completed.stderr.decode()
        return completed.stdout

    run_command("migrate")
    start_time, client = time.perf_counter(), ogive.ensure_running().create_client()
    script_path = re.search(r'src="(/[^"]+\.js)"', client.get(ogive.address).text)[1]
    assert "javascript" in client.get(ogive.address + script_path).headers["content-type"]

    exam_path = ogive.directory / "exam.csv"
    exam_path.write_bytes(simulate_exam_csv(100, 8))
    analysis = client.analyse(client.upload(exam_path.read_bytes()), models=["2pl-logit"])
    assert analysis["result"]["recommended"] == "2pl-logit"
    assert "<script" in client.get(f"/analyses/{analysis['id']}/downloads/report").raise_for_status().text
    print(f"first result after {time.perf_counter() - start_time:.0f} s")

    estimator_path = ogive.directory / "estimator.npz"
    run_command("neural", "train", "--persons", 100, "--items", 8, "--exams", 100, "--out", estimator_path)
    (estimate,) = json.loads(
        run_command("neural", "estimate", exam_path, "--using", estimator_path, "--json")
    )
    assert [len(estimate[name]) for name in ("a", "b", "theta")] == [8, 8, 100]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory, Installation(directory) as installation:
        installation.command = (sys.argv[1],)
        run_smoke_test(installation)
