import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.lattices import CURRENT, lexicon_of

from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.spellings.swaps import Style
from yomiwake.text.pieces import Piece


def lattice_of(design, texts):
    return Lattice(Batch([design.as_seen(Piece(text)) for text in texts]), lexicon_of(design))


def respelled(lattice):
    """The written and the usual spelling of each respelled candidate."""
    candidates = lattice.candidates
    return sorted(
        (lattice.batch.written[candidates.starts[token] : candidates.ends[token]], lattice.lexicon[entry].surface)
        for token in (candidates.styles != Style.USUAL).nonzero()[0]
        for entry in [lattice.entries[candidates.slots[token]]]
    )


@pytest.mark.parametrize(
    "case",
    [
        *(
            "思ふ 思う",
            "笑つた 笑った",
            "ゐる いる",
            "でせう でしょう",
            "ちよつと ちょっと",
            "けふ きょう",
            "歌はう 歌おう",
        ),
        *("しづかな しずかな", "たゝかふ たたかう", "をかしい おかしい", "ところ〴〵 ところどころ", "民主|々義 主義"),
        *("向ふ 向う", "失なつた 失なった"),
        *("長ーい 長い", "楽しー 楽しい", "ごめーん ごめん", "かわいいいい かわいい"),
        *("うるせえ うるさい", "つえー つよい", "さみい さむい", "高え 高い", "痛ーっ 痛い", "道具|ばこ はこ"),
    ],
)
def test_the_usual_word_is_a_candidate(case):
    text, usual = case.split()
    assert (text.rpartition("|")[2], usual) in respelled(lattice_of(CURRENT, [text.replace("|", "")]))


@pytest.mark.parametrize("text", ["あっ", "月〜金", "猫がいる"])
def test_what_no_style_writes_is_no_candidate(text):
    assert respelled(lattice_of(CURRENT, [text])) == []


def test_no_candidate_crosses_a_cut():
    assert respelled(Lattice(Batch([Piece("思ふ", cuts=(1,))]), lexicon_of(CURRENT))) == []


def test_a_word_with_an_old_kanji_is_offered_both_ways():
    lattice = lattice_of(CURRENT, ["龍馬と醫者"])
    assert {"龍馬", "竜馬", "医者"} <= {lattice.lexicon[entry].surface for entry in lattice.entries[~lattice.is_open]}


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.text("思長高安々ーぇえっつたふいゐさうをかばこ〳〵", min_size=1, max_size=5), min_size=2, max_size=4)
)
def test_candidates_do_not_depend_on_the_batch(texts):
    alone = [pair for text in texts for pair in respelled(lattice_of(CURRENT, [text]))]
    assert respelled(lattice_of(CURRENT, texts)) == sorted(alone)
