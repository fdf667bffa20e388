"""Carry a reading that the author gave once to the word's other places, if we could otherwise only guess it.

After 清《きよ》 every 清 is きよ. But 本気《まじ》 is a play on words, and 家《うち》 an exception to the usual いえ.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.documents import Ruby
from yomiwake.furigana.grades import END_OF_SECONDARY, is_taught
from yomiwake.furigana.headwords import Finder, headword, is_affix
from yomiwake.furigana.imposing import is_read_so, joined, words_under
from yomiwake.lexicon.sudachi import listed_readings, listed_words
from yomiwake.lexicon.table import jumandic_table
from yomiwake.lexicon.word_readings import can_be_read
from yomiwake.morpheme import NAME_TAGS, Morpheme
from yomiwake.text.fit import unvoiced
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana
from yomiwake.text.restore import USER_MARK

_HONORIFICS = ("さん", "くん", "君", "ちゃん", "さま", "様", "氏", "殿", "先生", "先輩")
_LONGEST_WORD = 40
_SURE = 0.5
"""Below this confidence, the model is guessing even at an everyday word."""


class _Given(NamedTuple):
    """What the author gave for a word. The offsets count from its start."""

    ruby: Ruby
    is_name: bool
    is_play: bool


class Carrier:
    def __init__(self, marked: Iterable[tuple[Analysis, Sequence[Ruby]]]) -> None:
        """``marked`` are texts, each with the author's readings in it."""
        self._given = defaultdict[str, dict[Ruby, _Given]](dict)
        for analysis, rubies in marked:
            readable = [ruby for ruby in rubies if is_kana(ruby.reading)]
            # Rubies that touch may be one name, 嘉《か》助《すけ》, or two words, 清《きよ》様《さま》.
            for ruby in joined(readable):
                self._learn(analysis, ruby)
            word_starts = {word.start for word in analysis}
            for ruby in joined(readable, except_at=word_starts):
                self._learn(analysis, ruby)
        self._finder = Finder(self._given)

    def rubies(self, analysis: Analysis) -> Iterator[Ruby]:
        """Where the author has read a word in two ways that could both be carried, neither is."""
        for spelling, words in self._finder.find(analysis):
            start = words[0].start
            placed = {
                given: ruby._replace(start=start + ruby.start, end=start + ruby.end)
                for ruby, given in self._given[spelling].items()
            }
            carried = [ruby for given, ruby in placed.items() if _is_carried(given, ruby, words)]
            if len(carried) == 1:
                yield carried[0]

    def _learn(self, analysis: Analysis, ruby: Ruby) -> None:
        words, base = words_under(analysis, ruby), analysis.text[ruby.start : ruby.end]
        if not has_kanji(base) or len(base) > _LONGEST_WORD or is_affix(words):
            return
        spelling, start = headword(words).spelling, words[0].start
        within = Ruby(ruby.start - start, ruby.end - start, ruby.reading)
        if spelling[within.start : within.end] != base:
            return
        is_play = not can_be_read(base, ruby.reading) and _is_ordinary_noun(ruby.reading)
        is_name = spelling == base and (
            (analysis.text.startswith(_HONORIFICS, ruby.end) and not _is_listed_as(base, ruby.reading, name=False))
            or _is_only_a_name(base, ruby.reading)
        )
        if not is_name and _is_voiced_by_neighbour(base, ruby.reading):
            return
        self._given[spelling].setdefault(within, _Given(within, is_name, is_play))


def _is_carried(given: _Given, ruby: Ruby, words: Sequence[Morpheme]) -> bool:
    if any(USER_MARK in word.semantics for word in words):
        return False
    if given.is_name or not all(word.known for word in words) or is_read_so(words, ruby):
        return True
    if any(word.subpos == "数詞" for word in words):
        return False
    is_everyday = len(words) == 1 and words[0].confidence >= _SURE and _is_everyday(words[0])
    if is_taught("".join(word.surface for word in words), END_OF_SECONDARY):
        return not is_everyday and not given.is_play
    # Words in rare kanji have ruby because few can read them: 苹果《りんご》. Only a well-known one is played on.
    return not is_everyday or not given.is_play


def _is_everyday(word: Morpheme) -> bool:
    """Whether it is of JumanDIC's basic vocabulary, in its usual kanji: 上がる and 上る, but not 騰る."""
    spelling = (word.canonical or "").partition("/")[0]
    if word.subpos in NAME_TAGS or list(filter(has_kanji, spelling)) != list(filter(has_kanji, word.surface)):
        return False
    return any("自動獲得" not in entry.semantics for entry in jumandic_table().lookup(spelling))


def _is_only_a_name(base: str, reading: str) -> bool:
    """As 光《ひかる》 is. 宇宙《そら》 is listed as a name too, but is far more often a play on words."""
    is_name = _is_listed_as(base, reading, name=True) and not _is_listed_as(base, reading, name=False)
    return is_name and (len(base) == 1 or not _is_ordinary_noun(reading))


def _is_listed_as(base: str, reading: str, *, name: bool) -> bool:
    """Whether the dictionary has the word, read so, as a person's name; or as anything but a name."""
    listed = [word for word in listed_words(base) if to_hiragana(word.reading_form()) == to_hiragana(reading)]
    return any("人名" in word.part_of_speech() if name else "固有名詞" not in word.part_of_speech() for word in listed)


def _is_voiced_by_neighbour(base: str, reading: str) -> bool:
    """As in さいかち淵《ぶち》, which says nothing of 淵 alone."""
    return unvoiced(reading) != reading and unvoiced(reading) in listed_readings(base)


def _is_ordinary_noun(reading: str) -> bool:
    entries = jumandic_table().lookup(reading)
    return any(entry.pos in ("名詞", "指示詞") and entry.subpos not in NAME_TAGS for entry in entries)
