"""A bundle is a folder of model files, with a manifest that gives their format version and checksums."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yomiwake import __version__
from yomiwake.errors import BundleError

FORMAT_VERSION = 2
"""In 2, a compact model names its features. The other kinds are as they were in 1."""
MANIFEST = "manifest.json"
SHIPPED = Path(__file__).resolve().parent.parent / "model"


@dataclass(frozen=True)
class Bundle:
    folder: Path
    kind: str
    settings: Mapping[str, Any]
    """What the model needs in order to run. Each kind has its own keys."""
    provenance: Mapping[str, Any]
    """Where the model came from. Nothing reads it to analyse."""
    checksums: Mapping[str, str]
    format_version: int = FORMAT_VERSION

    @property
    def digest(self) -> str:
        """Identifies the model: equal for two bundles with the same kind, settings and files."""
        identity = json.dumps([self.kind, self.settings, self.checksums], sort_keys=True)
        return hashlib.sha256(identity.encode()).hexdigest()

    def file(self, name: str) -> Path:
        if name not in self.checksums:
            raise BundleError(f"the bundle in {self.folder} is damaged: its manifest does not list {name}")
        return self.folder / name


def seal_bundle(
    folder: Path, *, kind: str, settings: Mapping[str, Any], provenance: Mapping[str, Any] | None = None
) -> Bundle:
    """Write the manifest for the files that are now in ``folder``."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path != folder / MANIFEST)
    manifest = {
        "format_version": FORMAT_VERSION,
        "yomiwake": __version__,
        "kind": kind,
        "settings": settings,
        "provenance": provenance or {},
        "checksums": {path.relative_to(folder).as_posix(): _checksum(path) for path in files},
    }
    (folder / MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
    return _bundle(folder, manifest)


def open_bundle(folder: str | Path = SHIPPED) -> Bundle:
    """Read a bundle's manifest and check every file against it."""
    folder = Path(folder)
    if not (folder / MANIFEST).is_file():
        raise BundleError(f"no model bundle at {folder}: it should be a folder that holds {MANIFEST}")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise BundleError(
                f"the bundle in {folder} has format version {manifest['format_version']}, "
                f"and this yomiwake reads up to {FORMAT_VERSION}: upgrade yomiwake"
            )
        bundle = _bundle(folder, manifest)
        for name, checksum in bundle.checksums.items():
            if Path(name).is_absolute() or ".." in Path(name).parts or not (folder / name).is_file():
                raise BundleError(f"the bundle in {folder} is damaged: it lacks {name}")
            if _checksum(folder / name) != checksum:
                raise BundleError(f"the bundle in {folder} is damaged: {name} does not match its checksum")
    except OSError as error:
        raise BundleError(f"cannot read the bundle in {folder}: {error}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise BundleError(f"the bundle in {folder} is damaged: {MANIFEST} is not a manifest ({error!r})") from error
    return bundle


def _bundle(folder: Path, manifest: Mapping[str, Any]) -> Bundle:
    settings, provenance, checksums = (dict(manifest[key]) for key in ("settings", "provenance", "checksums"))
    return Bundle(folder, str(manifest["kind"]), settings, provenance, checksums, manifest["format_version"])


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
