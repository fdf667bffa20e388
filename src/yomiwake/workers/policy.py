"""Whether a model gains from workers, how many the machine has room for, and how they run."""

import sys

from yomiwake.workers.resources import usable_cores, usable_memory

CAN_FORK = sys.platform == "linux"
"""Windows has no fork, and the system libraries of macOS do not survive one."""
GC_THRESHOLD = 200_000
"""Results are many small objects without cycles, so the collector need seldom run."""
SWITCH_SECONDS = 0.001
"""A thread that waits for the interpreter gets it this soon, so a worker's answer is read while the parent analyses."""

_MAIN_BYTES = 1024 * 2**20
_WORKER_BYTES = 400 * 2**20
"""Set aside for each, with a margin over what the heaviest input takes."""


def suits_workers(kind: str, device: str) -> bool:
    """The compact model is mostly Python, which threads cannot share out. The paper's is mostly ONNX Runtime."""
    return kind == "compact" and device != "cuda"


def count_workers(most_cores: int | None) -> int:
    """One for each core, as far as the memory goes. A single worker would gain nothing, so that gives 0."""
    cores = usable_cores() if most_cores is None else min(most_cores, usable_cores())
    count = int(min(cores, (usable_memory() - _MAIN_BYTES) / _WORKER_BYTES))
    return count if count > 1 else 0
