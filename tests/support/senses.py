"""An invented corpus in the layout of CHJ-WLSP, and the senses pipeline run on it."""

import csv
import runpy
from functools import cache
from pathlib import Path

from yomiwake.senses.layout import CHJ_WLSP_COLUMNS
from yomiwake.support.params import Params, load_params
from yomiwake.training.pipeline.stage import Stage

PIPELINE = Path(__file__).parents[2] / "pipelines" / "senses"
# Tokens are form:lemma:number. The verb decides the sense of 手, and the noun before it that of 見る.
SENTENCES = (
    "手:手:1.5603 を:を: 洗ふ:洗う:2.3841 。:。:",
    "手:手:13081 を:を: 尽くす:尽くす:2.1250 。:。:",
    "山:山:1.5240 を:を: 見:見る:2.3091 て:て: 手:手:15603 を:を: 洗ふ:洗う:23841 。:。:",
    "夢:夢:1.3003 を:を: 見る:見る: 。:。:",
    "山:山:15240 を:を: 見る:見る:23091 。:。:",
    "文:文:1.3154 の:の: 手:手:1.3151|1.3081 。:。:",
)


def chj_rows(documents=10, repeats=2):
    return [
        ["", "I" if place else "B", *token.split(":"), f"20-{'甲乙'[document % 2]}0900_{document:05}", *[""] * 11]
        for document in range(documents)
        for sentence in SENTENCES * repeats
        for place, token in enumerate(sentence.split())
    ]


def write_rows(path, rows, *, header=CHJ_WLSP_COLUMNS, separator=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows([header, *rows] if header else rows)
    return path


def make_stage(folder, *, pipeline=PIPELINE, **corpus):
    """The pipeline's own settings, with a tiny network."""
    values = dict(load_params(pipeline / "params.yaml").values)
    if "path" not in corpus:
        corpus["path"] = write_rows(folder / "chj.txt", chj_rows(), header=None, separator="\t")
    values["corpus"] |= {"format": "chj-wlsp", "min_count": 40, **corpus, "path": str(corpus["path"])}
    values["all_words"] = {"width": 16, "hidden": 16, "window": 12, "batch_characters": 32, "epochs": 12}
    values["all_words"] |= {"learning_rate": 0.02, "dropout": 0, "feature_dropout": 0, "device": "cpu"}
    values["tracking"]["uri"] = f"sqlite:///{folder / 'mlflow.db'}"
    return Stage(Params(folder / "params.yaml", values), folder / "out", folder / "out")


def run_stages(stage, *names):
    for name in names:
        runpy.run_path(str(PIPELINE / "stages" / f"{name}.py"))["main"](stage)
    return stage


def trained(tmp_path_factory):
    """One exported model for the whole test run."""
    return _trained(tmp_path_factory.getbasetemp() / "senses")


@cache
def _trained(folder):
    folder.mkdir(exist_ok=True)
    return run_stages(make_stage(folder), "fetch", "convert", "train", "export")
