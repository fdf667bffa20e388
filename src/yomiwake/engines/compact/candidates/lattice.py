"""The candidates of a batch, by the position at which they start."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.analysers.aligned_reading import AlignedReading, Readings, Verdict
from yomiwake.engines.compact.analysers.parse import Parse
from yomiwake.engines.compact.analysers.parses import Parses
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.guess import Guess, guess_words
from yomiwake.engines.compact.candidates.lexicon import Lexicon, Matches
from yomiwake.engines.compact.candidates.profiles import OPEN_SHAPES, READING, READING_LENGTH, WORD
from yomiwake.engines.compact.candidates.respelled import Respelled
from yomiwake.engines.compact.candidates.rules import Rule
from yomiwake.engines.compact.candidates.spans import open_spans
from yomiwake.engines.compact.hashing import Hashes
from yomiwake.spellings.swaps import Style
from yomiwake.support.arrays import Bools, Ints, joint, offsets_of

NO_LENDER, SUDACHI, HAQUMEI, PHRASEBOOK = range(4)
"""Where a candidate's reading comes from: its own entry, one of the analysers, or the phrasebook."""
_MOST_TO_SORT = 4096


class Candidates(NamedTuple):
    """Candidate ``i`` covers ``starts[i]:ends[i]``."""

    starts: Ints
    ends: Ints
    slots: Ints
    """Where its entry stands among the lattice's ``entries``."""
    sounds: Hashes
    reading_lengths: Ints
    """With ``sounds``, its reading. The length is 0 for an open span that nothing lends one to."""
    lenders: Ints
    is_copy: Bools
    """Whether it is another candidate over again, but for the reading that it borrows."""
    styles: Ints
    """The ``Style`` in which the text spells its entry."""

    def select(self, which: Ints) -> "Candidates":
        return Candidates(*[column[which] for column in self.columns])

    @property
    def columns(self) -> tuple[np.ndarray, ...]:
        return self

    def readings(self, which: Ints) -> Readings:
        return Readings(self.starts[which], self.ends[which], self.sounds[which], self.reading_lengths[which])


