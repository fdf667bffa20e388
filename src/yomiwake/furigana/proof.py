"""The words of a document that an editor should check, the most useful first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.documents import Passage
from yomiwake.furigana.grades import END_OF_SECONDARY, is_taught
from yomiwake.furigana.headwords import NAME_TAGS, headword
from yomiwake.lexicon.sudachi import listed_words
from yomiwake.morpheme import Morpheme
from yomiwake.text.kana import has_kanji, is_kana
from yomiwake.text.restore import USER_MARK

ALTERNATIVES = 2
"""How many other analyses of each word to ask for."""

# A rough chance that a word is misread, for each reason to doubt it that the model's confidence misses.
_CHANCES = {
    "unknown word": 0.6,
    "unlisted compound": 0.4,
    "name": 0.25,
    "rare kanji": 0.15,
    "has other readings": 0.05,
    "given elsewhere": 0.05,
}
_CHANCE_IF_READ_IN_TWO_WAYS = 0.5
"""Of each place that differs from the word's commonest reading."""
_LEAST_MISREADINGS = 0.1
"""How many a word must be expected to have, to be listed."""


class Place(NamedTuple):
    passage: Passage
    start: int
    end: int
    reading: str
    """Of the headword."""
    doubt: float


@dataclass
class Entry:
    word: str = ""
    places: list[Place] = field(default_factory=list)
    reasons: set[str] = field(default_factory=set)

    @property
    def readings(self) -> list[tuple[str, int]]:
        return Counter(place.reading for place in self.places).most_common()

    @property
    def expected_misreadings(self) -> float:
        others = len(self.places) - self.readings[0][1]
        return sum(place.doubt for place in self.places) + others * _CHANCE_IF_READ_IN_TWO_WAYS


def proof_list(analysed: Iterable[tuple[Passage, Analysis]]) -> list[Entry]:
    """Places that have the author's own reading need no check, and are left out."""
    entries = defaultdict[str, Entry](Entry)
    for passage, analysis in analysed:
        given = {offset for ruby in passage.given for offset in range(ruby.start, ruby.end)}
        for words in _checked_together(analysis.morphemes):
            start, end = words[0].start, words[-1].end
            if given.isdisjoint(range(start, end)):
                spelling, reading = headword(words)
                reasons, entry = _reasons(words), entries[spelling]
                entry.word = spelling
                entry.places.append(Place(passage, start, end, reading, max(reasons.values())))
                entry.reasons |= {reason for reason, chance in reasons.items() if chance >= min(_CHANCES.values())}
    for entry in entries.values():
        if len(entry.readings) > 1:
            entry.reasons.add("read in two ways")
    doubtful = (entry for entry in entries.values() if entry.expected_misreadings >= _LEAST_MISREADINGS)
    return sorted(doubtful, key=lambda entry: -entry.expected_misreadings)


def doubt(word: Morpheme) -> float:
    """A rough chance, from 0 to 1, that a word is misread."""
    return max(_reasons([word]).values()) if has_kanji(word.surface) else 0.0


def _checked_together(words: Sequence[Morpheme]) -> Iterator[list[Morpheme]]:
    """Each word with kanji. A name that no dictionary has falls into single kanji, 嘉|助, so these are joined again."""
    row: list[Morpheme] = []
    for word in filter(lambda word: has_kanji(word.surface), words):
        if row and not _may_be_one(row[-1], word):
            yield row
            row = []
        row.append(word)
    if row:
        yield row


def _may_be_one(first: Morpheme, second: Morpheme) -> bool:
    are_plain_nouns = all(
        word.pos == "名詞" and word.subpos not in ("数詞", "時相名詞", "副詞的名詞") and USER_MARK not in word.semantics
        for word in (first, second)
    )
    touch = first.end == second.start and has_kanji(first.surface[-1]) and has_kanji(second.surface[0])
    return are_plain_nouns and touch and 1 in (len(first.surface), len(second.surface))


def _reasons(words: Sequence[Morpheme]) -> dict[str, float]:
    """Each reason to doubt the reading, with its chance."""
    word = words[0]
    if USER_MARK in word.semantics:
        return {"given elsewhere": _CHANCES["given elsewhere"]}
    spelling = headword(words).spelling
    holds = {
        "unknown word": not all(each.known and is_kana(each.reading) for each in words),
        "unlisted compound": len(words) > 1,
        "name": word.subpos in NAME_TAGS and _count_readings(spelling, names=True) != 1,
        "rare kanji": not is_taught(spelling, END_OF_SECONDARY) and _count_readings(spelling, names=False) != 1,
        "has other readings": _count_readings(spelling, names=False) > 1,
    }
    return {"unsure": max(map(_uncertainty, words))} | {each: _CHANCES[each] for each in holds if holds[each]}


def _uncertainty(word: Morpheme) -> float:
    """Doubt between analyses that read alike, such as two parts of speech, is nothing to an editor."""
    return max(1 - sum(each.confidence for each in (word, *word.alternatives) if each.reading == word.reading), 0)


@lru_cache(maxsize=65536)
def _count_readings(spelling: str, *, names: bool) -> int:
    return len(
        {word.reading_form() for word in listed_words(spelling) if names or "固有名詞" not in word.part_of_speech()}
    )
