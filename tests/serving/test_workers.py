"""The service with real worker processes, over a stand-in engine."""

import asyncio
import multiprocessing
import os
import signal

import httpx
import pytest
from support.engines import toy_analyzer

from yomiwake.formats.jsonl import record
from yomiwake.runtime.bundle import seal_bundle
from yomiwake.serving.app import create_app
from yomiwake.serving.limits import Limits
from yomiwake.serving.model import ServedModel
from yomiwake.serving.service import Service

pytestmark = pytest.mark.anyio
LONG = ["猫が来た。" * 1700, "東京と猫"]


@pytest.fixture
def anyio_backend():
    return "asyncio"


async def until(is_so, meanwhile):
    async with asyncio.timeout(120):
        while not is_so():
            await meanwhile()
            await asyncio.sleep(0.2)


async def test_no_request_fails_as_workers_start_die_and_change_their_model(tmp_path):
    seal_bundle(tmp_path, kind="compact", settings={})
    service = Service(ServedModel(str(tmp_path), lambda _: toy_analyzer()), Limits(), workers=2)
    app, metric = create_app(service), service.metrics.registry.get_sample_value
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")
    expected, sent = {"results": [record(toy_analyzer().analyze(text)) for text in LONG]}, []

    async def ask(texts=LONG):
        sent.extend(texts)
        response = await client.post("/analyze", json={"texts": texts})
        assert response.status_code == 200
        assert texts is not LONG or response.json() == expected

    async with app.router.lifespan_context(app):
        await ask(["猫"])
        assert not multiprocessing.active_children()
        await until(lambda: metric("yomiwake_workers") == 2, ask)
        victim, survivor = multiprocessing.active_children()
        os.kill(victim.pid, signal.SIGKILL)
        await ask()
        assert metric("yomiwake_workers") == 1

        seal_bundle(tmp_path, kind="compact", settings={"another": True})
        *_, reloaded = await asyncio.gather(ask(), ask(), client.post("/reload"))
        assert reloaded.json()["changed"]
        await until(lambda: metric("yomiwake_workers") and not survivor.is_alive(), ask)
        await ask()
        assert metric("yomiwake_characters_total") == sum(map(len, sent))
    await until(lambda: not multiprocessing.active_children(), lambda: asyncio.sleep(0))
