"""The page's routes under /documents. They change with the page, and their refusals are worded for its reader."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

import orjson
from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

from yomiwake.errors import InputError
from yomiwake.serving.service import Service
from yomiwake.serving.tasks import MAX_FILE_BYTES, TASKS, Task

_MAX_BODY_BYTES = 2 * MAX_FILE_BYTES
"""A file grows by a third in base64, and its readings come with it."""
_MAX_HELD_BYTES = 3 * _MAX_BODY_BYTES
"""Of all the bodies that are arriving, waiting or being worked on."""
_LEAST_HELD_BYTES = 250_000
"""What even an empty body counts for, which limits the number of requests too."""
_UPLOAD_SECONDS = 120


def document_routes(service: Service) -> APIRouter:
    router, desk = APIRouter(prefix="/documents", include_in_schema=False), _Desk(service)
    for name, kind in TASKS.items():
        router.add_api_route(f"/{name}", desk.route_for(kind), methods=["POST"])
    return router


class _Desk:
    """Does one quick task and one slow one at a time, so that a pasted line never waits for a book."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._held_bytes = 0
        self._quick, self._slow = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def route_for(self, kind: type[Task]) -> Callable[[Request], Awaitable[Response]]:
        async def route(request: Request) -> Response:
            size = self._admit(request)
            try:
                return await self._answer(await _read(request, kind))
            finally:
                self._held_bytes -= size

        return route

    def _admit(self, request: Request) -> int:
        if "content-length" not in request.headers or "transfer-encoding" in request.headers:
            raise HTTPException(411, "the request must state its length")
        size = max(int(request.headers["content-length"]), _LEAST_HELD_BYTES)
        if size > _MAX_BODY_BYTES:
            raise HTTPException(
                413, "That is too large for this page. Divide it, or use the command yomiwake furigana."
            )
        if self._held_bytes + size > _MAX_HELD_BYTES:
            raise HTTPException(503, "too many documents are waiting: try again shortly", {"Retry-After": "1"})
        self._held_bytes += size
        return size

    async def _answer(self, task: Task) -> Response:
        thread, analyzer = self._quick if task.is_quick else self._slow, self._service.model.current.analyzer
        try:
            answer = await asyncio.wrap_future(thread.submit(task.answer, analyzer))
        except InputError as error:
            raise HTTPException(422, _without_options(str(error))) from None
        return Response(orjson.dumps(answer), media_type="application/json")


def _without_options(message: str) -> str:
    """The page's reader has no command line, so advice to give an option is of no use."""
    sentences = re.split(r"(?<=\.) (?=[A-Z])", message)
    kept = [sentences[0], *(each for each in sentences[1:] if " --" not in each)]
    return " ".join(kept) + (" Save it as UTF-8." if re.search("--[a-z-]*encoding", message) else "")


async def _read(request: Request, kind: type[Task]) -> Task:
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            return kind.model_validate_json(await request.body())
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "the body did not arrive") from None
    except ValidationError:
        raise HTTPException(400, "the body is not what the page sends") from None
