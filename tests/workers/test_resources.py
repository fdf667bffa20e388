import os

import pytest

from yomiwake.workers import resources
from yomiwake.workers.policy import count_workers

GIB = 2**30


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """64 cores, of which the process may use 32, and 256 GiB. Give it control groups with these files."""
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(32)), raising=False)
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": 256, "SC_PAGE_SIZE": GIB}.get, raising=False)
    monkeypatch.setattr(resources, "_GROUPS", tmp_path)
    monkeypatch.setattr(resources, "_MEMBERSHIP", tmp_path / "membership")

    def limit(membership, files):
        for name, value in (files | {"membership": membership}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{value}\n")

    return limit


@pytest.mark.parametrize(
    ("membership", "files", "workers"),
    [
        ("0::/", {"cpu.max": "max 100000", "memory.max": "max"}, 32),
        ("0::/", {"cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "50000 100000"}, 0),
        ("0::/pod/app", {"pod/cpu.max": "600000 100000", "pod/app/cpu.max": "max 100000"}, 6),
        ("3:cpu,cpuacct:/docker/1", {"cpu/cpu.cfs_quota_us": 400000, "cpu/cpu.cfs_period_us": 100000}, 4),
        ("3:cpu:/\n0::/", {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}, 32),
        ("0::/", {"memory.max": 3 * GIB}, 5),
        ("4:memory:/job", {"memory/job/memory.limit_in_bytes": GIB // 2}, 0),
    ],
)
def test_workers_fit_the_affinity_the_quota_and_the_memory(machine, membership, files, workers):
    machine(membership, files)
    assert count_workers(None) == workers


def test_threads_limit_the_workers_and_never_raise_them(machine):
    assert [count_workers(threads) for threads in (None, 1, 8, 100)] == [32, 0, 8, 32]
