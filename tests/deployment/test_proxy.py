"""Ogive behind a real nginx on loopback: the first one on PATH."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from ogive.server.api import peer
from tests.support.stack import (
    PASSWORD,
    ROOT,
    Client,
    Installation,
    find_free_port,
    simulate_exam_csv,
    wait_until,
)

KEEP_ALIVE = 'proxy_http_version 1.1; proxy_set_header Connection "";'
DIRECTIVES = {
    "bare": "",
    "default-before-1.29.7": "proxy_http_version 1.0; proxy_set_header Connection close;",
    "default-since-1.29.7": KEEP_ALIVE,
    "http-1.1": "proxy_http_version 1.1;",
    "host": f"{KEEP_ALIVE} proxy_set_header Host $host;",
    "http-host": f"{KEEP_ALIVE} proxy_set_header Host $http_host;",
}


@pytest.fixture(scope="module")
def run_nginx(skip_or_fail_test):
    executable = shutil.which("nginx") or skip_or_fail_test("No nginx on PATH.")

    @contextmanager
    def run_server(server_block, listen_options="", user="nobody", port=None):
        """Yield the port of an nginx whose workers run as `user` if the tests run as root."""
        port = port or find_free_port()
        with tempfile.TemporaryDirectory() as directory:
            Path(directory).chmod(0o755)
            kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            temp_paths = "".join(f"{kind}_temp_path {directory}/{kind};" for kind in kinds)
            user_directive = f"user {user} nogroup;" if os.geteuid() == 0 else ""
            Path(directory, "nginx.conf").write_text(
                f"daemon off; pid {directory}/pid; {user_directive} events {{}} http {{ access_log off; "
                f"{temp_paths} server {{ listen 127.0.0.1:{port} {listen_options}; {server_block} }} }}"
            )
            master = psutil.Popen([executable, "-e", "stderr", "-c", f"{directory}/nginx.conf"])
            try:
                wait_until(lambda: Path(directory, "pid").exists() and master.children(), 20)
                yield port
            finally:
                master.terminate()
                master.wait()

    return run_server


def build_location(upstream_port, directives=KEEP_ALIVE):
    return f"location / {{ proxy_pass http://127.0.0.1:{upstream_port}; {directives} }}"


@pytest.fixture(scope="module")
def server_without_accounts(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("personal"), concurrency=1) as ogive:
        yield ogive.ensure_running()


@pytest.mark.parametrize("user", ["nobody", "root"])
@pytest.mark.parametrize("directives", DIRECTIVES.values(), ids=DIRECTIVES)
def test_server_without_accounts_refuses_nginx_and_serves_local_clients(
    run_nginx, server_without_accounts, directives, user
):
    local_host = f"localhost:{server_without_accounts.port}"
    forged = {"Host": local_host, "Sec-Fetch-Site": "same-origin", "Connection": "keep-alive"}
    with run_nginx(build_location(server_without_accounts.port, directives), user=user) as port:
        for headers in ({}, {"Host": "school.example"}, forged, forged | {"X-Forwarded-For": "127.0.0.1"}):
            with httpx.Client(
                base_url=f"http://127.0.0.1:{port}", headers=headers, trust_env=False
            ) as remote:
                for request in (("GET", "/"), ("GET", "/api/v1/datasets"), ("POST", "/api/v1/examples/lsat")):
                    response = remote.request(*request)
                    assert (response.status_code, "OGIVE_PUBLIC_URL" in response.text) == (403, True)
        for host in (local_host, f"127.0.0.1:{server_without_accounts.port}"):
            with server_without_accounts.create_client(
                headers={"Host": host, "Origin": f"http://{host}"}
            ) as local:
                assert local.request_json("GET", "/datasets")["total"] == 0
            curl = ["curl", "--silent", "--fail", "--noproxy", "*", f"http://{host}/api/v1/datasets"]
            assert json.loads(subprocess.check_output(curl))["total"] == 0


def test_http_1_0_is_refused_without_accounts(server_without_accounts):
    with socket.create_connection(("127.0.0.1", server_without_accounts.port)) as connection:
        connection.sendall(b"GET /api/v1/datasets HTTP/1.0\r\nHost: localhost\r\n\r\n")
        assert b" 403 " in connection.recv(100)


def detect_proxy(connection, is_linux, uid):
    """Run the check on an accepted connection, in a process of `uid`."""
    script = (
        f"import os; from ogive.server.api import peer; peer.IS_LINUX = {is_linux}; os.setuid({uid}); "
        f"print(peer.Peer({connection.getpeername()}, {connection.getsockname()}).is_proxy())"
    )
    return subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "True"


@contextmanager
def connect_as(uid, port):
    """Hold a connection to `port` in an ordinary process of `uid`, as a browser or sshd does."""
    command = ["bash", "-c", f"exec 3<>/dev/tcp/127.0.0.1/{port}; read"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, user=uid, cwd="/"):
        yield


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(20)
        yield server


@pytest.mark.parametrize("is_linux", [True, False], ids=["procfs", "psutil"])
@pytest.mark.parametrize("nginx_user", ["nobody", "root"])
def test_unprivileged_server_distinguishes_nginx_from_local_client(
    run_nginx, listener, skip_or_fail_test, is_linux, nginx_user
):
    if os.geteuid() != 0:
        skip_or_fail_test("Only root can start processes of other users.")
    uid, upstream_port = 4321, listener.getsockname()[1]
    with run_nginx(build_location(upstream_port), user=nginx_user) as port:
        with socket.create_connection(("127.0.0.1", port)) as remote:
            remote.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            with listener.accept()[0] as connection:
                assert detect_proxy(connection, is_linux, uid)
        with connect_as(uid, upstream_port), listener.accept()[0] as connection:
            assert not detect_proxy(connection, is_linux, uid)
        if is_linux:
            # Another user's ssh -L, and WSL's relay, which shares its UID with nginx's master.
            for client_uid in (4322, 0) if nginx_user == "nobody" else (4322,):
                with connect_as(client_uid, upstream_port), listener.accept()[0] as connection:
                    assert not detect_proxy(connection, is_linux, uid)


@pytest.mark.parametrize("is_linux", [True, False], ids=["procfs", "psutil"])
def test_connection_that_nginx_closed_after_sending_is_refused(run_nginx, listener, monkeypatch, is_linux):
    monkeypatch.setattr(peer, "IS_LINUX", is_linux)
    with run_nginx(build_location(listener.getsockname()[1])) as port:
        with socket.create_connection(("127.0.0.1", port)) as remote:
            remote.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n")
            connection, client_address = listener.accept()
        with connection, suppress(ConnectionResetError):
            while connection.recv(1000):
                pass
        assert peer.Peer(client_address, listener.getsockname()).is_proxy()


def test_socket_of_hidden_process_is_refused(run_nginx, listener, monkeypatch, skip_or_fail_test):
    if os.geteuid() != 0:
        skip_or_fail_test("Only root can start processes of other users.")
    with (
        run_nginx(build_location(listener.getsockname()[1])) as port,
        socket.create_connection(("127.0.0.1", port)) as remote,
    ):
        remote.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        connection, client_address = listener.accept()
        monkeypatch.setattr(psutil, "pids", lambda: [os.getpid()])
        with connection:
            assert peer.Peer(client_address, listener.getsockname()).is_proxy()


@pytest.mark.parametrize("configuration", ["documented", "bare"])
def test_accounts_work_behind_https_proxy(run_nginx, certificates, tmp_path, configuration):
    port = find_free_port()
    public_url = f"https://localhost:{port}"
    with Installation(tmp_path, public_url=public_url, concurrency=1) as ogive:
        location = build_location(ogive.ensure_running().port, "")
        if configuration == "documented":
            manual = (ROOT / "docs/deployment.md").read_text()
            location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1].replace("8000", str(ogive.port))
        tls = f"ssl_certificate {certificates}/server.pem; ssl_certificate_key {certificates}/server.key;"
        browser = Client(
            base_url=f"{public_url}/api/v1",
            headers={"Origin": public_url},
            verify=ssl.create_default_context(cafile=certificates / "ca.pem"),
            trust_env=False,
            timeout=60,
        )
        with run_nginx(tls + location, "ssl", port=port), closing(browser):
            assert browser.get("/datasets").status_code == 401
            link, _, secret = ogive.web.read_events("Open this link")[0]["link"].partition("#")
            assert link == f"{public_url}/welcome"
            account = {"username": "head", "password": PASSWORD}
            response = browser.post("/welcome", json=account | {"secret": secret})
            assert {"secure", "httponly"} <= set(response.headers["set-cookie"].lower().split("; "))
            # The documented block lifts nginx's default limit of 1 MB.
            browser.upload(simulate_exam_csv(40_000 if configuration == "documented" else 60))
            assert (
                browser.post("/examples/lsat", headers={"Origin": "https://other.example"}).status_code == 403
            )
            browser.request_json("DELETE", "/session")
            assert browser.get("/datasets").status_code == 401
            browser.request_json("POST", "/session", json=account)
            assert browser.request_json("GET", "/datasets")["total"] == 1
            if configuration == "documented":
                wrong = account | {"password": "wrong"}
                statuses = [
                    browser.post(
                        "/session", json=wrong, headers={"X-Forwarded-For": f"192.0.2.{index}"}
                    ).status_code
                    for index in range(6)
                ]
                assert statuses == [401] * 5 + [429]
