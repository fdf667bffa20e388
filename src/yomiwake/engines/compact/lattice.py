"""Every word that may start at each position of a batch. Only these can be generated, which forces the surfaces."""

from collections.abc import Sequence

import numpy as np

from yomiwake.arrays import Ints, offsets_of
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.entry_features import OPEN_SHAPES
from yomiwake.engines.compact.evidence import AGREES, BORROWED, DIFFERS, READINGS, Evidence
from yomiwake.engines.compact.lexicon import Lexicon
from yomiwake.engines.compact.spans import open_spans
from yomiwake.text.pieces import Piece


class Lattice:
    """Candidate ``i`` covers ``starts[i]:ends[i]`` and is the lexicon's entry ``entries[kinds[i]]``.

    Those that start at position ``p`` are ``first[p]:first[p + 1]``.
    """

    def __init__(self, pieces: Sequence[Piece], lexicon: Lexicon) -> None:
        self.batch = batch = Batch(pieces)
        self.witnesses = Evidence(batch)
        found = zip(lexicon.match(batch.codes, batch.limits), open_spans(batch), strict=True)
        starts, ends, entries = (np.concatenate(pair) for pair in found)
        if not batch.may_end.all():
            allowed = batch.may_end[starts] & batch.may_end[ends]
            starts, ends, entries = starts[allowed], ends[allowed], entries[allowed]

        self.entries, kinds = _distinct(entries, len(lexicon))
        self.described = lexicon.describe(self.entries)
        evidence = self.witnesses.weigh(starts, ends, kinds, self.described, lexicon.mecab_keys(self.entries))
        twins = self._borrowers(starts, ends, entries, evidence % READINGS)
        order = np.concatenate([np.arange(len(starts)), twins])
        evidence = np.concatenate([evidence, evidence[twins] // READINGS * READINGS + BORROWED])
        by_start = starts[order].astype(np.min_scalar_type(len(batch))).argsort(kind="stable")
        order = order[by_start]

        self.starts, self.ends, self.kinds, self.evidence = starts[order], ends[order], kinds[order], evidence[by_start]
        self.first = offsets_of(np.bincount(self.starts, minlength=len(batch)))

    def _borrowers(self, starts: Ints, ends: Ints, entries: Ints, readings: Ints) -> Ints:
        """The candidates that get a twin with Sudachi's reading.

        An entry does where no entry of its span has that reading. An open span in letters does too; one with
        kanji takes Sudachi's reading anyway.
        """
        width = len(self.batch) + 1
        agreeing, differing = np.flatnonzero(readings == AGREES), np.flatnonzero(readings == DIFFERS)
        served = np.append(np.sort(starts[agreeing] * width + ends[agreeing]), width * width)
        spans = starts[differing] * width + ends[differing]
        unserved = differing[served[served.searchsorted(spans)] != spans]
        opened = np.flatnonzero(entries < OPEN_SHAPES)
        wanting = np.concatenate([unserved, opened[~self.witnesses.has_kanji(starts[opened], ends[opened])]])
        return wanting[self.witnesses.can_lend(starts[wanting], ends[wanting])]


def _distinct(values: Ints, bound: int) -> tuple[Ints, Ints]:
    """``np.unique`` with its inverse, without sorting a large batch."""
    if len(values) < 4096:
        return np.unique(values, return_inverse=True)
    present = np.zeros(bound, np.bool_)
    present[values] = True
    distinct = np.flatnonzero(present)
    numbers = np.empty(bound, np.int32)
    numbers[distinct] = np.arange(len(distinct))
    return distinct, numbers[values].astype(np.int64)
