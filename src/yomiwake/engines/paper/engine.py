"""Analyses text with an exported model of the paper."""

import json
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from yomiwake.engines.paper import tagger, vocabulary
from yomiwake.engines.paper.alternatives import Rivals
from yomiwake.engines.paper.constraint import Constraint, ForcedSurfaces, ListedLines, Unforced
from yomiwake.engines.paper.decoder import LineDecoder
from yomiwake.engines.paper.drafts import Drafter
from yomiwake.engines.paper.lines import after_surface, from_tokens
from yomiwake.engines.paper.network import Batch, Network
from yomiwake.engines.paper.words import FILE as WORDS_FILE
from yomiwake.engines.paper.words import Words
from yomiwake.lexicon.entry import Entry
from yomiwake.morpheme import Morpheme
from yomiwake.runtime.batching import batches
from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.search import search
from yomiwake.runtime.session import Device
from yomiwake.text.pieces import Piece

_CACHE_BYTES = {"cpu": 256 << 20, "cuda": 4 << 30}
_MAX_ROWS = 192


class Output(NamedTuple):
    tokens: list[int]
    scores: list[float]
    """Each token's log-probability, among the tokens that were allowed in its place."""


class PaperEngine:
    """``forced=False`` is for the ablation: the model then writes freely, and may alter the surfaces."""

    def __init__(self, bundle: Bundle, *, device: Device = "auto", threads: int | None = None, forced: bool = True):
        self.max_length: int = bundle.settings["max_length"]
        self._beam, self._max_tokens = bundle.settings["beam"], bundle.settings["max_target_tokens"]
        self._margin = bundle.settings.get("beam_margin")
        self._listed_lines = bundle.settings.get("listed_lines", False)
        self._network = Network(bundle, device=device, threads=threads)
        self.device: str = self._network.device
        self.vocabulary = vocabulary.Vocabulary.load(bundle.file(vocabulary.FILE))
        trained = (Entry(*fields) for fields in json.loads(bundle.file(WORDS_FILE).read_bytes()))
        self._words = Words(trained, self.vocabulary)
        self._tag_weights = json.loads(bundle.file(tagger.FILE).read_bytes()) if tagger.FILE in bundle.checksums else {}
        self._forced = forced

    def decode(
        self, pieces: Sequence[Piece], *, beam: int | None = None, alternatives: int = 0
    ) -> list[list[Morpheme]]:
        outputs = self.generate(pieces, beam=beam)
        return [self._morphemes(piece, output, alternatives) for piece, output in zip(pieces, outputs, strict=True)]

    def constraint(self, piece: Piece) -> Constraint:
        if not self._forced:
            return Unforced(self._max_tokens, self.vocabulary)
        if self._listed_lines:
            return ListedLines(piece, self.vocabulary, self._words.continuations)
        return ForcedSurfaces(piece, self.vocabulary)

    def generate(self, pieces: Sequence[Piece], *, beam: int | None = None) -> list[Output]:
        beam = beam or self._beam
        most_slots = _CACHE_BYTES[self.device] // self._network.slot_bytes
        least_share = most_slots * beam // _MAX_ROWS
        shortest_first = sorted(set(pieces), key=lambda piece: (len(piece.text), piece))
        outputs: dict[Piece, Output] = {}
        for alike in batches(shortest_first, lambda piece: max(_slots(piece, beam), least_share), most_slots):
            outputs.update(zip(alike, self._search(alike, beam), strict=True))
        return [outputs[piece] for piece in pieces]

    def _search(self, pieces: Sequence[Piece], beam: int) -> list[Output]:
        sources = [self.vocabulary.source(piece.text) for piece in pieces]
        batch = Batch(self._network, sources, sum(_slots(piece, beam) for piece in pieces))
        drafters = [Drafter(piece.text, self.vocabulary, self._words) for piece in pieces]
        decoder = LineDecoder(batch, list(map(self.constraint, pieces)), drafters, beam)
        paths = search(decoder, len(pieces), beam=beam, margin=self._margin)
        tokens, scores = (
            paths.tokens.tolist(),
            np.minimum(paths.scores - decoder.allowed_masses(paths.nodes), 0).tolist(),
        )
        return [Output(tokens[start:stop], scores[start:stop]) for start, stop in pairwise(paths.offsets)]

    def _morphemes(self, piece: Piece, output: Output, alternatives: int) -> list[Morpheme]:
        rivals = None
        if alternatives and self._forced:
            rivals = Rivals(
                self._network, self.vocabulary, self._words, piece.text, self.constraint(piece), output.tokens
            )
        lines = list(from_tokens(output.tokens, self.vocabulary, piece.text if self._forced else None))
        if self._forced and self._listed_lines:
            lines = [(self._words.as_listed(line, after_surface(output.tokens[place])), place) for line, place in lines]
        chosen = tagger.choose_tags([self._words.undecided(line) for line, _ in lines], self._tag_weights)
        words: list[Morpheme] = []
        for (line, place), tags in zip(lines, chosen, strict=True):
            word = self._words.morpheme(line, words[-1].end if words else 0, math.exp(sum(output.scores[place])), tags)
            words.append(word._replace(alternatives=rivals.of(word, place, alternatives)) if rivals else word)
        return words


def _slots(piece: Piece, beam: int) -> int:
    """The cache that a piece should need: a character gives about six tokens, and hypotheses share half their past."""
    return (4 * len(piece.text) + 16) * (beam + 1)


def load(bundle: Bundle, *, device: Device = "auto", threads: int | None = None) -> PaperEngine:
    return PaperEngine(bundle, device=device, threads=threads)
