"""Load the service on loopback with one-sentence requests, swap its model half way, and compare with the command line.

Exits 1 unless no request fails, the answers agree, memory is flat, and throughput is a third of the command line's.
"""

import argparse
import asyncio
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import orjson
import psutil
from processes import CORES, shared_memory

from yomiwake.corpus.tables import read_table
from yomiwake.errors import YomiwakeError
from yomiwake.runtime.bundle import MANIFEST, SHIPPED

YOMIWAKE = [sys.executable, "-m", "yomiwake"]
TABLES = [Path("out/corpus/kwdlc.whole.parquet"), Path("out/corpus/wac.whole.parquet")]
MAX_GROWTH = 1.2
"""Memory at the end, over that just before the swap."""
WARM_UP_SECONDS = 0.5
MOST_WARM_UPS = 60


class Reply(NamedTuple):
    status: int
    digest: str
    body: bytes
    seconds: float


class Client:
    """One kept-alive connection. An HTTP library would take as much of the shared cores as the service does."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def connect(cls, port: int) -> "Client":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    def close(self) -> None:
        self._writer.close()

    async def call(self, request: str, body: bytes = b"") -> Reply:
        start = time.perf_counter()
        self._writer.write(
            f"{request} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body
        )
        try:
            async with asyncio.timeout(120):
                status, *lines = (await self._reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
                headers = dict(line.split(": ", 1) for line in lines)
                body = await self._reader.readexactly(int(headers["content-length"]))
        except (OSError, asyncio.IncompleteReadError):
            return Reply(0, "", b"", time.perf_counter() - start)
        return Reply(int(status.split()[1]), headers.get("x-model-digest", ""), body, time.perf_counter() - start)


def read_texts(paths: Sequence[Path]) -> list[str]:
    """The distinct sentences of corpus tables or text files."""
    texts: list[str] = []
    for path in paths:
        if not path.is_file():
            sys.exit(f"{path} is missing: run `dvc repro convert` first, or give --texts")
        is_table = path.suffix == ".parquet"
        texts += read_table(path)["text"].to_pylist() if is_table else path.read_text("utf-8-sig").split("\n")
    return list(filter(None, dict.fromkeys(texts)))


@contextmanager
def serving(command: Sequence[str | Path]) -> Iterator[tuple[int, psutil.Process]]:
    """The service's port and its process."""
    with psutil.Popen([*command, "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            yield int(server.stdout.readline().rpartition(b":")[2]), server
        finally:
            server.terminate()


async def steady_rate(port: int, texts: list[str], size: int, clients: int, cores: int, seconds: float) -> float:
    """Sentences a second in requests of ``size``, from ``clients`` for each core, once the workers have started."""
    stream = cycle(texts)

    async def ask(until: float) -> int:
        client, answered = await Client.connect(port), 0
        while time.perf_counter() < until:
            reply = await client.call("POST /analyze", orjson.dumps({"texts": list(islice(stream, size))}))
            if reply.status != 200:
                sys.exit(f"the service answered {reply.status}")
            answered += size
        client.close()
        return answered

    async def rate_over(seconds: float) -> float:
        start = time.perf_counter()
        counts = await asyncio.gather(*(ask(start + seconds) for _ in range(clients * cores)))
        return sum(counts) / (time.perf_counter() - start)

    for _ in range(MOST_WARM_UPS):
        await rate_over(WARM_UP_SECONDS)
        client = await Client.connect(port)
        metrics = (await client.call("GET /metrics")).body
        client.close()
        if cores == 1 or f"\nyomiwake_workers {cores}.0".encode() in metrics:
            break
    return await rate_over(seconds)


async def load(
    port: int, server: psutil.Process, texts: list[str], clients: int, model: Path
) -> tuple[list[Reply], float, list[int]]:
    """The replies, the seconds that they took, and the MB of the service with its workers after each tenth."""
    jobs, replies, memory = enumerate(texts), {}, []

    async def ask() -> None:
        client = await Client.connect(port)
        for index, text in jobs:
            replies[index] = await client.call("POST /analyze", orjson.dumps({"texts": [text]}))

    async def swap() -> None:
        manifest = orjson.loads((model / MANIFEST).read_bytes())
        manifest["settings"]["swapped"] = True  # The same weights under another digest, so the answers stay comparable.
        (model / MANIFEST).write_bytes(orjson.dumps(manifest))
        await (await Client.connect(port)).call("POST /reload")

    async def watch(group: asyncio.TaskGroup) -> None:
        for tenth in range(1, 11):
            while len(replies) < len(texts) * tenth // 10:
                await asyncio.sleep(0.02)
            memory.append(round(shared_memory([server, *server.children()])))
            if tenth == 5:
                group.create_task(swap())

    async with asyncio.TaskGroup() as group:
        group.create_task(watch(group))
        start = time.perf_counter()
        await asyncio.gather(*(ask() for _ in range(clients)))
        seconds = time.perf_counter() - start
    return [replies[index] for index in range(len(texts))], seconds, memory


def command_line(texts: list[str], model: Path) -> tuple[list[bytes], float]:
    """The records, and the seconds of the whole process."""
    source, output = model.with_name("texts.txt"), model.with_name("records.jsonl")
    source.write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
    command = [*YOMIWAKE, "analyze", "--format", "jsonl", "--model", str(model)]
    subprocess.run(command, input="準備".encode(), stdout=subprocess.DEVNULL, check=True)  # Fills the caches.
    with output.open("wb") as file:
        start = time.perf_counter()
        subprocess.run([*command, source], stdout=file, check=True)
        seconds = time.perf_counter() - start
    return output.read_bytes().splitlines(), seconds


def agree(served: dict[str, Any], printed: dict[str, Any]) -> bool:
    """Equal, but for the last digit of a confidence, which rounding in another batch can move."""
    pairs = zip(served["morphemes"], printed["morphemes"], strict=False)
    return all(abs(a.pop("confidence") - b.pop("confidence")) < 0.0015 for a, b in pairs) and served == printed


def measure(texts: list[str], clients: int, model: Path) -> bool:
    printed, cli_seconds = command_line(texts, model)
    with serving([*YOMIWAKE, "serve", "--model", model]) as (port, server):
        replies, seconds, memory = asyncio.run(load(port, server, texts, clients, model))
    answered = [(reply, line) for reply, line in zip(replies, printed, strict=True) if reply.status == 200]
    differing = sum(not agree(orjson.loads(reply.body)["results"][0], orjson.loads(line)) for reply, line in answered)
    models = Counter(reply.digest for reply, _ in answered)
    percentiles = statistics.quantiles([1000 * reply.seconds for reply in replies], n=100)
    rows = {
        "Requests, clients, cores": (f"{len(texts):,}, {clients}, {len(CORES)}", True),
        "Failed requests": (len(texts) - len(answered), len(answered) == len(texts)),
        "Answers unlike the command line's": (differing, differing == 0),
        "Answers before and after the swap": (", ".join(f"{count:,}" for count in models.values()), len(models) == 2),
        "Command line, sentences a second": (f"{len(texts) / cli_seconds:,.0f}", True),
        "Service, requests a second": (
            f"{len(texts) / seconds:,.0f} ({cli_seconds / seconds:.0%})",
            seconds <= 3 * cli_seconds,
        ),
        "Latency p50, p99": (f"{percentiles[49]:.1f} ms, {percentiles[98]:.1f} ms", True),
        "MB (PSS) after each tenth": (" ".join(map(str, memory)), memory[-1] <= MAX_GROWTH * memory[4]),
    }
    print("| Measure | Result |\n| --- | --- |")
    for name, (value, met) in rows.items():
        print(f"| {name} | {value}{'' if met else ' (MISSED)'} |")
    return all(met for _, met in rows.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=20_000)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--model", type=Path, default=SHIPPED)
    parser.add_argument("--texts", type=Path, nargs="+", default=TABLES, help="tables, or files with a sentence a line")
    args = parser.parse_args()
    texts = list(islice(cycle(read_texts(args.texts)), args.requests))
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if measure(texts, args.clients, shutil.copytree(args.model, Path(scratch, "model"))) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (YomiwakeError, OSError) as error:
        sys.exit(str(error))
