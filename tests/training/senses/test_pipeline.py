import gzip
import json
import re
import shutil
from dataclasses import replace

import pandas as pd
import pytest
from support.senses import chj_rows, make_stage, run_stages, trained, write_rows

from yomiwake.cli.main import main
from yomiwake.errors import InputError
from yomiwake.runtime.bundle import open_bundle, seal_bundle
from yomiwake.senses import SenseTagger
from yomiwake.senses.model import LEXICON


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    return run_stages(trained(tmp_path_factory), "evaluate")


def test_the_exported_model_is_scored_beside_its_baselines(stage):
    metrics = json.loads((stage.out / "metrics" / "all_words.json").read_bytes())
    raw, targets = (metrics["corpora"]["chj-wlsp"][part] for part in ("raw_text", "targets"))
    assert (raw["segmentation"], raw["label"], targets["words"], targets["instances"]) == (100, 100, 2, 28)
    assert targets["test"] == {
        "all_words": {"macro": 100, "micro": 100},
        "logistic_regression": {"macro": 100, "micro": 100},
        "most_frequent": {"macro": 58.33, "micro": 57.14},
    }
    assert targets["new_sentences"] == {"share": 0}
    assert "| 手 | 16 | 100.00 | 100.00 | 50.00 |" in (stage.out / "all_words.md").read_text(encoding="utf-8")


def test_each_of_several_corpora_is_also_scored_by_a_model_that_never_saw_it(tmp_path):
    for corpus, own in (("genji", "朝"), ("torahiro", "夕")):
        (tmp_path / corpus).mkdir()
        words = [("B", own, "ア"), ("I", "日", "ヒ"), ("B", "二", "フタ"), ("I", "日", "カ")]
        rows = [
            [name, "", 0, 0, mark, key, key, said, "名詞", *[""] * 4] for name in "1234" for mark, key, said in words
        ]
        write_rows(tmp_path / corpus / "all.txt", rows, header=None, separator="\t")
    stage = make_stage(tmp_path, path=tmp_path, format=["genji", "torahiro"], min_count=4)
    stage.params["all_words"]["epochs"] = 1
    run_stages(stage, "convert", "train", "train_without", "export", "evaluate")
    for figures in json.loads((stage.out / "metrics" / "all_words.json").read_bytes())["corpora"].values():
        assert [figures[model]["recall"]["new_label"]["share"] for model in ("raw_text", "unfamiliar")] == [0, 25]


def test_the_registered_model_tags_through_mlflow_and_by_its_alias(stage, tmp_path, monkeypatch):
    import mlflow

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("MLFLOW_TRACKING_URI", stage.params["tracking.uri"])
    run_stages(stage, "register")
    uri, words = "models:/yomiwake-senses@candidate", ["山", "鯨"]
    assert SenseTagger(uri).tag([("山", "山")])[0].label == "1.5240"
    rows = mlflow.pyfunc.load_model(uri).predict(pd.DataFrame({"sentence": 1, "form": words, "word": words}))
    assert rows.sense.fillna("none").tolist() == ["1.5240", "none"]


def test_the_stage_refuses_the_scores_of_another_bundle(stage, tmp_path):
    other = replace(stage, out=shutil.copytree(stage.out, tmp_path / "out"))
    bundle = open_bundle(other.out / "bundle")
    seal_bundle(bundle.folder, kind=bundle.kind, settings={**bundle.settings, "window": 4})
    with pytest.raises(InputError, match=f"scores of the bundle {bundle.digest[:12]}"):
        run_stages(other, "register")


def test_the_gate_promotes_a_tagger_and_refuses_a_worse_one(stage, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("YOMIWAKE_CACHE", str(tmp_path))
    monkeypatch.setenv("MLFLOW_TRACKING_URI", stage.params["tracking.uri"])
    stage.params.path.write_text(json.dumps(stage.params.values))
    options = ["--params", str(stage.params.path), "--name", "gated"]
    good = open_bundle(stage.out / "bundle")
    folder = shutil.copytree(good.folder, tmp_path / "worse")
    lexicon = gzip.decompress(good.file(LEXICON).read_bytes())
    (folder / LEXICON).write_bytes(gzip.compress(lexicon.replace(b"1.5603", b"1.9999")))
    seal_bundle(folder, kind=good.kind, settings=good.settings, provenance=good.provenance)

    assert main(["register", str(good.folder), *options]) == 0
    assert main(["promote", *options]) == 1
    assert "too little evidence: 6 different" in capsys.readouterr().out
    assert main(["promote", "--min-sentences", "6", *options]) == 0
    assert main(["register", str(folder), *options]) == 0
    assert main(["promote", "--min-sentences", "6", "--set", stage.params["corpus.path"], *options]) == 1
    assert re.search(r"chj.txt accuracy: \S+ is a significant loss from 100.00", capsys.readouterr().out)
    assert SenseTagger("models:/gated@champion").bundle.digest == good.digest


def test_validation_passes_a_sound_corpus_and_names_the_line_of_a_bad_label(stage, tmp_path):
    assert (run_stages(stage, "validate").data / "validation" / "passed.json").is_file()
    rows = [[*row[:4], row[4] and "体-自然", *row[5:]] if row[2] == "手" else row for row in chj_rows()]
    broken = make_stage(tmp_path, path=write_rows(tmp_path / "bad.csv", rows))
    with pytest.raises(InputError, match=r"WLSP senses\s+bad.csv, line 2: '体-自然'"):
        run_stages(broken, "convert", "validate")
