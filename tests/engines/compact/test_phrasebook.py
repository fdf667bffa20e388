"""The listings of ``support.lattices`` are made up: nobody reads 大掃除 as だいぞうじ, so only they can give that."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.lattices import CURRENT, lattice_of

from yomiwake.engines.compact.analysers.aligned_reading import Verdict
from yomiwake.engines.compact.features.evidence import Evidence
from yomiwake.engines.compact.phrasebook.table import Commonness, Listing, Shape, pack_listings, unpack_listings


def evidence_by_reading(text, surface, name):
    lattice = lattice_of(CURRENT, [text])
    candidates, start, values = lattice.candidates, text.index(surface), Evidence(lattice)[name]
    tokens = (
        (candidates.starts == start) & (candidates.ends == start + len(surface)) & ~lattice.is_open[candidates.slots]
    )
    return {
        lattice.lent_reading(token) or lattice.lexicon[lattice.entries[candidates.slots[token]]].reading: values[token]
        for token in tokens.nonzero()[0]
    }


def test_listings_survive_packing():
    listings = [
        Listing("一ヶ月", ("いっ", "か", "げつ"), Commonness.BASIC, Shape.LONG),
        Listing("大人", ("おとな", ""), Commonness.RARE, Shape.TWO_KANJI, 3),
        Listing("𠮟るカー", ("しか", "る", "か", "ー"), Commonness.UNLISTED, Shape.WORD),
    ]
    assert list(unpack_listings(pack_listings(listings))) == listings


def test_a_part_of_a_phrase_borrows_its_reading():
    verdicts = evidence_by_reading("年末の大掃除をする", "掃除", "phrase_reading")
    assert (verdicts["ぞうじ"], verdicts["そうじ"]) == (Verdict.BORROWED, Verdict.DIFFERS)
    assert evidence_by_reading("年末の掃除をする", "掃除", "phrase_reading") == {"そうじ": Verdict.UNTOLD}


@pytest.mark.parametrize(
    ("texts", "reading"),
    [
        (["この後半生"], "このこうはんせい"),
        (["この後で"], "このあとで"),
        (["東京都の京都"], "東京都のきょうと"),
        (["大", "掃除"], "大掃除"),
    ],
)
def test_the_longest_phrase_that_fits_the_words_of_its_piece_is_taken(texts, reading):
    assert lattice_of(CURRENT, texts).parses.phrases.reading == reading


def test_a_reading_is_as_common_as_listed_beside_the_commonest_other():
    values = evidence_by_reading("その方が", "方", "commonness")
    assert divmod(values["ほう"], len(Commonness)) == (Commonness.BASIC, Commonness.COMMON)
    assert divmod(values["かた"], len(Commonness)) == (Commonness.COMMON, Commonness.BASIC)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from([*"この後半生a ", "大掃除", "雪景色"]), min_size=1).map("".join), min_size=1))
def test_the_phrases_divide_any_text_and_their_reading_alike(texts):
    lattice = lattice_of(CURRENT, texts)
    phrases = lattice.parses.phrases
    assert (phrases.bounds[0], phrases.bounds[-1]) == (0, len(lattice.batch))
    assert len(phrases.reading_bounds) == len(phrases.bounds)
    assert phrases.reading_bounds[-1] == len(phrases.reading)
    assert len(Evidence(lattice)["phrase_shape"]) == len(lattice.candidates.starts)
