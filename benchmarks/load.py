"""A shared server under load, on loopback, with real PostgreSQL, Redis and workers.

python -m benchmarks.load chaos     30 users submit 200 analyses while workers are killed at random
python -m benchmarks.load scaling   two single-core workers against one
python -m benchmarks.load reads     read latency while fitting against idle, on SQLite and on PostgreSQL
"""

import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np

from tests.support.stack import Installation, Postgres, Redis, simulate_exam_csv, wait_until

USER_COUNT, ANALYSIS_COUNT = 30, 200
MODELS = ["rasch", "2pl-logit", "3pl-logit"]
CHAOS_TIMEOUT_SECONDS = 600
ROUND_COUNT = 6
KILL_INTERVAL_SECONDS = (4, 12)
MIN_SPEEDUP = 1.7  # of two workers over one
MAX_READ_SLOWDOWN = 5  # of the 95th percentile while fitting
READS_PER_PATH = 60
BACKGROUND_ANALYSIS_COUNT = 60


@contextmanager
def start_shared_server():
    with tempfile.TemporaryDirectory() as directory, Postgres(options=()) as postgres, Redis() as redis:
        service_urls = {"database_url": postgres.create_database(), "broker_url": redis.url}
        with Installation(directory, accounts=1, **service_urls) as server:
            server.web = server.serve()
            yield server


def start_single_core_worker(server, **settings):
    return server.start("worker", "--concurrency=1", **settings)


def count_unfinished_jobs(server):
    return server.query_rows("SELECT count(*) FROM jobs WHERE status IN ('queued', 'running')")[0][0]


def run_chaos():
    """Return True if every analysis completes, and no job is stored twice, while workers are killed."""
    rng = random.Random(1)
    with start_shared_server() as server:
        # One worker is never killed, so that its memory can be sampled throughout the run.
        monitored_worker, *killable_workers = (start_single_core_worker(server) for _ in range(3))
        users = [server.create_user() for _ in range(USER_COUNT)]

        def submit_analyses(user_index):
            user = users[user_index]
            dataset = user.upload(simulate_exam_csv(200, 12, seed=user_index))
            return [
                (user, user.start(dataset, models=MODELS, seed=seed))
                for seed in range(user_index, ANALYSIS_COUNT, USER_COUNT)
            ]

        start_time, kill_count, memory_samples = time.monotonic(), 0, []
        with ThreadPoolExecutor(USER_COUNT) as pool:
            analyses = [pair for batch in pool.map(submit_analyses, range(USER_COUNT)) for pair in batch]
        while count_unfinished_jobs(server) and time.monotonic() - start_time < CHAOS_TIMEOUT_SECONDS:
            time.sleep(rng.uniform(*KILL_INTERVAL_SECONDS))
            killable_workers.pop(rng.randrange(len(killable_workers))).kill()
            killable_workers.append(start_single_core_worker(server))
            kill_count += 1
            processes = (monitored_worker.process, *monitored_worker.list_fit_processes())
            megabytes = sum(process.memory_info().rss for process in processes) >> 20
            memory_samples.append(f"{megabytes} ({len(monitored_worker.read_events('job done'))})")

        final_states = [user.get_analysis(analysis) for user, analysis in analyses]
        complete_count = sum(
            state["status"] == "done" and len(state["result"]["fits"]) == len(MODELS)
            for state in final_states
        )
        listed_count = sum(user.request_json("GET", "/analyses")["total"] for user in users)
        completion_counts = Counter(
            event["job"] for program in server.programs for event in program.read_events("job done")
        )
        attempt_counts = Counter(job["attempts"] for state in final_states for job in state["jobs"])
        print(f"{len(analyses)} submitted, {listed_count} listed, {complete_count} with all their fits")
        print(f"{time.monotonic() - start_time:.0f} s in all")
        print(f"{kill_count} workers killed; jobs by number of attempts: {dict(attempt_counts)}")
        print(f"jobs stored twice: {sum(count > 1 for count in completion_counts.values())}")
        print("memory of the worker never killed, in MB (jobs done):", ", ".join(memory_samples))
        return complete_count == listed_count == ANALYSIS_COUNT and set(completion_counts.values()) == {1}


@contextmanager
def start_pinned_workers(worker_count):
    """Yield a client of a warm server with `worker_count` workers, each pinned to one core."""
    with start_shared_server() as server:
        user = server.create_user()
        workers = [start_single_core_worker(server, warm_up=1) for _ in range(worker_count)]
        wait_until(
            lambda: (
                (ready := user.request_json("GET", "/ready"))["warm"] and ready["workers"] == worker_count
            ),
            interval=0.5,
        )
        time.sleep(1)  # lets each worker start the process that compiles the non-default models
        for worker, core in zip(workers, sorted(os.sched_getaffinity(0)), strict=False):
            wait_until(lambda worker=worker: len(worker.list_fit_processes()) == 1, interval=0.5)
            for process in (worker.process, *worker.list_fit_processes()):
                for thread in process.threads():
                    os.sched_setaffinity(thread.id, [core])
        yield user


