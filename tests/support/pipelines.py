"""The stages of every dvc.yaml as DVC resolves them, and the code that each runs."""

import ast
from functools import cache
from itertools import pairwise
from pathlib import Path

from dvc.repo import Repo
from dvc.scm import NoSCM

from yomiwake.support.params import load_params
from yomiwake.support.sources import PACKAGE, imported_by, source_files
from yomiwake.training.pipeline.presets import KINDS

ROOT = Path(__file__).parents[2]
_STEPS = {"encode": ["encode"], "train": ["train"], "export": ["export", "check"]}
"""What each of the main pipeline's scripts calls of a recipe."""


@cache
def stages():
    with Repo(str(ROOT), scm=NoSCM()) as repo:
        return {stage.addressing: stage for stage in repo.index.stages if stage.cmd}


def watched(stage):
    return [Path(dep.fs_path).resolve() for dep in stage.deps]


def code_of(stage):
    """The stage's script and all that it imports of ours, with the recipes and engines that it imports by name."""
    words = stage.cmd.split()
    (script,) = [Path(stage.wdir, word).resolve() for word in words if word.endswith(".py")]
    kinds = _kinds(dict(pairwise(words)))
    recipes = [PACKAGE / "training" / kind / "recipe.py" for kind in kinds]
    steps = _STEPS.get(script.stem, []) if script.parent == ROOT / "stages" else []
    files = source_files([script, *(module for recipe in recipes if steps for module in _imports(recipe, steps))])
    if PACKAGE / "engines" / "load.py" in files:
        files |= source_files(PACKAGE / "engines" / kind / "engine.py" for kind in kinds)
    return files | set(recipes if steps else ())


def _kinds(options):
    if "--kind" in options:
        return [options["--kind"]]
    kind = load_params(ROOT / "params.yaml").get(f"models.{options.get('--model')}.kind")
    return [kind] if kind else KINDS


def _imports(recipe, steps):
    """What the recipe imports, outside the functions of its other steps."""
    others = {step for names in _STEPS.values() for step in names} - set(steps)
    statements = [each for each in ast.parse(recipe.read_bytes()).body if getattr(each, "name", None) not in others]
    return [module for statement in statements for module in imported_by(statement)]
