"""The stages of every dvc.yaml as DVC resolves them."""

from functools import cache
from pathlib import Path

from dvc.repo import Repo
from dvc.scm import NoSCM

ROOT = Path(__file__).parents[2]


@cache
def stages():
    with Repo(str(ROOT), scm=NoSCM()) as repo:
        return {stage.addressing: stage for stage in repo.index.stages if stage.cmd}


def watched(stage):
    return [Path(dep.fs_path).resolve() for dep in stage.deps]
