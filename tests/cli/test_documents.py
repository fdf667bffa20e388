"""speak, proof and the lists that furigana takes."""

import csv
from pathlib import Path

import openpyxl
import pytest
from support.furigana import furigana

from yomiwake.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for command in "furigana", "proof", "speak":
        monkeypatch.setattr(f"yomiwake.cli.{command}.Analyzer", lambda *_, **__: furigana().analyzer)

    def run(command, files, status=0):
        for name, text in files.items():
            Path(name).write_bytes(text.encode())
        assert main(command.split()) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


@pytest.mark.parametrize(
    ("name", "format_name", "text", "said"),
    [
        ("a.html", "speech", "<title>猫</title><p><ruby>本気<rt>まじ</rt></ruby>は<img><br>学校", "マジワ\nガッコー\n"),
        ("a.md", "kana", "# [猫](a.md)と`x`\n\n```\n猫\n```\n{清|きよ}と清", "ねこと\nきよときよ\n"),
        ("a.txt", "kana", "蝶《てふ》と学《がつ》校と※［＃字］《ぬえ》", "ちょうとがっこうとぬえ\n"),
        ("a.txt", "kana", "猫（ねこ）と猫（の）", "ねことねこ（の）\n"),
        ("a.lrc", "romaji", "[ti:猫]\n[00:01.00]猫<00:02.00>は\n", "[ti:猫]\n[00:01.00]Neko<00:02.00> wa\n"),
        (
            "a.srt",
            "kana",
            "7\r\n0:00:01,000 --> 0:00:02,000\r\n<i>猫</i>\r\n学校\r\n",
            "7\r\n0:00:01,000 --> 0:00:02,000\r\nねこ\r\nがっこう\r\n",
        ),
    ],
)
def test_speak_says_the_running_text_as_the_author_read_it(run, name, format_name, text, said):
    assert run(f"speak {name} --format {format_name}", {name: text}) == said


BOOK = {"book.txt": "=彁が走った\n彁と嘉助と彁\n\n大人《おとな》が辛かった"}


def test_proof_lists_each_doubtful_word_once_the_most_useful_first(run):
    rows = list(csv.DictReader(run("proof book.txt", BOOK).removeprefix("\ufeff").splitlines()))
    assert [(row["word"], row["readings"], row["count"]) for row in rows[:2]] == [
        ("彁", "なぞ ×3", "3"),
        ("嘉助", "よしじょ ×1", "1"),
    ]
    assert (rows[0]["context"], rows[0]["places"]) == ("'=【彁】が走った", "line 1, line 2")
    assert "大人" not in [row["word"] for row in rows]


def test_a_corrected_workbook_mends_furigana_and_speech(run):
    run("proof book.txt -o proof.xlsx", BOOK)
    book = openpyxl.load_workbook("proof.xlsx")
    book.active["B2"], book.active["C3"] = "ヌエ", "かすけ"
    book.save("proof.xlsx")
    assert "彁《ぬえ》と嘉助《かすけ》と彁《ぬえ》" in run("furigana book.txt --corrections proof.xlsx", {})
    assert "ぬえとかすけとぬえ" in run("speak book.txt -f kana -c proof.xlsx", {})
    assert "\n彁," not in run("proof book.txt -c proof.xlsx", {})
    assert "may hold corrections" in run("proof book.txt -o proof.xlsx", {}, status=1)


def test_a_correction_holds_in_every_form_but_gives_way_to_the_author(run):
    files = {"a.txt": "辛かった猫《ねこ》と猫", "c.csv": "word,correction\n辛い,つらい\n猫,たま\n"}
    assert run("furigana a.txt -c c.csv", files) == "辛《つら》かった猫《ねこ》と猫《たま》"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("猫,neko", "c.csv, line 2: the correction 'neko' of 猫 is not in kana"),
        ("行う,いく", "line 2: いく does not keep the kana of 行う"),
        ("猫,たま\n猫,みけ", "line 3: 猫 is already corrected to たま"),
    ],
)
def test_a_bad_correction_is_named(run, rows, message):
    assert message in run("speak book.txt -c c.csv", BOOK | {"c.csv": f"word,correction\n{rows}"}, status=1)


@pytest.mark.parametrize(
    "known",
    [
        "\ufeff走る\r\n\r\n猫\r\n",
        "走る,猫,学校",
        "意味,単語,読み\nrun,走る,はしる\ncat,猫,\nhouse,家,うち",
        "#separator:tab\n走[はし]る\tto run\t1\n<b>猫</b>\tcat\t2",
    ],
)
def test_known_words_stay_bare_in_any_inflection(run, known):
    files = {"a.txt": "猫が家に走った", "known.txt": known}
    assert run("furigana a.txt --style brackets --known known.txt", files) == "猫が家(いえ)に走った"


def test_speak_does_not_write_over_its_document(run):
    assert "would be lost" in run("speak book.txt -o book.txt", BOOK, status=1)
