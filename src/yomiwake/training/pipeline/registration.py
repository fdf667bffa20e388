"""Whether a register stage has anything to do. DVC cannot see the MLflow store, so it always runs that stage."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from yomiwake.registry.store import Registry
from yomiwake.runtime.bundle import Bundle
from yomiwake.training.checkpoints import fingerprint
from yomiwake.training.pipeline.provenance import write_json
from yomiwake.training.release.tracking import in_experiment


class Receipt:
    """The file that records a bundle's version and run, and a digest of the settings and files that were logged."""

    def __init__(self, path: Path, registry: Registry, bundle: Bundle, settings: Any, files: Iterable[Path]) -> None:
        self._path, self._registry, self._bundle = path, registry, bundle
        self._logged = fingerprint([registry.name, bundle.digest, settings, in_experiment()], files)

    def registered_version(self) -> str | None:
        """The bundle's version, if all of this was logged before and the store in use still holds it."""
        with suppress(FileNotFoundError, ValueError):
            if json.loads(self._path.read_bytes()).get("logged") == self._logged and self._registry.model():
                version = self._registry.holding(self._bundle)
                return str(version.version) if version else None
        return None

    def write(self, version: str, run: str) -> None:
        write_json(self._path, {"name": self._registry.name, "version": version, "run": run, "logged": self._logged})
