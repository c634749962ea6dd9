"""Measure the latency of `ogive serve`.

python -m benchmarks.service start     from starting the server to the first comparison, and the next ones
python -m benchmarks.service install   the same with empty compiler caches, as after installing
python -m benchmarks.service large     upload, pages and downloads of a million persons
"""

import signal
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from statistics import median
from time import perf_counter

from tests.support.stack import Installation, simulate_exam_csv, wait_until

WARM_RUN_COUNT = 11


def print_call_time(label, function, *arguments, **options):
    start_time = perf_counter()
    value = function(*arguments, **options)
    print(f"{label:58} {perf_counter() - start_time:7.3f} s", flush=True)
    return value


def measure_start(server):
    exam, client = simulate_exam_csv(548, 16), server.create_client()
    print_call_time("start to the first page", server.ensure_running)
    print_call_time("first upload, at once, to the comparison", lambda: client.analyse(client.upload(exam)))
    print_call_time(
        "from then until all is warm", wait_until, lambda: client.request_json("GET", "/ready")["warm"]
    )
    durations, fit_cpu_seconds = [], []
    for _ in range(WARM_RUN_COUNT):
        start_time = perf_counter()
        analysis = client.analyse(client.upload(exam))
        durations.append(perf_counter() - start_time)
        fit_cpu_seconds.append(
            sum(fit["cpu_seconds"] + fit["summary_cpu_seconds"] for fit in analysis["result"]["fits"])
        )
    conclusion_seconds = [
        event["seconds"] for event in server.worker.read_events("job done") if event["kind"] == "conclude"
    ]
    print(f"warm, upload to comparison, median of {WARM_RUN_COUNT}: {median(durations):.3f} s")
    print(f"  the seven fits' own CPU time: {median(fit_cpu_seconds):.3f} s")
    print(f"  the conclusion: {median(conclusion_seconds):.3f} s")


def measure_first_install(server):
    server.variables |= {
        "PYTENSOR_FLAGS": f"base_compiledir={server.directory / 'pytensor'}",
        "NUMBA_CACHE_DIR": str(server.directory / "numba"),
    }
    measure_start(server)


def measure_large_exam(server):
    exam, client = simulate_exam_csv(1_000_000, 20), server.ensure_running(warm_up=0).create_client()
    client.analyse(client.upload(simulate_exam_csv()), models=["rasch"])
    with ThreadPoolExecutor(1) as uploader:
        upload = uploader.submit(
            print_call_time, f"upload of 1,000,000 x 20, {len(exam) >> 20} MB", client.upload, exam
        )
        read_latencies = []
        while not wait([upload], 0.05).done:
            read_latencies.append(client.get("/datasets").elapsed.total_seconds())
    print(
        f"  other reads meanwhile: median {median(read_latencies):.3f} s, slowest {max(read_latencies):.3f} s"
    )
    dataset = upload.result()
    path = (
        f"/analyses/{print_call_time('analysis with rasch', client.analyse, dataset, models=['rasch'])['id']}"
    )
    for suffix in (
        "/students",
        "/students?offset=500000",
        "/students?search=zq77777",
        "/students?order=ability&descending=true",
        "/students?order=name",
        "/students?order=name&offset=50",
        "/downloads/students",
        "/downloads/report",
    ):
        print_call_time(f"GET {suffix}", client.get, path + suffix).raise_for_status()
    print_call_time("delete", client.request_json, "DELETE", f"/datasets/{dataset['id']}")
    print(f"web server's memory afterwards: {server.web.process.memory_info().rss >> 20} MB")


SUBCOMMANDS = {"start": measure_start, "install": measure_first_install, "large": measure_large_exam}

if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as directory, Installation(directory, warm_up=1) as server:
        SUBCOMMANDS[sys.argv[1]](server)
