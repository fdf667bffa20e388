"""Waits for a client only so long. uvicorn alone waits for ever for a request's head, and for an answer to be read.

Nothing here depends on the server. The listening socket shows each new connection, ASGI's messages show what it waits
for, and a socket that is shut down looks to the server like a client that has left.
"""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from operator import attrgetter
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yomiwake.serving.limits import Limits

Address = tuple[str, int]
Awaited = Enum("Awaited", ["HEAD", "BODY", "SERVICE", "READER"])
"""What a connection waits for: a request's head or body, our own work, or the client to read its answer."""

_CROWDED = b"HTTP/1.1 503 Service Unavailable\r\nretry-after: 1\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"
_SINCE = attrgetter("since")


class Listener(socket.socket):
    """Reports each connection that asyncio accepts. On Windows, asyncio accepts them another way, unreported."""

    on_accept: Callable[[socket.socket, Address], None]

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self.on_accept(connection, address[:2])
        return connection, address


class _Client:
    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self.wait_for(Awaited.HEAD)

    def wait_for(self, awaited: Awaited, unread_bytes: int = 0) -> None:
        self.awaited, self.since, self.unread_bytes = awaited, time.monotonic(), unread_bytes

    def drop(self, last_words: bytes = b"") -> None:
        with suppress(OSError):
            self.connection.send(last_words)
        with suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)
        self.wait_for(Awaited.SERVICE)


class Clients:
    """The open connections, and the middleware that notes what each waits for."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._clients: dict[Address, _Client] = {}

    def add(self, connection: socket.socket, address: Address) -> None:
        """If too many are open, the one that has been silent longest gives way. That may be the new one."""
        self._clients[address] = _Client(connection)
        if len(self._clients) > self._limits.connections and len(self._open()) > self._limits.connections:
            silent = [each for each in self._clients.values() if each.awaited in (Awaited.HEAD, Awaited.BODY)]
            min(silent, key=_SINCE).drop(_CROWDED)

    def drop_slow(self, *, stopping: bool) -> None:
        """Call it often. A body has a clock of its own, since its lateness gets a status."""
        limits, now, unread_by_newer = self._limits, time.monotonic(), 0
        download_seconds = limits.download_seconds_when_stopping if stopping else limits.download_seconds
        for client in sorted(self._open(), key=_SINCE, reverse=True):
            waited = now - client.since
            if client.awaited is Awaited.HEAD and waited > limits.head_seconds:
                client.drop()
            elif client.awaited is Awaited.READER:
                if waited > download_seconds or unread_by_newer > limits.unread_bytes:
                    client.drop()
                unread_by_newer += client.unread_bytes

    def _open(self) -> list[_Client]:
        self._clients = {address: each for address, each in self._clients.items() if each.connection.fileno() >= 0}
        return list(self._clients.values())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (client := self._clients.get(scope.get("client", ("", 0)))):
            await self._app(scope, receive, send)
            return
        more_body, is_answered = True, False

        async def receiving() -> Message:
            nonlocal more_body
            if not more_body:
                return await receive()
            client.wait_for(Awaited.BODY)
            message = await receive()
            more_body = message.get("more_body", False)
            client.wait_for(Awaited.SERVICE)
            return message

        async def sending(message: Message) -> None:
            nonlocal is_answered
            client.wait_for(Awaited.READER, len(body := message.get("body", b"")))
            if body:  # The server takes a message only once the client has read the one before, so an empty one waits.
                await send({**message, "more_body": True})
            await send({**message, "body": b""} if body else message)
            is_answered = message["type"] == "http.response.body" and not message.get("more_body")
            client.wait_for(Awaited.HEAD if is_answered else Awaited.SERVICE)

        client.wait_for(Awaited.SERVICE)
        try:
            await self._app(scope, receiving, sending)
        finally:
            if not is_answered:  # The server closes the connection, but only after the client has read what was sent.
                client.wait_for(Awaited.READER)
