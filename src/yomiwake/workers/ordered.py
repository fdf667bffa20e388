"""Shares a stream of jobs between this process and its workers, and gives the results in order."""

import gc
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, Queue

from yomiwake.workers.pool import Pool
from yomiwake.workers.process import Job, Result, WorkerError

_JOBS_AHEAD = 2
"""For each process. It bounds the memory, and leaves the others work while one is slow."""
_WAKE_SECONDS = 0.2
"""On Windows, a wait without a timeout is deaf to Ctrl-C."""


def map_in_order(
    work: Callable[[Job], Result], jobs: Iterator[Job], *, count: int, trial: Job, fork: bool
) -> Generator[Result, None, None]:
    """Like ``map``, in ``count`` processes, of which this is one. Close the generator to stop the others.

    A result never waits for a later job to arrive, and an error comes after all the results before it.
    """
    pool = Pool(work, count - 1, trial=trial)
    taken = Queue[tuple[Job, Future[Result] | None] | Exception](_JOBS_AHEAD * count)

    def hand_out() -> None:
        try:
            for number, job in enumerate(jobs, 1):
                if not fork:
                    pool.grow()
                taken.put((job, pool.submit(job) if number % count and pool.pids else None))
            taken.put(StopIteration())
        except Exception as error:
            taken.put(error)

    gc.freeze()  # Or a child's collector would write to the objects that it inherits, and so copy their pages.
    try:
        if fork:
            pool.fork()
        threading.Thread(target=hand_out, daemon=True).start()  # It may wait for input that never comes.
        while True:
            try:
                item = taken.get(timeout=_WAKE_SECONDS)
            except Empty:
                continue
            if isinstance(item, StopIteration):
                return
            if isinstance(item, Exception):
                raise item
            yield _result(work, *item)
    finally:
        pool.kill()
        gc.unfreeze()


def _result(work: Callable[[Job], Result], job: Job, future: Future[Result] | None) -> Result:
    """This process does its own share of the jobs, and any that a worker failed to do."""
    with suppress(WorkerError):
        if future:
            return future.result()
    return work(job)
