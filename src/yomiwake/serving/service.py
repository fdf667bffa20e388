"""What the routes do: analyse in batches, and reload the model."""

import asyncio
import gc
import logging
import traceback
from collections.abc import Sequence
from contextlib import suppress

from fastapi import HTTPException

from yomiwake.errors import InputError, YomiwakeError
from yomiwake.serving.batching import Batcher, QueueFullError
from yomiwake.serving.limits import Limits
from yomiwake.serving.metrics import Metrics, State
from yomiwake.serving.model import Answer, ServedModel
from yomiwake.serving.schema import AnalyzeRequest, Reloaded

_RETRY = {"Retry-After": "1"}
_log = logging.getLogger(__name__)


class Service:
    def __init__(self, model: ServedModel, limits: Limits) -> None:
        self.model, self.limits, self.metrics = model, limits, Metrics()
        self._batcher = Batcher(self._answer, limits.queue)
        self._reloading = asyncio.Lock()
        self.metrics.registry.register(State(model, self._batcher.lanes.values()))

    async def analyze(self, request: AnalyzeRequest) -> Answer:
        characters = sum(map(len, request.texts))
        try:
            answer = await self._batcher.submit(request, characters + len(request.texts))
        except QueueFullError as error:
            raise HTTPException(503, str(error), _RETRY) from None
        except InputError as error:
            raise HTTPException(422, str(error)) from None
        except Exception as error:
            # The error's message may quote the text, so only its type and place are logged.
            _log.error("Analysis failed with %s\n%s", type(error), "".join(traceback.format_tb(error.__traceback__)))
            raise HTTPException(500, "the analysis failed: the service's log says where") from None
        self.metrics.characters.inc(characters)
        return answer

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

    def _answer(self, requests: Sequence[AnalyzeRequest]) -> list[Answer]:
        self.metrics.batches.observe(len(requests))
        return self.model.answer(requests)
