import json
import os
import subprocess
import sys

import pytest
from support.corpora import WORDS, knp_text, sentence

from yomiwake.cli.main import main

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


@pytest.mark.parametrize(
    ("text", "message"), [("", "holds no annotated sentence"), ("先生が行く。\n", "not a line of KNP")]
)
def test_a_file_without_annotation_is_refused(tmp_path, capsys, text, message):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert main(["evaluate", str(tmp_path / "a.txt")]) == 1
    assert message in capsys.readouterr().err
