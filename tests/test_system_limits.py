"""Limits from cgroup files, laid out as Docker and systemd do on cgroup v2 and v1."""

from types import SimpleNamespace

import pytest

from ogive import system_limits
from ogive.server.jobs.attempt import JobAttempt
from ogive.server.jobs.process import JobFailed
from ogive.server.jobs.queue import JobQueue
from ogive.server.jobs.worker import Worker
from ogive.server.store.jobs import Job
from ogive.settings import Settings

GIGABYTE = 1 << 30
V2_MOUNTS = "30 25 0:26 / {root} rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"
V1_MOUNTS = (
    "36 27 0:32 /docker/a {root}/memory ro - cgroup cgroup rw,memory\n"
    "37 27 0:33 /docker/a {root}/cpu ro - cgroup cgroup rw,cpu,cpuacct"
)
V1_CGROUPS = "4:memory:/docker/a\n3:cpuset:/\n2:cpu,cpuacct:/docker/a\n0::/"


@pytest.fixture
def write_cgroups(tmp_path, monkeypatch):
    """Simulate a host with 16 CPUs and 64 GB."""
    monkeypatch.setattr(system_limits, "PROC_DIRECTORY", tmp_path)
    monkeypatch.setattr("os.process_cpu_count", lambda: 16)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=64 * GIGABYTE))

    def write_files(cgroups, mounts, files):
        for name, content in ({"cgroup": cgroups, "mountinfo": mounts.format(root=tmp_path)} | files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")

    return write_files


@pytest.mark.parametrize(
    ("cgroups", "mounts", "files", "expected_gigabytes", "expected_cpus"),
    [
        ("0::/", V2_MOUNTS, {"memory.max": 2 * GIGABYTE, "cpu.max": "150000 100000"}, 2, 2),
        ("0::/", V2_MOUNTS, {"memory.max": "max", "cpu.max": "max 100000"}, 64, 16),
        (
            "0::/a/b",
            V2_MOUNTS,
            {"a/memory.max": 3 * GIGABYTE, "a/b/memory.max": 8 * GIGABYTE, "a/b/cpu.max": "50000 100000"},
            3,
            1,
        ),
        (
            V1_CGROUPS,
            V1_MOUNTS,
            {
                "memory/memory.limit_in_bytes": 4 * GIGABYTE,
                "cpu/cpu.cfs_quota_us": 300000,
                "cpu/cpu.cfs_period_us": 100000,
            },
            4,
            3,
        ),
        (
            V1_CGROUPS,
            V1_MOUNTS,
            {
                "memory/memory.limit_in_bytes": 2**63 - 4096,
                "cpu/cpu.cfs_quota_us": -1,
                "cpu/cpu.cfs_period_us": 100000,
            },
            64,
            16,
        ),
    ],
    ids=["v2", "v2-unlimited", "v2-nested", "v1", "v1-unlimited"],
)
def test_lowest_limit_applies(write_cgroups, cgroups, mounts, files, expected_gigabytes, expected_cpus):
    write_cgroups(cgroups, mounts, files)
    assert system_limits.get_memory_limit() == expected_gigabytes * GIGABYTE
    assert system_limits.get_cpu_limit() == expected_cpus


@pytest.mark.usefixtures("write_cgroups")
def test_system_without_cgroups_has_physical_limits():
    assert (system_limits.get_memory_limit(), system_limits.get_cpu_limit()) == (64 * GIGABYTE, 16)


def test_slot_count_and_job_memory_follow_cgroup(write_cgroups, monkeypatch):
    monkeypatch.setattr("os.environ", {})  # The pool sets thread counts in it.
    write_cgroups("0::/", V2_MOUNTS, {"memory.max": 5 * GIGABYTE, "cpu.max": "400000 100000"})
    queue = JobQueue(Settings(data_dir="unused"), database=None)
    worker = Worker(queue)
    assert (worker._slot_count, worker._core_count) == (3, 4)
    process = SimpleNamespace(memory_bytes=4 * GIGABYTE + 1, kill=lambda: None)
    with pytest.raises(JobFailed) as raised:
        JobAttempt(queue, Job(), stopping=None)._check_job(process)
    assert "4,096 MB" in raised.value.reason
