"""The service in one process, over a stand-in engine that a test can hold up or break."""

import asyncio
import threading
import weakref
from typing import get_args

import httpx
import pytest
from support.engines import LongestMatchEngine, toy_analyzer

from yomiwake import Analyzer
from yomiwake.formats.jsonl import record
from yomiwake.runtime.bundle import seal_bundle
from yomiwake.search import index_terms
from yomiwake.serving.app import create_app
from yomiwake.serving.limits import Limits
from yomiwake.serving.model import ServedModel
from yomiwake.serving.schema import Format
from yomiwake.serving.service import Service

pytestmark = pytest.mark.anyio
WAIT, FAIL = "待", "壊"


class Engine(LongestMatchEngine):
    def __init__(self):
        super().__init__()
        self.waiting, self.released = threading.Event(), threading.Event()

    def decode(self, pieces, **options):
        text = "".join(piece.text for piece in pieces)
        if FAIL in text:
            raise RuntimeError(f"cannot decode {text}")
        if WAIT in text:
            self.waiting.set()
            assert self.released.wait(30)
        return super().decode(pieces, **options)


class Harness:
    def __init__(self, folder, *, reload_every=None, **limits):
        self.folder, self.engine = folder, Engine()
        self.first = self.publish("first")
        self.service = Service(ServedModel(str(folder), self._build), Limits(**limits))
        self.app = create_app(self.service, reload_every=reload_every)
        self.client = httpx.AsyncClient(transport=httpx.ASGITransport(self.app), base_url="http://127.0.0.1")

    def _build(self, bundle):
        if bundle.file("weights").read_text() == "nonsense":
            raise KeyError("weights")
        return Analyzer.from_engine(self.engine)

    def publish(self, weights):
        (self.folder / "weights").write_text(weights)
        return seal_bundle(self.folder, kind="compact", settings={}).digest

    def post(self, *texts, **options):
        return asyncio.ensure_future(self.client.post("/analyze", json={"texts": texts, **options}))

    async def hold(self, text=WAIT):
        """Start a request that stays in the engine until it is released."""
        held = self.post(text)
        assert await asyncio.to_thread(self.engine.waiting.wait, 30)
        return held

    async def until_metric(self, line):
        async with asyncio.timeout(30):
            while line not in (await self.client.get("/metrics")).text:
                await asyncio.sleep(0.005)


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def service(tmp_path):
    return Harness(tmp_path, body_bytes=100_000, queue=6, upload_seconds=0.2)


def expected(*texts, **options):
    return {"results": [record(toy_analyzer().analyze(text, **options)) for text in texts]}


@pytest.mark.parametrize("texts", [(), ("",), ("猫が来た。パン", "", "a\r\n\0😀<b>")])
async def test_results_are_json_lines_records(service, texts):
    response = await service.post(*texts)
    assert response.json() == expected(*texts)
    assert response.headers["X-Model-Digest"] == service.first


async def test_long_texts_are_answered_in_slices_as_if_whole(service):
    texts = ["猫", "ﾊﾟﾝが来た。" * 700, "東京と猫" * 1100, *[""] * 4100, "猫が来た。" * 900]
    response = await service.post(*texts, alternatives=1)
    assert response.json() == expected(*texts, alternatives=1)
    assert max(sum(len(piece.text) for piece in batch) for batch in service.engine.batches) <= 4000


async def test_terms_are_those_of_python_even_across_slices(service):
    texts = ["東京の猫", "", "機械学習が来た。" * 500 + "東京の猫"]
    results = (await service.post(*texts, terms=True)).json()["results"]
    terms = [[term._asdict() for term in each] for each in index_terms(toy_analyzer(), texts)]
    assert [each["terms"] for each in results] == terms


@pytest.mark.parametrize("sentences", [2, 900])
async def test_no_choice_is_ignored_in_silence(service, sentences):
    text = "猫が来た。" * sentences
    spans = [[3, 7], [len(text) + 5, len(text) + 6]]
    choices = [{"start": start, "end": end, "reading": "あ"} for start, end in spans]
    assert (await service.post(text, choices=choices)).json()["results"][0]["unapplied_choices"] == spans
    response = await service.post(text, choices=[choices[0] | {"text": 1}])
    assert (response.status_code, "index into the 1 texts" in response.text) == (422, True)


