"""Rendaku written in kana, which JumanDIC does not list: 物ぎらい, 道具ばこ.

Voiced kana follow nouns in every sentence (が, で, だ), so this rule looks only where a first analysis seems wrong.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from yomiwake.ids.part_kana import words_read
from yomiwake.lexicon.sudachi import listed_readings, listed_words
from yomiwake.morpheme import Morpheme
from yomiwake.spellings.draft import Draft, Edit
from yomiwake.text.fit import unvoiced
from yomiwake.text.kana import has_kanji, to_hiragana

_VOICED = frozenset("がぎぐげござじずぜぞだぢづでどばびぶべぼ")
_KANA = re.compile("[ぁ-ん]{1,5}")
_PARTICLES = "がでだ"
_NOUNS = ("普通名詞", "名詞的", "一般")
_FROM_A_VERB = re.compile(".+[きぎちびみりけげせめれ]")
_WORDS_AROUND_A_PARTICLE = 4
_SURE = 0.7
_DOUBTFUL = 0.6
_LEAST_GAIN = 3000
_GAIN_OVER_A_PARTICLE = 7000


class Suspect(NamedTuple):
    start: int
    likely_word: str | None
    """The kana that the analysis itself shows to be one word, if any."""


def suspect_places(words: list[Morpheme]) -> list[Suspect]:
    """The places after a noun at which a voiced kana starts a word that is unlikely there."""
    voiced = [place for place, word in enumerate(words) if word.surface[0] in _VOICED]
    places = [place for place in voiced if place and _is_suspect(words, place)]
    return [Suspect(words[place].start, _likely_word(words[place - 1 : place + 3])) for place in places]


def _likely_word(words: list[Morpheme]) -> str | None:
    """In 旅行|が|ばん|を, an action would be the subject, and a doubtful noun in kana the object."""
    if len(words) < _WORDS_AROUND_A_PARTICLE:
        return None
    before, particle, rest, following = words
    is_action = before.subpos == "サ変名詞" or _FROM_A_VERB.fullmatch(before.surface)
    is_doubtful = len(rest.surface) > 1 and rest.confidence < _DOUBTFUL
    takes_a_case = following.surface in ("を", "が", "は")
    return particle.surface + rest.surface if is_action and is_doubtful and takes_a_case else None


def _is_suspect(words: list[Morpheme], place: int) -> bool:
    before, word = words[place - 1 : place + 1]
    if word.pos != "名詞" and word.known and word.confidence >= _SURE:
        # A particle, unless what follows is the rest of the word: 旅行|が|ばん.
        after = words[place + 1] if place + 1 < len(words) else word
        if after.pos != "名詞" or after.subpos not in ("普通名詞", "時相名詞") or not _KANA.fullmatch(after.surface):
            return False
    ends_a_noun = before.pos in ("名詞", "接尾辞") or before.conj_form in ("語幹", "基本連用形", "文語基本形")
    return ends_a_noun and before.subpos != "数詞" and not _KANA.fullmatch(before.surface)


def respell_rendaku(draft: Draft, start: int, likely_word: str | None) -> None:
    """The voiced word takes its usual kanji, which also tells it from its homophones."""
    match = _KANA.match(draft.text, start)
    for kana, usual in _voiced_words(match[0]) if match else ():
        edit = Edit(start, start + len(kana), usual)
        if draft.is_edited(start, edit.end):
            continue
        if (kana == likely_word and draft.gain(edit) > 0) or _is_rendaku(draft, edit, kana):
            draft.apply(edit)
            return


@lru_cache(maxsize=1 << 13)
def _voiced_words(kana: str) -> list[tuple[str, str]]:
    """The words with which the text may start if it is voiced, longest first, and their usual spellings."""
    plain = unvoiced(kana)
    listed = [word for word in listed_words(kana) + listed_words(plain) if _may_be_voiced(word.part_of_speech())]
    spellings = dict.fromkeys([*(word.normalized_form() for word in listed), *sorted(words_read(plain))])
    found = [(kana, each) for each in spellings if has_kanji(each) and plain in listed_readings(each)]
    return found + _voiced_words(kana[:-1]) if len(kana) > 1 + (kana[0] in _PARTICLES) else found


def _may_be_voiced(tags: tuple[str, ...]) -> bool:
    return tags[0] in ("名詞", "接尾辞", "形状詞") and tags[1] in _NOUNS


def _is_rendaku(draft: Draft, edit: Edit, kana: str) -> bool:
    """Sudachi must find the compound in kanji, or take the kana for that word, or much prefer the kanji."""
    word, into = draft.word_at(edit.start)
    if not into and len(word.raw_surface()) > len(kana) and not word.is_oov():
        return False
    compound, into = draft.word_at(edit.start, edit)
    if into and to_hiragana(compound.reading_form()).endswith(kana):
        return draft.gain(edit) > 0
    if len(kana) == 1:
        return False
    if (word.raw_surface(), word.normalized_form()) == (kana, edit.text):
        return True
    is_a_word = word.raw_surface() == kana and not word.is_oov()  # 親子どんぶり
    least = _GAIN_OVER_A_PARTICLE if kana[0] in _PARTICLES else _LEAST_GAIN
    is_listed_voiced = kana in listed_readings(edit.text)
    return not is_a_word and is_listed_voiced and draft.gain(edit) > least
