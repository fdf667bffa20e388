"""What a result was made from."""

import hashlib
import json
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

_WRITTEN_BY_A_RUN = (":(top,exclude)*dvc.lock", ":(top,exclude)*out/preset/*")


def git_state() -> dict[str, Any]:
    """The commit, and whether tracked files other than the pipelines' own differ from it. Empty without git."""
    try:
        commit = _git("rev-parse", "HEAD")
        changes = _git("status", "--porcelain", "--untracked-files=no", "--", ":/", *_WRITTEN_BY_A_RUN)
    except (OSError, subprocess.CalledProcessError):
        return {}
    return {"commit": commit, "dirty": bool(changes)}


def file_hashes(paths: Iterable[Path], root: Path) -> dict[str, str]:
    """The SHA-256 of each file, by its path under ``root``."""
    hashes = {}
    for path in sorted(paths):
        with path.open("rb") as file:
            hashes[path.relative_to(root).as_posix()] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashes


def write_json(path: Path, value: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")


def _git(*arguments: str) -> str:
    return subprocess.run(["git", *arguments], capture_output=True, check=True, text=True).stdout.strip()
