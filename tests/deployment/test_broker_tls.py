"""`rediss://` against a real redis-server, whose certificate is for localhost and from a private CA."""

from contextlib import closing

import pytest

from ogive.server.jobs.queue import JobQueue
from ogive.settings import load_settings
from tests.support.stack import Installation, Redis, find_free_port, simulate_exam_csv, wait_until


@pytest.fixture(scope="module")
def tls_port(certificates, redis):
    plain_port, port = find_free_port(), find_free_port()
    command = [
        *f"redis-server --port {plain_port} --tls-port {port} --tls-auth-clients no".split(),
        *("--tls-cert-file", certificates / "server.pem", "--tls-key-file", certificates / "server.key"),
        *("--save", "", "--requirepass", "secret"),
    ]
    with Redis(plain_port, command, "secret"):
        yield port


@pytest.mark.parametrize(
    ("host", "query", "ca_name", "expected_error"),
    [
        ("localhost", "", None, "certificate verify failed"),
        ("localhost", "?ssl_check_hostname=true", None, "certificate verify failed"),
        ("localhost", "", "other-ca.pem", "certificate verify failed"),
        ("127.0.0.1", "", "ca.pem", "IP address mismatch"),
        ("localhost", "", "ca.pem", None),
        ("localhost", "?ssl_cert_reqs=required", "ca.pem", None),
        ("localhost", "?ssl_ca_certs={certificates}/ca.pem", None, None),
    ],
)
def test_chain_and_host_name_are_verified(
    tls_port, certificates, caplog, host, query, ca_name, expected_error
):
    url = f"rediss://:secret@{host}:{tls_port}/0" + query.format(certificates=certificates)
    queue = JobQueue(load_settings(broker_url=url, broker_ca_file=ca_name and certificates / ca_name), None)
    with closing(queue.celery):
        assert queue.is_broker_reachable() is (expected_error is None)
    if expected_error:
        assert expected_error in caplog.records[-1].fields["cause"]


def test_only_worker_that_trusts_ca_receives_jobs(tls_port, certificates, tmp_path):
    url = f"rediss://localhost:{tls_port}/0"
    with Installation(tmp_path, broker_url=url, broker_password="secret", concurrency=1) as ogive:
        ogive.start("worker").wait_for_output("certificate verify failed").kill()
        with ogive.ensure_running(broker_ca_file=certificates / "ca.pem").create_client() as client:
            client.request_json("GET", "/ready")
            analysis = client.start(client.upload(simulate_exam_csv()), models=["rasch"])
            wait_until(lambda: client.get_analysis(analysis)["jobs"][0]["attempts"])
        assert not any("secret" in program.log.read_text() for program in ogive.programs)
