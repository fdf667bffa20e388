"""Shares a stream of jobs among workers, and gives their results in order."""

import gc
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from queue import Empty, Queue, SimpleQueue
from typing import Generic, TypeVar

from yomiwake.workers.process import Job, Result, Worker, WorkerError, stop_all

_Item = TypeVar("_Item")

_JOBS_AHEAD = 2
"""For each worker. It bounds the memory, and leaves the others work while one is slow."""
_WAKE_SECONDS = 0.2


def map_in_order(
    work: Callable[[Job], Result], jobs: Iterator[Job], *, count: int, trial: Job, fork: bool
) -> Generator[Result, None, None]:
    """Like ``map``, in ``count`` workers. Close the generator to stop them.

    A result never waits for a later job to arrive, and an error comes after all the results before it. This process
    does the jobs itself until a worker has done the ``trial``, and any job that a worker fails to do.
    """
    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(count))
        workers = _start(work, count, fork, stack)
        team = _Team(workers, threads, trial)
        while not (fork or team.is_ready):
            if (job := next(jobs, None)) is None:
                return
            yield work(job)
        for job, future in _read_ahead(((job, team.submit(job)) for job in jobs), _JOBS_AHEAD * count):
            try:
                result = future.result()
            except WorkerError:
                result = work(job)
            yield result


def _start(work: Callable[[Job], Result], count: int, fork: bool, stack: ExitStack) -> list[Worker[Job, Result]]:
    gc.freeze()  # Or a child's collector would write to the objects that it inherits, and so copy their pages.
    stack.callback(gc.unfreeze)
    workers: list[Worker[Job, Result]] = []
    stack.callback(stop_all, workers)
    with suppress(OSError):  # Where the system allows no more processes, fewer will do.
        for _ in range(count):
            workers.append(Worker(work, fork=fork))
    return workers


class _Team(Generic[Job, Result]):
    """Gives each job to a worker that is free. The ``threads`` only wait for workers."""

    def __init__(self, workers: Sequence[Worker[Job, Result]], threads: ThreadPoolExecutor, trial: Job) -> None:
        self.is_ready = False
        self._threads = threads
        self._workers, self._free = workers, SimpleQueue[Worker[Job, Result]]()
        for worker in workers:
            threads.submit(self._run_on, worker, trial)

    def submit(self, job: Job) -> Future[Result]:
        return self._threads.submit(self._run, job)

    def _run(self, job: Job) -> Result:
        while any(worker.is_alive for worker in self._workers):
            with suppress(Empty):
                return self._run_on(self._free.get(timeout=_WAKE_SECONDS), job)
        raise WorkerError

    def _run_on(self, worker: Worker[Job, Result], job: Job) -> Result:
        try:
            return worker.run(job)
        finally:
            if worker.is_alive:
                self._free.put(worker)
                self.is_ready = True


def _read_ahead(items: Iterator[_Item], most: int) -> Iterator[_Item]:
    """Take the items in a thread, which nothing waits for: it may be blocked on input that never comes."""
    taken = Queue[_Item | Exception](most)

    def take() -> None:
        try:
            while True:
                taken.put(next(items))
        except Exception as end:
            taken.put(end)

    threading.Thread(target=take, daemon=True).start()
    while True:
        with suppress(Empty):  # On Windows, a wait without a timeout is deaf to Ctrl-C.
            item = taken.get(timeout=_WAKE_SECONDS)
            if isinstance(item, StopIteration):
                return
            if isinstance(item, Exception):
                raise item
            yield item
