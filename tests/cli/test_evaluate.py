import json
import os
import subprocess
import sys

import pytest
from support.corpora import WORDS, knp_text, sentence
from support.engines import LongestMatchEngine

from yomiwake import Analyzer
from yomiwake.cli import evaluate
from yomiwake.cli.main import main
from yomiwake.runtime.bundle import open_bundle

RIGHT = sentence("先生 が 学校 に 行く 。", id="right-1")
WRONG = RIGHT._replace(id="wrong-1", words=(WORDS["先生"]._replace(readings=("さきなま",)), *RIGHT.words[1:]))


@pytest.fixture
def folder(tmp_path):
    for each in (RIGHT, WRONG):
        (tmp_path / f"{each.id}.knp").write_text(knp_text(each), encoding="utf-8")
    return tmp_path


def test_it_lists_the_errors_and_the_scores(folder, capsys):
    assert main(["evaluate", str(folder)]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith(f"wrong-1: {WRONG.text}\n  reading      先生: expected さきなま, found せんせい\n\n")
    assert "Sentences: 2, with errors: 1" in printed
    assert "91.67" in printed


def test_it_needs_nothing_from_the_pipeline_extra(folder):
    absent = ("mlflow", "torch", "pandas", "pyarrow", "pydantic", "jinja2", "matplotlib", "ruamel")
    code = f"import sys; sys.modules.update(dict.fromkeys({absent})); from yomiwake.cli.main import main; exit(main())"
    command = [sys.executable, "-c", code, "evaluate", "--json", folder / "wrong-1.knp"]
    result = json.loads(
        subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout
    )
    assert (result["scores"]["segmentation"], result["scores"]["reading"]) == (100, 83.33)
    assert [(error["id"], error["kind"], error["found"]) for error in result["errors"]] == [
        ("wrong-1", "reading", "せんせい")
    ]


def test_marked_files_are_scored_beside_annotated_ones_and_a_note_is_left_out(folder, capsys):
    (folder / "mine.txt").write_text("{先生|せんせい}が{行|い}く。\n\n{学校|まなびや}に行く。\n", encoding="utf-8")
    (folder / "note.txt").write_text("手で直した。", encoding="cp932")
    assert main(["evaluate", "--json", str(folder)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["sentences"], result["scores"]["reading"], result["scores"]["marks"]) == (4, 91.67, 66.67)
    assert (result["errors"][-1]["id"], result["errors"][-1]["found"]) == (f"{folder}/mine.txt:3", "がっこう")
    assert result["digest"] == open_bundle().digest


@pytest.fixture
def two_models(monkeypatch):
    """The model ``new`` reads 人気 as ひとけ, and ``old`` as にんき."""

    def analyzer(model, **_):
        engine = LongestMatchEngine()
        if model == "new":
            engine.lexicon["人気"] = "人気 ひとけ 人気 名詞 普通名詞"
        return Analyzer.from_engine(engine)

    monkeypatch.setattr(evaluate, "Analyzer", analyzer)
    return ["evaluate", "--model", "new", "--against", "old"]


def test_against_gives_the_changed_sentences_and_the_paired_difference(two_models, tmp_path, capsys):
    (path := tmp_path / "a.txt").write_text("{人気|ひとけ}がない\n" * 12 + "{人気|にんき}の猫\n" + "{猫|ねこ}\n" * 7)
    assert main([*two_models, str(path)]) == 0
    printed = capsys.readouterr().out
    assert "a.txt:13: worse: 人気の猫\n  reading      人気: にんき -> ひとけ\n" in printed
    assert "Sentences: 20, changed: 13, better: 12, worse: 1" in printed
    score, new, old, change, low, _, high = printed.splitlines()[-1].split()
    assert (score, new, old, change) == ("marks", "95.00", "40.00", "+55.00")
    assert 0 < float(low) < 55 < float(high)


def test_against_on_unlabelled_text_gives_the_changes_alone(two_models, tmp_path, capsys):
    (path := tmp_path / "a.txt").write_text("猫 {x|x>0}\n人気がない\n")
    assert main([*two_models, str(path)]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith(f"{path}:2: changed: 人気がない\n")
    assert printed.endswith("Sentences: 2, changed: 1.\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no annotated sentence"),
        ("先生が行く。\n", "evaluate --against"),
        ("先生が行く。\nEOS\n", "not a line of KNP"),
        ("{先生|せんせい}\n{行く|いく\n", "a.txt:2: a mark should be"),
    ],
)
def test_a_file_without_annotation_is_refused(tmp_path, capsys, text, message):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert main(["evaluate", str(tmp_path / "a.txt")]) == 1
    assert message in capsys.readouterr().err
