import csv
import io
import subprocess
import sys

import pytest
from support.senses import trained, write_rows

from yomiwake.cli.main import main

HEADER = ["note", "boundary", "orthToken", "lemma", "sense"]
ROWS = [
    ['a, "b"\nc', "B", "手", "手", "1.5600"],
    ["007", "I", "を", "を", ""],
    ["-1.5", "I", "洗ふ", "洗う", "NA"],
    ["", "I", "　", "　", ""],
    ["-", "B", "鯨", "鯨", ""],
]


@pytest.fixture
def command(tmp_path_factory):
    return ["senses", "tag", "--model", str(trained(tmp_path_factory).out / "bundle")]


@pytest.fixture
def tag(command, tmp_path, capsys):
    def run(rows, *options, header=HEADER, **saved):
        capsys.readouterr()
        status = main([*command, str(write_rows(tmp_path / "tokens.csv", rows, header=header, **saved)), *options])
        out, error = capsys.readouterr()
        return list(csv.reader(io.StringIO(out, newline=""))) if status == 0 else error

    return run


def test_every_row_and_column_is_kept(tag):
    header, *rows = tag(ROWS)
    assert header == [*HEADER[:4], "input_sense", "sense", "confidence"]
    assert [row[:5] for row in rows] == ROWS
    assert rows[0][5] == "1.5603"
    assert [(row[5], bool(row[6])) for row in rows[1:]] == [("", True), ("2.3841", True), ("", False), ("", False)]


def test_other_ways_to_save_the_table_give_the_same(tag):
    assert tag(ROWS, separator="\t", encoding="utf-8-sig") == tag(ROWS)
    assert tag(ROWS, "--encoding", "cp932", encoding="cp932") == tag(ROWS)


def test_a_header_alone_gives_a_header(tag):
    assert tag([], header=HEADER[:4]) == [[*HEADER[:4], "sense", "confidence"]]


def test_senses_are_named_from_a_label_table(tag, tmp_path):
    names = write_rows(tmp_path / "names.csv", [["15603", "手足・指"]], header=["分類番号", "分類項目"])
    assert [row[-1] for row in tag(ROWS, "--names", str(names))] == ["sense_name", "手足・指", "", "", "", ""]


def test_a_formula_stays_text_unless_asked_otherwise(tag):
    formulas = ["=SUM(A1)", "=5", '=""', "=-.5", "+A1", "-2+3", "@SUM(1)", "\t=1", "＝1+1", '="+"&"-"']
    harmless = ["-1.5", "+1,000", "-1e5", "-", "=", "---", "a=1"]
    rows = [[cell, "B", "手", "手", ""] for cell in formulas + harmless]
    assert [row[0] for row in tag(rows)[1:]] == [f"'{cell}" for cell in formulas] + harmless
    assert [row[0] for row in tag(rows, "--verbatim")[1:]] == formulas + harmless


def test_faults_are_named(tag):
    assert "masked" in tag([["", "B", "〓〓", "〓", ""]])
    assert "line 2: boundary is 'X'" in tag([["", "X", "手", "手", ""]])
    assert "orthToken, lemma, boundary" in tag([["手", "B"]], header=["key", "boundary"])


def test_tagging_imports_nothing_of_the_training_half(command, tmp_path):
    script = (
        "import sys; from yomiwake.cli.main import main; status = main(sys.argv[1:]);"
        "sys.exit(status or {'torch', 'transformers', 'pandas', 'mlflow', 'yomiwake.training'} & {*sys.modules} or 0)"
    )
    table = write_rows(tmp_path / "tokens.csv", ROWS, header=HEADER)
    result = subprocess.run([sys.executable, "-c", script, *command, table], capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
    assert "1.5603" in result.stdout
