"""Sentences as they are written for children: in kana, or with a space between phrases."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from random import Random

from yomiwake.annotation import Sentence, Word
from yomiwake.lexicon.conjugation import lemma_of
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.table import jumandic_table
from yomiwake.morpheme import NAME_TAGS
from yomiwake.text.kana import has_kanji
from yomiwake.text.spelling import SPACE
from yomiwake.training.compact.word_counts import agrees, tags_of

SPACE_WORD = Word(" ", (" ",), " ", (), *SPACE, None, None)

_SHARE_WHOLLY_IN_KANA, _RATE_IN_THE_OTHERS = 0.75, 0.5
"""The other sentences keep some kanji, as a text for older children does."""
_RARE_WORDS_IN_KANA = 0.25
"""How often a name or a word that JumanDIC lacks is written in kana too."""
_SHARE_WITH_MORE_SPACES = 0.2
_STARTS_A_PHRASE = ("名詞", "動詞", "形容詞", "副詞", "連体詞", "接続詞", "感動詞", "指示詞", "接頭辞")


def words_in_kana(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The words that JumanDIC lists only in kanji, in kana and each as a sentence, so that the lexicon gains them.

    Most are affixes, and text for children is full of them: 1ねんせい, 3がつ.
    """
    return [
        sentence._replace(words=(_in_own_kana(word)._replace(respelled=False),))
        for sentence in sentences
        for word in sentence.words
        if _can_be_respelled(word) and _is_common(word) and not listed_in_kana(word)
    ]


def in_kana(words: Sequence[Word], random: Random) -> list[Word]:
    rate = 1 if random.random() < _SHARE_WHOLLY_IN_KANA else _RATE_IN_THE_OTHERS
    return [
        listed_in_kana(word) or _in_own_kana(word)
        if _can_be_respelled(word) and random.random() < rate * (1 if _is_common(word) else _RARE_WORDS_IN_KANA)
        else word
        for word in words
    ]


def _can_be_respelled(word: Word) -> bool:
    return bool(word.readings) and has_kanji(word.surface)


def _is_common(word: Word) -> bool:
    """Whether JumanDIC has it, or it is the noun of a verb, such as 休み. A name or a numeral never counts."""
    return word.subpos not in (*NAME_TAGS, "数詞") and (bool(word.canonicals) or not has_kanji(word.surface[-1]))


@cache
def listed_entry(word: Word) -> Entry | None:
    return next((entry for entry in jumandic_table().lookup(word.surface) if agrees(entry, word)), None)


@cache
def listed_in_kana(word: Word) -> Word | None:
    for entry in jumandic_table().lookup(word.readings[0]) if _can_be_respelled(word) else ():
        if entry.canonical in word.canonicals and entry.tags == tags_of(word):
            return word._replace(surface=entry.surface, readings=(entry.reading,), lemma=entry.lemma, respelled=True)
    return None


def _in_own_kana(word: Word) -> Word:
    kana, canonicals = word.readings[0], word.canonicals if _is_common(word) else ()
    lemma = lemma_of(kana, word.conj_type, word.conj_form) or kana
    return word._replace(surface=kana, readings=(kana,), lemma=lemma, canonicals=canonicals, respelled=True)


def spaced(words: Sequence[Word], random: Random) -> list[Word]:
    """A space before each phrase. Some writers also part the nouns of a compound, or put one for 、 or を."""
    parts_compounds, is_terse = (random.random() < _SHARE_WITH_MORE_SPACES for _ in range(2))
    copy = list(words[:1])
    for before, word in pairwise(words):
        if _starts_a_phrase(word, before, parts_compounds=parts_compounds):
            copy[-1:] = [SPACE_WORD] if is_terse and before.surface in ("、", "を") else [before, SPACE_WORD]
        copy.append(word)
    return copy


def _starts_a_phrase(word: Word, before: Word, *, parts_compounds: bool) -> bool:
    if word.pos not in _STARTS_A_PHRASE or word.surface in ("の", "ん"):  # These are nouns to JUMAN: 行くのは.
        return False
    if before.pos == "接頭辞" or before.subpos in ("括弧始", "空白", "記号", "数詞"):
        return False
    after_a_noun = before.pos == "名詞" or before.conj_form == "語幹" or (before.subpos or "").startswith("名詞性")
    goes_on = word.pos in ("名詞", "接頭辞") or word.lemma in ("できる", "出来る")  # 地域活動, 利用できる
    return not (after_a_noun and (word.lemma == "する" or (goes_on and not parts_compounds)))
