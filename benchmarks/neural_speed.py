"""`apply`: an estimator against the 2PL fit. `train`: time by size. `study`: one worker against two."""

import argparse
import tempfile
from contextlib import closing
from functools import partial
from statistics import median
from time import process_time
from timeit import repeat, timeit

import numpy as np

import ogive
from ogive.data.matrix import ResponseMatrix
from ogive.pipeline import neural
from ogive.pipeline.fitting import fit_model, warm_up
from ogive.schemas.options import AnalysisOptions
from tests.support.exams import apply_booklet_design, simulate_scores
from tests.support.stack import DEFAULT_TIMEOUT_SECONDS, Installation, Postgres, Redis


def benchmark_apply():
    """Time both on one core, in a warm process, from the response matrix to items and abilities."""
    warm_up("2pl-logit")
    for person_count, item_count in ((100, 20), (5000, 40)):
        estimator, neural_times, bayesian_times = ogive.train_estimator(person_count, item_count), [], []
        for seed in range(5):
            matrix = ResponseMatrix.from_scores(simulate_scores(person_count, item_count, seed))
            neural_times.append(
                median(repeat(partial(neural.apply_estimator, estimator, matrix), number=1, repeat=9))
            )
            bayesian_times.append(
                timeit(partial(fit_model, matrix, "2pl-logit", AnalysisOptions()), number=1)
            )
        neural_ms, bayesian_ms = 1000 * median(neural_times), 1000 * median(bayesian_times)
        print(
            f"{person_count} × {item_count}: neural {neural_ms:.2f} ms, 2PL {bayesian_ms:.0f} ms, "
            f"{bayesian_ms / neural_ms:.0f} times"
        )


def benchmark_train():
    """Time training and applying, in CPU-seconds."""
    for person_count, item_count, response_count in (
        (30, 20, 20),
        (5000, 40, 40),
        (200_000, 50, 50),
        (10_000, 600, 60),
    ):
        matrix = ResponseMatrix.from_scores(
            apply_booklet_design(simulate_scores(person_count, item_count, 1), response_count, 1)
        )
        start_time = process_time()
        estimator = neural.get_or_train_estimator(matrix, [], lambda stage, done: None)
        training_end_time = process_time()
        neural.apply_estimator(estimator, matrix)
        seconds = np.diff([start_time, training_end_time, process_time()])
        print(
            "{} × {}, {} answers each: train {:.1f} s, apply {:.3f} s".format(
                person_count, item_count, response_count, *seconds
            )
        )


def benchmark_study():
    """Time a quarter of the paper's conditions, over REST, on PostgreSQL and Redis."""

    def run_study(client, **options):
        study = client.request_json("POST", "/studies", json=options)
        assert (
            client.request_json("GET", f"/studies/{study['id']}", params={"wait": DEFAULT_TIMEOUT_SECONDS})[
                "status"
            ]
            == "done"
        )

    with tempfile.TemporaryDirectory() as data_directory, Postgres() as postgres, Redis() as redis:
        service_urls = {"database_url": postgres.create_database(), "broker_url": redis.url}
        with (
            Installation(data_directory, accounts=1, concurrency=1, **service_urls) as site,
            closing(site.ensure_running().create_user()) as client,
        ):
            seconds = []
            for workers in (1, 2):
                if workers == 2:
                    site.start("worker").wait_for_output("worker start_time")
                run_study(client, preset="quick", repetitions=2, references=False)  # loads the libraries
                seconds.append(
                    timeit(partial(run_study, client, training_items=[*range(40, 601, 40)]), number=1)
                )
                print(f"{workers} single-core workers: {seconds[-1]:.1f} s", flush=True)
    print(f"{seconds[0] / seconds[1]:.2f} times as fast")


if __name__ == "__main__":
    parts = {"apply": benchmark_apply, "train": benchmark_train, "study": benchmark_study}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parts[parser.parse_args().part]()
