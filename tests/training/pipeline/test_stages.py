"""dvc.yaml and the model stages, with a stand-in for the recipe."""

import json
import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.corpora import sentences

from yomiwake.corpus.tables import write_sentences
from yomiwake.errors import YomiwakeError
from yomiwake.params import Params, load_params
from yomiwake.runtime.bundle import open_bundle
from yomiwake.training.pipeline.data import tables_of
from yomiwake.training.pipeline.presets import KINDS, read_preset
from yomiwake.training.pipeline.stage import Stage

ROOT = Path(__file__).parents[3]
STAGES = load_params(ROOT / "dvc.yaml")["stages"]
FILES = load_params(ROOT / "pipelines" / "kinds.yaml")


def run(name, stage):
    runpy.run_path(str(ROOT / "stages" / f"{name}.py"))["main"](stage)


@pytest.fixture
def stage(tmp_path):
    for name in ("a", "b"):
        for path in tables_of(tmp_path, [name]):
            write_sentences(
                path, [s for split in ("train", "dev", "test") for s in sentences(3, split=split, corpus=name)]
            )
    models = {"small": {"kind": "compact", "corpora": ["a"]}}
    return Stage(
        Params(Path(), {"model": "small", "corpora": {"a": {}, "b": {}}, "models": models}), tmp_path, tmp_path
    )


def use_recipe(monkeypatch, **steps):
    monkeypatch.setattr("yomiwake.training.pipeline.recipe.load_recipe", lambda _: SimpleNamespace(**steps))


def test_every_listed_file_exists_and_every_preset_loads():
    deps = [dep for stage in STAGES.values() for dep in stage.get("do", stage)["deps"]]
    assert [dep for dep in deps if not (dep.startswith(("out/", "$")) or (ROOT / dep).exists())] == []
    params = load_params(ROOT / "params.yaml")
    assert {read_preset(params, name).kind for name in params["models"]} == set(KINDS)


def test_training_waits_for_validation():
    assert STAGES["validate"]["metrics"][0] in STAGES["encode"]["deps"]
    assert STAGES["encode"]["outs"][0] in STAGES["train"]["deps"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_change_to_any_file_of_a_kind_is_noticed(kind):
    listed = {path for patterns in FILES[kind].values() for pattern in patterns for path in ROOT.glob(pattern)}
    watched = [ROOT / dep for dep in STAGES["choose"]["deps"]]
    assert [path for path in listed if not any(map(path.is_relative_to, watched))] == []
    assert set(ROOT.glob(f"src/yomiwake/training/{kind}/[!_]*.py")) - listed == set()


def test_the_other_kind_and_the_export_settings_retrain_nothing(stage, tmp_path, monkeypatch):
    for name in ("src", "pipelines/deepspeed", "data/readings/train"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("model", "__pycache__"))
    shutil.copy(FILES.path, tmp_path / "pipelines")
    monkeypatch.chdir(tmp_path)

    def chosen():
        run("choose", stage)
        return {path.stem: path.read_text() for path in Path("chosen").iterdir()}

    def changed_by(change):
        before = chosen()
        change()
        return {name for name, text in chosen().items() if text != before[name]}

    settings = stage.params["models.small"]
    assert changed_by(lambda: Path("src/yomiwake/training/paper/model.py").write_text("")) == set()
    assert changed_by(lambda: Path("src/yomiwake/training/compact/learning.py").write_text("")) == {"train"}
    assert changed_by(lambda: settings.update(export={"beam": 2}, evaluate={"max_sentences": 5})) == {"export"}
    assert changed_by(lambda: settings.update(epochs=2)) == {"encode", "train", "export"}


def test_encoding_sees_neither_a_test_split_nor_another_corpus(stage, monkeypatch):
    def encode(inputs, *_):
        train, pseudo, dev = inputs.train, inputs.pseudo, inputs.dev
        return {
            name: sorted({f"{s.corpus} {s.split}" for s in of}) for name, of in {"train": train + pseudo, **dev}.items()
        }

    use_recipe(monkeypatch, encode=encode)
    run("encode", stage)
    seen = json.loads((stage.out / "examples.json").read_text())
    assert seen == {"train": ["a train"], "a": ["a dev"], "a.nouns": ["a dev"], "a.inflected": ["a dev"]}


def test_checkpoints_outlive_a_failed_training_only(stage, monkeypatch):
    def killed(_examples, _settings, checkpoints, _trained):
        (checkpoints / "step").write_text("1")
        raise KeyboardInterrupt

    use_recipe(monkeypatch, train=killed)
    with pytest.raises(KeyboardInterrupt):
        run("train", stage)
    use_recipe(monkeypatch, train=lambda _e, _s, checkpoints, trained: shutil.copy(checkpoints / "step", trained))
    run("train", stage)
    assert (stage.out / "trained" / "step").exists()
    assert not (stage.out / "checkpoints").exists()


def test_export_leaves_a_bundle_only_if_the_check_passes(stage, monkeypatch):
    def export(_examples, _trained, _settings, folder, dev):
        return {"bytes": (folder / "graph").write_text("x"), "dev": len(dev)}

    def disagree(*_):
        raise YomiwakeError("they disagree")

    use_recipe(monkeypatch, export=export, check=lambda *_: {"agreement": 1})
    run("export", stage)
    bundle = open_bundle(stage.out / "bundle")
    assert (bundle.settings["dev"], bundle.provenance["check"]) == (3, {"agreement": 1})
    assert "corpus/a.whole.parquet" in bundle.provenance["data"]

    use_recipe(monkeypatch, export=export, check=disagree)
    with pytest.raises(YomiwakeError, match="disagree"):
        run("export", stage)
    assert list(stage.out.glob("*bundle*")) == []
