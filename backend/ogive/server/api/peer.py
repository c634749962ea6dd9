"""Detects a reverse proxy on this computer by the process that holds the client's socket.

Since nginx 1.29.7, a request through a bare `proxy_pass` can equal a local client's byte for byte.
"""

import ipaddress
import platform
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

PROXY_NAMES = ("nginx", "freenginx", "openresty", "angie", "haproxy", "envoy")
"""Prefixes of the process names of reverse proxies that send no forwarding header by default."""
IS_LINUX = sys.platform == "linux"
IS_WSL = IS_LINUX and "microsoft" in platform.release().lower()
TCP_ESTABLISHED = "01"

type Address = tuple[str, int | None]


class SocketEntry(NamedTuple):
    uid: int
    inode: int


@dataclass
class Peer:
    """The client's end of one TCP connection, with the addresses of the socket and not of any header."""

    client: Address | None
    server: Address | None
    _is_proxy: bool | None = None

    def is_proxy(self) -> bool:
        """Return True if a proxy holds the client's socket, or if one runs and cannot be ruled out."""
        if self._is_proxy is None:
            if self.client and self.server:
                detect = _detect_proxy_by_procfs if IS_LINUX else _detect_proxy_by_psutil
                self._is_proxy = detect(_normalize_address(self.client), _normalize_address(self.server))
            else:
                self._is_proxy = True  # The connection was reset before its addresses were read.
        return self._is_proxy


def _detect_proxy_by_procfs(client: Address, server: Address) -> bool:
    """Linux shows every socket's UID to every user, but only the user's own processes' descriptors."""
    proxies, other_processes = _list_processes()
    entry = _find_socket(client, server)
    if entry is None:
        # A proxy can close its socket right after sending. Under WSL, Windows can hold the socket.
        return bool(proxies) and not (IS_WSL and _find_socket(server, client))
    candidates = [process for process in proxies if _get_uid(process) == entry.uid]
    if not candidates:
        # `hidepid` or a PID namespace can hide the process. Root's relays, such as WSL's, are trusted.
        return entry.uid != 0 and all(_get_uid(process) != entry.uid for process in other_processes)
    holds_socket = [_holds_inode(process, entry.inode) for process in candidates]
    if any(holds_socket):
        return True
    if None in holds_socket:
        return not any(_holds_inode(process, entry.inode) for process in other_processes)
    return _find_socket(client, server) != entry  # A proxy may have closed it during the search.


def _detect_proxy_by_psutil(client: Address, server: Address) -> bool:
    """Look among the processes that are no proxy, since macOS hides the sockets of other users' processes."""
    proxies, other_processes = _list_processes()
    return bool(proxies) and not any(
        _holds_connection(process, client, server) for process in other_processes
    )


def _list_processes() -> tuple[list[psutil.Process], list[psutil.Process]]:
    """Return the proxies' worker processes and all other processes. A proxy's master forwards nothing."""
    proxies, other_processes, master_pids = [], [], set()
    # `process_iter` shares its objects between threads and caches names across PID reuse.
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.name().lower().startswith(PROXY_NAMES):
                master_pids.add(process.ppid())
                proxies.append(process)
            else:
                other_processes.append(process)
    return [process for process in proxies if process.pid not in master_pids], other_processes


def _get_uid(process: psutil.Process) -> int | None:
    with suppress(psutil.Error):
        return process.uids().effective
    return None


def _find_socket(local: Address, remote: Address) -> SocketEntry | None:
    """Return the established socket from `local` to `remote` in the kernel's TCP tables."""
    for table_name in ("tcp", "tcp6"):
        with suppress(OSError), Path("/proc/net", table_name).open(encoding="utf-8") as table:
            for line in table:
                if f":{local[1]:04X} " not in line:
                    continue
                _, source, destination, state, _, _, _, uid, _, inode, *_ = line.split()
                addresses = _parse_address(source), _parse_address(destination)
                if state == TCP_ESTABLISHED and addresses == (local, remote):
                    return SocketEntry(int(uid), int(inode))
    return None


def _parse_address(field: str) -> Address:
    """Parse `0100007F:1F40`, whose IP address consists of 32-bit words in host byte order."""
    words, _, port = field.partition(":")
    packed = b"".join(
        int(words[index : index + 8], 16).to_bytes(4, sys.byteorder) for index in range(0, len(words), 8)
    )
    return _normalize_address((str(ipaddress.ip_address(packed)), int(port, 16)))


def _normalize_address(address: Address) -> Address:
    """Remove the IPv4-mapped prefix, which a dual-stack client's socket has and the server's lacks."""
    return address[0].removeprefix("::ffff:"), address[1]


def _holds_inode(process: psutil.Process, inode: int) -> bool | None:
    """Return whether `process` has a descriptor for the socket `inode`, or None if access is denied."""
    try:
        for descriptor in Path(f"/proc/{process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                if str(descriptor.readlink()) == f"socket:[{inode}]":
                    return True
    except PermissionError:
        return None
    except FileNotFoundError, ProcessLookupError:
        pass
    return False


def _holds_connection(process: psutil.Process, local: Address, remote: Address) -> bool:
    with suppress(psutil.Error):
        return any(
            (_normalize_address(connection.laddr), _normalize_address(connection.raddr)) == (local, remote)
            for connection in process.net_connections("tcp")
            if connection.status == psutil.CONN_ESTABLISHED
        )
    return False