def time_batch(user, shape, analysis_count):
    """Return the batch's wall time and its fits' CPU time. Every round runs the same fits."""
    dataset = user.upload(simulate_exam_csv(*shape))
    start_time = time.perf_counter()
    analyses = [user.start(dataset, seed=seed) for seed in range(analysis_count)]
    fits = [
        fit for analysis in reversed(analyses) for fit in user.wait_for_analysis(analysis)["result"]["fits"]
    ]
    wall_seconds = time.perf_counter() - start_time
    return wall_seconds, sum(fit["cpu_seconds"] + fit["summary_cpu_seconds"] for fit in fits)


def measure_scaling():
    """Return True if two workers reach MIN_SPEEDUP, comparing the best of alternating rounds.

    Virtual cores sometimes share a physical core, which shows as a higher CPU time of the fits.
    """
    speedups = []
    with start_pinned_workers(1) as one_worker_client, start_pinned_workers(2) as two_worker_client:
        for user in (one_worker_client, two_worker_client):
            time_batch(user, (548, 16), 4)  # a new worker's first jobs still load libraries
        for shape, analysis_count in {(548, 16): 8, (2000, 30): 5}.items():
            rounds = [
                [time_batch(user, shape, analysis_count) for user in (one_worker_client, two_worker_client)]
                for _ in range(ROUND_COUNT)
            ]
            (one_worker_wall, one_worker_cpu), (two_worker_wall, two_worker_cpu) = np.transpose(
                rounds, (1, 2, 0)
            )
            speedups.append(one_worker_wall.min() / two_worker_wall.min())
            overall_speedup = one_worker_wall.sum() / two_worker_wall.sum()
            print(
                f"{analysis_count} of {shape}: {speedups[-1]:.2f} times by the best rounds, "
                f"{overall_speedup:.2f} by all"
            )
            print(f"  one worker: {one_worker_wall.round(1)} s, fits {one_worker_cpu.round(1)} CPU-s")
            print(f"  two workers: {two_worker_wall.round(1)} s, fits {two_worker_cpu.round(1)} CPU-s")
    return min(speedups) >= MIN_SPEEDUP


def check_read_latency(server, label):
    """Return True if fitting slows the 95th percentile of reads by at most MAX_READ_SLOWDOWN."""
    reading_client, fitting_client = server.create_user(), server.create_user()
    wait_until(lambda: reading_client.request_json("GET", "/ready")["warm"], interval=0.5)
    exam = simulate_exam_csv(548, 16)
    path = f"/analyses/{reading_client.analyse(reading_client.upload(exam))['id']}"
    paths = ["/datasets", "/analyses", path, f"{path}/students", f"{path}/fits/2pl-logit/curves"]

    def measure_p95_ms():
        latencies = []
        for read_path in paths * READS_PER_PATH:
            time.sleep(0.01)
            latencies.append(reading_client.get(read_path).raise_for_status().elapsed.total_seconds())
        return 1000 * np.percentile(latencies, 95)

    idle_ms = measure_p95_ms()
    dataset = fitting_client.upload(exam)
    for seed in range(BACKGROUND_ANALYSIS_COUNT):
        fitting_client.start(dataset, seed=seed)
    busy_ms = measure_p95_ms()
    assert count_unfinished_jobs(server), (
        "All jobs finished before the reads; raise BACKGROUND_ANALYSIS_COUNT."
    )
    print(
        f"{label}: 95th percentile {idle_ms:.1f} ms idle, "
        f"{busy_ms:.1f} ms while fitting; {busy_ms / idle_ms:.1f} times"
    )
    return busy_ms <= MAX_READ_SLOWDOWN * idle_ms


def measure_reads():
    with tempfile.TemporaryDirectory() as directory, Installation(directory, accounts=1, warm_up=1) as server:
        sqlite_passed = check_read_latency(server.ensure_running(), "SQLite")
    with start_shared_server() as server:
        return check_read_latency(server.ensure_running(warm_up=1), "PostgreSQL and Redis") and sqlite_passed


SUBCOMMANDS = {"chaos": run_chaos, "scaling": measure_scaling, "reads": measure_reads}

if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.exit(not SUBCOMMANDS[sys.argv[1]]())
