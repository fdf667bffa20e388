"""Which MLflow store to use, and its failures as our errors."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mlflow.exceptions import MlflowException
from sqlalchemy.exc import SQLAlchemyError

from yomiwake.errors import YomiwakeError
from yomiwake.support.params import PARAMS, Params, load_params

_SQLITE = "sqlite:///"
_LOCAL_STORE = f"{_SQLITE}mlflow.db"


class RegistryError(YomiwakeError):
    """MLflow cannot be reached, or lacks what was asked for."""


def project_params(path: Path | None = None) -> Params:
    """The settings in ``path``, or else in the working folder's params.yaml. There need be none."""
    return load_params(path or PARAMS) if path or PARAMS.is_file() else Params(PARAMS, {})


def tracking_setting(params: Params, key: str, default: str) -> str:
    return str(params.section("tracking").get(key, default)) if "tracking" in params.values else default


def tracking_uri(params: Params | None = None) -> str:
    """``MLFLOW_TRACKING_URI``, or ``tracking.uri`` in the settings, or else a database in the working folder."""
    uri = os.environ.get("MLFLOW_TRACKING_URI") or tracking_setting(params or project_params(), "uri", _LOCAL_STORE)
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
