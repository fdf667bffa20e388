"""Records a run in MLflow and registers its bundle. It serves any experiment and any kind of bundle."""

import os
import re
import shutil
import time
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import mlflow
from mlflow.entities import Metric
from mlflow.models import ModelSignature
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from yomiwake import __version__
from yomiwake.registry.connection import RegistryError, mlflow_errors, sqlite_file
from yomiwake.registry.deploy import deploy
from yomiwake.registry.store import CANDIDATE, CHAMPION, DIGEST, KIND, SHIPPED_WITH, Registry
from yomiwake.runtime.bundle import SHIPPED, Bundle
from yomiwake.senses.tagger import KIND as SENSES

Curves = Mapping[str, Sequence[tuple[int, float]]]
"""Points of (step, value), by name."""


@contextmanager
def tracked_run(
    uri: str,
    experiment: str,
    *,
    name: str,
    params: Mapping[str, Any],
    metrics: Mapping[str, Any],
    curves: Curves | None = None,
    tags: Mapping[str, Any] | None = None,
    files: Sequence[Path] = (),
) -> Iterator[str]:
    """Log a run and yield its id while it is active. Nested mappings become dotted names."""
    with mlflow_errors(), _using(uri):
        client = mlflow.MlflowClient(uri)
        if found := client.get_experiment_by_name(experiment):
            experiment_id = found.experiment_id
        else:
            # Beside the database, not in the working folder, which DVC may be about to delete.
            location = (file.parent / "mlartifacts").as_uri() if (file := sqlite_file(uri)) else None
            experiment_id = client.create_experiment(experiment, location)
        with mlflow.start_run(experiment_id=experiment_id, run_name=name, tags=_flat(tags or {})) as run:
            mlflow.log_params(_flat(params))
            mlflow.log_metrics(_flat(metrics))
            now = int(time.time() * 1000)
            points = [Metric(key, y, now, x) for key, curve in _flat(curves or {}).items() for x, y in curve]
            client.log_batch(run.info.run_id, metrics=points)
            for path in files:
                mlflow.log_artifact(str(path))
            yield run.info.run_id


def register_candidate(registry: Registry, bundle: Bundle, *, code: Path, signature: ModelSignature) -> str:
    """Inside ``tracked_run``: add the bundle's version, and return its number.

    It gets the alias ``candidate``, unless this is only a DVC experiment.
    """
    check_kind(registry, bundle)
    number = add_version(registry, bundle, code=code, signature=signature)
    if in_experiment():
        print(f"The experiment is version {number} of '{registry.name}'. `yomiwake promote {number}` judges it.")
    else:
        make_candidate(registry, number)
        print(f"Version {number} of '{registry.name}' is the candidate. `yomiwake promote` puts it to the gate.")
    return number


def in_experiment() -> bool:
    """Whether this process is a stage of ``dvc exp run``."""
    return "DVC_EXP_BASELINE_REV" in os.environ


def check_kind(registry: Registry, bundle: Bundle) -> None:
    """Whoever follows an alias expects either an analyser or a sense tagger."""
    known = registry.aliased(CHAMPION) or registry.aliased(CANDIDATE)
    if known and (known.tags.get(KIND) == SENSES) != (bundle.kind == SENSES):
        raise RegistryError(
            f"'{registry.name}' holds {known.tags.get(KIND)} models, which a {bundle.kind} model cannot replace: "
            "register it under another name"
        )


@mlflow_errors()
def make_candidate(registry: Registry, number: str) -> None:
    registry.client.set_registered_model_alias(registry.name, CANDIDATE, number)


@mlflow_errors()
def add_version(registry: Registry, bundle: Bundle, *, code: Path, signature: ModelSignature) -> str:
    """Inside ``tracked_run``: the number of the bundle's version, which is new unless the bundle has one already.

    ``code`` is a script that calls ``set_model`` with a ``PythonModel``, which finds the bundle in
    ``context.artifacts["bundle"]``.
    """
    version = registry.holding(bundle)
    if version is None:
        with TemporaryDirectory() as scratch, warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*An input example was not provided")
            model = mlflow.pyfunc.log_model(
                name="model",
                python_model=str(code),
                artifacts={"bundle": str(deploy(bundle, Path(scratch, "bundle")).folder)},  # Without stray files.
                code_paths=[str(_copy_library(Path(scratch)))],
                signature=signature,
                pip_requirements=_requirements(),
            )
        if registry.model() is None:
            registry.client.create_registered_model(registry.name)
        origin = {SHIPPED_WITH: __version__} if bundle.folder == SHIPPED else {}
        version = registry.client.create_model_version(
            registry.name,
            model.model_uri,
            run_id=model.run_id,
            tags={DIGEST: bundle.digest, KIND: bundle.kind} | origin,
            model_id=model.model_id,
        )
    return str(version.version)


@contextmanager
def _using(uri: str) -> Iterator[None]:
    """Point MLflow's global functions at a store for a while. MLflow mirrors that choice in the environment."""
    before = os.environ.get("MLFLOW_TRACKING_URI")
    mlflow.set_tracking_uri(uri)
    try:
        yield
    finally:
        mlflow.set_tracking_uri(None)  # type: ignore[arg-type]
        if before:
            os.environ["MLFLOW_TRACKING_URI"] = before


def _copy_library(scratch: Path) -> Path:
    """The model carries the code that runs it, so its environment needs no yomiwake from an index."""
    library = SHIPPED.parent

    def left_out(folder: str, _: list[str]) -> list[str]:
        return ["__pycache__", *((SHIPPED.name, "training") if Path(folder) == library else ())]

    return shutil.copytree(library, scratch / library.name, ignore=left_out)


def _requirements() -> list[str]:
    """What the plain install needs, at the versions in use."""
    needed = (Requirement(line) for line in metadata.requires("yomiwake") or ())
    names = {each.name for each in needed if not each.marker or each.marker.evaluate({"extra": ""})} | {"mlflow"}
    installed = {str(canonicalize_name(each.name)): each.version for each in metadata.distributions()}
    return [f"{name}=={installed[name]}" if name in installed else name for name in sorted(names)]


def _flat(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        name = prefix + re.sub(r"[^\w./ -]", "_", str(key))  # MLflow refuses other characters.
        flat |= _flat(value, f"{name}.") if isinstance(value, Mapping) else {name: value}
    return flat
