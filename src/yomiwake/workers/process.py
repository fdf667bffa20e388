"""A process that does one job at a time for its parent, and ends with it.

Each has a pipe of its own. The workers of ``ProcessPoolExecutor`` share one, and the pool hangs for good if one of
them is killed in the middle of a long answer.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from yomiwake.workers.policy import GC_THRESHOLD

Job = TypeVar("Job")
Result = TypeVar("Result")


class WorkerError(Exception):
    """The job failed, or the worker is gone. The parent does the job itself, and so meets any error at first hand."""


class Worker(Generic[Job, Result]):
    """Runs ``work``. One thread at a time may give it jobs.

    A forked worker shares all that its parent has loaded, but is safe only if no other thread is at work. Any other
    gets ``work`` by pickle.
    """

    def __init__(self, work: Callable[[Job], Result], *, fork: bool) -> None:
        context: Any = multiprocessing.get_context("fork" if fork else "spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, work), daemon=True)
        with far_end, _interrupts_held():
            self._process.start()
        self.pid: int = self._process.pid

    def run(self, job: Job) -> Result:
        """A worker that fails is stopped."""
        try:
            self._pipe.send(job)
            result: Result = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise WorkerError from None
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def _serve(pipe: Connection, work: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process of the terminal. The parent answers it.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(GC_THRESHOLD)
    with suppress(Exception):  # The parent sees the pipe close.
        while True:
            pipe.send(work(pipe.recv()))


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits this, so Ctrl-C cannot reach it before it is ready to ignore that."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
