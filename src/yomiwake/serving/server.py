"""Runs the app on a socket until it is told to stop."""

import ipaddress
import logging
import signal
import socket
import sys

import uvicorn
from fastapi import FastAPI

from yomiwake.errors import InputError
from yomiwake.serving.connections import Connection
from yomiwake.serving.limits import Limits

_SPARE_FILES = 3000
"""For the models' files, and for a backlog of connections that is accepted all at once."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def serve(app: FastAPI, listener: socket.socket, limits: Limits) -> None:
    """Serve until SIGTERM or SIGINT, then finish the requests in flight and return."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("yomiwake").setLevel(logging.INFO)
    _allow_open_files(limits.connections + _SPARE_FILES)
    # An access log would hold query strings, where a mistaken client may have put its text.
    config = uvicorn.Config(app, access_log=False, log_level="warning", http=Connection.within(limits), ws="none")
    server = uvicorn.Server(config)
    # uvicorn raises the signal again once it has drained, which would otherwise end the process as a failure.
    signal.signal(signal.SIGTERM, server.handle_exit)
    # A thread that waits for the interpreter gets it sooner, so small requests stay quick beside a large one.
    sys.setswitchinterval(0.001)
    host, port = listener.getsockname()[:2]
    print(f"Listening on http://{f'[{host}]' if ':' in host else host}:{port}", flush=True)
    server.run([listener])


def _allow_open_files(count: int) -> None:
    """Linux starts a process with leave for 1,024 files and macOS for 256, and lets it ask for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
