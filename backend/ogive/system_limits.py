"""The memory and CPUs available to this process, under the cgroup limits of a container or a systemd unit."""

import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import psutil

PROC_DIRECTORY = Path("/proc/self")


def get_memory_limit() -> int:
    """Return the lowest of the physical memory and the cgroups' memory limits, in bytes."""
    limits = [psutil.virtual_memory().total]
    for directory in _list_cgroup_directories("memory"):
        limits += _read_integers(directory / "memory.max") + _read_integers(
            directory / "memory.limit_in_bytes"
        )
    return min(limits)


def get_cpu_limit() -> int:
    """Return the lowest of the CPU count under this process's affinity and the cgroups' quotas."""
    limits = [os.process_cpu_count() or 1]
    for directory in _list_cgroup_directories("cpu"):
        match _read_integers(directory / "cpu.max") or (
            _read_integers(directory / "cpu.cfs_quota_us") + _read_integers(directory / "cpu.cfs_period_us")
        ):
            case [quota, period]:
                limits.append(math.ceil(quota / period))
    return min(limits)


def _list_cgroup_directories(controller: str) -> Iterator[Path]:
    """Yield this process's cgroup and its visible ancestors, in v2 and in v1's hierarchy of `controller`."""
    cgroup_paths = {}
    for line in _read_text(PROC_DIRECTORY / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            cgroup_paths["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    for line in _read_text(PROC_DIRECTORY / "mountinfo").splitlines():
        _, _, _, root, mount_point, *_, filesystem, _, options = line.split(" ")
        if filesystem in cgroup_paths and (filesystem == "cgroup2" or controller in options.split(",")):
            # A container without a cgroup namespace sees its full path, but mounts only its own subtree.
            for cgroup in (cgroup_paths[filesystem], *cgroup_paths[filesystem].parents):
                if cgroup.is_relative_to(root):
                    yield Path(mount_point, cgroup.relative_to(root))


def _read_integers(path: Path) -> list[int]:
    """Return the non-negative integers in a file. An absent limit is `max` in v2 and -1 in v1."""
    return [int(token) for token in _read_text(path).split() if token.isdecimal()]


def _read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="surrogateescape")
    except OSError:
        return ""
