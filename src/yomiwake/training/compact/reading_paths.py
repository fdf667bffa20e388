"""Finds the paths through a lattice that give a known pronunciation, where nothing is known of the words."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.candidates.lattice import NO_LENDER, Lattice
from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.engines.compact.features.evidence import SAME_SPAN, Evidence
from yomiwake.evaluation.pronunciation import sound_of
from yomiwake.lexicon.entry import Entry
from yomiwake.support.arrays import Ints
from yomiwake.text.kana import has_kanji
from yomiwake.training.compact.steps import Path, Steps
from yomiwake.training.compact.word_counts import is_bare_stem

LONGEST_TEXT = 200
"""The search is recursive."""

# The path that is followed is the cheapest: listed words where MeCab has them, as an annotator would most often choose.
_WORD_COST, _OPEN_COST, _UNLIKE_MECAB_COST = 1, 6, 3


class _Way(NamedTuple):
    """How to say the rest of a text."""

    cost: float
    token: int
    said: int
    """How much of the pronunciation is said after ``token``."""
    right: frozenset[int]
    """Every candidate from which the rest can be said."""


class ReadingPaths:
    def __init__(self, lexicon: Lexicon) -> None:
        """The lexicon must number its entries as those of the lattices do."""
        self._listed_reading = cache(lambda number: _reading_of(lexicon[number]))

    def find(self, pronunciations: Sequence[str], lattice: Lattice) -> list[list[_Way]]:
        """For each piece, the words of the cheapest path that reads it rightly, or none if no path does."""
        unlike_mecab = Evidence(lattice)["mecab_fit"] < SAME_SPAN
        costs = _WORD_COST + _OPEN_COST * lattice.is_open[lattice.candidates.slots] + _UNLIKE_MECAB_COST * unlike_mecab
        pieces = zip(pairwise(lattice.batch.offsets.tolist()), pronunciations, strict=True)
        return [self._cheapest(lattice, costs, start, end, sound_of(said)) for (start, end), said in pieces]

    def steps(self, pronunciations: Sequence[str], lattice: Lattice, evidence: Ints) -> Steps:
        """A step for each word of those paths whose reading could go wrong."""
        candidates, ways = lattice.candidates, [way for path in self.find(pronunciations, lattice) for way in path]
        followed = np.array([way.token for way in ways], np.int64)
        cursors = candidates.starts[followed]
        choices = [range(lattice.first[cursor], lattice.first[cursor + 1]) for cursor in cursors]
        rows = np.arange(len(ways)).repeat(list(map(len, choices)))
        tokens = np.array([token for each in choices for token in each], np.int64)
        right = np.array(
            [token in way.right for way, each in zip(ways, choices, strict=True) for token in each], np.bool_
        )
        path = Path(cursors, candidates.slots[followed], rows, tokens, right, misread=~right)
        with_kanji = lattice.batch.kanji.any(cursors, candidates.ends[followed])
        return path.steps(lattice, evidence, taught=with_kanji, is_marked=np.zeros_like(with_kanji))

    def _cheapest(self, lattice: Lattice, costs: Ints, start: int, end: int, sound: str) -> list[_Way]:
        @cache
        def way_from(cursor: int, said: int) -> _Way | None:
            if cursor == end:
                return _Way(0, 0, said, frozenset()) if said == len(sound) else None
            ways = []
            for token in range(lattice.first[cursor], lattice.first[cursor + 1]):
                more = _sound_after(sound[said - 1 : said], self._reading(lattice, token))
                if more is None or not sound.startswith(more, said) or lattice.candidates.styles[token]:
                    continue
                if rest := way_from(int(lattice.candidates.ends[token]), said + len(more)):
                    ways.append((rest.cost + costs[token], token, said + len(more)))
            return _Way(*min(ways), frozenset(token for _, token, _ in ways)) if ways else None

        found, said = [], 0
        while start < end and (way := way_from(start, said)):
            found.append(way)
            start, said = int(lattice.candidates.ends[way.token]), way.said
        way_from.cache_clear()
        return found

    def _reading(self, lattice: Lattice, token: int) -> str:
        """An open span that borrows none is read as it is written."""
        candidates = lattice.candidates
        if candidates.lenders[token] != NO_LENDER:
            return lattice.lent_reading(token) or ""
        if lattice.is_open[slot := candidates.slots[token]]:
            return lattice.batch.text[candidates.starts[token] : candidates.ends[token]]
        return self._listed_reading(int(lattice.entries[slot]))


def _reading_of(entry: Entry) -> str:
    """A bare stem is left in kanji, and so is on no path."""
    return entry.surface if is_bare_stem(entry) else entry.reading


@lru_cache(maxsize=1 << 18)
def _sound_after(last_sound: str, reading: str) -> str | None:
    """What a reading adds to the pronunciation, where a long vowel may begin in the word before."""
    return None if has_kanji(reading) else sound_of(last_sound + reading)[len(last_sound) :]
