"""Puts together a listed noun that a model split without being sure, as models do with rare spellings (ふだん|着).

The halves would have ids of their own, and a search for the noun would miss them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import prod
from typing import NamedTuple

import sudachipy

from yomiwake.ids.identify import word_id
from yomiwake.ids.index import index
from yomiwake.ids.part_kana import noun_spelled_by
from yomiwake.ids.variants import Form, alike_in_katakana, is_katakana, near_spellings
from yomiwake.lexicon.sudachi import is_placeholder, listed_words
from yomiwake.lexicon.sudachi_audit import audited_reading
from yomiwake.morpheme import NAME_TAGS, Morpheme
from yomiwake.text.fit import as_spelled, fits
from yomiwake.text.kana import to_hiragana
from yomiwake.text.patterns import A_KANJI, A_KANJI_OR_HIRAGANA

# A split stands if its probability reaches the bound for the noun. The corpora split many of SudachiDict's compounds.
_AGAINST_JUMANDIC = 0.95
_AGAINST_A_RARE_SPELLING = 0.5
_AGAINST_A_COMPOUND_VERB = 1.01
"""No split of 書き込み stands, though the corpora have them: 書込み and 書込 are whole, and would get another id."""

_MOST_PARTS = 3
_NOUN_FORMS = (None, "語幹", "基本連用形", "未然形")
_NEVER_PARTS = ("助詞", "判定詞", "助動詞", "指示詞")
_KEPT_IF_LIKELY = ("数詞", *NAME_TAGS)
_LIKELY = 0.5
_MAY_VARY = re.compile(f"[ァ-ヺー]{{4,}}|[ぁ-ゖ]*+{A_KANJI}{A_KANJI_OR_HIRAGANA}*")
_VERBAL = re.compile(f"{A_KANJI}[ぁ-ゖ]{{1,2}}")
_TWO_VERBALS = re.compile(_VERBAL.pattern * 2)
_KANA = re.compile("[ぁ-ゖァ-ヺ]")


class _Noun(NamedTuple):
    word: Morpheme
    bound: float


def join_split_nouns(words: list[Morpheme], cuts: tuple[int, ...]) -> list[Morpheme]:
    """One sentence's words. No noun is made across one of the ``cuts``."""
    joined: list[Morpheme] = []
    done = 0
    for place in [place for place, word in enumerate(words) if _may_be_split(word)]:
        if place < done or not _may_be_part(words[place]):
            continue
        for first, last in _spans_around(words, place, done):
            noun = _noun(words, first, last)
            if noun and not any(word.start in cuts for word in words[first + 1 : last]):
                joined += *words[done:first], noun
                done = last
                break
    return joined + words[done:] if done else words


def _may_be_split(word: Morpheme) -> bool:
    return word.confidence < _AGAINST_JUMANDIC or (word.pos == "名詞" and _VERBAL.fullmatch(word.surface) is not None)


def _may_be_part(word: Morpheme) -> bool:
    if word.pos in _NEVER_PARTS or (word.pos == "特殊" and word.surface != "ー"):
        return False
    return word.subpos not in _KEPT_IF_LIKELY or word.confidence < _LIKELY


def _spans_around(words: list[Morpheme], place: int, earliest: int) -> Iterator[tuple[int, int]]:
    """The runs of words that hold the one at ``place``, longest first."""
    first, last = place, place + 1
    while first > max(earliest, place + 1 - _MOST_PARTS) and _may_be_part(words[first - 1]):
        first -= 1
    while last < min(len(words), place + _MOST_PARTS) and _may_be_part(words[last]):
        last += 1
    for count in range(min(last - first, _MOST_PARTS), 1, -1):
        for start in range(max(first, place + 1 - count), min(place, last - count) + 1):
            yield start, start + count


def _noun(words: list[Morpheme], first: int, last: int) -> Morpheme | None:
    parts = words[first:last]
    before_particle = last < len(words) and words[last].subpos in ("格助詞", "接続助詞")
    if parts[-1].conj_form not in _NOUN_FORMS or (parts[-1].pos == "動詞" and not before_particle):
        return None
    confidence = prod([part.confidence for part in parts])
    noun = _listed_noun("".join([part.surface for part in parts]), confidence < _AGAINST_A_RARE_SPELLING)
    if noun is None or (first and words[first - 1].subpos == "数詞"):  # 10日ごと
        return None
    if confidence >= noun.bound:
        return None
    return noun.word._replace(start=parts[0].start, end=parts[-1].end, confidence=round(min(confidence, _LIKELY), 3))


@lru_cache(maxsize=1 << 14)
def _listed_noun(surface: str, or_near: bool) -> _Noun | None:
    if not _MAY_VARY.fullmatch(surface):
        return None
    listed = listed_words(surface)
    for entry in listed or (_near_words(surface) if or_near else ()):
        _, subpos, kind, *_ = entry.part_of_speech()
        reading = as_spelled(surface) or to_hiragana(entry.reading_form())
        is_usual = entry.normalized_form() == surface
        if subpos != "普通名詞" or is_placeholder(entry) or not fits(surface, reading):
            continue
        if audited_reading(surface, reading) != reading:
            continue  # It is filed under another word.
        if is_usual and not _KANA.search(surface):
            continue  # Whether plain kanji make one word is no matter of spelling.
        tag = "サ変名詞" if kind == "サ変可能" else "普通名詞"
        word = Morpheme(surface, reading, surface, f"{surface}/{reading}", "名詞", tag, None, None, 0, len(surface))
        in_jumandic = index().by_canonical.get(word_id(word) or "") is not None
        if not listed:  # JUMAN splits 安定感, and so it splits 安定かん.
            is_one_word = in_jumandic or _KANA.search(entry.normalized_form())
            return _Noun(word._replace(known=False), _AGAINST_A_RARE_SPELLING) if is_one_word else None
        if _TWO_VERBALS.fullmatch(surface) and any(each.part_of_speech()[0] == "動詞" for each in listed):
            return _Noun(word, _AGAINST_A_COMPOUND_VERB)
        if in_jumandic:
            return _Noun(word, _AGAINST_JUMANDIC)
        return None if is_usual else _Noun(word, _AGAINST_A_RARE_SPELLING)
    return None


def _near_words(surface: str) -> list[sudachipy.Morpheme]:
    """SudachiDict's entries for the one noun that an unlisted spelling may stand for."""
    if is_katakana(surface):
        spellings = (*near_spellings(Form(surface, "")), *alike_in_katakana(surface))
        nouns = [word for each in spellings for word in listed_words(each) if word.part_of_speech()[1] == "普通名詞"]
        return nouns if len({noun.normalized_form() for noun in nouns}) == 1 else []
    if not (usual := noun_spelled_by(surface)):
        return []
    return [word for word in listed_words(usual.spelling) if to_hiragana(word.reading_form()) == usual.reading]
