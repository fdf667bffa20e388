import numpy as np
import pandas as pd
import pytest

from yomiwake.senses.contexts import context_hashes, word_hashes
from yomiwake.senses.lexicon import Lexicon, Source
from yomiwake.senses.spelling import plain_spelling
from yomiwake.training.senses.lexicon import build_lexicon

WORDS = [
    ("たまひ", "給う", "タマウ", "文語四段-ハ行"),
    ("思へ", "思う", "オモウ", "文語四段-ハ行"),
    ("いへ", "言う", "イウ", "文語四段-ハ行"),
    ("上がり", "上がる", "アガル", "文語四段-ラ行"),
    ("取り", "取る", "トル", "文語四段-ラ行"),
    ("男", "男", "オトコ", ""),
    ("女房", "女房", "ニョウボウ", ""),
    ("色々", "色々", "イロイロ", ""),
    ("声", "声", "コエ", ""),
]


def lexicon_of(*, labels_are_lexemes=True):
    tokens = pd.DataFrame(WORDS, columns=["plain", "lemma", "reading", "conjugation"])
    tokens = tokens.assign(word=tokens.plain, label=tokens.lemma + "/" + tokens.reading, pos="", sentence=0)
    return build_lexicon(tokens, labels_are_lexemes=labels_are_lexemes)


@pytest.fixture(scope="module")
def lexicon():
    return lexicon_of()


@pytest.mark.parametrize(
    ("form", "lemma", "source"),
    [
        ("聲", "声", Source.SEEN),
        ("タマヒ", "給う", Source.SEEN),
        ("たまい", "給う", Source.RESPELLED),
        ("給へ", "給う", Source.RESPELLED),
        ("上り", "上がる", Source.RESPELLED),
        ("取", "取る", Source.RESPELLED),
        ("をとこ", "男", Source.RESPELLED),
        ("にようばう", "女房", Source.RESPELLED),
        ("いろ〳〵", "色々", Source.RESPELLED),
        ("云へ", "言う", Source.LISTED),
        ("翁", "翁", Source.NEW),
    ],
)
def test_a_word_is_found_in_another_editions_spelling(lexicon, form, lemma, source):
    form = plain_spelling(form)
    assert (lemma, source) in {(entry.meaning.lemma, entry.source) for entry in lexicon.entries(form)}
    assert all(lexicon.may_continue(form[:end]) for end in range(1, len(form)))


def test_repetition_marks_are_written_out():
    assert plain_spelling("たゞ こゝろ ぶゝ あゞ ゝ") == "ただ こころ ぶふ ああ ゝ"


def test_the_dictionary_names_no_new_word_where_labels_are_senses():
    assert lexicon_of(labels_are_lexemes=False).entries("翁") == []


def test_a_saved_lexicon_gives_the_same_entries(lexicon, tmp_path):
    lexicon.save(tmp_path / "lexicon")
    assert Lexicon.load(tmp_path / "lexicon").entries("給へ") == lexicon.entries("給へ")


def test_a_word_is_counted_in_the_contexts_that_training_gave_it(lexicon):
    def times_seen(*texts):
        start = np.array(["".join(texts).index("男")])
        return lexicon.times_seen(context_hashes(texts, start, start + 1, word_hashes([("男", "男/オトコ")])))[
            0
        ].tolist()

    assert times_seen("取り男女房") == [1, 1, 1, 1]
    assert times_seen("あり男は") == [1, 0, 0, 0]
    assert times_seen("取り", "男", "女房") == [0, 0, 0, 0]  # No context reaches into another text.
