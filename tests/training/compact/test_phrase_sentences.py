from support import corpora

from yomiwake.annotation import Word
from yomiwake.engines.compact.phrasebook.table import Commonness, Listing, Shape, pack_listings
from yomiwake.training.compact.phrase_sentences import phrase_sentences

TANAKA = Word("田中", ("たなか",), "田中", (), "名詞", "人名", None, None)


def test_only_phrases_with_one_reading_and_well_known_names_are_taught():
    """The readings are made up, so that no analyser finds them easy."""
    listings = [
        Listing("大掃除", ("だい", "ぞう", "じ"), Commonness.ORDINARY, Shape.LONG),
        Listing("雪景色", ("せつ", "けい", "しょく"), Commonness.ORDINARY, Shape.LONG),
        Listing("雪景色", ("せっ", "け", "しき"), Commonness.ORDINARY, Shape.LONG),
        Listing("森林", ("もり", "ばやし"), Commonness.UNLISTED, Shape.WORD, 5),
        Listing("森林", ("しん", "りん"), Commonness.BASIC, Shape.TWO_KANJI),
        Listing("山川", ("やま", "せん"), Commonness.UNLISTED, Shape.WORD, 5),
        Listing("山川", ("さん", "せん"), Commonness.ORDINARY, Shape.TWO_KANJI),
    ]
    about_a_person = corpora.sentence("")._replace(words=(TANAKA, corpora.WORDS["が"]))
    phrase, name = phrase_sentences([*corpora.sentences(20), about_a_person], pack_listings(listings), 10)
    assert "大掃除" in phrase.text
    assert "だいぞうじ" in phrase.pronunciation
    assert (name.text, name.pronunciation) == ("山川が", "やませんが")
