"""Careless clients on real loopback sockets, against a stand-in engine and short limits."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager

import pytest
from support.engines import LongestMatchEngine

from yomiwake import Analyzer
from yomiwake.runtime.bundle import seal_bundle
from yomiwake.serving.app import create_app
from yomiwake.serving.limits import Limits
from yomiwake.serving.model import ServedModel
from yomiwake.serving.server import Server, listen
from yomiwake.serving.service import Service

pytestmark = pytest.mark.anyio
HEALTH = b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"
POST = b"POST /analyze HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%b"
SLICES = 20


class FewConnections(Limits):
    connections = 8


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Running:
    def __init__(self, folder, limits):
        self.engine, self.writers = LongestMatchEngine(), []
        seal_bundle(folder, kind="compact", settings={})
        self.service = Service(ServedModel(str(folder), lambda _: Analyzer.from_engine(self.engine)), limits)
        self.listener = listen("127.0.0.1", 0)
        self.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        self.server = Server(create_app(self.service), self.listener, limits)
        self.task = asyncio.create_task(self.server.run())

    async def send(self, data=b""):
        reader, writer = await asyncio.open_connection(*self.listener.getsockname())
        self.writers.append(writer)
        writer.write(data)
        return reader

    async def ask_much(self):
        """Send a request of many slices, and read only the status."""
        body = json.dumps({"texts": ["猫" * 3999] * SLICES}, ensure_ascii=False).encode()
        reader = await self.send(POST % (len(body), body))
        assert b"200" in await reader.readline()
        return reader

    async def until_queued(self, count):
        while self.service.metrics.registry.get_sample_value("yomiwake_queued_requests", {"size": "large"}) != count:
            await asyncio.sleep(0.01)


@asynccontextmanager
async def running(folder, limits):
    started = Running(folder, limits)
    try:
        async with asyncio.timeout(30):
            yield started
    finally:
        for writer in started.writers:
            writer.transport.abort()
        started.server.stop()
        await started.task


@pytest.mark.parametrize("sent", [b"", b"GET /hea", POST % (9, b"{")])
async def test_silent_connections_give_way_to_a_live_one(tmp_path, sent):
    async with running(tmp_path, FewConnections()) as service:
        silent = [await service.send(sent) for _ in range(20)]
        assert b"200" in await (await service.send(HEALTH)).readline()
        assert b"503" in await silent[0].readline()


async def test_a_connection_without_a_whole_head_is_closed(tmp_path):
    async with running(tmp_path, Limits(head_seconds=0.1)) as service:
        readers = [await service.send(sent) for sent in (b"", b"GET /hea", HEALTH + b"GET /hea")]
        assert [(await reader.read()).count(b"HTTP/1.1") for reader in readers] == [0, 0, 1]


async def test_headers_without_end_are_refused(tmp_path):
    async with running(tmp_path, Limits()) as service:
        assert b"400" in await (await service.send(b"GET / HTTP/1.1\r\n" + b"a: b\r\n" * 11_000)).readline()


@pytest.mark.parametrize("leaves", [True, False])
async def test_an_answer_that_nobody_reads_is_not_computed_and_frees_its_place(tmp_path, leaves):
    async with running(tmp_path, Limits(download_seconds=60 if leaves else 0.1)) as service:
        await service.ask_much()
        if leaves:
            service.writers[0].transport.abort()
        await service.until_queued(0)
        assert len(service.engine.batches) < SLICES / 2


async def test_unread_answers_are_bounded_in_all(tmp_path):
    async with running(tmp_path, Limits(download_seconds=60, unread_bytes=1000)) as service:
        *_, newest = [await service.ask_much() for _ in range(3)]
        await service.until_queued(1)
        assert len(await newest.readexactly(2_000_000)) == 2_000_000


async def test_an_unread_answer_does_not_keep_the_service_from_stopping(tmp_path):
    async with running(tmp_path, Limits(download_seconds=60, download_seconds_when_stopping=0.1)) as service:
        reader = await service.ask_much()
        service.server.stop()
        await asyncio.shield(service.task)
        assert not (await reader.read()).endswith(b"0\r\n\r\n")
