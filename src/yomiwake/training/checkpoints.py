"""Which checkpoints a run may resume from, and which of them is the best."""

import hashlib
import json
import logging
import math
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

DEV_LOSS = "dev_loss"
_SEAL = "fingerprint.txt"

History = Sequence[Mapping[str, Any]]


def fingerprint(settings: Any, files: Iterable[Path] = ()) -> str:
    """A digest of settings that JSON can hold, and of the contents of files and folders."""
    digest = hashlib.sha256(json.dumps(settings, sort_keys=True, default=str).encode())
    for root in files:
        for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
            if path.is_file():
                with path.open("rb") as file:
                    digest.update(path.relative_to(root).as_posix().encode())
                    digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def best_step(history: History) -> int | None:
    """The first step with the lowest dev loss."""
    losses = [(row[DEV_LOSS], row["step"]) for row in history if math.isfinite(row.get(DEV_LOSS, math.nan))]
    return min(losses)[1] if losses else None


def out_of_patience(history: History, patience: int | None) -> bool:
    best = best_step(history) or 0
    return patience is not None and sum(DEV_LOSS in row and row["step"] > best for row in history) >= patience


class Checkpoints:
    """A folder of checkpoints. One counts once it is sealed with the fingerprint of its data, settings and code."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self._folder, self._fingerprint = folder, fingerprint

    def at(self, step: int) -> Path:
        return self._folder / f"checkpoint-{step}"

    def latest(self) -> Path | None:
        return max(filter(self._is_ours, self._all()), key=lambda path: int(path.name.split("-")[1]), default=None)

    def seal(self, step: int, *, best: int | None) -> None:
        """Mark a checkpoint as complete, and only then delete those that it and the best make needless."""
        (self.at(step) / _SEAL).write_text(self._fingerprint)
        for path in set(self._all()) - {self.at(step), self.at(best or step)}:
            shutil.rmtree(path)

    def discard_foreign(self) -> None:
        for path in self._all():
            if not self._is_ours(path):
                logging.getLogger(__name__).warning(
                    "discarding %s: unfinished, or from other data, settings or code", path
                )
                shutil.rmtree(path)

    def _all(self) -> list[Path]:
        return [path for path in self._folder.glob("checkpoint-*") if path.name.removeprefix("checkpoint-").isdigit()]

    def _is_ours(self, path: Path) -> bool:
        return (path / _SEAL).is_file() and (path / _SEAL).read_text() == self._fingerprint
