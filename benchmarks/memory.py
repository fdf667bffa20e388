"""The service's peak memory under its largest requests, then with every queue full of clients that never read.

python benchmarks/memory.py    # On Linux. It starts a service of its own on loopback.
"""

import argparse
import http.client
import json
import math
import re
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

from yomiwake.serving.batching import CLASSES
from yomiwake.serving.limits import Limits
from yomiwake.serving.schema import Format

EVERY_OPTION = {"alternatives": 10, "furigana": True, "formats": get_args(Format)}
EMPTY_TEXTS = 340_000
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
            client.sendall(b"POST /analyze HTTP/1.1\r\nContent-Length: %d\r\n\r\n%b" % (len(data), data))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=345_000, help="of the largest request")
    parser.add_argument("--seconds", type=float, default=60, help="for which the queues are left full")
    args = parser.parse_args()
    command = [sys.executable, "-m", "yomiwake", "serve", "--port", "0"]
    with ExitStack() as stack:
        service = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(service.terminate)
        url = urlsplit(service.stdout.readline().split()[-1])
        address = url.hostname, url.port

        def report(case: str) -> None:
            peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{service.pid}/status").read_text())
            print(f"{case}: {int(peak[1]) // 1024} MB", flush=True)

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
