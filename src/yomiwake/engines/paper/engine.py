"""Analyses text with an exported model of the paper."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from yomiwake.engines.paper import vocabulary
from yomiwake.engines.paper.alternatives import Rivals
from yomiwake.engines.paper.constraint import Constraint, ForcedSurfaces, Unforced
from yomiwake.engines.paper.decoder import LineDecoder
from yomiwake.engines.paper.lines import from_tokens
from yomiwake.engines.paper.network import Batch, Network
from yomiwake.engines.paper.words import FILE as WORDS_FILE
from yomiwake.engines.paper.words import Words
from yomiwake.errors import BundleError
from yomiwake.morpheme import Morpheme
from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.search import search
from yomiwake.runtime.session import Device
from yomiwake.text.pieces import Piece

_CACHE_BYTES = {"cpu": 256 << 20, "cuda": 4 << 30}
_MAX_ROWS = 192


class Output(NamedTuple):
    tokens: list[int]
    scores: list[float]
    """Each token's log-probability."""


class PaperEngine:
    """``forced=False`` is for the ablation: the model then writes freely, and may alter the surfaces."""

    def __init__(self, bundle: Bundle, *, device: Device = "auto", threads: int | None = None, forced: bool = True):
        try:
            self.max_length: int = bundle.settings["max_length"]
            self._beam, self._max_tokens = bundle.settings["beam"], bundle.settings["max_target_tokens"]
            self._network = Network(bundle, device=device, threads=threads)
        except KeyError as error:
            raise BundleError(f"the bundle in {bundle.folder} is damaged: its settings lack {error}") from error
        self.device: str = self._network.device
        self.vocabulary = vocabulary.Vocabulary.load(bundle.file(vocabulary.FILE))
        self._words = Words(bundle.file(WORDS_FILE), self.vocabulary)
        self._forced = forced

    def decode(
        self, pieces: Sequence[Piece], *, beam: int | None = None, alternatives: int = 0
    ) -> list[list[Morpheme]]:
        outputs = self.generate(pieces, beam=beam)
        return [self._morphemes(piece, output, alternatives) for piece, output in zip(pieces, outputs, strict=True)]

    def constraint(self, piece: Piece) -> Constraint:
        return ForcedSurfaces(piece, self.vocabulary) if self._forced else Unforced(self._max_tokens)

    def generate(self, pieces: Sequence[Piece], *, beam: int | None = None) -> list[Output]:
        beam, outputs = beam or self._beam, {}
        for indices, slots in self._batches(pieces, beam):
            texts = [pieces[index].text for index in indices]
            batch = Batch(self._network, [self.vocabulary.source(text) for text in texts], slots)
            constraints = [self.constraint(pieces[index]) for index in indices]
            paths = search(LineDecoder(batch, texts, constraints, self._words.guess, beam), len(texts), beam=beam)
            for index, (start, stop) in zip(indices, pairwise(paths.offsets), strict=True):
                outputs[index] = Output(paths.tokens[start:stop].tolist(), paths.scores[start:stop].tolist())
        return [outputs[index] for index in range(len(pieces))]

    def _batches(self, pieces: Sequence[Piece], beam: int) -> Iterator[tuple[list[int], int]]:
        """Pieces of like length, with the slots that their cache is expected to need."""
        most = _CACHE_BYTES[self.device] // self._network.slot_bytes
        indices: list[int] = []
        slots = 0
        for index in sorted(range(len(pieces)), key=lambda index: len(pieces[index].text)):
            # A character gives about six tokens, and hypotheses share about half of their past.
            needed = (4 * len(pieces[index].text) + 16) * (beam + 1)
            if indices and (slots + needed > most or len(indices) * beam >= _MAX_ROWS):
                yield indices, slots
                indices, slots = [], 0
            indices.append(index)
            slots += needed
        if indices:
            yield indices, slots

    def _morphemes(self, piece: Piece, output: Output, alternatives: int) -> list[Morpheme]:
        rivals = None
        if alternatives and self._forced:
            rivals = Rivals(
                self._network, self.vocabulary, self._words, piece.text, self.constraint(piece), output.tokens
            )
        words: list[Morpheme] = []
        for line, place in from_tokens(output.tokens, self.vocabulary, piece.text if self._forced else None):
            word = self._words.morpheme(line, words[-1].end if words else 0, math.exp(sum(output.scores[place])))
            words.append(word._replace(alternatives=rivals.of(word, place, alternatives)) if rivals else word)
        return words


def load(bundle: Bundle, *, device: Device = "auto", threads: int | None = None) -> PaperEngine:
    return PaperEngine(bundle, device=device, threads=threads)
