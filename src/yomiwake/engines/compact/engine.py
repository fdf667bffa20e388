"""The compact model as an engine."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, pairwise

import numpy as np

from yomiwake.arrays import Floats, Ints
from yomiwake.engines.compact.decoder import LatticeDecoder
from yomiwake.engines.compact.entry_features import ENTRY_FEATURES, OPEN_SHAPES
from yomiwake.engines.compact.hashing import HashIndex
from yomiwake.engines.compact.knowledge import FILES, Knowledge
from yomiwake.engines.compact.labeller import Labeller
from yomiwake.engines.compact.lattice import Lattice
from yomiwake.engines.compact.network import Network, OnnxNetwork, Step
from yomiwake.engines.compact.text_features import text_features
from yomiwake.morpheme import Morpheme
from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.search import search
from yomiwake.runtime.session import Device
from yomiwake.text.pieces import Piece

_BATCH_CHARACTERS = 1800
_MOST_THREADS = 4
_LEAST_ALTERNATIVE = np.log(1e-4)


def load(bundle: Bundle, *, device: Device = "auto", threads: int | None = None) -> "CompactEngine":
    knowledge = Knowledge.load(*map(bundle.file, FILES))
    return CompactEngine(knowledge, OnnxNetwork(bundle, device), beam=bundle.settings["beam"], threads=threads)


class CompactEngine:
    max_length = 1000

    def __init__(self, knowledge: Knowledge, network: Network, *, beam: int = 1, threads: int | None = None) -> None:
        self.device = network.device
        self._network, self._beam = network, beam
        self._threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)
        self._lexicon, self._labeller = knowledge.lexicon, Labeller(knowledge)
        self._text_ids, self._entry_ids = HashIndex(knowledge.text_vocabulary), HashIndex(knowledge.entry_vocabulary)
        tag_ids = self._entry_ids(self._labeller.open_tags.features)
        self._tags_and_no_word = network.embed(np.concatenate([tag_ids, np.zeros((1, ENTRY_FEATURES), np.int32)]))

    def decode(
        self, pieces: Sequence[Piece], *, beam: int | None = None, alternatives: int = 0
    ) -> list[list[Morpheme]]:
        decode = partial(self._decode_batch, beam=beam or self._beam, alternatives=alternatives)
        # A batch takes as many steps as its longest piece has words, so pieces of like length go together.
        order = sorted(range(len(pieces)), key=lambda index: -len(pieces[index].text))
        batches = list(_batches([pieces[index] for index in order]))
        if len(batches) < 2 or self._threads == 1:
            decoded = list(map(decode, batches))
        else:
            with ThreadPoolExecutor(self._threads) as pool:
                decoded = list(pool.map(decode, batches))
        words = dict(zip(order, chain.from_iterable(decoded), strict=True))
        return [words[index] for index in range(len(pieces))]

    def _decode_batch(self, pieces: Sequence[Piece], *, beam: int, alternatives: int) -> list[list[Morpheme]]:
        lattice = Lattice(pieces, self._lexicon)
        text = self._text_ids(text_features(lattice, self._lexicon))
        entries = self._network.embed(self._entry_ids(self._lexicon.model_features(lattice.described)))
        step = self._network.encode(text, lattice.batch.offsets, np.concatenate([entries, self._tags_and_no_word]))
        decoder = LatticeDecoder(lattice, step)
        paths = search(decoder, len(pieces), beam=beam)
        histories = decoder.histories(paths.nodes)
        words = self._morphemes(lattice, step, paths.tokens, histories, paths.scores)
        if alternatives:
            rows, tokens, scores = decoder.score(lattice.starts[paths.tokens], histories)
            rivals = (lattice.ends[tokens] == lattice.ends[paths.tokens][rows]) & (scores > _LEAST_ALTERNATIVE)
            rows = rows[rivals]
            others = self._morphemes(lattice, step, tokens[rivals], histories[rows], scores[rivals])
            bounds = pairwise(rows.searchsorted(np.arange(len(words) + 1)).tolist())
            words = [_ranked(word, others[a:b], alternatives) for word, (a, b) in zip(words, bounds, strict=True)]
        return [words[first:last] for first, last in pairwise(paths.offsets.tolist())]

    def _morphemes(self, lattice: Lattice, step: Step, tokens: Ints, histories: Ints, scores: Floats) -> list[Morpheme]:
        if not len(tokens):
            return []
        entries, tag_scores = self._labeller.label(lattice, step, tokens, histories)
        starts, offsets = lattice.starts[tokens], lattice.batch.offsets
        origins = offsets[offsets.searchsorted(starts, side="right") - 1]
        *labels, semantics = zip(*entries, strict=True)
        columns = (
            (starts - origins).tolist(),
            (lattice.ends[tokens] - origins).tolist(),
            semantics,
            np.exp(scores + tag_scores, dtype=np.float64).round(3).tolist(),
            (lattice.entries[lattice.kinds[tokens]] >= OPEN_SHAPES).tolist(),
            [()] * len(tokens),
        )
        return list(map(partial(tuple.__new__, Morpheme), zip(*labels, *columns, strict=True)))


def _ranked(word: Morpheme, others: list[Morpheme], count: int) -> Morpheme:
    """The word with its best rivals. Two candidates can come to the same labels, and are listed once."""
    distinct = {word[:8]: word}
    for other in sorted(others, key=lambda other: -other.confidence):
        distinct.setdefault(other[:8], other)
    return word._replace(alternatives=tuple(distinct.values())[1 : count + 1])


def _batches(pieces: Sequence[Piece]) -> Iterator[Sequence[Piece]]:
    first = size = 0
    for index, piece in enumerate(pieces, 1):
        size += len(piece.text)
        if size >= _BATCH_CHARACTERS or index == len(pieces):
            yield pieces[first:index]
            first, size = index, 0
