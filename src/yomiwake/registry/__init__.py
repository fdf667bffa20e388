"""Bundles in the MLflow model registry. Importing this package does not import MLflow."""

import os
from importlib.util import find_spec
from pathlib import Path

from yomiwake.errors import BundleError
from yomiwake.runtime.bundle import Bundle, open_bundle

# MLflow reads these when it is imported. Its own retries would wait four minutes for a server that is down.
os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "2")
os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")
os.environ.setdefault("MLFLOW_LOGGING_LEVEL", "WARNING")

SCHEME = "models:/"


def locate(model: str | Path) -> Bundle:
    """Open a bundle's folder, or ``models:/NAME@ALIAS`` or ``models:/NAME/VERSION`` through a local cache."""
    if not str(model).startswith(SCHEME):
        return open_bundle(model)
    if find_spec("mlflow") is None:
        raise BundleError(f"{model} needs MLflow: install yomiwake with its 'registry' extra")
    from yomiwake.registry.store import resolve

    registry, version = resolve(str(model))
    return registry.bundle(version)
