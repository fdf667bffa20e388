"""The shipped model, below the analyser."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yomiwake.engines.compact.decoding import embeddings
from yomiwake.engines.load import load_engine
from yomiwake.lexicon.grammar import is_known
from yomiwake.runtime.bundle import SHIPPED, open_bundle
from yomiwake.text.kana import has_kanji
from yomiwake.text.pieces import Piece

TEXTS = st.text(st.sampled_from("今日は公園に行った。ッー三百1,5本のaB ") | st.characters(), min_size=1, max_size=30)


@st.composite
def pieces(draw):
    text = draw(TEXTS)
    rules = draw(st.lists(st.sampled_from("....cj"), min_size=len(text), max_size=len(text)))
    return Piece(text, *(tuple(i for i, rule in enumerate(rules) if i and rule == kind) for kind in "cj"))


@pytest.fixture(scope="module")
def engine():
    return load_engine(open_bundle(), device="cpu")


def word(engine, text, surface, **options):
    return next(word for word in engine.decode([Piece(text)], **options)[0] if word.surface == surface)


@given(st.lists(pieces(), max_size=4), st.sampled_from([1, 3]))
def test_words_rebuild_any_text_within_its_limits(engine, batch, beam):
    for piece, words in zip(batch, engine.decode(batch, beam=beam, alternatives=2), strict=True):
        assert [word.start for word in words] + [len(piece.text)] == [0] + [word.end for word in words]
        assert set(piece.cuts) <= {word.start for word in words} <= set(range(len(piece.text))) - set(piece.joins)
        for each in (each for word in words for each in (word, *word.alternatives)):
            assert each.reading and each.lemma and set(filter(has_kanji, each.reading)) <= set(each.surface)
            assert is_known(*each[4:8]) and 0 <= each.confidence <= 1


@given(st.lists(pieces(), min_size=2, max_size=5))
def test_a_result_does_not_depend_on_its_batch(engine, batch):
    assert engine.decode(batch) == [engine.decode([piece])[0] for piece in batch]


def test_threads_and_many_batches_change_nothing(engine):
    batch = [Piece(f"{number}人の子どもが川沿いを走って駅へ行った。") for number in range(700)]
    expected = engine.decode(batch)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda piece: engine.decode([piece])[0], batch[::7])) == expected[::7]


def test_a_kana_word_gets_a_kanji_canonical_form_and_rivals(engine):
    park = word(engine, "子どもとこうえんに行く", "こうえん", alternatives=10)
    assert park.canonical == "公園/こうえん"
    assert "講演/こうえん" in [other.canonical for other in park.alternatives]


def test_a_word_outside_the_lexicon_gets_generated_labels(engine):
    coined = word(engine, "新しいモフリンガーを買った。", "モフリンガー")
    assert not coined.known
    assert coined[1:5] == ("もふりんがー", "モフリンガー", "モフリンガー/もふりんがー", "名詞")


def test_the_shipped_model_is_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 25_000_000


def test_an_acronym_is_read(engine):
    assert word(engine, "昨日DVDを借りた。", "DVD").reading == "でぃーぶいでぃー"


@pytest.mark.parametrize(("text", "lemma"), [("泳いだ", "泳ぐ"), ("遊ぼう", "遊ぶ"), ("寒かった", "寒い")])
def test_a_lone_inflected_word_is_not_taken_for_a_name(engine, text, lemma):
    assert word(engine, text, text).lemma == lemma


def test_results_do_not_depend_on_which_embeddings_are_kept(engine, monkeypatch):
    batch = [Piece("川沿いの道を歩いた。"), Piece("新しい辞書を買う。"), Piece("道で辞書を拾った。")] * 2
    expected = engine.decode(batch)
    monkeypatch.setattr(embeddings, "_CAPACITY", 60)
    forgetful = load_engine(open_bundle())
    assert [forgetful.decode([piece])[0] for piece in batch] == expected
