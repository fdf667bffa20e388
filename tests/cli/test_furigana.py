import io
import sys

import pytest
from support.furigana import furigana

from yomiwake.cli import furigana as command
from yomiwake.cli.main import main
from yomiwake.documents import files


@pytest.fixture(autouse=True)
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(command, "Analyzer", lambda *_, **__: furigana().analyzer)
    (tmp_path / "book.txt").write_bytes("東京《とうけい》の学校と猫\r\n".encode("cp932"))
    return tmp_path / "book.txt"


def test_it_reads_standard_input_and_writes_standard_output(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("学校の東京".encode())))
    assert main(["furigana", "--style", "anki", "--above-grade", "1", "--per-kanji"]) == 0
    assert capsys.readouterr().out == "学校の 東[とう]京[きょう]"


def test_a_file_can_be_replaced_and_keeps_its_mode(book):
    book.chmod(0o640)
    assert main(["furigana", "book.txt", "--encoding", "cp932", "-o", "book.txt"]) == 0
    assert book.read_bytes() == "東京《とうけい》の学校《がっこう》と猫《ねこ》\r\n".encode("cp932")
    assert (book.stat().st_mode & 0o777, list(book.parent.iterdir())) == (0o640, [book])


def test_the_python_call_writes_the_same_file(book):
    furigana().add_to_file(book, "python.txt", encoding="cp932")
    assert main(["furigana", "book.txt", "--encoding", "cp932", "-o", "book.txt"]) == 0
    assert book.with_name("python.txt").read_bytes() == book.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("book.txt -o book.txt", "--encoding"),
        ("missing.txt -o book.txt", "missing.txt: No such file"),
        ("book.txt -o nowhere/book.txt", "there is no folder nowhere"),
        ("book.txt -o .", "is a folder"),
        ("book.txt --encoding klingon", "unknown encoding"),
    ],
)
def test_a_failure_is_explained_and_loses_nothing(arguments, message, book, capsys):
    before = book.read_bytes()
    assert main(["furigana", *arguments.split()]) == 1
    assert message in capsys.readouterr().err
    assert book.read_bytes() == before


def test_a_file_past_the_limit_is_refused(monkeypatch, capsys):
    monkeypatch.setattr(files, "MAX_DOCUMENT_BYTES", 10)
    assert main(["furigana", "book.txt"]) == 1
    assert "book.txt: larger than the limit of 10 bytes" in capsys.readouterr().err
