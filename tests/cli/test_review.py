import pytest

from yomiwake.cli.main import main
from yomiwake.formats.marked import read_lines


def test_it_writes_marked_sentences_and_never_over_corrections(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_bytes("先生が来た。\r\n\r\n{学校}は休みだ。海を見た。".encode("cp932"))
    review = ["review", "text.txt", "--encoding", "cp932"]
    assert main([*review, "-n", "2", "-o", "a.txt"]) == main([*review, "--skip", "a.txt", "-o", "b.txt"]) == 0
    first = (tmp_path / "a.txt").read_bytes()
    lines = read_lines(tmp_path / "a.txt") + read_lines(tmp_path / "b.txt")
    assert sorted(line.text for line in lines) == ["{学校}は休みだ。", "先生が来た。", "海を見た。"]
    assert main([*review, "-o", "a.txt"]) == 1
    assert "may hold corrections" in capsys.readouterr().err
    assert (tmp_path / "a.txt").read_bytes() == first


@pytest.mark.parametrize(("content", "cause"), [(b"hello", "no sentence with kanji"), (b"\x90\xe6", "--encoding")])
def test_a_text_that_gives_nothing_says_why(tmp_path, capsys, content, cause):
    (tmp_path / "text.txt").write_bytes(content)
    assert main(["review", str(tmp_path / "text.txt")]) == 1
    assert cause in capsys.readouterr().err
