"""Everyday sentences that travel in a bundle, so that adapting it can guard against forgetting without a corpus."""

import gzip
from collections.abc import Iterable
from pathlib import Path

REHEARSAL = "rehearsal.txt.gz"


def write_rehearsal(texts: Iterable[str], folder: Path) -> None:
    """The same texts always give the same bytes."""
    (folder / REHEARSAL).write_bytes(gzip.compress("".join(f"{text}\n" for text in texts).encode(), mtime=0))


def read_rehearsal(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().split("\n")[:-1]
