"""Sentences in the kana spelling of before 1946, near enough for a model to learn what it looks like."""

import re
from collections.abc import Sequence
from random import Random

from yomiwake.annotation import Word
from yomiwake.lexicon.conjugation import lemma_of
from yomiwake.lexicon.okurigana import okurigana_table, other_spellings
from yomiwake.spellings.rows import A_ROW, in_row
from yomiwake.text.patterns import A_KANJI
from yomiwake.training.compact.styles.kana import listed_entry, listed_in_kana

_OLD_RATES = (
    *(("っ", "つ", 0.9), ("ゃ", "や", 0.9), ("ゅ", "ゆ", 0.9), ("ょ", "よ", 0.9), ("ず", "づ", 0.4), ("じ", "ぢ", 0.2)),
    *(("(?<=.)わ", "は", 0.8), ("(?<=.)え", "へ", 0.6), ("(?<=.)お", "ほ", 0.6), ("(?<=.)い(?=.)", "ひ", 0.15)),
    *(("え", "ゑ", 0.3), ("(?<=[のよゆ])う$", "ふ", 0.25), ("^お(?=[かとわどりるらつられ])", "を", 0.5)),
)
"""How often a kana is written in each old way. Which way was right depended on the word, and no model need know."""
_SHARE_OF_SHORT_PARTS = 0.15
_RATE_IN_KANA, _RATE_OF_OLD_LONG_O = 0.2, 0.85
_RATE_OF_OTHER_OKURIGANA = 0.25
_WA_ROW_ENDINGS = str.maketrans("わいうえお", "はひふへは")


def old(words: Sequence[Word], random: Random) -> list[Word]:
    """Old texts also have more of their words in kana."""
    copy: list[Word] = []
    if random.random() < _SHARE_OF_SHORT_PARTS:  # Without the rest of a sentence, a word must show its age alone.
        start = random.choice([0, *(place + 1 for place, word in enumerate(words[:-1]) if word.pos == "助詞")])
        words = words[start : start + random.randint(2, 4)]
    for word in words:
        rate_in_kana = _RATE_IN_KANA * (3 if word.subpos == "時相名詞" else 1)  # けふ, きのふ
        word = (random.random() < rate_in_kana and listed_in_kana(word)) or word
        surface = word.surface
        if len(surface) > 1 and listed_entry(word):
            surface = _old_kana(_with_any_okurigana(word, random), random)
        if word.lemma == "いる" and word.conj_type == "母音動詞":
            surface = f"ゐ{surface[1:]}"
        if copy and re.match(f"{A_KANJI}{{2}}", surface) and copy[-1].surface.endswith(surface[0]):
            surface = f"々{surface[1:]}"  # 民主々義
        copy.append(word._replace(surface=surface, respelled=True) if surface != word.surface else word)
    return copy


def _with_any_okurigana(word: Word, random: Random) -> Word:
    """失なつた is both in old kana and a spelling that the model has seldom seen, as many old words are."""
    spellings = other_spellings(word.surface, word.readings[0]) if word.conj_type and word.readings else ()
    listed = [each for each in spellings if any(entry.lemma == word.lemma for entry in okurigana_table().lookup(each))]
    if not listed or random.random() >= _RATE_OF_OTHER_OKURIGANA:
        return word
    surface = random.choice(listed)
    return word._replace(surface=surface, lemma=lemma_of(surface, word.conj_type, word.conj_form) or word.lemma)


def _old_kana(word: Word, random: Random) -> str:
    surface = word.surface
    if (word.conj_type or "").startswith("子音動詞ワ行"):  # 思はない, 思ひ, 思ふ, 思へば, 思はう
        stem = len(word.lemma) - 1
        surface = surface[:stem] + surface[stem : stem + 1].translate(_WA_ROW_ENDINGS) + surface[stem + 1 :]
    elif random.random() < _RATE_OF_OLD_LONG_O:  # でせう, さう, 行かう. The よう of 見よう was written so even then.
        surface = re.sub("しょう", "せう", surface) if word.conj_type else re.sub("きょう", "けふ", surface)
        if word.conj_type != "母音動詞" and word.lemma != "する":
            surface = re.sub("[こごそぞとどのぼもよろ](?=う)", lambda match: in_row(match[0], A_ROW), surface)
    for today, old, rate in _OLD_RATES:
        surface = re.sub(today, old, surface) if random.random() < rate else surface
    return surface
