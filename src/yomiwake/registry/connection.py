"""Which MLflow store to use, and its failures as our errors."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mlflow.exceptions import MlflowException
from sqlalchemy.exc import SQLAlchemyError

from yomiwake.errors import YomiwakeError
from yomiwake.params import PARAMS, Params, load_params

_SQLITE = "sqlite:///"


class RegistryError(YomiwakeError):
    """MLflow cannot be reached, or lacks what was asked for."""


def tracking_uri(params: Params | None = None) -> str:
    """``MLFLOW_TRACKING_URI``, or else ``tracking.uri`` of ``params`` or of the working folder's params.yaml."""
    if not (uri := os.environ.get("MLFLOW_TRACKING_URI")):
        if params is None and not PARAMS.is_file():
            raise RegistryError(f"no MLflow registry is set: set MLFLOW_TRACKING_URI, or run beside {PARAMS}")
        uri = str((params or load_params())["tracking.uri"])
    if file := sqlite_file(uri):
        # A queued DVC experiment runs in a temporary copy, and DVC_ROOT names the project itself.
        return _SQLITE + str((os.environ.get("DVC_ROOT", ".") / file).resolve())
    return uri


def sqlite_file(uri: str) -> Path | None:
    return Path(uri.removeprefix(_SQLITE)) if uri.startswith(_SQLITE) else None


def without_password(text: str) -> str:
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


@contextmanager
def mlflow_errors() -> Iterator[None]:
    """Also a decorator."""
    try:
        yield
    except (MlflowException, SQLAlchemyError) as error:
        raise RegistryError(without_password(f"MLflow failed: {error}")) from error
    except ModuleNotFoundError as error:  # A database's driver, or a cloud store's client.
        raise RegistryError(f"this MLflow store needs the package {error.name}: install it") from error
