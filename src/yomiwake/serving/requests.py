"""Reads a request's body within the limits, and says what is wrong with it without repeating its text."""

import asyncio
import codecs

from fastapi import HTTPException, Request
from pydantic import ValidationError
from starlette.requests import ClientDisconnect

from yomiwake.serving.limits import Limits
from yomiwake.serving.schema import AnalyzeRequest


async def read_request(request: Request, limits: Limits) -> AnalyzeRequest:
    body = await _body(request, limits)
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


async def _body(request: Request, limits: Limits) -> bytearray:
    """A body that declares too great a length is refused unread, and any other as soon as it grows too long."""
    body, size = bytearray(), int(request.headers.get("content-length", 0))
    try:
        async with asyncio.timeout(limits.upload_seconds):
            if size <= limits.body_bytes:
                async for chunk in request.stream():
                    body += chunk
                    if (size := len(body)) > limits.body_bytes:
                        break
    except TimeoutError:
        raise HTTPException(408, f"the body did not arrive within {limits.upload_seconds:g} seconds") from None
    except ClientDisconnect:
        raise HTTPException(400, "the connection closed before the body's end") from None
    if size > limits.body_bytes:
        raise HTTPException(413, f"the body is over the limit of {limits.body_bytes} bytes: send the texts in parts")
    return body
