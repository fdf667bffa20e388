import numpy as np
from support import corpora

from yomiwake.annotation import Word
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.candidates.lexicon import Counts, Lexicon
from yomiwake.engines.compact.candidates.sources import corpus_source, pack_words
from yomiwake.engines.compact.design import FORMAT_1
from yomiwake.engines.compact.features.entries import as_split
from yomiwake.engines.compact.hashing import HashSet, hash_texts
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.pieces import Piece
from yomiwake.training.compact.tidying import tidy
from yomiwake.training.compact.word_counts import FOLDS, WordCounts, fold_of

NAME = Word("ヨミワケル", ("よみわける",), "ヨミワケル", (), "名詞", "固有名詞", None, None)


def holding(*words):
    return corpora.sentence("")._replace(words=words)


def test_a_fold_never_sees_the_words_that_only_it_has():
    sentence = holding(NAME, corpora.WORDS["が"])
    counted = WordCounts([sentence], jumandic_table().lookup)
    words = corpus_source(pack_words(counted.corpus_words), cached=False)

    def lists_the_name(**hidden):
        lexicon = Lexicon(
            FORMAT_1.candidates, words, Counts(*counted.counts(**hidden)), HashSet(np.zeros(0, np.uint32))
        )
        entries = Lattice(Batch([Piece(sentence.text)]), lexicon).entries
        return len(lexicon) - 1 in entries

    assert [entry.surface for entry in counted.corpus_words] == [NAME.surface]
    assert lists_the_name()
    assert lists_the_name(without=(fold_of(sentence) + 1) % FOLDS)
    assert not lists_the_name(without=fold_of(sentence))


def test_a_voiced_word_keeps_the_canonical_form_of_the_plain_one():
    voiced = Word("会社", ("がいしゃ",), "会社", (), "名詞", "普通名詞", None, None)
    counted = WordCounts([holding(voiced)], jumandic_table().lookup)
    assert [entry.canonical for entry in counted.corpus_words] == ["会社/かいしゃ"]


def test_tidying_drops_uncorrected_readings_and_settles_kana_words():
    becomes = Word("なる", ("なる",), "なる", ("成る/なる", "鳴る/なる"), "動詞", None, "子音動詞ラ行", "基本形")
    uncorrected = corpora.WORDS["先生"]._replace(readings=("先生", "センセイ"))
    first, _, last = tidy([holding(uncorrected, corpora.WORDS["に"], becomes)])[0].words
    assert first.readings == ("せんせい",)
    assert last.canonicals == ("成る/なる",)


def test_a_listed_word_that_was_split_is_counted_as_such():
    parts = [Word(surface, (), surface, (), "名詞", "普通名詞", None, None) for surface in ("画", "家", "猫")]
    counted = WordCounts([holding(*parts)], jumandic_table().lookup)
    assert Counts(*counted.counts())(as_split(hash_texts(["画家", "家猫猫", "画家猫"]))).tolist() == [1, 0, 0]
