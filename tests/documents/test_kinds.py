"""Markdown, subtitles, lyrics and Anki's export. In the examples, ⟨base:reading⟩ is a ruby that is to be added."""

import re

import pyromark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.furigana import furigana

from yomiwake import InputError
from yomiwake.documents import KINDS, document, read_document

WRITTEN = {"html": r"<ruby>\1<rt>\2</rt></ruby>", "brackets": r"\1(\2)", "anki": r"\1[\2]"}
RUBY = re.compile("⟨(.+?):(.+?)⟩")
ASS = "[Script Info]\nTitle: 猫\n[V4+ Styles]\nStyle: 猫,猫\n[Events]\nFormat: Start, End, Name, Text\n"


@pytest.mark.parametrize(
    ("name", "style", "marked"),
    [
        ("a.md", "html", "---\ntags: [猫]\n---\n# ⟨猫:ねこ⟩ {#猫}\n\n    猫\n\n```猫\n猫\n```\n`猫` $猫$ ⟨猫:ねこ⟩\n"),
        ("a.md", "html", '[⟨猫:ねこ⟩](猫.md "猫") ![猫](猫.png) [猫] [⟨猫:ねこ⟩][猫] [[猫]]\n\n[猫]: 猫.md'),
        ("a.md", "html", "<http://a.jp/猫> ⟨猫:ねこ⟩[^猫]\n\n[^猫]: ⟨猫:ねこ⟩ {{< x a='猫' >}}"),
        ("a.MD", "html", "> ⟨学:がっ⟩\r\n> ⟨校:こう⟩ <code>猫</code>\r\n\r\n<p title=猫>⟨猫:ねこ⟩</p>\r\n"),
        ("a.md", "html", "⟨**猫**:ねこ⟩が **⟨猫:ねこ⟩** ~~1~~⟨2人:ふたり⟩ $1の⟨猫:ねこ⟩と$2"),
        ("a.md", "brackets", "---\rtags: 猫\r---\r```\r猫\r```\r⟨猫:ねこ⟩"),
        ("a.md", "brackets", "⟨**猫**:ねこ⟩が {東京|とうけい}"),
        ("a.srt", "brackets", '1\r\n0:00:01,000 --> 0:00:03,000\r\n{\\fn猫}<font face="猫">⟨猫:ねこ⟩</font>\r\n'),
        ("a.vtt", "html", "WEBVTT 猫\n\nNOTE 猫\n\n猫\n00:01.000 --> 00:03.000 region:猫\n<v 猫><c.猫>⟨猫:ねこ⟩</c>\n"),
        ("a.vtt", "html", "WEBVTT\n\n00:01.000 --> 00:03.000\n⟨学:がっ⟩<00:02.000>⟨校:こう⟩\n\nSTYLE\n猫\n"),
        ("a.ass", "brackets", ASS + "Comment: 0,1,猫,猫\nDialogue: 0,1,猫,{\\fn猫}⟨猫:ねこ⟩,1\\N⟨2人:ふたり⟩\\h{猫}"),
        ("a.lrc", "brackets", "[ti:猫]\n[00:01.00][00:09.00]⟨猫:ねこ⟩<00:02.00>⟨2人:ふたり⟩\n"),
        ("a.txt", "anki", "#separator:tab\n#deck column:1\n#tags column:3\n猫\t⟨猫:ねこ⟩[sound:猫.mp3]\t猫\n#猫\n"),
        ("a.csv", "anki", '#separator:Comma\n#tags column:2\n"⟨猫:ねこ⟩,<img src=""猫"">⟨猫:ねこ⟩",猫,⟨猫:ねこ⟩'),
    ],
)
def test_only_running_text_gets_readings_and_only_once(name, style, marked):
    adder = furigana(style=style)
    expected = RUBY.sub(WRITTEN[style], marked).encode()
    assert adder.add_to_bytes(RUBY.sub(r"\1", marked).encode(), name=name) == expected
    assert adder.add_to_bytes(expected, name=name) == expected


@pytest.mark.parametrize(
    ("kind", "source", "expected"),
    [
        ("markdown", "{東京|とう|けい}の猫\n\n|猫|\n|-|", "{東京|とう|けい}の{猫|ねこ}\n\n|{猫\\|ねこ}|\n|-|"),
        ("anki", '"の\n猫"\t{{c1::猫::学校}}', '"の\n 猫[ねこ]"\t{{c1:: 猫[ねこ]::学校}}'),
        (None, "1\n00:00:01,000 --> 00:00:03,000\n猫", "1\n00:00:01,000 --> 00:00:03,000\n猫(ねこ)"),
    ],
)
def test_each_kind_has_its_own_style(kind, source, expected):
    assert furigana().add(source, kind=kind) == furigana().add(expected, kind=kind) == expected


