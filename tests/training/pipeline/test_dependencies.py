"""Every stage of every dvc.yaml depends on all that it reads."""

import os
import re
from pathlib import Path

import pytest
from support.pipelines import ROOT, code_of, stages, watched

from yomiwake.support.params import load_params
from yomiwake.support.sources import PACKAGE
from yomiwake.training.pipeline.presets import KINDS, PATH_SETTINGS, read_preset

STAGES = stages()
PARAMS = load_params(ROOT / "params.yaml")


def is_watched(path, stage):
    return any(map(path.is_relative_to, watched(stage)))


def leaves(settings, prefix=""):
    for key, value in settings.items():
        yield from leaves(value, f"{prefix}{key}.") if isinstance(value, dict) else [(f"{prefix}{key}", value)]


@pytest.mark.parametrize("name", [name for name, stage in STAGES.items() if not stage.always_changed])
def test_a_stage_depends_on_every_module_that_it_imports(name):
    stage = STAGES[name]
    missing = sorted(os.path.relpath(path, stage.wdir) for path in code_of(stage) if not is_watched(path, stage))
    assert not missing, "Add these, or their folders, to the stage's deps:\n- " + "\n- ".join(missing)


def test_every_dependency_exists_or_is_made_by_a_stage():
    paths = {path for stage in STAGES.values() for path in watched(stage)}
    assert [path for path in paths if "out" not in path.relative_to(ROOT).parts and not path.exists()] == []


@pytest.mark.parametrize("name", STAGES)
def test_a_stage_imports_the_checkout_that_it_runs_in(name):
    (first,) = re.findall(r"PYTHONPATH=([^: ]+)", STAGES[name].cmd)
    assert Path(STAGES[name].wdir, first).resolve() == ROOT / "src"


@pytest.mark.parametrize("name", PARAMS["models"])
def test_a_preset_names_no_path_that_its_stages_miss(name):
    preset = read_preset(PARAMS, name)
    paths = {key for key, value in leaves(preset.settings) if isinstance(value, str) and (ROOT / value).exists()}
    paths |= dict(leaves(preset.settings)).keys() & set(PATH_SETTINGS)
    deps = {dep.def_path for step in ("encode", "train") for dep in STAGES[f"{step}-{preset.kind}"].deps}
    assert paths <= set(PATH_SETTINGS)
    assert {f"out/preset/{key}" for key in paths} <= deps


@pytest.mark.parametrize("name", PARAMS["corpora"])
def test_a_corpus_is_converted_again_when_its_files_change(name):
    assert is_watched(ROOT / PARAMS[f"corpora.{name}.path"], STAGES[f"convert@{name}"])


@pytest.mark.parametrize("kind", KINDS)
def test_training_waits_for_validation(kind):
    assert is_watched(ROOT / "out/validation/passed.json", STAGES[f"encode-{kind}"])
    assert is_watched(ROOT / "out" / kind / "examples", STAGES[f"train-{kind}"])


@pytest.mark.parametrize("kind", KINDS)
def test_the_other_kind_export_code_and_serving_retrain_nothing(kind):
    (other,) = set(KINDS) - {kind}
    unrelated = [f"training/{other}", f"engines/{other}", f"training/{kind}/export.py", "serving", "cli", "model"]
    stage = STAGES[f"train-{kind}"]
    touching = [
        name
        for name in unrelated
        if is_watched(PACKAGE / name, stage) or any(path.is_relative_to(PACKAGE / name) for path in watched(stage))
    ]
    assert touching == []
