import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.corpora import WORDS, knp_text, sentence

from yomiwake.corpus.knp import Cut, files_in, read_blocks, read_file
from yomiwake.errors import InputError

CLEAN = knp_text(sentence("子ども と 公園 に 行く 。"))
SYMBOL = "特殊 1 記号 5 * 0 * 0 NIL"


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "d.knp").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(tmp_path / "d.knp")

    return read


def test_reads_words_and_skips_phrase_lines(read):
    (found,) = read(CLEAN)
    assert (found.id, found.document, found.text) == ("d-1", "d", "子どもと公園に行く。")
    assert found.words[4] == WORDS["行く"]._replace(canonicals=())


@pytest.mark.parametrize(
    "saved",
    ["\ufeff" + CLEAN, CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", " \n\n"), CLEAN.rstrip(), "EOS\n" + CLEAN],
    ids=["bom", "crlf", "blank lines", "no last newline", "empty sentence"],
)
def test_reads_files_as_editors_save_them(read, saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize("surface", ["*", "+", "#", "@", "/", "1/3", "\u3000", "EOS", "\\", "\u2028"])
def test_a_word_may_look_like_markup(read, surface):
    (found,) = read(f"{surface} {surface} {surface} {SYMBOL}\n" * 2 + "EOS\n")
    assert [(word.surface, word.readings) for word in found.words] == [(surface, (surface,))] * 2


def test_reads_jumanpp_output(read):
    line = 'はし はし はし 名詞 6 普通名詞 1 * 0 * 0 "代表表記:{}/はし カテゴリ:人工物-その他"\n'
    verb = '@ はし はし はす 動詞 2 * 0 子音動詞サ行 5 基本連用形 8 "代表表記:派す/はす"\n'
    (found,) = read(line.format("橋") + "@ " + line.format("箸") + verb + f"\\␣ \\␣ \\␣ {SYMBOL}\nEOS\n")
    assert (found.id, found.text, found.words[0].canonicals) == ("d:1", "はし ", ("橋/はし", "箸/はし"))


def test_a_slash_separates_readings(read):
    (found,) = read("日本 にほん/にっぽん 日本 名詞 6 地名 4 * 0 * 0\nEOS\n")
    assert found.words[0].readings == ("にほん", "にっぽん")


def test_a_block_knows_its_place_and_its_cut(tmp_path):
    (tmp_path / "d.knp").write_text(CLEAN + knp_text(sentence("海"), "括弧始:（ 括弧終:） 括弧位置:3"), "utf-8")
    assert [block[1:] for block in read_blocks(tmp_path / "d.knp")] == [
        (f"{tmp_path}/d.knp:1", None),
        (f"{tmp_path}/d.knp:11", Cut("（", "）", 3)),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("公園 こうえん", "公園"), "d.knp:6: sentence d-1: not a line of KNP"),
        (CLEAN.replace("EOS\n", ""), "d.knp:1: sentence d-1 has no EOS"),
        (CLEAN.replace("EOS\n", "") + CLEAN, "d.knp:10: sentence d-1: EOS is missing"),
        (CLEAN.encode("euc-jp"), "d.knp is not UTF-8"),
    ],
    ids=["short line", "cut short", "lost EOS", "EUC-JP"],
)
def test_a_fault_is_named_with_its_place(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(sorted(WORDS)), min_size=1, max_size=8))
def test_what_is_written_is_read_back(tmp_path_factory, surfaces):
    path, original = tmp_path_factory.getbasetemp() / "written.knp", sentence(" ".join(surfaces))
    path.write_text(knp_text(original), "utf-8")
    assert read_file(path)[0].words == tuple(word._replace(canonicals=()) for word in original.words)


def test_finds_files_by_suffix_or_glob(tmp_path):
    for name in ("b.KNP", "sub/a.jumanpp", "._b.knp", "notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert files_in(tmp_path) == [tmp_path / "b.KNP", tmp_path / "sub/a.jumanpp"]
    assert files_in(tmp_path, "*.txt") == files_in(tmp_path / "notes.txt") == [tmp_path / "notes.txt"]
    with pytest.raises(InputError, match=r"no file in .* matches \*.csv"):
        files_in(tmp_path, "*.csv")
