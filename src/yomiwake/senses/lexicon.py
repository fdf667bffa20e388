"""The words that a stretch of text can be: those seen in training, their other spellings, and SudachiDict's."""

import gzip
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import orjson

from yomiwake.engines.compact.hashing import Hashes, HashIndex
from yomiwake.senses.dictionary import listed_lexemes
from yomiwake.senses.spelling import sound_key
from yomiwake.support.arrays import Ints
from yomiwake.text.kana import has_kanji

LONGEST_WORD = 12
_LONGEST_LISTED = 5
"""How far the dictionary is asked about text that starts with a kanji and that no word of training continues."""
_SHORTEST_LISTED_IN_KANA = 3
_MOST_GUESSES = 4
"""From each source but training."""
_WELL_KNOWN = 300
"""A form seen this often has shown all that it can be."""


class Source(IntEnum):
    SEEN = 0
    RESPELLED = 1
    """A word of training, in a spelling or an inflection that training lacked."""
    LISTED = 2
    """A word of training, which the dictionary also spells like this."""
    NEW = 3
    """A lexeme that only the dictionary has."""


class Meaning(NamedTuple):
    """One label of one lemma, whatever its spelling."""

    lemma: str
    reading: str
    label: str
    pos: str
    seen: int
    """How often training had it."""


class Entry(NamedTuple):
    meaning: Meaning
    source: Source
    seen: int = 0
    """How often training had the meaning in this very form."""


@dataclass(frozen=True, eq=False)
class Lexicon:
    meanings: list[Meaning]
    """The commonest first. The other fields name them by their place here."""
    forms: dict[str, list[tuple[int, int]]]
    """Each form's meanings with their counts, the commonest first."""
    respellings: dict[str, list[int]]
    """The meanings that each ``sound_key`` may stand for."""
    labels_are_lexemes: bool
    """If so, the dictionary can label a word that training never saw."""
    contexts: list[int]
    context_counts: list[int]
    """The ``context_hashes`` of the words of training, and how often each occurred."""

    @classmethod
    def load(cls, path: Path) -> Self:
        stored = orjson.loads(gzip.decompress(path.read_bytes()))
        return cls(**stored | {"meanings": [Meaning(*each) for each in stored["meanings"]]})

    def save(self, path: Path) -> None:
        path.write_bytes(
            gzip.compress(
                orjson.dumps({field.name: getattr(self, field.name) for field in fields(self)}, default=list), mtime=0
            )
        )

    def entries(self, form: str, lemma: str | None = None) -> list[Entry]:
        """What a form can be, the likeliest first. Given its lemma, it can be every meaning of that and no other."""
        entries = [Entry(self.meanings[number], Source.SEEN, seen) for number, seen in self.forms.get(form, ())]
        if lemma is not None:
            seen = {entry.meaning: entry for entry in entries}
            return [seen.get(each) or Entry(each, Source.LISTED) for each in self._of_lemma.get(lemma, ())]
        if sum(entry.seen for entry in entries) < _WELL_KNOWN:
            for guesses in (self._respelled(form), self._listed(form)):
                known = {entry.meaning.label for entry in entries}
                entries += islice((each for each in guesses if each.meaning.label not in known), _MOST_GUESSES)
        return entries

    def times_seen(self, contexts: Hashes) -> Ints:
        index, counts = self._counted_contexts
        return counts[index(contexts)]

    def may_continue(self, form: str) -> bool:
        """Whether a longer word may start like this."""
        key = sound_key(form.rstrip("〳〴"))  # The first half of a repetition mark.
        return key in self._beginnings or (len(form) < _LONGEST_LISTED and has_kanji(form[0]))

    def _respelled(self, form: str) -> Iterator[Entry]:
        return (Entry(self.meanings[number], Source.RESPELLED) for number in self.respellings.get(sound_key(form), ()))

    def _listed(self, form: str) -> Iterator[Entry]:
        if len(form) < _SHORTEST_LISTED_IN_KANA and not has_kanji(form):
            return
        found: dict[str, Entry] = {}
        for lemma, reading, pos in listed_lexemes(form):
            known = [each for each in self._of_lemma.get(lemma, ()) if each.reading in (reading, "")]
            for meaning in known:
                found.setdefault(meaning.label, Entry(meaning, Source.LISTED))
            if self.labels_are_lexemes and not known:
                label = f"{lemma}/{reading}"
                found.setdefault(label, Entry(Meaning(lemma, reading, label, pos, 0), Source.NEW))
        yield from sorted(found.values(), key=lambda entry: -entry.meaning.seen)

    @cached_property
    def _counted_contexts(self) -> tuple[HashIndex, Ints]:
        return HashIndex(np.array(self.contexts, np.uint32)), np.array([0, *self.context_counts])

    @cached_property
    def _of_lemma(self) -> dict[str, list[Meaning]]:
        meanings = defaultdict(list)
        for meaning in self.meanings:
            meanings[meaning.lemma].append(meaning)
        return meanings

    @cached_property
    def _beginnings(self) -> set[str]:
        return {key[:end] for key in self.respellings for end in range(1, len(key))}
