"""Finds the phrasebook's listings in a batch, and reads the batch as its longest phrases do."""

from dataclasses import dataclass

import numpy as np

from yomiwake.engines.compact.analysers.parse import ReadParse
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.phrasebook.table import NO_PHRASE, Phrasebook
from yomiwake.lexicon.trie import find_prefixes
from yomiwake.support.arrays import Bools, Ints, expand_ranges, joint, offsets_of

NO_NODE = -1
_LONGEST_WORD = 8
"""Of the spans that ``PhraseParse.nodes_of`` knows."""


@dataclass
class PhraseParse(ReadParse):
    """A word is a character, or kanji that share a reading. Outside phrases, each character is its own reading."""

    phrase_at: Ints
    """For each position, the node of the phrase that reads it, or ``NO_NODE``."""
    nodes: Ints
    """Shape (positions, lengths): the node of each short span, whether it is a phrase or not."""

    def nodes_of(self, starts: Ints, ends: Ints) -> Ints:
        return self.nodes.take(joint(starts, (np.minimum(ends - starts, _LONGEST_WORD + 1), self.nodes.shape[1])))


def find_phrases(batch: Batch, phrasebook: Phrasebook, is_bound: Bools) -> PhraseParse:
    """A phrase must start and end where ``is_bound``, so that 京都 is not found in 東京都."""
    starts, ends, nodes = find_prefixes(phrasebook.edges, batch.codes, batch.limits)
    short, is_short = np.full((len(batch), _LONGEST_WORD + 2), NO_NODE), ends - starts <= _LONGEST_WORD
    short[starts[is_short], (ends - starts)[is_short]] = nodes[is_short]

    fitting = ((phrasebook.phrase[nodes] != NO_PHRASE) & is_bound[starts] & is_bound[ends]).nonzero()[0]
    starts, ends, nodes = starts[fitting], ends[fitting], nodes[fitting]
    phrases, positions = _without_overlaps(batch, starts, ends)
    phrase_at = np.full(len(batch), NO_NODE)
    phrase_at[positions] = nodes[phrases]

    pieces = list(batch.text)
    numbers = phrasebook.pieces[(phrasebook.first_piece[phrasebook.phrase[nodes]] - starts)[phrases] + positions]
    for position, number in zip(positions.tolist(), numbers.tolist(), strict=True):
        pieces[position] = phrasebook.piece_texts[number]
    lengths = np.ones(len(batch) + 1, np.int64)
    lengths[positions] = phrasebook.piece_lengths[numbers]
    bounds = lengths.nonzero()[0]
    return PhraseParse(bounds, "".join(pieces), offsets_of(lengths[bounds[:-1]]), phrase_at, short)


def _without_overlaps(batch: Batch, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """The spans that no better one overlaps, as the pair (span, position) for each of their characters.

    The span with more kanji is better, then the longer, then the later: of この後 and 後半生, the second.
    """
    spans, positions = expand_ranges(starts, ends)
    ranks = joint(batch.kanji.count(starts, ends), (ends - starts, len(batch) + 1), (starts, len(batch)))[spans]
    best = np.zeros(len(batch), np.int64)
    np.maximum.at(best, positions, ranks)
    is_beaten = np.zeros(len(starts), np.bool_)
    is_beaten[spans[ranks < best[positions]]] = True
    kept = ~is_beaten[spans]
    return spans[kept], positions[kept]
