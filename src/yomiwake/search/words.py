"""The words of an analysis that are worth indexing, each with the spelling to index it by."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import regex

from yomiwake.analysis import Analysis
from yomiwake.morpheme import Morpheme
from yomiwake.search.folding import fold, listed_spelling
from yomiwake.text.kana import is_kana, to_katakana

_GRAMMAR = {"助詞", "助動詞", "判定詞", "動詞性接尾辞", "形容詞性述語接尾辞"}
"""Particles, auxiliaries, the copula, and endings such as られる and ない."""
_NUMERAL = "数詞"
_UNITS = tuple("十百千万億兆")
_MOST_MEMBERS = 4
_HIRAGANA = regex.compile(r"[\p{Hiragana}ー]+")


class Word(NamedTuple):
    surface: str
    spelling: str
    """Its usual spelling, which tells what a word in kana means: 空港 for くうこう."""
    start: int
    end: int
    members: Sequence["Word"] = ()
    """The model's words, if this is a compound of them."""


def stretches(analysis: Analysis) -> list[list[Word]]:
    """The words, in stretches that end at a space or with a sentence."""
    return [
        _stretch(list(morphemes))
        for sentence in analysis.sentences
        for is_space, morphemes in groupby(sentence.morphemes, key=lambda word: word.surface.isspace())
        if not is_space
    ]


def _stretch(morphemes: Sequence[Morpheme]) -> list[Word]:
    """A compound that stands alone may be a query, which must not ask for one way of dividing it."""
    words = [word for word in _words(morphemes) if fold(word.spelling)]
    if words and (words[0].start, words[0].end) == (morphemes[0].start, morphemes[-1].end):
        return [words[0]._replace(members=())]
    return words


def _words(morphemes: Sequence[Morpheme]) -> Iterator[Word]:
    """What SudachiDict lists as one word is put together, so that it does not matter where the model divided it."""
    for is_grammar, group in groupby(morphemes, key=lambda word: word.pos in _GRAMMAR or word.subpos in _GRAMMAR):
        run, first = [] if is_grammar else list(group), 0
        while first < len(run):
            for count in range(min(_MOST_MEMBERS, len(run) - first), 1, -1):
                if compound := _compound(run[first : first + count]):
                    yield compound
                    first += count
                    break
            else:
                yield _word(run[first])
                first += 1


def _word(morpheme: Morpheme) -> Word:
    spelling = (morpheme.canonical or "").rsplit("/", 1)[0] or morpheme.lemma
    if morpheme.subpos == _NUMERAL:  # Sudachi needs help with these to see 1000 in 千, and 3.5 in 三・五.
        spelling = ("1" if spelling.startswith(_UNITS) else "") + spelling.replace("・", ".")
    elif is_kana(spelling) and not morpheme.conj_type and not listed_spelling(spelling):
        spelling = to_katakana(spelling)  # Sudachi would cut an unknown word in hiragana to pieces.
    return Word(morpheme.surface, spelling, morpheme.start, morpheme.end)


def _compound(morphemes: Sequence[Morpheme]) -> Word | None:
    """A number stays apart, since 三月 must match 3月. A member in hiragana, as the すすめ of おすすめ, is no word."""
    surface = "".join(each.surface for each in morphemes)
    if not (spelling := listed_spelling(surface)):
        return None
    if any(each.subpos == _NUMERAL for each in morphemes) and not is_kana(surface):
        return None
    members = [_word(each) for each in morphemes if not _HIRAGANA.fullmatch(each.surface)]
    return Word(surface, spelling, morphemes[0].start, morphemes[-1].end, members)
