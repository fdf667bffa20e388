"""Arrays that take seconds to compute, kept on disk and memory-mapped."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]


def cache_folder() -> Path:
    return Path(os.environ.get("YOMIWAKE_CACHE") or platformdirs.user_cache_dir("yomiwake"))


def cached_arrays(name: str, build: Callable[[], Arrays]) -> Arrays:
    """The arrays stored under ``name``, built first if they are absent or damaged.

    ``name`` must change whenever ``build`` would give something else. Where the cache cannot be written, the
    arrays stay in memory.
    """
    folder = cache_folder() / name
    with contextlib.suppress(OSError, ValueError, EOFError):
        return _load(folder)
    arrays = build()
    with contextlib.suppress(OSError):
        _store(folder, arrays)
        return _load(folder)
    return arrays


def _load(folder: Path) -> Arrays:
    names = np.load(folder / "names.npy").tolist()
    return {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in names}


def _store(folder: Path, arrays: Arrays) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        for name, array in {**arrays, "names": np.array(list(arrays))}.items():
            np.save(draft / f"{name}.npy", array)
        try:
            _load(folder)  # Another process may have finished first.
        except (OSError, ValueError, EOFError):
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
