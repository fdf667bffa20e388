"""Whether a candidate's sense is known to occur beside the words around it: しょう after アカデミー is 賞.

A *partner* is the nearest word of Sudachi's, on either side, that has a meaning of its own or a kanji. A *collocation*
is the hash of a sense with the spelling of a partner.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.analysers.sudachi import SudachiParse
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.candidates.profiles import SENSE
from yomiwake.engines.compact.hashing import hash_pairs
from yomiwake.support.arrays import Bools, Ints, joint

NO_PARTNER = 0


class Known(IntEnum):
    """How a candidate stands to its partner on one side."""

    NO, APART, TOUCHING = range(3)


class Partners(NamedTuple):
    """Those on one side, for each of some spans."""

    spellings: Ints
    is_touching: Bools


def partners(batch: Batch, sudachi: SudachiParse, starts: Ints, ends: Ints) -> tuple[Partners, Partners]:
    """Before each span and after it, within its piece."""
    bounds = sudachi.bounds
    words = (sudachi.is_content | batch.kanji.any(bounds[:-1], bounds[1:])).nonzero()[0]
    # A last partner, which is in no piece, is found where a side has none.
    spellings, pieces = np.append(sudachi.spellings[words], NO_PARTNER), np.append(batch.piece_at(bounds[words]), -1)
    word_starts, word_ends = np.append(bounds[words], len(batch) + 1), np.append(bounds[words + 1], len(batch) + 1)
    piece = batch.piece_at(batch.positions)

    before = word_ends.searchsorted(batch.positions, side="right") - 1
    after = word_starts.searchsorted(batch.positions, side="right")
    lasts = ends - 1
    return (
        Partners((spellings[before] * (pieces[before] == piece))[starts], word_ends[before][starts] == starts),
        Partners((spellings[after] * (pieces[after] == piece))[lasts], word_starts[after][lasts] == ends),
    )


def collocation(lattice: Lattice) -> Ints:
    """What is ``Known`` before each candidate, joined with what is known after it."""
    candidates = lattice.candidates
    listed = (~lattice.is_open)[candidates.slots].nonzero()[0]
    senses = lattice.profiles[:, SENSE][candidates.slots[listed]]
    before, after = (
        lattice.lexicon.collocations(hash_pairs(senses, side.spellings)) * (Known.APART + side.is_touching)
        for side in partners(lattice.batch, lattice.parses.sudachi, candidates.starts[listed], candidates.ends[listed])
    )
    values = np.zeros(len(candidates.starts), np.int64)
    values[listed] = joint(before, (after, len(Known)))
    return values
