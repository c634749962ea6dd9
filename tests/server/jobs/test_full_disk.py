"""Behaviour on a full disk, using a small tmpfs, which only root can mount."""

import shutil
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from ogive.server.store.database import Database
from ogive.settings import Settings
from tests.server.jobs.conftest import ScriptedInstallation
from tests.support.stack import Postgres, simulate_exam_csv, wait_until


@pytest.fixture
def disk(request, skip_or_fail_test):
    # Outside pytest's temporary directory, which PostgreSQL's user cannot access.
    with tempfile.TemporaryDirectory() as directory:
        size = getattr(request, "param", "24m")
        if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", directory]).returncode:
            skip_or_fail_test("A tmpfs cannot be mounted.")
        yield Path(directory)
        subprocess.run(["umount", "--lazy", directory], check=True)


@pytest.fixture(params=["standalone", "with_workers"])
def small_disk_server(request, disk, tmp_path, recording):
    settings = {"data_dir": disk / "data"}
    if request.param == "with_workers":
        postgres, redis = map(request.getfixturevalue, ("postgres", "redis"))
        settings = {
            "database_url": postgres.create_database("small_disk", disk / "tables"),
            "broker_url": redis.url,
        }
        request.addfinalizer(lambda: postgres.drop_database("small_disk"))  # noqa: PT021
    with ScriptedInstallation(tmp_path, recording, **settings) as installation:
        installation.variables["TMPDIR"] = str(disk)
        yield installation.ensure_running()


@pytest.fixture
def count_rows(small_disk_server):
    """Keep one connection open, since PostgreSQL may need disk space to accept a new one."""
    query = text("SELECT (SELECT count(*) FROM resources), (SELECT count(*) FROM chunks)")

    def count():
        with database.read() as session:
            return session.execute(query).all()

    with closing(Database.open(Settings(**small_disk_server.settings))) as database:
        yield count


def test_full_disk_is_reported_and_leaves_no_partial_writes(small_disk_server, disk, count_rows):
    started = small_disk_server.start_blocked_analysis("rasch")
    before = count_rows()
    filler = disk / "filler"
    with pytest.raises(OSError, match="No space left"):
        filler.write_bytes(bytes(shutil.disk_usage(disk).total))

    # The small file fails in the database, and the large one while it is being received.
    for person_count in (10_000, 50_000):
        response = small_disk_server.api.post(
            "/datasets", files={"file": ("exam.csv", simulate_exam_csv(person_count))}
        )
        assert response.status_code == 507
        assert "disk is full" in response.json()["detail"]
    small_disk_server.set_action("rasch", "")
    wait_until(
        lambda: [event for event in small_disk_server.worker.read_events("disk full") if "job" in event], 20
    )
    assert small_disk_server.api.get("/datasets").status_code == 200
    assert count_rows() == before

    filler.unlink()
    ended = small_disk_server.api.wait_for_analysis(started)
    assert ended["jobs"][0]["status"] == "failed"
    assert "disk is full" in ended["message"]
    small_disk_server.assert_one_result(small_disk_server.start_analysis("rasch"))


@pytest.mark.parametrize("disk", ["140m"], indirect=True)
def test_reserve_keeps_postgresql_running_when_its_log_shares_the_disk(disk, tmp_path, recording):
    files = {"file": ("exam.csv", simulate_exam_csv(100_000, 30))}
    with (
        Postgres(parent=disk) as postgres,
        ScriptedInstallation(
            tmp_path, recording, database_url=postgres.create_database(), reserve_mb=40
        ) as ogive,
    ):
        ogive.variables["TMPDIR"] = str(disk)
        ogive.ensure_running()
        statuses = [ogive.api.post("/datasets", files=files).status_code for _ in range(7)]
        assert (statuses[0], set(statuses), statuses[-1]) == (201, {201, 507}, 507)
        stored = ogive.api.request_json("GET", "/datasets")["items"]
        assert len(stored) == statuses.count(201)
        ogive.api.request_json("DELETE", f"/datasets/{stored[0]['id']}")
