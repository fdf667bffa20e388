"""Encodes passages with what to choose: the parent model's own odds, among the choices that labels allow."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any

import numpy as np

from yomiwake.engines.compact.analysers.aligned_reading import Verdict
from yomiwake.engines.compact.candidates.lattice import NO_LENDER, Lattice
from yomiwake.engines.compact.candidates.profiles import WORD
from yomiwake.engines.compact.decoding.decoder import LatticeDecoder, log_softmax
from yomiwake.engines.compact.decoding.network import Scorer
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.engine import CompactEngine
from yomiwake.engines.compact.features.evidence import Evidence
from yomiwake.engines.compact.hashing import Hashes
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.runtime.batching import batches
from yomiwake.runtime.search import Options
from yomiwake.support.arrays import Bools, Floats, Ints
from yomiwake.text.pieces import Piece
from yomiwake.text.spaces import closed_up
from yomiwake.training.adapt.field import FIRST_RIVAL
from yomiwake.training.adapt.labels import profiles_of
from yomiwake.training.adapt.passages import Passage
from yomiwake.training.compact.encoder import SentenceEncoder
from yomiwake.training.compact.examples import Columns
from yomiwake.training.compact.steps import Path, Steps

_CHARACTERS_AT_ONCE = 5000
_FORBIDDEN = np.float32(-1000)
"""Added to a log-probability."""


class LessonEncoder(SentenceEncoder):
    """Beside the usual columns there are ``odds``, by choice. A step is marked if it is about a corrected word."""

    def __init__(
        self,
        design: Design,
        tables: LearnedTables,
        teachers: Sequence[CompactEngine],
        *,
        taught: Hashes,
        unseen: Hashes,
    ) -> None:
        """A teacher is the parent's network with the new lexicon. The first sees no rival, and each other sees one.

        ``taught`` are the hashes of the corrected words, and ``unseen`` those of them that the parent never saw.
        """
        super().__init__(design, teachers[0].lexicon, tables.open_tags, tables.spellings)
        self._teachers, self._taught, self._unseen = teachers, taught, unseen
        self._hashes_of = cache(lambda choice: profiles_of(choice)[:, WORD])

    def lessons(self, passages: Sequence[Passage]) -> Iterator[Columns]:
        for number, run in groupby(passages, lambda passage: max(0, passage.scores - FIRST_RIVAL + 1)):
            yield from self._lessons_of(self._teachers[number], list(run))

    def _lessons_of(self, teacher: CompactEngine, passages: Sequence[Passage]) -> Iterator[Columns]:
        for some in batches(passages, lambda passage: len(passage.text), _CHARACTERS_AT_ONCE):
            further: dict[str, Any] = {"versions": np.ones(len(some), np.int64)}
            pieces = [self._design.as_seen(Piece(each.text)) for each in some]
            find_steps = partial(self._steps, teacher, list(map(_moved_to, some, pieces)), further)
            yield self._encode(pieces, self._teachers[0].lexicon, find_steps) | further

    def _steps(
        self, teacher: CompactEngine, passages: Sequence[Passage], further: Columns, lattice: Lattice, evidence: Ints
    ) -> Steps:
        """It adds the ``odds`` to ``further``."""
        candidates = lattice.candidates
        words = lattice.profiles[candidates.slots, WORD] * (candidates.lenders == NO_LENDER)
        # The teacher would take an unseen word for a known one. The parent chose it only at Sudachi's word.
        allowed = ~np.isin(words, self._unseen) | (Evidence(lattice)["sudachi_reading"] == Verdict.AGREES)
        is_labelled = self._apply_labels(passages, lattice, words, allowed)

        decoder = _GuidedDecoder(lattice, evidence, teacher.read(lattice)[1], allowed)
        paths = decoder.search()
        cursors = candidates.starts[paths.tokens]
        rows, tokens, scores = decoder.score(cursors, paths.histories)

        is_taught = np.isin(words[tokens], self._taught)
        covers_the_word = candidates.ends[tokens] >= candidates.ends[paths.tokens][rows]
        is_contested = np.bincount(rows, is_taught & covers_the_word) > 0
        is_everyday = np.array([each.is_everyday for each in passages])[lattice.batch.piece_at(cursors)]
        is_known = ~is_contested | is_everyday | is_labelled[cursors]
        further["odds"] = np.exp(scores)[is_known[rows]]
        path = Path(cursors, candidates.slots[paths.tokens], rows, tokens, allowed[tokens], ~allowed[tokens])
        return path.steps(lattice, evidence, taught=is_known, is_marked=is_contested)

    def _apply_labels(self, passages: Sequence[Passage], lattice: Lattice, words: Hashes, allowed: Bools) -> Bools:
        """Forbid in ``allowed`` what goes against a label. Returns whether a label starts at each position."""
        ends, first = lattice.candidates.ends, lattice.first
        is_labelled = np.zeros(len(lattice.batch), np.bool_)
        for origin, passage in zip(lattice.batch.offsets.tolist(), passages, strict=False):
            for label in passage.labels:
                start = origin + label.start
                before, here = slice(first[origin], first[start]), slice(first[start], first[start + 1])
                if (right := np.isin(words[here], self._hashes_of(label.choice))).any():
                    allowed[before] &= ends[before] <= start
                    allowed[here], is_labelled[start] = right, True
        return is_labelled


def _moved_to(passage: Passage, piece: Piece) -> Passage:
    """The passage with the offsets that it has in the piece, which may have lost its spaces."""
    labels = (
        label._replace(start=closed_up(label.start, piece), end=closed_up(label.end, piece)) for label in passage.labels
    )
    return passage._replace(text=piece.text, labels=tuple(labels))


class _GuidedDecoder(LatticeDecoder):
    def __init__(self, lattice: Lattice, evidence: Ints, scorer: Scorer, allowed: Bools) -> None:
        super().__init__(lattice, evidence, scorer)
        self._penalties: Floats = _FORBIDDEN * ~allowed

    def score(self, cursors: Ints, history: Ints) -> Options:
        rows, tokens, scores = super().score(cursors, history)
        return Options(rows, tokens, log_softmax(scores + self._penalties[tokens], rows))
