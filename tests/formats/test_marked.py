import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yomiwake.errors import InputError
from yomiwake.formats.marked import Mark, MarkedLine, format_line, parse_line, read_lines


@pytest.mark.parametrize(
    "typed",
    [
        "{平和|ぴんふ}で{あがる|あがる|上がる}",
        "｛平和｜ぴんふ｝で{あがる｜あがる|上がる｝",
        "{平和|ピンフ|}で{あがる|ｱｶﾞﾙ|上がる}",
        "\u3000{ 平和 | ひ\u309aん ふ }で{あがる|あがる| 上がる} ",
    ],
)
def test_marks_mean_the_same_however_they_are_typed(typed):
    assert parse_line(typed) == MarkedLine("平和であがる", (Mark(0, 2, "ぴんふ"), Mark(3, 6, "あがる", "上がる")))


def test_braces_and_bars_of_the_text_are_escaped_and_other_backslashes_are_text():
    assert parse_line(r"\{a\|b\｝ C:\本\\{本|ほん}") == MarkedLine("{a|b｝ C:\\本\\本", (Mark(11, 12, "ほん"),))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.text("{}|｛｜｝\\#行っ", min_size=1, max_size=12), st.sets(st.integers(0, 12)), st.sampled_from([None, "|\\"])
)
def test_any_line_is_read_back_as_it_was_written(text, bounds, spelling):
    spans = pairwise(sorted(bound for bound in bounds if bound <= len(text)))
    line = MarkedLine(text, tuple(Mark(start, end, "い", spelling) for start, end in spans))
    assert parse_line(format_line(line)) == line


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{辛い}味", "a mark should be"),
        ("{辛い|からい味", "a mark should be"),
        ("「辛い｜からい」味", "a mark should be"),
        ("{{辛|から}い|からい}", "a mark should be"),
        ("{辛い|karai}味", "not in kana"),
        ("{辛い|}味", "missing"),
        ("{|からい}味", "no text"),
    ],
)
def test_every_malformed_line_is_named_with_its_cause(tmp_path, line, cause):
    (tmp_path / "mine.txt").write_text(f"雨だ。\n{line}\n\n{line}")
    with pytest.raises(InputError, match=f"mine.txt:2: .*{cause}.*\n.*mine.txt:4: "):
        read_lines(tmp_path)


def test_a_folder_gives_the_lines_of_its_text_files_with_their_places(tmp_path):
    (tmp_path / "a.TXT").write_bytes("\ufeff{雨|あめ}\r\n\r\n#雪\r\n".encode())
    (tmp_path / "b.txt").write_text("風")
    (tmp_path / "README.md").write_text("{")
    places = [(line.text, line.place.removeprefix(f"{tmp_path}/")) for line in read_lines(tmp_path)]
    assert places == [("雨", "a.TXT:1"), ("#雪", "a.TXT:3"), ("風", "b.txt:1")]


def test_what_cannot_be_read_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=re.escape("holds no .txt")):
        read_lines(tmp_path)
    with pytest.raises(InputError, match="no file or folder"):
        read_lines(tmp_path / "mine.txt")
    (tmp_path / "mine.txt").write_text("{雨|あめ}", encoding="cp932")
    with pytest.raises(InputError, match="not UTF-8"):
        read_lines(tmp_path)


@pytest.mark.parametrize(
    ("start", "end", "reading"), [(0, 3, "いった"), (3, 7, "まーじゃんぱいだ"), (4, 6, None), (6, 8, None)]
)
def test_marks_and_kana_together_give_the_reading_of_a_span(start, end, reading):
    assert parse_line("{行|い}った{麻雀|まーじゃん}{牌|ぱい}だ卓").reading_between(start, end) == reading
