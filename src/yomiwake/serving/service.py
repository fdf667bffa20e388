"""What the routes do: analyse in batches, and reload the model."""

import asyncio
import logging
import traceback
import weakref
from collections import deque
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial

from fastapi import HTTPException

from yomiwake.analyzer import Analyzer
from yomiwake.errors import InputError, YomiwakeError
from yomiwake.serving.answers import Answer, Slice, answer, request_size, slices
from yomiwake.serving.batching import Batcher, Lane, QueueFullError, Runner
from yomiwake.serving.body import Body
from yomiwake.serving.limits import Limits
from yomiwake.serving.metrics import Metrics, State, Workers
from yomiwake.serving.model import TRIAL, Loaded, ServedModel
from yomiwake.serving.responses import Chunk
from yomiwake.serving.schema import AnalyzeRequest, ModelInfo, Reloaded
from yomiwake.workers.policy import suits_workers
from yomiwake.workers.pool import Pool
from yomiwake.workers.resources import release_memory

_RETRY = {"Retry-After": "1"}
_FIRST_RELEASE_SECONDS = 1
_log = logging.getLogger(__name__)


class Service:
    """``workers`` is the most processes to analyse in. The model's analyser must pickle if that is not 0."""

    def __init__(self, model: ServedModel, limits: Limits, workers: int = 0) -> None:
        self.model, self.limits, self.metrics = model, limits, Metrics()
        self._workers = workers
        self._batcher = Batcher[Slice, Answer](limits.queue, self.metrics.batches.observe)
        self._reloading = asyncio.Lock()
        self._loaded, self._runner = model.current, self._runner_for(model.current)
        self.metrics.registry.register(State(model, self._batcher.lanes.values()))
        self.metrics.registry.register(Workers(lambda: self._runner.pool.pids))

    def analyze(self, request: AnalyzeRequest) -> tuple[AsyncGenerator[Chunk, None], ModelInfo]:
        """The body of the response, and the one model that gives all of it."""
        self._follow_model()
        return self._body(request, self._loaded.analyzer, self._runner), self._loaded.info

    async def _body(
        self, request: AnalyzeRequest, analyzer: Analyzer, runner: Runner[Slice, Answer]
    ) -> AsyncGenerator[Chunk, None]:
        lane, body = self._batcher.lane_for(request_size(request)), Body()
        remaining = slices(analyzer, request)
        ahead: deque[tuple[Slice, asyncio.Future[Answer]]] = deque()
        try:
            with lane.place():
                if (following := next(remaining, None)) is None:
                    yield Chunk(body.end(), is_last=True)
                while following or ahead:
                    while following and len(ahead) < self._slices_ahead(lane):
                        ahead.append((following, self._batcher.submit(lane, following, following.size, runner)))
                        following = next(remaining, None)
                    each, future = ahead.popleft()
                    data = body.add(self._counted(each, await future), each.part)
                    is_last = not (following or ahead)
                    yield Chunk(data + body.end() if is_last else data, is_last)
        except QueueFullError as error:
            raise HTTPException(503, str(error), _RETRY) from None
        except InputError as error:
            raise HTTPException(422, str(error)) from None
        except Exception as error:
            # The error's message may quote the text, so only its type and place are logged.
            _log.error("Analysis failed with %s\n%s", type(error), "".join(traceback.format_tb(error.__traceback__)))
            raise HTTPException(500, "the analysis failed: the service's log says where") from None
        finally:
            for _, future in ahead:
                if not future.cancel():
                    future.exception()  # Or asyncio would log it, with any text that it quotes.

    def _slices_ahead(self, lane: Lane[Slice, Answer]) -> int:
        """How far a request may be analysed beyond what its client has taken. A lone one can fill the workers."""
        return max(1, self._workers // lane.load)

    def close(self) -> None:
        self._runner.pool.retire()

    def check_ready(self) -> None:
        lane = self._batcher.lanes["small"]
        if lane.load >= lane.capacity:
            raise HTTPException(503, "the queue is full", _RETRY)

    async def reload(self) -> Reloaded:
        async with self._reloading:
            try:
                changed = await asyncio.to_thread(self.model.reload)
            except Exception as error:
                cause = str(error) if isinstance(error, YomiwakeError | OSError) else repr(error)
                self.metrics.reloads.labels("failed").inc()
                _log.warning("The model was not reloaded: %s", cause)
                raise HTTPException(409, f"the previous model is still in service, because {cause}") from None
            self._follow_model()
            self.metrics.reloads.labels("changed" if changed else "unchanged").inc()
            return Reloaded(changed=changed, model=self.model.current.info)

    async def keep_reloading(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            with suppress(HTTPException):
                await self.reload()

    def _follow_model(self) -> None:
        """A new model gets new workers. The requests that began on the old one end in this process."""
        if self._loaded is not (current := self.model.current):
            self._runner.pool.retire()
            _release_after(weakref.ref(self._loaded.analyzer), _FIRST_RELEASE_SECONDS)
            self._loaded, self._runner = current, self._runner_for(current)

    def _runner_for(self, loaded: Loaded) -> Runner[Slice, Answer]:
        work = partial(answer, loaded.analyzer)
        size = self._workers if suits_workers(loaded.info.kind, loaded.info.device) else 0
        return Runner(work, Pool(work, size, trial=[Slice([TRIAL])]))

    def _counted(self, each: Slice, answered: Answer) -> Answer:
        self.metrics.characters.inc(sum(map(len, each.texts)))
        self.metrics.drift.add(answered.tally)
        return answered


def _release_after(old: weakref.ref[Analyzer], seconds: float) -> None:
    """Free the old model, whose caches are cycles. While a request still uses it, try again ever more seldom."""

    def release() -> None:
        release_memory()
        if old():
            _release_after(old, 2 * seconds)

    asyncio.get_running_loop().call_later(seconds, release)
