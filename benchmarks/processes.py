"""Runs commands on chosen cores, and measures their time and memory. It needs Linux."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

CORES = sorted(os.sched_getaffinity(0))
_SAMPLE_SECONDS = 1

# A child's peak memory starts from its parent's, so a small process stands between this one and the one measured.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, 1024 * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Usage(NamedTuple):
    """Memory is in MB."""

    seconds: float
    peak: float
    """The most resident memory of any one process, with the pages of the dictionaries that it has read."""
    together: float
    """The most that the processes took together, each shared page counted once (PSS). 0 unless it was watched."""
    per_worker: float
    """The most that a worker held of its own."""


def pinned(command: Sequence[str | Path], cores: Sequence[int]) -> list[str]:
    return ["taskset", "--cpu-list", ",".join(map(str, cores)), *map(str, command)]


def shared_memory(processes: Sequence[psutil.Process]) -> float:
    """Their MB, with each shared page counted once."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


def measure(command: Sequence[str | Path], text: Path, cores: Sequence[int], *, watch: bool = False) -> Usage:
    """Run a filter on a file. Watching its memory takes a little of its time."""
    together = per_worker = 0.0
    launch = pinned([sys.executable, "-c", _LAUNCHER, *command], cores)
    with text.open("rb") as source, psutil.Popen(launch, stdin=source, stdout=subprocess.PIPE) as launcher:
        while watch and launcher.poll() is None:
            time.sleep(_SAMPLE_SECONDS)
            with suppress(psutil.NoSuchProcess):
                together = max(together, shared_memory(launcher.children(recursive=True)))
                workers = [worker for main in launcher.children() for worker in main.children()]
                per_worker = max([per_worker, *(worker.memory_full_info().uss / 1e6 for worker in workers)])
        output = launcher.stdout.read()
    if not output:
        sys.exit(f"{' '.join(map(str, command))} failed")
    seconds, peak = map(float, output.split())
    return Usage(seconds, peak / 1e6, together, per_worker)
