from support import corpora

from yomiwake.annotation import Word
from yomiwake.engines.compact.lattice import Lattice
from yomiwake.engines.compact.lexicon import Counts, Lexicon, compile_words
from yomiwake.text.pieces import Piece
from yomiwake.training.compact.census import FOLDS, Census, fold_of, tidy

NAME = Word("ヨミワケル", ("よみわける",), "ヨミワケル", (), "名詞", "固有名詞", None, None)


def holding(*words):
    return corpora.sentence("")._replace(words=words)


def test_a_fold_never_sees_the_words_that_only_it_has():
    sentence = holding(NAME, corpora.WORDS["が"])
    census = Census([sentence])

    def lists_the_name(**hidden):
        lexicon = Lexicon(compile_words(census.words), Counts(*census.counts(**hidden)))
        entries = Lattice([Piece(sentence.text)], lexicon).entries
        return len(lexicon) - 1 in entries

    assert [entry.surface for entry in census.words] == [NAME.surface]
    assert lists_the_name()
    assert lists_the_name(without=(fold_of(sentence) + 1) % FOLDS)
    assert not lists_the_name(without=fold_of(sentence))


def test_a_voiced_word_keeps_the_canonical_form_of_the_plain_one():
    voiced = Word("会社", ("がいしゃ",), "会社", (), "名詞", "普通名詞", None, None)
    assert [entry.canonical for entry in Census([holding(voiced)]).words] == ["会社/かいしゃ"]


def test_tidying_drops_uncorrected_readings_and_settles_kana_words():
    becomes = Word("なる", ("なる",), "なる", ("成る/なる", "鳴る/なる"), "動詞", None, "子音動詞ラ行", "基本形")
    uncorrected = corpora.WORDS["先生"]._replace(readings=("先生", "センセイ"))
    first, _, last = tidy([holding(uncorrected, corpora.WORDS["に"], becomes)])[0].words
    assert first.readings == ("せんせい",)
    assert last.canonicals == ("成る/なる",)