async def test_a_request_that_is_given_up_while_it_waits_is_never_analysed(service):
    held = await service.hold()
    abandoned = service.post("機械")
    await service.until_metric('yomiwake_queued_requests{size="small"} 2')
    abandoned.cancel()
    await service.until_metric('yomiwake_queued_requests{size="small"} 1')
    service.engine.released.set()
    assert [(await each).status_code for each in (held, service.post("猫"))] == [200, 200]
    assert "機械" not in str(service.engine.batches)


async def test_stalled_uploads_are_bounded_and_keep_no_small_request_out(tmp_path):
    async def stalled():
        yield b" " * 20_000
        await asyncio.sleep(60)

    service = Harness(tmp_path, body_bytes=20_000)
    uploads = [asyncio.ensure_future(service.client.post("/analyze", content=stalled())) for _ in range(33)]
    assert (await next(asyncio.as_completed(uploads))).status_code == 503
    assert (await service.post("猫")).status_code == 200
    for upload in uploads:
        upload.cancel()


async def test_metrics_give_confidences_and_unknown_words_without_any_text(service):
    await service.post("猫が ヌヌ。")
    metrics = (await service.client.get("/metrics")).text
    lines = ['word_confidence_bucket{le="0.3"} 0', 'word_confidence_bucket{le="0.5"} 1', "word_confidence_count 3"]
    assert all(f"yomiwake_{line}.0" in metrics for line in [*lines, "words_total 3", "unknown_words_total 1"])
    assert metrics.isascii()


async def test_another_site_can_neither_analyse_nor_reload(service):
    for path in ("/analyze", "/reload"):
        response = await service.client.post(path, json={"texts": []}, headers={"Origin": "https://stranger.example"})
        assert (response.status_code, "--allow-host" in response.json()["detail"]) == (403, True)


async def test_furigana_is_given_on_request(service):
    (word,) = (await service.post("走り去る", furigana=True)).json()["results"][0]["morphemes"]
    assert word["furigana"] == [["走", "はし"], ["り", None], ["去", "さ"], ["る", None]]


