"""The peak memory of the service and its workers: under the largest requests, then with every queue full.

python benchmarks/memory.py    # On Linux. It starts a service of its own on loopback.
"""

import argparse
import http.client
import json
import math
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from typing import get_args
from urllib.parse import urlsplit

import psutil
from processes import shared_memory

from yomiwake.serving.batching import CLASSES
from yomiwake.serving.limits import Limits
from yomiwake.serving.schema import Format

EVERY_OPTION = {"alternatives": 10, "furigana": True, "formats": get_args(Format)}
EMPTY_TEXTS = 340_000
SAMPLE_SECONDS = 0.1
SENTENCE = "子どもとこうえんに行き、きかんを決めた。"
MANY_READINGS = "生"
"""Repeated, it gave the longest answer of a dozen texts tried."""


def body(texts: list[str], **options: object) -> bytes:
    return json.dumps({"texts": texts, **options}, ensure_ascii=False, separators=(",", ":")).encode()


def post(address: tuple[str, int], data: bytes) -> None:
    connection = http.client.HTTPConnection(*address, timeout=600)
    connection.request("POST", "/analyze", data)
    response = connection.getresponse()
    if response.status != 200:
        sys.exit(f"the service answered {response.status}")
    while response.read(1 << 20):
        pass


def fill_queues(address: tuple[str, int], characters: int, stack: ExitStack) -> None:
    for size in CLASSES.values():
        data = body([MANY_READINGS * int(min(size.max_size - 10, characters))], **EVERY_OPTION)
        for _ in range(math.ceil(Limits.queue * size.share)):
            client = stack.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.connect(address)
            client.sendall(b"POST /analyze HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(data))
            client.sendall(data)


class Watch(threading.Thread):
    """Samples the memory of a process and its children, with each shared page counted once."""

    def __init__(self, process: psutil.Process) -> None:
        super().__init__(daemon=True)
        self._process, self.peak = process, 0.0

    def run(self) -> None:
        with suppress(psutil.NoSuchProcess):
            while True:
                self.sample()
                time.sleep(SAMPLE_SECONDS)

    def sample(self) -> None:
        now = shared_memory([self._process, *self._process.children()])
        self.peak = max(self.peak, now)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=345_000, help="of the largest request")
    parser.add_argument("--seconds", type=float, default=60, help="for which the queues are left full")
    args = parser.parse_args()
    command = [sys.executable, "-m", "yomiwake", "serve", "--port", "0"]
    with ExitStack() as stack:
        service = stack.enter_context(psutil.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(service.terminate)
        url = urlsplit(service.stdout.readline().split()[-1])
        address = url.hostname, url.port
        watch = Watch(service)
        watch.start()

        def report(case: str) -> None:
            watch.sample()
            print(f"{case}: {watch.peak:.0f} MB", flush=True)

        report("At the start")
        post(address, body([""] * EMPTY_TEXTS))
        report(f"{EMPTY_TEXTS:,} empty texts")
        post(address, body([SENTENCE * (args.characters // len(SENTENCE))], **EVERY_OPTION))
        report(f"{args.characters:,} characters with every option")
        fill_queues(address, args.characters, stack)
        time.sleep(args.seconds)
        report("Every queue full")


if __name__ == "__main__":
    main()
