"""Gathers concurrent requests into batches. Requests queue by size, so a small one never waits for a large one."""

import asyncio
import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Generic, NamedTuple

from yomiwake.workers.pool import Pool
from yomiwake.workers.process import Job, Result, WorkerError

BATCH_SIZE = 4000
"""Jobs join a batch until their sizes add up to this."""
_WORTH_A_WORKER = 250
"""A smaller batch spends too much of its time on what every batch costs."""


class Class(NamedTuple):
    max_size: float
    share: float
    """The length of its queue, as a share of the longest."""


CLASSES = {"small": Class(1000, 1), "medium": Class(20_000, 1 / 8), "large": Class(math.inf, 1 / 64)}


class QueueFullError(Exception):
    pass


class Runner(NamedTuple, Generic[Job, Result]):
    """The two ways to run a batch with one model. Each gives one result for each job."""

    here: Callable[[Sequence[Job]], list[Result]]
    pool: Pool[Sequence[Job], list[Result]]


class _Waiting(NamedTuple, Generic[Job, Result]):
    job: Job
    size: int
    runner: Runner[Job, Result]


class Lane(Generic[Job, Result]):
    """A bounded queue. It has a thread of its own, so that it moves even when other lanes hold all the workers."""

    def __init__(self, name: str, capacity: int) -> None:
        self.name, self.capacity = name, capacity
        self.load = 0
        """The requests that hold a place."""
        self.waiting: dict[asyncio.Future[Result], _Waiting[Job, Result]] = {}
        self.running: set[asyncio.Task[None]] = set()
        self.thread = ThreadPoolExecutor(1, thread_name_prefix=name)

    @contextmanager
    def place(self) -> Iterator[None]:
        """A request holds a place until its answer has been sent."""
        if self.load >= self.capacity:
            raise QueueFullError(f"the queue of {self.name} requests is full ({self.capacity}): try again shortly")
        self.load += 1
        try:
            yield
        finally:
            self.load -= 1

    @property
    def next_runner(self) -> Runner[Job, Result]:
        return next(iter(self.waiting.values())).runner

    @property
    def waiting_size(self) -> int:
        return sum(each.size for each in self.waiting.values())

    def take_batch(self, shares: int) -> dict[asyncio.Future[Result], Job]:
        """The first of so many shares of the jobs that wait, as long as they are for one runner."""
        full = min(max(self.waiting_size / shares, _WORTH_A_WORKER), BATCH_SIZE)
        batch, total, runner = {}, 0, self.next_runner
        while self.waiting and total < full and self.next_runner is runner:
            future = next(iter(self.waiting))
            batch[future], size, _ = self.waiting.pop(future)
            total += size
        return batch


class Batcher(Generic[Job, Result]):
    """A batch is what arrived while there was nowhere to run it, so no job waits idly."""

    def __init__(self, queue: int, on_batch: Callable[[int], None]) -> None:
        self.lanes = {name: Lane[Job, Result](name, math.ceil(queue * each.share)) for name, each in CLASSES.items()}
        self._on_batch = on_batch

    def lane_for(self, size: int) -> Lane[Job, Result]:
        return next(self.lanes[name] for name, each in CLASSES.items() if size <= each.max_size)

    def submit(
        self, lane: Lane[Job, Result], job: Job, size: int, runner: Runner[Job, Result]
    ) -> asyncio.Future[Result]:
        """A job that is cancelled while it waits is never run."""
        loop = asyncio.get_running_loop()
        future: asyncio.Future[Result] = loop.create_future()
        lane.waiting[future] = _Waiting(job, size, runner)
        future.add_done_callback(lambda _: lane.waiting.pop(future, None))
        loop.call_soon(self.dispatch)  # Requests that arrive together are submitted before that.
        return future

    def dispatch(self) -> None:
        """Start every batch that can start. A free worker goes to the lane that has the fewest at work."""
        lanes = list(self.lanes.values())
        while lanes := [lane for lane in lanes if lane.waiting]:
            lane = min(lanes, key=lambda lane: len(lane.running))
            runner = lane.next_runner
            free = runner.pool.free_count
            if lane.running and not free:
                runner.pool.grow()
                lanes.remove(lane)
                continue
            if free <= 1 and len(lane.waiting) > 1 and lane.waiting_size >= 2 * _WORTH_A_WORKER:
                runner.pool.grow()  # Another worker would have taken a share.
            batch = lane.take_batch(max(free, 1))
            in_worker = runner.pool.submit(list(batch.values())) if free else None
            task = asyncio.create_task(self._run(lane, batch, runner, in_worker))
            lane.running.add(task)
            task.add_done_callback(lane.running.discard)
            task.add_done_callback(lambda _: self.dispatch())

    async def _run(
        self,
        lane: Lane[Job, Result],
        batch: dict[asyncio.Future[Result], Job],
        runner: Runner[Job, Result],
        in_worker: Future[list[Result]] | None = None,
    ) -> None:
        self._on_batch(len(batch))
        jobs, results = list(batch.values()), list[Result]()
        try:
            if in_worker:
                with suppress(WorkerError):
                    results = await asyncio.wrap_future(in_worker)
            results = results or await asyncio.wrap_future(lane.thread.submit(runner.here, jobs))
        except Exception as error:
            for future, job in batch.items():
                if len(batch) > 1:  # Only the job at fault should fail.
                    await self._run(lane, {future: job}, runner)
                elif not future.done():
                    future.set_exception(error)
        else:
            for future, result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)
