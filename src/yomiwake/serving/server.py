"""Runs the app on a socket until it is told to stop."""

import asyncio
import ipaddress
import logging
import signal
import socket
import sys

import uvicorn
from fastapi import FastAPI

from yomiwake.errors import InputError
from yomiwake.serving.clients import Clients, Listener
from yomiwake.serving.limits import Limits
from yomiwake.workers.policy import SWITCH_SECONDS

_CHECK_SECONDS = 0.5
_SPARE_FILES = 3000
"""For the models' files, and for a backlog of connections that is accepted all at once."""


def listen(host: str, port: int) -> Listener:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return Listener(fileno=listener.detach())


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def serve(app: FastAPI, listener: Listener, limits: Limits) -> None:
    """Serve until SIGTERM or SIGINT, then finish the requests in flight and return."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("yomiwake").setLevel(logging.INFO)
    _allow_open_files(limits.connections + _SPARE_FILES)
    sys.setswitchinterval(SWITCH_SECONDS)  # Small requests then stay quick beside a large one.
    server = Server(app, listener, limits)
    # uvicorn raises the signal again once it has drained, which would otherwise end the process as a failure.
    signal.signal(signal.SIGTERM, lambda *_: server.stop())
    host, port = listener.getsockname()[:2]
    print(f"Listening on http://{f'[{host}]' if ':' in host else host}:{port}", flush=True)
    asyncio.run(server.run())


class Server:
    """uvicorn, with the limits on slow clients that it lacks."""

    def __init__(self, app: FastAPI, listener: Listener, limits: Limits) -> None:
        self._listener, self._clients = listener, Clients(app, limits)
        listener.on_accept = self._clients.add
        config = uvicorn.Config(
            self._clients,
            http="h11",  # httptools drops the body of a request that offers HTTP/2, as Java's client does.
            ws="none",
            h11_max_incomplete_event_size=limits.head_bytes,
            proxy_headers=False,  # They would replace the address by which a client is known.
            access_log=False,  # It would hold query strings, where a mistaken client may have put its text.
            log_level="error",  # Each offer of HTTP/2 is a warning.
        )
        self._uvicorn = uvicorn.Server(config)

    async def run(self) -> None:
        serving = asyncio.create_task(self._uvicorn.serve([self._listener]))
        while not serving.done():
            await asyncio.wait([serving], timeout=_CHECK_SECONDS)
            self._clients.drop_slow(stopping=self._uvicorn.should_exit)
        serving.result()

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def _allow_open_files(count: int) -> None:
    """Linux starts a process with leave for 1,024 files and macOS for 256, and lets it ask for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
