"""Gathers concurrent requests into batches. Requests queue by size, so a small one never waits for a large one."""

import asyncio
import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

BATCH_SIZE = 4000
"""Jobs join a batch until their sizes add up to this."""


class Class(NamedTuple):
    max_size: float
    share: float
    """The length of its queue, as a share of the longest."""


CLASSES = {"small": Class(1000, 1), "medium": Class(20_000, 1 / 8), "large": Class(math.inf, 1 / 64)}


class QueueFullError(Exception):
    pass


class Lane(Generic[Job, Result]):
    """A bounded queue with a thread of its own. A batch is what arrived while the last one ran, so none waits idly."""

    def __init__(self, name: str, work: Callable[[Sequence[Job]], list[Result]], capacity: int) -> None:
        self.name, self.capacity = name, capacity
        self.load = 0
        """The requests that hold a place."""
        self._work = work
        self._waiting: dict[asyncio.Future[Result], tuple[Job, int]] = {}
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._pump: asyncio.Task[None] | None = None

    @contextmanager
    def place(self) -> Iterator[None]:
        """A request holds a place until its answer has been sent, and submits one job at a time."""
        if self.load >= self.capacity:
            raise QueueFullError(f"the queue of {self.name} requests is full ({self.capacity}): try again shortly")
        self.load += 1
        try:
            yield
        finally:
            self.load -= 1

    async def submit(self, job: Job, size: int) -> Result:
        """A job that is cancelled while it waits is never run."""
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting[future] = job, size
        if self._pump is None or self._pump.done():
            self._pump = asyncio.create_task(self._drain())
        try:
            return await future
        finally:
            self._waiting.pop(future, None)

    async def _drain(self) -> None:
        while self._waiting:
            batch, total = [], 0
            while self._waiting and total < BATCH_SIZE:
                future = next(iter(self._waiting))
                job, size = self._waiting.pop(future)
                batch.append((job, future))
                total += size
            await self._run(batch)

    async def _run(self, batch: list[tuple[Job, asyncio.Future[Result]]]) -> None:
        try:
            results = await asyncio.wrap_future(self._thread.submit(self._work, [job for job, _ in batch]))
        except Exception as error:
            if len(batch) > 1:  # Only the job at fault should fail.
                for member in batch:
                    await self._run([member])
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
        else:
            for (_, future), result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)


class Batcher(Generic[Job, Result]):
    """Runs ``work``, which gives one result for each job, from one thread for each size class."""

    def __init__(self, work: Callable[[Sequence[Job]], list[Result]], queue: int) -> None:
        self.lanes = {name: Lane(name, work, math.ceil(queue * each.share)) for name, each in CLASSES.items()}

    def lane_for(self, size: int) -> Lane[Job, Result]:
        return next(self.lanes[name] for name, each in CLASSES.items() if size <= each.max_size)
