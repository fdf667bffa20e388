from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from support.corpora import WORDS, sentence, sentences

from yomiwake.corpus.pseudo import Respeller
from yomiwake.corpus.settings import PseudoSettings
from yomiwake.lexicon.canonical import Dictionary

NOUNS, INFLECTED = {"公園", "講演", "橋", "箸"}, {"帰る", "厚い", "行った"}


def respeller(**settings):
    return Respeller(Dictionary(), PseudoSettings(**settings))


def places(copy):
    return [at for at, word in enumerate(copy.words) if word.respelled]


def test_a_probe_has_kana_but_the_canonical_form_of_the_kanji():
    original = sentence("友達 と 公園 に 行った")
    (noun,), (verb,) = (respeller().probes([original], kind) for kind in ("nouns", "inflected"))
    assert (noun.text, verb.text, verb.id) == ("友達とこうえんに行った", "友達と公園にいった", original.id)
    assert noun.words[2] == WORDS["公園"]._replace(surface="こうえん", lemma="こうえん", respelled=True)
    assert verb.words[4] == WORDS["行った"]._replace(surface="いった", lemma="いく", respelled=True)


def test_an_unambiguous_word_is_respelled_only_for_training_and_at_its_rate():
    original = sentence("友達 と パン")
    assert respeller(unambiguous_rate=1).probes([original], "nouns") == []
    assert respeller(unambiguous_rate=0).copies(original) == []
    assert [copy.text for copy in respeller(unambiguous_rate=1, copies=2).copies(original)] == ["ともだちとパン"] * 2


def test_a_reading_changed_by_rendaku_is_no_spelling():
    original = sentence("橋")._replace(words=(WORDS["橋"]._replace(readings=("ばし",)),))
    assert respeller(unambiguous_rate=1).copies(original) == []


def test_the_seed_decides():
    first, again, other = ([respeller(seed=seed).copies(s) for s in sentences(20)] for seed in (0, 0, 1))
    assert first == again != other


@given(st.lists(st.sampled_from([*sorted(NOUNS | INFLECTED), "と", "パン"]), max_size=12), st.integers(3, 5))
def test_copies_cover_every_eligible_word_and_spare_neighbours(surfaces, count):
    original = sentence(" ".join(surfaces))
    eligible = {at for at, surface in enumerate(surfaces) if surface in NOUNS | INFLECTED}
    copies = respeller(copies=count).copies(original)
    assert len(copies) == (count if eligible else 0)
    assert {at for copy in copies for at in places(copy)} == eligible
    for copy in copies:
        assert places(copy)
        assert all(b - a > 1 for a, b in pairwise(places(copy)))
        assert [word.canonicals for word in copy.words] == [word.canonicals for word in original.words]
    if NOUNS & set(surfaces):
        (first,) = places(copies[0])
        assert surfaces[first] in NOUNS
