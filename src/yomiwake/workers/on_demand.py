"""The workers of a service. They start when work has to wait, so a quiet service has none."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic

from yomiwake.workers.process import Job, Result, Worker, WorkerError, stop_all

_FIRST_TO_START = 2
"""After these, the number at most doubles at a time."""
_PAUSE_SECONDS = 60
"""After a worker fails to start, none is tried for so long."""
_log = logging.getLogger(__name__)


class Pool(Generic[Job, Result]):
    """Up to ``size`` workers, used from one event loop. Each does the ``trial``, then ``on_ready`` is called."""

    def __init__(self, work: Callable[[Job], Result], size: int, *, trial: Job, on_ready: Callable[[], None]) -> None:
        self._work, self._size, self._trial, self._on_ready = work, size, trial, on_ready
        self._threads = ThreadPoolExecutor(max(size, 1), thread_name_prefix="worker")
        self._workers: list[Worker[Job, Result]] = []
        self._free: list[Worker[Job, Result]] = []
        self._starting: set[asyncio.Task[None]] = set()
        self._paused_until = 0.0

    @property
    def pids(self) -> list[int]:
        """Of the workers that are ready, whether free or at work."""
        return [worker.pid for worker in self._workers if worker.is_alive]

    @property
    def free_count(self) -> int:
        return len(self._free)

    def take(self) -> Worker[Job, Result] | None:
        """A free worker, which must then be given to ``run``."""
        return self._free.pop() if self._free else None

    async def run(self, worker: Worker[Job, Result], job: Job) -> Result:
        try:
            return await asyncio.wrap_future(self._threads.submit(worker.run, job))
        finally:
            if self._size and worker.is_alive:
                self._free.append(worker)
            else:
                if self._size:
                    _log.warning("The worker %d has ended. Its batch is analysed again", worker.pid)
                self._remove(worker)

    def grow(self) -> None:
        """Say that another worker would have had work."""
        ready, starting = len(self._workers), len(self._starting)
        has_room = ready + starting < self._size and starting < max(_FIRST_TO_START, ready)
        if has_room and asyncio.get_running_loop().time() >= self._paused_until:
            self._starting.add(task := asyncio.create_task(self._start()))
            task.add_done_callback(self._starting.discard)

    def close(self) -> None:
        """A worker that has a job ends after it."""
        self._size = 0
        while self._free:
            self._remove(self._free.pop())

    async def _start(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            worker = await loop.run_in_executor(self._threads, self._start_and_try)
        except (WorkerError, OSError):
            self._paused_until = loop.time() + _PAUSE_SECONDS
            _log.warning("A worker did not start, so the service goes on with %d", len(self._workers))
            return
        if not self._size:
            self._threads.submit(stop_all, [worker])
            return
        self._workers.append(worker)
        self._free.append(worker)
        self._on_ready()

    def _start_and_try(self) -> Worker[Job, Result]:
        worker = Worker(self._work)
        try:
            worker.run(self._trial)
        except WorkerError:
            stop_all([worker])
            raise
        return worker

    def _remove(self, worker: Worker[Job, Result]) -> None:
        self._workers.remove(worker)
        self._threads.submit(stop_all, [worker])
