"""Finds the bundle that a user names. Only a ``models:/`` address brings in the registry, and MLflow with it."""

from importlib.util import find_spec
from pathlib import Path

from yomiwake.errors import BundleError
from yomiwake.runtime.bundle import MANIFEST, Bundle, open_bundle

SCHEME = "models:/"
SHIPPED_NAME = "shipped"


def locate(model: str | Path) -> Bundle:
    """Open a bundle's folder, or ``models:/NAME@ALIAS`` or ``models:/NAME/VERSION`` through a local cache.

    ``shipped`` is the model inside the package, unless a bundle's folder has that name.
    """
    if model == SHIPPED_NAME and not Path(SHIPPED_NAME, MANIFEST).exists():
        return open_bundle()
    if not str(model).startswith(SCHEME):
        return open_bundle(model)
    if find_spec("mlflow") is None:
        raise BundleError(f"{model} needs MLflow: install yomiwake with its 'registry' extra")
    from yomiwake.registry.store import resolve

    registry, version = resolve(str(model))
    return registry.bundle(version)
