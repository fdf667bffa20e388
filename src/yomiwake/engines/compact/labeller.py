"""Turns chosen candidates into entries, generating whatever the lexicon does not give."""

from functools import lru_cache

import numpy as np

from yomiwake.arrays import Floats, Ints
from yomiwake.engines.compact.decoder import log_softmax
from yomiwake.engines.compact.entry_features import OPEN_SHAPES
from yomiwake.engines.compact.evidence import BORROWED, READINGS, TAG_CHOICE
from yomiwake.engines.compact.knowledge import Knowledge
from yomiwake.engines.compact.lattice import Lattice
from yomiwake.engines.compact.network import Step
from yomiwake.engines.compact.open_words import OpenTags, generate_entry, reread, with_canonical
from yomiwake.engines.compact.speller import Speller
from yomiwake.lexicon.entry import Entry
from yomiwake.runtime.search import best_of_each
from yomiwake.text.kana import has_kanji


class Labeller:
    def __init__(self, knowledge: Knowledge) -> None:
        self.open_tags = OpenTags(knowledge.open_tags)
        self._lexicon, self._speller = knowledge.lexicon, Speller(knowledge.spelling)
        self._listed = lru_cache(maxsize=1 << 15)(self._read_entry)

    def label(self, lattice: Lattice, step: Step, tokens: Ints, histories: Ints) -> tuple[list[Entry], Floats]:
        """The entry for each candidate, and the log-probability of the tags generated for it (0 if listed)."""
        numbers = lattice.entries[lattice.kinds[tokens]]
        entries = list(map(self._listed, numbers.tolist()))
        scores = np.zeros(len(tokens), np.float32)
        is_open, borrows = numbers < OPEN_SHAPES, lattice.evidence[tokens] % READINGS == BORROWED
        unread = np.array([not entry.reading for entry in entries]) & ~is_open
        for index in np.flatnonzero(unread).tolist():
            entries[index] = self._with_reading(entries[index], lattice, tokens[index : index + 1])
        for index in np.flatnonzero(borrows & ~is_open & ~unread).tolist():
            reading = lattice.witnesses.lend(lattice.starts[tokens[index]], lattice.ends[tokens[index]])
            entries[index] = reread(entries[index], reading)
        if len(opened := np.flatnonzero(is_open)):
            generated, scores[opened] = self._generate(lattice, step, tokens[opened], histories[opened])
            for index, entry in zip(opened.tolist(), generated, strict=True):
                entries[index] = entry
        for index in lattice.witnesses.acronyms(lattice.starts[tokens], lattice.ends[tokens]).tolist():
            if entries[index].reading.isascii():
                reading = lattice.witnesses.lend(lattice.starts[tokens[index]], lattice.ends[tokens[index]])
                entries[index] = entries[index]._replace(reading=reading)
        return entries, scores

    def _read_entry(self, number: int) -> Entry:
        if number < OPEN_SHAPES:
            return Entry("", "", "", None, "", None, None, None)  # Replaced by a generated entry.
        entry = self._lexicon[number]
        return entry._replace(reading="") if has_kanji(entry.reading) else with_canonical(entry)

    def _with_reading(self, entry: Entry, lattice: Lattice, token: Ints) -> Entry:
        """JumanDIC does not know the readings of the words that it acquired from text."""
        starts, ends = lattice.starts[token], lattice.ends[token]
        if lattice.witnesses.can_lend(starts, ends)[0]:
            return with_canonical(entry._replace(reading=lattice.witnesses.lend(starts[0], ends[0])))
        return with_canonical(entry._replace(reading=self._speller.read(entry.surface)))

    def _generate(self, lattice: Lattice, step: Step, tokens: Ints, histories: Ints) -> tuple[list[Entry], Floats]:
        starts, ends, witnesses = lattice.starts[tokens], lattice.ends[tokens], lattice.witnesses
        spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
        surfaces = [lattice.batch.text[start:end] for start, end in spans]

        allowed = [self.open_tags.allowed(surface) for surface in surfaces]
        rows, tags = np.arange(len(tokens)).repeat(list(map(len, allowed))), np.concatenate(allowed)
        kinds, evidence = len(lattice.entries) + tags, np.full(len(rows), TAG_CHOICE)
        scores = log_softmax(step(starts, histories, rows, ends[rows] - 1, kinds, evidence), rows)
        best = best_of_each(rows, scores)

        borrows = lattice.evidence[tokens] % READINGS == BORROWED
        borrows |= witnesses.has_kanji(starts, ends) & witnesses.can_lend(starts, ends)
        entries = []
        for span, surface, tag, borrow in zip(spans, surfaces, tags[best].tolist(), borrows.tolist(), strict=True):
            reading = witnesses.lend(*span) if borrow else self._speller.read(surface)
            entries.append(generate_entry(surface, reading, self.open_tags.tags[tag], self._lexicon.lookup(surface)))
        return entries, scores[best]
