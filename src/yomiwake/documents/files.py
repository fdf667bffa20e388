"""Read a document within a limit, and write one without ever leaving half of it."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import BinaryIO

from yomiwake.documents.archive import MAX_UNPACKED_BYTES, is_zip
from yomiwake.errors import InputError

MAX_DOCUMENT_BYTES = 50_000_000
"""Of any document but an archive, which is mostly pictures."""
_BLOCK_BYTES = 1 << 20


def read_within_limit(file: BinaryIO, name: str) -> bytes:
    blocks, size = [], 0
    while block := file.read(_BLOCK_BYTES):
        blocks.append(block)
        size += len(block)
        check_size(size, MAX_UNPACKED_BYTES if is_zip(blocks[0]) else MAX_DOCUMENT_BYTES, name)
    return b"".join(blocks)


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise InputError(f"{name}: larger than the limit of {limit:,} bytes")


def check_target(path: Path) -> None:
    """Say before the work, and not after it, that its result would have nowhere to go."""
    if path.is_dir():
        raise InputError(f"{path} is a folder: name a file to write")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")


def replace_file(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():  # A pipe or a device.
        path.write_bytes(data)
        return
    path = path.resolve()
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".yomiwake-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
