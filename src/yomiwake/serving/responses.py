"""A response that is computed while it is sent, and only for as long as its client stays."""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from typing import NamedTuple

from fastapi import HTTPException, Response
from starlette.types import Receive, Scope, Send


class Chunk(NamedTuple):
    data: bytes
    is_last: bool


class Streamed(Response):
    """The status waits for the first chunk, so an error until then has its own. A later one cuts the response short."""

    media_type = "application/json"

    def __init__(self, chunks: AsyncGenerator[Chunk, None], headers: Mapping[str, str]) -> None:
        self._chunks, self.status_code, self.background = chunks, 200, None
        self.init_headers(headers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sending, gone = asyncio.create_task(self._send(send)), asyncio.create_task(_until_gone(receive))
        gone.add_done_callback(lambda _: sending.cancel())
        try:
            await asyncio.wait([sending])
        finally:
            gone.cancel()
        if not sending.cancelled():
            sending.result()

    async def _send(self, send: Send) -> None:
        async with aclosing(self._chunks) as chunks:
            chunk = await anext(chunks)
            if chunk.is_last:
                self.headers["Content-Length"] = str(len(chunk.data))
            await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
            while True:
                await send({"type": "http.response.body", "body": chunk.data, "more_body": not chunk.is_last})
                if chunk.is_last:
                    return
                try:
                    chunk = await anext(chunks)
                except HTTPException:
                    return


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
