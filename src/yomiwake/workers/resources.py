"""The cores and the memory that this process may use, which in a container are less than the machine's."""

import ctypes
import gc
import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

_MEMBERSHIP = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


def usable_cores() -> int:
    """Those of the process's affinity, within any CPU quota. A quota of 1.5 cores counts as two."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for group in _control_groups("cpu"):
        match _numbers(group, "cpu.max") or _numbers(group, "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                cores = min(cores, math.ceil(quota / period))
    return cores


def usable_memory() -> float:
    """In bytes, or infinity where the system does not say."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else math.inf]
    for group in _control_groups("memory"):
        limits += _numbers(group, "memory.max") or _numbers(group, "memory.limit_in_bytes")
    return min(limits)


def release_memory() -> None:
    """Give the system back what is no longer used. Linux's usual allocator would keep it, in a heap for each thread."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _control_groups(controller: str) -> Iterator[Path]:
    """The folders of this process's group and of those above it, whose limits all apply."""
    for line in _read(_MEMBERSHIP).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):  # Version 2 has one tree, and names none.
            group = PurePosixPath(path.lstrip("/"))
            yield from (_GROUPS / (controllers and controller) / each for each in (group, *group.parents))


def _numbers(group: Path, *names: str) -> list[int]:
    """The numbers in these files, or none if they set no limit, which is written as ``max`` or -1."""
    words = [word for name in names for word in _read(group / name).split()]
    return list(map(int, words)) if all(map(str.isdigit, words)) else []


def _read(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""
