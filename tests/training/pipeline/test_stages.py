"""The model stages, with a stand-in for the recipe."""

import json
import runpy
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from support.corpora import sentences

from yomiwake.corpus.tables import write_columns, write_sentences
from yomiwake.errors import InputError, YomiwakeError
from yomiwake.runtime.bundle import open_bundle
from yomiwake.support.params import Params
from yomiwake.training.pipeline.data import tables_of
from yomiwake.training.pipeline.stage import Stage

ROOT = Path(__file__).parents[3]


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


def test_encoding_sees_neither_a_test_split_nor_another_corpus(stage, monkeypatch):
    def encode(inputs, *_):
        train, pseudo, dev = inputs.train, inputs.pseudo, inputs.dev
        return {
            name: sorted({f"{s.corpus} {s.split}" for s in of}) for name, of in {"train": train + pseudo, **dev}.items()
        }

    use_recipe(monkeypatch, encode=encode)
    run("encode", stage)
    seen = json.loads((stage.work / "examples.json").read_text())
    assert seen == {"train": ["a train"], "a": ["a dev"], "a.nouns": ["a dev"], "a.inflected": ["a dev"]}


def test_encoding_gets_the_pronounced_dev_half_and_no_pronounced_text_to_learn_from(stage, monkeypatch):
    first, second, third = (each.text for each in sentences(3))
    for half, text in {"dev": first, "test": second.replace("。", " !")}.items():
        write_columns(
            stage.data / "texts" / half / "said.parquet", {"id": [half], "text": [text], "pronunciation": ["あ"]}
        )
    write_columns(stage.data / "texts" / "unlabelled" / "plain.parquet", {"text": [second, "ほかの文。"]})

    def encode(inputs, *_):
        assert [each.text for each in inputs.train] == [each.text for each in inputs.pseudo] == [third]
        assert inputs.unlabelled == ["ほかの文。"]
        assert [text in inputs.reserved for text in (first, second, third)] == [True, True, False]
        return inputs.pronounced_dev

    use_recipe(monkeypatch, encode=encode)
    run("encode", stage)
    assert json.loads((stage.work / "examples.json").read_bytes()) == {"said": [["dev", first, "あ"]]}


def test_the_stages_of_the_other_kind_leave_outputs_without_calling_a_recipe(stage, monkeypatch):
    use_recipe(monkeypatch)
    for name in ("encode", "train"):
        run(name, replace(stage, kind="paper"))
    assert sorted(path.name for path in (stage.out / "paper").iterdir()) == ["examples", "examples.json", "trained"]


def test_a_path_that_does_not_exist_is_refused_unless_it_may_name_a_model_on_the_hub(stage):
    stage.params["models.small"]["checkpoint"] = "lab/t5"
    run("configure", stage)
    stage.params["models.small"]["data"] = {"marked": "no/notes"}
    with pytest.raises(InputError, match=r"models\.small\.data\.marked names no/notes, which does not exist"):
        run("configure", stage)


def test_checkpoints_outlive_a_failed_training_only(stage, monkeypatch):
    def killed(_examples, _settings, checkpoints, _trained):
        (checkpoints / "step").write_text("1")
        raise KeyboardInterrupt

    use_recipe(monkeypatch, train=killed)
    with pytest.raises(KeyboardInterrupt):
        run("train", stage)
    use_recipe(monkeypatch, train=lambda _e, _s, checkpoints, trained: shutil.copy(checkpoints / "step", trained))
    run("train", stage)
    assert (stage.work / "trained" / "step").exists()
    assert not (stage.work / "checkpoints").exists()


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
