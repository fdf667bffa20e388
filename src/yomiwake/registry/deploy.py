"""Puts a bundle in a folder, so that a reader finds the old bundle or the new one and never a mix."""

import ctypes
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from yomiwake.errors import InputError
from yomiwake.runtime.bundle import MANIFEST, Bundle, open_bundle

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


def deploy(bundle: Bundle, folder: Path) -> Bundle:
    """Copy and verify beside ``folder``, then swap. Only an empty folder or another bundle is replaced."""
    target = folder.resolve()
    try:
        if target.exists() and (stranger := _stranger(target)):
            raise InputError(f"{folder} was left as it is: {stranger} is no part of a bundle. Name a new folder")
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as scratch:
            copy = Path(scratch) / "new"
            for name in (*bundle.checksums, MANIFEST):
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(bundle.folder / name, copy / name)
            open_bundle(copy)
            _swap(copy, target)
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror or error}") from error
    return open_bundle(folder)


def _stranger(folder: Path) -> Path | None:
    """A file that replacing the folder would lose."""
    if not folder.is_dir():
        return folder
    try:
        listed = {MANIFEST, *json.loads((folder / MANIFEST).read_bytes())["checksums"]}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        listed = set()
    files = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return next((path for path in files if path.relative_to(folder).as_posix() not in listed), None)


def _swap(new: Path, target: Path) -> None:
    if not target.exists():
        new.rename(target)
    elif not _exchange(new, target):
        old = target.rename(new.with_name("old"))
        try:
            new.rename(target)
        except BaseException:
            old.rename(target)
            raise


def _exchange(one: Path, other: Path) -> bool:
    """Swap two folders in one step. Linux can, on most file systems."""
    try:
        return bool(ctypes.CDLL(None).renameat2(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE) == 0)
    except (AttributeError, OSError, TypeError):
        return False
