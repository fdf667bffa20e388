"""Finds every word that a sentence may hold, and describes the words and the characters to the network."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log1p
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yomiwake.engines.compact.hashing import Hashes
from yomiwake.senses.contexts import context_hashes, word_hashes
from yomiwake.senses.lexicon import LONGEST_WORD, Entry, Lexicon, Source
from yomiwake.text.kana import has_kanji, is_kana

Array = NDArray[Any]
MEASURES = len(Source) + 6
GIVEN_PLACES = ("inside a token", "starts a token")
"""The features that tell the network where given tokens start."""
_REMEMBERED_FORMS = 1 << 17


@dataclass(frozen=True, eq=False)
class Choices:
    """What one form can be. Each array has a row for each entry."""

    entries: list[Entry]
    features: Array
    measures: Array
    hashes: Hashes


_NOTHING = Choices(
    [], np.zeros((1, 5), dtype=np.int64), np.zeros((1, MEASURES), dtype=np.float32), word_hashes([("", "")])
)
"""A first row for every batch, since a text may hold no known word at all."""


class Span(NamedTuple):
    start: int
    end: int
    choices: Choices


class Lattice(NamedTuple):
    text: str
    spans: list[Span]
    """Every stretch of the text that can be a word. The network reads them beside the characters, and scores them."""
    lexicon: Lexicon
    """Where the words come from. In training, those of one batch come from several."""
    given_starts: frozenset[int] = frozenset()
    """Where the tokens start, if the text came divided."""


class Lattices:
    """Builds lattices from a lexicon. ``features`` names the rows of the network's embeddings, from row 1."""

    def __init__(self, lexicon: Lexicon, features: Sequence[str]) -> None:
        self._lexicon = lexicon
        self._ids = {name: row for row, name in enumerate(features, start=1)}
        self._look_up = lru_cache(_REMEMBERED_FORMS)(self._step)
        self._remembered_choices = lru_cache(_REMEMBERED_FORMS)(self._choices)

    def of_text(self, text: str) -> Lattice:
        spans = []
        for start in range(len(text)):
            for end in range(start + 1, min(start + LONGEST_WORD, len(text)) + 1):
                choices, may_continue = self._look_up(text[start:end])
                if choices:
                    spans.append(Span(start, end, choices))
                if not may_continue:
                    break
        return Lattice(text, spans, self._lexicon)

    def of_tokens(self, text: str, places: Sequence[tuple[int, int]], lemmas: Sequence[str] | None = None) -> Lattice:
        spans = [
            Span(start, end, choices)
            for at, (start, end) in enumerate(places)
            if (choices := self._remembered_choices(text[start:end], lemmas[at] if lemmas else None))
        ]
        return Lattice(text, spans, self._lexicon, frozenset(start for start, _ in places))

    def inputs(self, lattices: Sequence[Lattice]) -> dict[str, Array]:
        """The network's inputs for texts of one length. Without padding, no answer depends on its batch.

        A span is the places of its first and last characters in the whole batch, and the row of its first entry.
        A candidate is the row of a span and that of one of its entries, in their order.
        """
        length = len(lattices[0].text)
        first_rows, rows = {_NOTHING: 0}, 1
        cells: list[int] = []
        for number, lattice in enumerate(lattices):
            offset = number * length
            for start, end, choices in lattice.spans:
                if choices not in first_rows:
                    first_rows[choices] = rows
                    rows += len(choices.entries)
                cells += offset + start, offset + end - 1, first_rows[choices], len(choices.entries)
        spans = np.array(cells, dtype=np.int64).reshape(-1, 4)
        sizes = spans[:, 3]
        span_rows = np.repeat(np.arange(len(spans)), sizes)
        entry_rows = np.arange(len(span_rows)) + (spans[:, 2] - (sizes.cumsum() - sizes))[span_rows]
        names = (name for each in lattices for name in character_features(each.text, each.given_starts))
        characters = [self._ids.get(name, 0) for name in names]
        words = np.concatenate([choices.hashes for choices in first_rows])[entry_rows]
        return {
            "characters": np.array(characters, dtype=np.int64).reshape(len(lattices), length, -1),
            "features": np.concatenate([choices.features for choices in first_rows]),
            "measures": np.concatenate([choices.measures for choices in first_rows]),
            "spans": spans[:, :3].copy(),
            "candidates": np.stack([span_rows, entry_rows], axis=1),
            "contexts": _context_evidence(lattices, spans[span_rows, 0], spans[span_rows, 1] + 1, words),
        }

    def _step(self, form: str) -> tuple[Choices | None, bool]:
        return self._choices(form), self._lexicon.may_continue(form)

    def _choices(self, form: str, lemma: str | None = None) -> Choices | None:
        if not (entries := self._lexicon.entries(form, lemma)):
            return None
        features = [[self._ids.get(name, 0) for name in entry_features(form, entry)] for entry in entries]
        form_seen = sum(entry.seen for entry in entries)
        measures = [_measures(form, form_seen, entry) for entry in entries]
        hashes = word_hashes((form, entry.meaning.label) for entry in entries)
        return Choices(entries, np.array(features, dtype=np.int64), np.array(measures, dtype=np.float32), hashes)


def character_features(text: str, given_starts: Collection[int] = ()) -> Iterator[str]:
    for at, character in enumerate(text):
        yield character
        yield GIVEN_PLACES[at in given_starts] if given_starts else _script(character)
        yield f"pair {text[at : at + 2]}"


def entry_features(form: str, entry: Entry) -> tuple[str, ...]:
    label, pos = entry.meaning.label, entry.meaning.pos
    ending = form[-1:] if is_kana(form[-1:]) else ""  # It tells the inflection: 思は and 言は both take ず.
    return f"form {form}", f"label {label}", f"entry {form} {label} {pos}", f"pos {pos}", f"ending {pos[:3]} {ending}"


def equal_lengths(texts: Sequence[str], characters: int) -> Iterator[list[int]]:
    """The places of texts of one length, about ``characters`` at a time. Empty texts are left out."""
    by_length = defaultdict(list)
    for place, text in enumerate(texts):
        if text:
            by_length[len(text)].append(place)
    for length, places in by_length.items():
        count = min(-(-length * len(places) // characters), len(places))
        yield from (places[first::count] for first in range(count))


def _context_evidence(lattices: Sequence[Lattice], starts: Array, ends: Array, words: Hashes) -> Array:
    """Shape (candidates, CONTEXTS): how often training had each in each of its contexts, on the scale of a measure."""
    hashes = context_hashes([each.text for each in lattices], starts, ends, words)
    counts, owners = np.zeros(hashes.shape, np.float32), starts // len(lattices[0].text)
    for lexicon in {each.lexicon for each in lattices}:
        is_own = np.array([each.lexicon is lexicon for each in lattices])[owners]
        counts[is_own] = lexicon.times_seen(hashes[is_own])
    return np.log1p(counts) / 4


def _measures(form: str, form_seen: int, entry: Entry) -> list[float]:
    """The evidence for an entry, each number roughly between 0 and 2."""
    counts = [log1p(count) / 4 for count in (entry.seen, form_seen, entry.meaning.seen)]
    sources = [entry.source == source for source in Source]
    return [*sources, *counts, entry.seen / (form_seen + 1), len(form) / 4, has_kanji(form)]


@lru_cache(maxsize=1 << 14)
def _script(character: str) -> str:
    if has_kanji(character):
        return "script kanji"
    return "script kana" if is_kana(character) else "script letter" if character.isalnum() else "script sign"