async def test_a_body_saved_on_windows_is_read(service):
    response = await service.client.post("/analyze", content='\ufeff{"texts":\r\n["猫"]}\r\n'.encode())
    assert response.json() == expected("猫")


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "must be JSON"),
        ('{"texts": ["秘密"'.encode(), 400, "EOF while parsing"),
        ('{"texts": ["秘密"]}'.encode("cp932"), 400, "UTF-8"),
        (rb'{"texts": ["\ud800"]}', 400, "escape"),
        (b'{"texts": ' + b"[" * 5000, 400, "recursion"),
        ('["秘密"]'.encode(), 422, "the body: Input should be an object"),
        ('{"text": "秘密"}'.encode(), 422, "texts: Field required"),
        ('{"texts": "秘密"}'.encode(), 422, "texts: Input should be a valid array"),
        (b'{"texts": ["a", null]}', 422, "texts.1: Input should be a valid string"),
        (b'{"texts": [], "alternatives": 99}', 422, "alternatives: Input should be less than"),
        (b" " * 100_001, 413, "limit of 100000 bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_bad_request_is_told_the_cause(service, body, status, cause):
    response = await service.client.post("/analyze", content=body)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text
    assert "秘密" not in response.text


async def test_a_body_of_undeclared_length_is_limited_in_size_and_time(service):
    async def endless(chunk, pause):
        while True:
            yield chunk
            await asyncio.sleep(pause)

    assert (await service.client.post("/analyze", content=endless(b" " * 60_000, 0))).status_code == 413
    assert (await service.client.post("/analyze", content=endless(b" ", 60))).status_code == 408


async def test_waiting_requests_share_a_batch_and_a_full_queue_refuses(service):
    held = await service.hold()
    cases = [("猫", 0), ("東京", 1), ("パン", 0), ("人気", 0), ("機械", 1)]
    waiting = [service.post(text, alternatives=count) for text, count in cases]
    await service.until_metric('yomiwake_queued_requests{size="small"} 6')
    refused = await service.post("猫")
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    assert [(await service.client.get(path)).status_code for path in ("/ready", "/health")] == [503, 200]
    service.engine.released.set()
    assert [(await each).json() for each in waiting] == [expected(text, alternatives=count) for text, count in cases]
    assert (await held).status_code == (await service.client.get("/ready")).status_code == 200
    assert sorted(map(len, service.engine.batches[-2:])) == [2, 3]
    await service.until_metric('yomiwake_requests_total{route="/analyze",status="503"} 1')


async def test_a_huge_request_holds_up_only_its_like(service):
    huge = WAIT + "猫が来た。" * 4100
    held = await service.hold(huge)
    assert [(await service.post(text)).status_code for text in ("猫", "猫が来た。" * 300, huge)] == [200, 200, 503]
    service.engine.released.set()
    assert (await held).json()["results"][0]["text"] == huge


async def test_many_choices_make_a_request_large(service):
    held = service.post(WAIT, choices=[{"start": 0, "end": 1, "reading": "a"}] * 2001)
    await service.until_metric('yomiwake_queued_requests{size="large"} 1')
    service.engine.released.set()
    assert (await held).status_code == 200


async def test_a_failure_spares_its_batch_and_logs_no_text(service, caplog):
    held = await service.hold()
    waiting = [service.post(text) for text in ("猫", FAIL + "秘密", "パン")]
    await service.until_metric('yomiwake_queued_requests{size="small"} 4')
    service.engine.released.set()
    assert [(await each).status_code for each in (held, *waiting)] == [200, 200, 500, 200]
    assert "RuntimeError" in caplog.text
    assert "秘密" not in caplog.text + (await waiting[1]).text


async def test_a_request_in_flight_ends_on_the_old_model(service):
    held = await service.hold()
    second = service.publish("second")
    assert [(await service.client.post("/reload")).json()["changed"] for _ in range(2)] == [True, False]
    service.engine.released.set()
    assert [(await each).headers["X-Model-Digest"] for each in (held, service.post("猫"))] == [service.first, second]


async def test_the_old_model_is_freed_once_its_last_request_ends(service, monkeypatch):
    monkeypatch.setattr("yomiwake.serving.service._FIRST_RELEASE_SECONDS", 0.01)
    old = weakref.ref(service.service.model.current.analyzer)
    old().cycle = old()
    held = await service.hold()
    service.publish("second")
    await service.client.post("/reload")
    await asyncio.sleep(0.02)
    assert old()
    service.engine.released.set()
    await held
    async with asyncio.timeout(30):
        while old():
            await asyncio.sleep(0.01)


@pytest.mark.parametrize(("sealed", "cause"), [(False, "does not match its checksum"), (True, "does not run")])
async def test_a_damaged_model_leaves_the_old_one_serving(service, sealed, cause):
    (service.publish if sealed else (service.folder / "weights").write_text)("nonsense")
    response = await service.client.post("/reload")
    assert (response.status_code, cause in response.json()["detail"]) == (409, True)
    assert (await service.post("猫")).headers["X-Model-Digest"] == service.first


async def test_polling_outlives_a_failure(tmp_path):
    service = Harness(tmp_path, reload_every=0.01)
    async with service.app.router.lifespan_context(service.app):
        service.publish("nonsense")
        await service.until_metric('yomiwake_reloads_total{outcome="failed"}')
        second = service.publish("second")
        await service.until_metric(f'digest="{second}"')
        info = (await service.client.get("/model")).json()
    assert (info["digest"], info["device"]) == (second, "cpu")


async def test_openapi_describes_every_field_of_a_result(service):
    beyond = {"start": 5, "end": 6, "reading": "あ"}
    document = (await service.client.get("/openapi.json")).json()
    unsayable = {"start": 1, "end": 2, "reading": "한"}
    fields = dict.fromkeys(["furigana", "terms", "accent", "doubt"], True)
    answer = await service.post("猫한", alternatives=1, choices=[unsayable, beyond], formats=get_args(Format), **fields)
    (result,) = answer.json()["results"]
    schemas = document["components"]["schemas"]
    assert set(schemas["Record"]["properties"]) == set(result)
    assert set(schemas["Word"]["properties"]) == set(result["morphemes"][0])
    assert "texts" in str(document["paths"]["/analyze"]["post"]["requestBody"])
