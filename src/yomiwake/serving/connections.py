"""Connections that wait for their client only so long, and give way to new ones."""

import asyncio
import time
from collections.abc import Iterator
from typing import Any, ClassVar

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from yomiwake.serving.limits import Limits

_CHECK_SECONDS = 0.5
_MOST_HEADERS = 100
_CROWDED = b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 1\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class Connection(HttpToolsProtocol):
    """uvicorn's protocol, which by itself waits for ever for a request's head and for a response to be read."""

    limits: ClassVar[Limits]

    @classmethod
    def within(cls, limits: Limits) -> type["Connection"]:
        return type(cls.__name__, (cls,), {"limits": limits})

    def connection_made(self, transport: Any) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._progress = time.monotonic()
        """When the connection opened, last finished a response, or last had all its output taken by the client."""
        self._head_bytes: int | None = None
        """How much of a request's head has come, while it is unfinished."""
        self._stopping = False
        self._timer: asyncio.TimerHandle = self.loop.call_later(_CHECK_SECONDS, self._check)
        if len(self.connections) > self.limits.connections:
            min(self._held_up_by_clients(), key=lambda each: each._progress)._give_way()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > self.limits.head_bytes:
                self.send_400_response("The request's headers are too long.")
                return
        super().data_received(data)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = 0

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) >= _MOST_HEADERS:
            raise ValueError("too many headers")  # The parser turns this into a 400.
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        self._progress = time.monotonic()
        if self.cycle.response_complete:
            self.cycle.body.clear()  # What had come of a refused body.
        super().on_response_complete()

    def pause_writing(self) -> None:
        """The client has fallen behind. If too many have, those that have kept the service waiting longest go."""
        super().pause_writing()
        unread = 0
        others = (each for each in self.connections if isinstance(each, Connection) and each is not self)
        for each in sorted(others, key=lambda each: -each._progress):
            size = each.transport.get_write_buffer_size()
            unread += size
            if size and unread > self.limits.unread_bytes:
                each.transport.abort()

    def resume_writing(self) -> None:
        self._progress = time.monotonic()
        super().resume_writing()

    def shutdown(self) -> None:
        self._stopping = True
        super().shutdown()

    def _is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def _check(self) -> None:
        self._timer = self.loop.call_later(_CHECK_SECONDS, self._check)
        limits, now = self.limits, time.monotonic()
        if self.transport.get_write_buffer_size():
            patience = limits.download_seconds_when_stopping if self._stopping else limits.download_seconds
        elif self._is_idle():
            patience = limits.head_seconds
        else:  # The service is at work, or reads a body against a clock of its own.
            self._progress = self._progress if self.cycle.more_body else now
            return
        if now - self._progress > patience:
            self.transport.abort()

    def _held_up_by_clients(self) -> Iterator["Connection"]:
        """There is always one: the newest has sent nothing yet."""
        for each in self.connections:
            if isinstance(each, Connection) and (each._is_idle() or each.cycle.more_body):
                yield each

    def _give_way(self) -> None:
        self.connections.discard(self)
        if self.transport.get_write_buffer_size() or self.transport.is_closing():
            self.transport.abort()
        else:
            self.transport.write(_CROWDED)
            self.transport.close()
