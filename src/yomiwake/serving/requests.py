"""Reads a request's body within the limits, and says what is wrong with it without repeating its text."""

import asyncio
import codecs

from fastapi import HTTPException, Request
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

from yomiwake.serving.limits import Limits
from yomiwake.serving.schema import AnalyzeRequest

_SMALL_BODY_BYTES = 16 * 1024
"""So much of a body is always read, so that stalled uploads cannot keep small requests out."""


class RequestReader:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._arriving_bytes = 0

    async def read(self, request: Request) -> AnalyzeRequest:
        body, seconds = bytearray(), self._limits.upload_seconds
        try:
            async with asyncio.timeout(seconds):
                await self._fill(body, request)
            return _parse(body)
        except TimeoutError:
            raise HTTPException(408, f"the body did not arrive within {seconds:g} seconds") from None
        except ClientDisconnect:
            raise HTTPException(400, "the connection closed before the body's end") from None
        finally:
            self._arriving_bytes -= len(body)
            body.clear()  # A traceback may outlive the request.

    async def _fill(self, body: bytearray, request: Request) -> None:
        """A body that declares too great a length is refused unread, and any other as soon as it grows too long."""
        self._check_size(int(request.headers.get("content-length", 0)))
        async for chunk in request.stream():
            body += chunk
            self._arriving_bytes += len(chunk)
            self._check_size(len(body))
            if len(body) > _SMALL_BODY_BYTES and self._arriving_bytes > self._limits.arriving_bytes:
                raise HTTPException(503, "too many large bodies are arriving: try again shortly", {"Retry-After": "1"})

    def _check_size(self, size: int) -> None:
        if size > (limit := self._limits.body_bytes):
            raise HTTPException(413, f"the body is over the limit of {limit} bytes: send the texts in parts")


def _parse(body: bytearray) -> AnalyzeRequest:
    try:
        return AnalyzeRequest.model_validate_json(body.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        faults = error.errors(include_input=False, include_url=False)[:5]
        if faults[0]["type"] == "json_invalid":
            raise HTTPException(
                400, f'the body must be JSON in UTF-8, as {{"texts": ["…"]}}. {faults[0]["msg"]}'
            ) from None
        causes = (f"{'.'.join(map(str, fault['loc']))[:40] or 'the body'}: {fault['msg']}" for fault in faults)
        raise HTTPException(422, "; ".join(causes)) from None
