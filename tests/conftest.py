"""Settings for every test: repeatable examples, no telemetry, and none of the developer's own services."""

import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import yomiwake.training.pipeline.stage  # noqa: F401  Switches telemetry off.

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

for name in ("MLFLOW_TRACKING_URI", "MLFLOW_REGISTRY_URI", "YOMIWAKE_CORPORA"):
    os.environ.pop(name, None)
# DVC stages run `python`, and clients run `yomiwake`: both must be this environment's.
os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])


@pytest.fixture(autouse=True, scope="module")
def own_import_path():
    """MLflow puts a loaded model's copy of our analysing half first, and a spawned process would import that."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", list(sys.path))
        yield
