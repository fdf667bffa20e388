from support import corpora

from yomiwake.annotation import Word
from yomiwake.engines.compact.phrasebook.table import Commonness, Listing, Shape
from yomiwake.lexicon.table import jumandic_table
from yomiwake.training.compact.common_readings import common_reading_sentences
from yomiwake.training.compact.marked import untagged
from yomiwake.training.compact.verbal_nouns import missing_nouns
from yomiwake.training.compact.word_counts import agrees


def listed(surface, **levels):
    return {surface: [Listing(surface, (reading,), level, Shape.WORD) for reading, level in levels.items()]}


def test_marks_of_a_rare_reading_are_outweighed_by_the_commonest():
    corpus = corpora.sentences(30)
    listings = listed("骨", ほね=Commonness.BASIC, こつ=Commonness.ORDINARY)
    listings |= listed("金", かね=Commonness.BASIC, きん=Commonness.BASIC)
    marked = [corpus[0]._replace(words=(untagged("骨", "こつ"), untagged("金", "きん")))] * 3
    without, with_marks = (common_reading_sentences(corpus, each, listings, 100) for each in ([], marked))
    assert len(without) <= 1 < len(with_marks)
    assert all("骨" in each.text and "ほね" in each.pronunciation for each in with_marks)


def test_the_noun_of_a_verb_joins_the_lexicon_only_beside_a_noun_with_another_reading():
    voiced = Word("刷り", ("ずり",), "刷り", (), "名詞", "普通名詞", None, None)  # As in 色刷り.
    corpus = [corpora.sentence("")._replace(words=(voiced,))]
    nouns = {(word.surface, word.readings[0]) for sentence in missing_nouns(corpus) for word in sentence.words}
    assert {("刷り", "すり"), ("包み", "つつみ")} <= nouns
    assert ("眺め", "ながめ") not in nouns


def test_a_mark_does_not_teach_the_stem_of_a_verb():
    entries = [entry for entry in jumandic_table().lookup("信") if entry.reading == "しん"]
    assert any(entry.pos == "動詞" for entry in entries)
    assert {entry.pos for entry in entries if agrees(entry, untagged("信", "しん"))} == {"名詞"}
