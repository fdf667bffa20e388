"""The corpora that have no words, through the extract and validate stages."""

import json
import runpy
from pathlib import Path

import pytest
from support.corpora import write_corpus

from yomiwake.training.pipeline.data import pronounced, unlabelled
from yomiwake.training.pipeline.stage import run_stage

STAGES = Path(__file__).parents[2] / "stages"
GITHUB = {"repository": "lab/toy", "commit": "a" * 40, "folders": [], "sha256": ""}
LABELS, TEXTS = Path("out/raw/said/kana/labels.yaml"), Path("out/raw/plain/texts.json")
SAID = {"S_01": ("海へ行く。", "うみえいく"), "S_02": ("本は古い。", "ほんわふるい"), "S_03": ("公園", "こーえん")}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    labels = "".join(f"{id_}:\n  text_level2: {text}\n  kana_level2: {kana}\n" for id_, (text, kana) in SAID.items())
    texts = json.dumps([{"text": text} for text in ("橋を見る。", "", " 橋を見る。", "パンを買った。")])
    for path, content in {LABELS: labels, TEXTS: texts}.items():
        path.parent.mkdir(parents=True)
        path.write_text(content, encoding="utf-8-sig", newline="\r\n")
    write_corpus(Path("toy"), documents=1)


def run(*stages, limit=None):
    params = {
        "corpora": {"toy": {"path": "toy"}},
        "pronounced": {"said": {"path": "out/raw/said", "github": GITHUB, "sizes": {"dev": 2, "test": 1}}},
        "unlabelled": {"plain": {"path": "out/raw/plain", "github": GITHUB}},
        "data": {"max_documents": limit},
    }
    Path("params.yaml").write_text(json.dumps(params))
    for stage in stages:
        run_stage(runpy.run_path(str(STAGES / f"{stage}.py"))["main"], [])


def edit(path, old, new):
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def test_odd_ids_are_dev_and_texts_are_distinct():
    run("extract")
    assert pronounced(Path("out"), "dev") == {"said": [("S_01", *SAID["S_01"]), ("S_03", *SAID["S_03"])]}
    assert pronounced(Path("out"), "test") == {"said": [("S_02", *SAID["S_02"])]}
    assert unlabelled(Path("out")) == ["橋を見る。", "パンを買った。"]


def test_a_quick_run_caps_both_and_is_valid():
    run("convert", "extract", "validate", limit=1)
    assert len(pronounced(Path("out"), "dev")["said"]) == len(unlabelled(Path("out"))) == 1


def test_validation_names_a_pronunciation_that_is_not_kana_and_a_half_of_the_wrong_size():
    edit(LABELS, "こーえん", "公園")
    edit(LABELS, "S_01", "S_04")
    with pytest.raises(SystemExit, match=r"(?s)is in kana\s+said: sentence S_03: '公園'.*dev has the expected size, 2"):
        run("convert", "extract", "validate")


@pytest.mark.parametrize(("path", "key"), [(LABELS, "kana_level2"), (TEXTS, "text")])
def test_a_file_of_another_form_is_named(path, key):
    edit(path, key, "other")
    with pytest.raises(SystemExit, match=f"{path.name} should .*{key}"):
        run("extract")
