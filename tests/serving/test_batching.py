"""How waiting jobs are shared out, over a stand-in for the pool of workers."""

import asyncio
from concurrent.futures import Future

import pytest

from yomiwake.serving.batching import Batcher, Runner

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Pool:
    def __init__(self, free):
        self.free_count, self.batches, self.has_grown = free, [], False

    def submit(self, jobs):
        self.batches.append(len(jobs))
        self.free_count -= 1
        (future := Future()).set_result(jobs)
        return future

    def grow(self):
        self.has_grown = True


@pytest.mark.parametrize(
    ("free", "count", "size", "batches", "grows"),
    [(8, 32, 100, [4] * 8, False), (8, 4, 30, [4], False), (1, 32, 100, [32], True), (0, 1, 900, [], False)],
    ids=["all workers share", "little is not split", "another would help", "one request starts none"],
)
async def test_jobs_that_arrive_together_are_shared_among_the_free_workers(free, count, size, batches, grows):
    pool, batcher = Pool(free), Batcher(256, lambda _: None)
    runner, lane = Runner(list, pool), batcher.lane_for(size)
    assert await asyncio.gather(*(batcher.submit(lane, job, size, runner) for job in range(count))) == [*range(count)]
    assert (pool.batches, pool.has_grown) == (batches, grows)