class Lattice:
    def __init__(self, batch: Batch, lexicon: Lexicon) -> None:
        self.batch, self.lexicon, self.parses = batch, lexicon, Parses(batch, lexicon.phrasebook)
        starts, ends, entries, styles = self._with_respelled(self._matches())
        self.entries, slots = _distinct(entries, len(lexicon))
        """The numbers of the entries that occur, each once, in ascending order. An index into these is a *slot*."""
        self.profiles = lexicon.profiles(self.entries)
        self.is_open = self.entries < OPEN_SHAPES
        self.times_seen = lexicon.counts(self.profiles[:, WORD]) * ~self.is_open
        """How often training saw the entry in each slot."""

        sounds, lengths = self.profiles[:, READING][slots], self.profiles[:, READING_LENGTH].astype(np.int64)[slots]
        lenders, is_copy = np.full(len(slots), NO_LENDER), np.zeros(len(slots), np.bool_)
        candidates = Candidates(starts, ends, slots, sounds, lengths, lenders, is_copy, styles)
        self.readings = {SUDACHI: AlignedReading(batch, self.parses.sudachi)}
        """By lender."""
        if Rule.HAQUMEI_READINGS in lexicon.rules:
            self.readings[HAQUMEI] = AlignedReading(batch, self.parses.haqumei)
        if Rule.PHRASEBOOK_READINGS in lexicon.rules:
            self.readings[PHRASEBOOK] = AlignedReading(batch, self.parses.phrases)
        listed = candidates.readings(self.comparable(candidates))
        for reading in self.readings.values():
            reading.divide_by(listed)
        for lender in self.readings:
            candidates = self._borrow(candidates, lender)

        narrow_starts = candidates.starts.astype(np.min_scalar_type(len(batch)))  # These sort in linear time.
        self.candidates = candidates.select(narrow_starts.argsort(kind="stable"))
        self.first = offsets_of(np.bincount(candidates.starts, minlength=len(batch)))
        """The candidates that start at position ``p`` are ``first[p]:first[p + 1]``."""

    @cached_property
    def guess(self) -> Guess:
        """A candidate is plausible if it is an entry in its own spelling that ends where a word of Sudachi's does."""
        starts, ends, slots = self.candidates.starts, self.candidates.ends, self.candidates.slots
        is_bound = self.parses.sudachi.is_bound | self.batch.is_spaced
        is_plausible = is_bound[ends] & ~self.is_open[slots] & ~self.candidates.is_copy
        is_plausible &= self.candidates.styles == Style.USUAL
        return guess_words(self.first, ends, ends - starts, is_plausible, self.times_seen[slots])

    def comparable(self, candidates: Candidates) -> Ints:
        """The candidates that have a reading, and whose surface does not spell it.

        The analysers know little of old and casual spellings, so no such candidate is held against their readings.
        """
        spell_otherwise = self.batch.read_otherwise.any(candidates.starts, candidates.ends)
        return (spell_otherwise & (candidates.reading_lengths > 0) & (candidates.styles == Style.USUAL)).nonzero()[0]

    def lent_reading(self, candidate: int) -> str | None:
        starts, ends, lenders = self.candidates.starts, self.candidates.ends, self.candidates.lenders
        lender = self.readings.get(lenders[candidate])
        return lender.lend(starts[candidate], ends[candidate]) if lender else None

    def _matches(self) -> Matches:
        batch, parses = self.batch, self.parses
        words_of: list[Parse] = [parses.sudachi]
        if Rule.HAQUMEI_READINGS in self.lexicon.rules:
            words_of.append(parses.haqumei)
        drawn_by = [parses.mecab, parses.sudachi] if Rule.OPEN_SPANS in self.lexicon.rules else [parses.sudachi]
        spans = open_spans(batch, drawn_by=drawn_by, words_of=words_of)
        starts, ends, entries = map(np.concatenate, zip(*self.lexicon.match(batch), spans, strict=True))
        if batch.may_end.all():
            return Matches(starts, ends, entries)
        allowed = batch.may_end[starts] & batch.may_end[ends]
        return Matches(starts[allowed], ends[allowed], entries[allowed])

    def _with_respelled(self, matches: Matches) -> Respelled:
        usual = Respelled(*matches, np.full(len(matches.starts), Style.USUAL))
        others = self.lexicon.match_respelled(self.batch)
        return Respelled(*map(np.concatenate, zip(usual, *others, strict=True))) if others else usual

    def _borrow(self, candidates: Candidates, lender: int) -> Candidates:
        """Give the lender's reading to each span whose candidates lack it.

        An open span with kanji has no reading to lose, and takes Sudachi's. Any other candidate gets a copy.
        """
        reading, starts, ends = self.readings[lender], candidates.starts, candidates.ends
        compared = self.comparable(candidates)
        verdicts = reading.verdicts(candidates.readings(compared))
        spans = joint(starts[compared], (ends[compared], len(self.batch) + 1))
        differing = (verdicts == Verdict.DIFFERS) & ~candidates.is_copy[compared]
        unserved = compared[differing][~_among(spans[differing], spans[verdicts == Verdict.AGREES])]
        unread = ((candidates.reading_lengths == 0) & self.batch.read_otherwise.any(starts, ends)).nonzero()[0]
        if lender != SUDACHI:  # A span in letters has a copy with Sudachi's reading already.
            unread = unread[self.batch.kanji.any(starts[unread], ends[unread])]
        wanting = np.concatenate([unserved, unread])
        wanting = wanting[reading.can_lend(starts[wanting], ends[wanting])]

        borrowers = candidates.select(wanting)
        lent = reading.lend_all(borrowers.starts, borrowers.ends)
        is_copy = (borrowers.reading_lengths > 0) | ~self.batch.kanji.any(lent.starts, lent.ends)
        lenders = np.full(len(wanting), lender)
        borrowers = borrowers._replace(
            sounds=lent.sounds, reading_lengths=lent.lengths, lenders=lenders, is_copy=is_copy
        )
        for column, changed in zip(candidates.columns, borrowers.columns, strict=True):
            column[wanting[~is_copy]] = changed[~is_copy]
        copies = borrowers.select(is_copy.nonzero()[0])
        return Candidates(*(np.concatenate(pair) for pair in zip(candidates.columns, copies.columns, strict=True)))


def _among(values: Ints, others: Ints) -> Bools:
    """``np.isin``, which is slow to start."""
    others = np.append(np.sort(others), np.iinfo(np.int64).max)
    return others[others.searchsorted(values)] == values


def _distinct(values: Ints, bound: int) -> tuple[Ints, Ints]:
    """The distinct values in ascending order, and the index of each value among them. Many are not sorted."""
    if len(values) < _MOST_TO_SORT:
        return np.unique(values, return_inverse=True)
    present = np.zeros(bound, np.bool_)
    present[values] = True
    distinct, indices = present.nonzero()[0], np.empty(bound, np.int32)
    indices[distinct] = np.arange(len(distinct))
    return distinct, indices[values].astype(np.int64)
