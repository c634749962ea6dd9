"""Access control for each way of starting the server."""

import re

import psutil
import pytest
from click.testing import CliRunner

from ogive.cli import main
from tests.support.stack import PASSWORD, Installation, simulate_exam_csv


@pytest.fixture(scope="module")
def local_server(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("personal"), concurrency=1) as ogive:
        yield ogive.ensure_running()


def test_default_server_listens_on_loopback_without_sign_in(local_server):
    listening_sockets = [
        connection
        for connection in local_server.web.process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    ]
    assert [connection.laddr.ip for connection in listening_sockets] == ["127.0.0.1"]
    assert local_server.create_client().request_json("GET", "/session")["accounts"] is False
    same_origin_headers = {
        "Host": f"localhost:{local_server.port}",
        "Origin": f"http://localhost:{local_server.port}",
    }
    assert local_server.create_client(headers=same_origin_headers).get("/datasets").status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"X-Forwarded-For": "203.0.113.7"},
    ],
)
def test_foreign_host_origin_or_proxy_is_rejected(local_server, assert_problem, headers):
    client = local_server.create_client(headers=headers)
    assert_problem(client.get("/datasets"), 403)
    assert_problem(client.post("/examples/lsat"), 403)


def test_api_docs_load_only_local_assets(local_server, assert_problem):
    client = local_server.create_client()
    assets = re.findall(r'(?:src|href)="([^"]+)"', client.get(f"{local_server.address}/api/docs").text)
    assert len(assets) >= 2
    assert all(
        asset.startswith("/") and client.get(local_server.address + asset).is_success for asset in assets
    )
    assert_problem(client.get("/nothing/here"), 404)


def test_port_in_use_is_reported(local_server):
    result = CliRunner().invoke(
        main, ["serve", f"--port={local_server.port}", f"--data-dir={local_server.directory}"]
    )
    assert (result.exit_code, "another --host or --port" in result.stderr) == (2, True)


def test_running_server_requires_sign_in_after_cli_creates_account(tmp_path, assert_problem):
    with Installation(tmp_path) as ogive, ogive.ensure_running().create_client() as client:
        client.request_json("GET", "/datasets")
        CliRunner().invoke(main, ["accounts", "add", "Head", f"--data-dir={ogive.settings['data_dir']}"])
        assert_problem(client.get("/datasets"), 401)


def test_non_loopback_host_enables_accounts_and_first_administrator_inherits_data(
    local_server, assert_problem
):
    dataset = local_server.create_client().upload(simulate_exam_csv())
    local_server.web.kill()
    server = local_server.serve("--host=0.0.0.0", accounts=0)
    assert_problem(local_server.create_client().get("/datasets"), 401)
    assert local_server.create_client().request_json("GET", "/session")["needs_administrator"]

    def run_accounts_command(*arguments, input=None):
        data_dir_option = f"--data-dir={local_server.settings['data_dir']}"
        return CliRunner().invoke(main, ["accounts", *arguments, data_dir_option], input).stdout

    run_accounts_command("add", "Head", "--password", input=f"{PASSWORD}\n" * 2)
    administrator = local_server.create_client()
    access = administrator.request_json("POST", "/session", json={"username": "head", "password": PASSWORD})
    assert access["user"]["is_admin"]
    assert administrator.request_json("GET", "/datasets")["items"][0]["id"] == dataset["id"]
    with pytest.raises(AssertionError, match="has been used"):
        local_server.create_first_administrator(server)

    teacher = local_server.accept_invitation(run_accounts_command("add", "teacher").strip())
    assert teacher.request_json("GET", "/datasets")["total"] == 0
    assert "/welcome#" in run_accounts_command("reset", "teacher")
    assert_problem(teacher.get("/datasets"), 401)
    assert run_accounts_command("list") == "head\tadministrator\tactive\nteacher\tuser\tinvited\n"
