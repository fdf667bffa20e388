"""The compact model as an engine: candidates, then features, then decoding."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, pairwise, repeat
from typing import Any

import numpy as np

from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.candidates.lexicon import Counts
from yomiwake.engines.compact.decoding.decoder import LatticeDecoder, PoolingDecoder
from yomiwake.engines.compact.decoding.drafts import search_from_draft
from yomiwake.engines.compact.decoding.embeddings import Embeddings
from yomiwake.engines.compact.decoding.labeller import Labeller
from yomiwake.engines.compact.decoding.network import Network, OnnxNetwork, Scorer
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.features.evidence import evidence_of_tags
from yomiwake.engines.compact.features.inputs import describe_entries, describe_lattice, describe_tags_and_no_word
from yomiwake.engines.compact.hashing import Hashes
from yomiwake.engines.compact.learned_tables import FILES, LearnedTables, Lookup
from yomiwake.engines.compact.probes import check_editions
from yomiwake.morpheme import Morpheme
from yomiwake.runtime.batching import batches
from yomiwake.runtime.bundle import Bundle
from yomiwake.runtime.session import Device
from yomiwake.support.arrays import Floats, Ints
from yomiwake.text.pieces import Piece
from yomiwake.text.spaces import with_spaces
from yomiwake.workers.resources import usable_cores

_BATCH_CHARACTERS = 4100
_DEFAULT_THREADS = 2
"""More would only wait for the interpreter's lock. Further cores need further processes."""
_LEAST_ALTERNATIVE = np.log(1e-4)
_LABELS = slice(Morpheme._fields.index("start"))
"""The fields of a morpheme that say which word it is."""


def load(bundle: Bundle, *, device: Device = "auto", threads: int | None = None) -> "CompactEngine":
    """``auto`` is the CPU: most of the work is outside the network, and no GPU has been measured to be faster."""
    device = "cpu" if device == "auto" else device
    design, tables = Design.of(bundle), LearnedTables.load(*map(bundle.file, FILES))
    engine = CompactEngine(design, tables, OnnxNetwork(bundle, device), **search_settings(bundle), threads=threads)
    check_editions(bundle, design, engine)
    return engine


def search_settings(bundle: Bundle) -> dict[str, Any]:
    return {"beam": bundle.settings["beam"], "pool_readings": bundle.settings.get("pool_readings", False)}


class CompactEngine:
    max_length = 1000

    def __init__(
        self,
        design: Design,
        tables: LearnedTables,
        network: Network,
        *,
        beam: int = 1,
        pool_readings: bool = False,
        threads: int | None = None,
    ) -> None:
        self.device = network.device
        self._design, self._network, self._beam = design, network, beam
        self._pool_readings = pool_readings
        self._threads = threads or min(usable_cores(), _DEFAULT_THREADS)
        self.lexicon, self._lookup = tables.lexicon(design), Lookup(design, tables)
        self._labeller = Labeller(tables, self.lexicon, evidence_of_tags(design.evidence))
        tags = describe_tags_and_no_word(design, tables.open_tags)
        self._tags_and_no_word = network.embed(self._lookup.entries(tags))
        embed = partial(_embed, design, self.lexicon.counts, self._lookup, network)
        self._embeddings = Embeddings(embed, len(self.lexicon), self._tags_and_no_word.shape[1])

    def decode(
        self, pieces: Sequence[Piece], *, beam: int | None = None, alternatives: int = 0
    ) -> list[list[Morpheme]]:
        decode = partial(self._decode_batch, beam=beam or self._beam, alternatives=alternatives)
        pieces = list(map(self._design.as_seen, pieces))
        # A beam takes as many steps as the longest piece has words, so pieces of like length go together.
        order = sorted(range(len(pieces)), key=lambda index: -len(pieces[index].text))
        groups = list(batches((pieces[index] for index in order), lambda piece: len(piece.text), _BATCH_CHARACTERS))
        if len(groups) < 2 or self._threads == 1:
            decoded = list(map(decode, groups))
        else:
            with ThreadPoolExecutor(self._threads) as pool:
                decoded = list(pool.map(decode, groups))
        words = dict(zip(order, chain.from_iterable(decoded), strict=True))
        return [with_spaces(words[index], piece) for index, piece in enumerate(pieces)]

    def read(self, lattice: Lattice) -> tuple[LatticeDecoder, Scorer]:
        """Compute the features and run the encoder. What is left is to search."""
        text, evidence = describe_lattice(self._design, lattice)
        embedded = np.concatenate([self._embeddings(lattice.entries, lattice.profiles), self._tags_and_no_word])
        offsets = lattice.batch.offsets
        scorer = self._network.encode(self._lookup.text(text, offsets), offsets, embedded)
        decoder = PoolingDecoder if self._pool_readings else LatticeDecoder
        return decoder(lattice, evidence, scorer), scorer

    def _decode_batch(self, pieces: Sequence[Piece], *, beam: int, alternatives: int) -> list[list[Morpheme]]:
        lattice = Lattice(Batch(pieces), self.lexicon)
        decoder, scorer = self.read(lattice)
        paths = search_from_draft(decoder) if beam == 1 else decoder.search(beam)
        histories = paths.histories
        words = self._morphemes(lattice, scorer, paths.tokens, histories, paths.scores)
        if alternatives:
            starts, ends = lattice.candidates.starts, lattice.candidates.ends
            rows, tokens, scores = decoder.score(starts[paths.tokens], histories)
            is_rival = (ends[tokens] == ends[paths.tokens][rows]) & (scores > _LEAST_ALTERNATIVE)
            rows = rows[is_rival]
            rivals = self._morphemes(lattice, scorer, tokens[is_rival], histories[rows], scores[is_rival])
            bounds = pairwise(rows.searchsorted(np.arange(len(words) + 1)).tolist())
            words = [
                _ranked(word, rivals[slice(*span)], alternatives) for word, span in zip(words, bounds, strict=True)
            ]
        return [words[first:last] for first, last in pairwise(paths.offsets.tolist())]

    def _morphemes(
        self, lattice: Lattice, scorer: Scorer, tokens: Ints, histories: Ints, scores: Floats
    ) -> list[Morpheme]:
        if not len(tokens):
            return []
        entries, tag_scores = self._labeller.label(lattice, scorer, tokens, histories)
        *labels, semantics = zip(*entries, strict=True)
        chosen = lattice.candidates.select(tokens)
        origins = lattice.batch.offsets[lattice.batch.piece_at(chosen.starts)]
        starts, ends = (chosen.starts - origins).tolist(), (chosen.ends - origins).tolist()
        confidences = np.exp(scores + tag_scores, dtype=np.float64).round(3).tolist()
        known, no_alternatives = (~lattice.is_open[chosen.slots]).tolist(), repeat(())
        fields = zip(*labels, starts, ends, semantics, confidences, known, no_alternatives, strict=False)
        return list(map(partial(tuple.__new__, Morpheme), fields))  # Several times quicker than calling the class.


def _embed(design: Design, counts: Counts, lookup: Lookup, network: Network, profiles: Hashes) -> Floats:
    return network.embed(lookup.entries(describe_entries(design, profiles, counts)))


def _ranked(word: Morpheme, rivals: list[Morpheme], count: int) -> Morpheme:
    """The word with its best rivals. Two candidates can come to the same labels, and are listed once."""
    distinct = {word[_LABELS]: word}
    for rival in sorted(rivals, key=lambda rival: -rival.confidence):
        distinct.setdefault(rival[_LABELS], rival)
    return word._replace(alternatives=tuple(distinct.values())[1 : count + 1])
