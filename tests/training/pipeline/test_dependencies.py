"""Every stage of every dvc.yaml depends on all that it reads."""

import re
from pathlib import Path

import pytest
from support.pipelines import ROOT, stages, watched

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


@pytest.mark.parametrize("name", [name for name in STAGES if ".py" in STAGES[name].cmd and "register" not in name])
def test_a_stage_depends_on_the_digest_of_its_own_script(name):
    stage = STAGES[name]
    (script,) = [Path(stage.wdir, word).resolve() for word in stage.cmd.split() if word.endswith(".py")]
    digesters = [each for each in STAGES.values() if each.name == "code" and script.parent in watched(each)]
    (code,) = [each for each in digesters if each.wdir == stage.wdir] or digesters  # Two pipelines may share scripts.
    digests = Path(code.outs[0].fs_path).resolve()
    kind = re.search(r"--kind (\w+)", stage.cmd)
    allowed = {script.stem, f"{script.stem}-{kind[1] if kind else 'paper'}"}
    assert PACKAGE.parent in watched(code)
    assert allowed & {path.name for path in watched(stage) if path.parent == digests}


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


def test_a_lock_records_no_stage_that_its_pipeline_lacks():
    for file in {Path(stage.path) for stage in STAGES.values()}:
        if (lock := file.with_suffix(".lock")).exists():
            commands = {stage.name: stage.cmd for stage in STAGES.values() if Path(stage.path) == file}
            recorded = {name: stage["cmd"] for name, stage in load_params(lock)["stages"].items()}
            assert recorded.items() <= commands.items()
