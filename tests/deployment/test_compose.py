"""The compose file as Compose reads it, and its commands and settings as processes. No image is built."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.stack import (
    BIN_DIRECTORY,
    ROOT,
    Installation,
    ManagedProcess,
    Postgres,
    Redis,
    find_free_port,
    find_postgres_bin_directory,
    simulate_exam_csv,
    wait_until,
)

PASSWORDS = {"POSTGRES_PASSWORD": secrets.token_hex(16), "REDIS_PASSWORD": secrets.token_hex(16)}


@pytest.fixture(scope="module")
def compose(skip_or_fail_test):
    for command in (["docker-compose"], ["docker", "compose"]):
        if (
            shutil.which(command[0])
            and not subprocess.run([*command, "version"], capture_output=True).returncode
        ):
            return lambda *options, **variables: subprocess.run(
                [*command, *options, "--env-file", os.devnull, "config", "--format", "json"],
                cwd=ROOT,
                env={"PATH": os.environ["PATH"], "HOME": os.environ["HOME"], **variables},
                capture_output=True,
                text=True,
            )
    return skip_or_fail_test("Docker Compose is not installed.")


@pytest.fixture(scope="module")
def services(compose):
    config = compose(**PASSWORDS)
    assert config.returncode == 0, config.stderr
    return json.loads(config.stdout)["services"]


@pytest.mark.parametrize("missing", PASSWORDS)
def test_passwords_have_no_default(compose, missing):
    config = compose(**PASSWORDS | {missing: ""})
    assert config.returncode
    assert missing in config.stderr


def test_only_web_publishes_ports_and_only_postgres_has_volume(services):
    def get_services_with(key):
        return {name for name, service in services.items() if service.get(key)}

    assert (
        get_services_with("ports"),
        get_services_with("volumes"),
        get_services_with("container_name"),
    ) == ({"web"}, {"postgres"}, set())
    assert (
        get_services_with("healthcheck")
        == get_services_with("restart")
        == {"web", "worker", "postgres", "redis"}
    )
    for name in ("web", "worker"):
        assert services[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
    assert re.findall(r"^USER (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["10001"]


def get_database_storage(config):
    """Return the PostgreSQL image, the volume's full name, its mount path and any PGDATA."""
    assert config.returncode == 0, config.stderr
    project = json.loads(config.stdout)
    postgres = project["services"]["postgres"]
    (mount,) = postgres["volumes"]
    volume_name = project["volumes"][mount["source"]]["name"]
    return postgres["image"], volume_name, mount["target"], postgres["environment"].get("PGDATA")


def test_released_volume_is_opened_by_same_postgresql_version_at_same_path(compose):
    """Changing any of these gives an existing installation an empty database, or one that cannot start."""
    expected = ("postgres:17", "ogive_database", "/var/lib/postgresql/data", None)
    assert get_database_storage(compose(**PASSWORDS)) == expected


