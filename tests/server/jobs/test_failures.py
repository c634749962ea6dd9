"""Fault injection into real processes, in both deployments."""

import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.support.stack import find_free_port, simulate_exam_csv, wait_until

LONG_FIT_OPTIONS = {"models": ["rasch"], "sampling": {"min_ess": 20_000, "max_draws": 50_000}}


def have_exited(processes):
    def has_exited(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_exited, processes))


def test_duplicate_message_runs_job_once(ogive):
    ogive.set_action("send-twice")
    ended = ogive.assert_one_result(ogive.start_analysis("rasch", "1pl-logit"))
    wait_until(lambda: len(ogive.worker.read_events("message ignored")) >= 3, 10)
    assert len(ogive.list_runs()) == 2
    assert [job["attempts"] for job in ended["jobs"]] == [1, 1, 1]


def test_repeated_idempotency_key_creates_one_analysis(ogive):
    dataset = ogive.api.upload(simulate_exam_csv())

    def post_analysis(seed=1):
        request = {"dataset_id": dataset["id"], "models": ["rasch"], "seed": seed}
        return ogive.api.post("/analyses", json=request, headers={"Idempotency-Key": "once"})

    with ThreadPoolExecutor(8) as executor:
        responses = [response.result() for response in [executor.submit(post_analysis) for _ in range(8)]]
    assert {response.status_code for response in responses} == {202}
    ended = ogive.assert_one_result(responses[0].json())
    assert {response.json()["id"] for response in [*responses, post_analysis()]} == {ended["id"]}
    assert ogive.api.request_json("GET", "/analyses", params={"dataset_id": dataset["id"]})["total"] == 1
    assert "different request" in post_analysis(seed=2).json()["detail"]


@pytest.mark.parametrize(
    ("action", "request_line"),
    [
        ("work", "POST /analyses/{id}/cancel"),
        ("work", "DELETE /datasets/{dataset_id}"),
        ("hang", "DELETE /analyses/{id}"),
    ],
)
def test_cancel_or_delete_frees_cpu_within_two_seconds(ogive, action, request_line):
    started = ogive.start_blocked_analysis("rasch", action=action)
    wait_until(ogive.is_computing, 10)
    ogive.api.request_json(*request_line.format_map(started).split())
    wait_until(lambda: not ogive.is_computing(), 2)
    assert not ogive.is_computing()
    remaining_rows = ogive.query_rows(f"SELECT status FROM jobs WHERE subject_id = '{started['id']}'")
    assert remaining_rows == ([("cancelled",)] * 2 if "cancel" in request_line else [])
    # The warm process is killed only if the fit ignores the stop request.
    assert psutil.pid_exists(int(ogive.list_runs()[0][1])) == (action == "work")


