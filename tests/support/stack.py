"""Real PostgreSQL, Redis and Ogive processes on loopback, for tests and benchmarks."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import httpx
import numpy as np
import psutil
import psycopg
from redis import Redis as RedisClient
from redis import RedisError
from sqlalchemy import text

from ogive.server.store.database import Database
from ogive.settings import Settings

ROOT = Path(__file__).parents[2]
BIN_DIRECTORY = Path(sys.executable).parent
PASSWORD = "a long enough password"
# Long enough for a fit that has to compile its model on a busy machine.
DEFAULT_TIMEOUT_SECONDS = int(os.environ.get("OGIVE_TEST_TIMEOUT_SECONDS", "240"))
SERVICE_START_TIMEOUT_SECONDS = 60


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, timeout=DEFAULT_TIMEOUT_SECONDS, interval=0.05):
    """Poll `condition()` and return its first truthy value. Fail after `timeout` seconds."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"The condition is still false after {timeout} s."
        time.sleep(interval)
    return value


def find_postgres_bin_directory():
    """Return the directory of PostgreSQL's server executables, or None. Debian keeps them off PATH."""
    on_path = shutil.which("initdb")
    paths = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return paths[-1].parent if paths else None


class Postgres:
    def __init__(self, password=None, options=("-c", "fsync=off"), parent=None, bin_directory=None):
        self.bin_directory = bin_directory or find_postgres_bin_directory()
        self.port, self.password, self.options = find_free_port(), password or secrets.token_hex(8), options
        self.directory = Path(tempfile.mkdtemp(prefix="ogive-postgres-", dir=parent))
        # PostgreSQL refuses to run as root.
        self._process_options = {"user": "nobody" if os.geteuid() == 0 else None, "cwd": self.directory}
        (self.directory / "password").write_text(self.password)
        if self._process_options["user"]:
            shutil.chown(self.directory, "nobody")
        initdb = "-U ogive --pwfile=password --auth=scram-sha-256 -E UTF8 --no-locale --no-sync data"
        subprocess.run(
            [self.bin_directory / "initdb", *initdb.split()],
            check=True,
            capture_output=True,
            **self._process_options,
        )
        self.start()

    def url(self, database):
        return f"postgresql://ogive:{self.password}@127.0.0.1:{self.port}/{database}"

    def start(self):
        arguments = ["-D", "data", "-p", str(self.port), "-h", "127.0.0.1", "-k", ""]
        command = [self.bin_directory / "postgres", *arguments, *self.options]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._process_options)
        wait_until(self._is_ready, SERVICE_START_TIMEOUT_SECONDS)

    def stop(self, signal_number=signal.SIGINT):
        self.process.send_signal(signal_number)
        self.process.wait()

    def create_database(self, name=None, tablespace_directory=None):
        name = name or f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            if tablespace_directory:
                tablespace_directory.mkdir()
                shutil.chown(tablespace_directory, self.directory.owner())
                connection.execute(f"CREATE TABLESPACE {name} LOCATION '{tablespace_directory}'")
            tablespace_clause = f" TABLESPACE {name}" if tablespace_directory else ""
            connection.execute(f"CREATE DATABASE {name}{tablespace_clause}")
        return self.url(name)

    def drop_database(self, name):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
            connection.execute(f"DROP TABLESPACE IF EXISTS {name}")

    def _is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self.directory)


class Redis:
    def __init__(self, port=None, command=None, password=None):
        self.port = port or find_free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = RedisClient("127.0.0.1", self.port, password=password, retry=None)
        self._command = command or ["redis-server", "--port", str(self.port), "--save", ""]
        self.start()

    def start(self):
        self.process = subprocess.Popen([*self._command, "--bind", "127.0.0.1"], stdout=subprocess.DEVNULL)
        wait_until(self._is_ready, SERVICE_START_TIMEOUT_SECONDS)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _is_ready(self):
        with suppress(RedisError):
            return self.client.ping()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.stop()


