"""Corrupts a corpus in each way, and sees the data stages stop."""

import json
import re
import runpy
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.corpora import write_corpus

from yomiwake.training.pipeline.stage import run_stage

STAGES = Path(__file__).parents[2] / "stages"
SIZES = {"train": {"documents": 8, "sentences": 24}, "dev": {"documents": 1, "sentences": 3}}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_params(write_corpus(Path("raw"), documents=10))


def write_params(entry, **sections):
    Path("params.yaml").write_text(json.dumps({"corpora": {"toy": entry | {"sizes": SIZES}}, **sections}))


def run(*stages):
    for stage in stages:
        run_stage(runpy.run_path(str(STAGES / f"{stage}.py"))["main"], [])


def edit(glob, pattern, replacement, count=0):
    for path in Path("raw").glob(glob):
        path.write_text(re.sub(pattern, replacement, path.read_text("utf-8"), count=count, flags=re.M), "utf-8")


def refusal(*stages):
    with pytest.raises(SystemExit) as stopped:
        run(*stages)
    assert not Path("out/validation/passed.json").exists()
    assert "FAILED" in Path("out/validation/report/index.html").read_text("utf-8")
    return str(stopped.value)


def test_a_sound_corpus_passes_even_when_capped():
    write_params({"path": "raw", "splits": "id"}, data={"max_documents": 4})
    run("fetch", "convert", "validate", "respell")
    assert json.loads(Path("out/validation/passed.json").read_text())["checks passed"] > 10
    assert {path.stem for path in Path("out/pseudo").iterdir()} == {"toy", "toy.nouns", "toy.inflected"}
    pages = [page.read_text("utf-8") for page in Path("out/validation/report/details").rglob("*.html")]
    assert pages
    assert not any("amazonaws" in page for page in pages)


IN_DOC3 = r"\n +raw/knp/doc003.knp:1: sentence doc003-1"
IN_ANY = r"\n +raw/knp/doc\d+.knp:\d+: sentence doc"
CORRUPTIONS = {
    "empty surface": (("knp/doc003.knp", "^。 ", " "), "no surface is empty" + IN_DOC3),
    "empty reading": (("knp/doc003.knp", "^。 。", "。 "), "no reading is empty" + IN_DOC3),
    "empty lemma": (("knp/doc003.knp", "。 特殊", " 特殊"), "no lemma is empty" + IN_DOC3),
    "unknown tag": (("knp/doc003.knp", "句点", "終点"), "part of speech is a known one" + IN_DOC3 + ": '特殊 終点'"),
    "unknown form": (("knp/doc003.knp", "基本形|タ形", "謎形"), "conjugation is a known one" + IN_DOC3),
    "kanji readings": (("knp/*", r"^(\w+) \w+ (\w+ 名詞)", r"\1 \1 \2"), "readings are in kana" + IN_ANY),
    "other lemmas": (("knp/*", " 名詞 6", "々 名詞 6"), "have a canonical form" + IN_ANY),
    "leak": (("id/test.id", "doc009", "doc009\ndoc003"), "two splits" + IN_DOC3 + " in train.*\n.* in test"),
    "lost sentence": (
        ("knp/doc003.knp", "(?s).*?EOS\n", "", 1),
        "train has the expected size, 24 sentences\n +raw: 23",
    ),
    "empty split": (("id/test.id", "doc009", ""), "test has the expected size, one or more sentences"),
}


@pytest.mark.parametrize("name", CORRUPTIONS)
def test_a_corrupt_corpus_is_stopped(name):
    change, message = CORRUPTIONS[name]
    edit(*change)
    assert re.search(message, refusal("convert", "validate"))


def test_surfaces_that_do_not_rebuild_the_text_are_stopped_after_an_earlier_pass():
    run("convert")
    Path("out/validation").mkdir()
    Path("out/validation/passed.json").touch()
    table = pq.read_table("out/corpus/toy.whole.parquet")
    rows = table.to_pylist()
    rows[9]["words"][0]["surface"] = "<script>alert(1)</script>"
    pq.write_table(pa.Table.from_pylist(rows, table.schema), "out/corpus/toy.whole.parquet")
    assert re.search("surfaces rebuild the text" + IN_DOC3, refusal("validate"))
    assert not any("<script>alert" in page.read_text("utf-8") for page in Path("out").rglob("*.html"))
