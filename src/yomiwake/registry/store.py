"""One registered model: its versions, aliases and bundles."""

import re
import shutil
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from mlflow import MlflowClient
from mlflow.artifacts import download_artifacts
from mlflow.entities.model_registry import ModelVersion, RegisteredModel
from mlflow.exceptions import MlflowException

from yomiwake.errors import BundleError
from yomiwake.registry.connection import (
    RegistryError,
    mlflow_errors,
    sqlite_file,
    tracking_setting,
    tracking_uri,
    without_password,
)
from yomiwake.runtime.bundle import MANIFEST, Bundle, open_bundle
from yomiwake.support.cache import cache_folder
from yomiwake.support.params import Params

CANDIDATE, CHAMPION = "candidate", "champion"
DIGEST = "digest"
"""The tag of a version that holds its bundle's digest."""
KIND = "kind"
"""The tag of a version that holds its bundle's kind."""
SHIPPED_WITH = "shipped_with"
"""The tag of a version whose bundle came inside the package: the release of yomiwake."""

_Found = TypeVar("_Found")
_URI = re.compile(r"models:/(?P<name>[^/@]+)(?:@(?P<alias>[\w-]+)|/(?P<number>[0-9]{1,9}))")


class Registry:
    def __init__(self, uri: str, name: str) -> None:
        self.uri, self.name = uri, name

    @classmethod
    def from_params(cls, params: Params, name: str | None = None) -> "Registry":
        name = name or tracking_setting(params, "registered_model", "yomiwake")
        if not _URI.fullmatch(f"models:/{name}/1"):
            raise RegistryError(f"'{name}' cannot name a registered model: it must have no / and no @")
        return cls(tracking_uri(params), name)

    @cached_property
    def client(self) -> MlflowClient:
        return MlflowClient(self.uri)

    @mlflow_errors()
    def model(self) -> RegisteredModel | None:
        """``None`` before the first registration. Asking creates no database."""
        if (file := sqlite_file(self.uri)) and not file.exists():
            return None
        return _if_any(lambda: self.client.get_registered_model(self.name))

    @mlflow_errors()
    def numbered(self, number: str) -> ModelVersion | None:
        return _if_any(lambda: self.client.get_model_version(self.name, number))

    def aliased(self, alias: str) -> ModelVersion | None:
        number = model.aliases.get(alias) if (model := self.model()) else None
        return None if number is None else self.numbered(number)

    def version(self, which: str) -> ModelVersion:
        """The version with this number or alias."""
        where = without_password(self.uri)
        if self.model() is None:
            raise RegistryError(
                f"no model '{self.name}' is registered at {where}. "
                "Run yomiwake register, or set MLFLOW_TRACKING_URI to a registry that has it"
            )
        if found := self.numbered(which) if which.isdecimal() else self.aliased(which):
            return found
        raise RegistryError(f"'{self.name}' has no {'version' if which.isdecimal() else 'alias'} {which} at {where}")

    @mlflow_errors()
    def holding(self, bundle: Bundle) -> ModelVersion | None:
        """The version that holds this very bundle."""
        versions = self.client.search_model_versions(f"tags.{DIGEST} = '{bundle.digest}'")
        return next((version for version in versions if version.name == self.name), None)

    def bundle(self, version: ModelVersion) -> Bundle:
        """The version's bundle in the user's cache, downloaded unless a sound copy is there."""
        digest = version.tags.get(DIGEST, "")
        if not re.fullmatch("[0-9a-f]{64}", digest):
            raise BundleError(f"version {version.version} of '{self.name}' was not registered by yomiwake")
        # A digest leaves out the provenance, so the time tells two registrations of the same weights apart.
        folder = cache_folder() / "bundles" / f"{digest[:32]}-{version.creation_timestamp:d}"
        if folder.exists():
            try:
                return _verified(folder, version)
            except BundleError:
                shutil.rmtree(folder, ignore_errors=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            downloaded = self._download(version, Path(scratch))
            try:
                downloaded.folder.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another process was quicker.
                    raise
        return _verified(folder, version)

    @mlflow_errors()
    def _download(self, version: ModelVersion, scratch: Path) -> Bundle:
        """Fetch and verify the version's bundle, somewhere under ``scratch``."""
        source = self.client.get_model_version_download_uri(self.name, version.version)
        artifacts = Path(download_artifacts(f"{source}/artifacts", dst_path=str(scratch), tracking_uri=self.uri))
        for manifest in artifacts.glob(f"*/{MANIFEST}"):
            return _verified(manifest.parent, version)
        raise BundleError(f"version {version.version} of '{self.name}' holds no yomiwake bundle")


def resolve(uri: str, params: Params | None = None) -> tuple[Registry, ModelVersion]:
    if not (match := _URI.fullmatch(uri)):
        raise RegistryError(f"'{uri}' names no registered model: write models:/NAME@ALIAS or models:/NAME/VERSION")
    registry = Registry(tracking_uri(params), match["name"])
    return registry, registry.version(match["alias"] or match["number"])


def _if_any(get: Callable[[], _Found]) -> _Found | None:
    try:
        return get()
    except MlflowException as error:
        if error.error_code == "RESOURCE_DOES_NOT_EXIST":
            return None
        raise


def _verified(folder: Path, version: ModelVersion) -> Bundle:
    bundle = open_bundle(folder)
    if bundle.digest != version.tags.get(DIGEST):
        raise BundleError(f"version {version.version} of '{version.name}' is not the bundle that was registered")
    return bundle
