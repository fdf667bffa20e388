"""Worker processes behind a ``ThreadPoolExecutor``, which queues the jobs. Each of its threads waits for one worker."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Generic

from yomiwake.workers.process import Job, Result, Worker, WorkerError

_FIRST_TO_START = 2
"""After these, the number at most doubles at a time."""
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # The command recovers in silence; the service has a log.


class Pool(Generic[Job, Result]):
    """Up to ``size`` workers. A job that none can do ends in ``WorkerError``, and the caller then does it."""

    def __init__(self, work: Callable[[Job], Result], size: int, *, trial: Job) -> None:
        self._work, self._size, self._trial = work, size, trial
        self._threads = ThreadPoolExecutor(max(size, 1), thread_name_prefix="worker")
        self._workers: list[Worker[Job, Result]] = []
        self._idle: list[Worker[Job, Result]] = []
        self._starting: set[Future[None]] = set()
        self._jobs: set[Future[Result]] = set()

    @property
    def pids(self) -> list[int]:
        """Of the workers that are ready, whether idle or at work."""
        return [worker.pid for worker in self._workers]

    @property
    def free_count(self) -> int:
        return max(min(len(self._workers), self._size) - len(self._jobs), 0)

    def submit(self, job: Job) -> Future[Result]:
        self._jobs.add(future := self._threads.submit(self._run, job))
        future.add_done_callback(self._jobs.discard)
        return future

    def fork(self) -> None:
        """Start all the workers now, as copies of this process."""
        with suppress(OSError):  # Where the system allows no more processes, fewer will do.
            for _ in range(self._size):
                self._admit(Worker(self._work, fork=True))

    def grow(self) -> None:
        """Start another worker in the background, if there is room. It is ready once it has done the trial."""
        starting, ready = len(self._starting), len(self._workers)
        if ready + starting < self._size and starting < max(_FIRST_TO_START, ready):
            self._starting.add(future := self._threads.submit(self._spawn))
            future.add_done_callback(self._starting.discard)

    def retire(self) -> None:
        """Take no more jobs, and end the workers once they have done those in hand. It returns at once."""
        self._size = 0
        threading.Thread(target=self._end_workers).start()

    def kill(self) -> None:
        """End the workers, whatever they are doing."""
        for worker in self._workers.copy():
            worker.stop()
        self._end_workers()

    def _end_workers(self) -> None:
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()

    def _run(self, job: Job) -> Result:
        try:
            worker = self._idle.pop()
        except IndexError:
            raise WorkerError from None
        try:
            result = worker.run(job)
        except WorkerError:
            self._workers.remove(worker)
            _log.warning("The worker %d has ended. Its batch is analysed again", worker.pid)
            raise
        self._idle.append(worker)
        return result

    def _spawn(self) -> None:
        try:
            worker = Worker(self._work, fork=False)
            worker.run(self._trial)
        except (WorkerError, OSError):
            self._size -= 1
            _log.warning("A worker did not start, so this model has one fewer")
        else:
            self._admit(worker)

    def _admit(self, worker: Worker[Job, Result]) -> None:
        self._idle.append(worker)
        self._workers.append(worker)
