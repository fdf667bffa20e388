"""Folds a spelling into the shortest words that SudachiDict finds in it. No context is used, so it never varies."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex
import sudachipy

from yomiwake.lexicon.exclusive import Exclusive
from yomiwake.lexicon.sudachi import listed_words, sudachi_dictionary
from yomiwake.text.kana import has_kanji, is_kana, to_katakana

_TOKENIZER = Exclusive(lambda: sudachi_dictionary().tokenizer(sudachipy.SplitMode.A))
_ENDINGS = ("助詞", "助動詞")
_HONORIFIC = "御"
_COMMON_NOUN = ("名詞", "普通名詞")
_LIKE_ON_READING = regex.compile(".[ャュョ]?[ンウイツチクキ]?")
"""The 険 of 保険 is no word, while the 卵 of 生卵 is."""
_VOICING = regex.compile(r"\p{Mn}")
_LATIN_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{Mn}+")
_SIGNS = regex.compile(r"(?!(?<=[0-9])\.[0-9])[^\p{L}\p{N}\p{M}]|^\p{M}+")
"""All but letters, digits and a decimal point."""
_LONGEST = 1000
"""Characters of one word that are indexed. Sudachi refuses a much longer text."""
_CACHED = 1 << 15


class Part(NamedTuple):
    term: str
    written: str
    """The characters of the spelling that it comes from."""
    head: "Part | None" = None
    """The word that it ends in, if it is a compound that Sudachi keeps whole: the 卵 of 茹で卵."""


@lru_cache(maxsize=_CACHED)
def fold(spelling: str) -> tuple[Part, ...]:
    """玉子焼き gives 卵 and 焼く, 二〇二四 gives 2024, and ＷＩＦＩ gives wifi."""
    words = _split(spelling)
    if len(words) > 1:  # The だ of 静かだ and the 御 of 御茶 are left out.
        words = [word for word in words if word.part_of_speech()[0] not in _ENDINGS] or words
    parts = map(_part, words) if len(words) > 1 else (_part(word, is_alone=True) for word in words)
    return tuple(part for part in parts if part.term and part.term != _HONORIFIC)


@lru_cache(maxsize=_CACHED)
def listed_spelling(written: str) -> str | None:
    """SudachiDict's usual spelling, if it lists these characters as one word: 御勧め for おすすめ."""
    return next((word.normalized_form() for word in listed_words(written)), None)


def _split(spelling: str) -> list[sudachipy.Morpheme]:
    plain = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", spelling[:_LONGEST]))
    plain = "".join(filter(str.isprintable, unicodedata.normalize("NFC", plain).casefold()))
    with _TOKENIZER as tokenizer:
        return list(tokenizer.tokenize(plain[:_LONGEST]))


def _part(word: sudachipy.Morpheme, *, is_alone: bool = False) -> Part:
    """A part is folded again by itself, so the 焼き of 卵焼き has the term of 焼き alone."""
    written = word.surface()
    if not is_alone and len(alone := _split(word.normalized_form())) == 1:
        word = alone[0]
    return Part(_term(word), written, _head(word))


def _term(word: sudachipy.Morpheme) -> str:
    """One kanji is not changed into another: without context, Sudachi takes 歳 for 年."""
    usual = word.normalized_form()
    is_kept = len(word.surface()) == len(usual) == 1 and has_kanji(usual)
    term = _SIGNS.sub("", (word.surface() if is_kept else usual).casefold())
    return to_katakana(term) if is_kana(term) else term


def _head(word: sudachipy.Morpheme) -> Part | None:
    """The longest noun that a common noun ends in, if it is read there as it is alone. So 空港 has no 港, みなと."""
    spelling, reading = word.normalized_form(), _unvoiced(word.reading_form())
    if word.is_oov() or word.part_of_speech()[:2] != _COMMON_NOUN:
        return None
    for cut in range(1, len(spelling)):
        start, end = spelling[:cut], spelling[cut:]
        if not (has_kanji(end) and listed_spelling(start) and len(heads := _split(end)) == 1):
            continue
        head_reading = _unvoiced(heads[0].reading_form())
        is_mere_kanji = len(spelling) == 2 and _LIKE_ON_READING.fullmatch(head_reading)
        if heads[0].part_of_speech()[:2] == _COMMON_NOUN and reading.endswith(head_reading) and not is_mere_kanji:
            return Part(_term(heads[0]), end)
    return None


def _unvoiced(reading: str) -> str:
    """The start of a word is often voiced in a compound, as in 本棚, ほんだな."""
    return _VOICING.sub("", unicodedata.normalize("NFD", reading))