def test_truncated_upload_stores_nothing(ogive):
    before = ogive.query_rows("SELECT count(*) FROM resources")
    request = ogive.api.build_request("POST", "/datasets", files={"file": ("a.csv", simulate_exam_csv(2000))})
    body = request.read()
    partial_body = body[: body.index(b"\n", len(body) // 2) + 1]

    header_lines = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    with socket.create_connection(("127.0.0.1", ogive.port)) as connection:
        connection.sendall(f"POST /api/v1/datasets HTTP/1.1\r\n{header_lines}\r\n".encode() + partial_body)
    wait_until(lambda: [event for event in ogive.web.read_events("request") if event["status"] == 400], 10)

    # A proxy can forward the first half as a complete request.
    response = ogive.api.post(
        "/datasets", content=partial_body, headers={"Content-Type": request.headers["Content-Type"]}
    )
    assert response.is_client_error
    assert "cut off" in response.json()["detail"]
    assert ogive.query_rows("SELECT count(*) FROM resources") == before
    assert not ogive.web.read_events("request crashed")


@contextmanager
def make_database_unavailable(ogive, request):
    if "database_url" in ogive.settings:
        postgres = request.getfixturevalue("postgres")
        postgres.stop()
        try:
            yield
        finally:
            postgres.start()
    else:
        with closing(sqlite3.connect(ogive.settings["data_dir"] / "ogive.sqlite")) as other_connection:
            other_connection.execute("BEGIN EXCLUSIVE")
            yield


def test_fit_that_ends_during_database_outage_is_stored(ogive, request):
    started = ogive.start_blocked_analysis("rasch", "1pl-logit")
    with make_database_unavailable(ogive, request):
        ogive.set_action("rasch", "")
        # Longer than a lease.
        for _ in range(5):
            response = ogive.api.get(f"/analyses/{started['id']}")
            assert response.status_code == (503 if "database_url" in ogive.settings else 200)
            assert ogive.api.get("/ready").status_code == response.status_code
            assert ogive.api.get("/health").status_code == 200
            time.sleep(0.5)
    assert ogive.assert_one_result(started)["jobs"][0]["attempts"] == 1


# A standalone server's broker is in its memory, and is lost whenever the server is killed.
@pytest.mark.parametrize("ogive", ["with_workers"], indirect=True)
def test_no_job_is_lost_when_redis_is_restarted_or_flushed(ogive, redis):
    before = ogive.start_blocked_analysis("rasch")
    redis.stop()
    try:
        during_outage = ogive.start_analysis("1pl-logit")
        assert ogive.api.get("/ready").status_code == 503
        ogive.set_action("rasch", "")
    finally:
        redis.start()
    ogive.assert_one_result(before)
    ogive.assert_one_result(during_outage)

    # The worker's pending read takes one message, and the next stays in Redis.
    ogive.worker.process.suspend()
    waiting = ogive.start_analysis("rasch", "1pl-logit")
    assert redis.client.keys("ogive.*")
    redis.client.flushall()
    ogive.worker.process.resume()
    ogive.assert_one_result(waiting)


@pytest.mark.parametrize("ogive", ["with_workers"], indirect=True)
def test_worker_recovers_from_temporary_redis_errors(ogive, redis):
    redis.client.execute_command("ACL SETUSER default -brpop")
    try:
        wait_until(redis.client.acl_log)
        during_outage = ogive.start_analysis("rasch")
    finally:
        redis.client.execute_command("ACL SETUSER default +brpop")
    ogive.assert_one_result(during_outage)
    assert ogive.worker.is_running


def suspend_worker(ogive):
    """Suspend the worker between two transactions, since SQLite cannot abort one from outside."""
    ogive.worker.process.suspend()
    if "database_url" in ogive.settings:
        return True
    wait_until(lambda: ogive.worker.process.status() == psutil.STATUS_STOPPED)
    with closing(sqlite3.connect(ogive.settings["data_dir"] / "ogive.sqlite", timeout=0)) as probe:
        try:
            return probe.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            ogive.worker.process.resume()


def test_suspended_worker_changes_nothing_after_takeover(ogive):
    started = ogive.start_blocked_analysis("rasch")
    wait_until(lambda: suspend_worker(ogive))
    ogive.set_action("rasch", "")
    arguments = ["worker"] if "broker_url" in ogive.settings else ["serve", f"--port={find_free_port()}"]
    other_worker = ogive.start(*arguments)
    try:
        wait_until(lambda: len(other_worker.read_events("job done")) == 2)
    finally:
        ogive.worker.process.resume()
    wait_until(
        lambda: started["id"] in [event["subject"] for event in ogive.worker.read_events("job abandoned")], 20
    )
    assert ogive.assert_one_result(started)["jobs"][0]["attempts"] == 2
    other_worker.signal_group(signal.SIGTERM)
    assert other_worker.process.wait(10) == 0


def test_sigint_ends_all_processes_and_jobs_resume_after_restart(ogive):
    started = ogive.start_blocked_analysis("rasch", action="hang")
    programs = {ogive.web, ogive.worker}
    processes = [
        process for program in programs for process in (program.process, *program.process.children(True))
    ]
    with ThreadPoolExecutor(1) as executor:
        pending_request = executor.submit(ogive.api.wait_for_analysis, started)
        time.sleep(0.2)
        for program in programs:
            program.signal_group(signal.SIGINT)
        wait_until(lambda: have_exited(processes), 3)
        assert pending_request.result()["status"] in ("queued", "running")
    assert [program.process.wait() for program in programs] == [0] * len(programs)
    assert not any("Traceback" in program.log.read_text() for program in programs)

    ogive.clear_script()
    ogive.ensure_running().assert_one_result(started)
    assert ogive.query_rows(f"SELECT sum(failures) FROM jobs WHERE subject_id = '{started['id']}'") == [(0,)]


def start_real_fit(ogive, content):
    """Start a long, real fit of the file `content`, and wait until it reports progress."""
    ogive.set_action("real")
    started = ogive.api.start(ogive.api.upload(content), **LONG_FIT_OPTIONS)
    wait_until(lambda: ogive.api.get_analysis(started)["jobs"][0]["progress"] > 0)
    return started


def test_fit_resumes_after_worker_kill(ogive):
    started = start_real_fit(ogive, simulate_exam_csv(200, 10))
    orphans = ogive.worker.process.children()
    for program in (ogive.worker, ogive.web):
        if program.is_running:
            program.process.kill()
            program.process.wait()
    wait_until(lambda: have_exited(orphans), 3)
    ended = ogive.ensure_running().assert_one_result(started)
    assert ended["jobs"][0]["attempts"] == 2
    assert ended["result"]["fits"][0]["convergence"]["min_ess"] >= 20_000


def test_cancel_stops_running_fit(ogive):
    started = start_real_fit(ogive, simulate_exam_csv(5000, 300))
    assert ogive.api.request_json("POST", f"/analyses/{started['id']}/cancel")["status"] == "cancelled"
    wait_until(lambda: not ogive.is_computing(), 2)


def test_crash_or_exceeded_limit_fails_only_its_job(ogive):
    ogive.worker.signal_group(signal.SIGTERM)
    ogive.worker.process.wait()
    ogive.ensure_running(job_seconds=4, job_memory_mb=80)
    actions = {"3pl-logit": "hang", "3pl-probit": "crash", "2pl-logit": "raise", "2pl-probit": "allocate"}
    for model, action in actions.items():
        ogive.set_action(model, action)
    ended = ogive.api.wait_for_analysis(ogive.start_analysis(*actions, "rasch"))
    outcomes = [(job["status"], job["attempts"], job["reason"]) for job in ended["jobs"]]
    assert outcomes == [
        ("failed", 1, "It ran out of time: this server's limit is 4 seconds."),
        ("failed", 3, "Its process crashed (exit status -6). It was tried 3 times."),
        ("failed", 3, "It stopped on an error in Ogive (ZeroDivisionError). It was tried 3 times."),
        ("failed", 1, "It ran out of memory: this server's limit is 80 MB."),
        ("done", 1, None),
        ("done", 1, None),
    ]
    assert ended["status"] == "done"
    assert "Zq" not in ogive.worker.log.read_text()
    assert ogive.api.get("/ready").status_code == 200
    ogive.worker.kill()
