"""The shipped tagger on raw text. The sentences are invented."""

import csv
import io
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yomiwake.cli.main import main
from yomiwake.senses import SenseTagger
from yomiwake.text.spelling import spell

TEXT = "山の上に月いと白く見えけり。女は声を聞きて泣きたまふ。"


@pytest.fixture(scope="module")
def tagger():
    return SenseTagger()


@pytest.fixture
def tag(tmp_path, capsys):
    def run(name, content, *options, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        assert main(["senses", "tag", str(tmp_path / name), *options]) == 0
        return list(csv.DictReader(io.StringIO(capsys.readouterr().out, newline="")))

    return run


def test_raw_text_is_divided_into_sentences_and_short_units(tagger):
    words = tagger.tag_text(TEXT)
    assert [word.surface for word in words if word.sentence == 2] == "女 は 声 を 聞き て 泣き たまふ 。".split()  # noqa: SIM905
    assert (words[-2].sense, words[-2].pos) == ("給う/タマウ", "動詞-非自立可能")
    assert 0.9 < words[-2].confidence < 1


@pytest.mark.parametrize(
    "edition", ["女は聲を聞て泣給ふ。", "をんなはこゑをききて泣きたまふ。", "女ハ声ヲ聞キテ泣キ給フ。"]
)
def test_another_edition_has_the_same_lexemes(tagger, edition):
    expected = [word.sense for word in tagger.tag_text(TEXT) if word.sentence == 2]
    assert [word.sense for word in tagger.tag_text(edition)] == expected


def test_spaces_around_a_sentence_change_only_its_offsets(tagger):
    plain, spaced = (tagger.tag_text(text) for text in (TEXT, f"　{TEXT}  "))
    assert [word._replace(start=word.start - 1, end=word.end - 1) for word in spaced] == plain


def test_an_empty_text_gives_the_columns_of_a_text(tmp_path, capsys):
    (tmp_path / "empty.txt").touch()
    assert main(["senses", "tag", str(tmp_path / "empty.txt")]) == 0
    assert capsys.readouterr().out.startswith("place,sentence,start,end,surface")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.text(
        st.sampled_from("山見給のけりかゝ〳〵。「」 　\r\nｶﾞ\u3099㍻a1\ufe00\u200d😀") | st.characters(), max_size=40
    )
)
def test_the_words_cover_any_text_but_its_spaces(tagger, text):
    words = tagger.tag_text(text)
    assert all(word.surface == text[word.start : word.end] != "" for word in words)
    assert all(first.end <= second.start for first, second in pairwise(words))
    edges = [0, *(edge for word in words for edge in (word.start, word.end)), len(text)]
    assert not any(spell(text[start:end]).text.strip() for start, end in zip(edges[::2], edges[1::2], strict=True))


def test_a_text_without_punctuation_is_tagged_to_its_end(tagger):
    words = tagger.tag_text("山の上に月見えて" * 200)
    assert (len(words), words[-2].sense, words[-1].sentence) == (1400, "見える/ミエル", 1)


def test_a_document_gives_offsets_in_its_file_and_no_markup(tag):
    page = "<html><body>\n<p><ruby>山<rt>やま</rt></ruby>の<b>上</b>に</p></body></html>"
    rows = tag("page.html", page)
    assert [(row["surface"], page[int(row["start"]) : int(row["end"])]) for row in rows] == [(c, c) for c in "山の上に"]
    assert (rows[0]["place"], rows[0]["sense"]) == ("line 2", "山/ヤマ")


def test_a_txt_is_text_or_a_table_by_its_content(tag):
    assert "".join(row["surface"] for row in tag("a.txt", TEXT, "--encoding", "cp932", encoding="cp932")) == TEXT
    assert [row["sense"] for row in tag("b.txt", "key,boundary\n山,B\nの,I\n")] == ["山/ヤマ", "の/ノ"]
    [row] = tag("c.txt", "\t".join(["01.01朝", "見本", "10", "20", "B", "山", *[""] * 7]))
    assert (row["key"], row["sense"]) == ("山", "山/ヤマ")


def test_it_fits_in_the_package(tagger):
    assert sum(file.stat().st_size for file in tagger.bundle.folder.iterdir()) <= 12e6