@pytest.mark.parametrize(
    ("name", "style", "data", "message"),
    [
        ("a.srt", None, "猫".encode(), "a.srt: it has no timing"),
        ("a.ass", None, "猫".encode(), "a.ass: it has no section"),
        ("a.lrc", "html", "猫".encode(), "lrc cannot take the style html. Choose brackets"),
        ("a.txt", "html", "#html:false\n猫".encode(), "Anki would show the tags"),
        ("a.txt", None, "#separator:space\n猫".encode(), "export the notes again with tabs"),
        ("a.doc", None, b"\xd0\xcf\x11\xe0", "Save it as .docx"),
        ("a.pdf", None, b"%PDF-1.7", "a PDF cannot be read"),
    ],
)
def test_a_bad_file_is_refused_with_a_way_on(name, style, data, message):
    with pytest.raises(InputError, match=message):
        furigana(style=style).add_to_bytes(data, name=name)


@pytest.mark.parametrize("limit", ["MAX_DOCUMENT_BYTES", "MAX_PASSAGES", "MAX_CHARACTERS"])
def test_a_document_past_a_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(document, limit, 1)
    with pytest.raises(InputError, match="the limit of 1 "):
        read_document("# 学校\n猫".encode(), name="a.md")


WORDS = ["猫", "学", "校", "走った", "2人", "が", " "]
# For each kind: how a file starts, and its markup, in which 鳥 must never get a reading.
MARKUP = {
    "markdown": ("", ["**", "*", "~~", "`鳥`", "[", "](鳥)", "\n", "\n\n", "\n> ", "\n- ", "<b title=鳥>", "&amp;"]),
    "srt": ("1\n0:00:01,000 --> 0:00:02,000\n", ["<i>", "</i>", "<font face=鳥>", "{\\fn鳥}", "\r\n"]),
    "vtt": (
        "WEBVTT\n\n00:01.000 --> 00:02.000\n",
        ["<v 鳥>", "<00:01.500>", "\n", "\n\n鳥\n00:03.000 --> 00:04.000\n"],
    ),
    "ass": (ASS + "Dialogue: 0,1,鳥,", ["{\\fn鳥}", "{\\k5}", "\\N", "\\h", ",", "\nDialogue: 1,2,鳥,"]),
    "lrc": ("[00:01.00]", ["<00:02.00>", "\n[00:03.00]", "\n[ar:鳥]\n"]),
    "anki": ("#tags column:1\n鳥\t", ["\t", "\n鳥\t", "<br>", "[sound:鳥.mp3]", "{{c1::猫::鳥}}", '\t"\n猫"']),
}


@pytest.mark.parametrize("kind", MARKUP)
@settings(max_examples=40)
@given(data=st.data())
def test_all_else_stays_and_a_second_run_changes_nothing(kind, data):
    start, markup = MARKUP[kind]
    source = start + "猫" + "".join(data.draw(st.lists(st.sampled_from(WORDS + markup), max_size=20)))
    adder = furigana(style="brackets")
    result = adder.add(source, kind=kind)
    assert result != source
    assert re.sub(r"\([ぁ-ん]+\)|\u2060", "", result) == source
    assert kind == "markdown" or "鳥(" not in result  # There, ](鳥) without its [ is text.
    assert adder.add(result, kind=kind) == result


emphasised = st.builds(
    lambda mark, words: mark + "".join(words) + mark,
    st.sampled_from(["**", "*", "***", "~~"]),
    st.lists(st.sampled_from(WORDS[:-1]), min_size=1, max_size=3),
)


@given(st.lists(st.tuples(emphasised, st.sampled_from([*WORDS, "、", "\\猫", "[猫](a)"])), max_size=4))
def test_markdown_keeps_its_emphasis(pieces):
    source = "".join(map("".join, pieces))
    result = furigana().add(source, kind="markdown")
    before, after = (pyromark.html(each, options=pyromark.Options.ENABLE_STRIKETHROUGH) for each in (source, result))
    assert re.sub("<ruby>|<rt>[^<]*</rt></ruby>|\u2060", "", after) == before


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"epub", "docx"}))
@settings(max_examples=30)
@given(st.lists(st.sampled_from([*'猫<>{}[]()《》｜|\\"&;*`$#,\t\r\n\0 ', "ねこ", "-->", "[^", "&#", "<rt>"])))
def test_broken_markup_is_read_without_a_crash(kind, pieces):
    source = MARKUP.get(kind, [""])[0] + "".join(pieces)
    for passage in read_document(source, kind=kind).passages:
        assert len(passage.text) == len(passage)
        assert list(passage.starts) == sorted(passage.starts)
