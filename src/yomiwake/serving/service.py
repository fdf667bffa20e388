"""What the routes do: analyse in batches, and reload the model."""

import asyncio
import gc
import logging
import traceback
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress

from fastapi import HTTPException

from yomiwake.analyzer import Analyzer
from yomiwake.errors import InputError, YomiwakeError
from yomiwake.serving.answers import Answer, Slice, answer, request_size, slices
from yomiwake.serving.batching import Batcher, QueueFullError
from yomiwake.serving.body import Body
from yomiwake.serving.limits import Limits
from yomiwake.serving.metrics import Metrics, State
from yomiwake.serving.model import ServedModel
from yomiwake.serving.responses import Chunk
from yomiwake.serving.schema import AnalyzeRequest, Reloaded

_RETRY = {"Retry-After": "1"}
_log = logging.getLogger(__name__)


class Service:
    def __init__(self, model: ServedModel, limits: Limits) -> None:
        self.model, self.limits, self.metrics = model, limits, Metrics()
        self._batcher = Batcher(self._answer, limits.queue)
        self._reloading = asyncio.Lock()
        self.metrics.registry.register(State(model, self._batcher.lanes.values()))

    async def analyze(self, analyzer: Analyzer, request: AnalyzeRequest) -> AsyncGenerator[Chunk, None]:
        """The body of the response. A slice is analysed only when the one before has been taken."""
        lane, body = self._batcher.lane_for(request_size(request)), Body()
        try:
            with lane.place():
                remaining = slices(analyzer, request)
                if (each := next(remaining, None)) is None:
                    yield Chunk(body.end(), is_last=True)
                while each is not None:
                    data = body.add(self._counted(each, await lane.submit(each, each.size)), each.part)
                    if (each := next(remaining, None)) is None:
                        data += body.end()
                    yield Chunk(data, is_last=each is None)
        except QueueFullError as error:
            raise HTTPException(503, str(error), _RETRY) from None
        except InputError as error:
            raise HTTPException(422, str(error)) from None
        except Exception as error:
            # The error's message may quote the text, so only its type and place are logged.
            _log.error("Analysis failed with %s\n%s", type(error), "".join(traceback.format_tb(error.__traceback__)))
            raise HTTPException(500, "the analysis failed: the service's log says where") from None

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
            if changed:  # The old model's caches are cycles, which a steady service would hardly ever collect.
                asyncio.get_running_loop().call_later(1, gc.collect)
            self.metrics.reloads.labels("changed" if changed else "unchanged").inc()
            return Reloaded(changed=changed, model=self.model.current.info)

    async def keep_reloading(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            with suppress(HTTPException):
                await self.reload()

    def _answer(self, batch: Sequence[Slice]) -> list[Answer]:
        self.metrics.batches.observe(len(batch))
        return answer(batch)

    def _counted(self, each: Slice, answered: Answer) -> Answer:
        self.metrics.characters.inc(sum(map(len, each.texts)))
        self.metrics.drift.add(answered.tally)
        return answered