def test_documented_upgrade_leaves_released_volume_unmounted(compose, tmp_path):
    manual = (ROOT / "docs/deployment.md").read_text()
    override = tmp_path / "docker-compose.override.yml"
    override.write_text(re.search(r"^```yaml\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)[1])
    config = compose("--file", "docker-compose.yml", "--file", override, **PASSWORDS)
    assert get_database_storage(config) == ("postgres:18", "ogive_database-18", "/var/lib/postgresql", None)


class Deployment(Installation):
    """The Compose services as processes on loopback. Only host names and ports differ from the file."""

    def __init__(self, directory, services, stack):
        super().__init__(directory)
        self.services, redis_port = services, find_free_port()
        password = services["postgres"]["environment"]["POSTGRES_PASSWORD"]
        postgres = stack.enter_context(Postgres(password, services["postgres"]["command"][1:]))
        postgres.create_database(services["postgres"]["environment"]["POSTGRES_DB"])
        self.postgres = postgres
        self.ports = {"5432": postgres.port, "6379": redis_port, "8000": self.port}
        stack.enter_context(
            Redis(
                redis_port, self.localize_arguments(services["redis"]["command"]), PASSWORDS["REDIS_PASSWORD"]
            )
        )

    def localize_arguments(self, arguments):
        def localize_argument(argument):
            argument = re.sub(r"(?<=[@/])(postgres|redis)(?=:\d)", "127.0.0.1", argument)
            return re.sub(r"\b(5432|6379|8000)\b", lambda port: str(self.ports[port[0]]), argument)

        return [localize_argument(argument) for argument in arguments]

    def build_service_environment(self, name):
        declared = self.services[name]["environment"]
        path = os.pathsep.join(map(str, (BIN_DIRECTORY, find_postgres_bin_directory(), os.environ["PATH"])))
        # This directory cannot be created, so the services cannot exchange data through files.
        overrides = {"PATH": path, "OGIVE_DATA_DIR": f"{os.devnull}/data", "OGIVE_WARM_UP": "0"}
        return (
            self.variables
            | overrides
            | dict(zip(declared, self.localize_arguments(declared.values()), strict=True))
        )

    def run_in_service(self, name, command, input=None, **variables):
        environment = self.build_service_environment(name) | variables
        return subprocess.run(
            self.localize_arguments(command), env=environment, input=input, capture_output=True
        )

    def start_service(self, name):
        log = self.directory / f"{len(self.programs)}-{name}.log"
        self.programs.append(
            ManagedProcess(
                self.localize_arguments(self.services[name]["command"]),
                self.build_service_environment(name),
                log,
            )
        )
        return self.programs[-1]

    def is_healthy(self, name):
        return self.run_in_service(name, self.services[name]["healthcheck"]["test"][1:]).returncode == 0


@pytest.fixture(scope="module")
def deployment(compose, tmp_path_factory):
    services = json.loads(compose(**PASSWORDS, OGIVE_CONCURRENCY="1").stdout)["services"]
    with ExitStack() as stack:
        deployment = stack.enter_context(Deployment(tmp_path_factory.mktemp("compose"), services, stack))
        assert deployment.is_healthy("postgres")
        assert deployment.is_healthy("redis")
        assert deployment.run_in_service("migrate", services["migrate"]["command"]).returncode == 0
        assert not deployment.is_healthy("web")
        assert not deployment.is_healthy("worker")
        deployment.web, *deployment.workers = map(deployment.start_service, ("web", "worker", "worker"))
        deployment.web.wait_for_output("running at")
        deployment.user = deployment.create_user()
        wait_until(lambda: deployment.user.request_json("GET", "/ready")["workers"] == 2)
        yield deployment


def test_default_analysis_is_distributed_across_two_workers(deployment, shared):
    assert deployment.is_healthy("web")
    assert deployment.is_healthy("worker")
    assert deployment.create_client().get("/datasets").status_code == 401
    user = deployment.user
    result = user.analyse(user.upload((shared / "data/pisa2018_can_math.csv").read_bytes()))["result"]
    assert (result["persons"], result["items"], len(result["fits"])) == (500, 12, 7)
    assert all(fit["convergence"]["converged"] for fit in result["fits"])
    assert result["recommended"]
    for worker in deployment.workers:
        assert "fit" in [event["kind"] for event in worker.read_events("job done")]


@pytest.mark.parametrize(
    ("language", "program"), [("sh", ["bash", "-euo", "pipefail"]), ("python", [sys.executable])]
)
def test_api_manual_examples_run(deployment, shared, tmp_path, language, program):
    blocks = re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / "docs/api.md").read_text(), re.DOTALL | re.MULTILINE
    )
    shutil.copy(shared / "data/pisa2018_can_math.csv", tmp_path / "exam.csv")
    token = deployment.user.request_json("POST", "/tokens", json={"name": language})["secret"]
    script = "".join(blocks).replace("http://localhost:8000", deployment.address)
    variables = os.environ | {"OGIVE_TOKEN": token, "no_proxy": "127.0.0.1"}
    completed = subprocess.run(
        [*program, "-c", script], cwd=tmp_path, env=variables, capture_output=True, text=True
    )
    assert completed.returncode == 0, completed.stderr
    assert "predict" in completed.stdout
    assert len((tmp_path / "students.csv").read_text().splitlines()) == 501


def test_backup_is_restored_into_new_cluster_through_pipes(deployment):
    """OGIVE_TEST_NEW_POSTGRES can name the `bin` directory of a later PostgreSQL for the new cluster."""
    user = deployment.user
    user.request_json("POST", f"/examples/{user.request_json('GET', '/examples')[0]['name']}")
    analysis = user.analyse(user.upload(simulate_exam_csv()), models=["rasch"])
    backup = deployment.run_in_service("migrate", ["ogive", "backup", "-"]).stdout
    bin_directory = Path(os.environ.get("OGIVE_TEST_NEW_POSTGRES") or find_postgres_bin_directory())
    (directory := deployment.directory / "restored").mkdir()
    with Postgres(bin_directory=bin_directory) as cluster, Installation(directory) as restored:
        url = restored.settings["database_url"] = cluster.create_database()
        restore = deployment.run_in_service(
            "migrate", ["ogive", "restore", "-"], backup, OGIVE_DATABASE_URL=url
        )
        assert restore.returncode == 0, restore.stderr
        with restored.ensure_running(concurrency=1).create_client(cookies=dict(user.cookies)) as client:
            assert client.get_analysis(analysis) == analysis
            assert client.request_json("GET", "/datasets") == user.request_json("GET", "/datasets")
        assert b"admin\tadministrator\tactive" in restored.run("accounts", "list").stdout
