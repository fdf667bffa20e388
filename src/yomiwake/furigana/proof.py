"""The words of a document that an editor should check, the most useful first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from yomiwake.analysis import Analysis
from yomiwake.documents import Passage
from yomiwake.formats.ruby import units
from yomiwake.furigana.headwords import headword, is_affix
from yomiwake.lexicon.sudachi import listed_words
from yomiwake.morpheme import NAME_TAGS, Morpheme
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana
from yomiwake.text.restore import USER_MARK

ALTERNATIVES = 2
"""How many other analyses of each word to ask for."""

# A rough chance that a word is misread, for each reason to doubt it that the model's confidence misses.
_CHANCES = {"unknown word": 0.4, "name": 0.25, "unlisted compound": 0.1, "given elsewhere": 0.05}
_CHANCE_IF_READ_IN_TWO_WAYS = 0.1
"""Of each place that differs from the word's commonest reading."""
_SHARE_IF_ONE_READING = 0.1
"""How much of the model's doubt counts where the dictionary knows no other reading."""
_LEAST_CHANCE = 0.05
"""Doubt below this is noise, which would bring up every common word."""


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
    def worth(self) -> float:
        """The misreadings to expect, times their share of the places, since one correction changes every place."""
        others = len(self.places) - self.readings[0][1]
        expected = sum(place.doubt for place in self.places) + others * _CHANCE_IF_READ_IN_TWO_WAYS
        return expected * expected / len(self.places)


def proof_list(analysed: Iterable[tuple[Passage, Analysis]]) -> list[Entry]:
    """Places that have the author's own reading need no check, and are left out."""
    entries = defaultdict[str, Entry](Entry)
    for passage, analysis in analysed:
        given = {offset for ruby in passage.given for offset in range(ruby.start, ruby.end)}
        for words in _checked_together(analysis.morphemes):
            start, end = words[0].start, words[-1].end
            if given.isdisjoint(range(start, end)):
                spelling, reading = headword(words)
                reasons = {reason: chance for reason, chance in _reasons(words).items() if chance >= _LEAST_CHANCE}
                entry = entries[spelling]
                entry.word = spelling
                entry.places.append(Place(passage, start, end, reading, max(reasons.values(), default=0.0)))
                entry.reasons.update(reasons)
    for entry in entries.values():
        if len(entry.readings) > 1:
            entry.reasons.add("read in two ways")
    doubtful = (entry for entry in entries.values() if entry.reasons)
    return sorted(doubtful, key=lambda entry: -entry.worth)


def doubt(word: Morpheme) -> float:
    """A rough chance, from 0 to 1, that a word is misread."""
    return max(_reasons([word]).values()) if has_kanji(word.surface) else 0.0


def _checked_together(words: Sequence[Morpheme]) -> Iterator[Sequence[Morpheme]]:
    """What one correction could be given to: a word with kanji, a quantity, or an affix with its word.

    A name that no dictionary has falls into single kanji, 嘉|助, so these are joined again.
    """
    rows: list[list[Morpheme]] = []
    for unit in units(words):
        if rows and not unit.counted and _may_be_one(rows[-1][-1], unit.words[0]):
            rows[-1] += unit.words
        else:
            rows.append(list(unit.words))
    for before, row, after in zip([[], *rows], rows, [*rows[1:], []], strict=False):
        if not any(has_kanji(word.surface) for word in row) or all(word.subpos == "数詞" for word in row):
            continue
        if (row[-1].conj_type or "").startswith("カ変"):  # 来 is read by its form.
            continue
        if not is_affix(row):
            yield row
        elif (host := after if row[0].pos == "接頭辞" else before) and host[0].pos != "特殊":
            yield row + host if host is after else host + row


def _may_be_one(first: Morpheme, second: Morpheme) -> bool:
    are_plain_nouns = all(
        word.pos == "名詞" and word.subpos not in ("数詞", "時相名詞", "副詞的名詞") and USER_MARK not in word.semantics
        for word in (first, second)
    )
    touch = first.end == second.start and has_kanji(first.surface[-1]) and has_kanji(second.surface[0])
    return are_plain_nouns and touch and 1 in (len(first.surface), len(second.surface))


def _reasons(words: Sequence[Morpheme]) -> dict[str, float]:
    """Each reason to doubt the reading, with its chance."""
    if any(USER_MARK in word.semantics for word in words):
        return {"given elsewhere": _CHANCES["given elsewhere"]}
    if affixes := [word for word in words if is_affix([word])]:  # Their word has a row of its own.
        return {"unsure": max(map(_uncertainty, affixes))}
    spelling, reading = headword(words)
    is_name = words[0].subpos in NAME_TAGS
    is_certain = _listed_readings(spelling, names=is_name) == {reading}
    holds = {
        "unknown word": not all(word.known and is_kana(word.reading) for word in words),
        "name": is_name,
        "unlisted compound": len(words) > 1 and words[0].subpos != "数詞",
    }
    unsure = max(map(_uncertainty, words)) * (_SHARE_IF_ONE_READING if is_certain else 1)
    return {"unsure": unsure} | {reason: _CHANCES[reason] for reason in holds if holds[reason] and not is_certain}


def _uncertainty(word: Morpheme) -> float:
    """Doubt between analyses that read alike, such as two parts of speech, is nothing to an editor."""
    return max(1 - sum(each.confidence for each in (word, *word.alternatives) if each.reading == word.reading), 0)


@lru_cache(maxsize=65536)
def _listed_readings(spelling: str, *, names: bool) -> set[str]:
    listed = (word for word in listed_words(spelling) if names or "固有名詞" not in word.part_of_speech())
    return {to_hiragana(word.reading_form()) for word in listed}