class ManagedProcess:
    """A long-running `ogive` command in its own process group, as under a terminal."""

    def __init__(self, command, environment, log):
        self.log = log
        with log.open("w") as output:
            self.process = psutil.Popen(
                command,
                cwd=ROOT,
                env=environment,
                stdout=output,
                stderr=output,
                process_group=0,
                # Background jobs of a shell inherit an ignored SIGINT.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )

    @property
    def is_running(self):
        return self.process.poll() is None

    def wait_for_output(self, expected_text):
        wait_until(lambda: expected_text in self.log.read_text() or not self.is_running)
        assert expected_text in self.log.read_text(), self.log.read_text()
        return self

    def read_events(self, name):
        """Return the JSON log entries whose event starts with `name`."""
        lines = [json.loads(line) for line in self.log.read_text().splitlines() if line.endswith("}")]
        return [line for line in lines if line["event"].startswith(name)]

    def list_fit_processes(self):
        processes = []
        for child in self.process.children():
            with suppress(psutil.Error):
                if "--multiprocessing-fork" in child.cmdline():
                    processes.append(child)
        return processes

    def signal_group(self, signal_number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal_number)

    def kill(self):
        if self.is_running:
            self.signal_group(signal.SIGKILL)
            self.process.wait()


class Installation:
    """An Ogive installation under test. Keyword arguments become `OGIVE_…` settings."""

    command = (BIN_DIRECTORY / "ogive",)

    def __init__(self, directory, **settings):
        self.directory, self.port, self.programs = Path(directory), find_free_port(), []
        self.web = self.worker = self.administrator = None
        self.address = f"http://127.0.0.1:{self.port}"
        self.settings = {"data_dir": self.directory / "data", "warm_up": 0, "log_level": "info"} | settings
        self.variables = {name: value for name, value in os.environ.items() if not name.startswith("OGIVE_")}

    def build_environment(self, **settings):
        merged_settings = self.settings | settings
        return self.variables | {
            f"OGIVE_{name.upper()}": str(value) for name, value in merged_settings.items()
        }

    def start(self, *arguments, **settings):
        log = self.directory / f"{len(self.programs)}-{arguments[0]}.log"
        self.programs.append(
            ManagedProcess([*self.command, *arguments], self.build_environment(**settings), log)
        )
        return self.programs[-1]

    def serve(self, *arguments, **settings):
        return self.start("serve", f"--port={self.port}", *arguments, **settings).wait_for_output(
            "running at"
        )

    def ensure_running(self, **settings):
        """Start the web server and the worker if not running. Without a broker they are one process."""
        if not (self.web and self.web.is_running):
            self.web = self.start("serve", f"--port={self.port}", **settings)
        if "broker_url" not in self.settings:
            self.worker = self.web
        elif not (self.worker and self.worker.is_running):
            self.worker = self.start("worker", **settings)
        self.web.wait_for_output("running at")
        self.worker.wait_for_output("worker started")
        return self

    def create_user(self, **fields):
        """Create an account and return a client that is signed in to it."""
        self.administrator = self.administrator or self.create_first_administrator(self.web)
        return self.invite_user(self.administrator, f"user-{secrets.token_hex(4)}", **fields)

    def query_rows(self, query):
        """Run the SQL `query` directly on the database and return its rows."""
        database = Database.open(Settings(**self.settings))
        with closing(database), database.read() as session:
            return session.execute(text(query)).all()

    def run(self, *arguments, input=None):
        command = [*self.command, *arguments]
        return subprocess.run(
            command,
            env=self.build_environment(),
            input=input,
            capture_output=True,
            timeout=DEFAULT_TIMEOUT_SECONDS,
        )

    def create_client(self, **options):
        return Client(
            base_url=f"{self.address}/api/v1",
            timeout=DEFAULT_TIMEOUT_SECONDS + 10,
            trust_env=False,
            verify=False,
            **options,
        )

    def create_first_administrator(self, server, username="admin"):
        link = server.read_events("Open this link")[-1]["link"]
        return self.accept_invitation(link, username=username)

    def invite_user(self, administrator, username, **fields):
        return self.accept_invitation(
            administrator.request_json("POST", "/users", json={"username": username, **fields})["path"]
        )

    def accept_invitation(self, link, **fields):
        client = self.create_client()
        body = {"secret": link.partition("#")[2], "password": PASSWORD, **fields}
        client.user = client.request_json("POST", "/welcome", json=body)["user"]
        return client

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for program in self.programs:
            program.kill()


class Client(httpx.Client):
    def request_json(self, method, path, **options):
        """Send a request, assert that it succeeds, and return its JSON body or None."""
        response = self.request(method, path, **options)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def upload(self, content, name="exam.csv", **fields):
        return self.request_json("POST", "/datasets", files={"file": (name, content)}, data=fields)

    def start(self, dataset, **options):
        return self.request_json("POST", "/analyses", json={"dataset_id": dataset["id"], **options})

    def get_analysis(self, analysis, **query):
        return self.request_json("GET", f"/analyses/{analysis['id']}", params=query)

    def wait_for_analysis(self, analysis):
        """Wait until the analysis has ended, and return it."""
        return self.get_analysis(analysis, wait=DEFAULT_TIMEOUT_SECONDS)

    def analyse(self, dataset, **options):
        analysis = self.wait_for_analysis(self.start(dataset, **options))
        assert analysis["status"] == "done", analysis["jobs"]
        return analysis


def simulate_exam_csv(persons=60, items=8, seed=0):
    """Return a CSV file of simulated 2PL responses, whose names and IDs contain the marker `zq`."""
    rng = np.random.default_rng(seed)
    logits = rng.lognormal(0.2, 0.25, items) * rng.normal(size=(persons, 1)) + rng.normal(size=items)
    cells = np.full((persons, 2 * items), ord(","), np.uint8)
    cells[:, 1::2] = ord("0") + (rng.logistic(size=logits.shape) < logits)
    header = "id,name," + ",".join(f"Q{index + 1}" for index in range(items))
    rows = (b"zq%d,Simulated Zq%d%s" % (row, row, row_cells.tobytes()) for row, row_cells in enumerate(cells))
    return b"\n".join([header.encode(), *rows, b""])
