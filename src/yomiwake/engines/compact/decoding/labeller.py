"""Turns chosen candidates into entries, generating whatever the lexicon does not give."""

from functools import lru_cache

import numpy as np

from yomiwake.engines.compact.analysers.sudachi import all_capitals
from yomiwake.engines.compact.candidates.lattice import NO_LENDER, SUDACHI, Lattice
from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.engines.compact.candidates.profiles import OPEN_SHAPES
from yomiwake.engines.compact.decoding.decoder import log_softmax
from yomiwake.engines.compact.decoding.network import Choices, Scorer
from yomiwake.engines.compact.decoding.open_words import OpenTags, generate_entry, reread, with_canonical
from yomiwake.engines.compact.decoding.speller import Speller
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.engines.compact.scripts import HIRAGANA, KANJI, KATAKANA, NUMERAL, of_scripts
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.sudachi_audit import audited_reading
from yomiwake.lexicon.sudachi_words import SOURCE_MARK
from yomiwake.runtime.search import best_of_each
from yomiwake.support.arrays import Floats, Ints, Tally
from yomiwake.text.kana import has_kanji

_JAPANESE = of_scripts(HIRAGANA, KATAKANA, KANJI, NUMERAL)
_TO_BE_GENERATED = Entry("", "", "", None, "", None, None, None)


class Labeller:
    def __init__(self, tables: LearnedTables, lexicon: Lexicon, evidence_of_tags: Ints) -> None:
        self._open_tags, self._speller = OpenTags(tables.open_tags), Speller(tables.kanji_readings)
        self._lexicon, self._evidence_of_tags = lexicon, evidence_of_tags
        self._listed = lru_cache(maxsize=1 << 15)(self._read_entry)

    def label(self, lattice: Lattice, scorer: Scorer, tokens: Ints, histories: Ints) -> tuple[list[Entry], Floats]:
        """The entry for each candidate, and the log-probability of the tags generated for it (0 if listed)."""
        slots = lattice.candidates.slots[tokens]
        entries = list(map(self._listed, lattice.entries[slots].tolist()))
        is_open, borrows = lattice.is_open[slots], lattice.candidates.lenders[tokens] != NO_LENDER
        unread = np.array([not entry.reading for entry in entries])
        for index in ((borrows | unread) & ~is_open).nonzero()[0].tolist():
            entries[index] = self._with_reading(entries[index], lattice, tokens[index])
        scores = np.zeros(len(tokens), np.float32)
        if len(opened := is_open.nonzero()[0]):
            generated, scores[opened] = self._generate(lattice, scorer, tokens[opened], histories[opened])
            for index, entry in zip(opened.tolist(), generated, strict=True):
                entries[index] = entry
        _read_acronyms(entries, lattice, tokens)
        return entries, scores

    def _read_entry(self, number: int) -> Entry:
        """JumanDIC does not know the readings of the words that it acquired from text. Those are left empty."""
        if number < OPEN_SHAPES:
            return _TO_BE_GENERATED
        entry = self._lexicon[number]
        if entry.semantics == SOURCE_MARK:
            entry = entry._replace(reading=audited_reading(entry.surface, entry.reading))
        return entry._replace(reading="") if has_kanji(entry.reading) else with_canonical(entry)

    def _with_reading(self, entry: Entry, lattice: Lattice, token: int) -> Entry:
        reading = lattice.lent_reading(token)
        if reading and entry.reading:
            return reread(entry, audited_reading(entry.surface, reading))
        starts, ends = lattice.candidates.starts[[token]], lattice.candidates.ends[[token]]
        if not reading and lattice.readings[SUDACHI].can_lend(starts, ends)[0]:
            reading = lattice.readings[SUDACHI].lend(starts[0], ends[0])
        reading = audited_reading(entry.surface, reading or self._speller.read(entry.surface))
        return with_canonical(entry._replace(reading=reading))

    def _generate(self, lattice: Lattice, scorer: Scorer, tokens: Ints, histories: Ints) -> tuple[list[Entry], Floats]:
        """One more step of the decoder chooses the tags of each open span."""
        starts, ends = lattice.candidates.starts[tokens], lattice.candidates.ends[tokens]
        surfaces = [lattice.batch.text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
        allowed = [self._open_tags.allowed(surface) for surface in surfaces]
        rows, tags = np.arange(len(tokens)).repeat(list(map(len, allowed))), np.concatenate(allowed)
        slots, evidence = len(lattice.entries) + tags, np.tile(self._evidence_of_tags, (len(rows), 1))
        scores = log_softmax(scorer(Choices(starts, histories, rows, ends[rows] - 1, slots, evidence)), rows)
        best = best_of_each(rows, scores)
        entries = []
        for token, surface, tag in zip(tokens.tolist(), surfaces, tags[best].tolist(), strict=True):
            reading = audited_reading(surface, lattice.lent_reading(token) or self._speller.read(surface))
            entries.append(generate_entry(surface, reading, self._open_tags.tags[tag], self._lexicon.lookup(surface)))
        return entries, scores[best]


def _read_acronyms(entries: list[Entry], lattice: Lattice, tokens: Ints) -> None:
    """Give Sudachi's reading to each word of several capitals, in pieces that have some Japanese.

    The corpora read such a word or leave it as written, at random, so the model cannot learn to read it.
    """
    batch, sudachi = lattice.batch, lattice.readings[SUDACHI]
    starts, ends = lattice.candidates.starts[tokens], lattice.candidates.ends[tokens]
    if not len(words := (all_capitals(batch.codes, starts, ends) & (ends - starts > 1)).nonzero()[0]):
        return
    has_japanese = Tally(_JAPANESE[batch.scripts]).any(batch.offsets[:-1], batch.offsets[1:])
    wanted = has_japanese[batch.piece_at(starts[words])] & sudachi.can_lend(starts[words], ends[words])
    for word in words[wanted].tolist():
        if entries[word].reading.isascii():
            entries[word] = entries[word]._replace(reading=sudachi.lend(starts[word], ends[word]))
