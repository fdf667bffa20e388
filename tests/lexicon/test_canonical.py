import pytest
from support.corpora import WORDS

from yomiwake.annotation import Word
from yomiwake.lexicon.canonical import Dictionary


def noun(surface, reading, canonicals=()):
    return Word(surface, (reading,), surface, canonicals, "名詞", "普通名詞", None, None)


def test_finds_the_form_of_every_kind_of_word():
    dictionary = Dictionary()
    assert {surface: dictionary.labelled(word._replace(canonicals=())) for surface, word in WORDS.items()} == WORDS


def test_a_kana_word_keeps_all_its_homophones_with_the_same_tags():
    found = Dictionary().labelled(noun("こうえん", "こうえん")._replace(subpos="サ変名詞")).canonicals
    assert {"講演/こうえん", "公演/こうえん"} <= set(found)
    assert "公園/こうえん" not in found


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        (noun("風", "かぜ"), ("風/かぜ",)),
        (noun("会社", "がいしゃ"), ("会社/かいしゃ",)),
        (noun("ぽよぴか", "ぽよぴか"), ()),
        (noun("はし", "はし", ("箸/はし",)), ("箸/はし",)),
    ],
    ids=["the reading decides", "rendaku", "unknown", "the file's own"],
)
def test_canonical_forms(word, expected):
    assert Dictionary().labelled(word).canonicals == expected
