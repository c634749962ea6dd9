"""Store a small set of simulated data with an installed release, for the tests in this directory.

    python -m tests.release.generate_fixtures PATH/TO/bin/ogive tests/release/fixtures/COMMIT

Run it once for each release. The fixtures of a release never change afterwards.
"""

import gzip
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from tests.support.stack import Installation

PERSON_COUNT = 40
MAX_DRAWS = 300
TOPICS = ["cells", "genes", "enzymes", "lipids", "mitosis", "osmosis", "fungi", "viruses", "plants", "blood"]


def simulate_keyed_exam(topics, seed):
    """Return a CSV file of options A to D, with a key row, a group column and some blanks."""
    rng = np.random.default_rng(seed)
    difficulty = np.linspace(-1, 1, len(TOPICS))[[TOPICS.index(topic) for topic in topics]]
    logits = 1.5 * (rng.normal(size=(PERSON_COUNT, 1)) - difficulty)
    options = np.where(rng.logistic(size=logits.shape) < logits, "A", rng.choice(list("BCD"), logits.shape))
    options[rng.random(logits.shape) < 0.03] = ""
    rows = [[f"{row:03}", f"Student {row}", "xy"[row % 2], *options[row]] for row in range(PERSON_COUNT)]
    table = pd.DataFrame(
        [["KEY", "", "", *"A" * len(topics)], *rows], columns=["ID", "Name", "Class", *topics]
    )
    return table.to_csv(index=False, lineterminator="\n").encode()


def simulate_essays(seed):
    rng = np.random.default_rng(seed)
    latent = 1.5 * rng.normal(size=(PERSON_COUNT, 1)) + rng.logistic(size=(PERSON_COUNT, 4))
    table = pd.DataFrame(np.digitize(latent, [-1.5, 0, 1.5]), columns=[f"Essay {index}" for index in "1234"])
    return table.to_csv(index_label="id", lineterminator="\n").encode()


def write_compressed(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


def run_commands(executable, directory):
    def run_command(arguments):
        command = [executable, *arguments.split()]
        return subprocess.run(command, cwd=directory, check=True, stdout=subprocess.PIPE).stdout

    run_command(f"analyze autumn.csv --models rasch --max-draws {MAX_DRAWS} --out autumn")
    run_command("link spring.csv --fit autumn --out spring")
    run_command("neural train --persons 40 --items 8 --exams 100 --out estimator.json")
    (directory / "scores.csv").write_bytes(run_command("score autumn.csv --fit autumn"))
    estimate = run_command("neural estimate autumn.csv --using estimator.json --json")
    (directory / "estimate.json").write_bytes(estimate)
    write_compressed(directory / "openapi.json.gz", run_command("openapi"))
    for name in ("autumn", "spring"):
        (directory / name / "report.html").unlink()
    # Only to keep the fixtures small: each model's draws have the same format.
    for path in (directory / "spring/draws").glob("[123]pl-*.nc"):
        path.unlink()


def populate_database(client, directory):
    """Create one of each resource, and return the paths that read them."""
    autumn, spring, essays = (
        client.upload((directory / name).read_bytes(), name)
        for name in ("autumn.csv", "spring.csv", "essays.csv")
    )
    sampling = {"max_draws": MAX_DRAWS}
    earlier = client.analyse(autumn, models=["rasch", "3pl-logit"], sampling=sampling)
    grouped = client.analyse(spring, models=["rasch"], group="Class")
    graded = client.analyse(essays, models=["graded"], sampling=sampling)
    client.request_json(
        "PUT", f"/analyses/{grouped['id']}/linking", json={"earlier_id": earlier["id"], "model": "rasch"}
    )
    late_file = {"file": ("late.csv", (directory / "autumn.csv").read_bytes())}
    scoring = client.request_json("POST", f"/analyses/{earlier['id']}/scorings", files=late_file)
    share = client.request_json("PUT", f"/analyses/{earlier['id']}/share")
    recipe = {"method": "classical", "exams": 20}
    estimate = client.request_json(
        "POST", "/estimates", json={"dataset_id": autumn["id"], "recipe": recipe, "compare": False}
    )
    estimate = client.request_json("GET", f"/estimates/{estimate['id']}", params={"wait": 600})
    study = client.request_json(
        "POST", "/studies", json={"training_items": [10, 20], "repetitions": 2, "references": False}
    )
    study = client.request_json("GET", f"/studies/{study['id']}", params={"wait": 600})
    assert estimate["status"] == study["status"] == "done"

    paths = [f"/datasets/{dataset['id']}" for dataset in (autumn, spring, essays)]
    for analysis, model in ((earlier, "3pl-logit"), (grouped, "rasch"), (graded, "graded")):
        suffixes = ["", "/distributions", "/students", f"/fits/{model}/check", f"/fits/{model}/curves"]
        paths += [f"/analyses/{analysis['id']}{suffix}" for suffix in suffixes]
    return [
        *paths,
        *(
            f"/analyses/{grouped['id']}/{suffix}"
            for suffix in ("groups/curves", "linking", "linking/students")
        ),
        f"/analyses/{earlier['id']}/share",
        f"{share['path']}/fits/rasch/curves",
        f"/scorings/{scoring['id']}/students",
        f"/estimators/{estimate['estimator_id']}",
        f"/estimates/{estimate['id']}",
        f"/estimates/{estimate['id']}/values",
        f"/studies/{study['id']}",
    ]


def generate_fixtures(executable, directory):
    directory.mkdir(parents=True)
    (directory / "autumn.csv").write_bytes(simulate_keyed_exam(TOPICS[:8], seed=1))
    (directory / "spring.csv").write_bytes(simulate_keyed_exam(TOPICS[2:], seed=2))
    (directory / "essays.csv").write_bytes(simulate_essays(seed=3))
    run_commands(executable, directory)
    with (
        tempfile.TemporaryDirectory() as temporary_directory,
        Installation(temporary_directory, concurrency=1) as server,
    ):
        server.command = (executable,)
        with server.ensure_running().create_client() as client:
            responses = {
                path: client.request_json("GET", path) for path in populate_database(client, directory)
            }
        write_compressed(directory / "api-responses.json.gz", json.dumps(responses).encode())
        write_compressed(directory / "ogive.backup.gz", server.run("backup", "-").stdout)


if __name__ == "__main__":
    generate_fixtures(Path(sys.argv[1]).absolute(), Path(sys.argv[2]).absolute())
